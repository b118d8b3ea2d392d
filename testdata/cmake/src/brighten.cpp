#include <sycl/sycl.hpp>

#include "pixel.hpp"

void brighten(sycl::queue &queue, float *pixels, size_t count) {
  queue.parallel_for(sycl::range<1>(count), [=](sycl::id<1> i) { pixels[i] = brighter(pixels[i]); });
}
