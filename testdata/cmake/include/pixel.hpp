#pragma once

#include <sycl/sycl.hpp>

inline float brighter(float pixel) {
#ifdef FILTERS_WIDE_PIXELS
  sycl::marray<float, 3> channels(pixel);
  return channels[0] + 0.25f;
#else
  return pixel + 0.25f;
#endif
}
