// Kernel objects and bundles.
namespace sycl {

class kernel_id : detail::host_object {
public:
  kernel_id() = delete;
  const char *get_name() const noexcept;
  SYCLCHECK_EQUALITY(kernel_id)
};

class kernel : detail::host_object {
public:
  kernel() = delete;
  context get_context() const;
  kernel_bundle<bundle_state::executable> get_kernel_bundle() const;
  template <typename Param> typename Param::return_type get_info(const device &dev) const;
  SYCLCHECK_INFO_QUERIES
  SYCLCHECK_EQUALITY(kernel)
};

template <bundle_state State> class device_image : detail::host_object {
public:
  device_image() = delete;
  bool has_kernel(const kernel_id &kernelId) const noexcept;
  bool has_kernel(const kernel_id &kernelId, const device &dev) const noexcept;
  SYCLCHECK_EQUALITY(device_image)
};

template <bundle_state State> class kernel_bundle : detail::host_object {
public:
  using device_image_iterator = const device_image<State> *;

  kernel_bundle() = delete;
  bool empty() const noexcept;
  backend get_backend() const noexcept;
  context get_context() const noexcept;
  std::vector<device> get_devices() const noexcept;
  bool has_kernel(const kernel_id &kernelId) const noexcept;
  bool has_kernel(const kernel_id &kernelId, const device &dev) const noexcept;
  template <typename KernelName> bool has_kernel() const noexcept SYCLCHECK_OPAQUE
  template <typename KernelName> bool has_kernel(const device &dev) const noexcept SYCLCHECK_OPAQUE
  std::vector<kernel_id> get_kernel_ids() const;
  kernel get_kernel(const kernel_id &kernelId) const;
  template <typename KernelName> kernel get_kernel() const SYCLCHECK_OPAQUE

  bool contains_specialization_constants() const noexcept;
  bool native_specialization_constant() const noexcept;
  template <auto &SpecName> bool has_specialization_constant() const noexcept SYCLCHECK_OPAQUE
  template <auto &SpecName> void set_specialization_constant(detail::specialized_t<SpecName> value) SYCLCHECK_OPAQUE
  template <auto &SpecName> detail::specialized_t<SpecName> get_specialization_constant() const SYCLCHECK_OPAQUE

  device_image_iterator begin() const;
  device_image_iterator end() const;
  SYCLCHECK_EQUALITY(kernel_bundle)
};

template <typename KernelName> kernel_id get_kernel_id() SYCLCHECK_OPAQUE
std::vector<kernel_id> get_kernel_ids();
bool is_compatible(const std::vector<kernel_id> &kernelIds, const device &dev);
template <typename KernelName> bool is_compatible(const device &dev) SYCLCHECK_OPAQUE

// The ways to ask for a bundle: by context, with or without a list of devices.
#define SYCLCHECK_LOOKUPS(...)                                                                          \
  template <bundle_state State> kernel_bundle<State> get_kernel_bundle(__VA_ARGS__);                    \
  template <bundle_state State>                                                                         \
  kernel_bundle<State> get_kernel_bundle(__VA_ARGS__, const std::vector<kernel_id> &kernelIds);         \
  template <typename KernelName, bundle_state State>                                                    \
  kernel_bundle<State> get_kernel_bundle(__VA_ARGS__) SYCLCHECK_OPAQUE                                  \
  template <bundle_state State, typename Selector,                                                      \
            detail::when<std::is_invocable_v<Selector &, const device_image<State> &>> = 0>             \
  kernel_bundle<State> get_kernel_bundle(__VA_ARGS__, Selector selector) SYCLCHECK_OPAQUE               \
  template <bundle_state State> bool has_kernel_bundle(__VA_ARGS__);                                    \
  template <bundle_state State> bool has_kernel_bundle(__VA_ARGS__, const std::vector<kernel_id> &kernelIds); \
  template <typename KernelName, bundle_state State> bool has_kernel_bundle(__VA_ARGS__) SYCLCHECK_OPAQUE
SYCLCHECK_LOOKUPS(const context &ctxt)
SYCLCHECK_LOOKUPS(const context &ctxt, const std::vector<device> &devs)
#undef SYCLCHECK_LOOKUPS

template <bundle_state State> kernel_bundle<State> join(const std::vector<kernel_bundle<State>> &bundles);

#define SYCLCHECK_STEP(name, state, ...)                                                                \
  kernel_bundle<bundle_state::state> name(const __VA_ARGS__ &from, SYCLCHECK_PROPERTIES);               \
  kernel_bundle<bundle_state::state> name(const __VA_ARGS__ &from, const std::vector<device> &devs,     \
                                          SYCLCHECK_PROPERTIES);
SYCLCHECK_STEP(compile, object, kernel_bundle<bundle_state::input>)
SYCLCHECK_STEP(link, executable, kernel_bundle<bundle_state::object>)
SYCLCHECK_STEP(link, executable, std::vector<kernel_bundle<bundle_state::object>>)
SYCLCHECK_STEP(build, executable, kernel_bundle<bundle_state::input>)
#undef SYCLCHECK_STEP

} // namespace sycl
