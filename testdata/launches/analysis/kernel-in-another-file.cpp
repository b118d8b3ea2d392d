#include <sycl/sycl.hpp>

struct Fill {
  float *p;
  SYCL_EXTERNAL void operator()(sycl::id<1> i) const; // warning: incomplete-analysis
};

void fill(sycl::queue &q, float *p) { q.parallel_for(sycl::range<1>(64), Fill{p}).wait(); }
