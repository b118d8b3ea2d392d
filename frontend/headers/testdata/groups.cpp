// The index space, groups, group algorithms and atomics.
#include <sycl/sycl.hpp>

namespace groups {
using namespace sycl;

template <typename Want, typename Got> void is(const Got &) { static_assert(std::is_same_v<Want, Got>); }

SYCL_EXTERNAL void indexes(item<1> one, item<2> two, int *p) {
  id<1> i = one;
  is<id<1>>(i * 2 + 1);
  p[i] = p[one + 1] = i < 4 && i % 2 == 0 ? one[0] : i.get(0);
  id<2> j = two.get_id() + id(1, 1);
  j += 1;
  ++j;
  is<range<2>>(two.get_range() / 2);
  is<bool>(j == id<2>(two.get_range()));
  is<range<3>>(nd_range(range(4, 4, 4), range(2, 2, 2)).get_group_range());
}

template <typename Group> void algorithms(Group g, float *p, int x) {
  static_assert(is_group_v<Group>);
  auto positive = [](auto value) { return value > 0; };
  group_barrier(g);
  group_barrier(g, memory_scope::device);
  is<int>(group_broadcast(g, x) + group_broadcast(g, x, 0) + group_broadcast(g, x, g.get_local_id()));
  is<bool>(any_of_group(g, g.leader()) && all_of_group(g, x, positive) && joint_none_of(g, p, p + 4, positive));
  is<int>(reduce_over_group(g, x, plus<>()) + reduce_over_group(g, x, 0, minimum<int>()));
  is<float4>(reduce_over_group(g, float4(1.f), maximum<>()));
  is<float>(joint_reduce(g, p, p + 4, plus<>()) + joint_reduce(g, p, p + 4, 1.f, multiplies<>()));
  is<int>(exclusive_scan_over_group(g, x, plus<>()) + exclusive_scan_over_group(g, x, 0, bit_xor<>()));
  is<int>(inclusive_scan_over_group(g, x, plus<>()) + inclusive_scan_over_group(g, x, plus<>(), 0));
  is<float *>(joint_exclusive_scan(g, p, p + 4, p + 4, 0.f, plus<>()));
  is<float *>(joint_inclusive_scan(g, p, p + 4, p + 4, plus<>()));
}

SYCL_EXTERNAL void collectives(nd_item<2> it, float *p) {
  sub_group sg = it.get_sub_group();
  algorithms(it.get_group(), p, it.get_global_linear_id() + it.get_local_range(0) + it.get_group(1));
  algorithms(sg, p, sg.get_local_linear_id() + sg.get_max_local_range()[0]);
  *p = shift_group_left(sg, *p) + shift_group_right(sg, *p, 2) + permute_group_by_xor(sg, *p, 1) +
       select_from_group(sg, *p, 0);
}

template <typename T> using Ref = atomic_ref<T, memory_order::acq_rel, memory_scope::device>;
static_assert(Ref<int>::default_read_order == memory_order_acquire);

SYCL_EXTERNAL void atomics(int &n, double &d, int *&p) {
  Ref<int> r(n);
  int expected = r++ + r.load() + r.fetch_max(1, memory_order::relaxed) + (r |= 2);
  while (!r.compare_exchange_weak(expected, r.exchange(0)))
    atomic_fence(memory_order::seq_cst, memory_scope_work_group);
  is<double>(Ref<double>(d) += 1);
  is<int *>(Ref<int *>(p).fetch_add(1));
}

} // namespace groups
