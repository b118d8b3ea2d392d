// A framework in small, with the shapes that Kokkos has: the user's lambda is several
// wrappers deep, one launch may give two kernels, and the header has kernels of its own.
#pragma once
#include <functional>
#include <string>
#include <sycl/sycl.hpp>

namespace grid {
sycl::queue &queue();

template <class T> struct View {
  T *data;
  T &operator()(int i) const { return data[i]; }
};
struct Box { int rows, columns; };
struct League { int teams; };
struct Team { sycl::nd_item<1> item; };

namespace impl {
template <class F> struct Holder {
  union Storage { F f; } storage;
  std::reference_wrapper<const F> get() const { return {storage.f}; }
};
template <class H> struct Range {
  H holder;
  void operator()(sycl::item<1> i) const { holder.get()(int(i[0])); }
};
template <class F> struct Launch {
  F f;
  void execute(int n) const {
    queue().submit([&](sycl::handler &h) { h.parallel_for(sycl::range<1>(n), Range<Holder<F>>{{{f}}}); });
  }
  void execute(Box box) const {
    Holder<F> holder{{f}};
    queue().parallel_for(sycl::range<2>(box.rows, box.columns), [holder](sycl::item<2> i) { holder.get()(int(i[0]), int(i[1])); });
  }
  void execute(League league) const {
    Holder<F> holder{{f}};
    queue().parallel_for(sycl::nd_range<1>(league.teams * 8, 8), [holder](sycl::nd_item<1> i) { holder.get()(Team{i}); });
  }
};
template <class F> struct Combined : F { int identity; };
template <class V, class T> struct Fill {
  V view;
  T value;
  void operator()(int i) const { view(i) = value; }
};
} // namespace impl

template <class Policy, class F> void parallel_for(const std::string &, Policy policy, const F &f) { impl::Launch<F>{f}.execute(policy); }
template <class F> void parallel_for(const Team &team, const F &f) { f(int(team.item.get_local_id(0))); }

template <class F, class T> void parallel_reduce(const std::string &, int n, const F &f, T *result) {
  impl::Holder<impl::Combined<F>> holder{{{f, 0}}};
  if (n == 1)
    queue().single_task([=] { holder.get()(0, *result); });
  else
    queue().parallel_for(sycl::range<1>(n), [=](sycl::item<1> i) { holder.get()(int(i[0]), result[i[0]]); });
}
template <class F> void parallel_scan(const std::string &, int n, const F &f) {
  F copies[2] = {f, f};
  queue().single_task([=] {
    float sum = 0;
    for (int i = 0; i < n; i++) copies[i % 2](i, sum, true);
  });
}
template <class T> void deep_copy(View<T> view, T value) { parallel_for("grid::fill", 8, impl::Fill<View<T>, T>{view, value}); }
template <class T> void count(T *n) {
  queue().single_task([=] { sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device>(*n)++; });
}
inline void clear(View<double> view) { deep_copy(view, 0.0); }
inline void warm_up(int *p) { queue().single_task([=] { *p = 0; }); }
inline void spare(long *n) { count(n); } // Nothing calls it, yet the compiler builds its kernel.
} // namespace grid
