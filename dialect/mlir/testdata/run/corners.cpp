// Forms that are rare in kernels, and that each need something of their own from the front end.
#include "run.h"
#include <array>
#include <bit>
#include <limits>
#include <new>
#include <optional>
#include <tuple>
#include <utility>

TEST(wide_integers) {
  __int128 big = (__int128)a << 70 | b;
  note((unsigned __int128)a * (unsigned long)b >> 64);
  return --big >> 68;
}

TEST(constant_floats) {
  constexpr float tiny = std::numeric_limits<float>::denorm_min(), zero = -0.0f;
  static constexpr double table[] = {-0.0, 0x1p-1074, std::numeric_limits<double>::infinity(), 0.1};
  note_real(tiny * a), note_real(zero), note_real(table[a & 3]), note_real(1 / zero);
  note(std::bit_cast<int>(std::numeric_limits<float>::quiet_NaN()));
  return std::bit_cast<long>(double(float(16777217 + b)));
}

TEST(small_updates) {
  bool flag = a & 1;
  signed char c = a;
  unsigned char u = b;
  short s = a;
  flag += b, flag ^= 1, flag *= 0.5;
  c /= 3u, u /= -3, s %= 7ul, c >>= 1, u -= 0.5f * (u > 0);
  char16_t w = a;
  note(w--), note(--c), note(u++), note(flag), note(s);
  enum class Kind : unsigned char { big = 200 } kind = Kind::big;
  switch (a & 1 ? kind : Kind(b)) { case Kind::big: note(1); break; default: note(2); }
  switch ((unsigned long)b) { case -1ul: return 1; case 1ul << 40: return 2; case 0x80000005: return 3; }
  return w;
}

TEST(initialised_conditions) {
  if (Traced t(a & 7); t) note(1); else if (Traced u{b & 7}) note(u.id); else note(t.id + u.id);
  switch (Traced t(b & 3); int k = t.id) { case 0: break; case 1: return k; default: note(k); }
  for (Traced t(a & 3); Traced u{t.id++ < 3}; note(u.id)) if (b & 1) continue; else if (b & 2) break;
  for (int i = 0; auto v : {a, b}) note(v + i++);
  return 0;
}

TEST(case_in_a_loop) {
  long n = a & 7, sum = 0;
  switch (n % 3) {
    case 0: do { sum += 1;
    case 2: sum += 10;
    case 1: sum += 100; } while ((n -= 3) > 0);
  }
  switch (b & 1) { if (0) { case 0: sum++; } else { default: sum--; } }
  if (b & 2) goto inside;
  if (false) { inside: sum *= 2; }
  while (0) { again: sum += 7; return sum; }
  if (b & 4) goto again;
  return sum;
}

TEST(statement_expressions) {
  long sum = 0;
  for (int i = 0; i < 5; i++) sum += ({ Traced t(i); if (i == (a & 7)) continue; if (i == (b & 7)) break; t.id; }) + Traced(9).id * 0;
  return sum ?: b;
}

struct Empty {};
struct Padded { Padded() : i(1), c(2) {} int i; char c; };
struct Reuses : Padded { char d = 3; [[no_unique_address]] Empty e; };
struct __attribute__((packed)) Packed { char c; long l; short s : 9; };
struct Gaps { int x : 3, : 2, y : 4, : 0, z : 5; };
struct Anonymous { int k; union { struct { short lo, hi; }; int all; }; };

TEST(layouts) {
  Reuses r;
  r.d = a;
  static_cast<Padded &>(r) = Padded();
  r.e = Empty();
  Packed p[2] = {{1, a, short(b)}, {}};
  p[1] = p[0], p[1].l++;
  Gaps g = {int(a), int(b), 3};
  constexpr Gaps fixed = {-1, 5, -7};
  Anonymous n = {1, {{short(a), 2}}}, m = {.k = 2, .all = int(b)};
  note(g.x), note(g.y), note(g.z = b), note((a & 1 ? fixed : g).z), note(n.hi + n.lo), note(m.all);
  return r.d + p[1].l + p[1].s;
}

static std::optional<long> half_of(long n) { if (n & 1) return std::nullopt; return n / 2; }
template <class... T> static long folded(T... values) { return (note(values) , ...) + (... - values); }

TEST(vocabulary_types) {
  auto [x, y] = std::pair{a, float(b & 255)};
  std::tuple<char, long, double> t{a, b, 1.5};
  std::tie(x, std::ignore, y) = t;
  std::array<std::array<short, 2>, 2> grid{{{1, 2}, {short(a)}}};
  std::swap(grid[0], grid[b & 1]);
  return half_of(a).value_or(-1) + x + y + grid[0][0] + folded(a, 2, b) + std::exchange(x, 0) + (grid[0] < grid[1]);
}

TEST(captures) {
  struct Counter { long n; auto copy() { return [*this](long k) mutable { return n += k; }; } } counter{a};
  auto add = counter.copy();
  long values[2][2] = {{a, b}, {3, 4}};
  auto outer = [values, t = Traced(1), &counter](auto k) { return [=, &t] { return values[k & 1][1] + counter.n + t.id; }; };
  auto inner = outer(b);
  values[0][1] = counter.n = add(1) + 5;
  const int known = 4;
  long (*plain)(long) = [](long v) { return v * known; };
  return inner() + add(2) + plain(a);
}

struct Defaults { long x, y = x + 1; const long &z = y; Traced t[2] = {x & 3}; };
struct Inherits : Traced { using Traced::Traced; Inherits(char) : Inherits(5L) { note(6); } int more = note(8); };
static Traced one_of_two(bool first) { Traced x(1), y(2); if (first) return x; return y; }
static long by_value(Traced t = Traced(4)) { return t.id; }

TEST(construction) {
  Defaults d{a};
  Inherits i(b & 7), j('x');
  alignas(Traced) char storage[sizeof(Traced)];
  Traced *made = new (storage) Traced(one_of_two(a & 1));
  made->~Traced();
  const long &part = Traced(3).id;
  long n = by_value();
  return d.z + i.more + j.id + part + n + *new (storage) int() + (new (storage) short[3]{1, 2})[b & 1];
}

TEST(bounds_that_change) {
  long sum = 0;
  int n = a & 7;
  for (int i = 0; i < n; i++) sum += i, n -= b & 1;
  for (unsigned char i = a; i < 200; i++) sum++;
  for (int i = -2; i < (b & 3); i += 2) sum += [&] { return i; }();
  for (unsigned i = 0x7ffffffe; i < 0x80000001u; i++) sum += i;
  for (int i = 0; i < (a & 3); i++) for (int k = i; k < 3; k++) sum = sum * 3 + k;
  return sum;
}

TEST(condition_variables) {
  long n = 0;
  for (; Traced t{n < 2 ? 1 : 2}; note(t.id)) {
    Traced inner(8);
    if (++n, a & 1) continue;
    if (a & 2) goto next;
    if (b & 1) return 3;
    if (b & 2) break;
  next:;
  }
  while (Traced u{n--})
    if (a & 4) continue;
  return n;
}

enum Switch : bool { off, on };
TEST(enums_of_bool) { return Switch(a) + 2 * Switch(short(b)); }

TEST(index_before_array) {
  long values[2] = {a, b};
  return (note(a) & 1)[(note(2), values)];
}

alignas(256) constexpr char first_table[3] = {1};
alignas(256) constexpr char second_table[3] = {2};
template <int N> static long misalignment() {
  alignas(N) char first;
  alignas(long) char second;
  __attribute__((aligned)) char third;
  return long(&first) % N + long(&second) % alignof(long) + long(&third) % 16;
}
TEST(declared_alignment) { return misalignment<512>() + long(first_table) % 256 + long(second_table) % 256; }

struct Tail { int i; char c; };
struct Hidden { int i; private: char c; };
struct InPadding : Hidden { char d; };
struct Shared { [[no_unique_address]] Hidden h; char d; };
TEST(zeroed_padding) {
  Tail p;
  __builtin_memset(&p, 255, sizeof p);
  new (&p) Tail();
  InPadding derived;
  Shared shared;
  derived.d = shared.d = a;
  static_cast<Hidden &>(derived) = shared.h = Hidden();
  return reinterpret_cast<unsigned char *>(&p)[7] + derived.d + shared.d;
}

TEST(copies_of_foreign_scalars) {
  unsigned short bits[4] = {1, 2, (unsigned short)a, 4};
  unsigned _BitInt(16) from[4], to[4];
  __builtin_memcpy(from, bits, sizeof bits);
  for (int i = 0; i < 4; i++) to[i] = from[3 - i];
  __builtin_memcpy(bits, to, sizeof bits);
  return bits[b & 3];
}

template <class Vector> static long chosen(long a, long b) {
  Vector mask = {int(a), int(b)}, ones = {1, 2}, tens = {10, 20};
  Vector result = mask ? ones : tens;
  return result[0] + result[1];
}
using OpenCLPair = int __attribute__((ext_vector_type(2)));
using GCCLanes = int __attribute__((vector_size(16)));
TEST(masks) { return chosen<OpenCLPair>(a, b) * 100 + chosen<GCCLanes>(a, b); }

TEST(converted_vector_variables) {
  using Floats = float __attribute__((ext_vector_type(2)));
  Floats v = {(a & 255) / 2.0f, float(b & 255)};
  return __builtin_convertvector(v, OpenCLPair).x + __builtin_convertvector(v.yx, OpenCLPair).x * 1000;
}
