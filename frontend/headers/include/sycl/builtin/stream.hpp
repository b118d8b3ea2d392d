// Output from kernels.
namespace sycl {

enum class stream_manipulator {
  flush,
  dec,
  hex,
  oct,
  noshowbase,
  showbase,
  noshowpos,
  showpos,
  endl,
  fixed,
  scientific,
  hexfloat,
  defaultfloat
};

inline constexpr auto flush = stream_manipulator::flush;
inline constexpr auto dec = stream_manipulator::dec;
inline constexpr auto hex = stream_manipulator::hex;
inline constexpr auto oct = stream_manipulator::oct;
inline constexpr auto noshowbase = stream_manipulator::noshowbase;
inline constexpr auto showbase = stream_manipulator::showbase;
inline constexpr auto noshowpos = stream_manipulator::noshowpos;
inline constexpr auto showpos = stream_manipulator::showpos;
inline constexpr auto endl = stream_manipulator::endl;
inline constexpr auto fixed = stream_manipulator::fixed;
inline constexpr auto scientific = stream_manipulator::scientific;
inline constexpr auto hexfloat = stream_manipulator::hexfloat;
inline constexpr auto defaultfloat = stream_manipulator::defaultfloat;

// As in the specification and DPC++, these two are directly in sycl.
class __precision_manipulator__ {
  int m_precision;
};
class __width_manipulator__ {
  int m_width;
};
__precision_manipulator__ setprecision(int precision);
__width_manipulator__ setw(int width);

class stream {
public:
  stream(std::size_t totalBufferSize, std::size_t workItemBufferSize, handler &cgh, SYCLCHECK_PROPERTIES);

  std::size_t size() const noexcept;
  std::size_t get_size() const;
  std::size_t get_work_item_buffer_size() const;
  std::size_t get_max_statement_size() const;
  SYCLCHECK_PROPERTY_QUERIES
  SYCLCHECK_EQUALITY(stream)

private:
  char *m_buffer;
  std::size_t m_size, m_work_item_size;
};

#define SYCLCHECK_PRINT(...) const stream &operator<<(const stream &os, const __VA_ARGS__ &rhs)

SYCLCHECK_PRINT(bool);
SYCLCHECK_PRINT(char);
SYCLCHECK_PRINT(int);
SYCLCHECK_PRINT(unsigned);
SYCLCHECK_PRINT(long);
SYCLCHECK_PRINT(unsigned long);
SYCLCHECK_PRINT(long long);
SYCLCHECK_PRINT(unsigned long long);
SYCLCHECK_PRINT(half);
SYCLCHECK_PRINT(float);
SYCLCHECK_PRINT(double);
SYCLCHECK_PRINT(stream_manipulator);
SYCLCHECK_PRINT(__precision_manipulator__);
SYCLCHECK_PRINT(__width_manipulator__);
SYCLCHECK_PRINT(sub_group);
const stream &operator<<(const stream &os, const char *rhs);
const stream &operator<<(const stream &os, const void *rhs);
template <int Dimensions> SYCLCHECK_PRINT(id<Dimensions>);
template <int Dimensions> SYCLCHECK_PRINT(range<Dimensions>);
template <int Dimensions> SYCLCHECK_PRINT(nd_range<Dimensions>);
template <int Dimensions> SYCLCHECK_PRINT(nd_item<Dimensions>);
template <int Dimensions> SYCLCHECK_PRINT(h_item<Dimensions>);
template <int Dimensions> SYCLCHECK_PRINT(group<Dimensions>);
template <int Dimensions, bool WithOffset> SYCLCHECK_PRINT(item<Dimensions, WithOffset>);
template <typename T, int NumElements> SYCLCHECK_PRINT(vec<T, NumElements>);
template <typename T, detail::when<detail::is_swizzle<T>> = 0> SYCLCHECK_PRINT(T);
template <typename T, access::address_space Space, access::decorated IsDecorated>
SYCLCHECK_PRINT(multi_ptr<T, Space, IsDecorated>) SYCLCHECK_OPAQUE

#undef SYCLCHECK_PRINT

} // namespace sycl
