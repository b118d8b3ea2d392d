// Adds up the square roots of an array's elements.
#include <sycl/sycl.hpp>

SYCL_EXTERNAL float total(const float *values, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) sum += sycl::sqrt(values[i]);
  return sum;
}
