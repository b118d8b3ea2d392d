#include "run.h"

TEST(arrays) {
  int grid[3][4] = {{1, 2}, {int(a)}}, zeros[9] = {}, sparse[6] = {[4] = 7};
  unsigned char index = 200 + (b & 3);
  short wide[256];
  wide[index] = 9;
  grid[2][b & 3] = 5;
  1 [grid[0]] += wide[index];
  for (auto &row : grid) for (int v : row) note(v);
  auto [x, y, z, w] = grid[0];
  char text[8] = "abc", exact[] = "a\0\"\xff", empty[3] = "";
  note(text[b & 7]), note(exact[b & 3]), note(empty[2]), note("literal"[a & 7]), note(u"wideሴ"[4]), note(L"x"[a & 1]), note(*"");
  for (auto c : u"é\xd800" "1😀\"") note(c);
  for (auto c : L"ሴ5\n\\") note(c);
  for (auto c : U"😀\x110000") note(c);
  for (auto c : u8"é\0" "1?'") note(c);
  for (auto c : __func__) note(c);
  note(u8'a' + char8_t(a));
  return zeros[a & 7] + sparse[4] + sparse[5] + x + y + z + w;
}

static void swap(long *x, long *y) { long t = *x; *x = *y; *y = t; }

TEST(pointers) {
  long values[6] = {a, b, 3, 4, 5, 6}, *p = values, *q = &values[5], **pp = &p;
  swap(p + 1, q - 1u);
  note(*p++), note(*++p), note(*(1 + p)), note(q[-2]), note(q - p), note(p - q), note(p < q), note(p >= q), note(p == q - 3);
  p += b & 1, q -= a & 3, --*pp;
  **pp = 11;
  long *maybe = a & 1 ? p : nullptr;
  note(!maybe), note(maybe ? *maybe : 0), note(maybe != nullptr), note(bool(maybe));
  void *raw = values;
  note(static_cast<unsigned char *>(raw)[1]), note((unsigned long)q - (unsigned long)raw), note(*(long *)((unsigned long)raw + 8));
  long (*pairs)[2] = (long (*)[2])values;
  volatile long seen = pairs[1][1];
  seen = seen + (*++pairs)[0];
  swap(&a, &b);
  return a - b + seen + *q;
}

struct Padded { char c; double d; short s[3]; bool flag; };
struct Outer { int tag = 3; Padded inner; Padded *self = &inner; int twice = tag * 2; };
struct __attribute__((packed)) Packed { char c; long l; short s; };
struct alignas(32) Aligned { char c; alignas(16) int i; };
union Bits { float f; unsigned u; unsigned char bytes[8]; };
struct Variant { int kind; union { int i; double d; }; struct { short x, y; }; };
struct Link { long value; Link *next; };

static Padded changed(Padded p) { p.c++; p.s[2] = 9; return p; }

TEST(structs) {
  Padded p = {char(a), b / 2.0, {1, 2}, true}, q = changed(p), zero{};
  note(p.c), note(q.c), note_real(q.d), note(q.s[2]), note(p.s[2]), note(q.flag), note(zero.s[1]), note(changed(q).c);
  zero = p = q;
  Outer o{.tag = int(a & 7), .inner = zero}, plain;
  note(o.self->c), note(o.twice), note(plain.twice), note(plain.self == &plain.inner);
  Packed packed[2] = {{1, a, 2}, {3, b, 4}};
  packed[1].l += packed[0].l;
  Aligned aligned[2] = {{1, 2}, {3, 4}};
  note(packed[1].l), note(packed[1].s), note(aligned[1].i), note((unsigned long)&aligned[1].i % 32);
  Bits bits = {float(a)}, other = {.u = unsigned(b)};
  note(bits.u), note(other.bytes[1]);
  Variant v = {1, {.d = 2.5}, {3, 4}};
  v.y += v.d;
  Link last = {a, nullptr}, first = {b, &last};
  for (Link *l = &first; l; l = l->next) note(l->value);
  return v.y + (a & 1 ? p : zero).c + (b & 1 ? changed(p) : Padded{}).c;
}

struct Flags {
  unsigned low : 3;
  int middle : 7;
  bool flag : 1;
  unsigned : 0;
  char plain;
  int : 3;
  long wide : 41;
  unsigned long whole : 64;
  enum Colour { red, green, blue } colour : 2;
};
struct __attribute__((packed)) Straddling { char c : 3; unsigned long l : 63; short s : 9; };

static void note_flags(const Flags &f) { note(f.low), note(f.middle), note(f.flag), note(f.plain), note(f.wide), note(f.whole), note(f.colour); }

TEST(bit_fields) {
  Flags f = {unsigned(a), int(b), true, 'x', a, (unsigned long)b, Flags::blue};
  note_flags(f);
  note(f.low += 5), note(f.middle = a), note(f.middle++), note(--f.low), note(f.wide *= 3), note(f.low - 9 < 0), note(f.middle >>= 1), note(f.flag = b);
  Flags g = f;
  g.low /= -1;
  note_flags(g);
  Straddling s{};
  s.l = a, s.c = b, s.s = b;
  return s.l + s.c + s.s + (a & 1 ? f.middle : g.middle);
}

struct Entry { const char *name; short code; const int *row; };
struct Settings { char c; float f; unsigned bits : 5; int more : 9; long l[2]; };
constexpr int primes[2][3] = {{2, 3, 5}, {-7}};
const float weights[] = {0.1f, -2, 1e-40f};
const bool truths[] = {false, true};
constexpr double scale = 2.5;
constexpr Entry entries[] = {{"first", 1, primes[0]}, {"second", -2, &primes[0][2]}};
constexpr Settings settings = {'s', 1.5f, 17, -100, {1L << 40}};
constexpr Link ring = {4, const_cast<Link *>(&ring)};
constexpr char greeting[8] = "hi";
struct Squares { int of[5]; constexpr Squares() : of() { for (int i = 0; i < 5; i++) of[i] = i * i; } };
constexpr Squares squares;

TEST(constants) {
  static const short local[] = {10, -20, 30, 40};
  constexpr Squares again;
  const double *by_address = &scale;
  const Settings *s = &settings;
  note(primes[a & 1][b & 1]), note_real(weights[a & 1]), note_real(weights[2 - (b & 1)]), note(truths[a & 1]), note_real(*by_address);
  note(entries[a & 1].name[b & 3]), note(entries[a & 1].code), note(*entries[b & 1].row), note(greeting[a & 7]);
  note(s->c), note_real(s->f), note(s->bits), note(s->more), note(s->l[a & 1]);
  const Link *l = &ring;
  return local[a & 3] + l->next->next->value + squares.of[b & 3] + again.of[a & 3];
}

static long &larger(long &x, long &y) { return x > y ? x : y; }
static long peek(const long &x) { return x; }
struct Alias { long &target; const int &constant; };

TEST(references) {
  long x = a, y = b, &r = x;
  r += 1;
  larger(x, y) = 0;
  const long &extended = a + 1;
  int &&moved = int(b);
  moved++;
  Alias alias{y, 5}, copy = alias;
  copy.target += alias.constant;
  long *pointer = &r, *&same = pointer;
  same = &y;
  Link link{a, nullptr};
  auto &[value, next] = link;
  value++;
  return x + 3 * *pointer + extended + moved + peek(int(a)) + link.value;
}

TEST(member_pointers) {
  struct Point { int x, y; } p = {int(a), int(b)}, *q = &p;
  int Point::*axis = a & 1 ? &Point::x : &Point::y, Point::*none = nullptr, Point::*first = &Point::x, Point::*unset{};
  q->*axis += 2;
  return p.*axis + (axis == first) + !none + 4 * !!first + 8 * (unset == none);
}
