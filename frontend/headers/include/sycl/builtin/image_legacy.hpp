// SYCL 1.2.1's images, samplers and image accessors.
namespace sycl {

enum class image_channel_order { a, r, rx, rg, rgx, ra, rgb, rgbx, rgba, argb, bgra, intensity, luminance, abgr };
enum class image_channel_type {
  snorm_int8,
  snorm_int16,
  unorm_int8,
  unorm_int16,
  unorm_short_565,
  unorm_short_555,
  unorm_int_101010,
  signed_int8,
  signed_int16,
  signed_int32,
  unsigned_int8,
  unsigned_int16,
  unsigned_int32,
  fp16,
  fp32
};

// A kernel may capture one, so it is not a host_object.
class sampler {
public:
  sampler(coordinate_normalization_mode normalizationMode, addressing_mode addressingMode,
          filtering_mode filteringMode, SYCLCHECK_PROPERTIES);
  addressing_mode get_addressing_mode() const;
  filtering_mode get_filtering_mode() const;
  coordinate_normalization_mode get_coordinate_normalization_mode() const;
  SYCLCHECK_PROPERTY_QUERIES
  SYCLCHECK_EQUALITY(sampler)

private:
  void *m_sampler;
};

namespace detail {

template <typename DataT, int Dimensions, access_mode Mode>
class legacy_image_access : public image_access<DataT, Mode> {
public:
  using image_access<DataT, Mode>::read;
  template <typename CoordT> DataT read(const CoordT &coords, const sampler &smpl) const;
  std::size_t get_count() const;
  range<Dimensions> get_range() const;
};

} // namespace detail

template <typename DataT, int Dimensions, access_mode AccessMode, access::placeholder isPlaceholder>
class accessor<DataT, Dimensions, AccessMode, target::image, isPlaceholder>
    : public detail::legacy_image_access<DataT, Dimensions, AccessMode> {
public:
  template <typename AllocatorT>
  accessor(image<Dimensions, AllocatorT> &imageRef, handler &cgh, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  SYCLCHECK_EQUALITY(accessor)
};

template <typename DataT, int Dimensions, access_mode AccessMode, access::placeholder isPlaceholder>
class accessor<DataT, Dimensions, AccessMode, target::host_image, isPlaceholder>
    : public detail::legacy_image_access<DataT, Dimensions, AccessMode> {
public:
  template <typename AllocatorT> accessor(image<Dimensions, AllocatorT> &imageRef, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  SYCLCHECK_EQUALITY(accessor)
};

template <typename DataT, int Dimensions, access_mode AccessMode, access::placeholder isPlaceholder>
class accessor<DataT, Dimensions, AccessMode, target::image_array, isPlaceholder>
    : public detail::legacy_image_access<DataT, Dimensions + 1, AccessMode> {
public:
  template <typename AllocatorT>
  accessor(image<Dimensions + 1, AllocatorT> &imageRef, handler &cgh, SYCLCHECK_PROPERTIES) SYCLCHECK_OPAQUE
  detail::legacy_image_access<DataT, Dimensions, AccessMode> operator[](std::size_t index) const;
  SYCLCHECK_EQUALITY(accessor)
};

#define SYCLCHECK_FORMAT image_channel_order order, image_channel_type type

template <int Dimensions, typename AllocatorT> class image : public detail::writable_image<Dimensions, AllocatorT> {
public:
  SYCLCHECK_IMAGE_CONSTRUCTORS(image, SYCLCHECK_FORMAT)
  SYCLCHECK_IMAGE_CONSTRUCTORS(image, const void *hostPointer, SYCLCHECK_FORMAT)
  SYCLCHECK_IMAGE_CONSTRUCTORS(image, const std::shared_ptr<void> &hostPointer, SYCLCHECK_FORMAT)

  std::size_t get_size() const SYCLCHECK_OPAQUE
  std::size_t get_count() const SYCLCHECK_OPAQUE
  template <typename DataT, access_mode Mode>
  accessor<DataT, Dimensions, Mode, target::image> get_access(handler &cgh) SYCLCHECK_OPAQUE
  template <typename DataT, access_mode Mode>
  accessor<DataT, Dimensions, Mode, target::host_image> get_access() SYCLCHECK_OPAQUE
  SYCLCHECK_EQUALITY(image)
};

#undef SYCLCHECK_FORMAT

} // namespace sycl
