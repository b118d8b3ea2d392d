// Each way in which a type reaches the check, and each way in which it does not.
// verify: expected
#include <sycl/sycl.hpp>

namespace sycl {
struct U { int x; int get() const { return 1; } };  // expected-error {{'sycl::U'}}
struct Forward;
struct Unreached { int x; };
}  // unsorted: sycl::Unreached
using sycl::U;

int parameter(U) { return 0; }         // expected-error {{'sycl::U'}}
U result() { return {}; }              // expected-error {{'sycl::U'}}
SYCL_EXTERNAL int declared(U *);
SYCL_EXTERNAL U *declaredResult();
SYCL_EXTERNAL int external(U *) { return 0; }  // expected-error {{'sycl::U'}}
constexpr U global{3};

void converted(sycl::queue &q, int *p, U u) {
  q.single_task([=] { p[0] = parameter({}); });             // expected-error {{'sycl::U'}}
  q.single_task([=] { result(); });                         // expected-error {{'sycl::U'}}
  q.single_task([=] { p[0] = ((U *)p)->get(); });           // expected-error {{'sycl::U'}}
  q.single_task([=] { U local; (void)p; });                 // expected-error {{'sycl::U'}}
  q.single_task([=] { p[0] = U{p[1]}.x; });                 // expected-error {{'sycl::U'}}
  q.single_task([=] { p[0] = sizeof(U); });                 // expected-error {{'sycl::U'}}
  q.single_task([=] { p[0] = alignof(U); });                // expected-error {{'sycl::U'}}
  q.single_task([=] { p[0] = (&global)[p[1]].x; });         // expected-error {{'sycl::U'}}
  q.single_task([u] {});                                    // expected-error {{'sycl::U'}}
  q.single_task([=] { p[0] = declared(nullptr); });         // expected-error {{'sycl::U'}}
  q.single_task([=] { declaredResult(); });                 // expected-error {{'sycl::U'}}
}

struct Derived : U {};                 // expected-note {{'Derived' derives from 'sycl::U'}}
struct Holder { U member; };           // expected-note {{'Holder' holds 'member', of type 'sycl::U'}}
struct Linked { Linked *next; U *u; }; // expected-note {{'Linked' holds 'u', of type 'sycl::U *'}}
union Either { int i; U u; };
struct Virtual { virtual void f() {} U u; };
struct Shared : virtual Holder {};
struct Empty {};
struct OnEmpty : Empty { U u; };
struct Functor { U *u; void operator()() const {} };  // expected-error {{'sycl::U'}}

void descended(sycl::queue &q, void *v, sycl::buffer<U> &b) {
  q.single_task([=] { auto *f = (sycl::Forward *)v; });    // expected-error {{'sycl::Forward'}}
  q.single_task([=] { auto &f = *(sycl::Forward *)v; });   // expected-error {{'sycl::Forward'}}
  q.single_task([=] { U a[2][3]; });                       // expected-error {{'sycl::U'}}
  q.single_task([=] { void (*f)(U) = nullptr; });          // expected-error {{'sycl::U'}}
  q.single_task([=] { U (*f)() = nullptr; });              // expected-error {{'sycl::U'}}
  q.single_task([=] { Derived d; });                       // expected-error {{'sycl::U'}}
  q.single_task([=] { Holder h; });                        // expected-error {{'sycl::U'}}
  q.single_task([=] { Linked l; });                        // expected-error {{'sycl::U'}}
  q.single_task([=] { Either e; });                        // expected-error {{'sycl::U'}}
  q.single_task([=] { Virtual *p = nullptr; });            // expected-error {{'sycl::U'}}
  q.single_task([=] { Shared *p = nullptr; });             // expected-error {{'sycl::U'}}
  q.single_task([=] { OnEmpty e; });                       // expected-error {{'sycl::U'}}
  q.single_task([=] { sycl::minimum<U> m; });              // expected-error {{'sycl::U'}} expected-note@* {{has the template argument 'sycl::U'}}
  q.single_task(Functor{});
  q.submit([&](sycl::handler &h) {
    sycl::accessor a(b, h);
    h.single_task([=] { (void)a; });                       // expected-error {{'sycl::U'}}
  });
}

template <class T> struct Tag { int x; };
struct WithStatic { static sycl::Unreached shared; int x; void uncalled(sycl::Unreached) {} };
template <class T> int uninstantiated() { sycl::Unreached u{}; return u.x; }
inline int neverCalled() { return sycl::Unreached{1}.x; }

void unreached(sycl::queue &q, int *p) {
  sycl::Unreached onHost{1};
  q.single_task([=] { Tag<sycl::Unreached> t{p[0]}; p[1] = t.x; });
  q.single_task([=] { WithStatic s{p[0]}; p[1] = s.x; });
  q.single_task([=] { if (false) p[0] = neverCalled(); });
  q.submit([&](sycl::handler &h) { h.host_task([=] { p[0] = onHost.x; }); });
}
