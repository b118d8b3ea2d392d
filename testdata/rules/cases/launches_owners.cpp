// Memory and waits that classes and containers own. Model-labelled, from the SYCL 2020 specification.
#include <sycl/sycl.hpp>
#include <algorithm>
#include <atomic>
#include <future>
#include <memory>
#include <vector>
using sycl::queue, sycl::handler, sycl::event, sycl::id, sycl::range, sycl::buffer, sycl::malloc_device, sycl::malloc_shared;
void note(int);

void drain(std::vector<event> &);
int drained(int *d) { queue q; int h; std::vector<event> all; all.push_back(q.copy(d, &h, 1)); drain(all); return h; }
int each(int *d) { queue q; int h; std::vector<event> all{q.copy(d, &h, 1)}; std::for_each(all.begin(), all.end(), [](event &e) { e.wait(); }); return h; }
int stored(int *d) { queue q; int h; std::vector<event> all; all.push_back(q.copy(d, &h, 1)); return h; }  // warning: missing-wait

struct Stream { queue &q; Stream(queue &q) : q(q) {} virtual void join() { q.wait(); } ~Stream() { q.wait(); } };
int joined(int *d) { queue q; int h; auto s = std::make_unique<Stream>(q); q.copy(d, &h, 1); s->join(); return h; }
int dropped(int *d) { queue q; int h; { auto s = std::make_unique<Stream>(q); q.copy(d, &h, 1); } return h; }
void set(queue &q, buffer<int> &b, int *s) { q.submit([&](handler &h) { sycl::accessor a(b, h); h.single_task([=] { a[0] = *s = 1; }); }); }
int reset() { queue q; int *s = malloc_shared<int>(1, q); auto b = std::make_unique<buffer<int>>(range<1>(1)); set(q, *b, s); b.reset(); return *s; }
int listed() { queue q; int *s = malloc_shared<int>(1, q); { std::vector<buffer<int>> b; b.emplace_back(range<1>(1)); set(q, b[0], s); } return *s; }

queue &shared_queue();
struct Managed { void *operator new(size_t n) { return malloc_shared(n, shared_queue()); } void operator delete(void *); int x; };
struct Plain { int x; };
void managed(queue &q) {
  auto m = std::make_unique<Managed>();
  q.single_task([p = m.get()] { p->x = 1; }).wait();
  auto plain = std::make_unique<Plain>();
  q.single_task([p = plain.get()] { p->x = 1; }).wait();  // warning: host-pointer
}
template <class T> struct Pool { using value_type = T; T *allocate(size_t); void deallocate(T *, size_t); };
void pooled(queue &q) { std::vector<int, Pool<int>> v(4); q.single_task([p = v.data()] { *p = 1; }); }

void anywhere(queue &q, int *p) {
  if (sycl::get_pointer_type(p, q.get_context()) == sycl::usm::alloc::device) q.single_task([=] { *p = 1; }).wait();
  else *p = 1;
}
void both(queue &q) { int x; anywhere(q, &x); anywhere(q, malloc_device<int>(1, q)); }
struct Mesh { int *cells; int n; };
void attached(queue &q, int *cells) {
  Mesh m{new int[4], 4}, *d = malloc_device<Mesh>(1, q);
  q.memcpy(d, &m, sizeof m).wait();
  q.single_task([=] { d->cells = cells; d->cells[0] = 1; }).wait();
}

void flagged(queue &q) { std::atomic<bool> done{false}; q.submit([&](handler &h) { h.host_task([&] { done = true; }); }); while (!done) {} }
void promised(queue &q) { std::promise<int> p; auto f = p.get_future(); q.submit([&](handler &h) { h.host_task([&] { p.set_value(1); }); }); note(f.get()); }

void one_by_one(queue &q, int n) { int *s = malloc_shared<int>(n, q); for (int i = 0; i < n; i++) { s[i] = i; q.single_task([=] { s[i] *= 2; }); } q.wait(); }
void same_one(queue &q, int *s, int i) { q.single_task([=] { s[i] = 2; }); note(s[i]); q.wait(); }  // warning: missing-wait
void upper_half(queue &q, int *s, size_t n) { q.parallel_for(n, [=](id<1> i) { s[n + i[0]] = 1; }); for (size_t i = 0; i < n; i++) s[i] = 2; q.wait(); }
void upper_start(queue &q, int *s, size_t n) { q.parallel_for(n, [=](id<1> i) { s[n + i[0]] = 1; }); note(s[n]); q.wait(); }  // warning: missing-wait
struct Histogram { int bins[8], n; };
void beside(queue &q, Histogram *p) { q.parallel_for(8, [=](id<1> i) { p->bins[i] = p->n; }); note(p->n); q.wait(); }
void inside(queue &q, Histogram *p) { q.parallel_for(8, [=](id<1> i) { p->bins[i] = p->n; }); note(p->bins[3]); q.wait(); }  // warning: missing-wait
void quarter(queue &q) { float small[256] = {}, *d = malloc_device<float>(1024, q); q.memcpy(d, small, 1024).wait(); }

void on_a_cpu(queue &q) { if (q.get_device().is_cpu()) q.parallel_for(sycl::nd_range<1>(4096, 4096), [](sycl::nd_item<1>) {}); }
void if_it_fits(queue &q) {
  if (q.get_device().get_info<sycl::info::device::max_work_item_sizes<1>>()[0] >= 1024) q.parallel_for(sycl::nd_range<1>(1024, 1024), [](sycl::nd_item<1>) {});
}

void first_round(queue &q, int n) {
  int *host = new int[n], *now = malloc_device<int>(n, q);
  for (int t = 0; t < n; t++) { if (t == 0) q.single_task([=] { *now = 1; }).wait(); else *now = 1; now = host; }
}
void replaced(queue &q, int *shared) {
  Mesh *m = malloc_shared<Mesh>(1, q);
  m->cells = malloc_device<int>(4, q);
  q.single_task([=] { m->cells = shared; }).wait();
  m->cells[0] = 1;
}
void cleared(queue &q) {
  Mesh m{new int[4], 4}, *d = malloc_device<Mesh>(1, q);
  q.memcpy(d, &m, sizeof m).wait();
  q.memset(d, 0, sizeof m).wait();
  q.single_task([=] { if (d->cells) d->cells[0] = 1; }).wait();
}
void rest(queue &q, int *s, int n) { q.parallel_for(n / 2, [=](id<1> i) { s[i] = 1; }); std::fill(s + n / 2, s + n, 2); q.wait(); }
void beyond(queue &q, int *s) { q.parallel_for(512, [=](id<1> i) { s[i] = 1; }); s[1000] = 2; q.wait(); }
void within(queue &q, int *s) { q.parallel_for(512, [=](id<1> i) { s[i] = 1; }); s[511] = 2; q.wait(); }  // warning: missing-wait
void grouped(queue &q, int *s, int n) {
  q.parallel_for(sycl::nd_range<1>(n, 64), [=](sycl::nd_item<1> it) { s[it.get_global_id(0)] = 1; });
  for (int i = n; i < 2 * n; i++) s[i] = 2;
  q.wait();
}
void chunks(queue &q, int *s, int n) {
  for (int k = 0; k < n; k++) { for (int i = 0; i < 16; i++) s[k * 16 + i] = i; q.parallel_for(16, [=](id<1> i) { s[k * 16 + i[0]] *= 2; }); }
  q.wait();
}
void pair(queue &q) { long both; q.memcpy(&both, malloc_device<int>(8, q), 8).wait(); }
void scalar(queue &q, int *d) { int x; q.copy(d, &x, 4).wait(); }  // warning: copy-size
void stepped(queue &q) { range<1> r(127); ++r; q.parallel_for(sycl::nd_range<1>(r, 64), [](sycl::nd_item<1>) {}); }

struct Mirrored {
  int *device, *host;
  int &at(int i) const {
#ifdef __SYCL_DEVICE_ONLY__
    return device[i];
#else
    return host[i];
#endif
  }
  int &onDevice(int i) const { return device[i]; }
};
int mirrored(queue &q, int *h) { Mirrored m{malloc_device<int>(1, q), h}; return m.at(0); }
int unmirrored(queue &q, int *h) { Mirrored m{malloc_device<int>(1, q), h}; return m.onDevice(0); }  // warning: device-pointer-on-host

struct Sum { int n; };
void combined(queue &q, Sum *sum) {
  auto add = [](Sum a, Sum b) { return Sum{a.n + b.n}; };
  q.parallel_for(sycl::nd_range<1>(64, 8), sycl::reduction(sum, Sum{}, add), [=](sycl::nd_item<1> it, auto &r) {
    if (it.get_local_id(0) == 0) sycl::group_barrier(it.get_group());  // warning: divergent-collective
    r.combine(Sum{1});
  }).wait();
}
