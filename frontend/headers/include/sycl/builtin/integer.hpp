// The integer functions. Those that also take floats are in common.hpp.
namespace sycl {

#define SYCLCHECK_UNARY(name)                                                                           \
  template <typename T, detail::when<detail::is_genint<T>> = 0> detail::value_t<T> name(T x);
#define SYCLCHECK_BINARY(name)                                                                          \
  template <typename T, typename U, detail::when<detail::is_genint<T> && detail::same_values<T, U>> = 0> \
  detail::value_t<T> name(T x, U y);
#define SYCLCHECK_TERNARY(name)                                                                         \
  template <typename T, typename U, typename V,                                                         \
            detail::when<detail::is_genint<T> && detail::same_values<T, U, V>> = 0>                     \
  detail::value_t<T> name(T a, U b, V c);

SYCLCHECK_UNARY(clz) SYCLCHECK_UNARY(ctz) SYCLCHECK_UNARY(popcount)
SYCLCHECK_BINARY(abs_diff) SYCLCHECK_BINARY(add_sat) SYCLCHECK_BINARY(hadd) SYCLCHECK_BINARY(mul24)
SYCLCHECK_BINARY(mul_hi) SYCLCHECK_BINARY(rhadd) SYCLCHECK_BINARY(rotate) SYCLCHECK_BINARY(sub_sat)
SYCLCHECK_TERNARY(mad24) SYCLCHECK_TERNARY(mad_hi) SYCLCHECK_TERNARY(mad_sat)

#undef SYCLCHECK_UNARY
#undef SYCLCHECK_BINARY
#undef SYCLCHECK_TERNARY

namespace detail {
template <typename T, typename Wide = signed_of_size<2 * sizeof(T)>>
using widened_t = std::conditional_t<std::is_signed_v<T>, Wide, std::make_unsigned_t<Wide>>;
}
template <typename Hi, typename Lo, detail::when<detail::is_genint<Hi> && detail::is_genint<Lo>> = 0>
detail::with_element_t<Hi, detail::widened_t<detail::element_t<Hi>>> upsample(Hi hi, Lo lo);

} // namespace sycl
