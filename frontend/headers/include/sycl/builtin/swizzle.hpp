// Swizzles, and the members and operators that they share with vec.

// Apply a macro to each operator that has a compound form, or gives a mask.
#define SYCLCHECK_EACH_ARITHMETIC(X) X(+) X(-) X(*) X(/) X(%) X(&) X(|) X(^) X(<<) X(>>)
#define SYCLCHECK_EACH_ORDERING(X) X(<) X(>) X(<=) X(>=)
#define SYCLCHECK_EACH_RELATIONAL(X) SYCLCHECK_EACH_ORDERING(X) X(==) X(!=) X(&&) X(||)

// Apply a macro to each name of an element, with its index.
#define SYCLCHECK_EACH_ELEMENT(X)                                                                       \
  X(x, 0) X(y, 1) X(z, 2) X(w, 3) X(r, 0) X(g, 1) X(b, 2) X(a, 3)                                       \
  X(s0, 0) X(s1, 1) X(s2, 2) X(s3, 3) X(s4, 4) X(s5, 5) X(s6, 6) X(s7, 7)                               \
  X(s8, 8) X(s9, 9) X(sA, 10) X(sB, 11) X(sC, 12) X(sD, 13) X(sE, 14) X(sF, 15)

// xy(), zyx(), rgba() and the other 668 names, each level adding one letter.
#ifdef SYCL_SIMPLE_SWIZZLES
#define SYCLCHECK_NAME(name, ...)                                                                       \
  auto name() { return swizzle<__VA_ARGS__>(); }                                                        \
  auto name() const { return swizzle<__VA_ARGS__>(); }
#define SYCLCHECK_NAMES3(e0, e1, e2, e3, name, ...)                                                     \
  SYCLCHECK_NAME(name, __VA_ARGS__)                                                                     \
  SYCLCHECK_NAME(name##e0, __VA_ARGS__, 0) SYCLCHECK_NAME(name##e1, __VA_ARGS__, 1)                     \
  SYCLCHECK_NAME(name##e2, __VA_ARGS__, 2) SYCLCHECK_NAME(name##e3, __VA_ARGS__, 3)
#define SYCLCHECK_NAMES2(e0, e1, e2, e3, name, ...)                                                     \
  SYCLCHECK_NAME(name, __VA_ARGS__)                                                                     \
  SYCLCHECK_NAMES3(e0, e1, e2, e3, name##e0, __VA_ARGS__, 0)                                            \
  SYCLCHECK_NAMES3(e0, e1, e2, e3, name##e1, __VA_ARGS__, 1)                                            \
  SYCLCHECK_NAMES3(e0, e1, e2, e3, name##e2, __VA_ARGS__, 2)                                            \
  SYCLCHECK_NAMES3(e0, e1, e2, e3, name##e3, __VA_ARGS__, 3)
#define SYCLCHECK_NAMES1(e0, e1, e2, e3, name, index)                                                   \
  SYCLCHECK_NAMES2(e0, e1, e2, e3, name##e0, index, 0) SYCLCHECK_NAMES2(e0, e1, e2, e3, name##e1, index, 1) \
  SYCLCHECK_NAMES2(e0, e1, e2, e3, name##e2, index, 2) SYCLCHECK_NAMES2(e0, e1, e2, e3, name##e3, index, 3)
#define SYCLCHECK_NAMES(e0, e1, e2, e3)                                                                 \
  SYCLCHECK_NAMES1(e0, e1, e2, e3, e0, 0) SYCLCHECK_NAMES1(e0, e1, e2, e3, e1, 1)                       \
  SYCLCHECK_NAMES1(e0, e1, e2, e3, e2, 2) SYCLCHECK_NAMES1(e0, e1, e2, e3, e3, 3)
#define SYCLCHECK_SIMPLE_SWIZZLES SYCLCHECK_NAMES(x, y, z, w) SYCLCHECK_NAMES(r, g, b, a)
#else
#define SYCLCHECK_SIMPLE_SWIZZLES
#endif

#define SYCLCHECK_HALF_SWIZZLE(name, first, step)                                                       \
  auto name() { return detail::half_swizzle<first, step>(*this); }                                      \
  auto name() const { return detail::half_swizzle<first, step>(*this); }

// The members that vec and a swizzle both have, given DataT and NumElements.
#define SYCLCHECK_VECTOR_MEMBERS                                                                        \
  using element_type = DataT;                                                                           \
  using value_type = DataT;                                                                             \
  static constexpr std::size_t size() noexcept { return NumElements; }                                  \
  static constexpr std::size_t byte_size() noexcept { return sizeof(DataT) * detail::padded(NumElements); } \
  static constexpr std::size_t get_count() { return size(); }                                           \
  static constexpr std::size_t get_size() { return byte_size(); }                                       \
  template <typename ConvertT, rounding_mode RoundingMode = rounding_mode::automatic>                   \
  vec<ConvertT, NumElements> convert() const SYCLCHECK_OPAQUE                                           \
  template <typename AsT> AsT as() const SYCLCHECK_OPAQUE                                               \
  SYCLCHECK_HALF_SWIZZLE(lo, 0, 1)                                                                      \
  SYCLCHECK_HALF_SWIZZLE(hi, (NumElements + 1) / 2, 1)                                                  \
  SYCLCHECK_HALF_SWIZZLE(even, 0, 2)                                                                    \
  SYCLCHECK_HALF_SWIZZLE(odd, 1, 2)                                                                     \
  SYCLCHECK_SIMPLE_SWIZZLES

namespace sycl {

#define SYCLCHECK_INDEX(name, index) static constexpr int name = index;
struct elem {
  SYCLCHECK_EACH_ELEMENT(SYCLCHECK_INDEX)
};
#undef SYCLCHECK_INDEX

namespace detail {

// Three elements take the room of four.
constexpr int padded(int count) { return count == 3 ? 4 : count; }

template <int First, int Step, typename Source, int... Steps>
auto strided_swizzle(Source &source, std::integer_sequence<int, Steps...>) {
  return source.template swizzle<(First + Step * Steps)...>();
}
template <int First, int Step, typename Source> auto half_swizzle(Source &source) {
  return strided_swizzle<First, Step>(source, std::make_integer_sequence<int, (Source::size() + 1) / 2>());
}

// Whether T can stand beside Vec in an operator: as a scalar, or as its equal.
template <typename T, typename Vec>
inline constexpr bool is_operand_of = std::is_convertible_v<const T &, element_t<Vec>> || same_values<T, Vec>;

#define SYCLCHECK_RIGHT template <typename T, when<is_operand_of<T, result>> = 0>
#define SYCLCHECK_LEFT template <typename T, when<is_operand_of<T, result> && !is_swizzle<T>> = 0>
#define SYCLCHECK_BINARY(op, Result)                                                                    \
  SYCLCHECK_RIGHT friend Result operator op(const SwizzleOp &lhs, const T &rhs) SYCLCHECK_OPAQUE        \
  SYCLCHECK_LEFT friend Result operator op(const T &lhs, const SwizzleOp &rhs) SYCLCHECK_OPAQUE
#define SYCLCHECK_ARITHMETIC(op)                                                                        \
  SYCLCHECK_BINARY(op, result)                                                                          \
  SYCLCHECK_RIGHT const SwizzleOp &operator op##=(const T &rhs) const SYCLCHECK_OPAQUE
#define SYCLCHECK_RELATIONAL(op) SYCLCHECK_BINARY(op, mask_t<result>)
#define SYCLCHECK_ELEMENT(name, index) reference name() const SYCLCHECK_OPAQUE

template <typename VecT, typename DataT, typename, typename, int... Indexes> class SwizzleOp {
  static constexpr int NumElements = sizeof...(Indexes);
  // hi() and odd() of three elements name a fourth.
  static constexpr int indexes[] = {Indexes..., 0};
  using result = vec<DataT, NumElements>;
  using reference = std::conditional_t<std::is_const_v<VecT>, const DataT &, DataT &>;

public:
  SYCLCHECK_VECTOR_MEMBERS
  SYCLCHECK_EACH_ELEMENT(SYCLCHECK_ELEMENT)

  operator only_if<NumElements == 1, DataT>() const SYCLCHECK_OPAQUE
  reference operator[](int index) const SYCLCHECK_OPAQUE
  template <int... Chosen> SwizzleOp<VecT, DataT, void, void, indexes[Chosen]...> swizzle() const SYCLCHECK_OPAQUE
  template <typename Pointer> void load(std::size_t offset, Pointer ptr) const SYCLCHECK_OPAQUE
  template <typename Pointer> void store(std::size_t offset, Pointer ptr) const SYCLCHECK_OPAQUE

  SYCLCHECK_RIGHT const SwizzleOp &operator=(const T &rhs) const SYCLCHECK_OPAQUE
  const SwizzleOp &operator=(const result &rhs) const SYCLCHECK_OPAQUE
  const SwizzleOp &operator++() const SYCLCHECK_OPAQUE
  const SwizzleOp &operator--() const SYCLCHECK_OPAQUE
  result operator++(int) const SYCLCHECK_OPAQUE
  result operator--(int) const SYCLCHECK_OPAQUE
  result operator+() const SYCLCHECK_OPAQUE
  result operator-() const SYCLCHECK_OPAQUE
  result operator~() const SYCLCHECK_OPAQUE
  mask_t<result> operator!() const SYCLCHECK_OPAQUE
  SYCLCHECK_EACH_ARITHMETIC(SYCLCHECK_ARITHMETIC)
  SYCLCHECK_EACH_RELATIONAL(SYCLCHECK_RELATIONAL)

private:
  VecT *m_vector;
};

#undef SYCLCHECK_RIGHT
#undef SYCLCHECK_LEFT
#undef SYCLCHECK_BINARY
#undef SYCLCHECK_ARITHMETIC
#undef SYCLCHECK_RELATIONAL
#undef SYCLCHECK_ELEMENT

} // namespace detail
} // namespace sycl
