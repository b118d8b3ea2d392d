// The built-in functions, and their result types.
#include <sycl/sycl.hpp>

namespace functions {

template <typename Want, typename Got> void is(const Got &) { static_assert(std::is_same_v<Want, Got>); }

#define UNARY(name) is<T>(sycl::name(x));
#define BINARY(name) is<T>(sycl::name(x, x));
#define TERNARY(name) is<T>(sycl::name(x, x, x));

template <typename T, typename Int, typename Mask> void floating(T x, Int k) {
  UNARY(acos) UNARY(acosh) UNARY(acospi) UNARY(asin) UNARY(asinh) UNARY(asinpi) UNARY(atan) UNARY(atanh)
  UNARY(atanpi) UNARY(cbrt) UNARY(ceil) UNARY(cos) UNARY(cosh) UNARY(cospi) UNARY(erf) UNARY(erfc) UNARY(exp)
  UNARY(exp2) UNARY(exp10) UNARY(expm1) UNARY(fabs) UNARY(floor) UNARY(lgamma) UNARY(log) UNARY(log2) UNARY(log10)
  UNARY(log1p) UNARY(logb) UNARY(rint) UNARY(round) UNARY(rsqrt) UNARY(sin) UNARY(sinh) UNARY(sinpi) UNARY(sqrt)
  UNARY(tan) UNARY(tanh) UNARY(tanpi) UNARY(tgamma) UNARY(trunc) UNARY(degrees) UNARY(radians) UNARY(sign)
  UNARY(normalize)
  BINARY(atan2) BINARY(atan2pi) BINARY(copysign) BINARY(fdim) BINARY(fmax) BINARY(fmin) BINARY(fmod) BINARY(hypot)
  BINARY(maxmag) BINARY(minmag) BINARY(nextafter) BINARY(pow) BINARY(powr) BINARY(remainder) BINARY(min) BINARY(max)
  BINARY(step)
  TERNARY(fma) TERNARY(mad) TERNARY(clamp) TERNARY(mix) TERNARY(smoothstep) TERNARY(bitselect)
  is<T>(sycl::ldexp(x, 1) + sycl::pown(x, k) + sycl::rootn(x, k));
  is<T>(sycl::fract(x, &x) + sycl::modf(x, &x) + sycl::sincos(x, &x) + sycl::frexp(x, &k) + sycl::remquo(x, x, &k));
  is<Int>(sycl::ilogb(x));
  is<Mask>(sycl::isnan(x));
  is<Mask>(sycl::islessgreater(x, x));
  is<T>(sycl::select(x, x, sycl::signbit(x)));
}

template <typename T> void integer(T x) {
  UNARY(abs) UNARY(clz) UNARY(ctz) UNARY(popcount)
  BINARY(abs_diff) BINARY(add_sat) BINARY(hadd) BINARY(mul24) BINARY(mul_hi) BINARY(rhadd) BINARY(rotate)
  BINARY(sub_sat) BINARY(min) BINARY(max)
  TERNARY(mad24) TERNARY(mad_hi) TERNARY(mad_sat) TERNARY(clamp)
}

SYCL_EXTERNAL void every_shape(float x, sycl::float4 v, sycl::mfloat3 m) {
  floating<float, int, bool>(x, 1);
  floating<sycl::half, int, bool>(x, 1);
  floating<sycl::double2, sycl::int2, sycl::long2>({}, {});
  floating<sycl::mfloat3, sycl::mint3, sycl::mbool3>(m, {});
  integer(1u);
  integer(sycl::int4(1));
  integer(sycl::mint2(1));

  is<float>(sycl::pow(x, 2) + sycl::native::divide(x, 2) + sycl::half_precision::recip(x) + sycl::nan(0u));
  is<sycl::float4>(sycl::fmax(v, 0) + sycl::clamp(v, 0.f, 1.f) + sycl::mix(v, v, x) + sycl::step(x, v));
  is<sycl::float4>(sycl::cross(v, sycl::fast_normalize(sycl::native::sin(v))));
  is<float>(sycl::dot(v, v) + sycl::length(m) + sycl::fast_distance(v, v));
  is<int>(sycl::any(v < v));
  is<bool>(sycl::all(m < m));
  is<std::int32_t>(sycl::upsample(std::int16_t(1), std::uint16_t(1)));
}

SYCL_EXTERNAL float both_namespaces(float x, int n) {
  using namespace std;
  using namespace sycl;
  return min(n, 1) + max(x, 0.f) + clamp(x, 0.f, 1.f) + abs(n) + rsqrt(x);
}

static_assert(sycl::known_identity_v<sycl::multiplies<>, int> == 1);
static_assert(sycl::known_identity_v<sycl::bit_and<unsigned>, unsigned> == ~0u);
static_assert(sycl::known_identity_v<sycl::maximum<int>, int> == INT_MIN);
static_assert(!sycl::has_known_identity_v<std::minus<>, int>);

} // namespace functions
