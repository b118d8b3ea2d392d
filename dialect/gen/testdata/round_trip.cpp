// What emit prints for these must parse in the dialect that gen writes, with the types of "gen --missing" added.
#include <sycl/sycl.hpp>
struct Particle { sycl::float4 at; float mass; };
SYCL_EXTERNAL sycl::float2 swizzled(sycl::float4 &v) { return v.swizzle<1, 0>(); }
SYCL_EXTERNAL float plain_struct(const Particle &p) { return sycl::sqrt(p.mass); }
SYCL_EXTERNAL void count(int &n) { sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(n) += 1; }
SYCL_EXTERNAL float rows(const sycl::accessor<float[4], 1> &a) { return a[sycl::id<1>(0)][1]; }
