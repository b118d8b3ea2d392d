package toolchain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/syclcheck/syclcheck/frontend/compdb"
)

// This file has all that differs between the compiler's passes over one file.

// isDevicePass holds if clang reads the pass as SYCL device code.
func (h *Headers) isDevicePass(pass compdb.Device) bool {
	return pass.Backend != compdb.Host && (!h.HostOnly || h.hasOwnTarget(pass))
}

// hasOwnTarget holds if the pass is read with its vendor's target, for that target's
// macros, built-ins and assembly.
func (h *Headers) hasOwnTarget(pass compdb.Device) bool {
	return pass.Processor != "" && (!h.HostOnly || h.Implementation == adaptiveCpp)
}

// passArguments say what kind of code clang reads.
func (h *Headers) passArguments(pass compdb.Device) []string {
	switch {
	case h.hasOwnTarget(pass):
		return append([]string{"-Xclang", "-fsycl-is-device"}, vendorTarget(pass)...)
	case h.HostOnly && h.Implementation != Unknown:
		return nil
	case pass.Backend == compdb.Host || h.HostOnly: // unknown headers may mark entry points only for a SYCL compiler
		return []string{"-Xclang", "-fsycl-is-host"}
	}
	return []string{"-Xclang", "-fsycl-is-device", "-Xclang", "-ffake-address-space-map", "-Xclang", "-faddress-space-map-mangling=yes"}
}

// vendorTarget has the driver set up a device's target beside the host's, and then replaces it.
func vendorTarget(pass compdb.Device) []string {
	front := []string{"-triple", "nvptx64-nvidia-cuda", "-target-cpu", pass.Processor, "-fnative-half-type"}
	if pass.Backend == compdb.AMDGCN {
		front = []string{"-triple", "amdgcn-amd-amdhsa", "-target-cpu", pass.Processor, "-fno-threadsafe-statics", "-pic-level", "2"}
	}
	args := []string{"-fsycl", "-fsycl-device-only"}
	for _, arg := range front {
		args = append(args, "-Xclang", arg)
	}
	return args
}

// ReleaseArguments gives the arguments that depend on libclang's major version.
// They go after those of Arguments.
func (h *Headers) ReleaseArguments(release int, pass compdb.Device) []string {
	switch {
	case h.hasOwnTarget(pass) && pass.Backend == compdb.NVPTX && release < 23:
		return hostIntegerMacros()
	case h.hasOwnTarget(pass) || !h.isDevicePass(pass):
		return nil
	case release < 23:
		// Release 22 does not give a SPIR target the host's integer types. So it keeps
		// the host's target, with the device's long double.
		return []string{"-Xclang", LongDouble64}
	}
	// Later releases refuse device code for the host's target. Their driver sets up
	// both targets, and the device's is then replaced by the one that icpx uses.
	return []string{"-fsycl", "-fsycl-device-only", "-Xclang", "-triple", "-Xclang", "spir64-unknown-unknown"}
}

// hostIntegerMacros name the host's types, which release 22 does not give to NVPTX.
func hostIntegerMacros() []string {
	macros := []string{"__WINT_TYPE__=unsigned int", "__WINT_MAX__=4294967295U", "__STDCPP_DEFAULT_NEW_ALIGNMENT__=16UL"}
	for _, name := range []string{"INT64", "INTMAX"} {
		macros = append(macros,
			"__"+name+"_TYPE__=long int", "__"+name+"_MAX__=9223372036854775807L", "__"+name+"_C_SUFFIX__=L", "__"+name+"_C(c)=c##L",
			"__U"+name+"_TYPE__=long unsigned int", "__U"+name+"_MAX__=18446744073709551615UL", "__U"+name+"_C_SUFFIX__=UL", "__U"+name+"_C(c)=c##UL")
		for _, format := range []string{"d", "i"} {
			macros = append(macros, fmt.Sprintf(`__%s_FMT%s__="l%[2]s"`, name, format))
		}
		for _, format := range []string{"o", "u", "x", "X"} {
			macros = append(macros, fmt.Sprintf(`__U%s_FMT%s__="l%[2]s"`, name, format))
		}
	}
	var args []string
	for _, macro := range macros {
		args = append(args, "-U"+macro[:strings.IndexAny(macro, "=(")], "-D"+macro)
	}
	return args
}

// passMacros gives the arguments for the macros that the implementation's compiler
// defines in one pass, and stock clang does not.
func (h *Headers) passMacros(cmd compdb.Command) []string {
	var args []string
	pass := cmd.Pass
	if h.hasOwnTarget(pass) && pass.Backend == compdb.AMDGCN {
		size := pass.SubGroupSizes[0]
		args = []string{fmt.Sprint("-D__AMDGCN_WAVEFRONT_SIZE=", size), fmt.Sprint("-D__AMDGCN_WAVEFRONT_SIZE__=", size)}
	}
	switch {
	case h.Implementation == adaptiveCpp:
		return append(args, adaptiveCppMacros(cmd)...)
	case h.HostOnly:
		return nil
	case pass.Backend == compdb.NVPTX:
		// The version of PTX depends on the CUDA that is installed. This is that of CUDA 12.0.
		args = []string{"-U__CUDA_ARCH__", fmt.Sprint("-D__SYCL_CUDA_ARCH__=", 10*pass.Generation()), "-D__PTX_VERSION__=800"}
	case h.Implementation == dpcpp && pass.Backend == compdb.SPIR:
		args = []string{"-D__SPIR__", "-D__SPIR64__", "-D__SPIR", "-D__SPIR64"}
	}
	if h.Implementation == dpcpp && pass.Backend == compdb.Host {
		args = append(args, "-D__ESIMD_BUILD_HOST_CODE", "-U__LONG_DOUBLE_SIZE__", "-D__LONG_DOUBLE_SIZE__=80")
	} else if h.Implementation == dpcpp {
		args = append(args, "-D__SPIRV_BUILTIN_DECLARATIONS__", "-DSYCL_USE_NATIVE_FP_ATOMICS")
	}
	return append(args, cmd.TargetMacros...)
}

// CompilersMacros gives the arguments for those by which code knows a command's SYCL compiler, taking it to be the latest.
func CompilersMacros(cmd compdb.Command) (args []string) {
	var macros []string
	isIntels := slices.Contains([]string{"icpx", "icx", "dpcpp"}, cmd.Driver.Family)
	switch {
	case !cmd.SYCL:
	case isIntels || cmd.Driver.DPCPP:
		if macros = slices.Clone(dpcpp.macros); cmd.Pass.Backend == compdb.SPIR {
			macros = append(macros, backendMacros[compdb.SPIR]...)
		}
		if isIntels {
			macros = append(macros, intelBuilds[0].macros()[:2]...)
		}
	default:
		macros = adaptiveCpp.macros
	}
	for _, macro := range macros {
		args = append(args, "-D"+macro)
	}
	return args
}

// adaptiveCppMacros are those of CUDA and HIP, or tell the prelude which branches the pass has.
func adaptiveCppMacros(cmd compdb.Command) []string {
	switch cmd.Pass.Backend {
	case compdb.NVPTX:
		return []string{"-U__CUDA_ARCH__", fmt.Sprint("-D__CUDA_ARCH__=", 10*cmd.Pass.Generation())}
	case compdb.AMDGCN:
		return []string{"-D__HIP_DEVICE_COMPILE__"}
	case compdb.Host:
		return []string{"-D__SYCLCHECK_HOST"}
	case compdb.SPIR:
	}
	// Without a processor, a flow such as cuda-nvcxx has no pass of its own.
	unread := func(d compdb.Device) bool { return d.Processor == "" && d.Name != "omp" && d.Name != "generic" }
	switch {
	case len(cmd.Devices) == 0 || slices.ContainsFunc(cmd.Devices, unread):
		return []string{"-D__SYCLCHECK_MAY_BE_SSCP", "-D__SYCLCHECK_MAY_BE_HIPLIKE"}
	case slices.ContainsFunc(cmd.Devices, func(d compdb.Device) bool { return d.Name == "generic" }):
		return []string{"-D__SYCLCHECK_MAY_BE_SSCP"}
	}
	return nil
}

// Patterns for an instruction of each back end's assembly.
var (
	ptx = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w\.\w[^;]*;|\b(?:trap|exit|brkpt)\s*;|^//`) })
	gcn = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:[sv]|ds|t?buffer|global|flat|scratch|image)_\w|^(?:;|//)`)
	})
)

// VendorCode tells the assembly of a pass's back end from the host's, and lists how the names
// start of the functions that the back end provides. Both are nil for SPIR.
func VendorCode(pass compdb.Device) (isAssembly func(text string) bool, provided []string) {
	switch pass.Backend {
	case compdb.NVPTX:
		return ptx().MatchString, []string{"__nvvm_", "__nv_", "__clc_", "__hmma_", "__imma_", "__bmma_", "__dmma_", "__mma_"}
	case compdb.AMDGCN:
		return gcn().MatchString, []string{"__ocml_", "__ockl_", "__clc_"}
	case compdb.SPIR, compdb.Host:
	}
	return nil, nil
}

// backendMacros are those by which code tells a back end's pass from the host's. A name
// that ends in * stands for all that start so.
var backendMacros = map[compdb.Backend][]string{
	compdb.SPIR:  {"__SPIR__", "__SPIR64__", "__SPIR", "__SPIR64"},
	compdb.NVPTX: {"__NVPTX__", "__PTX*", "__SYCL_CUDA_ARCH__", "__CUDA_ARCH*"},
	compdb.AMDGCN: {
		"__AMD__", "__AMDGCN*", "__AMDGPU__", "__amdgcn_*", "__gfx*", "__GFX*", "__HIP_DEVICE_COMPILE__", "__HAS_FMAF__", "__HAS_FP64__", "__HAS_LDEXPF__",
	},
}

// adaptiveCppBranches are the macros that its library defines anew for each pass.
var adaptiveCppBranches = []string{
	"__acpp_if_target_*", "__hipsycl_if_target_*", "__acpp_backend_switch", "__hipsycl_backend_switch",
	"ACPP_LIBKERNEL_IS_*", "HIPSYCL_LIBKERNEL_IS_*", "SYCL_DEVICE_ONLY",
}

// targetQueries are the templates through which DPC++'s headers show the target's macros,
// and queryHeaders are where they are defined.
var (
	targetQueries = map[string][]string{
		"__SYCL_TARGET_": {"if_architecture_is*", "is_allowable_aot_mode", "get_current_architecture_aot"},
		"__SYCL_ALL_":    {"all_devices_have*"}, "__SYCL_ANY_": {"any_device_has*"},
	}
	queryHeaders = []string{"sycl/ext/oneapi/experimental/device_architecture.hpp", "sycl/device_aspect_macros.hpp", "sycl/device_aspect_traits.hpp"}
)

// Telltales lists the names by which code can tell a device pass from another pass of the
// same command. A name that ends in * stands for all that start so. It reports false if the
// two may differ whatever the code mentions.
func (h *Headers) Telltales(device, other compdb.Command) (names []string, ok bool) {
	a, b := device.Pass, other.Pass
	if !slices.Equal(device.Args, other.Args) || !slices.Equal(device.ForcedIncludes, other.ForcedIncludes) {
		return nil, false
	}
	if b.Backend != compdb.Host {
		if device.FPAccuracy != other.FPAccuracy || !slices.Equal(h.passArguments(a), h.passArguments(b)) {
			return nil, false
		}
	} else if h.isDevicePass(a) {
		names = append(names, "__SYCL_DEVICE_ONLY__", "__SPIRV_BUILTIN_DECLARATIONS__", "__ESIMD_BUILD_HOST_CODE")
		names = append(names, backendMacros[a.Backend]...)
	}
	if h.Implementation == adaptiveCpp && !slices.Equal(adaptiveCppMacros(device), adaptiveCppMacros(other)) {
		names = append(names, adaptiveCppBranches...)
	}
	if h.HostOnly {
		return names, true
	}
	for _, arg := range slices.Concat(device.TargetMacros, other.TargetMacros) {
		if slices.Contains(device.TargetMacros, arg) && slices.Contains(other.TargetMacros, arg) {
			continue
		}
		macro := arg[len("-D"):]
		names = append(names, macro)
		for prefix, queries := range targetQueries {
			if strings.HasPrefix(macro, prefix) {
				names = append(names, queries...)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names), true
}

// DefinesTelltales reports whether a header only turns the target's macros into templates
// that Telltales names.
func (h *Headers) DefinesTelltales(path string) bool {
	return h.Implementation == dpcpp && slices.Contains(queryHeaders, strings.TrimPrefix(path, h.Dir+"/"))
}
