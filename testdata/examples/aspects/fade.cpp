#include <sycl/sycl.hpp>

inline float damp(float x) { return x * 0.1; }
inline float blend(float a, float b) { return a + damp(b - a); }

void fade(sycl::queue &q, float *image, const float *target, size_t n) {
  q.parallel_for<class Fade>(n, [=](sycl::id<1> i) { image[i] = blend(image[i], target[i]); });
  q.parallel_for<class Clear>(n, [=](sycl::id<1> i) { image[i] = 0.0f; });
}
