// Faults that are spelled with the standard library or with temporaries. Model-labelled, from the SYCL 2020 specification.
#include <sycl/sycl.hpp>
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <memory>
#include <vector>
using sycl::queue, sycl::handler, sycl::id, sycl::nd_range, sycl::malloc_device, sycl::malloc_shared;
using Item = sycl::nd_item<1>;
void note(int);
struct Mesh { int *cells; int n; };

void shared_array(queue &q, int n) { std::shared_ptr<int[]> u(new int[n]); int *p = u.get(); q.parallel_for(n, [=](id<1> i) { p[i] = 1; }).wait(); }  // warning: host-pointer
void aligned(queue &q, int n) { int *p; posix_memalign((void **)&p, 64, n); q.parallel_for(n, [=](id<1> i) { p[i] = 1; }).wait(); }  // warning: host-pointer
void free_data(queue &q, int n) { std::vector<int> v(n); int *p = std::data(v); q.parallel_for(n, [=](id<1> i) { p[i] = 1; }).wait(); }  // warning: host-pointer
void shallow_copy(queue &q, int n) { Mesh m{new int[n], n}; Mesh *d = malloc_shared<Mesh>(1, q); q.memcpy(d, &m, sizeof m).wait(); q.single_task([=] { d->cells[0] = 1; }).wait(); }  // warning: host-pointer
void walked(queue &q, int n) { int *p = new int[n]; q.single_task([=] { for (int *a = p; a != p + n; ++a) *a = 0; }).wait(); }  // warning: host-pointer
void bytes(queue &q, int n, int *d) { int *p = new int[n]; q.single_task([=] { std::memcpy(d, p, 16); }).wait(); }  // warning: host-pointer
void joint(queue &q, int n, int *d) { int *p = new int[n]; q.parallel_for(nd_range<1>(64, 64), [=](Item it) { *d = sycl::joint_reduce(it.get_group(), p, p + n, sycl::plus<>()); }).wait(); }  // warning: host-pointer
void viewed(queue &q, int n) { std::vector<int> v(n); sycl::span<int> s(v); q.parallel_for(n, [=](id<1> i) { s[i] = 1; }).wait(); }  // warning: host-pointer
void last(queue &q, int *d) { std::vector<int> v(4); int *p = &v.back(); q.single_task([=] { *d = *p; }).wait(); }  // warning: host-pointer

void visited(queue &q, int n) { int *d = malloc_device<int>(n, q); std::for_each(d, d + n, [](int &x) { x = 0; }); }  // warning: device-pointer-on-host
void transformed(queue &q, int n, int *h) { int *d = malloc_device<int>(n, q); std::transform(h, h + n, d, [](int x) { return x; }); }  // warning: device-pointer-on-host
void greater(queue &q, int n) { float *d = malloc_device<float>(n, q); note(std::max(d[0], 1.f)); }  // warning: device-pointer-on-host
void placed(queue &q, int n) { Mesh *d = malloc_device<Mesh>(n, q); new (d) Mesh{nullptr, 1}; }  // warning: device-pointer-on-host
void counted(queue &q, int n) { std::shared_ptr<int> u(malloc_device<int>(n, q), [&](int *p) { sycl::free(p, q); }); *u = 1; }  // warning: device-pointer-on-host
void put(queue &q, int n) { char *d = malloc_device<char>(n, q); puts(d); }  // warning: device-pointer-on-host
void parsed(queue &q, int n) { int *d = malloc_device<int>(n, q); std::cin >> d[0]; }  // warning: device-pointer-on-host
void inserted(queue &q, int n, std::vector<int> &v) { int *d = malloc_device<int>(n, q); v.insert(v.end(), d, d + n); }  // warning: device-pointer-on-host
void from_file(queue &q, int n, std::istream &in) { char *d = malloc_device<char>(n, q); in.read(d, n); }  // warning: device-pointer-on-host
void raw_fill(queue &q, int n) { int *d = malloc_device<int>(n, q); std::uninitialized_fill_n(d, n, 0); }  // warning: device-pointer-on-host

template <class F> void post(queue &q, F f) { q.submit([&](handler &h) { h.host_task([&] { f(); }); }); }  // warning: dangling-host-task
void by_value(queue &q) { post(q, [] { note(1); }); q.wait(); }
void post_number(queue &q, const int &s) { q.submit([&](handler &h) { h.host_task([&] { note(s); }); }); }  // warning: dangling-host-task
void by_reference(queue &q) { post_number(q, 3); q.wait(); }

void from_new(queue &q, int n, float *d) { float *h = new float[n]; q.memcpy(d, h, n).wait(); }  // warning: copy-size
void array_count(queue &q, float *d) { std::array<float, 16> h{}; q.memcpy(d, h.data(), h.size()).wait(); }  // warning: copy-size
void array_bytes(queue &q, float *d) { std::array<float, 16> h{}; q.copy(h.data(), d, sizeof(h)).wait(); }  // warning: copy-size
void all_but_one(queue &q, int n, float *h, float *d) { q.copy(h, d, n * sizeof(float) - sizeof(float)).wait(); }  // warning: copy-size
void from_unique(queue &q, float *d, int n) { auto h = std::make_unique<float[]>(n); q.memcpy(d, h.get(), n).wait(); }  // warning: copy-size
void array_range(queue &q) { std::array<int, 100> v; q.parallel_for(nd_range<1>(v.size(), 64), [](Item) {}); }  // warning: invalid-launch

void at_the_back(int n, int *d) { queue q; std::vector<int> v(n); q.copy(d, v.data(), n); note(v.back()); q.wait(); }  // warning: missing-wait
void clamped(int *d) { queue q; float h; q.memcpy(&h, d, 4); note(std::max(h, 1.f)); q.wait(); }  // warning: missing-wait

// Each of these is correct.
sycl::event post_kept(queue &q, const int &s) { return q.submit([&](handler &h) { h.host_task([&] { note(s); }); }); }
void in_one_statement(queue &q) { post_kept(q, 3).wait(); }
void extended(queue &q) { const int &three = 3; post_kept(q, three); q.wait(); }
void left_alone(queue &q) { Mesh *d = malloc_device<Mesh>(1, q); new (d) Mesh; }
