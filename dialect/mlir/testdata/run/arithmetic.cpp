#include "run.h"

#include <complex>

template <class T> void integer_operators(T x, T y) {
  note(x + y), note(x - y), note(x * y), note(x & y), note(x | y), note(x ^ y);
  note(-x), note(+x), note(~x), note(!x);
  note(x < y), note(x > y), note(x <= y), note(x >= y), note(x == y), note(x != y);
  note(x << (y & 7)), note(x >> (y & 7)), note(x >> (char)3), note(x << 2ull);
  if (y != 0 && y != T(-1)) note(x / y), note(x % y);
}

template <class T> void integer_updates(T x, long y) {
  note(x += y), note(x *= 3), note(x -= 1u), note(x ^= y), note(x |= 5), note(x &= ~2);
  note(x /= 3), note(x %= 1000), note(x <<= 9), note(x += 77), note(x >>= 2), note(x >>= 12);
  x = y & 31;
  note(x *= 1.5), note(x /= -2.0f + 4), note(x++), note(++x), note(x--), note(--x), note(x);
  ++(x += 2) *= 2;
  note(x);
}

template <class... T> void each_integer(long a, long b) { ((integer_operators<T>(a, b), integer_updates<T>(a, b)), ...); }

TEST(integers) {
  each_integer<char, signed char, unsigned char, short, unsigned short, int, unsigned, long, unsigned long, char16_t, wchar_t>(a, b);
  return a;
}

TEST(booleans) {
  bool p = a, q = b & 1, all[2] = {p, q};
  note(p + q), note(p & q), note(p ^ q), note(~+p), note(p < q), note(p >= q), note(all[1]);
  note(p += 2), note(p ^= q), note(p -= 1), note(q <<= 1), note(q >>= 1), note(q |= b > 3);
  return p * 2 + q;
}

template <class T> void real_operators(T x, T y) {
  note_real(x + y), note_real(x - y), note_real(x * y), note_real(x / y), note_real(-x), note(!x);
  T odd = x / y;
  note(odd < y), note(odd > y), note(odd <= y), note(odd >= y), note(odd == odd), note(odd != odd), note(bool(odd));
  note_real(x += 1), note_real(x *= 0.1), note_real(x /= 3u), note_real(x -= y), note_real(x++), note_real(--x);
}

TEST(reals) {
  real_operators<float>(a, b);
  real_operators<double>(a / 7.0, b);
  note_real(0.1f), note_real(1e30f), note_real(7.038531e-26f), note_real(1e-45f), note_real(-0.0), note_real(1e300), note_real(5e-324);
  note_real(__builtin_inff()), note_real(-__builtin_inf()), note_real(__builtin_nan(""));
  return 0;
}

enum Small : unsigned char { low = 1, high = 200 };
enum class Signed : short { minus = -3, plus = 3 };

template <class From, class... To> void convert(From x) { (note_real(static_cast<To>(x)), ...); }
template <class... T> void convert_between(long a) { (convert<T, T..., float, double>(a), ...); }

TEST(conversions) {
  convert_between<bool, signed char, unsigned char, short, unsigned short, int, unsigned, long, unsigned long>(a);
  convert<float, bool, signed char, short, int, long, double>(b % 100 * 1.25f);
  convert<double, unsigned char, unsigned, unsigned long, float>((b & 127) * 1.9);
  note((unsigned long)(1.5e19 + (a & 1))), note((unsigned)(4e9f + (a & 1)));
  note(-1 < (unsigned)a), note(-1L < (unsigned)a), note(Small(a) > low), note(Signed(a) < Signed::plus), note(int(Signed::minus) * high);
  note(__builtin_bit_cast(int, float(a))), note_real(__builtin_bit_cast(double, b & 0xfffffffffff));
  struct Halves { int low, high; } halves = __builtin_bit_cast(Halves, a);
  return halves.high + __builtin_bit_cast(long, halves) + 0xffffffffu + 0x8000000000000000ul + sizeof halves + 'a';
}

TEST(short_circuits) {
  note(note(a) && note(b)), note(note(a) || note(b));
  note((note(a & 1) && note(b & 1)) || (note(a & 2) && !note(b & 2)));
  note(note(a > b) ? note(1) : note(a == b) ? note(2) : note(3));
  note(0 && note(9)), note(1 || note(9)), note(1 && note(a)), note(note(a) && 0), note(true ? a : note(9));
  a > b ? (void)note(4) : (void)note(5);
  long x = 1, y = 2;
  (a & 1 ? x : y) += 10;
  (note(6), x) = 5 + y;
  note(note(a & 3) ?: note(b));
  const long fixed = a;
  return x * 100 + y + (b & 1 ? fixed : b);
}

typedef int int4 __attribute__((ext_vector_type(4)));
typedef float float3 __attribute__((ext_vector_type(3)));
typedef unsigned char bytes16 __attribute__((vector_size(16)));

TEST(vectors) {
  int4 v = {int(a), int(b), 3}, w = int(b & 7);
  v += w * 2;
  v[3] = -v[0];
  int4 mask = v > w, picked = mask ? v << w : ~v, both = v && !w;
  float3 f[2] = {{1, 2, float(a)}, 0.5f};
  f[1] *= -f[0];
  bytes16 raw = (bytes16)v >> 1;
  for (int i = 0; i < 4; i++) note(v[i]), note(mask[i]), note(picked[i]), note(both[i]), note(raw[i * 5]), note_real(f[i & 1][i % 3]);
  return __builtin_convertvector(f[0] * 0 + 2.5f, int __attribute__((ext_vector_type(3))))[1];
}

TEST(swizzles) {
  int4 v = {int(a), int(b), 3, 4};
  v.x += v.w;
  v.zy = v.xw;
  v.odd *= (&v)->S20;
  v.hi.lo++;
  v.wzy.xz -= (v + 1).gg;
  int4 r = __builtin_shufflevector(v, v.wzyx, 0, 5, 2, 7);
  return r.x + 3 * r.y + 5 * r.z + 7 * r.hi.y;
}

TEST(builtins) {
  unsigned u = a | 16;
  note(__builtin_popcount(u)), note(__builtin_clz(u)), note(__builtin_ctzl(u)), note(__builtin_clzll(u)), note(__builtin_bswap32(u));
  note(__builtin_abs(int(b % 99))), note(__builtin_expect(a, 0));
  float x = a / 3.0f;
  note_real(__builtin_fabsf(x)), note_real(__builtin_sqrt(__builtin_fabs(x))), note_real(__builtin_floorf(x)), note_real(__builtin_ceil(x));
  note_real(__builtin_fmaxf(x, b)), note_real(__builtin_fmodf(x, 7)), note_real(__builtin_tanh(x)), note_real(__builtin_copysign(2, x));
  note(__builtin_isnan(x / b)), note(!!__builtin_isinf(x / b)), note(__builtin_isfinite(x / b)), note(!!__builtin_signbit(x)), note(__builtin_isless(x, 1.f));
  char buffer[12];
  __builtin_memset(buffer, int(b), sizeof buffer);
  __builtin_memcpy(buffer + 1, &a, 8);
  __builtin_memmove(buffer + 2, buffer, 9);
  if (u == 0) __builtin_unreachable();
  int sum;
  note(__builtin_add_overflow(int(a), int(b), &sum)), note(sum), note(__builtin_mul_overflow(a, u, &sum)), note(sum);
  return buffer[0] + buffer[4] * 256 + buffer[11];
}

template <class T> void note_complex(T z) { note_real(z.real() + 0), note_real(z.imag() + 0); }

TEST(complex_numbers) {
  std::complex<float> z(a % 9, b % 7), w(2, -2);
  std::complex<double> wide = z;
  note_complex(z + w), note_complex(z - w), note_complex(z * w), note_complex(z / w), note_complex(-z), note_complex(std::conj(wide) * 0.5);
  z *= w, z += 1.f, z /= 2.f;
  _Complex double raw = a % 5;
  __imag raw = b % 5;
  raw = 2 - ~raw * 3 + -raw;
  note_complex(z), note_real(__real raw + 0), note_real(__imag(raw * raw) + 0);
  return (z == w) + 2 * (raw != 2) + 4 * bool(raw) + int(__real raw);
}
