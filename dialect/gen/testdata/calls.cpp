#include <sycl/sycl.hpp>

static void wait_for_all(sycl::nd_item<1> it) { sycl::group_barrier(it.get_group()); }

template <class T> void reverse(sycl::handler &h, sycl::accessor<T, 1> data) {
  sycl::local_accessor<T, 1> scratch(64, h);
  h.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> it) {
    size_t i = it.get_local_id(0);
    scratch[i] = data[i];
    wait_for_all(it);
    data[i] = scratch[63 - i];
  });
}

void launch(sycl::handler &h, sycl::accessor<float, 1> floats, sycl::accessor<size_t, 1> sizes, sycl::float4 *v, int *n) {
  reverse(h, floats);
  reverse(h, sizes);
  h.single_task([=] { *v += sycl::tan(*v) * sycl::native::tan(1.0f); });
  h.single_task([=] { *n = floats.get_pointer() != nullptr; });
  h.single_task([=] { sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(*n).fetch_add(1); });
  h.single_task([=] { *n = sizes[0]; });
}
