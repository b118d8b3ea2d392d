// The SYCL 1.2.1 spellings.
#include <CL/sycl.hpp>

namespace deprecated {
namespace s = cl::sycl;
using s::access::mode;
using s::access::target;

struct Fastest : s::device_selector {
  int operator()(const s::device &d) const override { return d.get_info<s::info::device::max_clock_frequency>(); }
};

void accessors(s::buffer<int> &b, s::buffer<s::cl_float> &f) {
  s::queue chosen{Fastest()}, q{s::default_selector{}};
  q.submit([&](s::handler &h) {
    auto out = f.get_access<mode::discard_write>(h, s::range<1>(2), s::id<1>(1));
    auto constant = f.get_access<mode::read, target::constant_buffer>(h);
    auto counter = b.get_access<mode::atomic>(h);
    s::accessor<s::cl_float, 1, mode::read_write, target::local> scratch(s::range<1>(4), h);
    h.parallel_for<class Old>(s::nd_range<1>(4, 4, 0), [=](s::nd_item<1> i) {
      s::local_ptr<float> near = scratch.get_pointer();
      s::global_ptr<float> far = out.get_pointer();
      float *plain = far;
      i.async_work_group_copy(near, far, out.get_count()).wait();
      i.barrier(s::access::fence_space::local_space);
      i.mem_fence();
      plain[i.get_group().get_id(0)] = constant[0] + *near + counter[0].fetch_add(1);
      s::atomic_fetch_max(counter[1], s::atomic_load(counter[0]));
      s::float4 v;
      v.load(0, s::global_ptr<const float>(plain));
    });
  });
  b.get_access<mode::write>()[0] = b.get_size();
}

void images(s::handler &h, void *pixels) {
  s::image<2> picture(pixels, s::image_channel_order::rgba, s::image_channel_type::fp32, s::range<2>(4, 4));
  s::sampler nearest(s::coordinate_normalization_mode::unnormalized, s::addressing_mode::clamp,
                     s::filtering_mode::nearest);
  auto in = picture.get_access<s::float4, mode::read>(h);
  s::accessor<s::float4, 2, mode::write, target::image> out(picture, h);
  h.single_task([=] { out.write(s::int2(0, 0), in.read(s::float2(0.f, 0.f), nearest)); });
}

} // namespace deprecated
