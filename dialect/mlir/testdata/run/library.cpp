// The SYCL library's own bodies run here, with each sycl.call made a plain call.
#include <sycl/sycl.hpp>

#include "run.h"

TEST(indices) {
  sycl::range<3> r(2 + (a & 3), 3, 4);
  sycl::id<3> i(a & 7, b & 7, 1), j = i * 2 + sycl::id<3>(r);
  j[1] += 5;
  i = j;
  sycl::nd_range<3> whole(r * 2, r);
  sycl::id<1> one(b & 7);
  note(i == j), note(r.size()), note(whole.get_group_range()[0]), note(size_t(one));
  return j[0] + 10 * j.get(1) + 100 * i[2];
}

TEST(vectors) {
  sycl::int4 v(a & 255, b & 255, 3, 4), w = v * 2 + sycl::int4(1);
  w.x() += v.w();
  sycl::int2 swapped = w.swizzle<1, 0>();
  sycl::int4 mask = v > w - 5;
  sycl::marray<float, 3> m(1.f, 2.f, float(a & 7));
  m = m * m - 1.f;
  note(swapped[0]), note(swapped[1]), note(mask[2]), note(mask[1]), note_real(m[2]);
  return sycl::plus<long>()(a, b) + sycl::maximum<int>()(a, b) + sycl::bit_cast<int>(m[1]);
}
