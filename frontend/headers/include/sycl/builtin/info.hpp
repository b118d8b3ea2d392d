// Information descriptors, and the enumerations that they return.
namespace sycl::info {

enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };
enum class partition_property { no_partition, partition_equally, partition_by_counts, partition_by_affinity_domain };
enum class partition_affinity_domain { not_applicable, numa, L4_cache, L3_cache, L2_cache, L1_cache, next_partitionable };
enum class local_mem_type { none, local, global };
enum class fp_config {
  denorm,
  inf_nan,
  round_to_nearest,
  round_to_zero,
  round_to_inf,
  fma,
  correctly_rounded_divide_sqrt,
  soft_float
};
enum class global_mem_cache_type { none, read_only, read_write };
enum class execution_capability { exec_kernel, exec_native_kernel };
enum class event_command_status { submitted, running, complete };

#define SYCLCHECK_INFO(name, ...)                                                                       \
  struct name {                                                                                         \
    using return_type = __VA_ARGS__;                                                                    \
  };

namespace platform {
SYCLCHECK_INFO(profile, std::string)
SYCLCHECK_INFO(version, std::string)
SYCLCHECK_INFO(name, std::string)
SYCLCHECK_INFO(vendor, std::string)
SYCLCHECK_INFO(extensions, std::vector<std::string>)
} // namespace platform

namespace context {
SYCLCHECK_INFO(reference_count, std::uint32_t)
SYCLCHECK_INFO(platform, sycl::platform)
SYCLCHECK_INFO(devices, std::vector<sycl::device>)
SYCLCHECK_INFO(atomic_memory_order_capabilities, std::vector<memory_order>)
SYCLCHECK_INFO(atomic_fence_order_capabilities, std::vector<memory_order>)
SYCLCHECK_INFO(atomic_memory_scope_capabilities, std::vector<memory_scope>)
SYCLCHECK_INFO(atomic_fence_scope_capabilities, std::vector<memory_scope>)
} // namespace context

namespace device {
SYCLCHECK_INFO(device_type, info::device_type)
template <int Dimensions = 3> SYCLCHECK_INFO(max_work_item_sizes, range<Dimensions>)
SYCLCHECK_INFO(vendor_id, std::uint32_t)
SYCLCHECK_INFO(max_compute_units, std::uint32_t)
SYCLCHECK_INFO(max_work_item_dimensions, std::uint32_t)
SYCLCHECK_INFO(max_num_sub_groups, std::uint32_t)
SYCLCHECK_INFO(preferred_vector_width_char, std::uint32_t)
SYCLCHECK_INFO(preferred_vector_width_short, std::uint32_t)
SYCLCHECK_INFO(preferred_vector_width_int, std::uint32_t)
SYCLCHECK_INFO(preferred_vector_width_long, std::uint32_t)
SYCLCHECK_INFO(preferred_vector_width_long_long, std::uint32_t)
SYCLCHECK_INFO(preferred_vector_width_float, std::uint32_t)
SYCLCHECK_INFO(preferred_vector_width_double, std::uint32_t)
SYCLCHECK_INFO(preferred_vector_width_half, std::uint32_t)
SYCLCHECK_INFO(native_vector_width_char, std::uint32_t)
SYCLCHECK_INFO(native_vector_width_short, std::uint32_t)
SYCLCHECK_INFO(native_vector_width_int, std::uint32_t)
SYCLCHECK_INFO(native_vector_width_long, std::uint32_t)
SYCLCHECK_INFO(native_vector_width_long_long, std::uint32_t)
SYCLCHECK_INFO(native_vector_width_float, std::uint32_t)
SYCLCHECK_INFO(native_vector_width_double, std::uint32_t)
SYCLCHECK_INFO(native_vector_width_half, std::uint32_t)
SYCLCHECK_INFO(max_clock_frequency, std::uint32_t)
SYCLCHECK_INFO(address_bits, std::uint32_t)
SYCLCHECK_INFO(max_read_image_args, std::uint32_t)
SYCLCHECK_INFO(max_write_image_args, std::uint32_t)
SYCLCHECK_INFO(max_samplers, std::uint32_t)
SYCLCHECK_INFO(mem_base_addr_align, std::uint32_t)
SYCLCHECK_INFO(global_mem_cache_line_size, std::uint32_t)
SYCLCHECK_INFO(max_constant_args, std::uint32_t)
SYCLCHECK_INFO(partition_max_sub_devices, std::uint32_t)
SYCLCHECK_INFO(reference_count, std::uint32_t)
SYCLCHECK_INFO(max_mem_alloc_size, std::uint64_t)
SYCLCHECK_INFO(global_mem_cache_size, std::uint64_t)
SYCLCHECK_INFO(global_mem_size, std::uint64_t)
SYCLCHECK_INFO(max_constant_buffer_size, std::uint64_t)
SYCLCHECK_INFO(local_mem_size, std::uint64_t)
SYCLCHECK_INFO(max_work_group_size, std::size_t)
SYCLCHECK_INFO(image2d_max_width, std::size_t)
SYCLCHECK_INFO(image2d_max_height, std::size_t)
SYCLCHECK_INFO(image3d_max_width, std::size_t)
SYCLCHECK_INFO(image3d_max_height, std::size_t)
SYCLCHECK_INFO(image3d_max_depth, std::size_t)
SYCLCHECK_INFO(image_max_buffer_size, std::size_t)
SYCLCHECK_INFO(image_max_array_size, std::size_t)
SYCLCHECK_INFO(max_parameter_size, std::size_t)
SYCLCHECK_INFO(profiling_timer_resolution, std::size_t)
SYCLCHECK_INFO(printf_buffer_size, std::size_t)
SYCLCHECK_INFO(image_support, bool)
SYCLCHECK_INFO(error_correction_support, bool)
SYCLCHECK_INFO(host_unified_memory, bool)
SYCLCHECK_INFO(is_endian_little, bool)
SYCLCHECK_INFO(is_available, bool)
SYCLCHECK_INFO(is_compiler_available, bool)
SYCLCHECK_INFO(is_linker_available, bool)
SYCLCHECK_INFO(queue_profiling, bool)
SYCLCHECK_INFO(preferred_interop_user_sync, bool)
SYCLCHECK_INFO(sub_group_independent_forward_progress, bool)
SYCLCHECK_INFO(usm_device_allocations, bool)
SYCLCHECK_INFO(usm_host_allocations, bool)
SYCLCHECK_INFO(usm_shared_allocations, bool)
SYCLCHECK_INFO(usm_system_allocations, bool)
SYCLCHECK_INFO(name, std::string)
SYCLCHECK_INFO(vendor, std::string)
SYCLCHECK_INFO(driver_version, std::string)
SYCLCHECK_INFO(profile, std::string)
SYCLCHECK_INFO(version, std::string)
SYCLCHECK_INFO(backend_version, std::string)
SYCLCHECK_INFO(opencl_c_version, std::string)
SYCLCHECK_INFO(built_in_kernels, std::vector<std::string>)
SYCLCHECK_INFO(extensions, std::vector<std::string>)
SYCLCHECK_INFO(sub_group_sizes, std::vector<std::size_t>)
SYCLCHECK_INFO(half_fp_config, std::vector<fp_config>)
SYCLCHECK_INFO(single_fp_config, std::vector<fp_config>)
SYCLCHECK_INFO(double_fp_config, std::vector<fp_config>)
SYCLCHECK_INFO(global_mem_cache_type, info::global_mem_cache_type)
SYCLCHECK_INFO(local_mem_type, info::local_mem_type)
SYCLCHECK_INFO(atomic_memory_order_capabilities, std::vector<memory_order>)
SYCLCHECK_INFO(atomic_fence_order_capabilities, std::vector<memory_order>)
SYCLCHECK_INFO(atomic_memory_scope_capabilities, std::vector<memory_scope>)
SYCLCHECK_INFO(atomic_fence_scope_capabilities, std::vector<memory_scope>)
SYCLCHECK_INFO(execution_capabilities, std::vector<execution_capability>)
SYCLCHECK_INFO(built_in_kernel_ids, std::vector<kernel_id>)
SYCLCHECK_INFO(aspects, std::vector<aspect>)
SYCLCHECK_INFO(platform, sycl::platform)
SYCLCHECK_INFO(parent_device, sycl::device)
SYCLCHECK_INFO(partition_properties, std::vector<partition_property>)
SYCLCHECK_INFO(partition_affinity_domains, std::vector<partition_affinity_domain>)
SYCLCHECK_INFO(partition_type_property, partition_property)
SYCLCHECK_INFO(partition_type_affinity_domain, partition_affinity_domain)
} // namespace device

namespace queue {
SYCLCHECK_INFO(context, sycl::context)
SYCLCHECK_INFO(device, sycl::device)
SYCLCHECK_INFO(reference_count, std::uint32_t)
} // namespace queue

namespace event {
SYCLCHECK_INFO(command_execution_status, event_command_status)
SYCLCHECK_INFO(reference_count, std::uint32_t)
} // namespace event

namespace event_profiling {
SYCLCHECK_INFO(command_submit, std::uint64_t)
SYCLCHECK_INFO(command_start, std::uint64_t)
SYCLCHECK_INFO(command_end, std::uint64_t)
} // namespace event_profiling

namespace kernel {
SYCLCHECK_INFO(num_args, std::uint32_t)
SYCLCHECK_INFO(reference_count, std::uint32_t)
SYCLCHECK_INFO(attributes, std::string)
SYCLCHECK_INFO(function_name, std::string)
SYCLCHECK_INFO(context, sycl::context)
} // namespace kernel

namespace kernel_device_specific {
SYCLCHECK_INFO(global_work_size, range<3>)
SYCLCHECK_INFO(compile_work_group_size, range<3>)
SYCLCHECK_INFO(work_group_size, std::size_t)
SYCLCHECK_INFO(preferred_work_group_size_multiple, std::size_t)
SYCLCHECK_INFO(private_mem_size, std::size_t)
SYCLCHECK_INFO(max_num_sub_groups, std::uint32_t)
SYCLCHECK_INFO(compile_num_sub_groups, std::uint32_t)
SYCLCHECK_INFO(max_sub_group_size, std::uint32_t)
SYCLCHECK_INFO(compile_sub_group_size, std::uint32_t)
} // namespace kernel_device_specific

#undef SYCLCHECK_INFO

} // namespace sycl::info
