// Accessors to buffers and to local memory.
namespace sycl {

template <access_mode Mode> struct mode_tag_t {
  explicit mode_tag_t() = default;
};
template <access_mode Mode, target Target> struct mode_target_tag_t {
  explicit mode_target_tag_t() = default;
};

inline constexpr mode_tag_t<access_mode::read> read_only{};
inline constexpr mode_tag_t<access_mode::write> write_only{};
inline constexpr mode_tag_t<access_mode::read_write> read_write{};
inline constexpr mode_target_tag_t<access_mode::read, target::constant_buffer> read_constant{};
inline constexpr mode_target_tag_t<access_mode::read, target::host_task> read_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::write, target::host_task> write_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::read_write, target::host_task> read_write_host_task{};

namespace detail {

template <typename Tag> struct tag_traits {};
template <access_mode Mode, target Target> struct tag_traits<mode_target_tag_t<Mode, Target>> {
  static constexpr access_mode mode = Mode;
  static constexpr target where = Target;
};
template <access_mode Mode> struct tag_traits<mode_tag_t<Mode>> : tag_traits<mode_target_tag_t<Mode, target::device>> {};

// An accessor of no dimensions refers to one element of a one-dimensional buffer.
constexpr int at_least_one(int dimensions) { return dimensions ? dimensions : 1; }

template <int Dimensions> struct AccessorImplDevice {
  id<Dimensions> offset;
  range<Dimensions> access_range, memory_range;
};
template <int Dimensions> struct LocalAccessorBaseDevice {
  range<Dimensions> access_range, memory_range;
  id<Dimensions> offset;
};

// Element access and the container interface, for every kind of accessor.
template <typename DataT, int Dimensions, access_mode Mode, target Target> class accessor_common {
public:
  using value_type = accessed_t<DataT, Mode>;
  using reference = value_type &;
  using const_reference = const DataT &;
  using iterator = value_type *;
  using const_iterator = const value_type *;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = std::size_t;
  template <access::decorated IsDecorated> using accessor_ptr = multi_ptr<value_type, space_of(Target), IsDecorated>;

protected:
  static constexpr int rank = at_least_one(Dimensions);
  static constexpr bool on_host = Target == target::host_buffer || Target == target::host_task;
  using element = std::conditional_t<Mode == access_mode::atomic, atomic<DataT, space_of(Target)>, reference>;
  using pointer = std::conditional_t<on_host, value_type *, accessor_ptr<access::decorated::legacy>>;

public:
  template <int RemainingDims> class AccessorSubscript {
  public:
    std::conditional_t<RemainingDims == 1, element, AccessorSubscript<RemainingDims - 1>>
    operator[](std::size_t index) const SYCLCHECK_OPAQUE

  private:
    id<rank> m_index;
    value_type *m_data;
  };

  element operator[](id<rank> index) const SYCLCHECK_OPAQUE
  template <int Dims = Dimensions, when<(Dims > 1)> = 0>
  AccessorSubscript<Dims - 1> operator[](std::size_t index) const SYCLCHECK_OPAQUE
  // For an index of class type, which cannot convert twice to become an id.
  template <typename Index, when<Dimensions == 1 && std::is_convertible_v<const Index &, std::size_t> &&
                                 !std::is_convertible_v<const Index &, id<rank>>> = 0>
  element operator[](const Index &index) const SYCLCHECK_OPAQUE
  operator only_if<Dimensions == 0, element>() const SYCLCHECK_OPAQUE

  size_type size() const noexcept SYCLCHECK_OPAQUE
  size_type byte_size() const noexcept SYCLCHECK_OPAQUE
  size_type max_size() const noexcept SYCLCHECK_OPAQUE
  size_type get_size() const SYCLCHECK_OPAQUE
  size_type get_count() const SYCLCHECK_OPAQUE
  bool empty() const noexcept SYCLCHECK_OPAQUE
  bool is_placeholder() const SYCLCHECK_OPAQUE
  range<rank> get_range() const SYCLCHECK_OPAQUE
  id<rank> get_offset() const SYCLCHECK_OPAQUE
  pointer get_pointer() const noexcept SYCLCHECK_OPAQUE
  template <access::decorated IsDecorated> accessor_ptr<IsDecorated> get_multi_ptr() const noexcept SYCLCHECK_OPAQUE

  iterator begin() const noexcept SYCLCHECK_OPAQUE
  iterator end() const noexcept SYCLCHECK_OPAQUE
  const_iterator cbegin() const noexcept SYCLCHECK_OPAQUE
  const_iterator cend() const noexcept SYCLCHECK_OPAQUE
  reverse_iterator rbegin() const noexcept SYCLCHECK_OPAQUE
  reverse_iterator rend() const noexcept SYCLCHECK_OPAQUE
  const_reverse_iterator crbegin() const noexcept SYCLCHECK_OPAQUE
  const_reverse_iterator crend() const noexcept SYCLCHECK_OPAQUE
  SYCLCHECK_PROPERTY_QUERIES
};

template <typename DataT, int Dimensions, access_mode Mode>
class local_accessor_base : public accessor_common<DataT, Dimensions, Mode, target::local> {
  LocalAccessorBaseDevice<at_least_one(Dimensions)> m_impl;
  DataT *m_data;
};

template <typename T, typename U>
inline constexpr bool same_but_const = std::is_same_v<std::remove_const_t<T>, std::remove_const_t<U>>;

// An accessor may become a read-only one of the same elements.
template <typename From, access_mode FromMode, typename To, access_mode ToMode>
inline constexpr bool accessor_converts =
    same_but_const<From, To> &&
    (FromMode == ToMode || (FromMode == access_mode::read_write && ToMode == access_mode::read));

} // namespace detail

// Applies a macro to each list of parameters that may follow a buffer.
#define SYCLCHECK_EACH_EXTENT(X, Dims, ...)                                                             \
  X(__VA_ARGS__)                                                                                        \
  X(__VA_ARGS__, detail::exactly<range<Dims>> accessRange)                                              \
  X(__VA_ARGS__, detail::exactly<range<Dims>> accessRange, detail::exactly<id<Dims>> accessOffset)

#define SYCLCHECK_SOURCE buffer<T, detail::at_least_one(Dimensions), AllocatorT> &bufferRef
#define SYCLCHECK_CONSTRUCTORS(name, ...)                                                               \
  template <typename T, typename AllocatorT, detail::when<detail::same_but_const<T, DataT>> = 0>        \
  name(__VA_ARGS__, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE                                              \
  template <typename T, typename AllocatorT, typename Tag, access_mode = detail::tag_traits<Tag>::mode> \
  name(__VA_ARGS__, Tag tag, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
#define SYCLCHECK_FROM_BUFFER(name)                                                                     \
  SYCLCHECK_EACH_EXTENT(SYCLCHECK_CONSTRUCTORS, detail::at_least_one(Dimensions), name, SYCLCHECK_SOURCE) \
  SYCLCHECK_EACH_EXTENT(SYCLCHECK_CONSTRUCTORS, detail::at_least_one(Dimensions), name, SYCLCHECK_SOURCE, handler &cgh)

// The members that name the accessor's own type.
#define SYCLCHECK_ACCESSOR_MEMBERS(name)                                                                \
  name() SYCLCHECK_OPAQUE                                                                               \
  template <int Dims = Dimensions, detail::when<Dims == 0> = 0>                                         \
  const name &operator=(const detail::exactly<DataT> &other) const SYCLCHECK_OPAQUE                     \
  template <int Dims = Dimensions, detail::when<Dims == 0> = 0>                                         \
  const name &operator=(detail::exactly<DataT> &&other) const SYCLCHECK_OPAQUE                          \
  void swap(name &other) SYCLCHECK_OPAQUE                                                               \
  SYCLCHECK_EQUALITY(name)

template <typename DataT, int Dimensions, access_mode AccessMode, target AccessTarget,
          access::placeholder isPlaceholder>
class accessor : public detail::accessor_common<DataT, Dimensions, AccessMode, AccessTarget> {
public:
  SYCLCHECK_ACCESSOR_MEMBERS(accessor)
  SYCLCHECK_FROM_BUFFER(accessor)
  template <typename T, access_mode Mode, access::placeholder Placeholder,
            detail::when<detail::accessor_converts<T, Mode, DataT, AccessMode>> = 0>
  accessor(const accessor<T, Dimensions, Mode, AccessTarget, Placeholder> &other) SYCLCHECK_OPAQUE

private:
  // Says that a kernel which captures the accessor needs its element's aspects.
  void __init(DataT *data) SYCLCHECK_OPAQUE

  detail::AccessorImplDevice<detail::at_least_one(Dimensions)> m_impl;
  DataT *m_data;
};

template <typename DataT, int Dimensions, access_mode AccessMode>
class host_accessor : public detail::accessor_common<DataT, Dimensions, AccessMode, target::host_buffer>,
                      detail::host_object {
public:
  SYCLCHECK_ACCESSOR_MEMBERS(host_accessor)
  SYCLCHECK_FROM_BUFFER(host_accessor)
  template <typename T, access_mode Mode, detail::when<detail::accessor_converts<T, Mode, DataT, AccessMode>> = 0>
  host_accessor(const host_accessor<T, Dimensions, Mode> &other) SYCLCHECK_OPAQUE
};

#define SYCLCHECK_LOCAL_MEMBERS(name)                                                                   \
  SYCLCHECK_ACCESSOR_MEMBERS(name)                                                                      \
  template <int Dims = Dimensions, detail::when<Dims == 0> = 0>                                         \
  name(handler &cgh, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE                                             \
  name(range<detail::at_least_one(Dimensions)> allocationSize, handler &cgh, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE

template <typename DataT, int Dimensions>
class local_accessor : public detail::local_accessor_base<DataT, Dimensions, detail::default_mode<DataT>> {
public:
  SYCLCHECK_LOCAL_MEMBERS(local_accessor)
  template <typename T, detail::when<std::is_same_v<const T, DataT>> = 0>
  local_accessor(const local_accessor<T, Dimensions> &other) SYCLCHECK_OPAQUE
};

// SYCL 1.2.1's local accessor.
template <typename DataT, int Dimensions, access_mode AccessMode, access::placeholder isPlaceholder>
class accessor<DataT, Dimensions, AccessMode, target::local, isPlaceholder>
    : public detail::local_accessor_base<DataT, Dimensions, AccessMode> {
public:
  SYCLCHECK_LOCAL_MEMBERS(accessor)
};

#define SYCLCHECK_GUIDES(IsPlaceholder, ...)                                                            \
  template <typename T, int Dims, typename AllocatorT>                                                  \
  accessor(__VA_ARGS__, SYCLCHECK_PROPERTIES)                                                           \
      -> accessor<T, Dims, detail::default_mode<T>, target::device, access::placeholder::IsPlaceholder>; \
  template <typename T, int Dims, typename AllocatorT, typename Tag>                                    \
  accessor(__VA_ARGS__, Tag, SYCLCHECK_PROPERTIES)                                                      \
      -> accessor<T, Dims, detail::tag_traits<Tag>::mode, detail::tag_traits<Tag>::where,               \
                  access::placeholder::IsPlaceholder>;
#define SYCLCHECK_HOST_GUIDES(...)                                                                      \
  template <typename T, int Dims, typename AllocatorT>                                                  \
  host_accessor(__VA_ARGS__, SYCLCHECK_PROPERTIES) -> host_accessor<T, Dims>;                           \
  template <typename T, int Dims, typename AllocatorT, typename Tag>                                    \
  host_accessor(__VA_ARGS__, Tag, SYCLCHECK_PROPERTIES) -> host_accessor<T, Dims, detail::tag_traits<Tag>::mode>;

SYCLCHECK_EACH_EXTENT(SYCLCHECK_GUIDES, Dims, true_t, buffer<T, Dims, AllocatorT> &)
SYCLCHECK_EACH_EXTENT(SYCLCHECK_GUIDES, Dims, false_t, buffer<T, Dims, AllocatorT> &, handler &)
SYCLCHECK_EACH_EXTENT(SYCLCHECK_HOST_GUIDES, Dims, buffer<T, Dims, AllocatorT> &)
SYCLCHECK_EACH_EXTENT(SYCLCHECK_HOST_GUIDES, Dims, buffer<T, Dims, AllocatorT> &, handler &)

#undef SYCLCHECK_EACH_EXTENT
#undef SYCLCHECK_SOURCE
#undef SYCLCHECK_CONSTRUCTORS
#undef SYCLCHECK_FROM_BUFFER
#undef SYCLCHECK_ACCESSOR_MEMBERS
#undef SYCLCHECK_LOCAL_MEMBERS
#undef SYCLCHECK_GUIDES
#undef SYCLCHECK_HOST_GUIDES

} // namespace sycl
