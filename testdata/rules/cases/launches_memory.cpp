// Where pointers come from, and what waits for commands. Model-labelled, from the SYCL 2020 specification.
#include <sycl/sycl.hpp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>
using sycl::queue, sycl::handler, sycl::malloc_device, sycl::malloc_shared;
void unseen(queue &);
void unrelated(int);
int *borrow();

template <class Body> void for_each(queue &q, size_t n, Body body) { q.parallel_for(n, [=](sycl::id<1> i) { body(i); }).wait(); }
template <class T> T *on_device(queue &q, size_t n) { return malloc_device<T>(n, q); }
struct View { int *data; size_t size; };
struct Scale { float *p; void operator()(sycl::id<1> i) const { p[i] *= 2; } };  // warning: host-pointer

void origins(queue &q, size_t n, bool big) {
  int local[4] = {}, *from_malloc = (int *)malloc(n * sizeof(int)), *unknown = borrow(), *p = local;
  q.single_task([=] { p[0] = 1; }).wait();  // warning: host-pointer
  q.single_task([=] { unknown[0] = local[0]; }).wait();
  q.single_task([=] { unknown[0] = from_malloc != nullptr; }).wait();
  for_each(q, n, [=](size_t i) { from_malloc[i] = 0; });  // warning: host-pointer
  View view{from_malloc, n};
  q.single_task([=] { view.data[0] = 1; }).wait();  // warning: host-pointer
  view.data = on_device<int>(q, n);
  q.single_task([=] { view.data[0] = 1; }).wait();
  int *either = big ? view.data : from_malloc;
  q.single_task([=] { if (big) either[0] = 1; }).wait();
  auto owner = std::make_unique<float[]>(n);
  q.parallel_for(n, Scale{owner.get()}).wait();
  std::vector<int, sycl::usm_allocator<int, sycl::usm::alloc::shared>> shared(n, q);
  q.single_task([d = shared.data()] { d[0] = 1; }).wait();
}

void nested(queue &q) {
  View *view = malloc_shared<View>(1, q);
  view->data = new int[4];
  q.single_task([=] { view->data[0] = 1; }).wait();  // warning: host-pointer
}

void asks_first(queue &q) {
  int *p = new int[4];
  if (q.get_device().has(sycl::aspect::usm_system_allocations)) q.single_task([=] { p[0] = 1; }).wait();
}

int sum(const int *p, size_t n) { int s = 0; for (size_t i = 0; i < n; i++) s += p[i]; return s; }  // warning: device-pointer-on-host
void device_memory(queue &q, size_t n, int *h, bool on_host) {
  int *d = on_device<int>(q, n), *end = d + n, *third = &d[2];
  printf("%p %p %d", end, third, sum(d, n));
  memcpy(h, d, n * sizeof(int));  // warning: device-pointer-on-host
  View *view = malloc_device<View>(1, q);
  view->size = n;  // warning: device-pointer-on-host
  q.memcpy(&view->size, &n, sizeof n).wait();
  int *either = on_host ? h : d;
  if (on_host) either[0] = 1;
}

int by_queue(queue &q, int *d) { int h; q.copy(d, &h, 1); q.wait(); return h; }
int by_event(queue &q, int *d) { int h; auto e = q.copy(d, &h, 1); e.wait_and_throw(); return h; }
int by_list(queue &q, int *d) { int h; std::vector<sycl::event> all; all.push_back(q.copy(d, &h, 1)); sycl::event::wait(all); return h; }
int by_unseen_call(queue &q, int *d) { int h; q.copy(d, &h, 1); unseen(q); return h; }
int by_later_command(queue &q, int *d) { int h; q.copy(d, &h, 1); q.single_task([] {}).wait(); return h; }
int by_dependency(int *d) { queue q; int h; auto e = q.copy(d, &h, 1); q.single_task(e, [] {}).wait(); return h; }
int in_order(int *d) { queue q(sycl::property::queue::in_order{}); int h; q.copy(d, &h, 1); q.single_task([] {}).wait(); return h; }
int out_of_order(int *d) { queue q; int h; q.copy(d, &h, 1); q.single_task([] {}).wait(); return h; }  // warning: missing-wait
int in_order_too(int *d) { queue q(sycl::property::queue::in_order{}); int h; q.copy(d, &h, 1); return h; }  // warning: missing-wait
int other_queue(int *d) { queue a, b; int h; a.copy(d, &h, 1); b.wait(); return h; }  // warning: missing-wait
int other_call(int *d) { queue q; int h; q.copy(d, &h, 1); unrelated(1); return h; }  // warning: missing-wait
int perhaps(queue &q, int *d, bool now) { int h; q.copy(d, &h, 1); if (now) q.wait(); return h; }
void both_read(queue &q, int *d, int *h) { q.copy(h, d, 4); printf("%d", h[0]); q.wait(); }
void overwritten(queue &q, int *d, int *h) { q.copy(h, d, 4); h[0] = 1; q.wait(); }  // warning: missing-wait
void halves(queue &q, int *d, int *h) { q.copy(d, h, 4); h[4] = 1; q.wait(); }
void temporary(queue &q, int *d) { std::vector<int> v(4); q.copy(v.data(), d, 4); }  // warning: missing-wait
void deleted(queue &q, int *d) { int *h = new int[4]; q.copy(h, d, 4); delete[] h; }  // warning: missing-wait

int results(size_t n) {
  queue q;
  int *s = malloc_shared<int>(n, q), total = 0;
  q.parallel_for(n, [=](sycl::id<1> i) { s[i] = 1; });
  for (size_t i = 0; i < n; i++) total += s[i];  // warning: missing-wait
  return total;
}

float printed(queue &q, const float *d, size_t n) {
  std::vector<float> h(n);
  q.memcpy(h.data(), d, n * sizeof(float));
  float total = 0;
  for (float x : h) total += x;  // warning: missing-wait
  return total;
}

int through_buffer(int *unused) {
  queue q;
  int *s = malloc_shared<int>(1, q);
  {
    sycl::buffer<int> b(1);
    q.submit([&](handler &h) { sycl::accessor a(b, h); h.single_task([=] { a[0] = *s = 1; }); });
  }
  return *s;
}

void tasks(queue &q) {
  int outer = 0;
  q.submit([&](handler &h) { h.host_task([&] { unrelated(outer); }); }).wait();
  q.submit([&](handler &h) { int inner = 0; h.host_task([&] { unrelated(inner); }); }).wait();  // warning: dangling-host-task
  for (int i = 0; i < 4; i++) q.submit([&](handler &h) { h.host_task([&] { unrelated(i); }); });  // warning: dangling-host-task
  q.wait();
}
void callers(queue &q, int &kept) { q.submit([&](handler &h) { h.host_task([&] { unrelated(kept); }); }); }

void units(queue &q, size_t n, float *h) {
  const size_t fixed = 64 * sizeof(float);
  size_t bytes = n * sizeof(float);
  float *d = malloc_device<float>(n, q), *raw = (float *)malloc_device(bytes, q);
  float *large = malloc_device<float>(bytes, q);  // warning: copy-size
  q.copy(h, d, bytes).wait();  // warning: copy-size
  q.copy(d, h, fixed).wait();  // warning: copy-size
  q.copy(h, raw, bytes / sizeof(float)).wait();
  q.copy(h, d, 4096 / sizeof(float)).wait();
  q.copy((char *)h, (char *)d, bytes).wait();
  q.memcpy(d, h, n).wait();  // warning: copy-size
  q.memset(raw, 0, n).wait();  // warning: copy-size
  q.memcpy(d, h, bytes).wait();
}

void one_of_two(queue &q, int *p, bool zero) {
  q.submit([&](handler &h) { if (zero) h.fill(p, 0, 4); else h.single_task([=] { p[0] = 1; }); });
}

constexpr int width = 8;
template <int Size> struct Sized { [[sycl::reqd_work_group_size(Size)]] void operator()(sycl::nd_item<1>) const {} };
void required(queue &q, int *p) {
  q.parallel_for(sycl::nd_range<1>(64, 32), Sized<32>{});
  q.parallel_for(sycl::nd_range<1>(64, 32), Sized<64>{});  // warning: invalid-launch
  q.parallel_for(sycl::nd_range<2>({16, 16}, {4, 16}), [](sycl::nd_item<2>) [[sycl::reqd_work_group_size(4, 2 * width)]] {});
  q.parallel_for(sycl::nd_range<2>({16, 16}, {16, 4}), [](sycl::nd_item<2>) [[sycl::reqd_work_group_size(4, 2 * width)]] {});  // warning: invalid-launch
  q.parallel_for(sycl::nd_range<1>(4, 4), [=](sycl::nd_item<1>) { return p[0]; });  // warning: invalid-launch
}
