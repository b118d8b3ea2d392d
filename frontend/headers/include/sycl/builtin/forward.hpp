// The classes that are named before they are defined, with their default
// template arguments.
namespace sycl {

using byte = std::uint8_t;

namespace detail {

class half;
// The dialect reads the vector from argument 0 and the indexes from argument 4.
template <typename VecT, typename DataT, typename, typename, int... Indexes> class SwizzleOp;

template <typename DataT>
inline constexpr access_mode default_mode = std::is_const_v<DataT> ? access_mode::read : access_mode::read_write;

} // namespace detail

using half = detail::half;
template <typename DataT, int NumElements> class vec;
template <typename DataT, std::size_t NumElements> class marray;

template <int Dimensions = 1> class range;
template <int Dimensions = 1> class id;
template <int Dimensions = 1, bool WithOffset = true> class item;
template <int Dimensions = 1> class nd_range;
template <int Dimensions = 1> class nd_item;
template <int Dimensions = 1> class h_item;
template <int Dimensions = 1> class group;
class sub_group;

class context;
class device;
class event;
class handler;
class kernel;
class kernel_id;
class platform;
class queue;
template <bundle_state State> class kernel_bundle;

template <typename T> class buffer_allocator;
using image_allocator = buffer_allocator<byte>;
template <typename T, int Dimensions = 1, typename AllocatorT = buffer_allocator<std::remove_const_t<T>>>
class buffer;
template <int Dimensions = 1, typename AllocatorT = image_allocator> class unsampled_image;
template <int Dimensions = 1, typename AllocatorT = image_allocator> class sampled_image;
template <int Dimensions = 1, typename AllocatorT = image_allocator> class image;

template <typename DataT, int Dimensions = 1, access_mode AccessMode = detail::default_mode<DataT>,
          target AccessTarget = target::device, access::placeholder isPlaceholder = access::placeholder::false_t>
class accessor;
template <typename DataT, int Dimensions = 1, access_mode AccessMode = detail::default_mode<DataT>>
class host_accessor;
template <typename DataT, int Dimensions = 1> class local_accessor;

template <typename ElementType, access::address_space Space,
          access::decorated DecorateAddress = access::decorated::legacy>
class multi_ptr;

} // namespace sycl
