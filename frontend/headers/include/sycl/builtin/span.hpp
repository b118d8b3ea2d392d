// The parts of C++20 that SYCL offers to C++17: span and bit_cast.
namespace sycl {

template <typename To, typename From> constexpr To bit_cast(const From &from) noexcept {
  return __builtin_bit_cast(To, from);
}

inline constexpr std::size_t dynamic_extent = SIZE_MAX;

namespace detail {
// The element type of a contiguous container.
template <typename Container, typename = decltype(std::size(std::declval<Container &>()))>
using contiguous_element_t = std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))>;
} // namespace detail

template <typename ElementType, std::size_t Extent = dynamic_extent> class span {
public:
  using element_type = ElementType;
  using value_type = std::remove_cv_t<ElementType>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = ElementType *;
  using const_pointer = const ElementType *;
  using reference = ElementType &;
  using const_reference = const ElementType &;
  using iterator = pointer;
  using reverse_iterator = std::reverse_iterator<iterator>;
  static constexpr size_type extent = Extent;

  constexpr span() noexcept = default;
  constexpr span(ElementType *first, size_type count) : m_data(first), m_size(count) {}
  template <typename End, detail::when<std::is_convertible_v<End, pointer>> = 0>
  constexpr span(ElementType *first, End last) : m_data(first), m_size(last - first) {}
  template <typename Container,
            detail::when<std::is_convertible_v<detail::contiguous_element_t<Container> (*)[], ElementType (*)[]>> = 0>
  constexpr span(Container &&container) : m_data(std::data(container)), m_size(std::size(container)) {}

  template <size_type Count> constexpr span<ElementType, Count> first() const { return {m_data, Count}; }
  template <size_type Count> constexpr span<ElementType, Count> last() const { return {end() - Count, Count}; }
  template <size_type Offset, size_type Count = dynamic_extent> constexpr auto subspan() const {
    constexpr size_type rest = Extent == dynamic_extent ? dynamic_extent : Extent - Offset;
    return span<ElementType, Count == dynamic_extent ? rest : Count>(subspan(Offset, Count));
  }
  constexpr span<ElementType> first(size_type count) const { return {m_data, count}; }
  constexpr span<ElementType> last(size_type count) const { return {end() - count, count}; }
  constexpr span<ElementType> subspan(size_type offset, size_type count = dynamic_extent) const {
    return {m_data + offset, count == dynamic_extent ? m_size - offset : count};
  }

  constexpr size_type size() const noexcept { return m_size; }
  constexpr size_type size_bytes() const noexcept { return m_size * sizeof(ElementType); }
  constexpr bool empty() const noexcept { return m_size == 0; }
  constexpr reference operator[](size_type index) const { return m_data[index]; }
  constexpr reference front() const { return *m_data; }
  constexpr reference back() const { return m_data[m_size - 1]; }
  constexpr pointer data() const noexcept { return m_data; }
  constexpr iterator begin() const noexcept { return m_data; }
  constexpr iterator end() const noexcept { return m_data + m_size; }
  constexpr reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }

private:
  pointer m_data = nullptr;
  size_type m_size = 0;
};

template <typename T, std::size_t Size> span(T (&)[Size]) -> span<T, Size>;
template <typename T, std::size_t Size> span(std::array<T, Size> &) -> span<T, Size>;
template <typename T, std::size_t Size> span(const std::array<T, Size> &) -> span<const T, Size>;
template <typename Container> span(Container &) -> span<detail::contiguous_element_t<Container>>;

template <typename T, std::size_t Extent>
span<const std::byte, Extent == dynamic_extent ? Extent : Extent * sizeof(T)>
as_bytes(span<T, Extent> s) noexcept SYCLCHECK_OPAQUE
template <typename T, std::size_t Extent>
span<std::byte, Extent == dynamic_extent ? Extent : Extent * sizeof(T)>
as_writable_bytes(span<T, Extent> s) noexcept SYCLCHECK_OPAQUE

} // namespace sycl
