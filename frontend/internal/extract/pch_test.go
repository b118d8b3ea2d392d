package extract_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend/frontendtest"
	"github.com/syclcheck/syclcheck/frontend/reader"
)

func TestAPrecompiledHeaderKeepsItsMisdeclaredDeviceGlobals(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "project.h", `using sycl::ext::oneapi::experimental::device_global;
class C { static device_global<int> hidden; };
template <class T> void f() { device_global<T> local; }
inline void g() { f<int>(); }
`)
	path := write(t, dir, "test.cpp", include+"#include \"project.h\"\ndevice_global<int> row[2];\nvoid h() { f<float>(); }\n")
	var log strings.Builder
	result, err := read(t, path, frontendtest.Tool(t, "dpcpp"), true, reader.Observer{Discover: func(s string) { log.WriteString(s) }})
	require.NoError(t, err)
	assert.Contains(t, log.String(), `project.h": miss`)
	assert.NotContains(t, log.String(), "passed over")
	var names []string
	for _, h := range result.Unit.Misdeclared {
		names = append(names, h.Name)
	}
	assert.Equal(t, []string{"hidden", "local", "row"}, names)
}

func TestAPrecompiledHeaderWithDeviceCodeGivesTheSameFacts(t *testing.T) {
	const launch = "(sycl::queue &q, float *p) { q.single_task([=] { *p *= 0.5; }); }\n"
	for name, c := range map[string]struct {
		header, source                string
		kernels, externals, launchers int
	}{
		"a chain of callers": {
			header:  "namespace n { inline void f" + launch + "struct S { S(sycl::queue &q) { f(q, nullptr); } }; }\nextern sycl::queue q;\ninline n::S s(q);\n",
			kernels: 1, launchers: 3,
		},
		"a system header's kernel": {
			header: "#include \"system.h\"\ninline void g(sycl::queue &q) { library(q, nullptr); }\n", source: "void h(sycl::queue &q) { g(q); }\n",
			kernels: 1, launchers: 3,
		},
		"a function that the source defines": {
			header: "void f(sycl::queue &, float *);\ninline void g(sycl::queue &q) { f(q, nullptr); }\n", source: "void f" + launch,
			kernels: 1, launchers: 2,
		},
		"a template that the source defines": {
			header: "template <int> void f(sycl::queue &, float *);\ninline void g(sycl::queue &q) { f<1>(q, nullptr); }\n", source: "template <int> void f" + launch,
			kernels: 1, launchers: 2,
		},
		"a callee that the source defines": {
			header: "SYCL_EXTERNAL int late();\ninline void f(sycl::queue &q, int *p) { q.single_task([=] { *p = late(); }); }\n", source: "int late() { return 1.5; }\n",
			kernels: 1, externals: 1, launchers: 1,
		},
		"attributes": {
			header:    "[[sycl::device_has(sycl::aspect::fp16)]] SYCL_EXTERNAL int f(int);\n[[sycl::device_has()]] SYCL_EXTERNAL inline double g() { return 1; }\n",
			source:    "int f(int n) { return n; }\n",
			externals: 2,
		},
		"main": {header: "int main() {}\n"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			write(t, dir, "system.h", "#pragma GCC system_header\ninline void library"+launch)
			write(t, dir, "project.h", c.header)
			path := write(t, dir, "test.cpp", include+"#include \"project.h\"\n"+c.source)
			var log strings.Builder
			cached, err := read(t, path, "builtin", true, reader.Observer{Discover: func(s string) { log.WriteString(s) }})
			require.NoError(t, err)
			plain, err := read(t, path, "builtin", false, reader.Observer{})
			require.NoError(t, err)

			assert.Contains(t, log.String(), `project.h": miss`)
			assert.NotContains(t, log.String(), "passed over")
			assert.Equal(t, plain.Unit, cached.Unit)
			assert.Len(t, cached.Unit.Kernels, c.kernels)
			assert.Len(t, cached.Unit.Externals, c.externals)
			assert.Len(t, cached.Unit.Launchers, c.launchers)
		})
	}
}
