// The line that needs an aspect, for each target, and device_has.
// verify: always,fp64 allow-undefined target=no-fp64
// verify: always,small policy=targets.toml allow-undefined target=small
// verify: always allow-undefined
#include <sycl/sycl.hpp>
#include <cmath>
#include <complex>

float inner(float x) { return x * 0.1; }   // fp64-error {{the double literal '0.1' needs fp64, which the target 'no-fp64' lacks [unsupported-aspect]}}
float outer(float x) { return inner(x); }  // fp64-note {{calls 'inner'}}
template <class T> T half(T x) { return x * 0.5; }  // fp64-error {{'0.5'}}
struct Mixed { float f; double d; };       // fp64-note {{it holds 'd', of type 'double'}}
union Narrow { long long bits; double d; };
union Wide { float f; double d; };
struct Points { double *d; float f; };
struct Initialised { float x; float y = x * 0.3; };  // fp64-error {{'0.3'}}
SYCL_EXTERNAL double uncalled(double x) { return x * 2; }
using Atomic = sycl::atomic_ref<long long, sycl::memory_order::relaxed, sycl::memory_scope::device>;

void run(sycl::queue &q, float *p, double s, Mixed *m, Narrow *n, Wide *w, Points *o, sycl::half *h, long long *count) {
  q.single_task<class Deep>([=] { p[0] = outer(p[1]); });  // fp64-note {{in kernel 'Deep'}} fp64-note {{calls 'outer'}}
  q.single_task([=] { p[0] = outer(p[2]); });
  q.single_task([=] {
    p[0] = p[1] * 0.25 + 1.5;  // fp64-error {{'0.25'}}
    p[1] = p[2] * 0.25f;
    p[2] = half(p[0]) + half(p[1]);
    p[3] = ::sqrt(p[1]);       // fp64-error {{the double version of 'sqrt'}}
    p[4] = std::pow(p[1], 2);  // fp64-error {{'std::pow'}}
    p[5] = std::sqrt(p[1]) + sycl::sqrt(p[2]);
    p[6] = double(p[0]) * p[1];  // fp64-error {{converting to 'double'}}
    double sum = p[0];         // fp64-error {{the variable 'sum' of type 'double'}}
  });
  q.single_task([=] { p[0] = float(s); });  // fp64-error {{the capture 's' of type 'double'}}
  q.single_task([=] { p[0] = m->f; });      // fp64-error {{the access to a member of 'Mixed'}}
  q.single_task([=] { count[0] = n->bits; });
  q.single_task([=] { p[0] = w->f; });
  q.single_task([=] { Wide local; });       // fp64-error {{the variable 'local' of type 'Wide'}}
  q.single_task([=] { p[0] = o->f; });
  q.single_task([=] { Initialised i{p[0]}; p[1] = i.y; });
  q.single_task([=] { sycl::float4 v(0.0, 0.5, 1.0, 1.0); p[0] = v[count[0]]; });
  q.single_task([=] { if (false) p[0] = uncalled(p[1]); });
  q.single_task([=] { h[0] = h[1] + h[2]; });      // small-error {{needs fp16, which the target 'small' lacks}}
  q.single_task([=] { Atomic(count[0]) += 1; });   // small-error {{needs atomic64}}
}

void accessor(sycl::handler &h, sycl::accessor<double> a, float *p) {
  h.single_task([=] { p[0] = a.size(); });  // fp64-error {{the 'double' in the capture 'a'}}
}

float third(float x) { return x / 3.0; }  // fp64-error {{'3.0'}} always-note {{the double literal '3.0' needs fp64}}
[[sycl::device_has(sycl::aspect::fp64)]] float kept(float x) { return third(x); }  // fp64-error {{the device_has attribute of 'kept'}}
[[sycl::device_has()]] float broken(float x) {  // always-error {{'broken' needs fp64, which its device_has attribute does not list [device-has-mismatch]}}
  return third(x);  // always-note {{calls 'third'}}
}
[[sycl::device_has(sycl::aspect::fp16)]] float generous(float x) { return x; }  // small-error {{needs fp16}}

void promises(sycl::queue &q, float *p) {
  q.single_task([=] { p[0] = kept(p[1]) + broken(p[2]); });
  q.single_task([=]() [[sycl::device_has()]] { p[0] = generous(p[1]); });
}

namespace oneapi = sycl::ext::oneapi::experimental;
void property(sycl::queue &q, float *p) {
  q.single_task<class Narrowed>(oneapi::properties{oneapi::device_has<sycl::aspect::fp16>}, [=] { p[0] = third(p[1]); });  // always-error {{kernel 'Narrowed' needs fp64, which its device_has property does not list}}
}
