// The marray class.
namespace sycl {

// A scalar operand keeps its own type, as with DPC++, so `m * 0.1` needs fp64.
#define SYCLCHECK_SCALAR                                                                                \
  template <typename T, detail::when<!detail::is_marray<T> && std::is_convertible_v<const T &, DataT>> = 0>
#define SYCLCHECK_BINARY(op, Result)                                                                    \
  friend Result operator op(const marray &lhs, const marray &rhs) SYCLCHECK_OPAQUE                      \
  SYCLCHECK_SCALAR friend Result operator op(const marray &lhs, const T &rhs) SYCLCHECK_OPAQUE          \
  SYCLCHECK_SCALAR friend Result operator op(const T &lhs, const marray &rhs) SYCLCHECK_OPAQUE
#define SYCLCHECK_ARITHMETIC(op)                                                                        \
  SYCLCHECK_BINARY(op, marray)                                                                          \
  friend marray &operator op##=(marray &lhs, const marray &rhs) SYCLCHECK_OPAQUE                        \
  SYCLCHECK_SCALAR friend marray &operator op##=(marray &lhs, const T &rhs) SYCLCHECK_OPAQUE
#define SYCLCHECK_RELATIONAL(op) SYCLCHECK_BINARY(op, detail::mask_t<marray>)

template <typename DataT, std::size_t NumElements> class marray {
public:
  using value_type = DataT;
  using reference = DataT &;
  using const_reference = const DataT &;
  using iterator = DataT *;
  using const_iterator = const DataT *;

  constexpr marray() : m_elements{} {}
  explicit constexpr marray(const DataT &arg) : m_elements{} {
    for (std::size_t i = 0; i < NumElements; ++i)
      m_elements[i] = arg;
  }
  template <typename... ArgTN, detail::when<detail::fills<DataT, NumElements, ArgTN...> &&
                                            ((detail::is_scalar<ArgTN> || detail::is_marray<ArgTN>) && ...)> = 0>
  constexpr marray(const ArgTN &...args) : m_elements{} {
    DataT *out = m_elements;
    ((out = detail::append(out, args)), ...);
  }
  marray &operator=(const detail::only_if<(NumElements > 1), DataT> &rhs) SYCLCHECK_OPAQUE

  operator detail::only_if<NumElements == 1, DataT>() const SYCLCHECK_OPAQUE
  static constexpr std::size_t size() noexcept { return NumElements; }
  constexpr reference operator[](std::size_t index) { return m_elements[index]; }
  constexpr const_reference operator[](std::size_t index) const { return m_elements[index]; }
  constexpr iterator begin() { return m_elements; }
  constexpr const_iterator begin() const { return m_elements; }
  constexpr iterator end() { return m_elements + NumElements; }
  constexpr const_iterator end() const { return m_elements + NumElements; }

  friend marray &operator++(marray &v) SYCLCHECK_OPAQUE
  friend marray &operator--(marray &v) SYCLCHECK_OPAQUE
  friend marray operator++(marray &v, int) SYCLCHECK_OPAQUE
  friend marray operator--(marray &v, int) SYCLCHECK_OPAQUE
  friend marray operator+(const marray &v) SYCLCHECK_OPAQUE
  friend marray operator-(const marray &v) SYCLCHECK_OPAQUE
  friend marray operator~(const marray &v) SYCLCHECK_OPAQUE
  friend detail::mask_t<marray> operator!(const marray &v) SYCLCHECK_OPAQUE
  SYCLCHECK_EACH_ARITHMETIC(SYCLCHECK_ARITHMETIC)
  SYCLCHECK_EACH_RELATIONAL(SYCLCHECK_RELATIONAL)

private:
  DataT m_elements[NumElements];
};

#undef SYCLCHECK_SCALAR
#undef SYCLCHECK_BINARY
#undef SYCLCHECK_ARITHMETIC
#undef SYCLCHECK_RELATIONAL

template <typename T, typename... U, detail::when<detail::is_scalar<T>> = 0>
marray(T, U...) -> marray<T, sizeof...(U) + 1>;

} // namespace sycl
