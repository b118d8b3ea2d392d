// Devices, how they are selected, and the platforms and contexts that hold them.
namespace sycl {

int default_selector_v(const device &dev);
int cpu_selector_v(const device &dev);
int gpu_selector_v(const device &dev);
int accelerator_selector_v(const device &dev);

namespace detail {

struct selector_by_aspect {
  int operator()(const device &dev) const;
};

template <typename DeviceSelector>
using when_selector = when<std::is_invocable_r_v<int, const DeviceSelector &, const device &>>;

} // namespace detail

detail::selector_by_aspect aspect_selector(const std::vector<aspect> &aspectList,
                                           const std::vector<aspect> &denyList = {});
template <typename... AspectList, detail::when<(std::is_same_v<AspectList, aspect> && ...)> = 0>
detail::selector_by_aspect aspect_selector(aspect first, AspectList... others);
template <aspect... AspectList> detail::selector_by_aspect aspect_selector();

// SYCL 1.2.1's selectors.
class device_selector {
public:
  virtual ~device_selector();
  virtual device select_device() const;
  virtual int operator()(const device &dev) const = 0;
};

#define SYCLCHECK_SELECTOR(name)                                                                        \
  class name : public device_selector {                                                                 \
  public:                                                                                               \
    int operator()(const device &dev) const override;                                                   \
  };
SYCLCHECK_SELECTOR(default_selector)
SYCLCHECK_SELECTOR(cpu_selector)
SYCLCHECK_SELECTOR(gpu_selector)
SYCLCHECK_SELECTOR(accelerator_selector)
SYCLCHECK_SELECTOR(host_selector)
#undef SYCLCHECK_SELECTOR

// No device is known, so none is ruled out and nothing is promised.
template <aspect Aspect> struct any_device_has : std::true_type {};
template <aspect Aspect> struct all_devices_have : std::false_type {};
template <aspect Aspect> inline constexpr bool any_device_has_v = any_device_has<Aspect>::value;
template <aspect Aspect> inline constexpr bool all_devices_have_v = all_devices_have<Aspect>::value;

class device : detail::host_object {
public:
  device();
  template <typename DeviceSelector, detail::when_selector<DeviceSelector> = 0>
  explicit device(const DeviceSelector &deviceSelector) SYCLCHECK_OPAQUE

  bool is_cpu() const;
  bool is_gpu() const;
  bool is_accelerator() const;
  platform get_platform() const;
  bool has(aspect asp) const;
  bool has_extension(const std::string &extension) const;
  template <info::partition_property Prop> std::vector<device> create_sub_devices(std::size_t count) const;
  template <info::partition_property Prop>
  std::vector<device> create_sub_devices(const std::vector<std::size_t> &counts) const;
  template <info::partition_property Prop>
  std::vector<device> create_sub_devices(info::partition_affinity_domain affinityDomain) const;
  static std::vector<device> get_devices(info::device_type type = info::device_type::all);
  SYCLCHECK_INFO_QUERIES
  SYCLCHECK_EQUALITY(device)
};

class platform : detail::host_object {
public:
  platform();
  template <typename DeviceSelector, detail::when_selector<DeviceSelector> = 0>
  explicit platform(const DeviceSelector &deviceSelector) SYCLCHECK_OPAQUE

  std::vector<device> get_devices(info::device_type type = info::device_type::all) const;
  bool has(aspect asp) const;
  bool has_extension(const std::string &extension) const;
  static std::vector<platform> get_platforms();
  SYCLCHECK_INFO_QUERIES
  SYCLCHECK_EQUALITY(platform)
};

class context : detail::host_object {
public:
  explicit context(SYCLCHECK_PROPERTIES);
  explicit context(const async_handler &asyncHandler, SYCLCHECK_PROPERTIES);
  explicit context(const device &dev, SYCLCHECK_PROPERTIES);
  explicit context(const device &dev, const async_handler &asyncHandler, SYCLCHECK_PROPERTIES);
  explicit context(const platform &plt, SYCLCHECK_PROPERTIES);
  explicit context(const platform &plt, const async_handler &asyncHandler, SYCLCHECK_PROPERTIES);
  explicit context(const std::vector<device> &deviceList, SYCLCHECK_PROPERTIES);
  explicit context(const std::vector<device> &deviceList, const async_handler &asyncHandler, SYCLCHECK_PROPERTIES);

  platform get_platform() const;
  std::vector<device> get_devices() const;
  SYCLCHECK_INFO_QUERIES
  SYCLCHECK_PROPERTY_QUERIES
  SYCLCHECK_EQUALITY(context)
};

} // namespace sycl
