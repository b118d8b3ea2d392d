// Interoperability with a backend. OpenCL is the only one that Khronos
// specifies; its handles are declared as <CL/cl.h> declares them.
struct _cl_platform_id;
struct _cl_device_id;
struct _cl_context;
struct _cl_command_queue;
struct _cl_mem;
struct _cl_program;
struct _cl_kernel;
struct _cl_event;

namespace sycl {
namespace detail {

template <typename Input, typename Return = Input> struct native_types {
  using input_type = Input;
  using return_type = Return;
};

// Buffers and images are the primary template.
template <typename SyclType> struct opencl_types : native_types<_cl_mem *, std::vector<_cl_mem *>> {};
template <> struct opencl_types<platform> : native_types<_cl_platform_id *> {};
template <> struct opencl_types<device> : native_types<_cl_device_id *> {};
template <> struct opencl_types<context> : native_types<_cl_context *> {};
template <> struct opencl_types<queue> : native_types<_cl_command_queue *> {};
template <> struct opencl_types<kernel> : native_types<_cl_kernel *> {};
template <> struct opencl_types<event> : native_types<_cl_event *, std::vector<_cl_event *>> {};
template <bundle_state State>
struct opencl_types<kernel_bundle<State>> : native_types<_cl_program *, std::vector<_cl_program *>> {};

} // namespace detail

template <backend Backend> class backend_traits {
public:
  template <typename T> using input_type = typename detail::opencl_types<T>::input_type;
  template <typename T> using return_type = typename detail::opencl_types<T>::return_type;
};

template <backend Backend, typename SyclType>
using backend_input_t = typename backend_traits<Backend>::template input_type<SyclType>;
template <backend Backend, typename SyclType>
using backend_return_t = typename backend_traits<Backend>::template return_type<SyclType>;

std::ostream &operator<<(std::ostream &out, backend value);

template <backend Backend, typename T> backend_return_t<Backend, T> get_native(const T &syclObject) SYCLCHECK_OPAQUE

template <backend Backend> platform make_platform(const backend_input_t<Backend, platform> &backendObject);
template <backend Backend> device make_device(const backend_input_t<Backend, device> &backendObject);
template <backend Backend>
context make_context(const backend_input_t<Backend, context> &backendObject, const async_handler &asyncHandler = {});
template <backend Backend>
queue make_queue(const backend_input_t<Backend, queue> &backendObject, const context &targetContext,
                 const async_handler &asyncHandler = {});
template <backend Backend>
event make_event(const backend_input_t<Backend, event> &backendObject, const context &targetContext);
template <backend Backend>
kernel make_kernel(const backend_input_t<Backend, kernel> &backendObject, const context &targetContext);
template <backend Backend, bundle_state State>
kernel_bundle<State> make_kernel_bundle(const backend_input_t<Backend, kernel_bundle<State>> &backendObject,
                                        const context &targetContext);
template <backend Backend, typename T, int Dimensions = 1,
          typename AllocatorT = buffer_allocator<std::remove_const_t<T>>>
buffer<T, Dimensions, AllocatorT>
make_buffer(const backend_input_t<Backend, buffer<T, Dimensions, AllocatorT>> &backendObject,
            const context &targetContext, event availableEvent = {}) SYCLCHECK_OPAQUE
template <backend Backend, int Dimensions = 1, typename AllocatorT = image_allocator>
sampled_image<Dimensions, AllocatorT>
make_sampled_image(const backend_input_t<Backend, sampled_image<Dimensions, AllocatorT>> &backendObject,
                   const context &targetContext, image_sampler imageSampler, event availableEvent = {}) SYCLCHECK_OPAQUE
template <backend Backend, int Dimensions = 1, typename AllocatorT = image_allocator>
unsampled_image<Dimensions, AllocatorT>
make_unsampled_image(const backend_input_t<Backend, unsampled_image<Dimensions, AllocatorT>> &backendObject,
                     const context &targetContext, event availableEvent = {}) SYCLCHECK_OPAQUE

class interop_handle : detail::host_object {
public:
  interop_handle() = delete;
  backend get_backend() const noexcept;
  template <backend Backend = backend::opencl, typename Accessor>
  backend_return_t<Backend, buffer<typename Accessor::value_type>> get_native_mem(const Accessor &acc) const SYCLCHECK_OPAQUE
  template <backend Backend = backend::opencl> backend_return_t<Backend, queue> get_native_queue() const;
  template <backend Backend = backend::opencl> backend_return_t<Backend, device> get_native_device() const;
  template <backend Backend = backend::opencl> backend_return_t<Backend, context> get_native_context() const;
};

} // namespace sycl
