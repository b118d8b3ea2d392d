// With -std=c++17, icpx rejects lround, and most constants of the host's number types.
#include <cmath>
#include <sycl/sycl.hpp>

constexpr long double pi = 3.14L;
template <class T> constexpr T pi_v = pi;

void run(sycl::queue &q, float *p) {
  q.single_task([=] { p[0] = std::lround(p[1]); }); // error: host-only-construct
  q.single_task([=] { if (false) p[0] = __builtin_lroundf(p[1]); }); // error: host-only-construct
  q.single_task([=] { p[0] = std::llround(p[1]); });
  q.single_task([=] { static const __int128 x = 1; p[0] = x; }); // error: host-only-construct
  q.single_task([=] { static const long double unused = 1; }); // error: host-only-construct
  q.single_task([=] { static long double *const none = nullptr; }); // error: host-only-construct
  q.single_task([=] { static const float x = 1; p[0] = x; });
  q.single_task([=] { constexpr long double unused = 1; });
  q.single_task([=] { constexpr long double x = 1; p[0] = x; }); // error: host-only-construct
  q.single_task([=] { p[0] = p[1] * float(pi); }); // error: host-only-construct
  q.single_task([=] { p[0] = 1.5L; }); // error: host-only-construct
  q.single_task([=] { if (pi > 3) p[0] = 1; }); // error: host-only-construct
  q.single_task([=] { p[0] = int(__int128(1) << 3); }); // error: host-only-construct
  q.single_task([=] { p[0] = p[1] * float(-1.5L) * pi_v<float> + sizeof(pi); });
  q.single_task([=] { constexpr float turn = pi * 2; if constexpr (pi > 3) p[0] = turn; });
}
