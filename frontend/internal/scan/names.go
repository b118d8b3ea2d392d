package scan

import (
	"bytes"
	"path"
	"slices"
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

// isCompilers holds for the headers in the compiler's own folders, which a Path lacks.
func isCompilers(name string) bool {
	if folder, _, nested := strings.Cut(name, "/"); nested && !isStandard(name) {
		return slices.Contains([]string{"bits", "ext", "experimental", "tr1"}, folder)
	}
	return isStandard(name) || strings.HasSuffix(name, "intrin.h") ||
		slices.Contains([]string{"omp.h", "cxxabi.h", "cpuid.h", "arm_neon.h", "arm_sve.h", "stdalign.h", "stdatomic.h", "unwind.h"}, name)
}

// MarksDeviceCode reports whether a text has a word that makes device code with no SYCL header.
func MarksDeviceCode(text []byte) bool {
	return slices.ContainsFunc([]string{"SYCL_EXTERNAL", "sycl_external", "sycl_device", "sycl_kernel"}, func(word string) bool {
		return bytes.Contains(text, []byte(word))
	})
}

// isForOtherSystem holds for a condition that is true only away from Linux,
// such as "#if defined(_WIN32) || defined(__APPLE__)".
func isForOtherSystem(d Directive) bool {
	others := []string{"_WIN32", "_WIN64", "_MSC_VER", "__MINGW32__", "__CYGWIN__", "__APPLE__", "__MACH__", "__FreeBSD__", "__ANDROID__", "__EMSCRIPTEN__"}
	words := strings.FieldsFunc(d.Rest, func(r rune) bool { return strings.ContainsRune(" \t()|&", r) })
	return slices.Contains([]string{"if", "ifdef", "elif", "elifdef"}, d.Name) &&
		!slices.ContainsFunc(words, func(word string) bool { return word != "defined" && !slices.Contains(others, word) })
}
