// std::hash for half and for the classes with reference semantics.

#define SYCLCHECK_HASH(...)                                                                             \
  struct std::hash<sycl::__VA_ARGS__> {                                                                 \
    std::size_t operator()(const sycl::__VA_ARGS__ &object) const SYCLCHECK_OPAQUE                      \
  };

template <> SYCLCHECK_HASH(half)
template <> SYCLCHECK_HASH(platform)
template <> SYCLCHECK_HASH(device)
template <> SYCLCHECK_HASH(context)
template <> SYCLCHECK_HASH(queue)
template <> SYCLCHECK_HASH(event)
template <> SYCLCHECK_HASH(kernel)
template <> SYCLCHECK_HASH(kernel_id)
template <> SYCLCHECK_HASH(stream)
template <> SYCLCHECK_HASH(sampler)
template <sycl::bundle_state State> SYCLCHECK_HASH(kernel_bundle<State>)
template <sycl::bundle_state State> SYCLCHECK_HASH(device_image<State>)
template <typename T, int Dims, typename AllocatorT> SYCLCHECK_HASH(buffer<T, Dims, AllocatorT>)
template <int Dims, typename AllocatorT> SYCLCHECK_HASH(image<Dims, AllocatorT>)
template <int Dims, typename AllocatorT> SYCLCHECK_HASH(sampled_image<Dims, AllocatorT>)
template <int Dims, typename AllocatorT> SYCLCHECK_HASH(unsampled_image<Dims, AllocatorT>)
template <typename T, int Dims, sycl::access_mode Mode, sycl::target Target, sycl::access::placeholder IsPlaceholder>
SYCLCHECK_HASH(accessor<T, Dims, Mode, Target, IsPlaceholder>)
template <typename T, int Dims, sycl::access_mode Mode> SYCLCHECK_HASH(host_accessor<T, Dims, Mode>)
template <typename T, int Dims> SYCLCHECK_HASH(local_accessor<T, Dims>)
template <typename T, int Dims, sycl::access_mode Mode, sycl::image_target Target>
SYCLCHECK_HASH(unsampled_image_accessor<T, Dims, Mode, Target>)
template <typename T, int Dims, sycl::access_mode Mode> SYCLCHECK_HASH(host_unsampled_image_accessor<T, Dims, Mode>)
template <typename T, int Dims, sycl::image_target Target> SYCLCHECK_HASH(sampled_image_accessor<T, Dims, Target>)
template <typename T, int Dims> SYCLCHECK_HASH(host_sampled_image_accessor<T, Dims>)

#undef SYCLCHECK_HASH
