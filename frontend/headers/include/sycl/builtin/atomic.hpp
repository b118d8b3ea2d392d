// atomic_ref, fences, and SYCL 1.2.1's atomic.
namespace sycl {

void atomic_fence(memory_order order, memory_scope scope);

template <memory_order ReadModifyWriteOrder> struct memory_order_traits {
  static constexpr bool is_acq_rel = ReadModifyWriteOrder == memory_order::acq_rel;
  static constexpr memory_order read_order = is_acq_rel ? memory_order::acquire : ReadModifyWriteOrder;
  static constexpr memory_order write_order = is_acq_rel ? memory_order::release : ReadModifyWriteOrder;
};

namespace detail {
// Holding one is what makes an 8-byte atomic_ref need atomic64.
struct [[clang::annotate("syclcheck.aspects:atomic64")]] atomic64_address {
  void *pointer;
};
} // namespace detail

#define SYCLCHECK_ORDER(kind) memory_order order = default_##kind##_order, memory_scope scope = default_scope
#define SYCLCHECK_COMPARE_EXCHANGE(name)                                                                \
  bool name(T &expected, T desired, memory_order success, memory_order failure,                         \
            memory_scope scope = default_scope) const noexcept SYCLCHECK_OPAQUE                         \
  bool name(T &expected, T desired, SYCLCHECK_ORDER(read_modify_write)) const noexcept SYCLCHECK_OPAQUE
#define SYCLCHECK_FETCH(name)                                                                           \
  T name(difference_type operand, SYCLCHECK_ORDER(read_modify_write)) const noexcept SYCLCHECK_OPAQUE
#define SYCLCHECK_UPDATE(name, op)                                                                      \
  SYCLCHECK_FETCH(name)                                                                                 \
  T operator op(difference_type operand) const noexcept SYCLCHECK_OPAQUE

template <typename T, memory_order DefaultOrder, memory_scope DefaultScope,
          access::address_space AddressSpace = access::address_space::generic_space>
class atomic_ref {
public:
  using value_type = T;
  using difference_type = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;
  static constexpr std::size_t required_alignment = sizeof(T);
  static constexpr bool is_always_lock_free = true;
  static constexpr memory_order default_read_order = memory_order_traits<DefaultOrder>::read_order;
  static constexpr memory_order default_write_order = memory_order_traits<DefaultOrder>::write_order;
  static constexpr memory_order default_read_modify_write_order = DefaultOrder;
  static constexpr memory_scope default_scope = DefaultScope;

  explicit atomic_ref(T &object) SYCLCHECK_OPAQUE
  atomic_ref(const atomic_ref &) noexcept = default;
  atomic_ref &operator=(const atomic_ref &) = delete;

  bool is_lock_free() const noexcept SYCLCHECK_OPAQUE
  void store(T operand, SYCLCHECK_ORDER(write)) const noexcept SYCLCHECK_OPAQUE
  T operator=(T desired) const noexcept SYCLCHECK_OPAQUE
  T load(SYCLCHECK_ORDER(read)) const noexcept SYCLCHECK_OPAQUE
  operator T() const noexcept SYCLCHECK_OPAQUE
  T exchange(T operand, SYCLCHECK_ORDER(read_modify_write)) const noexcept SYCLCHECK_OPAQUE
  SYCLCHECK_COMPARE_EXCHANGE(compare_exchange_weak)
  SYCLCHECK_COMPARE_EXCHANGE(compare_exchange_strong)
  SYCLCHECK_UPDATE(fetch_add, +=)
  SYCLCHECK_UPDATE(fetch_sub, -=)
  SYCLCHECK_UPDATE(fetch_and, &=)
  SYCLCHECK_UPDATE(fetch_or, |=)
  SYCLCHECK_UPDATE(fetch_xor, ^=)
  SYCLCHECK_FETCH(fetch_min)
  SYCLCHECK_FETCH(fetch_max)
  T operator++() const noexcept SYCLCHECK_OPAQUE
  T operator--() const noexcept SYCLCHECK_OPAQUE
  T operator++(int) const noexcept SYCLCHECK_OPAQUE
  T operator--(int) const noexcept SYCLCHECK_OPAQUE

private:
  std::conditional_t<sizeof(T) == 8, detail::atomic64_address, T *> m_address;
};

#undef SYCLCHECK_ORDER
#undef SYCLCHECK_COMPARE_EXCHANGE
#undef SYCLCHECK_FETCH
#undef SYCLCHECK_UPDATE

#define SYCLCHECK_EACH_UPDATE(X)                                                                        \
  X(exchange) X(fetch_add) X(fetch_sub) X(fetch_and) X(fetch_or) X(fetch_xor) X(fetch_min) X(fetch_max)
#define SYCLCHECK_MEMBER(name) T name(T operand, memory_order order = memory_order::relaxed);
#define SYCLCHECK_FREE(name)                                                                            \
  template <typename T, access::address_space Space>                                                    \
  T atomic_##name(atomic<T, Space> object, detail::exactly<T> operand, memory_order order = memory_order::relaxed);

// DPC++ records no atomic64 for this class, whatever the size of T.
template <typename T, access::address_space AddressSpace = access::address_space::global_space> class atomic {
public:
  template <typename PointerT, access::decorated IsDecorated>
  atomic(multi_ptr<PointerT, AddressSpace, IsDecorated> ptr);

  void store(T operand, memory_order order = memory_order::relaxed);
  T load(memory_order order = memory_order::relaxed) const;
  bool compare_exchange_strong(T &expected, T desired, memory_order success = memory_order::relaxed,
                               memory_order failure = memory_order::relaxed);
  SYCLCHECK_EACH_UPDATE(SYCLCHECK_MEMBER)

private:
  T *m_pointer;
};

template <typename T, access::address_space Space>
void atomic_store(atomic<T, Space> object, detail::exactly<T> operand, memory_order order = memory_order::relaxed);
template <typename T, access::address_space Space>
T atomic_load(atomic<T, Space> object, memory_order order = memory_order::relaxed);
template <typename T, access::address_space Space>
bool atomic_compare_exchange_strong(atomic<T, Space> object, T &expected, detail::exactly<T> desired,
                                    memory_order success = memory_order::relaxed,
                                    memory_order failure = memory_order::relaxed);
SYCLCHECK_EACH_UPDATE(SYCLCHECK_FREE)

#undef SYCLCHECK_EACH_UPDATE
#undef SYCLCHECK_MEMBER
#undef SYCLCHECK_FREE

} // namespace sycl
