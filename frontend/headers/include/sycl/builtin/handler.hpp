// The command group handler.

// Applies a macro to each kind of index space, with the item that its kernel
// receives. The dimensions are spelled out so that `64` and `{8, 8}` convert.
#define SYCLCHECK_EACH_SPACE(X)                                                                         \
  X(range<1>, item<1>) X(range<2>, item<2>) X(range<3>, item<3>)                                        \
  X(nd_range<Dimensions>, nd_item<Dimensions>, int Dimensions)
#define SYCLCHECK_NAMED(...) template <typename KernelName = detail::unnamed_kernel, __VA_ARGS__>

// The operations on accessors that handler and queue both have.
#define SYCLCHECK_ACCESSOR_PARAMETERS(side)                                                             \
  typename side##T, int side##Dims, access_mode side##Mode, target side##Target, access::placeholder side##Placeholder
#define SYCLCHECK_ACCESSOR(side) accessor<side##T, side##Dims, side##Mode, side##Target, side##Placeholder>
#define SYCLCHECK_ACCESSOR_OPERATIONS(Result)                                                           \
  template <SYCLCHECK_ACCESSOR_PARAMETERS(Src), typename DestT>                                         \
  Result copy(SYCLCHECK_ACCESSOR(Src) src, std::shared_ptr<DestT> dest) SYCLCHECK_OPAQUE                \
  template <SYCLCHECK_ACCESSOR_PARAMETERS(Src), typename DestT>                                         \
  Result copy(SYCLCHECK_ACCESSOR(Src) src, DestT *dest) SYCLCHECK_OPAQUE                                \
  template <typename SrcT, SYCLCHECK_ACCESSOR_PARAMETERS(Dest)>                                         \
  Result copy(std::shared_ptr<SrcT> src, SYCLCHECK_ACCESSOR(Dest) dest) SYCLCHECK_OPAQUE                \
  template <typename SrcT, SYCLCHECK_ACCESSOR_PARAMETERS(Dest)>                                         \
  Result copy(const SrcT *src, SYCLCHECK_ACCESSOR(Dest) dest) SYCLCHECK_OPAQUE                          \
  template <SYCLCHECK_ACCESSOR_PARAMETERS(Src), SYCLCHECK_ACCESSOR_PARAMETERS(Dest)>                    \
  Result copy(SYCLCHECK_ACCESSOR(Src) src, SYCLCHECK_ACCESSOR(Dest) dest) SYCLCHECK_OPAQUE              \
  template <SYCLCHECK_ACCESSOR_PARAMETERS(Dest)>                                                        \
  Result fill(SYCLCHECK_ACCESSOR(Dest) dest, const detail::exactly<DestT> &src) SYCLCHECK_OPAQUE        \
  template <SYCLCHECK_ACCESSOR_PARAMETERS(Src)> Result update_host(SYCLCHECK_ACCESSOR(Src) acc) SYCLCHECK_OPAQUE

namespace sycl {

#define SYCLCHECK_PARALLEL_FOR(Space, Item, ...)                                                        \
  SYCLCHECK_NAMED(__VA_ARGS__ __VA_OPT__(, ) typename... Rest)                                          \
  void parallel_for(Space space, const Rest &...rest) {                                                 \
    detail::launcher<KernelName, Item>::launch(rest...);                                                \
  }
#define SYCLCHECK_WITH_OFFSET(dims)                                                                     \
  SYCLCHECK_NAMED(typename KernelType)                                                                  \
  void parallel_for(range<dims> numWorkItems, id<dims> workItemOffset, const KernelType &kernelFunc) {  \
    detail::launcher<KernelName, item<dims>>::launch(kernelFunc);                                       \
  }

class handler : detail::host_object {
public:
  handler() = delete;
  handler(const handler &) = delete;
  handler &operator=(const handler &) = delete;

  template <SYCLCHECK_ACCESSOR_PARAMETERS(Src)> void require(SYCLCHECK_ACCESSOR(Src) acc) SYCLCHECK_OPAQUE
  void depends_on(event depEvent);
  void depends_on(const std::vector<event> &depEvents);
  template <typename T> void set_arg(int argIndex, T &&arg) SYCLCHECK_OPAQUE
  template <typename... Ts> void set_args(Ts &&...args) SYCLCHECK_OPAQUE

  SYCLCHECK_NAMED(typename KernelType) void single_task(const KernelType &kernelFunc) {
    detail::kernel_single_task<detail::kernel_name_t<KernelName, KernelType>, KernelType>(kernelFunc);
  }
  void single_task(const kernel &kernelObject);

  SYCLCHECK_EACH_SPACE(SYCLCHECK_PARALLEL_FOR)
  SYCLCHECK_WITH_OFFSET(1)
  SYCLCHECK_WITH_OFFSET(2)
  SYCLCHECK_WITH_OFFSET(3)

  SYCLCHECK_NAMED(typename KernelType, int Dimensions)
  void parallel_for_work_group(range<Dimensions> numWorkGroups, const KernelType &kernelFunc) {
    detail::kernel_parallel_for_work_group<detail::kernel_name_t<KernelName, KernelType>, KernelType,
                                           group<Dimensions>>(kernelFunc);
  }
  SYCLCHECK_NAMED(typename KernelType, int Dimensions)
  void parallel_for_work_group(range<Dimensions> numWorkGroups, range<Dimensions> workGroupSize,
                               const KernelType &kernelFunc) {
    parallel_for_work_group<KernelName>(numWorkGroups, kernelFunc);
  }

  // SYCL 1.2.1 lets a prebuilt kernel object come first.
  SYCLCHECK_NAMED(typename KernelType) void single_task(const kernel &, const KernelType &kernelFunc) {
    single_task<KernelName>(kernelFunc);
  }
  SYCLCHECK_NAMED(typename... Rest) void parallel_for(const kernel &, const Rest &...rest) {
    parallel_for<KernelName>(rest...);
  }
  SYCLCHECK_NAMED(typename... Rest) void parallel_for_work_group(const kernel &, const Rest &...rest) {
    parallel_for_work_group<KernelName>(rest...);
  }

  // Calling the task instantiates a generic one, and any kernel it launches.
  template <typename T> void host_task(T &&hostTaskCallable) {
    std::decay_t<T> task(std::forward<T>(hostTaskCallable));
    if constexpr (std::is_invocable_v<decltype((task))>)
      task();
    else
      task(detail::provided<interop_handle>());
  }

  void memcpy(void *dest, const void *src, std::size_t numBytes);
  void memset(void *ptr, int value, std::size_t numBytes);
  void prefetch(const void *ptr, std::size_t numBytes);
  void mem_advise(const void *ptr, std::size_t numBytes, int advice);
  template <typename T> void copy(const T *src, T *dest, std::size_t count) SYCLCHECK_OPAQUE
  template <typename T> void fill(void *ptr, const T &pattern, std::size_t count) SYCLCHECK_OPAQUE
  SYCLCHECK_ACCESSOR_OPERATIONS(void)

  void use_kernel_bundle(const kernel_bundle<bundle_state::executable> &execBundle);
  template <auto &SpecName> void set_specialization_constant(detail::specialized_t<SpecName> value) SYCLCHECK_OPAQUE
  template <auto &SpecName> detail::specialized_t<SpecName> get_specialization_constant() const SYCLCHECK_OPAQUE
};

#undef SYCLCHECK_PARALLEL_FOR
#undef SYCLCHECK_WITH_OFFSET

} // namespace sycl
