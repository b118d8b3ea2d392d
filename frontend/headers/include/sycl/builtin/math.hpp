// The math functions. Scalar overloads take their arguments by conversion, so
// `pow(x, 2)` stays in x's type. They are templates only so that they lose a
// tie with <cmath> under `using namespace sycl`.
namespace sycl {

#define SYCLCHECK_SCALARS(X, name) X(name, float) X(name, double) X(name, half)
#define SYCLCHECK_SCALAR1(name, T) template <typename = T> T name(T x);
#define SYCLCHECK_SCALAR2(name, T) template <typename = T> T name(T x, T y);
#define SYCLCHECK_SCALAR3(name, T) template <typename = T> T name(T a, T b, T c);
#define SYCLCHECK_SCALAR_INT(name, T) template <typename = T> T name(T x, int k);

#define SYCLCHECK_UNARY(name)                                                                           \
  SYCLCHECK_SCALARS(SYCLCHECK_SCALAR1, name)                                                            \
  template <typename T, detail::when<detail::is_float_vector<T>> = 0> detail::value_t<T> name(T x);
#define SYCLCHECK_BINARY(name)                                                                          \
  SYCLCHECK_SCALARS(SYCLCHECK_SCALAR2, name)                                                            \
  template <typename T, typename U, detail::when<detail::is_float_vector<T> && detail::same_values<T, U>> = 0> \
  detail::value_t<T> name(T x, U y);
#define SYCLCHECK_TERNARY(name)                                                                         \
  SYCLCHECK_SCALARS(SYCLCHECK_SCALAR3, name)                                                            \
  template <typename T, typename U, typename V,                                                         \
            detail::when<detail::is_float_vector<T> && detail::same_values<T, U, V>> = 0>               \
  detail::value_t<T> name(T a, U b, V c);
#define SYCLCHECK_WITH_INT(name)                                                                        \
  SYCLCHECK_SCALARS(SYCLCHECK_SCALAR_INT, name)                                                         \
  template <typename T, typename Int, detail::when<detail::is_float_vector<T> && detail::is_genint<Int>> = 0> \
  detail::value_t<T> name(T x, Int k);
// The second result goes through a multi_ptr or a plain pointer.
#define SYCLCHECK_WITH_POINTER(name)                                                                    \
  template <typename T, typename Pointer, detail::when<detail::is_genfloat<T>> = 0>                     \
  detail::value_t<T> name(T x, Pointer result);

SYCLCHECK_UNARY(acos) SYCLCHECK_UNARY(acosh) SYCLCHECK_UNARY(acospi) SYCLCHECK_UNARY(asin)
SYCLCHECK_UNARY(asinh) SYCLCHECK_UNARY(asinpi) SYCLCHECK_UNARY(atan) SYCLCHECK_UNARY(atanh)
SYCLCHECK_UNARY(atanpi) SYCLCHECK_UNARY(cbrt) SYCLCHECK_UNARY(ceil) SYCLCHECK_UNARY(cos)
SYCLCHECK_UNARY(cosh) SYCLCHECK_UNARY(cospi) SYCLCHECK_UNARY(erf) SYCLCHECK_UNARY(erfc)
SYCLCHECK_UNARY(exp) SYCLCHECK_UNARY(exp2) SYCLCHECK_UNARY(exp10) SYCLCHECK_UNARY(expm1)
SYCLCHECK_UNARY(fabs) SYCLCHECK_UNARY(floor) SYCLCHECK_UNARY(lgamma) SYCLCHECK_UNARY(log)
SYCLCHECK_UNARY(log2) SYCLCHECK_UNARY(log10) SYCLCHECK_UNARY(log1p) SYCLCHECK_UNARY(logb)
SYCLCHECK_UNARY(rint) SYCLCHECK_UNARY(round) SYCLCHECK_UNARY(rsqrt) SYCLCHECK_UNARY(sin)
SYCLCHECK_UNARY(sinh) SYCLCHECK_UNARY(sinpi) SYCLCHECK_UNARY(sqrt) SYCLCHECK_UNARY(tan)
SYCLCHECK_UNARY(tanh) SYCLCHECK_UNARY(tanpi) SYCLCHECK_UNARY(tgamma) SYCLCHECK_UNARY(trunc)
SYCLCHECK_BINARY(atan2) SYCLCHECK_BINARY(atan2pi) SYCLCHECK_BINARY(copysign) SYCLCHECK_BINARY(fdim)
SYCLCHECK_BINARY(fmax) SYCLCHECK_BINARY(fmin) SYCLCHECK_BINARY(fmod) SYCLCHECK_BINARY(hypot)
SYCLCHECK_BINARY(maxmag) SYCLCHECK_BINARY(minmag) SYCLCHECK_BINARY(nextafter) SYCLCHECK_BINARY(pow)
SYCLCHECK_BINARY(powr) SYCLCHECK_BINARY(remainder)
SYCLCHECK_TERNARY(fma) SYCLCHECK_TERNARY(mad)
SYCLCHECK_WITH_INT(ldexp) SYCLCHECK_WITH_INT(pown) SYCLCHECK_WITH_INT(rootn)
SYCLCHECK_WITH_POINTER(fract) SYCLCHECK_WITH_POINTER(frexp) SYCLCHECK_WITH_POINTER(lgamma_r)
SYCLCHECK_WITH_POINTER(modf) SYCLCHECK_WITH_POINTER(sincos)

template <typename T, detail::when<detail::is_float_vector<T>> = 0>
detail::value_t<T> fmax(T x, detail::element_t<T> y);
template <typename T, detail::when<detail::is_float_vector<T>> = 0>
detail::value_t<T> fmin(T x, detail::element_t<T> y);
template <typename T, typename U, typename Pointer, detail::when<detail::is_genfloat<T>> = 0>
detail::value_t<T> remquo(T x, U y, Pointer quo);
template <typename T, detail::when<detail::is_genfloat<T>> = 0> detail::with_element_t<T, int> ilogb(T x);

namespace detail {
template <std::size_t Bytes>
using float_of_size = std::conditional_t<Bytes == 2, half, std::conditional_t<Bytes == 4, float, double>>;
}
template <typename T, detail::when<detail::is_genint<T>> = 0>
detail::with_element_t<T, detail::float_of_size<sizeof(detail::element_t<T>)>> nan(T nancode);

// The faster, less precise functions exist for float alone.
#undef SYCLCHECK_SCALARS
#define SYCLCHECK_SCALARS(X, name) X(name, float)
#define SYCLCHECK_REDUCED_PRECISION                                                                     \
  SYCLCHECK_UNARY(cos) SYCLCHECK_UNARY(exp) SYCLCHECK_UNARY(exp2) SYCLCHECK_UNARY(exp10)                \
  SYCLCHECK_UNARY(log) SYCLCHECK_UNARY(log2) SYCLCHECK_UNARY(log10) SYCLCHECK_UNARY(recip)              \
  SYCLCHECK_UNARY(rsqrt) SYCLCHECK_UNARY(sin) SYCLCHECK_UNARY(sqrt) SYCLCHECK_UNARY(tan)                \
  SYCLCHECK_BINARY(divide) SYCLCHECK_BINARY(powr)

namespace native {
SYCLCHECK_REDUCED_PRECISION
}
namespace half_precision {
SYCLCHECK_REDUCED_PRECISION
}

#undef SYCLCHECK_SCALARS
#undef SYCLCHECK_SCALAR1
#undef SYCLCHECK_SCALAR2
#undef SYCLCHECK_SCALAR3
#undef SYCLCHECK_SCALAR_INT
#undef SYCLCHECK_UNARY
#undef SYCLCHECK_BINARY
#undef SYCLCHECK_TERNARY
#undef SYCLCHECK_WITH_INT
#undef SYCLCHECK_WITH_POINTER
#undef SYCLCHECK_REDUCED_PRECISION

} // namespace sycl
