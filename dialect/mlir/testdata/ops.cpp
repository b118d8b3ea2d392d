// A comment that starts with "=>" lists all the constructors, calls and casts
// of its line, in order. A line without one has none. A function casts each
// value only once.
#include <sycl/sycl.hpp>

#include <cmath>

using namespace sycl;
using mode = access::mode;

struct Plain {
  Plain(int);
  int method() const;
  int x;
};

struct Derived : id<1> {};

namespace sycl {
struct Wrapper { // => sycl.constructor @id
  Wrapper(float);
  static float get(const id<1> &, int);
  float sin() const;
  id<1> inner;
};
struct Lookalike {
  static size_t get(const id<1> &, int);
  static size_t size();
};
_Float16 ceil(_Float16);
int floor(int, int, int);
long trunc(long);
float pow(float, int);
void fma(float, ...);
} // namespace sycl

SYCL_EXTERNAL void accessors(accessor<int, 1> &a, accessor<float, 2> &a2, accessor<Plain, 1> &plain, id<1> &i, id<2> &i2,
                             accessor<int, 1, mode::atomic> &atomics,
                             accessor<int, 1, mode::read_write, target::host_task> &raw) {
  raw.get_pointer(); // => sycl.accessor.get_pointer
  a.get_range();     // => sycl.accessor.get_range
  a.size();          // => sycl.accessor.size
  a[i];              // => sycl.constructor @id, sycl.accessor.subscript
  a[3];              // => sycl.constructor @id, sycl.accessor.subscript
  a2[i2];            // => sycl.constructor @id, sycl.accessor.subscript
  a2[1];             // => sycl.accessor.subscript
  plain[i];          // => sycl.constructor @id, sycl.accessor.subscript
  atomics[i];        // => sycl.constructor @id, sycl.accessor.subscript
}

SYCL_EXTERNAL void indices(range<2> &r, const range<2> &cr, id<2> &i, const id<1> &one, nd_range<2> &n) {
  r.get(0);              // => sycl.range.get
  r[0];                  // => sycl.range.get
  cr[0];                 // => sycl.range.get
  r.size();              // => sycl.range.size
  i.get(1);              // => sycl.id.get
  i[1];                  // => sycl.id.get
  size_t linear = one;   // => sycl.id.get
  n.get_global_range();  // => sycl.nd_range.get_global_range
  n.get_local_range();   // => sycl.nd_range.get_local_range
  n.get_group_range();   // => sycl.nd_range.get_group_range
}

SYCL_EXTERNAL void derived(Derived &d, Derived *p) {
  d.get(0);  // => sycl.id.get
  p->get(0); // => sycl.id.get
}

SYCL_EXTERNAL void items(item<2> &it, item<1> &one) {
  it.get_id();         // => sycl.item.get_id
  it.get_id(0);        // => sycl.item.get_id
  it[0];               // => sycl.item.get_id
  size_t linear = one; // => sycl.item.get_id
  it.get_range();      // => sycl.item.get_range
  it.get_range(1);     // => sycl.item.get_range
  it.get_linear_id();  // => sycl.item.get_linear_id
}

SYCL_EXTERNAL void nd_items(nd_item<3> &it) {
  it.get_global_id();        // => sycl.nd_item.get_global_id
  it.get_global_id(0);       // => sycl.nd_item.get_global_id
  it.get_global_linear_id(); // => sycl.nd_item.get_global_linear_id
  it.get_local_id();         // => sycl.nd_item.get_local_id
  it.get_local_id(0);        // => sycl.nd_item.get_local_id
  it.get_local_linear_id();  // => sycl.nd_item.get_local_linear_id
  it.get_group();            // => sycl.nd_item.get_group
  it.get_group(0);           // => sycl.nd_item.get_group
  it.get_group_linear_id();  // => sycl.nd_item.get_group_linear_id
  it.get_group_range();      // => sycl.nd_item.get_group_range
  it.get_group_range(0);     // => sycl.nd_item.get_group_range
  it.get_global_range();     // => sycl.nd_item.get_global_range
  it.get_global_range(0);    // => sycl.nd_item.get_global_range
  it.get_local_range();      // => sycl.nd_item.get_local_range
  it.get_local_range(0);     // => sycl.nd_item.get_local_range
  it.get_nd_range();         // => sycl.nd_item.get_nd_range
}

SYCL_EXTERNAL void groups(group<2> &g) {
  g.get_group_id();           // => sycl.group.get_group_id
  g.get_group_id(0);          // => sycl.group.get_group_id
  g[0];                       // => sycl.group.get_group_id
  g.get_local_id();           // => sycl.group.get_local_id
  g.get_local_id(0);          // => sycl.group.get_local_id
  g.get_local_range();        // => sycl.group.get_local_range
  g.get_local_range(0);       // => sycl.group.get_local_range
  g.get_group_range();        // => sycl.group.get_group_range
  g.get_group_range(0);       // => sycl.group.get_group_range
  g.get_max_local_range();    // => sycl.group.get_max_local_range
  g.get_group_linear_id();    // => sycl.group.get_group_linear_id
  g.get_local_linear_id();    // => sycl.group.get_local_linear_id
  g.get_group_linear_range(); // => sycl.group.get_group_linear_range
  g.get_local_linear_range(); // => sycl.group.get_local_linear_range
}

SYCL_EXTERNAL void unlisted_names(id<2> &i, range<2> &r, nd_item<1> &it, item<1> &one, group<1> &g) {
  i == i;             // => sycl.call @"operator=="
  r == r;             // => sycl.cast, sycl.call @"operator=="
  i = i;              // => sycl.call @"operator="
  it.barrier();       // => sycl.call @barrier
  one.get_offset();   // => sycl.call @get_offset
  it.get_sub_group(); // => sycl.call @get_sub_group
  g.get_id();         // => sycl.call @get_id
}

SYCL_EXTERNAL void types_without_ops(local_accessor<int, 1> &l, accessor<int, 1, mode::read_write, target::local> &old,
                                     accessor<float, 2> &a2, float4 &v, half &h, atomic<int> &at, global_ptr<int> &p,
                                     sub_group &sg, stream &out, detail::array<1> &base) {
  l.get_range();     // => sycl.cast, sycl.call @get_range
  l.size();          // => sycl.call @size
  l[0];              // => sycl.call @"operator[]"
  old.get_range();   // => sycl.cast, sycl.call @get_range
  a2[1][2];          // => sycl.accessor.subscript, sycl.call @"operator[]"
  v[0];              // => sycl.call @"operator[]"
  float f = h;       // => sycl.call @"operator float"
  at.load();         // => sycl.call @load
  p.get();           // => sycl.call @get
  sg.get_local_id(); // => sycl.call @get_local_id
  out.size();        // => sycl.call @size
  base.get(0);       // => sycl.call @get
}

SYCL_EXTERNAL void signatures(accessor<int, 1> &a, accessor<Plain, 1, mode::read_write, target::host_task> &plain,
                              accessor<int, 1, mode::atomic> &atomics, id<1> &i) {
  a.get_pointer();      // => sycl.call @get_pointer
  plain.get_pointer();  // => sycl.call @get_pointer
  atomics[size_t(0)];   // => sycl.call @"operator[]"
  Wrapper::get(i, 0);   // => sycl.call @get
  Lookalike::get(i, 0); // => sycl.id.get
  Lookalike::size();    // => sycl.call @size
}

SYCL_EXTERNAL void math(float x, double d, half &h, float4 &v, vec<half, 2> &hv) {
  sycl::ceil(x);        // => sycl.math.ceil
  sycl::copysign(x, x); // => sycl.math.copysign
  sycl::cos(x);         // => sycl.math.cos
  sycl::exp(x);         // => sycl.math.exp
  sycl::exp2(x);        // => sycl.math.exp2
  sycl::expm1(x);       // => sycl.math.expm1
  sycl::fabs(x);        // => sycl.math.fabs
  sycl::floor(x);       // => sycl.math.floor
  sycl::fma(x, x, x);   // => sycl.math.fma
  sycl::log(x);         // => sycl.math.log
  sycl::log10(x);       // => sycl.math.log10
  sycl::log2(x);        // => sycl.math.log2
  sycl::pow(x, x);      // => sycl.math.pow
  sycl::round(x);       // => sycl.math.round
  sycl::rsqrt(x);       // => sycl.math.rsqrt
  sycl::sin(x);         // => sycl.math.sin
  sycl::sqrt(x);        // => sycl.math.sqrt
  sycl::trunc(x);       // => sycl.math.trunc
  sycl::sqrt(d);        // => sycl.math.sqrt
  sycl::native::sin(x); // => sycl.math.sin
  sycl::sqrt(h);        // => sycl.constructor @half, sycl.math.sqrt
  sycl::sqrt(v);        // => sycl.constructor @vec, sycl.math.sqrt
  sycl::sqrt(hv);       // => sycl.constructor @vec, sycl.math.sqrt
}

SYCL_EXTERNAL void not_math(float x, long n, _Float16 raw, marray<float, 2> &m, float4 &v, Wrapper &w) {
  sycl::trunc(n);                // => sycl.call @trunc
  sycl::ceil(raw);               // => sycl.call @ceil
  sycl::sqrt(m);                 // => sycl.call @marray, sycl.call @sqrt
  sycl::sqrt(v.swizzle<0, 1>()); // => sycl.call @swizzle, sycl.call @sqrt
  sycl::pow(x, 2);               // => sycl.call @pow
  sycl::floor(1, 2, 3);          // => sycl.call @floor
  sycl::fma(x, 1);               // => sycl.call @fma
  w.sin();                       // => sycl.call @sin
  sycl::tan(x);                  // => sycl.call @tan
  sycl::abs(n);                  // => sycl.call @abs
  sycl::fmin(x, x);              // => sycl.call @fmin
  sycl::length(x);               // => sycl.call @length
  std::sin(x);                   // => func.call
}

SYCL_EXTERNAL void constructors(item<1> &it, range<2> &r, Plain &p, Wrapper &w) {
  id<2> a(1, 2);          // => sycl.constructor @id
  id<2> b;                // => sycl.constructor @id
  id<1> c(it);            // => sycl.constructor @id
  range<2> d(r);          // => sycl.constructor @range
  nd_range<2> e(r, r, a); // => sycl.constructor @range, sycl.constructor @range, sycl.constructor @id, sycl.constructor @nd_range
  int4 trivial{};
  Wrapper holder(1.0f);   // => sycl.call @Wrapper
  Wrapper copy(w);        // => sycl.call @Wrapper
  Plain outside(1);       // => func.call
  Plain bytes(p);
  p.method();             // => func.call
  if (false) id<3> dead(1, 2, 3);
}
