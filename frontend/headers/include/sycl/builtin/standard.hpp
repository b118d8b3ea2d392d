// The standard headers, which are most of the parse.

// Those that the declarations need, and the cheap or common ones of those that
// programs leave out because implementations include them.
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
#include <iostream>
#include <limits>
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
#if __cplusplus >= 202002L
#include <bit>
#include <span>
#endif

// libstdc++ lets the usual parts of these four be included alone.
#if !defined(SYCLCHECK_ALL_STANDARD_HEADERS) && defined(__GLIBCXX__)
#include <bits/shared_ptr.h>
#include <bits/std_function.h>
#include <bits/stl_algo.h>
#else
#include <algorithm>
#include <functional>
#include <iterator>
#include <memory>
#endif

// The rest, which only a file that does not parse without them gets.
#ifdef SYCLCHECK_ALL_STANDARD_HEADERS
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
#endif
