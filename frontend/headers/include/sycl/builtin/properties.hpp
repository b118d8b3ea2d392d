// Properties, and the lists that carry them to constructors.
namespace sycl {
namespace detail {

struct property_base {};

enum class property_owner { none, queue, buffer, image, accessor, reduction };
template <property_owner Owner> struct property_for : property_base {};

template <typename SyclObject> inline constexpr auto owner_kind = property_owner::none;
template <> inline constexpr auto owner_kind<queue> = property_owner::queue;
template <typename T, int Dimensions, typename AllocatorT>
inline constexpr auto owner_kind<buffer<T, Dimensions, AllocatorT>> = property_owner::buffer;
template <int Dimensions, typename AllocatorT>
inline constexpr auto owner_kind<unsampled_image<Dimensions, AllocatorT>> = property_owner::image;
template <int Dimensions, typename AllocatorT>
inline constexpr auto owner_kind<sampled_image<Dimensions, AllocatorT>> = property_owner::image;
template <typename T, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder>
inline constexpr auto owner_kind<accessor<T, Dimensions, Mode, Target, IsPlaceholder>> = property_owner::accessor;
template <typename T, int Dimensions, access_mode Mode>
inline constexpr auto owner_kind<host_accessor<T, Dimensions, Mode>> = property_owner::accessor;

} // namespace detail

template <typename Property>
struct is_property : std::is_convertible<std::add_pointer_t<Property>, const detail::property_base *> {};
template <typename Property> inline constexpr bool is_property_v = is_property<Property>::value;

template <typename Property, typename SyclObject>
struct is_property_of
    : std::is_convertible<std::add_pointer_t<Property>, const detail::property_for<detail::owner_kind<SyclObject>> *> {};
template <typename Property, typename SyclObject>
inline constexpr bool is_property_of_v = is_property_of<Property, SyclObject>::value;

// The members of every class that is constructed with a property list.
#define SYCLCHECK_PROPERTY_QUERIES                                                                      \
  template <typename Property> bool has_property() const noexcept SYCLCHECK_OPAQUE                      \
  template <typename Property> Property get_property() const SYCLCHECK_OPAQUE
// The last parameter of such a constructor.
#define SYCLCHECK_PROPERTIES const property_list &propList = {}

class property_list {
public:
  template <typename... Properties, detail::when<(is_property_v<Properties> && ...)> = 0>
  property_list(Properties... props) SYCLCHECK_OPAQUE
  property_list(const property_list &other);
  property_list &operator=(const property_list &other);
  ~property_list();
  SYCLCHECK_PROPERTY_QUERIES
};

namespace property {

#define SYCLCHECK_FLAG(name, owner)                                                                     \
  struct name : detail::property_for<detail::property_owner::owner> {};
#ifndef SYCLCHECK_ALL_STANDARD_HEADERS
#define SYCLCHECK_MUTEX_MEMBERS
#else
#define SYCLCHECK_MUTEX_MEMBERS                                                                         \
  use_mutex(std::mutex &mutexRef);                                                                      \
  std::mutex *get_mutex_ptr() const;
#endif
#define SYCLCHECK_MEMORY_PROPERTIES(owner)                                                              \
  SYCLCHECK_FLAG(use_host_ptr, owner)                                                                   \
  struct use_mutex : detail::property_for<detail::property_owner::owner> {                              \
    SYCLCHECK_MUTEX_MEMBERS                                                                             \
  };                                                                                                    \
  struct context_bound : detail::property_for<detail::property_owner::owner> {                          \
    context_bound(context boundContext);                                                                \
    context get_context() const;                                                                        \
  };

SYCLCHECK_FLAG(no_init, accessor)
namespace queue {
SYCLCHECK_FLAG(enable_profiling, queue)
SYCLCHECK_FLAG(in_order, queue)
} // namespace queue
namespace reduction {
SYCLCHECK_FLAG(initialize_to_identity, reduction)
}
namespace buffer {
SYCLCHECK_MEMORY_PROPERTIES(buffer)
}
namespace image {
SYCLCHECK_MEMORY_PROPERTIES(image)
}

#undef SYCLCHECK_FLAG
#undef SYCLCHECK_MUTEX_MEMBERS
#undef SYCLCHECK_MEMORY_PROPERTIES

} // namespace property

inline constexpr property::no_init no_init{};

} // namespace sycl
