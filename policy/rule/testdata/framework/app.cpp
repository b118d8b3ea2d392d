// "finds" marks a line's finding in any case. "calls" marks one that is in the library,
// and comes to this line only when the library is known to be one.
#include <grid.hpp>
using View = grid::View<float>;
int counter;
int lookup(int);
int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

void range(View v) {
  grid::parallel_for("scale", 8, [=](int i) {
    v(i) *= 0.1; // finds unsupported-aspect fp64
  });
}
void box(View v) {
  grid::parallel_for("box", grid::Box{8, 8}, [=](int i, int j) {
    v(i + j) = counter; // finds mutable-global counter
  });
}
void team(View v) {
  grid::parallel_for("teams", grid::League{4}, [=](const grid::Team &t) {
    grid::parallel_for(t, [&](int i) {
      v(i) = fib(i); // finds recursion fib
    });
  });
}
void reduce(float *sum) {
  grid::parallel_reduce("sum", 8, [=](int i, float &s) {
    s += lookup(i); // finds undefined-function lookup
  }, sum);
}
void scan(View v) {
  grid::parallel_scan("prefix", 8, [=](int i, float &s, bool) {
    if (v(i) < s) throw 1; // finds host-only-construct throw
  });
}
void by_reference(View v) {
  grid::parallel_for("reference", 8, [&](int i) {
    v(i) = 0; // finds kernel-capture v
  });
}
struct Solver {
  View v;
  void step() {
    grid::parallel_for("step", 8, [=](int i) {
      v(i) = 0; // finds kernel-capture this
    });
  }
  void copied() { grid::parallel_for("copied", 8, [*this](int i) { v(i) = 0; }); }
};
template <class V> struct Shift {
  V v;
  void operator()(int i) const { v(i) += 1; }
};
void shift(View v, grid::View<int> n) {
  grid::parallel_for("shift", 8, Shift<View>{v});
  grid::parallel_for("shift", 8, Shift<grid::View<int>>{n});
}
void fill(grid::View<double> a, grid::View<double> b, View v) {
  grid::deep_copy(a, 1.0); // calls unsupported-aspect fp64
  grid::deep_copy(v, 1.0f);
  grid::deep_copy(b, 2.0); // calls unsupported-aspect fp64
}
void count(int *n, unsigned *u) {
  grid::count(n); // calls undefined-sycl-type sycl::atomic_ref
  grid::count(u); // calls undefined-sycl-type sycl::atomic_ref
}
void twice(grid::View<double> d) {
  grid::parallel_for("twice", 8, [=](int i) {
    d(i) *= 2; // finds unsupported-aspect fp64
  });
}
