// Faults in code that never runs. icpx rejects the same ones.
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
struct Base { virtual int get(); };
int casts(Base *b) { return dynamic_cast<void *>(b) != nullptr; }  // expected-error {{[host-only-construct]}}
int through(int (*f)(int)) { return f(1); }  // expected-error {{[function-pointer]}}
int deeper(int n) { return n ? deeper(n - 1) : 0; }
struct Span { int x; };
const int *begin(const Span &s) { return &s.x + deeper(s.x); }  // expected-error {{[recursion]}}
const int *end(const Span &s) { return &s.x + 1; }
int sum(Span s) { int total = 0; for (int x : s) total += x; return total; }
int forgiven(int x) { if (x) throw *new int; return elsewhere(x); }

void run(sycl::queue &q, int *p) {
  q.single_task([=] { if (off()) { auto f = &addressed; p[0] = f != nullptr; } });
  q.single_task([=] { switch (p[0]) { { auto f = &catches; p[0] = f != nullptr; } case 1: p[0]++; } });
  q.single_task([=] { std::allocator<Defaults>().construct((Defaults *)p, p[0]); });
  q.single_task([=] { p[0] = sizeof((Cell{p[1]}.*&Cell::get)()); });
  q.single_task([=] { p[0] = sizeof(casts(nullptr)) + noexcept(through(nullptr)) + sizeof(sum({})); });
  q.single_task([=] { p[0] = sizeof(*new int); });  // expected-error {{[host-only-construct]}}
  q.single_task([=] { p[0] = sizeof(forgiven(1)) + noexcept(new (p) int(elsewhere(1))); });
}
