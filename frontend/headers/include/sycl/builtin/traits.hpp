// Type traits that the declarations share.
namespace sycl::detail {

template <bool Condition> using when = std::enable_if_t<Condition, int>;

template <typename T> struct type_identity {
  using type = T;
};
// Keeps a parameter out of deduction, so that its argument may convert.
template <typename T> using exactly = typename type_identity<T>::type;

// Stands for a type in a member that does not apply. Unlike a constrained
// template, a conversion to only_if<...> takes part in built-in operators.
struct unavailable {};
template <bool Condition, typename T> using only_if = std::conditional_t<Condition, T, unavailable>;

// A value that the runtime hands to user code.
template <typename T> T provided() SYCLCHECK_OPAQUE

template <std::size_t Bytes>
using signed_of_size = std::conditional_t<
    Bytes == 1, std::int8_t,
    std::conditional_t<Bytes == 2, std::int16_t, std::conditional_t<Bytes == 4, std::int32_t, std::int64_t>>>;

enum class shape_kind { scalar, vec, swizzle, marray };

// Describes a scalar, vec, swizzle or marray. with<U> has the same shape and
// elements of type U; mask is the result of a relational function.
template <typename T> struct shape {
  static constexpr shape_kind kind = shape_kind::scalar;
  static constexpr std::size_t size = 1;
  using element = T;
  template <typename U> using with = U;
  using mask = bool;
};
template <typename T, int NumElements> struct shape<vec<T, NumElements>> {
  static constexpr shape_kind kind = shape_kind::vec;
  static constexpr std::size_t size = NumElements;
  using element = T;
  template <typename U> using with = vec<U, NumElements>;
  using mask = with<signed_of_size<sizeof(T)>>;
};
template <typename VecT, typename T, int... Indexes>
struct shape<SwizzleOp<VecT, T, void, void, Indexes...>> : shape<vec<T, sizeof...(Indexes)>> {
  static constexpr shape_kind kind = shape_kind::swizzle;
};
template <typename T, std::size_t NumElements> struct shape<marray<T, NumElements>> {
  static constexpr shape_kind kind = shape_kind::marray;
  static constexpr std::size_t size = NumElements;
  using element = T;
  template <typename U> using with = marray<U, NumElements>;
  using mask = with<bool>;
};

template <typename T> using element_t = typename shape<T>::element;
template <typename T, typename U> using with_element_t = typename shape<T>::template with<U>;
template <typename T> using mask_t = typename shape<T>::mask;
// T itself, or the vec that a swizzle stands for.
template <typename T> using value_t = with_element_t<T, element_t<T>>;

template <typename T> inline constexpr bool is_scalar = shape<T>::kind == shape_kind::scalar;
template <typename T> inline constexpr bool is_swizzle = shape<T>::kind == shape_kind::swizzle;
template <typename T> inline constexpr bool is_marray = shape<T>::kind == shape_kind::marray;

// The generic argument types of the built-in functions.
template <typename T>
inline constexpr bool is_genfloat = std::is_floating_point_v<element_t<T>> || std::is_same_v<element_t<T>, half>;
template <typename T> inline constexpr bool is_genint = std::is_integral_v<element_t<T>>;
template <typename T> inline constexpr bool is_gentype = is_genfloat<T> || is_genint<T>;
template <typename T> inline constexpr bool is_vector = is_gentype<T> && !is_scalar<T>;
template <typename T> inline constexpr bool is_float_vector = is_genfloat<T> && !is_scalar<T>;
template <typename T, typename... Others>
inline constexpr bool same_values = (std::is_same_v<value_t<T>, value_t<Others>> && ...);

} // namespace sycl::detail
