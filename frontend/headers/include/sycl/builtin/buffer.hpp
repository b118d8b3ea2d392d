// The buffer class and its allocator.
namespace sycl {

template <typename T> class buffer_allocator : public std::allocator<T> {
public:
  template <typename U> struct rebind {
    using other = buffer_allocator<U>;
  };
  buffer_allocator() = default;
  template <typename U> buffer_allocator(const buffer_allocator<U> &) noexcept {}
};

namespace detail {
template <typename Iterator> using iterated_t = typename std::iterator_traits<Iterator>::value_type;
}

// A constructor of a buffer or an image, with and without an allocator.
#define SYCLCHECK_WITH_ALLOCATOR(head, ...)                                                             \
  head(__VA_ARGS__, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE                                              \
  head(__VA_ARGS__, detail::exactly<AllocatorT> allocator, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE

#define SYCLCHECK_FROM_CONST template <typename U = T, detail::when<!std::is_const_v<U>> = 0> buffer
#define SYCLCHECK_FROM_CONTAINER template <typename Container, typename = detail::contiguous_element_t<Container>> buffer
#define SYCLCHECK_FROM_ITERATORS template <typename InputIterator, typename = detail::iterated_t<InputIterator>> buffer

template <typename T, int Dimensions, typename AllocatorT> class buffer : detail::host_object {
  template <typename U, int Dims>
  using rebound =
      buffer<U, Dims, typename std::allocator_traits<AllocatorT>::template rebind_alloc<std::remove_const_t<U>>>;

public:
  using value_type = T;
  using reference = T &;
  using const_reference = const T &;
  using allocator_type = AllocatorT;

  SYCLCHECK_WITH_ALLOCATOR(buffer, const range<Dimensions> &bufferRange)
  SYCLCHECK_WITH_ALLOCATOR(buffer, T *hostData, const range<Dimensions> &bufferRange)
  SYCLCHECK_WITH_ALLOCATOR(SYCLCHECK_FROM_CONST, const T *hostData, const range<Dimensions> &bufferRange)
  SYCLCHECK_WITH_ALLOCATOR(buffer, const std::shared_ptr<T> &hostData, const range<Dimensions> &bufferRange)
  SYCLCHECK_WITH_ALLOCATOR(buffer, const std::shared_ptr<T[]> &hostData, const range<Dimensions> &bufferRange)
  SYCLCHECK_WITH_ALLOCATOR(SYCLCHECK_FROM_CONTAINER, Container &container)
  SYCLCHECK_WITH_ALLOCATOR(SYCLCHECK_FROM_ITERATORS, InputIterator first, InputIterator last)
  buffer(buffer &b, const id<Dimensions> &baseIndex, const range<Dimensions> &subRange) SYCLCHECK_OPAQUE
  // Settles the choice between the two kinds of shared_ptr.
  template <typename U, typename Deleter>
  buffer(std::unique_ptr<U, Deleter> &&hostData, const range<Dimensions> &bufferRange, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE

  range<Dimensions> get_range() const SYCLCHECK_OPAQUE
  std::size_t size() const noexcept SYCLCHECK_OPAQUE
  std::size_t byte_size() const noexcept SYCLCHECK_OPAQUE
  std::size_t get_count() const SYCLCHECK_OPAQUE
  std::size_t get_size() const SYCLCHECK_OPAQUE
  AllocatorT get_allocator() const SYCLCHECK_OPAQUE
  bool is_sub_buffer() const SYCLCHECK_OPAQUE

  template <access_mode Mode = access_mode::read_write, target Targ = target::device>
  accessor<T, Dimensions, Mode, Targ> get_access(handler &cgh) SYCLCHECK_OPAQUE
  template <access_mode Mode = access_mode::read_write, target Targ = target::device>
  accessor<T, Dimensions, Mode, Targ> get_access(handler &cgh, range<Dimensions> accessRange,
                                                 id<Dimensions> accessOffset = {}) SYCLCHECK_OPAQUE
  template <access_mode Mode> accessor<T, Dimensions, Mode, target::host_buffer> get_access() SYCLCHECK_OPAQUE
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access(range<Dimensions> accessRange,
                                                                id<Dimensions> accessOffset = {}) SYCLCHECK_OPAQUE
  template <typename... Ts> auto get_access(Ts &&...args) { return accessor(*this, args...); }
  template <typename... Ts> auto get_host_access(Ts &&...args) { return host_accessor(*this, args...); }

  template <typename Destination = std::nullptr_t> void set_final_data(Destination finalData = nullptr) SYCLCHECK_OPAQUE
  void set_write_back(bool flag = true) SYCLCHECK_OPAQUE

  template <typename ReinterpretT, int ReinterpretDim>
  rebound<ReinterpretT, ReinterpretDim> reinterpret(range<ReinterpretDim> reinterpretRange) const SYCLCHECK_OPAQUE
  template <typename ReinterpretT, int ReinterpretDim = Dimensions>
  rebound<ReinterpretT, ReinterpretDim> reinterpret() const SYCLCHECK_OPAQUE

  SYCLCHECK_PROPERTY_QUERIES
  SYCLCHECK_EQUALITY(buffer)
};

#undef SYCLCHECK_FROM_CONST
#undef SYCLCHECK_FROM_CONTAINER
#undef SYCLCHECK_FROM_ITERATORS

// The test for a value_type keeps a lone property from being taken for an allocator.
template <typename InputIterator, typename AllocatorT, typename = typename AllocatorT::value_type>
buffer(InputIterator, InputIterator, AllocatorT, SYCLCHECK_PROPERTIES)
    -> buffer<detail::iterated_t<InputIterator>, 1, AllocatorT>;
template <typename InputIterator>
buffer(InputIterator, InputIterator, SYCLCHECK_PROPERTIES) -> buffer<detail::iterated_t<InputIterator>, 1>;
template <typename T, int Dimensions, typename AllocatorT, typename = typename AllocatorT::value_type>
buffer(const T *, const range<Dimensions> &, AllocatorT, SYCLCHECK_PROPERTIES) -> buffer<T, Dimensions, AllocatorT>;
template <typename T, int Dimensions>
buffer(const T *, const range<Dimensions> &, SYCLCHECK_PROPERTIES) -> buffer<T, Dimensions>;
template <typename Container, typename AllocatorT, typename = typename AllocatorT::value_type>
buffer(Container &, AllocatorT, SYCLCHECK_PROPERTIES) -> buffer<typename Container::value_type, 1, AllocatorT>;
template <typename Container, typename = detail::contiguous_element_t<Container>>
buffer(Container &, SYCLCHECK_PROPERTIES) -> buffer<typename Container::value_type, 1>;

} // namespace sycl
