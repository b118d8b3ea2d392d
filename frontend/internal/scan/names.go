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

// IsCLibrary reports whether a name is that of a header of C, of POSIX or of Linux.
func IsCLibrary(name string) bool {
	folder, _, _ := strings.Cut(name, "/")
	return isStandard(name) || slices.Contains([]string{"sys", "linux", "arpa", "netinet"}, folder) ||
		slices.Contains(strings.Fields(underStandardHeaders+" alloca.h dirent.h dlfcn.h execinfo.h libgen.h poll.h pwd.h strings.h"), name)
}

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

// underStandardHeaders are the system's headers that the C++ library includes too.
const underStandardHeaders = "complex.h fenv.h libintl.h link.h malloc.h nl_types.h sched.h semaphore.h setjmp.h " +
	"sys/single_threaded.h syscall.h tgmath.h uchar.h wctype.h"

// alwaysPredefined are macros of every pass, and neverPredefined are those of other systems,
// processors and compilers.
var (
	alwaysPredefined = []string{"__cplusplus", "__clang__", "__GNUC__", "__linux__", "__linux", "__unix__", "__unix"}
	neverPredefined  = strings.Fields(`_WIN32 _WIN64 __WIN32__ _MSC_VER __MINGW32__ __MINGW64__ __CYGWIN__ __APPLE__ __MACH__
		__FreeBSD__ __NetBSD__ __OpenBSD__ __DragonFly__ __ANDROID__ __EMSCRIPTEN__ __Fuchsia__ __HAIKU__ __QNX__ _AIX __hpux __sun __sun__
		__alpha __alpha__ __hppa __hppa__ __ia64 __ia64__ __sparc __sparc__
		__BORLANDC__ _CRAYC __DECC __HP_cc __IBM_GCC_ASM __IBM_STDCPP_ASM __SUNPRO_CC __xlc__ __xlC__`)
)

// mayBeCompilers holds for the macros that a compiler or its own headers may define: reserved
// names, those in lower case, and a few families.
func mayBeCompilers(macro string) bool {
	if macro[0] < 'A' || macro[0] > 'Z' {
		return !slices.Contains(neverPredefined, macro)
	}
	family, _, _ := strings.Cut(macro, "_")
	return strings.Contains(family, "SYCL") || slices.Contains([]string{
		"ACPP", "ATOMIC", "BITINT", "BOOL", "CL", "DBL", "DECIMAL", "FLT", "FLT16", "GTHR", "KAI", "KMP", "LDBL", "LONG", "NULL", "PSTL", "TBB", "ULONG",
	}, family)
}
