// Function objects and their identities.
namespace sycl {

template <typename T = void> using plus = std::plus<T>;
template <typename T = void> using multiplies = std::multiplies<T>;
template <typename T = void> using bit_and = std::bit_and<T>;
template <typename T = void> using bit_or = std::bit_or<T>;
template <typename T = void> using bit_xor = std::bit_xor<T>;

#define SYCLCHECK_FUNCTION_OBJECT(name, result)                                                         \
  template <typename T = void> struct name {                                                            \
    constexpr T operator()(const T &x, const T &y) const { return result; }                             \
  };                                                                                                    \
  template <> struct name<void> {                                                                       \
    using is_transparent = void;                                                                        \
    template <typename T, typename U> constexpr auto operator()(const T &x, const U &y) const { return result; } \
  };
SYCLCHECK_FUNCTION_OBJECT(logical_and, x && y)
SYCLCHECK_FUNCTION_OBJECT(logical_or, x || y)
SYCLCHECK_FUNCTION_OBJECT(minimum, y < x ? y : x)
SYCLCHECK_FUNCTION_OBJECT(maximum, y > x ? y : x)
#undef SYCLCHECK_FUNCTION_OBJECT

namespace detail {

template <typename Op, template <typename> class Family> inline constexpr bool is_op = false;
template <typename T, template <typename> class Family> inline constexpr bool is_op<Family<T>, Family> = true;
template <typename Op, template <typename> class... Families>
inline constexpr bool is_any_op = (is_op<std::remove_const_t<Op>, Families> || ...);

template <typename Op> inline constexpr bool is_logical_and = is_any_op<Op, logical_and, std::logical_and>;
template <typename Op> inline constexpr bool is_logical_or = is_any_op<Op, logical_or, std::logical_or>;

template <typename Op, typename T>
inline constexpr bool has_identity =
    (is_any_op<Op, std::plus, std::multiplies, minimum, maximum> && is_gentype<T>) ||
    (is_any_op<Op, std::bit_and, std::bit_or, std::bit_xor> && is_genint<T>) ||
    ((is_logical_and<Op> || is_logical_or<Op>) && is_gentype<T>);

template <typename Op, typename T> constexpr T scalar_identity() {
  using limits = std::numeric_limits<T>;
  if constexpr (is_any_op<Op, minimum>)
    return limits::has_infinity ? limits::infinity() : (limits::max)();
  else if constexpr (is_any_op<Op, maximum>)
    return limits::has_infinity ? T(-limits::infinity()) : limits::lowest();
  else if constexpr (is_any_op<Op, std::bit_and>)
    return T(~T());
  else
    return T(is_any_op<Op, std::multiplies> || is_logical_and<Op> ? 1 : 0);
}

template <typename Op, typename T, bool = has_identity<Op, T>> struct identity_value {};
template <typename Op, typename T> struct identity_value<Op, T, true> {
  static constexpr T value = T(scalar_identity<Op, element_t<T>>());
};

// Calls a binary operation, so that the user code behind it is reached. The
// library applies its own operations to a vector element by element.
template <typename Op, typename T, typename U> T combine(Op &op, const T &x, const U &y) {
  if constexpr (!is_scalar<T> && has_identity<Op, T>)
    return x;
  else
    return op(x, y);
}

} // namespace detail

template <typename BinaryOperation, typename AccumulatorT>
struct known_identity : detail::identity_value<BinaryOperation, std::remove_cv_t<AccumulatorT>> {};
template <typename BinaryOperation, typename AccumulatorT>
inline constexpr AccumulatorT known_identity_v = known_identity<BinaryOperation, AccumulatorT>::value;

template <typename BinaryOperation, typename AccumulatorT>
struct has_known_identity : std::bool_constant<detail::has_identity<BinaryOperation, std::remove_cv_t<AccumulatorT>>> {};
template <typename BinaryOperation, typename AccumulatorT>
inline constexpr bool has_known_identity_v = has_known_identity<BinaryOperation, AccumulatorT>::value;

} // namespace sycl
