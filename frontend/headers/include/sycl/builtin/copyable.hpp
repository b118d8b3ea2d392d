// Which types may be copied to a device.
namespace sycl {

template <typename T> struct is_device_copyable : std::is_trivially_copyable<T> {};
template <typename T> inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

namespace detail {
template <typename... Ts> using all_device_copyable = std::bool_constant<(is_device_copyable<Ts>::value && ...)>;
}

template <typename T> struct is_device_copyable<const T> : is_device_copyable<T> {};
template <typename T, std::size_t Size> struct is_device_copyable<T[Size]> : is_device_copyable<T> {};
template <typename T, std::size_t Size> struct is_device_copyable<const T[Size]> : is_device_copyable<T> {};

template <typename T, std::size_t Size>
struct is_device_copyable<std::array<T, Size>> : std::bool_constant<Size == 0 || is_device_copyable<T>::value> {};
template <typename T> struct is_device_copyable<std::optional<T>> : is_device_copyable<T> {};
template <typename T1, typename T2>
struct is_device_copyable<std::pair<T1, T2>> : detail::all_device_copyable<T1, T2> {};
template <typename... Ts> struct is_device_copyable<std::tuple<Ts...>> : detail::all_device_copyable<Ts...> {};
template <typename... Ts> struct is_device_copyable<std::variant<Ts...>> : detail::all_device_copyable<Ts...> {};
template <typename T, std::size_t Size> struct is_device_copyable<marray<T, Size>> : is_device_copyable<T> {};

} // namespace sycl
