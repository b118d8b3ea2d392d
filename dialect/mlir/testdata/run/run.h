// Each TEST is called with many pairs of numbers, once as lowered and once as clang
// compiles it. The results, and all that is passed to note, must be the same.
#pragma once
#ifdef __SYCL_DEVICE_ONLY__
#include <sycl/sycl.hpp>
#elif !defined(SYCL_EXTERNAL)
#define SYCL_EXTERNAL
#endif

#define TEST(name) extern "C" SYCL_EXTERNAL long name(long a, long b)

extern "C" SYCL_EXTERNAL long note(long);
extern "C" SYCL_EXTERNAL double note_real(double);

// Traced notes each event of its life.
struct Traced {
  long id;
  Traced(long id = 7) : id(id) { note(1000 + id); }
  Traced(const Traced &other) : id(other.id + 1) { note(2000 + id); }
  Traced(Traced &&other) : id(other.id + 2) { note(3000 + id); }
  Traced &operator=(const Traced &other) {
    id = note(4000 + other.id) - 4000;
    return *this;
  }
  ~Traced() { note(5000 + id); }
  explicit operator bool() const { return id & 1; }
};
