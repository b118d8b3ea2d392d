// The index space: range, id, nd_range, item and h_item.
namespace sycl {
namespace detail {

template <int Dimensions> class array {
public:
  static constexpr int dimensions = Dimensions;

  std::size_t get(int dimension) const;
  std::size_t &operator[](int dimension);
  std::size_t operator[](int dimension) const;

private:
  std::size_t m_values[Dimensions];
};

template <typename T>
inline constexpr bool is_index_scalar = std::is_integral_v<T> || (std::is_enum_v<T> && std::is_convertible_v<T, int>);

template <int Dimensions, bool WithOffset> struct ItemBase {
  range<Dimensions> extent;
  id<Dimensions> index, offset;
};
template <int Dimensions> struct ItemBase<Dimensions, false> {
  range<Dimensions> extent;
  id<Dimensions> index;
};

} // namespace detail

// A scalar operand is a template so that it matches exactly: id<1> converts to
// size_t, and `i + 1` would otherwise tie with the built-in operator.
#define SYCLCHECK_SCALAR template <typename T, detail::when<detail::is_index_scalar<T>> = 0>
#define SYCLCHECK_BINARY(op, Result)                                                                    \
  friend Result operator op(const self &lhs, const self &rhs) SYCLCHECK_OPAQUE                          \
  SYCLCHECK_SCALAR friend Result operator op(const self &lhs, const T &rhs) SYCLCHECK_OPAQUE            \
  SYCLCHECK_SCALAR friend Result operator op(const T &lhs, const self &rhs) SYCLCHECK_OPAQUE
#define SYCLCHECK_ELEMENTWISE(op) SYCLCHECK_BINARY(op, self)
#define SYCLCHECK_ARITHMETIC(op)                                                                        \
  SYCLCHECK_BINARY(op, self)                                                                            \
  friend self &operator op##=(self &lhs, const self &rhs) SYCLCHECK_OPAQUE                              \
  friend self &operator op##=(self &lhs, const std::size_t &rhs) SYCLCHECK_OPAQUE
#define SYCLCHECK_FOR(count) template <int Dims = Dimensions, detail::when<Dims == count> = 0>
#define SYCLCHECK_INDEX_MEMBERS(name)                                                                   \
  name();                                                                                               \
  SYCLCHECK_FOR(1) name(std::size_t dim0);                                                              \
  SYCLCHECK_FOR(2) name(std::size_t dim0, std::size_t dim1);                                            \
  SYCLCHECK_FOR(3) name(std::size_t dim0, std::size_t dim1, std::size_t dim2);                          \
  SYCLCHECK_EACH_ARITHMETIC(SYCLCHECK_ARITHMETIC)                                                       \
  SYCLCHECK_EACH_ORDERING(SYCLCHECK_ELEMENTWISE)                                                        \
  SYCLCHECK_ELEMENTWISE(&&) SYCLCHECK_ELEMENTWISE(||)                                                   \
  SYCLCHECK_BINARY(==, bool) SYCLCHECK_BINARY(!=, bool)                                                 \
  friend self operator+(const self &rhs) SYCLCHECK_OPAQUE                                               \
  friend self operator-(const self &rhs) SYCLCHECK_OPAQUE                                               \
  friend self &operator++(self &rhs) SYCLCHECK_OPAQUE                                                   \
  friend self &operator--(self &rhs) SYCLCHECK_OPAQUE                                                   \
  friend self operator++(self &lhs, int) SYCLCHECK_OPAQUE                                               \
  friend self operator--(self &lhs, int) SYCLCHECK_OPAQUE
#define SYCLCHECK_INDEX_GUIDES(name)                                                                    \
  name(std::size_t)->name<1>;                                                                           \
  name(std::size_t, std::size_t)->name<2>;                                                              \
  name(std::size_t, std::size_t, std::size_t)->name<3>;

template <int Dimensions> class range : public detail::array<Dimensions> {
  using self = range;

public:
  SYCLCHECK_INDEX_MEMBERS(range)
  std::size_t size() const;
};
SYCLCHECK_INDEX_GUIDES(range)

template <int Dimensions> class id : public detail::array<Dimensions> {
  using self = id;

public:
  SYCLCHECK_INDEX_MEMBERS(id)
  id(const range<Dimensions> &range);
  template <bool WithOffset> id(const item<Dimensions, WithOffset> &item);
  operator detail::only_if<Dimensions == 1, std::size_t>() const;
  explicit operator range<Dimensions>() const;
};
SYCLCHECK_INDEX_GUIDES(id)

#undef SYCLCHECK_SCALAR
#undef SYCLCHECK_BINARY
#undef SYCLCHECK_ELEMENTWISE
#undef SYCLCHECK_ARITHMETIC
#undef SYCLCHECK_FOR
#undef SYCLCHECK_INDEX_MEMBERS
#undef SYCLCHECK_INDEX_GUIDES

#define SYCLCHECK_EQUALITY(Class)                                                                       \
  friend bool operator==(const Class &lhs, const Class &rhs) SYCLCHECK_OPAQUE                           \
  friend bool operator!=(const Class &lhs, const Class &rhs) SYCLCHECK_OPAQUE

// A query of every dimension at once, or of one.
#define SYCLCHECK_QUERY(Result, name)                                                                   \
  Result<Dimensions> name() const;                                                                      \
  std::size_t name(int dimension) const;

template <int Dimensions> class nd_range {
public:
  static constexpr int dimensions = Dimensions;

  nd_range();
  nd_range(range<Dimensions> globalSize, range<Dimensions> localSize);
  nd_range(range<Dimensions> globalSize, range<Dimensions> localSize, id<Dimensions> offset);
  range<Dimensions> get_global_range() const;
  range<Dimensions> get_local_range() const;
  range<Dimensions> get_group_range() const;
  id<Dimensions> get_offset() const;
  SYCLCHECK_EQUALITY(nd_range)

private:
  range<Dimensions> m_global, m_local;
  id<Dimensions> m_offset;
};

template <int Dimensions, bool WithOffset> class item {
public:
  static constexpr int dimensions = Dimensions;

  item() = delete;
  SYCLCHECK_QUERY(id, get_id)
  SYCLCHECK_QUERY(range, get_range)
  SYCLCHECK_QUERY(id, get_offset)
  std::size_t operator[](int dimension) const;
  std::size_t get_linear_id() const;
  operator detail::only_if<Dimensions == 1, std::size_t>() const;
  template <bool Offset = WithOffset, detail::when<!Offset> = 0> operator item<Dimensions, true>() const;
  SYCLCHECK_EQUALITY(item)

private:
  detail::ItemBase<Dimensions, WithOffset> m_base;
};

template <int Dimensions> class h_item {
public:
  static constexpr int dimensions = Dimensions;

  h_item() = delete;
  item<Dimensions, false> get_global() const;
  item<Dimensions, false> get_local() const;
  item<Dimensions, false> get_logical_local() const;
  item<Dimensions, false> get_physical_local() const;
  SYCLCHECK_QUERY(range, get_global_range)
  SYCLCHECK_QUERY(id, get_global_id)
  SYCLCHECK_QUERY(range, get_local_range)
  SYCLCHECK_QUERY(id, get_local_id)
  SYCLCHECK_QUERY(range, get_logical_local_range)
  SYCLCHECK_QUERY(id, get_logical_local_id)
  SYCLCHECK_QUERY(range, get_physical_local_range)
  SYCLCHECK_QUERY(id, get_physical_local_id)
  SYCLCHECK_EQUALITY(h_item)

private:
  item<Dimensions, false> m_global, m_logical, m_physical;
};

} // namespace sycl
