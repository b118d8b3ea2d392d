// values.check has what this must print.
#include <sycl/sycl.hpp>

using namespace sycl;

struct Counter {
  int next(int n) { return step(n) + this->step(n) + (*this).step(n); }
  void escape() { take(this); take(*this); peek(); }
  int step(int);
  int peek() const;
  static void take(Counter *);
  static void take(Counter &);
};

struct Holder {
  size_t get(int d) const { return index.get(d); }
  id<2> index;
};

struct Derived : range<1> { int tag; };
struct Node { Node *next; id<1> at; };
struct Link { Link *next; };
union Either { char small; double large; };
struct Mixed : Holder { float weights[8]; bool flag; void *raw; Either either; };

namespace sycl {
void many(int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, float);
}

extern "C" {
void by_pointer(range<2> *);
void by_reference(range<2> &);
void by_value(range<2>);
void change(float &);
void flag(bool);
void größe();
void only_addressed() {}
void only_dead() {}
void keep(void (*)());

SYCL_EXTERNAL void a_parameters(id<2> i, const range<2> &r, int d, float x, id<1> &one, float y) {
  i.get(d);
  r[d];
  size_t linear = one;
  sycl::pow(x, x);
  sycl::tan(x);
  change(y);
  sycl::sin(y);
}

SYCL_EXTERNAL void b_results(nd_item<2> &it, float x) {
  it.get_group().get_local_range();
  float s = sycl::sin(x);
  float m = sycl::cos(s);
  change(m);
  sycl::fma(s, m, x + 1);
}

SYCL_EXTERNAL void c_locals(size_t n) {
  range<2> r(n, n);
  r.size();
  by_reference(r);
  by_value(r);
  range<2> &alias = r;
  alias.size();
}

SYCL_EXTERNAL void d_pointers(range<2> *p, Counter &c, Holder &h, int n) {
  by_pointer(p);
  p[n].size();
  c.next(n);
  c.escape();
  h.get(n);
}

SYCL_EXTERNAL size_t d_result(range<2> *p, size_t n) {
  range<2> r(n, n);
  by_pointer(&r);
  return p->size();
}

SYCL_EXTERNAL range<2> &d_same(range<2> &r) { return r; }

SYCL_EXTERNAL void e_bases(range<2> a, range<2> &b, Derived &d, int n, half h) {
  flag(a == b);
  d.get(n);
  d == d;
  sycl::sqrt(h + h);
}

SYCL_EXTERNAL void f_reach(int n, float x) {
  sycl::many(n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, x);
  größe();
  keep(only_addressed);
  if (false) only_dead();
}

SYCL_EXTERNAL bool g_plain(bool, bool *, char, size_t, __int128, _Float16, double, access::mode, int **, void *, float (&)[8], Counter,
                           Mixed, Node &, Link &) {
  return true;
}

SYCL_EXTERNAL void h_dialect(nd_range<1>, group<1>, item<1, true>, item<1, false>, accessor<int, 1>, accessor<half, 1, access::mode::read>,
                             accessor<Counter, 1>, local_accessor<int, 1>, accessor<float, 1, access::mode::read_write, target::local>,
                             atomic<int>, decorated_global_ptr<int>, raw_global_ptr<int>, vec<half, 8>, vec<bool, 2>, maximum<int>,
                             minimum<bool>, kernel_handler, stream, sub_group, decltype(float8().swizzle<0, 1, 2>()) &) {}
}

class Scale;
class Clear;

void launch(queue &q, buffer<float, 2> &b, float *usm) {
  q.submit([&](handler &h) {
    accessor a(b, h);
    h.parallel_for<Scale>(b.get_range(), [=](item<2> it) { a[it] *= sycl::sqrt(*usm); });
  });
  q.single_task<Clear>([=] { *usm = sycl::floor(*usm); });
}
