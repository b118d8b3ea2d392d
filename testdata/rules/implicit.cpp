// Calls that no source spells out, and calls that are spelt out and never run.
// Each callee uses an undefined type, so it has a finding only if it is followed.
// verify: expected
#include <sycl/sycl.hpp>

namespace sycl { struct U { int x; }; }
#define USE sycl::U u{1}; (void)u

int inDefaultArgument() { USE; return 1; }  // expected-error {{'sycl::U'}}
int withDefault(int x = inDefaultArgument()) { return x; }
struct Converts { operator int() const { USE; return 1; } };  // expected-error {{'sycl::U'}}
int inInitialiser() { USE; return 1; }      // expected-error {{'sycl::U'}}
struct Initialised { int x = inInitialiser(); };
struct Base { Base() { USE; } };            // expected-error {{'sycl::U'}}
struct Member { Member() { USE; } };        // expected-error {{'sycl::U'}}
struct Whole : Base { Member m; Whole() {} };
struct Copied { Copied() = default; Copied(const Copied &) { USE; } };  // expected-error {{'sycl::U'}}
struct Assigned { Assigned &operator=(const Assigned &) { USE; return *this; } };  // expected-error {{'sycl::U'}}
struct Copies { Copied c; Assigned a; };
struct Parent { Parent(int) { USE; } };     // expected-error {{'sycl::U'}}
struct Heir : Parent { using Parent::Parent; };
struct Local { ~Local() { USE; } };         // expected-error {{'sycl::U'}}
struct Part { ~Part() { USE; } };           // expected-error {{'sycl::U'}}
struct HasPart { Part p; };
struct Temporary { ~Temporary() { USE; } }; // expected-error {{'sycl::U'}}
struct Range {
  int *p;
  int *begin() const { USE; return p; }     // expected-error {{'sycl::U'}}
  int *end() const { USE; return p + 1; }   // expected-error {{'sycl::U'}}
};
struct FromInt { FromInt(int) { USE; } };   // expected-error {{'sycl::U'}}
struct Aggregate { FromInt f; };
int addressed() { USE; return 1; }          // expected-error {{'sycl::U'}}

void followed(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = withDefault(); });
  q.single_task([=] { p[0] = Converts(); });
  q.single_task([=] {
    auto generic = [](auto x) { USE; return x; };  // expected-error {{'sycl::U'}}
    p[0] = generic(p[1]) + generic(1.f);
  });
  q.single_task([=] { Initialised i; p[0] = i.x; });
  q.single_task([=] { Whole w; });
  q.single_task([=] { Copies a; Copies b = a; a.a = b.a; });
  q.single_task([=] { Heir h(p[0]); });
  q.single_task([=] { Local l; HasPart h; Temporary(); });
  q.single_task([=] { for (int &x : Range{p}) x = 1; });
  q.single_task([=] { Aggregate a{p[0]}; });
  q.single_task([=] { *(void **)p = (void *)&addressed; });
}

// Only the kernel's wrapper builds a captured stream, and with it these accessors.
void wrapper(sycl::queue &q) {
  q.submit([&](sycl::handler &h) {
    sycl::stream out(64, 16, h);
    h.single_task([out] {});  // dialect: sycl::atomic
  });
}

int never() { USE; return 1; }
constexpr int folded() { return sycl::U{1}.x; }

void notFollowed(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = sizeof(never()); });
  q.single_task([=] { decltype(never()) x = 1; p[0] = x; });
  q.single_task([=] { p[0] = noexcept(never()); });
  q.single_task([=] { constexpr int x = folded(); p[0] = x; });
  q.single_task([=] { if constexpr (false) p[0] = never(); });
}
