// The device rules, beyond cases/device_rules.cpp.
// verify: expected
// verify: lenient policy=lenient.toml
#include <sycl/sycl.hpp>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <typeinfo>
#include <vector>

int odd(int n);
int even(int n) { return n ? odd(n - 1) : 1; }  // expected-note {{'even' calls 'odd'}}
int odd(int n) { return n ? even(n - 1) : 0; }  // expected-note {{'odd' calls 'even' again}}
int self(int n) { return n ? self(n - 1) : 0; }
template <int N> int unrolled() { if constexpr (N) return unrolled<N - 1>(); else return 0; }
SYCL_EXTERNAL int exported(int n) { return n ? exported(n - 1) : 0; }  // expected-error {{'exported' leads back to itself [recursion]}} lenient-warning {{recursion}}
struct Restarts {
  int *p;
  void operator()() const {
    if (p[0]--) (*this)();  // expected-error {{[recursion]}} lenient-warning {{recursion}}
  }
};

void recursion(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = even(p[1]); });             // expected-error {{calls 'even', which is recursive}} lenient-warning {{recursion}}
  q.single_task([=] { if (false) p[0] = self(p[1]); });  // expected-error {{calls 'self', which is recursive}} lenient-warning {{recursion}}
  q.single_task([=] { p[0] = unrolled<3>(); });
  q.single_task(Restarts{p});
}

struct Shape { virtual int sides() const { return 0; } int plain() const { return 1; } };
struct Square final : Shape { int sides() const override { return 4; } };
int viaReference(const Shape &s) { return s.sides(); }  // expected-error {{[virtual-call]}}

void calls(sycl::queue &q, int *p, Shape *shape, Square *square, int (Shape::*method)() const, std::function<int()> *f) {
  q.single_task([=] { p[0] = viaReference(*shape); });  // expected-note {{calls 'viaReference'}}
  q.single_task([=] { p[0] = square->sides() + shape->plain(); });
  q.single_task([=] { p[0] = (shape->*method)(); });  // expected-error {{[function-pointer]}}
  q.single_task([=] { p[0] = (*f)(); });  // expected-error {{calls 'std::function::operator()', which in turn calls through the function pointer}} expected-error {{[undefined-function]}}
}

int runTime();
const int constant = 3;
constexpr int table[] = {1, 2};
const int late = runTime();
thread_local int perThread;
struct Counter { static int count; };
int withStatic() { static int calls; return ++calls; }  // expected-error {{[mutable-global]}}
int counter;
int addressed() { return counter; }  // expected-error {{'counter'}}

void globals(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = constant + table[p[1]] + sizeof(counter); });
  q.single_task([=] { p[0] = late; });            // expected-error {{'late', which is not a constant [mutable-global]}}
  q.single_task([=] { p[0] = perThread; });       // expected-error {{thread-local variable 'perThread' [mutable-global]}}
  q.single_task([=] { p[0] = Counter::count; });  // expected-error {{'Counter::count'}}
  q.single_task([=] { p[0] = withStatic(); });
  q.single_task([=] { *(void **)p = (void *)&addressed; });  // expected-note {{takes the address of 'addressed'}}
}

int missing(int);  // expected-note 2 {{'missing' is declared here}}
SYCL_EXTERNAL int elsewhere(int);
int definedLater(int);

void undefined(sycl::queue &q, int *p, std::vector<int> *v) {
  q.single_task([=] { p[0] = missing(1); });             // expected-error {{calls 'missing', which is neither defined}}
  q.single_task([=] { if (false) p[0] = missing(1); });  // expected-error {{[undefined-function]}}
  q.single_task([=] { p[0] = elsewhere(1) + definedLater(1) + std::abs(p[1]); });
  q.single_task([=] { p[0] = std::rand() + !std::malloc(4); });  // expected-error {{'malloc'}}
  q.single_task([=] { p[0] = v->at(1); });  // expected-error {{calls 'std::vector::at', which in turn calls the variadic function}}
  q.single_task([=] { printf("%d", p[0]); });  // expected-error {{calls the variadic function 'printf' [host-only-construct]}}
}
int definedLater(int x) { return x; }

int variadic(int, ...) { return 0; }

void hostOnly(sycl::queue &q, int *p, Shape *s, long double *wide) {
  q.single_task([=] { if (p[0]) throw 1; });                    // expected-error {{throws an exception [host-only-construct]}}
  q.single_task([=] { if (false) throw 1; });                   // expected-error {{throws an exception}}
  q.single_task([=] { try { p[0] = 1; } catch (...) {} });      // expected-error {{has a try block}}
  q.single_task([=] { p[0] = *new int(1); });                   // expected-error {{allocates with 'new'}}
  q.single_task([=] { new (p) int(1); });
  q.single_task([=] { p[0] = !dynamic_cast<Square *>(s); });    // expected-error {{'dynamic_cast'}}
  q.single_task([=] { p[0] = !&typeid(*s); });                  // expected-error {{'typeid'}}
  q.single_task([=] { p[0] = wide[0] * p[1]; });                // expected-error {{'long double'}}
  q.single_task([=] { p[0] = variadic(1, 2); });                // expected-error {{variadic function 'variadic'}}
  q.single_task([=] { int a[p[0]]; p[1] = a[0]; });             // expected-error {{variable-length array 'a'}}
  q.single_task([=] { int a[2][p[0]]; p[1] = a[1][0]; });       // expected-error {{variable-length array 'a'}}
  q.single_task([=] { auto rows = (int (*)[p[0]])p; p[1] = rows[1][0]; });
  q.single_task([=] { int none[0]; });                          // expected-error {{zero-length array 'none'}}
  q.single_task([=] { p[0] = (__uint128_t)p[1] * p[2] >> 64; }); // expected-error {{uses '__int128'}}
  q.single_task([=] { __float128 x = p[1]; p[0] = x; });        // expected-error {{uses '__float128'}}
  q.single_task([=] { p[0] = sizeof(__int128); });
}

struct ByReference { int &r; void operator()() const { r = 1; } };  // expected-error {{captures 'r' by reference}}
struct Own { int x; Own() {} Own(const Own &o) : x(o.x) {} };       // expected-note {{'Own' is declared here}}
struct Promised { int x; Promised() {} Promised(const Promised &o) : x(o.x) {} };
template <> struct sycl::is_device_copyable<Promised> : std::true_type {};
template <class T> void launch(sycl::queue &q, int *p, std::vector<T> v) {
  q.single_task([=] { p[0] = v.size(); });  // expected-error {{captures 'v', whose type}}
}

void captures(sycl::queue &q, int *p, int n, Own own, Promised promised, std::pair<Promised, int> pair, std::string text, std::shared_ptr<int> shared) {
  q.single_task([p, &n] { p[0] = n; });  // expected-error {{captures 'n' by reference, which points to the host [kernel-capture]}}
  q.single_task(ByReference{n});
  q.single_task([=] { int local = 1; [&] { p[0] = local; }(); });
  q.single_task([=] { p[0] = own.x; });  // expected-error {{captures 'own', whose type 'Own' is not device copyable [not-device-copyable]}}
  q.single_task([=] { p[0] = promised.x + pair.second; });
  q.single_task([=] { p[0] = text.size(); });  // expected-error {{captures 'text'}}
  q.single_task([=] { p[0] = *shared; });      // expected-error {{captures 'shared'}}
  launch<int>(q, p, {});
  launch<char>(q, p, {});
}
