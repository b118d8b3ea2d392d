// The calls that C++17 makes without writing them, one case for each kernel.
#include <sycl/sycl.hpp>

#include <algorithm>
#include <array>
#include <complex>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>

template <int N> int mark(int x = 0) { return x + N; }

// Each special member calls a function of its own.
template <int N> struct Traced {
  int v;
  Traced() : v(mark<N>()) {}
  Traced(int x) : v(x) {}
  Traced(const Traced &o) : v(o.v) {}
  Traced(Traced &&o) : v(o.v) {}
  Traced &operator=(const Traced &o) { v = o.v; return *this; }
  Traced &operator=(Traced &&o) { v = o.v; return *this; }
  ~Traced() { v = 0; }
};

namespace hierarchy {
struct Base { Traced<1> t; int id = mark<2>(); Base() = default; Base(int x) : t(x) {} Base(float, int y = mark<3>()) : id(y) {} };
struct Middle : Base { using Base::Base; Traced<2> extra; };
struct Mixin { Traced<3> m[2]; int get() const { return m[1].v; } };
struct Leaf : Middle, Mixin { Leaf() : Leaf(7) {} Leaf(int x) : Middle(x) {} };
template <class D> struct Shape { float area() const { return static_cast<const D &>(*this).compute(); } };
struct Square : Shape<Square> { float side; float compute() const { return side * side; } };
struct Generic { int v; template <class T> Generic(T x, T y) : v(int(x + y)) {} };
struct Heir : Generic { using Generic::Generic; };
struct Variant { union { int i; float f = float(mark<4>()); }; struct { Traced<4> a; } inner; };
struct Holder { Traced<5> one; Traced<6> many[2]; int plain; };
struct Greedy { int v = 0; Greedy() = default; Greedy(const Greedy &o) : v(o.v) {} Greedy(Greedy &o) : v(o.v + 1) {} };
struct HoldsGreedy { Greedy g; };
struct Outer { Holder h; Traced<7> last = mark<5>(); };

void run(sycl::queue &q, int *p) {
  q.single_task<class Delegating>([=] { Leaf l; p[0] = l.get() + l.id; });
  q.single_task<class Inherited>([=] { Middle m(1.f); p[0] = m.id; });
  q.single_task<class InheritedTemplate>([=] { Heir h(p[1], p[2]); p[0] = h.v; });
  q.single_task<class Copied>([=] { Leaf a(1), b(a); p[0] = b.id; });
  q.single_task<class Moved>([=] { Leaf a(1), b(std::move(a)); p[0] = b.id; });
  q.single_task<class Assigned>([=] { Holder a, b; a = b; p[0] = a.one.v; });
  q.single_task<class MoveAssigned>([=] { Holder a; a = Holder(); p[0] = a.one.v; });
  q.single_task<class Sliced>([=] { Leaf l(2); Base b = l; p[0] = b.id; });
  q.single_task<class Static>([=] { Square s; s.side = p[1]; p[0] = s.area(); });
  q.single_task<class Anonymous>([=] { Variant v; p[0] = v.i; });
  q.single_task<class Braced>([=] { Outer o{{p[1], {p[2]}}}; p[0] = o.last.v; });
  q.single_task<class Elided>([=] { Outer o{p[1], p[2], p[3], p[4]}; p[0] = o.last.v; });
  q.single_task<class Lvalues>([=] { Traced<5> t(1); Traced<6> u(1); Holder h{t, {std::move(u), Traced<6>(2)}}; p[0] = h.plain; });
  q.single_task<class ConstCopy>([=] { HoldsGreedy a; HoldsGreedy b(a); Greedy c(b.g); p[0] = c.v; });
  q.single_task<class Placed>([=] { auto *t = new (p) Traced<8>(p[1]); p[2] = t->v; t->~Traced(); });
  q.single_task<class Arrays>([=] { Traced<9> a[3], b[4] = {1, 2}; p[0] = a[1].v + b[3].v; });
}
} // namespace hierarchy

namespace returns {
Traced<10> named(int x) { Traced<10> t(x); t.v++; return t; }
Traced<11> either(int x) { Traced<11> a(x), b(-x); if (x) return a; return b; }
Traced<12> parameter(Traced<12> t) { return t; }
Traced<13> branches(int x) { if (x) { Traced<13> a(x); return a; } Traced<13> b; return b; }
template <class T> T generic(int x) { T t(x); return t; }
Traced<15> conditional(int x) { Traced<15> a(x); return x ? a : Traced<15>(); }
Traced<16> mixed(int x) { Traced<16> a(x); if (x) return Traced<16>(1); return a; }
template <class T> auto deduced(int x) { T t(x); return t; }
std::pair<Traced<18>, int> braced(int x) { return {x, x}; }

void run(sycl::queue &q, int *p) {
  q.single_task<class Named>([=] { p[0] = named(p[1]).v; });
  q.single_task<class Either>([=] { p[0] = either(p[1]).v; });
  q.single_task<class Parameter>([=] { p[0] = parameter(p[1]).v; });
  q.single_task<class Branches>([=] { p[0] = branches(p[1]).v; });
  q.single_task<class Generic>([=] { p[0] = generic<Traced<14>>(p[1]).v; });
  q.single_task<class Conditional>([=] { p[0] = conditional(p[1]).v; });
  q.single_task<class Mixed>([=] { p[0] = mixed(p[1]).v; });
  q.single_task<class Deduced>([=] { p[0] = deduced<Traced<17>>(p[1]).v; });
  q.single_task<class Braced>([=] { const auto &r = braced(p[1]); p[0] = r.first.v; });
}
} // namespace returns

namespace bindings {
struct Point { int x; Traced<20> y; };
struct Member { int a, b; template <int I> int get() const { return I ? a : b; } };
struct Free { int a; };
template <int I> Traced<21> get(const Free &f) { return f.a + I; }
struct Plain { int a, b; template <int I> int get() const { return I; } };
} // namespace bindings
template <> struct std::tuple_size<bindings::Member> : std::integral_constant<size_t, 2> {};
template <size_t I> struct std::tuple_element<I, bindings::Member> { using type = int; };
template <> struct std::tuple_size<bindings::Free> : std::integral_constant<size_t, 2> {};
template <size_t I> struct std::tuple_element<I, bindings::Free> { using type = Traced<21>; };
namespace bindings {
void run(sycl::queue &q, int *p) {
  q.single_task<class OfFields>([=] { Point s{p[1], p[2]}; auto [x, y] = s; p[0] = x + y.v; });
  q.single_task<class OfMember>([=] { auto [a, b] = Member{p[1], p[2]}; p[0] = a + b; });
  q.single_task<class OfFree>([=] { const auto &[a, b] = Free{p[1]}; p[0] = a.v + b.v; });
  q.single_task<class OfPlain>([=] { auto [a, b] = Plain{p[1], p[2]}; p[0] = a + b; });
  q.single_task<class CallsGet>([=] { p[0] = Plain{p[1], p[2]}.get<1>(); });
  q.single_task<class OfArray>([=] { Traced<22> t[2]; auto [a, b] = t; p[0] = a.v + b.v; });
  q.single_task<class OfPair>([=] { auto [a, b] = std::make_pair(p[1], 2.f); p[0] = a + b; });
  q.single_task<class OfTuple>([=] { std::tuple<int, short> t(p[1], 2); auto &[a, b] = t; p[0] = a + b; });
}
} // namespace bindings

namespace ranges {
struct Counter { int i; int operator*() const { return i; } Counter &operator++() { ++i; return *this; } Counter operator++(int) { return {i++}; } bool operator!=(const Counter &o) const { return i != o.i; } };
struct Count { int n; Counter begin() const { return {0}; } Counter end() const { return {n}; } Counter begin() { return {1}; } Counter end() { return {n + 1}; } };
struct Stop { int n; };
struct Walker { int i; Traced<30> operator*() const { return i; } ~Walker() {} };
Walker &operator++(Walker &w) { w.i++; return w; }
bool operator!=(const Walker &w, Stop s) { return w.i < s.n; }
bool operator!=(const Walker &a, const Walker &b) { return a.i != b.i; }
struct Until { int n; };
Walker begin(const Until &) { return {0}; }
Stop end(const Until &u) { return {u.n}; }
template <class T> struct Strided {
  T *data; int n;
  struct Iterator { T *at; T &operator*() const { return *at; } void operator++() { at += 2; } friend bool operator!=(Iterator a, Iterator b) { return a.at < b.at; } };
  Iterator begin() const { return {data}; }
  Iterator end() const { return {data + n}; }
};
template <class T> struct Cursor { T *at; T operator*() const { return *at; } Cursor &operator++() { ++at; return *this; } };
template <class A, class B> bool operator!=(const Cursor<A> &a, const Cursor<B> &b) { return a.at != b.at; }
template <class T> struct View { T *data; int n; };
template <class T> Cursor<T> begin(View<T> v) { return {v.data}; }
template <class T> Cursor<T> end(View<T> v) { return {v.data + v.n}; }
struct Derived : Count {};
struct DerivedUntil : Until {};
struct Decays { int *at; operator int *() const { return at; } int operator*() const { return *at; } void operator++() { ++at; } };
struct Pointers { int *p; Decays begin() const { return {p}; } Decays end() const { return {p + 2}; } };

void run(sycl::queue &q, int *p) {
  q.single_task<class Members>([=] { for (int i : Count{p[1]}) p[0] += i; });
  q.single_task<class ConstMembers>([=] { const Count c{p[1]}; for (int i : c) p[0] += i; });
  q.single_task<class Sentinel>([=] { for (const auto &t : Until{p[1]}) p[0] += t.v; });
  q.single_task<class Friend>([=] { for (int &x : Strided<int>{p, 8}) x = 0; });
  q.single_task<class Templates>([=] { for (int x : View<int>{p, 8}) p[0] += x; });
  q.single_task<class Inherits>([=] { Derived d{{p[1]}}; for (int x : d) p[0] += x; });
  q.single_task<class InheritsFree>([=] { DerivedUntil d{{p[1]}}; for (auto t : d) p[0] += t.v; });
  q.single_task<class Converts>([=] { for (int x : Pointers{p}) p[0] += x; });
  q.single_task<class List>([=] { for (int x : {p[1], p[2]}) p[0] += x; });
  q.single_task<class Pairs>([=] { std::array<std::pair<int, short>, 2> a{{{p[1], 1}, {p[2], 2}}}; for (auto [x, y] : a) p[0] += x * y; });
}
} // namespace ranges

namespace lambdas {
template <class F> int twice(F f) { return f(f(1)); }
template <class... F> struct Overloaded : F... { using F::operator()...; };
template <class... F> Overloaded(F...) -> Overloaded<F...>;
template <class... T> int sum(T... x) { return [=] { return (x.v + ... + 0); }(); }
struct Object { Traced<40> t; int byThis() { return [this] { return t.v; }(); } int byCopy() { return [*this] { return t.v; }(); } };
struct Functor { int *p; template <class T> void operator()(T i) const { p[i] = mark<41>(); } };
struct Inherits : Functor {};
int plain(int x) { return x; }
template <int (*F)(int)> int through(int x) { return F(x); }
struct Target { int get() const { return 1; } };
template <int (Target::*M)() const> int member(Target t) { return (t.*M)(); }

void run(sycl::queue &q, int *p) {
  q.single_task<class Nested>([=] { p[0] = [&](auto a) { return [&](auto b) { return mark<42>(a + b); }(2.f); }(p[1]); });
  q.single_task<class NeverCalled>([=] { auto f = [] { return mark<43>(); }; (void)f; });
  q.single_task<class InitCapture>([=] { p[0] = twice([t = Traced<41>(p[1]), n = mark<44>()](int x) { return x + t.v + n; }); });
  q.single_task<class MoveCapture>([=] { Traced<42> t; p[0] = [u = std::move(t), &r = t] { return u.v + r.v; }(); });
  q.single_task<class CopyCapture>([=] { Traced<43> t, a[2]; p[0] = [=]() mutable { return t.v++ + a[0].v; }(); });
  q.single_task<class CopiedClosure>([=] { Traced<44> t; auto f = [t](int x) { return t.v + x; }; p[0] = twice(f); });
  q.single_task<class Pack>([=] { p[0] = sum(Traced<45>(), Traced<46>()); });
  q.single_task<class This>([=] { Object o; p[0] = o.byThis() + o.byCopy(); });
  q.single_task<class Visits>([=] { p[0] = Overloaded{[](int x) { return x; }, [](float) { return mark<45>(); }}(p[1]); });
  q.single_task<class Constant>([=] { p[0] = through<plain>(p[1]); });
  q.single_task<class ConstantPointer>([=] { constexpr auto f = &plain; p[0] = f(p[1]); });
  q.single_task<class GenericCapture>([=] { p[0] = [](auto x) { return [y = Traced<47>(x)] { return y.v; }(); }(p[1]); });
  q.parallel_for(sycl::range<1>(4), Functor{p});
  q.parallel_for(sycl::range<1>(4), Inherits{{p}});
  auto helper = [k = p[0]](int x) { return mark<46>(x + k); };
  q.single_task<class FromHost>([=] { p[0] = helper(p[1]); });
}
} // namespace lambdas

namespace expressions {
struct Number { int v; operator int() const { return v; } explicit operator bool() const { return v != 0; } Number operator-() const { return {-v}; } };
struct Pointer { Number *n; Number *operator->() const { return n; } };
struct Chain { Pointer p; Pointer operator->() const { return p; } };
struct Anything { template <class T> operator T() const { return T(1); } };
Number operator""_n(unsigned long long v) { return {int(v)}; }
constexpr int square(int x) { return x * x; }
int byDefault(Traced<50> t = Traced<50>(mark<50>())) { return t.v; }
template <class T> T templateDefault(T t = T(3)) { return t; }
struct Wide { long a; float b; };
struct Statics { static constexpr int table[2] = {1, 2}; static int get() { return 1; } };
enum class Flag { a, b };
Flag operator|(Flag x, Flag y) { return Flag(int(x) | int(y)); }
struct Listed { int n; Listed(std::initializer_list<int> l) : n(l.size()) {} Listed(int a, int b) : n(a + b) {} };
struct HoldsListed { Listed l; };

void run(sycl::queue &q, int *p) {
  q.single_task<class Conversions>([=] { Number n{p[1]}; if (n) p[0] = -n; switch (n) { case 1: p[n] = 0; } });
  q.single_task<class Arrow>([=] { Number n{1}; p[0] = Chain{{&n}}->v; });
  q.single_task<class Literal>([=] { p[0] = (4_n).v; });
  q.single_task<class Defaults>([=] { p[0] = byDefault() + templateDefault<Traced<51>>().v; });
  q.single_task<class Unevaluated>([=] { decltype(mark<51>()) x = sizeof(mark<52>()) + noexcept(mark<53>()); int a[square(2)] = {x}; static_assert(square(2) == 4); p[0] = a[0] + std::integral_constant<int, square(3)>::value; });
  q.single_task<class ConstInt>([=] { const int k = square(4); p[0] = k; });
  q.single_task<class Runtime>([=] { p[0] = square(5); });
  q.single_task<class InBraces>([=] { Number n{p[1]}; Wide w{n, Anything{}}; int a[] = {n, 2}; p[0] = w.a + a[0]; });
  q.single_task<class OnTemporary>([=] { p[0] = Statics().get() + Statics::table[p[1]]; });
  q.single_task<class Enums>([=] { p[0] = int(Flag(p[1]) | Flag::b); });
  q.single_task<class Headers>([=] { if (Traced<52> t(p[1]); t.v) p[0] = 1; for (Traced<53> t; t.v < 2; t.v++) p[0]++; while (Number n{p[0]--}) p[1] = n.v; switch (Traced<54> t; t.v) { default: p[2] = 0; } });
  q.single_task<class Jumps>([=] { if (p[0]) goto done; p[0] = mark<54>(); return; done: p[0] = mark<55>(); });
  q.single_task<class Lists>([=] { HoldsListed h{{p[1], p[2]}}; p[0] = h.l.n; });
  q.single_task<class Elvis>([=] { p[0] = mark<56>(p[1]) ?: mark<57>(); });
  q.single_task<class Statement>([=] { p[0] = ({ Traced<55> t; t.v; }); });
  q.single_task<class DoWhile>([=] { do { p[0] = mark<58>(); } while (false); while (false) p[0] = mark<59>(); });
}
} // namespace expressions

namespace lists {
struct Reference { const Traced<70> &r; int n; };
struct Empty {};
struct WithBases : Traced<71>, Empty { Traced<72> m; };
struct Bits { int a : 3, : 2, b : 4; Traced<73> t; };
struct Tagged { union { Traced<74> t; int i; }; Tagged() : t(1) {} ~Tagged() { t.~Traced(); } };
struct Wraps { template <class F> Wraps(F f) : v(f()) {} int v; };
struct Explicit { explicit Explicit(double) {} Explicit(float) {} };
struct Source { operator Traced<75>() const { return 2; } };
struct Several { Wraps w; Explicit e; Traced<75> t; };
struct Vectors { sycl::float4 a; sycl::half h; sycl::id<2> i; sycl::marray<int, 2> m; };
struct Forwards { Forwards() {} Forwards(const Forwards &) {} template <class T> Forwards(T &&) {} };
struct OutOfLine { OutOfLine(); ~OutOfLine(); Traced<76> t; };
OutOfLine::OutOfLine() = default;
OutOfLine::~OutOfLine() = default;
template <class T> struct Box { T x = T(mark<70>()); T y{}; int z = [] { return mark<71>(); }(); };

void run(sycl::queue &q, int *p, float *f, Vectors *v) {
  q.single_task<class Extended>([=] { Reference r{p[0], 1}; p[0] = r.r.v; });
  q.single_task<class Bases>([=] { WithBases w{{p[0]}, {}, p[1]}; p[0] = w.v; });
  q.single_task<class Padding>([=] { Bits b{p[0], p[1], p[2]}; p[0] = b.t.v; });
  q.single_task<class Union>([=] { Tagged t; p[0] = t.i; });
  q.single_task<class Converted>([=] { Several s{[] { return mark<72>(); }, p[0], Source{}}; p[0] = s.w.v; });
  q.single_task<class OfSycl>([=] { *v = Vectors{{f[0], f[1], f[2], 1.f}, f[0], {1, 2}, {p[0], 2}}; });
  q.single_task<class Captured>([=] { Forwards c; [c] {}(); });
  q.single_task<class Defaulted>([=] { OutOfLine o; });
  q.single_task<class Initialisers>([=] { Box<Traced<77>> a; Box<Traced<78>> b{}; });
  q.single_task<class Assumed>([=] { __builtin_assume(mark<73>() > 0); });
}
} // namespace lists

namespace captures {
struct Owner { Traced<80> t; };
struct Kernel { Traced<81> many[2]; int *p; void operator()() const { p[0] = many[0].v; } };
} // namespace captures
template <int N> struct sycl::is_device_copyable<Traced<N>> : std::true_type {};
template <> struct sycl::is_device_copyable<captures::Owner> : std::true_type {};
namespace captures {
void run(sycl::queue &q, int *p, Traced<82> t, Owner o, Kernel k) {
  q.single_task<class Direct>([=] { p[0] = t.v; });
  q.single_task<class Inside>([=] { p[0] = o.t.v; });
  q.single_task(Kernel(k));
}
} // namespace captures

namespace standard {
void run(sycl::queue &q, int *p, float *f) {
  q.single_task<class Array>([=] { std::array<int, 4> a{p[0], p[1]}; a.fill(p[2]); p[0] = std::accumulate(a.begin(), a.end(), 0) + std::get<1>(a); });
  q.single_task<class Tuple>([=] { auto t = std::make_tuple(p[0], f[0]); int a; float b; std::tie(a, b) = t; p[0] = std::apply([](int x, float y) { return x + y; }, t); });
  q.single_task<class Complex>([=] { std::complex<float> z(f[0], f[1]); z = z * z + std::conj(z) / 2.f; f[0] = std::abs(z) + std::norm(z) + std::exp(z).real(); });
  q.single_task<class Optional>([=] { std::optional<int> o; if (p[0]) o = p[1]; p[0] = o.value_or(3) + (o ? *o : 0); });
  q.single_task<class Variant>([=] { std::variant<int, float> v = f[0]; if (auto *x = std::get_if<float>(&v)) f[1] = *x; });
  q.single_task<class Algorithms>([=] { p[0] = std::min({p[1], p[2], p[3]}) + std::clamp(p[4], 0, 9) + *std::max_element(p, p + 4) + *std::lower_bound(p, p + 4, 2); std::swap(p[0], p[1]); std::reverse(p, p + 4); std::copy(p, p + 2, p + 2); });
  q.single_task<class Limits>([=] { f[0] = std::numeric_limits<float>::max() + std::numeric_limits<float>::infinity(); });
  q.single_task<class Invoke>([=] { int x = p[1]; p[0] = std::invoke(std::plus<>(), std::ref(x).get(), std::exchange(p[2], 1)); });
  q.single_task<class View>([=] { std::string_view s("abc", 3); p[0] = s[p[1]] + s.size(); });
  q.single_task<class Maths>([=] { f[0] = std::sqrt(f[1]) + std::fabs(f[2]) + std::isnan(f[3]) + std::abs(p[0]) + std::fmax(f[0], f[1]) + ::sinf(f[0]); });
}
} // namespace standard

struct Paired { template <class... T> Paired(T...) { mark<64>(); } };
template <int N> void compound() { [](Paired) {}((Paired){1, -1}); }
void literal(sycl::queue &q) { q.single_task<class Compound>([] { compound<1>(); }); }

SYCL_EXTERNAL int exported(Traced<60> t) { return mark<60>(t.v); }
template <class T> SYCL_EXTERNAL T exportedTemplate(T x) { return x + mark<61>(); }
template SYCL_EXTERNAL int exportedTemplate(int);
struct Exporter { SYCL_EXTERNAL int method(); SYCL_EXTERNAL Exporter(); Traced<61> t; };
int Exporter::method() { return mark<62>(); }
Exporter::Exporter() {}
extern "C" SYCL_EXTERNAL int exportedC() { return mark<63>(); }
