// vec, swizzles, marray and half.
#define SYCL_SIMPLE_SWIZZLES
#include <sycl/sycl.hpp>

namespace vectors {
using namespace sycl;

template <typename Want, typename Got> void is(const Got &) { static_assert(std::is_same_v<Want, Got>); }

static_assert(sizeof(float3) == 16 && alignof(float4) == 16 && float3::size() == 3 && sizeof(mfloat3) == 12);
static_assert(sizeof(half) == 2 && std::numeric_limits<half>::digits == 11);
static_assert(std::is_trivially_copyable_v<half4> && std::is_trivially_copyable_v<mint4>);
constexpr float4 unit(1.f, 0, 0, 0), ones(1.f);
constexpr mint3 steps(1, 2, 3);
constexpr half one = 1.f;

SYCL_EXTERNAL void vecs(float *p, raw_global_ptr<float> g) {
  float4 v(float2(1.f), 2, 3.f);
  is<int3>(vec(1, 2, 3));
  is<float4>(-v * 2 + 1.f / unit - ones);
  is<int4>(v < unit || v == 0.f);
  is<long2>(double2(1.) != 2.);
  is<int4>(~v.convert<int, rounding_mode::rte>() << 1 | v.as<int4>() % 2);
  v = 0.f;
  v += v.x() * v.s3() + v[1] + v.a();
  v.load(0, g);
  v.store(1, g);
  vec<float, 1> single = 1.f;
#ifndef __INTEL_LLVM_COMPILER // DPC++ finds this ambiguous
  *p = single * 2;
#endif
}

SYCL_EXTERNAL void swizzles(float4 &v, const int8 &n) {
  float2 pair = v.swizzle<elem::x, elem::w>();
  v.xy() = v.zw() * 2.f + pair;
  v.lo() += v.hi();
  v.odd() = 0.f;
  v = float4(v.bgr(), pair.y()) - v.wzyx();
  int2 quarter = n.even().lo();
  float scalar = v.swizzle<2>();
  is<float>(dot(v.xyz(), v.zyx()) + scalar);
  is<float2>(sycl::sqrt(v.xx()));
}

SYCL_EXTERNAL void marrays(mfloat4 &m) {
  m = mfloat4(mfloat2(1.f), 2, 3) * 2 + m;
  is<mbool4>(m < 1.f);
  is<mint3>(steps % 2 ^ ~steps);
  for (float &x : m)
    x += m[0] * m.size();
}

SYCL_EXTERNAL void halves(half &h) {
  is<half>(h * one + 1);
  is<float>(h * 2.f);
  is<double>(h * 2.);
  h += 1;
  h = h > 0 ? -h : half(std::numeric_limits<half>::max());
  is<half2>(half2(h, 1.f) * h);
}

} // namespace vectors
