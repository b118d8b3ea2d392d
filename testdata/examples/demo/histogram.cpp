// Counts bytes on a device. The kernel's accessors and id are in the SYCL
// dialect; the atomic_ref that its helper uses is not.
#include <sycl/sycl.hpp>

#include <array>
#include <vector>

static void increment(unsigned &bin) {
  sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, sycl::memory_scope::device> counter(bin);
  counter.fetch_add(1u);
}

int main() {
  std::vector<unsigned char> bytes(1024, 7);
  std::array<unsigned, 256> counts{};
  {
    sycl::buffer<unsigned char> input(bytes.data(), sycl::range<1>(bytes.size()));
    sycl::buffer<unsigned> output(counts.data(), sycl::range<1>(counts.size()));
    sycl::queue().submit([&](sycl::handler &handler) {
      sycl::accessor in(input, handler, sycl::read_only);
      sycl::accessor bins(output, handler, sycl::read_write);
      handler.parallel_for<class Histogram>(input.get_range(), [=](sycl::id<1> i) { increment(bins[in[i]]); });
    });
  }
  return counts[7] == bytes.size() ? 0 : 1;
}
