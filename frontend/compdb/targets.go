package compdb

import (
	"cmp"
	"slices"
	"strings"
)

// setTargets follows -fsycl-targets. Each target has its own device pass, and
// only the first is read, as if it were for SPIR.
func (t *translator) setTargets(o option, list string) {
	t.vendor.targets = strings.Split(list, ",")
	if slices.ContainsFunc(t.vendor.targets, func(target string) bool { return !hasAnyPrefix(target, "spir64", "intel_gpu_") }) {
		t.dropUnknown(o, "device code is read as for spir64, so code that only another back end compiles is not checked")
	}
}

// implyTargetMacros defines what if_architecture_is, all_devices_have and
// any_device_has read.
func (v *vendorFlags) implyTargetMacros() {
	if len(v.targets) == 0 {
		return
	}
	if macro := architectureMacro(v.targets[0]); macro != "" {
		v.define(macro)
	}
	count, onlyGPUs := map[string]int{}, true
	for _, target := range v.targets {
		aspects := targetAspects(target)
		for _, aspect := range aspects {
			count[aspect]++
		}
		onlyGPUs = onlyGPUs && len(aspects) > 0 && strings.HasPrefix(target, "intel_gpu_")
	}
	for aspect, n := range count {
		if n == len(v.targets) {
			v.define("__SYCL_ALL_DEVICES_HAVE_" + aspect + "__")
		}
		if onlyGPUs {
			v.define("__SYCL_ANY_DEVICE_HAS_" + aspect + "__")
		}
	}
	if onlyGPUs {
		const anything = "__SYCL_ANY_DEVICE_HAS_ANY_ASPECT__"
		v.imply(anything, "-U"+anything)
	}
}

func architectureMacro(target string) string {
	if strings.HasPrefix(target, "spir64_x86_64") {
		return "__SYCL_TARGET_INTEL_X86_64__"
	}
	if !hasAnyPrefix(target, "intel_gpu_", "nvidia_gpu_", "amd_gpu_") || !isIdentifier(target) {
		return ""
	}
	if gpu, ok := intelGPU(target); ok {
		target = "intel_gpu_" + gpu
	}
	return "__SYCL_TARGET_" + strings.ToUpper(target) + "__"
}

// intelGPU gives the usual name of the GPU that a target names.
func intelGPU(target string) (string, bool) {
	gpu, ok := strings.CutPrefix(target, "intel_gpu_")
	return cmp.Or(gpuAliases[gpu], gpu), ok
}

var gpuAliases = map[string]string{
	"dg2_g10": "acm_g10", "dg2_g11": "acm_g11", "dg2_g12": "acm_g12", "rpl_s": "adl_s", "bxt": "apl", "jsl": "ehl",
	"mtl_s": "mtl_u", "arl_u": "mtl_u", "arl_s": "mtl_u", "tgl": "tgllp", "icl": "icllp", "12_60_7": "pvc",
}

// targetAspects lists the aspects that icpx 2025.3 knows a target to have.
func targetAspects(target string) []string {
	if strings.HasPrefix(target, "spir64_x86_64") {
		return strings.Fields(commonAspects + cpuAspects)
	}
	switch gpu, ok := intelGPU(target); {
	case ok && gpusWithFP64.has(gpu):
		return strings.Fields(commonAspects + "ext_intel_esimd fp64")
	case ok && gpusWithoutFP64.has(gpu):
		return strings.Fields(commonAspects + "ext_intel_esimd")
	}
	return nil
}

const (
	commonAspects = `atomic64 fp16 ext_oneapi_ballot_group ext_oneapi_fixed_size_group ext_oneapi_opportunistic_group
		ext_oneapi_tangle_group `
	cpuAspects = `cpu fp64 online_compiler online_linker queue_profiling usm_atomic_host_allocations
		usm_atomic_shared_allocations usm_device_allocations usm_host_allocations usm_shared_allocations usm_system_allocations
		ext_intel_device_id ext_intel_gpu_eu_count_per_subslice ext_intel_gpu_hw_threads_per_eu ext_intel_gpu_slices
		ext_intel_gpu_subslices_per_slice ext_intel_legacy_image ext_oneapi_native_assert ext_oneapi_private_alloca
		ext_oneapi_srgb ext_oneapi_virtual_functions`
)

var (
	gpusWithFP64 = wordSet{list: `aml apl arl_h bdw bmg_g21 bmg_g31 cfl cml glk kbl lnl_m mtl_h mtl_u ptl_h ptl_u
		pvc pvc_vg skl wcl whl`}
	gpusWithoutFP64 = wordSet{list: `acm_g10 acm_g11 acm_g12 adl_n adl_p adl_s dg1 ehl icllp rkl tgllp`}
)
