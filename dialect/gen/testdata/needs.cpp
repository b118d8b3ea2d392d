#include <sycl/sycl.hpp>

namespace sycl {
struct Hidden {};
struct InPack {};
struct Dead { Dead(); };
struct Unreached {};
struct Exported { Exported(); };
// Only once Tag is a dialect type are its arguments converted.
template <class Element, int Size, bool Flag, template <class> class Unusable, class... Rest> struct Tag { Tag(); };
template <auto Value> struct größe { größe(); };
struct call { call(); };
} // namespace sycl

namespace other::sycl {
struct id { id(); };
} // namespace other::sycl

struct Sample {
  sycl::marray<float, 2> position;
};

void count(int &n) {
  sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device> counter(n);
  ++counter;
}

void host_only(sycl::Unreached) {}

SYCL_EXTERNAL void exported() { sycl::Exported e; }

void launch(sycl::queue &q, int *n, Sample *samples) {
  q.single_task([=] { count(*n); });
  q.single_task([=] { count(*n); samples[0] = Sample{sycl::marray<float, 2>(1.0f)}; });
  q.single_task([=] {
    sycl::Tag<sycl::Hidden, 2, true, std::allocator, sycl::InPack, int> tag;
    sycl::größe<1> integer;
    sycl::größe<true> flag;
    sycl::call call;
    other::sycl::id namesake;
  });
  q.single_task([=] { if (false) sycl::Dead dead; });
  q.parallel_for(sycl::range<1>(4), [=](sycl::id<1> i) { n[i] = 0; });
}
