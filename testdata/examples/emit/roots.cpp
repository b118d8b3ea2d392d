// Takes the square root of each element of an array.
#include <sycl/sycl.hpp>

SYCL_EXTERNAL float root(const sycl::accessor<float, 1> &values, size_t n) {
  sycl::id<1> i(n);
  return sycl::sqrt(values[i]) + sycl::tan(0.5f);
}
