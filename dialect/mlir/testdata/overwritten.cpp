// In the view, the sine must not reach the square root in any function named stale,
// and must in each one named kept.
#include <sycl/sycl.hpp>

using sycl::cos, sycl::sin, sycl::sqrt;

struct Box { float f, all[2]; };

extern "C" {
SYCL_EXTERNAL float &same(float &);
SYCL_EXTERNAL void change(float &);
SYCL_EXTERNAL Box sinbox(float);

SYCL_EXTERNAL float stale_assigned(float a, float b) { float x = sin(a); x = cos(b); return sqrt(x); }
SYCL_EXTERNAL float stale_updated(float a, float b) { float x = sin(a); x *= b; return sqrt(x); }
SYCL_EXTERNAL float stale_incremented(float a) { float x = sin(a); x++; return sqrt(x); }
SYCL_EXTERNAL float stale_in_a_branch(float a, float b) { float x = sin(a); if (b > 0) x = b; return sqrt(x); }
SYCL_EXTERNAL void stale_in_a_loop(float a, float b) { for (float x = sin(a); sqrt(x) > 0; x = b) {} }
SYCL_EXTERNAL float stale_by_reference(float a, float b) { float x = sin(a), &r = x; r = b; return sqrt(x); }
SYCL_EXTERNAL float stale_by_pointer(float a, float b) { float x = sin(a), *p = &x; *p = b; return sqrt(x); }
SYCL_EXTERNAL float stale_by_capture(float a, float b) { float x = sin(a); [&] { x = b; }(); return sqrt(x); }
SYCL_EXTERNAL float stale_by_choice(float a, float b) { float x = sin(a); (b > 0 ? x : a) = b; return sqrt(x); }
SYCL_EXTERNAL float stale_by_result(float a, float b) { float x = sin(a); same(x) = b; return sqrt(x); }
SYCL_EXTERNAL float stale_after_a_call(float a, float b) { float x = sin(a); change(x); x = b; return sqrt(x); }
SYCL_EXTERNAL float stale_temporary(float a, float b) { float &&x = sin(a); x = b; return sqrt(x); }
SYCL_EXTERNAL float stale_field(float a, float b) { Box s = sinbox(a); s.f = b; return sqrt(s.f); }
SYCL_EXTERNAL float stale_element(float a, float b) { Box s = sinbox(a); s.all[1] = b; return sqrt(s.all[1]); }
SYCL_EXTERNAL float stale_whole(float a, const Box &b) { Box s = sinbox(a); s = b; return sqrt(s.f); }
SYCL_EXTERNAL float stale_pointer(float a, float *b) { float x = sin(a), *p = &x; p = b; return sqrt(*p); }
SYCL_EXTERNAL float stale_parameter(float sine, float b) { sine = b; return sqrt(sine); }
SYCL_EXTERNAL float stale_parameter_by_reference(float sine, float b) { float &r = sine; r = b; return sqrt(sine); }
SYCL_EXTERNAL float stale_parameter_by_capture(float sine, float b) { [&] { sine = b; }(); return sqrt(sine); }

SYCL_EXTERNAL float kept_unchanged(float a) { float x = sin(a); return sqrt(x); }
SYCL_EXTERNAL float kept_copy(float a, float b) { float x = sin(a), y = x; return sqrt(y); }
SYCL_EXTERNAL float kept_beside_a_call(float a) { float x = sin(a); change(x); return sqrt(x); }
SYCL_EXTERNAL float kept_field(float a) { Box s = sinbox(a); return sqrt(s.f); }
}
