// A fault of a lambda that the kernel holds is at that lambda's capture, and not at the kernel's.
// verify: expected all-notes
#include <sycl/sycl.hpp>

struct Filler {
  int value;
  void implicit(sycl::queue &q, int *p) {
    auto inner = [=] { return value; };  // expected-error {{implicitly captures 'this'}}
    q.single_task([=] { p[0] = inner(); });  // expected-note {{in kernel}}
  }
  void twoDeep(sycl::queue &q, int *p) {
    auto inner = [this] { return value; };  // expected-warning {{captures 'this'}}
    auto middle = [inner] { return inner(); };
    q.single_task([=] { p[0] = middle(); });  // expected-note {{in kernel}}
  }
  void copied(sycl::queue &q, int *p) {
    auto inner = [*this] { return value; };
    q.single_task([=] { p[0] = inner(); });
  }
};
