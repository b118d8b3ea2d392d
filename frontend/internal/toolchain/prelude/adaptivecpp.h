// AdaptiveCpp's headers are read as a host library, so its macros for branching on
// the target would keep the host's code and drop the device's. The library needs
// that. This follows the library, and gives the user's code the device's view.
#pragma clang system_header

// Package lower knows these two by name.
extern const bool __syclcheck_on_host, __syclcheck_on_one_vendor;

#undef __acpp_if_target_host
#undef __acpp_if_target_device
#undef __acpp_if_target_cuda
#undef __acpp_if_target_hip
#undef __acpp_if_target_hiplike
#undef __acpp_if_target_sscp
#define __acpp_if_target_host(...) if (__syclcheck_on_host) { __VA_ARGS__; }
#define __acpp_if_target_device(...) { __VA_ARGS__; }
// Only that vendor's compiler can parse what is inside.
#define __acpp_if_target_cuda(...) if (__syclcheck_on_one_vendor) {}
#define __acpp_if_target_hip(...) if (__syclcheck_on_one_vendor) {}
#define __acpp_if_target_hiplike(...) if (__syclcheck_on_one_vendor) {}
#define __acpp_if_target_sscp(...) if (__syclcheck_on_one_vendor) {}

// Releases before 24.06 have only these names.
#undef __hipsycl_if_target_host
#undef __hipsycl_if_target_device
#undef __hipsycl_if_target_cuda
#undef __hipsycl_if_target_hip
#undef __hipsycl_if_target_hiplike
#undef __hipsycl_if_target_sscp
#define __hipsycl_if_target_host __acpp_if_target_host
#define __hipsycl_if_target_device __acpp_if_target_device
#define __hipsycl_if_target_cuda __acpp_if_target_cuda
#define __hipsycl_if_target_hip __acpp_if_target_hip
#define __hipsycl_if_target_hiplike __acpp_if_target_hiplike
#define __hipsycl_if_target_sscp __acpp_if_target_sscp
