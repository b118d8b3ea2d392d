// Faults in code that never runs. icpx rejects each of these.
// verify: expected
#include <sycl/sycl.hpp>
#include <memory>

int elsewhere(int);
constexpr bool off() { return false; }
int addressed(int x) { return elsewhere(x); }  // expected-error {{[undefined-function]}}
int catches(int x) { try { x++; } catch (...) { x--; } return x; }  // expected-error {{[host-only-construct]}}
int unchosen(int x) { return elsewhere(x); }  // expected-error {{[undefined-function]}}
struct Defaults { Defaults(int x, int y = sizeof(int) == 4 ? 1 : unchosen(2)) {} };
int deep(int n) { return n ? deep(n - 1) : 0; }
struct Cell { int x; int get() const { return deep(x); } };  // expected-error {{[recursion]}}

void run(sycl::queue &q, int *p) {
  q.single_task([=] { if (off()) { auto f = &addressed; p[0] = f != nullptr; } });
  q.single_task([=] { switch (p[0]) { { auto f = &catches; p[0] = f != nullptr; } case 1: p[0]++; } });
  q.single_task([=] { std::allocator<Defaults>().construct((Defaults *)p, p[0]); });
  q.single_task([=] { p[0] = sizeof((Cell{p[1]}.*&Cell::get)()); });
}
