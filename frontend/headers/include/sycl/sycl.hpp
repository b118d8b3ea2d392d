// syclcheck's declarations of the SYCL 2020 interface: enough to parse a
// program and instantiate its kernels, but not to compile or run it.
#ifndef SYCLCHECK_SYCL_HPP
#define SYCLCHECK_SYCL_HPP

#ifndef SYCL_LANGUAGE_VERSION
#define SYCL_LANGUAGE_VERSION 202012L
#endif
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
#define SYCL_DEVICE_COPYABLE 1
#define SYCL_FEATURE_SET_FULL 1

// The body of a function whose work is the implementation's business. A
// template needs one, because clang rejects a call to an undefined function
// whose signature names a local type.
#define SYCLCHECK_OPAQUE {}

// Each part is included only from here, and may use those above it.
#include <sycl/builtin/standard.hpp>
#include <sycl/builtin/enums.hpp>
#include <sycl/builtin/forward.hpp>
#include <sycl/builtin/traits.hpp>
#include <sycl/builtin/copyable.hpp>
#include <sycl/builtin/span.hpp>

#include <sycl/builtin/half.hpp>
#include <sycl/builtin/swizzle.hpp>
#include <sycl/builtin/vec.hpp>
#include <sycl/builtin/marray.hpp>
#include <sycl/builtin/aliases.hpp>
#include <sycl/builtin/functional.hpp>
#include <sycl/builtin/math.hpp>
#include <sycl/builtin/integer.hpp>
#include <sycl/builtin/common.hpp>
#include <sycl/builtin/geometric.hpp>
#include <sycl/builtin/relational.hpp>

#include <sycl/builtin/index.hpp>
#include <sycl/builtin/multi_ptr.hpp>
#include <sycl/builtin/atomic.hpp>
#include <sycl/builtin/group.hpp>
#include <sycl/builtin/group_algorithms.hpp>

#include <sycl/builtin/properties.hpp>
#include <sycl/builtin/object.hpp>
#include <sycl/builtin/exception.hpp>
#include <sycl/builtin/info.hpp>
#include <sycl/builtin/device.hpp>
#include <sycl/builtin/event.hpp>
#include <sycl/builtin/accessor.hpp>
#include <sycl/builtin/buffer.hpp>
#include <sycl/builtin/image.hpp>
#include <sycl/builtin/image_legacy.hpp>
#include <sycl/builtin/stream.hpp>
#include <sycl/builtin/specialization.hpp>
#include <sycl/builtin/kernel_bundle.hpp>
#include <sycl/builtin/reduction.hpp>
#include <sycl/builtin/launch.hpp>
#include <sycl/builtin/interop.hpp>
#include <sycl/builtin/handler.hpp>
#include <sycl/builtin/queue.hpp>
#include <sycl/builtin/usm.hpp>
#include <sycl/builtin/hash.hpp>

#endif
