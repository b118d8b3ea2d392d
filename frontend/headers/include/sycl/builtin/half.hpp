// The 16-bit floating-point type.
namespace sycl::detail {

// Mixed arithmetic is done in the floating-point operand's type, so
// `h * 0.1` needs fp64, and in half when the other operand is an integer.
template <typename T> using half_promoted = std::conditional_t<std::is_floating_point_v<T>, T, half>;

#define SYCLCHECK_MIXED template <typename T, when<std::is_arithmetic_v<T>> = 0> friend constexpr
#define SYCLCHECK_BINARY(op, Result, MixedResult)                                                       \
  friend constexpr Result operator op(half lhs, half rhs) { return float(lhs) op float(rhs); }          \
  SYCLCHECK_MIXED MixedResult operator op(half lhs, T rhs) { return float(lhs) op rhs; }                \
  SYCLCHECK_MIXED MixedResult operator op(T lhs, half rhs) { return lhs op float(rhs); }
#define SYCLCHECK_ARITHMETIC(op)                                                                        \
  SYCLCHECK_BINARY(op, half, half_promoted<T>)                                                          \
  constexpr half &operator op##=(const half &rhs) { return *this = *this op rhs; }

class [[clang::annotate("syclcheck.aspects:fp16")]] half {
public:
  half() = default;
  constexpr half(const float &value) : m_value(value) {}
  constexpr operator float() const { return m_value; }

  constexpr half operator-() const { return -float(*this); }
  half &operator++();
  half &operator--();
  half operator++(int);
  half operator--(int);

  SYCLCHECK_ARITHMETIC(+)
  SYCLCHECK_ARITHMETIC(-)
  SYCLCHECK_ARITHMETIC(*)
  SYCLCHECK_ARITHMETIC(/)
  SYCLCHECK_BINARY(==, bool, bool)
  SYCLCHECK_BINARY(!=, bool, bool)
  SYCLCHECK_BINARY(<, bool, bool)
  SYCLCHECK_BINARY(>, bool, bool)
  SYCLCHECK_BINARY(<=, bool, bool)
  SYCLCHECK_BINARY(>=, bool, bool)

  friend std::ostream &operator<<(std::ostream &out, const half &value);
  friend std::istream &operator>>(std::istream &in, half &value);

private:
  _Float16 m_value;
};

#undef SYCLCHECK_MIXED
#undef SYCLCHECK_BINARY
#undef SYCLCHECK_ARITHMETIC

} // namespace sycl::detail

// What is not about size or precision is the same as for float.
template <> struct std::numeric_limits<sycl::half> : std::numeric_limits<float> {
  static constexpr int digits = 11, digits10 = 3, max_digits10 = 5;
  static constexpr int min_exponent = -13, min_exponent10 = -4, max_exponent = 16, max_exponent10 = 4;
  static constexpr sycl::half(min)() noexcept { return 0x1p-14f; }
  static constexpr sycl::half(max)() noexcept { return 65504.f; }
  static constexpr sycl::half lowest() noexcept { return -65504.f; }
  static constexpr sycl::half epsilon() noexcept { return 0x1p-10f; }
  static constexpr sycl::half round_error() noexcept { return 0.5f; }
  static constexpr sycl::half infinity() noexcept { return __builtin_inff(); }
  static constexpr sycl::half quiet_NaN() noexcept { return __builtin_nanf(""); }
  static constexpr sycl::half signaling_NaN() noexcept { return __builtin_nansf(""); }
  static constexpr sycl::half denorm_min() noexcept { return 0x1p-24f; }
};
