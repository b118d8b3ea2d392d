// Every way to launch a kernel. Each name starts with its entry point's.
#include <sycl/sycl.hpp>

namespace kernels {
using namespace sycl;

struct single_task_functor {
  void operator()() const {}
};
struct parallel_for_functor {
  void operator()(nd_item<2>) const {}
};
constexpr specialization_id<int> width(4);

void shortcuts(queue &q, int *p) {
  event e = q.single_task<class single_task_plain>([=] { *p = 1; });
  q.single_task(e, single_task_functor{});
  q.single_task<class single_task_after_list>({e, e}, [] {});
  q.parallel_for<class parallel_for_number>(64, [=](int i) { p[i] = i; });
  q.parallel_for<class parallel_for_braces>({8, 8}, e, [=](id<2> i) { p[i[0]] = 0; });
  q.parallel_for<class parallel_for_generic>(range{2, 2, 2}, {e, e}, [=](auto i) { p[i.get_linear_id()] = 0; });
  q.parallel_for<class parallel_for_reference>(4, std::vector{e}, [=](auto &i) { p[i] = 0; });
  q.parallel_for(nd_range<2>{{8, 8}, {4, 4}}, parallel_for_functor{});
}

void command_groups(queue &q, int *p) {
  q.submit([&](auto &h) { h.template single_task<class single_task_generic_group>([] {}); });
  q.submit([&](handler &h) {
    h.set_specialization_constant<width>(h.get_specialization_constant<width>() * 2);
    h.single_task<class single_task_handler>([=](kernel_handler k) { *p = k.get_specialization_constant<width>(); });
    h.parallel_for<class parallel_for_handler>(range(4), [=](item<1> i, kernel_handler) { p[i] = 0; });
    h.parallel_for<class parallel_for_offset>(range(4, 4), id(1, 1), [=](item<2> i) { *p = i.get_offset()[0]; });
    h.parallel_for_work_group<class parallel_for_work_group_sized>(range(4), range(8), [=](group<1> g) {
      private_memory<int> mine(g);
      g.parallel_for_work_item([&](h_item<1> i) { mine(i) = i.get_local_id(0); });
      g.parallel_for_work_item(range(2), [&](h_item<1> i) { p[i.get_global().get_linear_id()] = mine(i); });
    });
    h.parallel_for_work_group<class parallel_for_work_group_unsized>(range(4, 4), [](group<2>, kernel_handler) {});
  });
}

void reductions(queue &q, int *p, float *f, buffer<int> &b) {
  struct Pair {
    int a, b;
  };
  q.parallel_for<class parallel_for_two_reductions>(
      range(8), reduction(p, plus<>()), reduction(f, maximum<>(), property::reduction::initialize_to_identity{}),
      [=](id<1> i, auto &sum, auto &most) {
        sum += 2;
        ++sum;
        most.combine(most.identity());
      });
  q.parallel_for<class parallel_for_span>(nd_range<1>(8, 4), reduction(span<int, 4>(p, 4), 0, plus<int>()),
                                          [=](nd_item<1>, auto &bins) { bins[1] += 1; });
  q.submit([&](handler &h) {
    auto add = [](Pair x, Pair y) { return Pair{x.a + y.a, x.b + y.b}; };
    h.parallel_for<class parallel_for_custom>(nd_range<1>(8, 4), reduction(b, h, bit_or<int>()),
                                              reduction(malloc_shared<Pair>(1, q), Pair{}, add),
                                              [=](nd_item<1>, auto &bits, auto &pairs) {
                                                bits |= 1;
                                                pairs.combine({1, 2});
                                              });
  });
}

void no_kernels(queue &q, int *p, buffer<int> &b, kernel k) {
  q.fill(p, 0, 4, q.memset(p, 0, 16, q.copy(p, p + 4, 4, {q.memcpy(p, p + 4, 16), q.prefetch(p, 16)})));
  q.submit([&](handler &h) {
    accessor a(b, h);
    h.fill(a, 1);
    h.copy(a, p);
    h.copy(std::make_shared<int>(), a);
    h.copy(a, a);
    h.update_host(a);
    h.host_task([=]() mutable { ++p; });
    h.host_task([](interop_handle native) { native.get_backend(); });
    h.set_args(a, 1);
    h.single_task(k);
    h.parallel_for(range(4), k);
    h.parallel_for(nd_range<1>(4, 4), k);
  });
}

} // namespace kernels
