// The comments are what this must print when lowered, in cgeist's syntax.
#include <sycl/sycl.hpp>

// CHECK: // functions lowered with no opaque op: 3 of 6; opaque ops: 7
// CHECK: llvm.mlir.global private constant @weights(dense<[0.25, 0.5]> : tensor<2xf32>) {addr_space = 1 : i32

struct Pair { char tag; double value; };
struct Shape { virtual int sides(int, float) const; };
constexpr float weights[] = {0.25f, 0.5f};

extern "C" {
// CHECK-LABEL: func.func @a_reassigned(
// CHECK: %x.addr = llvm.alloca
// CHECK-NEXT: %0 = sycl.math.sin %arg0 : f32
// CHECK-NEXT: llvm.store %0, %x.addr
// CHECK-NEXT: %1 = sycl.math.cos %arg1 : f32
// CHECK-NEXT: llvm.store %1, %x.addr
// CHECK-NEXT: %2 = llvm.load %x.addr
// CHECK-NEXT: %3 = sycl.math.sqrt %2 : f32
// CHECK-NEXT: return %3 : f32
SYCL_EXTERNAL float a_reassigned(float a, float b) {
  float x = sycl::sin(a);
  x = sycl::cos(b);
  return sycl::sqrt(x);
}

// CHECK-LABEL: func.func @b_structured(%arg0: memref<?x!sycl_accessor_1_f32_rw_dev, 4>, %arg1: i32, %arg2: !llvm.ptr<4>)
// CHECK-NOT: {{ cf\.}}
// CHECK: scf.for %i.index = %c0_i32 to %arg1 step %c2_i32 : i32 {
// CHECK: scf.if
// CHECK: [[ELEMENT:%[0-9]+]] = sycl.accessor.subscript %arg0[{{.*}} -> memref<?xf32, 4>
// CHECK-NEXT: memref.store {{.*}}, [[ELEMENT]][%c0_index]
// CHECK: scf.while
// CHECK-NEXT: llvm.load volatile %arg2
// CHECK-NOT: {{ cf\.}}
SYCL_EXTERNAL void b_structured(const sycl::accessor<float, 1> &out, int n, volatile int *busy) {
  for (int i = 0; i < n; i += 2)
    if (i != 4) out[i] = weights[n & 1];
  while (*busy) {}
}

// CHECK-LABEL: func.func @c_records(%arg0: !llvm.ptr<4> {llvm.sret = !llvm.struct<(i8, array<7 x i8>, f64)>}, %arg1: memref<?x!sycl_id_2_> {llvm.byval
// CHECK: memref.alloca() {alignment = 8 : i64} : memref<1x!sycl_range_2_>
// CHECK: sycl.constructor @range(
// CHECK: llvm.getelementptr %arg0[0, 2]
// CHECK: sycl.range.size(%r.addr) : (memref<?x!sycl_range_2_>) -> i64
SYCL_EXTERNAL Pair c_records(sycl::id<2> i) {
  sycl::range<2> r(i[0], 2);
  return {'p', double(r.size())};
}

// CHECK-LABEL: func.func @d_not_modelled(
// CHECK: syclcheck.opaque unknown(%{{[0-9]+}}) : (tuple<!llvm.ptr<4>, i32, f32>) -> i32 // a virtual call
// CHECK: syclcheck.opaque unknown{{.*}} // the variable elsewhere, whose value is not known
// CHECK: syclcheck.opaque unknown{{.*}} // the built-in __builtin_readcyclecounter
extern const int elsewhere;
SYCL_EXTERNAL int d_not_modelled(const Shape &s, int n) {
  int sides = s.sides(n, 1);
  sides += elsewhere;
  return sides + __builtin_readcyclecounter();
}

// Either would give a wrong number if it were lowered as the others of its kind are.
// CHECK-LABEL: func.func @e_no_guess(
// CHECK: syclcheck.opaque unknown{{.*}} // the zeroing of an object that holds a member pointer
// CHECK: syclcheck.opaque unknown{{.*}} // a constant of more than 64 bits
SYCL_EXTERNAL long e_no_guess(long n) {
  char Pair::*members[2] = {};
  return (n + (__int128(1) << 64)) >> 64;
}

// CHECK-LABEL: func.func @f_foreign(
// CHECK: syclcheck.opaque unknown{{.*}} // an operation on _BitInt(7)
// CHECK: syclcheck.opaque unknown{{.*}} // an operation on bool __attribute__((ext_vector_type(8)))
using Bits = bool __attribute__((ext_vector_type(8)));
SYCL_EXTERNAL void f_foreign(_BitInt(7) *n, Bits &bits, bool *bit) {
  n[0] = n[1] + n[2];
  *bit = bits[3];
}
}
