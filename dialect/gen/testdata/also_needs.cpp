// Declares some of the names of needs.cpp in other ways.
#include <sycl/sycl.hpp>

namespace sycl {
template <int Count, int Size> struct Tag { Tag(); };
namespace detail {
struct Exported {};
} // namespace detail
} // namespace sycl

void launch(sycl::queue &q) {
  q.single_task([=] {
    sycl::Tag<1, 2> tag;
    sycl::detail::Exported nested;
  });
}
