// The standard headers, which are most of the parse.

// Those that the declarations need, and the cheap or common ones of those that
// programs leave out because implementations include them.
#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <variant>
#include <vector>
// With this, the feature test macros do not depend on the rest.
#include <version>

// The rest. With nothing precompiled, a file is first read without them.
#ifndef SYCLCHECK_LEAN
#include <atomic>
#include <bitset>
#include <chrono>
#include <complex>
#include <fstream>
#include <iomanip>
#include <mutex>
#include <numeric>
#include <sstream>
#include <unordered_map>
#if __cplusplus >= 202002L
#include <bit>
#include <span>
#endif
#endif
