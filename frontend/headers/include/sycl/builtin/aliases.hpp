// Short names of scalar, vec and marray types, and SYCL 1.2.1's names for
// standard classes.
namespace sycl {

#define SYCLCHECK_SIZES(Template, name, T)                                                              \
  using name##2 = Template<T, 2>;                                                                       \
  using name##3 = Template<T, 3>;                                                                       \
  using name##4 = Template<T, 4>;                                                                       \
  using name##8 = Template<T, 8>;                                                                       \
  using name##16 = Template<T, 16>;
#define SYCLCHECK_TYPE(name, T)                                                                         \
  SYCLCHECK_SIZES(vec, name, T)                                                                         \
  SYCLCHECK_SIZES(marray, m##name, T)                                                                   \
  namespace opencl {                                                                                    \
  using cl_##name = T;                                                                                  \
  }                                                                                                     \
  using opencl::cl_##name;                                                                              \
  SYCLCHECK_SIZES(vec, cl_##name, T)

SYCLCHECK_TYPE(char, std::int8_t)
SYCLCHECK_TYPE(uchar, std::uint8_t)
SYCLCHECK_TYPE(short, std::int16_t)
SYCLCHECK_TYPE(ushort, std::uint16_t)
SYCLCHECK_TYPE(int, std::int32_t)
SYCLCHECK_TYPE(uint, std::uint32_t)
SYCLCHECK_TYPE(long, std::int64_t)
SYCLCHECK_TYPE(ulong, std::uint64_t)
SYCLCHECK_TYPE(half, half)
SYCLCHECK_TYPE(float, float)
SYCLCHECK_TYPE(double, double)
SYCLCHECK_SIZES(marray, mbool, bool)

namespace opencl {
using cl_bool = bool;
}
using opencl::cl_bool;

using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;
SYCLCHECK_SIZES(vec, schar, schar)
SYCLCHECK_SIZES(vec, longlong, longlong)
SYCLCHECK_SIZES(vec, ulonglong, ulonglong)

#undef SYCLCHECK_SIZES
#undef SYCLCHECK_TYPE

template <typename T, typename Allocator = std::allocator<T>> using vector_class = std::vector<T, Allocator>;
template <typename Signature> using function_class = std::function<Signature>;
template <typename T> using unique_ptr_class = std::unique_ptr<T>;
template <typename T> using shared_ptr_class = std::shared_ptr<T>;
template <typename T> using weak_ptr_class = std::weak_ptr<T>;
template <typename T> using hash_class = std::hash<T>;
using string_class = std::string;
#ifdef SYCLCHECK_ALL_STANDARD_HEADERS
using mutex_class = std::mutex;
#endif
using exception_ptr_class = std::exception_ptr;

} // namespace sycl
