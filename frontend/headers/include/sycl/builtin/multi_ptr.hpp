// Pointers that know their address space. Nothing here is decorated, so one
// template serves the decorated, plain and legacy forms.
namespace sycl {

template <typename T> struct remove_decoration {
  using type = T;
};
template <typename T> using remove_decoration_t = typename remove_decoration<T>::type;

namespace detail {

constexpr access::address_space space_of(target accessTarget) {
  return accessTarget == target::local             ? access::address_space::local_space
         : accessTarget == target::constant_buffer ? access::address_space::constant_space
                                                   : access::address_space::global_space;
}

template <typename DataT, access_mode Mode>
using accessed_t = std::conditional_t<Mode == access_mode::read, const DataT, DataT>;

} // namespace detail

#define SYCLCHECK_COMPARISON(op)                                                                        \
  friend bool operator op(const multi_ptr &lhs, const multi_ptr &rhs) SYCLCHECK_OPAQUE                  \
  friend bool operator op(const multi_ptr &lhs, std::nullptr_t) SYCLCHECK_OPAQUE                        \
  friend bool operator op(std::nullptr_t, const multi_ptr &rhs) SYCLCHECK_OPAQUE

template <typename ElementType, access::address_space Space, access::decorated DecorateAddress> class multi_ptr {
  static constexpr bool is_legacy = DecorateAddress == access::decorated::legacy;
  template <typename T, access::address_space From>
  static constexpr bool converts =
      std::is_convertible_v<T *, ElementType *> && (From == Space || Space == access::address_space::generic_space);

public:
  static constexpr bool is_decorated = DecorateAddress == access::decorated::yes;
  static constexpr access::address_space address_space = Space;
  using value_type = ElementType;
  using element_type = ElementType;
  using pointer = ElementType *;
  using reference = std::add_lvalue_reference_t<ElementType>;
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = std::ptrdiff_t;
  using pointer_t = pointer;
  using const_pointer_t = const ElementType *;
  using reference_t = reference;
  using const_reference_t = std::add_lvalue_reference_t<const ElementType>;

  multi_ptr() SYCLCHECK_OPAQUE
  multi_ptr(std::nullptr_t) SYCLCHECK_OPAQUE
  template <bool Legacy = is_legacy, detail::when<Legacy> = 0> multi_ptr(pointer ptr) SYCLCHECK_OPAQUE
  template <bool Legacy = is_legacy, detail::when<!Legacy> = 0> explicit multi_ptr(pointer ptr) SYCLCHECK_OPAQUE

  template <typename T, access::address_space From, access::decorated Decorated, detail::when<converts<T, From>> = 0>
  multi_ptr(const multi_ptr<T, From, Decorated> &other) SYCLCHECK_OPAQUE
  // Casts from void and from the generic space.
  template <typename T, access::address_space From, access::decorated Decorated, detail::when<!converts<T, From>> = 0>
  explicit multi_ptr(const multi_ptr<T, From, Decorated> &other) SYCLCHECK_OPAQUE

  template <typename T, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder,
            detail::when<converts<T, detail::space_of(Target)>> = 0>
  multi_ptr(accessor<T, Dimensions, Mode, Target, IsPlaceholder> acc) SYCLCHECK_OPAQUE
  template <typename T, int Dimensions, detail::when<converts<T, access::address_space::local_space>> = 0>
  multi_ptr(local_accessor<T, Dimensions> acc) SYCLCHECK_OPAQUE

  reference operator[](difference_type index) const SYCLCHECK_OPAQUE
  reference operator*() const SYCLCHECK_OPAQUE
  pointer operator->() const SYCLCHECK_OPAQUE
  operator pointer() const SYCLCHECK_OPAQUE
  pointer get() const SYCLCHECK_OPAQUE
  pointer get_raw() const SYCLCHECK_OPAQUE
  pointer get_decorated() const SYCLCHECK_OPAQUE
  void prefetch(std::size_t numElements) const SYCLCHECK_OPAQUE

  friend multi_ptr &operator++(multi_ptr &mp) SYCLCHECK_OPAQUE
  friend multi_ptr &operator--(multi_ptr &mp) SYCLCHECK_OPAQUE
  friend multi_ptr operator++(multi_ptr &mp, int) SYCLCHECK_OPAQUE
  friend multi_ptr operator--(multi_ptr &mp, int) SYCLCHECK_OPAQUE
  friend multi_ptr &operator+=(multi_ptr &lhs, difference_type r) SYCLCHECK_OPAQUE
  friend multi_ptr &operator-=(multi_ptr &lhs, difference_type r) SYCLCHECK_OPAQUE
  friend multi_ptr operator+(const multi_ptr &lhs, difference_type r) SYCLCHECK_OPAQUE
  friend multi_ptr operator-(const multi_ptr &lhs, difference_type r) SYCLCHECK_OPAQUE
  SYCLCHECK_EACH_ORDERING(SYCLCHECK_COMPARISON)
  SYCLCHECK_COMPARISON(==)
  SYCLCHECK_COMPARISON(!=)

private:
  ElementType *m_pointer;
};

#undef SYCLCHECK_COMPARISON

template <typename T, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder>
multi_ptr(accessor<T, Dimensions, Mode, Target, IsPlaceholder>)
    -> multi_ptr<detail::accessed_t<T, Mode>, detail::space_of(Target), access::decorated::no>;
template <typename T, int Dimensions>
multi_ptr(local_accessor<T, Dimensions>) -> multi_ptr<T, access::address_space::local_space, access::decorated::no>;

template <typename ElementType, access::address_space Space,
          access::decorated DecorateAddress = access::decorated::legacy>
multi_ptr<ElementType, Space, DecorateAddress> make_ptr(ElementType *pointer) SYCLCHECK_OPAQUE
template <access::address_space Space, access::decorated DecorateAddress, typename ElementType>
multi_ptr<ElementType, Space, DecorateAddress> address_space_cast(ElementType *pointer) SYCLCHECK_OPAQUE

#define SYCLCHECK_POINTERS(space)                                                                       \
  template <typename ElementType, access::decorated IsDecorated = access::decorated::legacy>            \
  using space##_ptr = multi_ptr<ElementType, access::address_space::space##_space, IsDecorated>;        \
  template <typename ElementType> using raw_##space##_ptr = space##_ptr<ElementType, access::decorated::no>; \
  template <typename ElementType> using decorated_##space##_ptr = space##_ptr<ElementType, access::decorated::yes>;
SYCLCHECK_POINTERS(global)
SYCLCHECK_POINTERS(local)
SYCLCHECK_POINTERS(private)
SYCLCHECK_POINTERS(generic)
#undef SYCLCHECK_POINTERS

template <typename ElementType> using constant_ptr = multi_ptr<ElementType, access::address_space::constant_space>;

} // namespace sycl
