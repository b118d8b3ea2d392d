// Values of a long double that is a double. Compile with -mlong-double-64.
#include <sycl/sycl.hpp>

static_assert(sizeof(long double) == sizeof(double));

constexpr float operator""_real(long double x) { return float(x); }
long double widen(float x) { return x; }
float narrow(const long double &x) { return x; }
struct Wide { long double value; };

void run(sycl::queue &q, float *p, long double captured, Wide *wide) {
  q.single_task([=] { p[0] = p[1] * 0.5_real; });
  q.single_task([=] { constexpr float half = 0.5_real; p[0] = half; });
  q.single_task([=] { p[0] = widen(p[1]); });
  q.single_task([=] { p[0] = narrow(p[1]); });
  q.single_task([=] { p[0] = p[1] * 2.5L; });
  q.single_task([=] { p[0] = 2.5L; });
  q.single_task([=] { p[0] = captured; });
  q.single_task([=] { p[0] = wide->value; });
}
