// How a record is decided: outside, listed, the flag, nested namespace, nested scope, exempt, error.
// verify: strict,unexempt
// verify: unexempt policy=cgeist.toml
// verify: flag allow-undefined
// verify: extended policy=extended.toml
// flag-no-diagnostics
#include <sycl/sycl.hpp>
#include <array>

namespace mysycl { struct Widget { int x; }; }
struct vec { int x; };
namespace app { struct sycl { struct Inner { int x; }; }; }
namespace foo::sycl { struct Gadget { int x; }; }
namespace sycl {
struct Widget { int x; struct Helper { int y; }; };
enum class Colour { red, green };
inline namespace _V1 {
struct Versioned { int x; };
namespace detail {
struct Widget { int x; };
namespace sycl { struct Again { int x; }; }
}
}
namespace extra { template <int N> struct range { int x[N]; }; }
namespace { struct Hidden { int x; }; }
extern "C++" { struct Linked { int x; }; }
typedef struct { int x; } Unnamed;
namespace wrong { struct id { int x; }; }
inline int local() { struct Local { int x; } l{1}; auto f = [l] { return l.x; }; return f(); }
}
namespace bar::sycl { struct id { int x; }; }
namespace alias = sycl;
using Renamed = alias::Widget;

void outside(sycl::queue &q, int *p) {
  q.single_task([=] { mysycl::Widget w{p[0]}; p[1] = w.x; });       // unsorted: mysycl::Widget
  q.single_task([=] { vec v{p[0]}; p[1] = v.x; });                  // unsorted: vec
  q.single_task([=] { std::array<int, 2> a{p[0]}; p[1] = a[0]; });  // unsorted: std::array
  q.single_task([=] { app::sycl::Inner i{p[0]}; p[1] = i.x; });     // unsorted: app::sycl::Inner
  q.single_task([=] { auto c = sycl::Colour(p[0]); p[1] = int(c); });  // unsorted: sycl::Colour
  q.single_task([=] { p[1] = sycl::plus<int>()(p[0], 1); });        // unsorted: sycl::plus
}

void listed(sycl::queue &q, int *p, sycl::half *h) {
  q.single_task([=] { sycl::id<1> i(p[0]); p[i] = 1; });                  // dialect: sycl::id
  q.single_task([=] { sycl::int4 v(p[0]); p[1] = v[2]; });                // dialect: sycl::vec
  q.single_task([=] { h[0] = h[1]; });                                    // dialect: sycl::detail::half_impl::half
  q.single_task([=] { sycl::extra::range<2> r{{p[0]}}; p[1] = r.x[0]; }); // dialect: sycl::extra::range
}

void nested(sycl::queue &q, int *p) {
  q.single_task([=] { sycl::detail::Widget w{p[0]}; p[1] = w.x; });  // nested: sycl::detail::Widget
  q.single_task([=] { sycl::Hidden h{p[0]}; p[1] = h.x; });          // nested: sycl::(unnamed)::Hidden
  q.single_task([=] { sycl::Widget::Helper h{p[0]}; p[1] = h.y; });  // nested: sycl::Widget::Helper
  q.single_task([=] { sycl::Linked l{p[0]}; p[1] = l.x; });          // nested: sycl::Linked
  q.single_task([=] { p[0] = sycl::local(); });                      // nested: sycl::local::Local
  q.single_task([=] { sycl::wrong::id i{p[0]}; p[1] = i.x; });       // nested: sycl::wrong::id
}

void exempt(sycl::queue &q, int *p) {
  // undefined: sycl::marray
  q.single_task([=] { sycl::marray<int, 2> m(p[0]); p[1] = m[0]; });  // strict-error {{found type in the sycl namespace, but not in the SYCL dialect: 'sycl::marray' [undefined-sycl-type]}}
  using Atomic = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>;
  q.single_task([=] { Atomic(p[0]) += 1; });  // strict-error {{'sycl::atomic_ref'}} extended-warning {{'sycl::atomic_ref'}}
}

void undefined(sycl::queue &q, int *p) {
  q.single_task([=] { sycl::Widget w{p[0]}; p[1] = w.x; });  // unexempt-error {{'sycl::Widget'}}
  q.single_task([=] { Renamed w{p[0]}; p[1] = w.x; });       // unexempt-error {{'sycl::Widget'}}
  q.single_task([=] { sycl::Versioned v{p[0]}; p[1] = v.x; });  // unexempt-error {{'sycl::Versioned'}} extended-warning {{'sycl::Versioned'}}
  q.single_task([=] { foo::sycl::Gadget g{p[0]}; p[1] = g.x; });  // unexempt-error {{'foo::sycl::Gadget'}} extended-warning {{Gadget}}
  q.single_task([=] { sycl::detail::sycl::Again a{p[0]}; p[1] = a.x; });  // unexempt-error {{'sycl::detail::sycl::Again'}} extended-warning {{Again}}
  q.single_task([=] { sycl::Unnamed u{p[0]}; p[1] = u.x; });  // unexempt-error {{'sycl::(unnamed)'}} extended-warning {{(unnamed)}}
  q.single_task([=] { bar::sycl::id i{p[0]}; p[1] = i.x; });  // unexempt-error {{'bar::sycl::id'}} extended-warning {{bar::sycl::id}}
}

// Device code with no kernel, and a dialect class with an anonymous union that is copied.
SYCL_EXTERNAL float first(sycl::vec<sycl::half, 4> v) { return v[0]; }
SYCL_EXTERNAL int copied(const sycl::accessor<int, 1> &a) { auto b = a; return b[0]; }  // dialect: sycl::accessor

// A type trait answers a question at compile time, and is not a use of a type.
// unsorted: sycl::has_known_identity
template <class Op, class T> struct HasIdentity : sycl::has_known_identity<Op, T> {};
inline int identity(std::true_type) { return 0; }
template <class Tag> int byTag(Tag tag) { return identity(tag); }
void traits(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = byTag(HasIdentity<sycl::plus<int>, int>{}) + byTag(sycl::has_known_identity<sycl::plus<int>, int>{}); });
}
