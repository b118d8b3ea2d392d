// Sampled and unsampled images, and their accessors.
namespace sycl {

enum class image_format {
  r8g8b8a8_unorm,
  r16g16b16a16_unorm,
  r8g8b8a8_sint,
  r16g16b16a16_sint,
  r32b32g32a32_sint,
  r8g8b8a8_uint,
  r16g16b16a16_uint,
  r32b32g32a32_uint,
  r16b16g16a16_sfloat,
  r32g32b32a32_sfloat,
  b8g8r8a8_unorm
};
enum class addressing_mode { mirrored_repeat, repeat, clamp_to_edge, clamp, none };
enum class filtering_mode { nearest, linear };
enum class coordinate_normalization_mode { normalized, unnormalized };

struct image_sampler {
  addressing_mode addressing;
  coordinate_normalization_mode coordinate;
  filtering_mode filtering;
};

namespace detail {

template <int Dimensions> using pitch_t = range<at_least_one(Dimensions - 1)>;

template <int Dimensions, typename AllocatorT> class image_base : host_object {
public:
  range<Dimensions> get_range() const SYCLCHECK_OPAQUE
  pitch_t<Dimensions> get_pitch() const SYCLCHECK_OPAQUE
  std::size_t size() const noexcept SYCLCHECK_OPAQUE
  std::size_t byte_size() const noexcept SYCLCHECK_OPAQUE
  AllocatorT get_allocator() const SYCLCHECK_OPAQUE
  SYCLCHECK_PROPERTY_QUERIES
};

template <int Dimensions, typename AllocatorT> class writable_image : public image_base<Dimensions, AllocatorT> {
public:
  template <typename Destination = std::nullptr_t> void set_final_data(Destination finalData = nullptr) SYCLCHECK_OPAQUE
  void set_write_back(bool flag = true) SYCLCHECK_OPAQUE
};

template <typename DataT, access_mode Mode> class image_access {
public:
  using value_type = accessed_t<DataT, Mode>;
  using reference = value_type &;
  using const_reference = const DataT &;

  std::size_t size() const noexcept;
  template <typename CoordT> std::remove_const_t<DataT> read(const CoordT &coords) const noexcept;
  template <typename CoordT> void write(const CoordT &coords, const DataT &color) const;
  SYCLCHECK_PROPERTY_QUERIES

private:
  void *m_image;
};

} // namespace detail

template <typename DataT, int Dimensions, access_mode AccessMode, image_target AccessTarget = image_target::device>
class unsampled_image_accessor : public detail::image_access<DataT, AccessMode> {
public:
  template <typename AllocatorT>
  unsampled_image_accessor(unsampled_image<Dimensions, AllocatorT> &imageRef, handler &cgh, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  SYCLCHECK_EQUALITY(unsampled_image_accessor)
};

template <typename DataT, int Dimensions = 1, access_mode AccessMode = detail::default_mode<DataT>>
class host_unsampled_image_accessor : public detail::image_access<DataT, AccessMode>, detail::host_object {
public:
  template <typename AllocatorT>
  host_unsampled_image_accessor(unsampled_image<Dimensions, AllocatorT> &imageRef, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  SYCLCHECK_EQUALITY(host_unsampled_image_accessor)
};

template <typename DataT, int Dimensions, image_target AccessTarget = image_target::device>
class sampled_image_accessor : public detail::image_access<DataT, access_mode::read> {
public:
  template <typename AllocatorT>
  sampled_image_accessor(sampled_image<Dimensions, AllocatorT> &imageRef, handler &cgh, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  SYCLCHECK_EQUALITY(sampled_image_accessor)
};

template <typename DataT, int Dimensions>
class host_sampled_image_accessor : public detail::image_access<DataT, access_mode::read>, detail::host_object {
public:
  template <typename AllocatorT>
  host_sampled_image_accessor(sampled_image<Dimensions, AllocatorT> &imageRef, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  SYCLCHECK_EQUALITY(host_sampled_image_accessor)
};

// An image's constructors: these parameters, the range, and perhaps a pitch.
#define SYCLCHECK_IMAGE_CONSTRUCTORS(name, ...)                                                         \
  SYCLCHECK_WITH_ALLOCATOR(name, __VA_ARGS__, const range<Dimensions> &rangeRef)                        \
  SYCLCHECK_WITH_ALLOCATOR(name, __VA_ARGS__, const range<Dimensions> &rangeRef,                        \
                           const detail::pitch_t<Dimensions> &pitch)

template <int Dimensions, typename AllocatorT>
class unsampled_image : public detail::writable_image<Dimensions, AllocatorT> {
public:
  SYCLCHECK_IMAGE_CONSTRUCTORS(unsampled_image, image_format format)
  SYCLCHECK_IMAGE_CONSTRUCTORS(unsampled_image, void *hostPointer, image_format format)
  SYCLCHECK_IMAGE_CONSTRUCTORS(unsampled_image, const std::shared_ptr<void> &hostPointer, image_format format)

  template <typename DataT, access_mode Mode = detail::default_mode<DataT>, image_target Targ = image_target::device>
  unsampled_image_accessor<DataT, Dimensions, Mode, Targ> get_access(handler &cgh, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  template <typename DataT, access_mode Mode = detail::default_mode<DataT>>
  host_unsampled_image_accessor<DataT, Dimensions, Mode> get_host_access(SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  SYCLCHECK_EQUALITY(unsampled_image)
};

template <int Dimensions, typename AllocatorT> class sampled_image : public detail::image_base<Dimensions, AllocatorT> {
public:
  SYCLCHECK_IMAGE_CONSTRUCTORS(sampled_image, const void *hostPointer, image_format format, image_sampler sampler)
  SYCLCHECK_IMAGE_CONSTRUCTORS(sampled_image, const std::shared_ptr<const void> &hostPointer, image_format format,
                               image_sampler sampler)

  template <typename DataT, image_target Targ = image_target::device>
  sampled_image_accessor<DataT, Dimensions, Targ> get_access(handler &cgh, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  template <typename DataT>
  host_sampled_image_accessor<DataT, Dimensions> get_host_access(SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  SYCLCHECK_EQUALITY(sampled_image)
};

} // namespace sycl
