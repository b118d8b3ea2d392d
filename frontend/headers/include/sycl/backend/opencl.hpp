// The OpenCL backend's header. OpenCL's own headers have to be installed.
#ifndef SYCLCHECK_BACKEND_OPENCL_HPP
#define SYCLCHECK_BACKEND_OPENCL_HPP

#include <CL/cl.h>
#include <sycl/sycl.hpp>

namespace sycl::opencl {

bool has_extension(const platform &syclPlatform, const std::string &extension);
bool has_extension(const device &syclDevice, const std::string &extension);
template <typename OpenCLT> cl_uint get_reference_count(OpenCLT object);

} // namespace sycl::opencl

#endif
