// The relational functions.
namespace sycl {

#define SYCLCHECK_UNARY(name)                                                                           \
  template <typename T, detail::when<detail::is_genfloat<T>> = 0> detail::mask_t<T> name(T x);
#define SYCLCHECK_BINARY(name)                                                                          \
  template <typename = float> bool name(float x, float y);                                              \
  template <typename = double> bool name(double x, double y);                                           \
  template <typename = half> bool name(half x, half y);                                                 \
  template <typename T, typename U, detail::when<detail::is_float_vector<T> && detail::same_values<T, U>> = 0> \
  detail::mask_t<T> name(T x, U y);

SYCLCHECK_UNARY(isfinite) SYCLCHECK_UNARY(isinf) SYCLCHECK_UNARY(isnan) SYCLCHECK_UNARY(isnormal)
SYCLCHECK_UNARY(signbit)
SYCLCHECK_BINARY(isequal) SYCLCHECK_BINARY(isnotequal) SYCLCHECK_BINARY(isgreater)
SYCLCHECK_BINARY(isgreaterequal) SYCLCHECK_BINARY(isless) SYCLCHECK_BINARY(islessequal)
SYCLCHECK_BINARY(islessgreater) SYCLCHECK_BINARY(isordered) SYCLCHECK_BINARY(isunordered)

#undef SYCLCHECK_UNARY
#undef SYCLCHECK_BINARY

namespace detail {
template <typename T> using truth_t = std::conditional_t<is_scalar<T> || is_marray<T>, bool, int>;
}
template <typename T, detail::when<detail::is_genint<T>> = 0> detail::truth_t<T> any(T x);
template <typename T, detail::when<detail::is_genint<T>> = 0> detail::truth_t<T> all(T x);

template <typename T, typename U, typename V, detail::when<detail::is_gentype<T> && detail::same_values<T, U, V>> = 0>
detail::value_t<T> bitselect(T a, U b, V c);
template <typename T, typename U, typename Mask,
          detail::when<detail::is_gentype<T> && detail::same_values<T, U> && detail::is_genint<Mask>> = 0>
detail::value_t<T> select(T a, U b, Mask c);

} // namespace sycl
