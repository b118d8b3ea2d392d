// Devices, queues, errors, bundles, images and streams. The standard headers
// are left out, as programs do.
#include <sycl/sycl.hpp>

namespace runtime {
using namespace sycl;

template <typename Want, typename Got> void is(const Got &) { static_assert(std::is_same_v<Want, Got>); }

void selection() {
  auto rethrow = [](exception_list errors) {
    for (const std::exception_ptr &error : errors)
      std::rethrow_exception(error);
  };
  queue plain, ordered{property::queue::in_order()}, handled(rethrow);
  queue gpu(gpu_selector_v, rethrow, {property::queue::enable_profiling(), property::queue::in_order()});
  queue scored([](const device &d) { return d.is_cpu() - d.has(aspect::emulated); });
  device a(aspect_selector(aspect::fp64, aspect::gpu)), b(aspect_selector<aspect::fp16>());
  device c(aspect_selector(std::vector{aspect::fp64}, std::vector{aspect::gpu}));
  queue shared(context({a, b}, rethrow), a);
  std::unordered_map<device, queue> queues{{a, shared}};
  static_assert(is_property_of_v<property::queue::in_order, queue> && !is_property_v<int>);
}

void information(queue &q, event e) {
  for (const platform &p : platform::get_platforms())
    for (const device &d : p.get_devices(info::device_type::gpu)) {
      std::cout << p.get_info<info::platform::name>() + d.get_info<info::device::name>() << std::endl;
      is<range<2>>(d.get_info<info::device::max_work_item_sizes<2>>());
      is<std::vector<std::size_t>>(d.get_info<info::device::sub_group_sizes>());
      is<info::local_mem_type>(d.get_info<info::device::local_mem_type>());
      is<std::vector<device>>(d.create_sub_devices<info::partition_property::partition_equally>(2));
    }
  is<std::vector<device>>(q.get_info<info::queue::context>().get_info<info::context::devices>());
  is<std::uint64_t>(e.get_profiling_info<info::event_profiling::command_end>());
  event::wait(e.get_wait_list());
  try {
    q.wait_and_throw();
  } catch (const exception &error) {
    if (error.code() == errc::kernel_not_supported && error.category() == sycl_category())
      throw exception(errc::invalid, error.what());
  }
}

constexpr specialization_id<std::array<int, 2>> shape;
class Bundled;

void bundles(queue &q) {
  auto input = get_kernel_bundle<bundle_state::input>(q.get_context(), {get_kernel_id<Bundled>()});
  input.set_specialization_constant<shape>({1, 2});
  auto ready = join<bundle_state::executable>({build(input), link(compile(input))});
  kernel k = ready.get_kernel(get_kernel_id<Bundled>());
  is<std::size_t>(k.get_info<info::kernel_device_specific::work_group_size>(q.get_device()));
  if (is_compatible<Bundled>(q.get_device()) && has_kernel_bundle<bundle_state::executable>(q.get_context()))
    q.submit([&](handler &h) {
      h.use_kernel_bundle(ready);
      h.single_task<Bundled>([](kernel_handler k) { k.get_specialization_constant<shape>(); });
    });
}

void interoperability(queue &q) {
  is<device>(make_device<backend::opencl>(get_native<backend::opencl>(q.get_device())));
}

void images(handler &h, const void *pixels) {
  unsampled_image<2> target(image_format::r8g8b8a8_unorm, range(4, 4));
  image_sampler how{addressing_mode::clamp, coordinate_normalization_mode::normalized, filtering_mode::linear};
  sampled_image<2> source(pixels, image_format::r8g8b8a8_unorm, how, range(4, 4));
  unsampled_image_accessor<float4, 2, access_mode::write> out(target, h);
  sampled_image_accessor<float4, 2> in(source, h);
  host_unsampled_image_accessor<float4, 2> host(target);
  host.write(int2(0, 0), host.read(int2(1, 1)) * (out.size() + in.size()));
}

void streams(handler &h, int *p) {
  stream out(1024, 128, h);
  h.parallel_for(nd_range<1>(4, 4), [=](nd_item<1> i) {
    out << "at " << i << ' ' << i.get_global_id() << hex << setw(4) << short(1) << 2ul << setprecision(2) << 1.f
        << half(1) << float2(1.f) << true << p << endl;
  });
}

} // namespace runtime
