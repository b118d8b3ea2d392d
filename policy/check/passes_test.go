package check_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend/frontendtest"
	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/policy/check"
	"github.com/syclcheck/syclcheck/policy/report"
)

// build checks one source with some flags, and no target.
func build(t *testing.T, source, flags string) check.Options {
	o := project(t, map[string]string{"a.cpp": include + source})
	o.Paths, o.Command, o.Flags.Target.Value = []string{"a.cpp"}, strings.Fields("-fsycl "+flags), ""
	return o
}

// inPasses gives each finding as "line severity rule [passes]".
func inPasses(r *report.Report) (brief []string) {
	for _, f := range r.Findings {
		brief = append(brief, fmt.Sprintf("%d %s %s %v", f.Line, f.Severity, f.Rule, f.Passes))
	}
	return brief
}

func checkPasses(t *testing.T, o check.Options) []string {
	t.Helper()
	_, r := findings(t, o)
	return inPasses(r)
}

// parsed names the passes of each unit that is read.
func parsed(t *testing.T, o check.Options) (units []string) {
	t.Helper()
	plan, err := check.NewPlan(o)
	require.NoError(t, err)
	_, err = check.Driver{Reader: reader.New(o.CacheDir), Follow: func(*check.Source, int) check.Hooks {
		return check.Hooks{Judged: func(out check.Outcome) {
			require.NotNil(t, out.Passes)
			for _, u := range out.Passes.Units() {
				units = append(units, strings.Join(u.Pass.Names, "+"))
			}
		}}
	}}.Run(context.Background(), plan)
	require.NoError(t, err)
	return units
}

func kernel(body string) string {
	return "int counter;\nvoid run(sycl::queue &q, int *p) { q.single_task([=] {\n" + body + "\n}).wait(); }\n"
}

const branches = `#ifdef __NVPTX__
*p = counter;
#elif defined(__gfx90a__)
*p = counter;
#elif __SYCL_TARGET_INTEL_GPU_ACM_G10__ || defined(OWN)
*p = counter;
#endif`

func TestFlagsChooseThePasses(t *testing.T) {
	const nvidia, amd, intel = "5 error mutable-global ", "7 error mutable-global ", "9 error mutable-global "
	for flags, want := range map[string][]string{
		"": nil,
		"--offload-new-driver --offload-arch=acm_g10":                              {intel + "[]"},
		"--offload-new-driver --offload-arch=sm_80,gfx90a":                         {nvidia + "[nvidia_gpu_sm_80]", amd + "[amd_gpu_gfx90a]"},
		"-fsycl-targets=intel_gpu_12_55_8":                                         {intel + "[]"},
		"-fsycl-targets=spir64,spir64_gen -Xsycl-target-frontend=spir64_gen -DOWN": {intel + "[spir64_gen]"},
		"-fsycl-targets=intel_gpu_pvc -Xsycl-target-frontend=intel_gpu_pvc -DOWN":  nil,
	} {
		assert.Equal(t, want, checkPasses(t, build(t, kernel(branches), flags)), flags)
	}
}

func TestATargetAddsItsOwnPass(t *testing.T) {
	o := build(t, kernel(branches+"\n#ifndef __AMDGCN__\n*p = *p * 0.1;\n#endif\np[1] = counter;"), "")
	o.Flags.Target.Value = "amd_gpu_gfx90a"
	assert.Equal(t, []string{"7 error mutable-global [amd_gpu_gfx90a]", "14 error mutable-global []"}, checkPasses(t, o))

	// A profile is not held against another device's code.
	o = build(t, kernel("#ifdef __NVPTX__\n*p = *p * 0.1;\n#endif"), "-fsycl-targets=nvidia_gpu_sm_80")
	o.Flags.Target.Value = "intel_gpu_acm_g10"
	assert.Empty(t, checkPasses(t, o))
	o.Flags.Target.Value = "no-fp64"
	assert.Equal(t, []string{"5 error unsupported-aspect []"}, checkPasses(t, o))
}

func TestWhatANamedDeviceLacksIsAWarning(t *testing.T) {
	_, r := findings(t, build(t, kernel("*p = *p * 0.1;"), "-fsycl-targets=intel_gpu_acm_g10,nvidia_gpu_sm_80"))
	assert.Equal(t, []string{"4 warning unsupported-aspect [intel_gpu_acm_g10]"}, inPasses(r))
	assert.Len(t, r.Units[0].Kernels, 1)
}

func TestAPassThatCannotBeReadFailsTheFile(t *testing.T) {
	for condition, pass := range map[string]string{"ifdef __AMDGCN__": "amd_gpu_gfx90a", "ifndef __SYCL_DEVICE_ONLY__": "the host"} {
		r, err := check.Project(t.Context(), build(t, kernel("")+"#"+condition+"\nint broken = ;\n#endif\n", "-fsycl-targets=spir64,amd_gpu_gfx90a"))
		require.NoError(t, err)
		assert.Equal(t, 2, r.ExitCode())
		assert.Contains(t, r.Units[0].Errors[0].Message, "(in the pass for "+pass+")")
	}
}

func TestDevicesThatTheFileCannotTellApartAreParsedOnce(t *testing.T) {
	const flags = "-fsycl-targets=intel_gpu_pvc,intel_gpu_acm_g10,intel_gpu_bmg_g21"
	const together, apart = "intel_gpu_pvc+intel_gpu_acm_g10+intel_gpu_bmg_g21", "intel_gpu_pvc intel_gpu_acm_g10 intel_gpu_bmg_g21"
	for body, want := range map[string]string{
		"": together,
		"// __SYCL_TARGET_INTEL_GPU_PVC__\n#if __SYCL_TARGET_NVIDIA_GPU_SM_80__ || __SPIR__\n#endif": together,
		"#if __SYCL_TARGET_INTEL_GPU_ACM_G10__\n*p = 1;\n#endif":                                     "intel_gpu_pvc+intel_gpu_bmg_g21 intel_gpu_acm_g10",
		"#define IS(gpu) __SYCL_TARGET_INTEL_GPU_##gpu##__":                                          apart,
		"int if_architecture_is_lt;":                                                                 apart,
	} {
		assert.Equal(t, want, strings.TrimSuffix(strings.Join(parsed(t, build(t, kernel(body), flags)), " "), " host"), body)
	}
}

func TestTheHostIsParsedOnlyIfItsCodeCouldDiffer(t *testing.T) {
	const test = "\n#ifdef __SYCL_DEVICE_ONLY__\nn = 1;\n#endif // __SYCL_DEVICE_ONLY__\n"
	const macro = "#ifdef __SPIR__\n#define ON_DEVICE 1\n#else\n#define ON_DEVICE 0\n#endif\n#define ON_HOST !ON_DEVICE\n"
	for source, onHost := range map[string]bool{
		kernel(""):                      false,
		kernel("int n;" + test):         false,
		macro + kernel("*p = ON_HOST;"): false,
		"int f(int n) {" + test + "return n; }\n" + kernel("*p = f(1);"):                                              false,
		"#ifdef __NVPTX__\nint n;\n#endif\n" + kernel(""):                                                             false,
		kernel("") + "void g(int n) {" + test + "}":                                                                   true,
		macro + kernel("") + "int n = ON_HOST;":                                                                       true,
		"#ifndef __SYCL_DEVICE_ONLY__\n#include <cstdio>\n#endif\n" + kernel(""):                                      true,
		"constexpr int f(int n) {" + test + "return n; }\n" + kernel("*p = f(1);"):                                    true,
		"int f(int n) {" + test + "return n; }\n" + kernel("*p = f(1); }); q.memset(p, 0, f(4)); q.single_task([] {"): true,
	} {
		assert.Equal(t, onHost, len(parsed(t, build(t, source, ""))) == 2, source)
	}
	assert.Equal(t, []string{"spir64", "host"}, parsed(t, build(t, kernel(""), "-Xarch_host -DNDEBUG")))
}

func TestDPCPPsHeadersDoNotMakeDevicesOrTheHostDiffer(t *testing.T) {
	o := build(t, kernel(""), "-fsycl-targets=spir64,intel_gpu_pvc,intel_gpu_acm_g10")
	o.Flags.SYCL.Value = frontendtest.Tool(t, "dpcpp")
	assert.Equal(t, []string{"spir64+intel_gpu_pvc+intel_gpu_acm_g10"}, parsed(t, o))
}

func TestESIMDsHeadersParseForNVIDIA(t *testing.T) {
	const headers = "#include <sycl/ext/intel/esimd.hpp>\n#include <sycl/ext/oneapi/experimental/invoke_simd.hpp>\n"
	o := build(t, headers+kernel("*p = counter;"), "-fsycl-targets=nvidia_gpu_sm_80")
	o.Flags.SYCL.Value = frontendtest.Tool(t, "dpcpp")
	assert.Equal(t, []string{"6 error mutable-global []"}, checkPasses(t, o))
}

func TestEachPassIsLinkedApartAndShardsAgree(t *testing.T) {
	o := project(t, map[string]string{
		"a.cpp": include + "SYCL_EXTERNAL int f(int);\nint main() { sycl::queue().single_task([] { f(1); }); }\n",
		"b.cpp": include + "SYCL_EXTERNAL int f(int n) {\n#ifdef __AMDGCN__\nn *= 0.1;\n#endif\nreturn n; }\n",
	})
	o.Paths, o.Command = []string{"a.cpp", "b.cpp"}, []string{"-fsycl", "-fsycl-targets=spir64,intel_gpu_pvc,amd_gpu_gfx90a"}
	_, whole := findings(t, o)
	require.Len(t, whole.Findings, 1)
	assert.Equal(t, "unsupported-aspect", whole.Findings[0].Rule)
	assert.Equal(t, []string{"amd_gpu_gfx90a"}, whole.Findings[0].Passes)

	var shards []*report.Report
	for i := range 2 {
		plan, err := check.NewPlan(o)
		require.NoError(t, err)
		plan.Shard(i+1, 2)
		shard, err := check.Driver{Reader: reader.New(o.CacheDir)}.Run(t.Context(), plan)
		require.NoError(t, err)
		shards = append(shards, shard)
	}
	merged, err := check.Merge(shards)
	require.NoError(t, err)
	assert.Equal(t, whole.Findings, merged.Findings)
}

func TestFlagsThatChangeWhatAKernelNeeds(t *testing.T) {
	const source = `void run(sycl::queue &q, float *f, double *d) {
  q.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1>) { *f = 1; });
  q.single_task([=] { *f = static_cast<float>(*d); }).wait();
}
`
	const conversion = "4 error unsupported-aspect []"
	for _, c := range []struct {
		flags, target string
		want          []string
	}{
		{"-fsycl-default-sub-group-size=16", "intel_gpu_pvc", nil},
		{"-fsycl-default-sub-group-size=8", "intel_gpu_pvc", []string{"3 warning target-limit []", "4 warning target-limit []"}},
		{"-fsycl-default-sub-group-size 8 -fsycl-default-sub-group-size=auto", "intel_gpu_pvc", nil},
		{"-fsycl-fp64-conv-emu -fsycl-targets=intel_gpu_acm_g10", "intel_gpu_acm_g10", nil},
		// The compiler emulates only when it compiles ahead of time for an Intel GPU.
		{"-fsycl-fp64-conv-emu", "no-fp64", []string{conversion}},
	} {
		o := build(t, source, c.flags)
		o.Flags.Target.Value = c.target
		assert.Equal(t, c.want, checkPasses(t, o), c.flags)
	}
	for split, aspects := range map[string]int{"per_kernel": 0, "off": 1} {
		_, r := findings(t, build(t, source, "-fsycl-device-code-split="+split))
		assert.Len(t, r.Units[0].Kernels[0].Aspects, aspects, split)
	}
}

func TestTheHostsPassKnowsFreeFunctionKernels(t *testing.T) {
	o := build(t, `namespace experimental = sycl::ext::oneapi::experimental;
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((experimental::nd_range_kernel<1>)) void fill(int *p) { *p = 1; }
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((experimental::single_task_kernel)) void clear(int *p) noexcept { *p = 0; }
#ifndef __SYCL_DEVICE_ONLY__
static_assert(experimental::is_nd_range_kernel_v<fill, 1> && !experimental::is_single_task_kernel_v<fill>);
sycl::kernel_id id = experimental::get_kernel_id<clear>();
sycl::kernel find(sycl::context c) { return experimental::get_kernel_bundle<fill, sycl::bundle_state::executable>(c).ext_oneapi_get_kernel<fill>(); }
#endif
`, "")
	o.Flags.SYCL.Value = frontendtest.Tool(t, "dpcpp")
	assert.Equal(t, []string{"spir64", "host"}, parsed(t, o))
}

func TestHeapMemoryIsUSMWhereStandardAlgorithmsAreOffloaded(t *testing.T) {
	const source = "void run(sycl::queue &q) {\n  int *p = new int[4];\n  q.single_task([=] { *p = 1; }).wait();\n  delete[] p;\n}\n"
	for flags, faults := range map[string]int{"": 1, "-fsycl-pstl-offload=off": 1, "-fsycl-pstl-offload=gpu": 0, "-fsycl-pstl-offload": 0, "--acpp-stdpar": 0} {
		assert.Len(t, checkPasses(t, build(t, source, flags)), faults, flags)
	}
}

func TestEachVendorsCodeAndTheHostsGiveTheirAnnotatedResults(t *testing.T) {
	text, err := os.ReadFile("../../testdata/passes/vendors.cpp")
	require.NoError(t, err)
	o := project(t, map[string]string{"a.cpp": string(text)})
	o.Paths, o.Flags.Target.Value, o.Flags.SYCL.Value = []string{"a.cpp"}, "", frontendtest.Tool(t, "dpcpp")
	o.Command = []string{"-fsycl", "-fsycl-targets=intel_gpu_pvc,intel_gpu_acm_g10,nvidia_gpu_sm_80,amd_gpu_gfx90a"}
	assert.Equal(t, []string{
		"16 error mutable-global [nvidia_gpu_sm_80]", "20 warning divergent-collective [amd_gpu_gfx90a]", "22 error recursion [intel_gpu_acm_g10]",
	}, checkPasses(t, o))
}

func TestTheLaunchRulesReadTheHostsSideOfAHelper(t *testing.T) {
	const source = `void finish(sycl::queue &q) {
#%s __SYCL_DEVICE_ONLY__
  q.wait();
#endif
}
int fetch(sycl::queue &q, int *d) { int h[4]; q.single_task([=] { *d = 1; }).wait(); q.memcpy(h, d, sizeof h); finish(q); return h[0]; }
`
	assert.Empty(t, checkPasses(t, build(t, fmt.Sprintf(source, "ifndef"), "")))
	assert.Equal(t, []string{"7 warning missing-wait []"}, checkPasses(t, build(t, fmt.Sprintf(source, "ifdef"), "")))
}

func TestAHostsLaunchMeetsTheKernelOfEachPass(t *testing.T) {
	const source = `#ifdef __SYCL_DEVICE_ONLY__
constexpr int items = 64;
#else
constexpr int items = 2048;
#endif
template <class T> void run(sycl::queue &q) {
  T *p = new T;
  q.parallel_for(sycl::nd_range<1>(items, items), [=](sycl::nd_item<1>) {
#ifdef __NVPTX__
    *p = 1;
#else
    (void)p;
#endif
  }).wait();
}
template void run<int>(sycl::queue &);
`
	var rules []string
	_, r := findings(t, build(t, source, "-fsycl-targets=spir64,nvidia_gpu_sm_80"))
	for _, f := range r.Findings {
		rules = append(rules, fmt.Sprint(f.Rule, f.Passes))
	}
	assert.Subset(t, rules, []string{"target-limit[nvidia_gpu_sm_80]", "host-pointer[nvidia_gpu_sm_80]"})
}
