// Unified shared memory.
namespace sycl {

namespace usm {
enum class alloc { host, device, shared, unknown };
}

// One family of allocation functions: untyped and typed, unaligned and aligned.
#define SYCLCHECK_ALLOCATORS(suffix, ...)                                                               \
  void *malloc##suffix(std::size_t numBytes, __VA_ARGS__, SYCLCHECK_PROPERTIES);                        \
  template <typename T> T *malloc##suffix(std::size_t count, __VA_ARGS__, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE \
  void *aligned_alloc##suffix(std::size_t alignment, std::size_t numBytes, __VA_ARGS__, SYCLCHECK_PROPERTIES); \
  template <typename T>                                                                                 \
  T *aligned_alloc##suffix(std::size_t alignment, std::size_t count, __VA_ARGS__, SYCLCHECK_PROPERTIES) \
      SYCLCHECK_OPAQUE

SYCLCHECK_ALLOCATORS(_device, const queue &syclQueue)
SYCLCHECK_ALLOCATORS(_device, const device &syclDevice, const context &syclContext)
SYCLCHECK_ALLOCATORS(_shared, const queue &syclQueue)
SYCLCHECK_ALLOCATORS(_shared, const device &syclDevice, const context &syclContext)
SYCLCHECK_ALLOCATORS(_host, const queue &syclQueue)
SYCLCHECK_ALLOCATORS(_host, const context &syclContext)
SYCLCHECK_ALLOCATORS(, const queue &syclQueue, usm::alloc kind)
SYCLCHECK_ALLOCATORS(, const device &syclDevice, const context &syclContext, usm::alloc kind)

#undef SYCLCHECK_ALLOCATORS

void free(void *ptr, const context &syclContext);
void free(void *ptr, const queue &syclQueue);
usm::alloc get_pointer_type(const void *ptr, const context &syclContext);
device get_pointer_device(const void *ptr, const context &syclContext);

template <typename T, usm::alloc AllocKind, std::size_t Alignment = 0> class usm_allocator {
public:
  using value_type = T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;
  template <typename U> struct rebind {
    using other = usm_allocator<U, AllocKind, Alignment>;
  };

  usm_allocator() = delete;
  usm_allocator(const context &syclContext, const device &syclDevice, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  usm_allocator(const queue &syclQueue, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  template <typename U> usm_allocator(const usm_allocator<U, AllocKind, Alignment> &other) noexcept SYCLCHECK_OPAQUE

  T *allocate(std::size_t count) SYCLCHECK_OPAQUE
  void deallocate(T *ptr, std::size_t count) SYCLCHECK_OPAQUE
  SYCLCHECK_PROPERTY_QUERIES

  template <typename U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator==(const usm_allocator<U, OtherKind, OtherAlignment> &other) const SYCLCHECK_OPAQUE
  template <typename U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator!=(const usm_allocator<U, OtherKind, OtherAlignment> &other) const SYCLCHECK_OPAQUE

private:
  context m_context;
  device m_device;
};

} // namespace sycl
