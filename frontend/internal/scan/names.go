package scan

import (
	"path"
	"strings"
)

// standardHeaders are those of C++, of C and the commonest of POSIX.
const standardHeaders = " algorithm any array atomic barrier bit bitset cassert ccomplex cctype cerrno cfenv cfloat" +
	" charconv chrono cinttypes ciso646 climits clocale cmath codecvt compare complex concepts condition_variable" +
	" coroutine csetjmp csignal cstdarg cstdbool cstddef cstdint cstdio cstdlib cstring ctgmath ctime cuchar cwchar" +
	" cwctype deque exception execution expected filesystem format forward_list fstream functional future" +
	" initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale map mdspan memory" +
	" memory_resource mutex new numbers numeric optional ostream print queue random ranges ratio regex" +
	" scoped_allocator semaphore set shared_mutex source_location span sstream stack stdexcept stop_token streambuf" +
	" string string_view syncstream system_error thread tuple type_traits typeindex typeinfo unordered_map" +
	" unordered_set utility valarray variant vector version" +
	" assert.h ctype.h errno.h fenv.h float.h inttypes.h limits.h locale.h math.h signal.h stdarg.h stdbool.h" +
	" stddef.h stdint.h stdio.h stdlib.h string.h time.h wchar.h" +
	" fcntl.h getopt.h pthread.h sys/stat.h sys/time.h sys/types.h unistd.h "

func isStandard(name string) bool { return strings.Contains(standardHeaders, " "+name+" ") }

// IsStandardCXX reports whether a name is that of a C++ library header.
func IsStandardCXX(name string) bool { return isStandard(name) && path.Ext(name) == "" }

// isUmbrella holds for the two headers that the specification names.
func isUmbrella(name string) bool { return name == "sycl/sycl.hpp" || name == "CL/sycl.hpp" }

// IsSYCLHeader reports whether a name or path is that of a SYCL header by any
// implementation's custom.
func IsSYCLHeader(name string) bool {
	switch first, _, _ := strings.Cut(name, "/"); first {
	case "sycl", "SYCL", "hipSYCL", "AdaptiveCpp", "simsycl", "triSYCL", "syclcompat", "syclcompat.hpp":
		return true
	}
	return path.Base(name) == "sycl.hpp" || path.Base(name) == "sycl.hh" || strings.HasPrefix(name, "CL/sycl")
}
