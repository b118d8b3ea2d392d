// The SYCL 1.2.1 name of the header and of the namespace.
#ifndef SYCLCHECK_CL_SYCL_HPP
#define SYCLCHECK_CL_SYCL_HPP

#include <sycl/sycl.hpp>

namespace cl {
namespace sycl = ::sycl;
}

#endif
