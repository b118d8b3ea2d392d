// Each way in which the library may bring an aspect into a kernel, or may not.
#include <sycl/sycl.hpp>

namespace aspects {
using namespace sycl;

template <typename T> using device_ref = atomic_ref<T, memory_order::relaxed, memory_scope::device>;
constexpr specialization_id<double> scale(1.0);

void scalars(queue &q, float *f, half *h, int *n) {
  q.single_task([=] { f[0] = sycl::sqrt(f[1]) + sycl::pow(f[1], 2.f) + sycl::fma(f[0], f[1], f[2]); });
  q.single_task([=] { f[0] = sycl::sqrt(2.0 * n[0]); });
  q.single_task([=] { f[0] = sycl::clamp(f[1], 0.f, 1.f) + sycl::mix(f[0], f[1], f[2]) + native::exp(f[1]); });
  q.single_task([=] { n[0] = sycl::abs(n[1]) + sycl::popcount(n[2]) + sycl::max(n[0], n[1]); });
  q.single_task([=] { f[0] = half(f[1]); });
  q.single_task([=] { h[0] = h[1] * 2; });
  q.single_task([=] { h[0] = h[1] * 0.1; });
  q.single_task([=] { n[0] = h != nullptr; });
  q.single_task([=] { n[0] = bit_cast<int>(f[0]); });
}

void vectors(queue &q, float4 *v, marray<float, 3> *m, int *n) {
  q.single_task([=] { v[0] = v[1] * 0.1f + normalize(v[2]); });
  q.single_task([=] { v[0] = v[1].convert<double>().convert<float>(); });
  q.single_task([=] { v[0] = v[1].convert<half>().convert<float>(); });
  q.single_task([=] { v[0] = v[1].convert<int, rounding_mode::rtz>().as<float4>(); });
  q.single_task([=] { v[0].lo() = v[1].hi(); });
  q.single_task([=] { n[0] = any(v[0] < v[1]); });
  q.single_task([=] { m[0] = m[1] * 2.f; });
  q.single_task([=] { m[0] = m[1] * 0.1; });
}

void atomics(queue &q, int *n, long *l, float *f, double *d, int **p) {
  q.single_task([=] { device_ref<int>(*n) += 1; });
  q.single_task([=] { device_ref<float>(*f).fetch_max(1.f); });
  q.single_task([=] { device_ref<long>(*l).store(1); });
  q.single_task([=] { device_ref<double>(*d).fetch_add(1); });
  q.single_task([=] { device_ref<int *>(*p).store(n); });
}

void captures(queue &q, buffer<double> &wide, buffer<half> &narrow, int *n) {
  q.submit([&](handler &h) {
    accessor a(wide, h);
    h.single_task([=] { n[0] = a.size(); });
  });
  q.submit([&](handler &h) {
    accessor a(narrow, h);
    h.parallel_for(4, [=](id<1> i) { a[i] = a[0]; });
  });
  q.submit([&](handler &h) {
    local_accessor<double> a(4, h);
    h.parallel_for(nd_range<1>(4, 4), [=](nd_item<1>) { n[0] = a.size(); });
  });
  q.submit([&](handler &h) {
    stream out(1024, 64, h);
    h.single_task([=] { out << "n" << n[0] << 1.f << endl; });
  });
  q.submit([&](handler &h) {
    stream out(1024, 64, h);
    h.single_task([=] { out << 0.1; });
  });
  q.submit([&](handler &h) {
    h.single_task([=](kernel_handler k) { n[0] = k.get_specialization_constant<scale>(); });
  });
}

void groups(queue &q, float *f, long *l) {
  const nd_range<1> space(4, 4);
  q.parallel_for(space, [=](nd_item<1> i) { f[0] = reduce_over_group(i.get_group(), f[1], maximum<>()); });
  q.parallel_for(space, [=](nd_item<1> i) { l[0] = select_from_group(i.get_sub_group(), l[1], 0); });
  q.parallel_for(space, [=](nd_item<1> i) { f[0] = joint_reduce(i.get_group(), f, f + 4, plus<float>()); });
}

} // namespace aspects
