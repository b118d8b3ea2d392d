// Package toolchain finds SYCL headers and libclang, and turns a compile
// command into the arguments with which stock libclang reads device code.
package toolchain

import (
	"os"
	"path/filepath"
	"regexp"
)

// Implementation is all that differs between one set of SYCL headers and another.
type Implementation struct {
	Name string
	// Entries names the function templates whose instantiations are kernels.
	// With none, kernels are found from the handler's launch functions.
	Entries []string
	// Stubs is set when the library's functions are only declared.
	Stubs bool
	// HostOnly is set when the headers are read as a host library.
	HostOnly bool
	// Modular is set when the headers are known to work as a Clang module.
	Modular bool
	// Caveat qualifies every verdict reached with these headers.
	Caveat string

	// marker is a file, under the include folder, that only this one has.
	marker string
	// own and searched are folders under the include folder: those that hold
	// the library, and those that its compiler searches.
	own, searched []string
	// companions are folders, from the include folder, with its compiler's other
	// headers. They are searched after the system's, which some of them would replace.
	companions []string
	// namespace declares the aspect enumeration.
	namespace []string
	// standard is the year of the oldest C++ that the headers accept.
	standard int
	preludes []string
	// fallbacks maps headers that it needs, but may be installed without, to preludes.
	fallbacks map[string]string
	// wrappers maps its public headers to preludes that are read in their place, and include them.
	wrappers map[string]string
	// release reads the version, and gives the macros that depend on it.
	release func(dir string) (version string, macros []string)
	macros  []string
	// unmarked are the classes that need an aspect, where the headers do not say so.
	unmarked []classAspect
}

var entryPoints = []string{"kernel_single_task", "kernel_parallel_for", "kernel_parallel_for_work_group"}

var dpcpp = &Implementation{
	Name: "DPC++", Entries: entryPoints, Modular: true,
	marker: "sycl/detail/defines_elementary.hpp",
	own:    []string{"sycl", "CL", "std"}, searched: []string{"sycl/stl_wrappers", "."},
	companions: []string{"../opt/compiler/include"},
	namespace:  []string{"namespace sycl", "inline namespace _V1"},
	standard:   17, preludes: []string{"common.h", "entries.h", "dpcpp.h", "spirv.h"},
	fallbacks: map[string]string{"CL/cl.h": "opencl.h", "CL/cl_ext.h": "opencl.h"},
	release:   dpcppRelease,
	macros: []string{
		"__SYCL_ANY_DEVICE_HAS_ANY_ASPECT__", "__SYCL_UNNAMED_LAMBDA__",
		"__ESIMD_FORCE_STATELESS_MEM", "__SYCL_ID_QUERIES_FIT_IN_INT__",
		// Range-rounding wrappers only repeat a kernel, at the cost of instantiating it again.
		"__SYCL_DISABLE_PARALLEL_FOR_RANGE_ROUNDING__",
	},
}

// Builtin is the set of declarations that syclcheck embeds.
var Builtin = &Implementation{
	Name: "built-in SYCL 2020", Entries: entryPoints, Stubs: true,
	Caveat: "read with the built-in SYCL 2020 headers: the internals of your SYCL implementation were not checked",
	own:    []string{"."}, searched: []string{"."},
	namespace: []string{"namespace sycl"},
	standard:  17, preludes: []string{"common.h", "entries.h"},
}

var adaptiveCpp = &Implementation{
	Name: "AdaptiveCpp", HostOnly: true,
	marker: "hipSYCL/sycl/sycl.hpp",
	own:    []string{"hipSYCL", "AdaptiveCpp", "sycl", "SYCL", "CL"}, searched: []string{"."},
	namespace: []string{"namespace hipsycl", "namespace sycl"},
	standard:  17, preludes: []string{"common.h"},
	wrappers:  map[string]string{"sycl/sycl.hpp": "adaptivecpp.h", "SYCL/sycl.hpp": "adaptivecpp.h", "CL/sycl.hpp": "adaptivecpp.h"},
	fallbacks: map[string]string{"__syclcheck_adaptivecpp_pass.h": "adaptivecpp_pass.h", "__syclcheck_hiplike.h": "hiplike.h"},
	release:   versionIn("hipSYCL/common/config.hpp", "(?:ACPP|HIPSYCL)_VERSION"),
	macros: []string{
		"__ACPP__", "__ADAPTIVECPP__", "__HIPSYCL__", "__OPENSYCL__",
		// Only a backend instantiates a generic kernel. This one needs neither OpenMP nor Boost.
		"__ACPP_ENABLE_OMPHOST_TARGET__", "__ACPP_USE_ACCELERATED_CPU__", "HIPSYCL_NO_FIBERS", "ACPP_NO_FIBERS",
	},
	unmarked: standardAspects,
}

var simSYCL = &Implementation{
	Name: "SimSYCL", HostOnly: true,
	marker: "simsycl/sycl.hh",
	own:    []string{"simsycl", "sycl", "CL"}, searched: []string{"."},
	namespace: []string{"namespace simsycl", "namespace sycl"},
	standard:  20, preludes: []string{"common.h"},
	release:  versionIn("simsycl/config.hh", "SIMSYCL_VERSION"),
	unmarked: standardAspects,
}

// Unknown stands for any other headers that call themselves SYCL.
var Unknown = &Implementation{
	Name: "unrecognised SYCL", HostOnly: true,
	Caveat: "these SYCL headers are not recognised, and were read as a host library: only kernels launched through sycl::handler or a sycl_kernel_entry_point were looked for",
	own:    []string{"."}, searched: []string{"."},
	standard: 17, preludes: []string{"common.h"},
	unmarked: standardAspects,
}

var recognised = []*Implementation{dpcpp, adaptiveCpp, simSYCL}

func versionIn(file, macro string) func(string) (string, []string) {
	return func(dir string) (string, []string) {
		path := filepath.Join(dir, file)
		if major := macroIn(path, macro+"_MAJOR"); major != "" {
			return major + "." + macroIn(path, macro+"_MINOR"), nil
		}
		return "", nil
	}
}

// macroIn reads a number that a header defines, or "" if it does not.
func macroIn(path, namePattern string) string {
	text, _ := os.ReadFile(path)
	if m := regexp.MustCompile(`#define\s+` + namePattern + `\s+(\d+)`).FindSubmatch(text); m != nil {
		return string(m[1])
	}
	return ""
}
