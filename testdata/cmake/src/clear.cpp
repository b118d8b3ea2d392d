#include <sycl/sycl.hpp>

static_assert(sizeof(FILTERS_LABEL) == sizeof("[a;b]"), "the build's definition arrives whole");

void clear(sycl::queue &queue, float *pixel) {
  queue.single_task([=] { *pixel = 0.0f; });
}
