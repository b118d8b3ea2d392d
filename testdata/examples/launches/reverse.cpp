#include <sycl/sycl.hpp>

void reverse_tiles(sycl::queue &q, float *data, size_t n) {
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<float> tile(1024, h);
    h.parallel_for<class Reverse>(sycl::nd_range<1>((n + 1023) / 1024 * 1024, 1024), [=](sycl::nd_item<1> it) {
      size_t i = it.get_global_id(0), l = it.get_local_id(0);
      if (i >= n) return;
      tile[l] = data[i];
      sycl::group_barrier(it.get_group());
      data[i] = tile[1023 - l];
    });
  });
}
