// The geometric functions.
namespace sycl {

#define SYCLCHECK_UNARY template <typename T, detail::when<detail::is_genfloat<T>> = 0>
#define SYCLCHECK_BINARY                                                                                \
  template <typename T, typename U, detail::when<detail::is_genfloat<T> && detail::same_values<T, U>> = 0>

SYCLCHECK_UNARY detail::element_t<T> length(T p);
SYCLCHECK_UNARY detail::element_t<T> fast_length(T p);
SYCLCHECK_UNARY detail::value_t<T> normalize(T p);
SYCLCHECK_UNARY detail::value_t<T> fast_normalize(T p);
SYCLCHECK_BINARY detail::value_t<T> cross(T p0, U p1);
SYCLCHECK_BINARY detail::element_t<T> dot(T p0, U p1);
SYCLCHECK_BINARY detail::element_t<T> distance(T p0, U p1);
SYCLCHECK_BINARY detail::element_t<T> fast_distance(T p0, U p1);

#undef SYCLCHECK_UNARY
#undef SYCLCHECK_BINARY

} // namespace sycl
