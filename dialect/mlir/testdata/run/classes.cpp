#include "run.h"

#include <algorithm>
#include <array>
#include <compare>
#include <initializer_list>
#include <new>
#include <optional>
#include <tuple>
#include <utility>

struct Empty { long one() const { return 1; } };
struct Left { Left(long v) : left(v) {} long left; char tail = 'l'; };
struct Right { int right = 2; int get() const { return right; } };
struct Both : Empty, Left, Right {
  Both(long v) : Left(v), own(v + 1) {}
  Both() : Both(5) { own++; }
  short own;
};
struct InTail : Left { using Left::Left; char after = 'a'; };

TEST(bases) {
  Both both(a), other;
  Right *right = &both, *none = b & 1 ? &other : static_cast<Both *>(nullptr);
  right->right += b & 7;
  Both *back = static_cast<Both *>(right), *nothing = static_cast<Both *>(none);
  Right sliced = both;
  InTail tail(b);
  static_cast<Left &>(tail) = both;
  note(both.one()), note(both.get()), note(back->left), note(!none), note(!nothing), note(other.own), note(tail.after), note(tail.left);
  return sliced.right + static_cast<Both &>(*right).own;
}

struct Whole : Traced {
  Traced first{20}, several[2], last;
  Whole(long n) : Traced(n), last(n + 30) { note(1); }
  ~Whole() { if (id & 1) return; note(2); }
};

TEST(members) {
  Whole w(a & 7), copy = w;
  copy = w;
  Traced grid[2][2] = {{1, 2}, {3}}, rest[3];
  return w.last.id;
}

TEST(scopes) {
  Traced outer(1);
  for (Traced i(2); i.id < 6; i.id++) {
    Traced inner(10);
    if (i.id == (a & 7)) continue;
    Traced later(20);
    if (i.id == (b & 7)) break;
    if (a == b) return inner.id;
  }
  switch (Traced s(a & 1); s.id) { case 0: { Traced t(30); break; } default: Traced u(31); }
  if (Traced c = b & 1) note(3); else note(4);
  long n = 3;
  while (Traced c = n) { n = n == 3 ? 1 : 0; if (a & 1) continue; Traced d(40); }
  if (a & 2) Traced alone(50);
  do Traced each(n); while (++n < 2);
  return 0;
}

TEST(jumps_over_lifetimes) {
  int rounds = a & 3;
  Traced before(1);
back:
  Traced after(2);
  {
    Traced nested(3);
    if (rounds--) goto back;
    if (b & 1) goto out;
    Traced last(4);
  }
  note(5);
out:
  return after.id;
}

static long by_value(Traced t) { return t.id++; }
static const Traced &same(const Traced &t) { return t; }
static Traced made(long n) { return Traced(n); }
static Traced named(long n) { Traced t(n), other(9); if (n & 1) return t; t.id++; return t; }
static Traced either(long n) { Traced x(1), y(2); if (n & 1) return x; return y; }
static Traced sometimes(long n) { for (;; n++) { Traced t(n); if (n & 2) return t; } }

TEST(temporaries) {
  note(same(Traced(1)).id), note(2);
  note(by_value(made(a & 7)));
  Traced kept = named(b & 3), moved = either(a);
  by_value(kept);
  const Traced &extended = made(3);
  const long &part = Traced(4).id;
  sometimes(a & 3);
  for (int i = 0; i < 3; i++) note((a >> i & 1) && Traced(10 + i).id && (b & 1 ? Traced(20).id : same(made(30)).id));
  Traced chosen = a & 1 ? made(40) : kept;
  const Traced &bound = b & 1 ? Traced(50) : Traced(60);
  return extended.id + part + Traced(70).id;
}

struct Anchored {
  Anchored *self = this;
  Anchored() = default;
  Anchored(const Anchored &) {}
  bool intact() const { return self == this; }
};

static Anchored anchored() { return {}; }
static Anchored anchored_by_name() { Anchored x; return x; }
static bool intact(Anchored x) { return x.intact(); }

TEST(identity) {
  Anchored x = anchored(), y = anchored_by_name();
  alignas(Traced) char storage[sizeof(Traced)];
  Traced *placed = new (storage) Traced(a & 7);
  placed->~Traced();
  struct Mixed { int zeroed; Traced t; } m = Mixed();
  return x.intact() + 2 * y.intact() + 4 * intact(x) + 8 * intact(anchored()) + m.zeroed;
}

struct Counter {
  long count;
  long add(long n) {
    [this, n] { count += n; }();
    return [*this]() mutable { return ++count; }() + count;
  }
};

template <class F> long apply(F f, long x) { return f(x); }

TEST(lambdas) {
  long sum = 0, values[3] = {a, b, 3};
  auto add = [&](auto x) { sum += x; };
  add(a & 7), add(2.5);
  auto next = [n = b & 7, &total = sum]() mutable { return total += n++; };
  auto again = (next(), next);
  note(next()), note(again());
  auto copied = [=](int i) { return values[i] + [&] { return a; }(); };
  values[1] = 0;
  Traced t(1), list[2];
  auto holds = [t, list] { return t.id + list[1].id; };
  const int n = b & 3;
  [=] { for (int i = 0; i < n; i++) note(i); }();
  return copied(1) + holds() + apply([a](long x) { return x - a; }, b) + Counter{a & 7}.add(2);
}

struct Fraction {
  long top, bottom;
  Fraction operator*(const Fraction &o) const { return {top * o.top, bottom * o.bottom}; }
  Fraction &operator++() { top += bottom; return *this; }
  long &operator[](int i) { return i ? bottom : top; }
  const Fraction *operator->() const { return this; }
  explicit operator double() const { return double(top) / bottom; }
  static Fraction unit() { return {1, 1}; }
  auto operator<=>(const Fraction &) const = default;
};

TEST(operators) {
  Fraction f{a & 15, 3}, g = ++f * f.unit();
  g[b & 1] += b & 2;
  note(f == g), note(f != g), note(f < g), note(f >= g), note((a <=> b) < 0), note((a <=> b) == 0), note((unsigned(a) <=> unsigned(b)) > 0);
  note_real(double(g));
  Traced left[2], right[2];
  left[note(0)] = right[note(1)];
  Fraction plain[2] = {f, g};
  plain[note(0)] = plain[note(1)];
  return g->top + plain[0].bottom;
}

static long total(std::initializer_list<long> list) { long sum = 0; for (long v : list) sum += v; return sum; }

TEST(standard_library) {
  std::array<long, 5> values = {a, b, 3, -4};
  std::swap(values[0], values[4]);
  std::reverse(values.begin(), values.end());
  for (long v : values) note(v);
  auto [low, high] = std::minmax(a, b);
  auto [x, y] = std::make_tuple(int(a), 2.5);
  std::pair<char, long> pair(a, b);
  std::optional<Traced> maybe;
  if (a & 1) maybe.emplace(b & 7);
  return low - high + x * y + pair.first + total({a, b, 1}) + *std::max_element(values.begin(), values.end()) + (maybe ? maybe->id : 0);
}
