// The queue class and its shortcuts.
namespace sycl {

#define SYCLCHECK_FROM_SELECTOR(...)                                                                    \
  template <typename DeviceSelector, detail::when_selector<DeviceSelector> = 0>                         \
  explicit queue(__VA_ARGS__, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE

#define SYCLCHECK_SINGLE_TASK(...)                                                                      \
  SYCLCHECK_NAMED(typename KernelType) event single_task(__VA_ARGS__) {                                 \
    detail::provided<handler &>().single_task<KernelName>(kernelFunc);                                  \
    return {};                                                                                          \
  }
#define SYCLCHECK_FORWARD_PARALLEL_FOR                                                                  \
  {                                                                                                     \
    detail::provided<handler &>().parallel_for<KernelName>(space, rest...);                             \
    return {};                                                                                          \
  }
#define SYCLCHECK_PARALLEL_FOR(Space, Item, ...)                                                        \
  SYCLCHECK_NAMED(__VA_ARGS__ __VA_OPT__(, ) typename... Rest)                                          \
  event parallel_for(Space space, const Rest &...rest) SYCLCHECK_FORWARD_PARALLEL_FOR                   \
  SYCLCHECK_NAMED(__VA_ARGS__ __VA_OPT__(, ) typename... Rest)                                          \
  event parallel_for(Space space, event depEvent, const Rest &...rest) SYCLCHECK_FORWARD_PARALLEL_FOR   \
  SYCLCHECK_NAMED(__VA_ARGS__ __VA_OPT__(, ) typename... Rest)                                          \
  event parallel_for(Space space, const std::vector<event> &depEvents, const Rest &...rest)             \
      SYCLCHECK_FORWARD_PARALLEL_FOR

// A memory operation, alone and after one event or several.
#define SYCLCHECK_OPERATION(head, ...)                                                                  \
  head(__VA_ARGS__) SYCLCHECK_OPAQUE                                                                    \
  head(__VA_ARGS__, event depEvent) SYCLCHECK_OPAQUE                                                    \
  head(__VA_ARGS__, const std::vector<event> &depEvents) SYCLCHECK_OPAQUE

class queue : detail::host_object {
public:
  explicit queue(SYCLCHECK_PROPERTIES);
  explicit queue(const async_handler &asyncHandler, SYCLCHECK_PROPERTIES);
  explicit queue(const device &syclDevice, SYCLCHECK_PROPERTIES);
  explicit queue(const device &syclDevice, const async_handler &asyncHandler, SYCLCHECK_PROPERTIES);
  explicit queue(const context &syclContext, const device &syclDevice, SYCLCHECK_PROPERTIES);
  explicit queue(const context &syclContext, const device &syclDevice, const async_handler &asyncHandler,
                 SYCLCHECK_PROPERTIES);
  SYCLCHECK_FROM_SELECTOR(const DeviceSelector &deviceSelector)
  SYCLCHECK_FROM_SELECTOR(const DeviceSelector &deviceSelector, const async_handler &asyncHandler)
  SYCLCHECK_FROM_SELECTOR(const context &syclContext, const DeviceSelector &deviceSelector)
  SYCLCHECK_FROM_SELECTOR(const context &syclContext, const DeviceSelector &deviceSelector,
                          const async_handler &asyncHandler)
  // SYCL 1.2.1's form is not explicit.
  queue(const device_selector &deviceSelector, SYCLCHECK_PROPERTIES);

  context get_context() const;
  device get_device() const;
  bool is_in_order() const;
  void wait();
  void wait_and_throw();
  void throw_asynchronous();
  SYCLCHECK_INFO_QUERIES
  SYCLCHECK_PROPERTY_QUERIES
  SYCLCHECK_EQUALITY(queue)

  // Calling the command group instantiates a generic one, and so its kernels.
  template <typename T> event submit(T cgf) {
    cgf(detail::provided<handler &>());
    return {};
  }
  template <typename T> event submit(T cgf, const queue &secondaryQueue) { return submit<T &>(cgf); }

  SYCLCHECK_SINGLE_TASK(const KernelType &kernelFunc)
  SYCLCHECK_SINGLE_TASK(event depEvent, const KernelType &kernelFunc)
  SYCLCHECK_SINGLE_TASK(const std::vector<event> &depEvents, const KernelType &kernelFunc)
  SYCLCHECK_EACH_SPACE(SYCLCHECK_PARALLEL_FOR)

  SYCLCHECK_OPERATION(event memcpy, void *dest, const void *src, std::size_t numBytes)
  SYCLCHECK_OPERATION(event memset, void *ptr, int value, std::size_t numBytes)
  SYCLCHECK_OPERATION(event prefetch, const void *ptr, std::size_t numBytes)
  SYCLCHECK_OPERATION(event mem_advise, const void *ptr, std::size_t numBytes, int advice)
  SYCLCHECK_OPERATION(template <typename T> event copy, const T *src, T *dest, std::size_t count)
  SYCLCHECK_OPERATION(template <typename T> event fill, void *ptr, const T &pattern, std::size_t count)
  SYCLCHECK_ACCESSOR_OPERATIONS(event)
};

#undef SYCLCHECK_FROM_SELECTOR
#undef SYCLCHECK_SINGLE_TASK
#undef SYCLCHECK_FORWARD_PARALLEL_FOR
#undef SYCLCHECK_PARALLEL_FOR
#undef SYCLCHECK_OPERATION

} // namespace sycl
