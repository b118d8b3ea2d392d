// The common functions. Each argument has a template parameter of its own, so
// that std::min and its kin win when both namespaces are in use.
namespace sycl {

#define SYCLCHECK_SAME2(kind)                                                                           \
  template <typename T, typename U, detail::when<detail::kind<T> && detail::same_values<T, U>> = 0>     \
  detail::value_t<T>
#define SYCLCHECK_SAME3(kind)                                                                           \
  template <typename T, typename U, typename V, detail::when<detail::kind<T> && detail::same_values<T, U, V>> = 0> \
  detail::value_t<T>
#define SYCLCHECK_ONE(kind) template <typename T, detail::when<detail::kind<T>> = 0> detail::value_t<T>

SYCLCHECK_ONE(is_gentype) abs(T x);
SYCLCHECK_ONE(is_genfloat) degrees(T radians);
SYCLCHECK_ONE(is_genfloat) radians(T degrees);
SYCLCHECK_ONE(is_genfloat) sign(T x);

SYCLCHECK_SAME2(is_gentype)(min)(T x, U y);
SYCLCHECK_SAME2(is_gentype)(max)(T x, U y);
SYCLCHECK_SAME2(is_genfloat) step(T edge, U x);
SYCLCHECK_SAME3(is_gentype) clamp(T x, U minval, V maxval);
SYCLCHECK_SAME3(is_genfloat) mix(T x, U y, V a);
SYCLCHECK_SAME3(is_genfloat) smoothstep(T edge0, U edge1, V x);

// The forms in which one scalar serves for every element.
SYCLCHECK_ONE(is_vector)(min)(T x, detail::element_t<T> y);
SYCLCHECK_ONE(is_vector)(max)(T x, detail::element_t<T> y);
SYCLCHECK_ONE(is_vector) clamp(T x, detail::element_t<T> minval, detail::element_t<T> maxval);
SYCLCHECK_ONE(is_float_vector) step(detail::element_t<T> edge, T x);
SYCLCHECK_ONE(is_float_vector) smoothstep(detail::element_t<T> edge0, detail::element_t<T> edge1, T x);
SYCLCHECK_SAME2(is_float_vector) mix(T x, U y, detail::element_t<T> a);

#undef SYCLCHECK_SAME2
#undef SYCLCHECK_SAME3
#undef SYCLCHECK_ONE

} // namespace sycl
