// What C++20 adds to the calls that are not written. Compile with -std=c++20.
#include <sycl/sycl.hpp>

#include <array>
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>

template <int N> int mark(int x = 0) { return x + N; }
template <int N> struct Key {
  int v;
  Key(int x = mark<N>()) : v(x) {}
  bool operator==(const Key &o) const { return v == o.v; }
  std::strong_ordering operator<=>(const Key &o) const { return v <=> o.v; }
};
struct Version { Key<1> major; int minor; auto operator<=>(const Version &) const = default; };
struct Friendly { Key<2> k[2]; friend bool operator==(const Friendly &, const Friendly &) = default; };
struct Options { Key<3> a; Key<4> b = 2; float c = 0.5; Key<5> d; };
struct Plain { Key<6> a; Key<7> b; };
consteval float folded(double x) { return x * 2; }
template <class T> consteval int size() { return sizeof(T); }
constexpr int either(int x) { if (std::is_constant_evaluated()) return x * 1.5; return mark<8>(x); }
template <std::integral T> T pick(T x) { return mark<9>(x); }
template <std::floating_point T> T pick(T x) { return x * 2; }
int abbreviated(auto x) requires requires { x.v; } { return x.v; }
struct End { int n; };
struct Step { int i; int operator*() const { return i; } Step &operator++() { ++i; return *this; } };
bool operator==(End e, const Step &s) { return s.i == e.n; }
struct Steps { int n; Step begin() const { return {0}; } End end() const { return {n}; } };
struct Defaulted { int i; int operator*() const { return i; } void operator++() { ++i; } bool operator==(const Defaulted &) const = default; };
struct Interval { int n; Defaulted begin() const { return {0}; } Defaulted end() const { return {n}; } };
struct Shape { int w; double h; };
template <Shape S> int area() { return S.w; }
template <class... T> int packed(T... x) { return [... y = Key<10>(x)] { return (y.v + ...); }(); }
struct Guard { int *p; constexpr ~Guard() { *p = 0; } };
struct Scaled { float *p; float v = *p * 0.1; Key<15> k; };
struct Narrowing { float v; operator float() const { return v * 0.1; } };
struct Flags { int level : 4 = 3; bool on : 1 {true}; };

void run(sycl::queue &q, int *p, float *f) {
  q.single_task<class Rewritten>([=] { Key<11> a(p[1]), b(p[2]); p[0] = (a != b) + (a < b) + (3 == a); });
  q.single_task<class Spaceship>([=] { Version a{p[1], p[2]}, b{p[3], p[4]}; p[0] = (a >= b) + (a == b); });
  q.single_task<class FriendDefault>([=] { Friendly a, b; p[0] = a != b; });
  q.single_task<class Designated>([=] { Options o{.a = p[1], .d{p[2]}}; p[0] = o.b.v; });
  q.single_task<class Parenthesised>([=] { Plain o(p[1]); p[0] = o.b.v; });
  q.single_task<class ParenthesisedDefault>([=] { Scaled s(f); f[1] = s.v; });
  q.single_task<class Indexed>([=] { float a[2] = {[1] = Narrowing{f[1]}}; f[0] = a[1]; });
  q.single_task<class IndexedObjects>([=] { Key<16> a[2] = {[0] = p[1]}; p[0] = a[1].v; });
  q.single_task<class BitFields>([=] { Flags flags; p[0] = flags.level; });
  q.single_task<class Chosen>([=] { f[0] = __builtin_choose_expr(true, f[1], f[1] * 0.1); });
  q.single_task<class Immediate>([=] { f[0] = folded(0.1) + size<double>(); });
  q.single_task<class Evaluated>([=] { p[0] = either(p[1]); });
  q.single_task<class Concepts>([=] { p[0] = pick(p[1]) + abbreviated(Key<12>()); });
  q.single_task<class TemplateLambda>([=] { p[0] = [&]<size_t... I>(std::index_sequence<I...>) { return (mark<I + 20>() + ...); }(std::make_index_sequence<2>()); });
  q.single_task<class Reversed>([=] { for (int i : Steps{p[1]}) p[0] += i; });
  q.single_task<class DefaultedEnd>([=] { for (Key<13> k; int i : Interval{p[1]}) p[0] += i + k.v; });
  q.single_task<class ClassArgument>([=] { p[0] = area<Shape{1, 2.0}>(); });
  q.single_task<class PackCapture>([=] { p[0] = packed(p[1], p[2]); });
  q.single_task<class CapturedBinding>([=] { auto [a, b] = Plain{p[1], p[2]}; p[0] = [=] { return a.v + b.v; }(); });
  q.single_task<class Destroyed>([=] { Guard g{p}; if (p[1]) [[likely]] p[2] = mark<14>(); });
  q.single_task<class Span>([=] { for (int x : std::span(p, 4).first(2)) p[0] += std::popcount(unsigned(x)) + std::bit_cast<int>(f[0]); });
  q.single_task<class Numbers>([=] { f[0] = std::numbers::pi_v<float> * f[1]; });
  q.single_task<class Algorithm>([=] { auto a = std::to_array({p[1], p[2]}); p[0] = std::ranges::max(a) + std::ssize(a); });
}
