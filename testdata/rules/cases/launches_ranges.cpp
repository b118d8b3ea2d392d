// Conditions and launches whose numbers come from ids, ranges, buffers and members. Model-labelled, from the SYCL 2020 specification.
#include <sycl/sycl.hpp>
#include <vector>
using sycl::queue, sycl::handler, sycl::nd_item, sycl::nd_range, sycl::range, sycl::buffer, sycl::accessor;
using Item = nd_item<1>;

void indexes(queue &q, size_t n, nd_range<1> any) {
  nd_range<2> r({n * 16, n * 16}, {16, 16});
  q.parallel_for(r, [=](nd_item<2> it) { auto b = it.get_global_id(); b -= it.get_local_id(); if (b[0] >= n) return; it.barrier(); });
  q.parallel_for(r, [=](nd_item<2> it) { auto b = it.get_global_id(); b += it.get_local_id(); if (b[0] >= n) return; it.barrier(); });  // warning: divergent-collective
  q.parallel_for(r, [=](nd_item<2> it) { auto b = it.get_global_id() / sycl::id<2>(it.get_local_range()); if (b[0] > b[1]) return; it.barrier(); });
  q.parallel_for(any, [=](Item it) { if (it.get_global_id(0) >= it.get_nd_range().get_global_range()[0]) return; it.barrier(); });
  q.parallel_for(nd_range<1>(256, 256), [=](Item it) { for (int j = it.get_local_id(0); j < 1024; j = j + it.get_local_range(0)) it.barrier(); });
  range<1> global(10);
  global *= 10;
  q.parallel_for(nd_range<1>(global, 64), [](Item) {});  // warning: invalid-launch
}

struct Tile { int steps, cells[4], lane; };
void members(queue &q, int *p, int n, nd_range<1> r) {
  q.parallel_for(r, [=](Item it) { Tile t; t.steps = n; for (int j = 0; j < 4; j++) t.cells[j] = p[it.get_local_id(0) + j]; if (t.steps) it.barrier(); });
  q.parallel_for(r, [=](Item it) { Tile t{n, {n, n, n, n}, int(it.get_local_id(0))}; if (t.cells[n % 4]) it.barrier(); });
  q.parallel_for(r, [=](Item it) { Tile t{}; t.cells[n % 4] = p[it.get_local_id(0)]; if (t.cells[1]) it.barrier(); });  // warning: divergent-collective
}

void buffers(queue &q, buffer<int> &b, std::vector<int> &v, int *p, size_t n) {
  q.submit([&](handler &h) {
    accessor a(b, h);
    h.parallel_for(nd_range<1>(b.get_range(), 64), [=](Item it) { if (it.get_global_id(0) >= a.size()) return; it.barrier(); });
  });
  q.submit([&](handler &h) {
    auto a = b.get_access<sycl::access::mode::read>(h);
    h.parallel_for(nd_range<1>(b.size(), 64), [=](Item it) { if (it.get_global_id(0) >= a.get_range()[0]) return; it.barrier(); });
  });
  q.submit([&](handler &h) {
    accessor a(b, h, range<1>(n));
    h.parallel_for(nd_range<1>(b.size(), 64), [=](Item it) { if (it.get_global_id(0) >= a.size()) return; it.barrier(); });  // warning: divergent-collective
  });
  q.submit([&](handler &h) {
    sycl::local_accessor<int> tile(64, h);
    h.parallel_for(nd_range<1>(n, 64), [=](Item it) { if (it.get_local_id(0) < tile.size()) it.barrier(); });
  });
  buffer over(v);
  q.parallel_for(nd_range<1>(v.size(), 64), [count = over.size()](Item it) { if (it.get_global_id(0) >= count) return; it.barrier(); });
  buffer<int> hundred{range<1>(100)};
  q.parallel_for(nd_range<1>(hundred.get_range(), 64), [](Item) {});  // warning: invalid-launch
  q.fill(p, 0, b.byte_size()).wait();  // warning: copy-size
}
