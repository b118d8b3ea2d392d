// The vec class.
namespace sycl {
namespace detail {

// Whether Args, scalars and vectors alike, add up to Count elements of DataT.
// A lone vector does not change its element type: that takes convert().
template <typename DataT, std::size_t Count, typename... Args>
inline constexpr bool fills =
    (shape<Args>::size + ... + 0) == Count && (std::is_convertible_v<const element_t<Args> &, DataT> && ...) &&
    (sizeof...(Args) > 1 || ((is_scalar<Args> || std::is_same_v<element_t<Args>, DataT>) && ...));

// Stores a constructor argument's elements at `out`, and returns their end.
template <typename DataT, typename Arg> constexpr DataT *append(DataT *out, const Arg &arg) {
  if constexpr (is_scalar<Arg>)
    *out++ = static_cast<DataT>(arg);
  else
    for (std::size_t i = 0; i < shape<Arg>::size; ++i)
      *out++ = static_cast<DataT>(arg[i]);
  return out;
}

} // namespace detail

// A scalar operand is a DataT, so that `v * 0.1` on floats needs no fp64. A
// vec of one element also converts to DataT; its third overload settles the
// tie with the built-in operators.
#define SYCLCHECK_SINGLE template <typename T, detail::when<NumElements == 1 && std::is_arithmetic_v<T>> = 0>
#define SYCLCHECK_BINARY(op, Result)                                                                    \
  friend Result operator op(const vec &lhs, const vec &rhs) SYCLCHECK_OPAQUE                            \
  friend Result operator op(const vec &lhs, const DataT &rhs) SYCLCHECK_OPAQUE                          \
  friend Result operator op(const DataT &lhs, const vec &rhs) SYCLCHECK_OPAQUE                          \
  SYCLCHECK_SINGLE friend Result operator op(const vec &lhs, const T &rhs) SYCLCHECK_OPAQUE             \
  SYCLCHECK_SINGLE friend Result operator op(const T &lhs, const vec &rhs) SYCLCHECK_OPAQUE
#define SYCLCHECK_ARITHMETIC(op)                                                                        \
  SYCLCHECK_BINARY(op, vec)                                                                             \
  friend vec &operator op##=(vec &lhs, const vec &rhs) SYCLCHECK_OPAQUE                                 \
  friend vec &operator op##=(vec &lhs, const detail::only_if<(NumElements > 1), DataT> &rhs) SYCLCHECK_OPAQUE
#define SYCLCHECK_RELATIONAL(op) SYCLCHECK_BINARY(op, detail::mask_t<vec>)
#define SYCLCHECK_ELEMENT(name, index)                                                                  \
  constexpr DataT &name() { return m_elements[index]; }                                                 \
  constexpr const DataT &name() const { return m_elements[index]; }

template <typename DataT, int NumElements> class vec {
public:
  SYCLCHECK_VECTOR_MEMBERS
  SYCLCHECK_EACH_ELEMENT(SYCLCHECK_ELEMENT)

  vec() = default;
  explicit constexpr vec(const DataT &arg) : m_elements{} {
    for (int i = 0; i < NumElements; ++i)
      m_elements[i] = arg;
  }
  template <typename... ArgTN, detail::when<detail::fills<DataT, NumElements, ArgTN...> &&
                                            !(detail::is_marray<ArgTN> || ...)> = 0>
  constexpr vec(const ArgTN &...args) : m_elements{} {
    DataT *out = m_elements;
    ((out = detail::append(out, args)), ...);
  }
  vec &operator=(const detail::only_if<(NumElements > 1), DataT> &rhs) SYCLCHECK_OPAQUE

  operator detail::only_if<NumElements == 1, DataT>() const SYCLCHECK_OPAQUE
  constexpr DataT &operator[](int index) { return m_elements[index]; }
  constexpr const DataT &operator[](int index) const { return m_elements[index]; }
  template <int... Indexes> detail::SwizzleOp<vec, DataT, void, void, Indexes...> swizzle() SYCLCHECK_OPAQUE
  template <int... Indexes>
  detail::SwizzleOp<const vec, DataT, void, void, Indexes...> swizzle() const SYCLCHECK_OPAQUE

  // The pointer is a multi_ptr, a plain pointer or, as in SYCL 1.2.1, an accessor.
  template <typename Pointer> void load(std::size_t offset, Pointer ptr) SYCLCHECK_OPAQUE
  template <typename Pointer> void store(std::size_t offset, Pointer ptr) const SYCLCHECK_OPAQUE
  template <access::address_space Space, access::decorated IsDecorated = access::decorated::legacy>
  void load(std::size_t offset, multi_ptr<const DataT, Space, IsDecorated> ptr) SYCLCHECK_OPAQUE
  template <access::address_space Space, access::decorated IsDecorated = access::decorated::legacy>
  void store(std::size_t offset, multi_ptr<DataT, Space, IsDecorated> ptr) const SYCLCHECK_OPAQUE

  friend vec &operator++(vec &v) SYCLCHECK_OPAQUE
  friend vec &operator--(vec &v) SYCLCHECK_OPAQUE
  friend vec operator++(vec &v, int) SYCLCHECK_OPAQUE
  friend vec operator--(vec &v, int) SYCLCHECK_OPAQUE
  friend vec operator+(const vec &v) SYCLCHECK_OPAQUE
  friend vec operator-(const vec &v) SYCLCHECK_OPAQUE
  friend vec operator~(const vec &v) SYCLCHECK_OPAQUE
  friend detail::mask_t<vec> operator!(const vec &v) SYCLCHECK_OPAQUE
  SYCLCHECK_EACH_ARITHMETIC(SYCLCHECK_ARITHMETIC)
  SYCLCHECK_EACH_RELATIONAL(SYCLCHECK_RELATIONAL)

private:
  alignas(byte_size() < 64 ? byte_size() : 64) DataT m_elements[detail::padded(NumElements)];
};

#undef SYCLCHECK_SINGLE
#undef SYCLCHECK_BINARY
#undef SYCLCHECK_ARITHMETIC
#undef SYCLCHECK_RELATIONAL
#undef SYCLCHECK_ELEMENT

template <typename T, typename... U, detail::when<detail::is_scalar<T>> = 0> vec(T, U...) -> vec<T, sizeof...(U) + 1>;
template <typename T, detail::when<detail::is_swizzle<T>> = 0> vec(T) -> vec<detail::element_t<T>, T::size()>;

} // namespace sycl
