// One name stands for one kernel of a file.
// verify: expected all-notes
#include <sycl/sycl.hpp>

class Twice;
void twice(sycl::queue &q, int *p) {
  q.single_task<Twice>([=] { p[0] = 1; });  // expected-note {{the other is here}}
  q.single_task<Twice>([=] { p[0] = 2; });  // expected-error {{'Twice' stands for two kernels of this file [kernel-name]}}
}

// The name leaves out a parameter of the launcher.
template <class T> class Partial;
template <class T, int N> void partial(sycl::queue &q, T *p) {
  q.single_task<Partial<T>>([=] { p[0] = N; });  // expected-error {{'Partial<int>' stands for two}} expected-note {{another instantiation}}
}
template <class T, int N> class Whole;
template <class T, int N> void whole(sycl::queue &q, T *p) {
  q.single_task<Whole<T, N>>([=] { p[0] = N; });
}
template <int N> void unnamed(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = N; });
}
struct Functor {
  int *p;
  void operator()() const { p[0] = 1; }
};

void run(sycl::queue &q, int *p, float *x) {
  partial<int, 1>(q, p), partial<int, 2>(q, p), partial<int, 3>(q, p), partial<float, 1>(q, x);
  whole<int, 1>(q, p), whole<int, 2>(q, p);
  unnamed<1>(q, p), unnamed<2>(q, p);
  q.single_task(Functor{p}), q.single_task(Functor{p + 1});
}
