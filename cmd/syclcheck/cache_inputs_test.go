package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
)

const (
	// A kernel that uses T is clean with the first of these, and has a finding with the second.
	goodType, badType = "using T = sycl::vec   <int, 2>;\n", "using T = sycl::marray<int, 2>;\n"
	kernelWithT       = "void f(sycl::queue &q, int *p) { q.single_task([=] { p[0] = T(p[1])[0]; }); }\n"
)

func symlink(t *testing.T, target, path string) {
	t.Helper()
	_ = os.Remove(path)
	require.NoError(t, os.Symlink(target, path))
}

func TestWhatAFileDependsOnIndirectlyIsNoticed(t *testing.T) {
	t.Parallel()
	const choose = "\n" + badType + "#else\n" + goodType + "#endif\n"
	write := func(name, text string) func(*testing.T, string) {
		return func(t *testing.T, dir string) { clitest.WriteFiles(t, dir, map[string]string{name: text}) }
	}
	for name, c := range map[string]struct {
		header string
		change func(t *testing.T, dir string)
		// stored is whether the scanner can tell what the header depends on.
		stored bool
	}{
		"a macro as the name": {"#define CFG \"b.h\"\n#if __has_include(CFG)" + choose, write("b.h", ""), false},
		"a wrapper":           {"#define HAS(x) __has_include(x)\n#if HAS(\"b.h\")" + choose, write("b.h", ""), true},
		"an embedded file": {
			"constexpr char mode[] = {\n#embed \"mode\"\n};\nusing T = std::conditional_t<mode[0] == 'b', sycl::marray<int, 2>, sycl::vec<int, 2>>;\n",
			write("mode", "b"), true,
		},
		"a link before ..": {"#include \"link/../s.h\"\n", func(t *testing.T, dir string) { symlink(t, "bad/sub", dir+"/link") }, true},
	} {
		for where, source := range map[string]string{"precompiled": include + "#include \"type.h\"\n", "in the source": include + "int code;\n" + c.header} {
			t.Run(name+"/"+where, func(t *testing.T) {
				dir := build(t, map[string]string{
					"a.cpp": source + kernelWithT, "type.h": c.header, "mode": "g",
					"good/s.h": goodType, "good/sub/x": "", "bad/s.h": badType, "bad/sub/x": "",
				})
				symlink(t, "good/sub", dir+"/link")
				require.Equal(t, 0, clitest.Run(t, dir, builtin, "a.cpp").Status)
				assert.Equal(t, c.stored, strings.Contains(clitest.Run(t, dir, builtin, "--trace", "1", "a.cpp").Stderr, "cache: hit"))
				c.change(t, dir)
				assert.Equal(t, 1, clitest.Run(t, dir, builtin, "a.cpp").Status)
			})
		}
	}
}

func TestTheCounterGoesOnAfterAPCH(t *testing.T) {
	t.Parallel()
	dir := build(t, map[string]string{
		"ids.h": "enum { first = __COUNTER__, second = __COUNTER__ };\n",
		"a.cpp": include + "#include \"ids.h\"\n#if __COUNTER__ == 2\n" + badType + "#else\n" + goodType + "#endif\n" + kernelWithT,
	})
	assert.NotContains(t, agree(t, dir, builtin, 1, "a.cpp"), "header: passed over")
}

func TestEveryFileSeesAllOfTheHeadersMacros(t *testing.T) {
	t.Parallel()
	dir := build(t, map[string]string{"a.cpp": include +
		"#if defined(SYCL_EXT_ONEAPI_REDUCTION_PROPERTIES) && defined(__cpp_lib_filesystem)\nvoid f" + offender + "#endif\n"})
	assert.Equal(t, 1, clitest.Run(t, dir, nil, "a.cpp").Status)
}

func TestTheBuiltInHeadersIncludeMoreForAFileThatCountsOnIt(t *testing.T) {
	t.Parallel()
	dir := build(t, map[string]string{"a.cpp": include + "std::mutex left_to_the_library;\nvoid f" + offender})
	assert.Equal(t, 1, clitest.Run(t, dir, builtin, "a.cpp").Status)
}

func TestASourceThatMayHaveSYCLIsNeverSkipped(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		source string
		status int
		flags  []string
	}{
		"a header unit":          {"import <sycl/sycl.hpp>;\nvoid f" + offender, 2, []string{"-std=c++20"}},
		"a header unit in C++17": {"import <sycl/sycl.hpp>;\nvoid f" + offender, 2, nil},
		"a module":               {"import kernels;\n", 2, []string{"-std=c++20"}},
		"a generated header":     {"#ifdef GPU\n#include \"kernels.gen.h\"\n#endif\n", 2, []string{"-DGPU"}},
		"a trigraph":             {"??=" + include[1:] + "void f" + offender, 1, []string{"-trigraphs"}},
		"the compiler's macro":   {"#if __INTEL_LLVM_COMPILER >= 20230000\n" + include + "void f" + offender + "#endif\n", 1, nil},
		"such a macro in a flag": {"#if HAVE\n" + include + "void f" + offender + "#endif\n", 1, []string{"-DHAVE=__SPIR__"}},
		"a message with a star":  {"#warning dir/*.h\n" + include + "void f" + offender + "// */\n", 1, nil},
		"only the host's pass":   {"#ifndef __SYCL_DEVICE_ONLY__\n" + include + "void f(sycl::queue &q) { sycl::malloc_device<int>(1, q); }\n#endif\n", 0, nil},
		"a marker in a flag":     {"API int f(int n) { return n ? f(n - 1) + 1 : 0; }\n", 1, []string{"-DAPI=SYCL_EXTERNAL"}},
	} {
		got := clitest.Run(t, build(t, map[string]string{"a.cpp": c.source}, c.flags...), builtin, "-p", ".")
		assert.Equal(t, c.status, got.Status, "%s: %s", name, got.Stdout+got.Stderr)
		assert.Contains(t, got.Stdout+got.Stderr, " 0 skipped", name)
	}
}

func TestSourcesShareTheHeaderThatTheirOwnHeadersStartWith(t *testing.T) {
	t.Parallel()
	files := map[string]string{"common.h": "#pragma once\n" + include + "#ifdef D_H\n" + badType + "#else\n" + goodType + "#endif\n"}
	for _, name := range []string{"A", "B", "C", "D"} {
		files[name+".h"] = "#ifndef " + name + "_H\n#define " + name + "_H\n#include \"common.h\"\nint " + name + "();\n#endif\n"
		files[name+".cpp"] = "#include \"" + name + ".h\"\n" + kernelWithT
	}
	dir := build(t, files)
	// Only D.h has the guard that common.h tests, so the shared PCH is wrong for it.
	trace := agree(t, dir, builtin, 1, "-p", ".", "-j", "1")
	assert.Equal(t, 1, strings.Count(trace, "common.h\": miss"), trace)
	assert.Equal(t, 3, strings.Count(trace, "common.h\": hit"), trace)
}

func TestTheFirstEditOfAHeaderKeepsTheLayersBeforeIt(t *testing.T) {
	t.Parallel()
	const start = "#pragma once\n#include \"common.h\"\n"
	for name, c := range map[string]struct{ common, rest string }{
		"sycl.hpp comes first":      {include + "int common();\n", ""},
		"code comes before it":      {"int common();\n" + include, ""},
		"another header comes last": {"int common();\n" + include, "#include \"last.h\"\n"},
	} {
		dir := build(t, map[string]string{"common.h": c.common, "last.h": "int last();\n", "a.cpp": "#include \"own.h\"\n" + c.rest + kernelWithT})
		for i, text := range []string{goodType, badType, goodType + "\n"} {
			clitest.WriteFiles(t, dir, map[string]string{"own.h": start + text})
			got := clitest.Run(t, dir, builtin, "--trace", "1", "a.cpp")
			require.Equal(t, i%2, got.Status, got.Stdout+got.Stderr)
			assert.Equal(t, i > 0, strings.Contains(got.Stderr, "common.h\": hit"), "%s, run %d: %s", name, i, got.Stderr)
		}
	}
}

func TestACacheHitsAfterItIsRestoredIntoAnotherFolder(t *testing.T) {
	t.Parallel()
	files := map[string]string{"a.cpp": include + "#include \"type.h\"\n" + kernelWithT, "type.h": badType}
	dir, saved, restored := build(t, files), t.TempDir(), filepath.Join(t.TempDir(), "cache")
	want := clitest.Run(t, dir, append([]string{"SYCLCHECK_CACHE=" + saved}, builtin...), "a.cpp")
	require.NoError(t, exec.Command("cp", "-r", saved, restored).Run())
	require.NoError(t, os.RemoveAll(saved))
	// A new checkout has new files with the same text.
	require.NoError(t, os.Remove(filepath.Join(dir, "type.h")))
	clitest.WriteFiles(t, dir, files)

	env := append([]string{"SYCLCHECK_CACHE=" + restored}, builtin...)
	got := clitest.Run(t, dir, env, "--trace", "1", "a.cpp")
	assert.Equal(t, want.Stdout, got.Stdout)
	assert.Contains(t, got.Stderr, "cache: hit")
	clitest.WriteFiles(t, dir, map[string]string{"a.cpp": files["a.cpp"] + "\n"})
	assert.Contains(t, clitest.Run(t, dir, env, "--trace", "1", "a.cpp").Stderr, "#include <sycl/sycl.hpp>: hit")
}

func TestAPragmaThatSpansTheEndOfAPCHStillHolds(t *testing.T) {
	t.Parallel()
	const (
		push   = "#define MODE\n#pragma push_macro(\"MODE\")\n#undef MODE\n"
		pop    = "#pragma pop_macro(\"MODE\")\n"
		byMode = "#ifdef MODE\n" + badType + "#else\n" + goodType + "#endif\n"
	)
	badIf := func(condition string) string {
		return "using T = std::conditional_t<" + condition + ", sycl::marray<int, 2>, sycl::vec<int, 2>>;\n"
	}
	for name, c := range map[string]struct {
		header, rest string
		precompiled  bool
	}{
		"push_macro":        {push, pop + byMode, false},
		"in a system one":   {"#pragma GCC system_header\n" + push, pop + byMode, false},
		"a conditional pop": {push + "#if 0\n" + pop + "#endif\n", pop + byMode, false},
		"by _Pragma":        {"#define MODE\n_Pragma(\"push_macro(\\\"MODE\\\")\")\n#undef MODE\n", pop + byMode, false},
		"by a macro": {
			"#define DO(x) _Pragma(#x)\n#define PUSH(x) DO(push_macro(#x))\n#define MODE\nPUSH(MODE)\n#undef MODE\n", pop + byMode, false,
		},
		"popped":             {push + pop, byMode, true},
		"popped in a branch": {push + "#if 1\n" + pop + "#endif\n", byMode, true},
		"diagnostic": {
			"#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wunknown-attributes\"\n",
			"#pragma GCC diagnostic pop\n" + goodType + "__attribute__((sycl_device)) int g(sycl::marray<int, 2> m) { return m[0]; }\n", false,
		},
		"eval_method": {"#pragma clang fp eval_method(double)\n", "float x;\n" + badIf("sizeof(x * x) == 8"), false},
		"pack":        {"#pragma pack(push, 4)\n#pragma pack(push, 1)\n", "#pragma pack(pop)\nstruct S { char c; long l; };\n" + badIf("sizeof(S) == 12"), true},
		"visibility":  {"#pragma GCC visibility push(hidden)\n", "#pragma GCC visibility pop\n" + badType, false},
		"attribute": {
			"#pragma clang attribute push(__attribute__((annotate(\"a\"))), apply_to = function)\n", "#pragma clang attribute pop\n" + badType, false,
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := build(t, map[string]string{"open.h": c.header, "a.cpp": include + "#include \"open.h\"\n" + c.rest + kernelWithT})
			trace := agree(t, dir, builtin, 1, "a.cpp")
			assert.Equal(t, c.precompiled, !strings.Contains(trace, "passed over"), trace)
		})
	}
}

// The same folder holds system headers by one variable, and the user's by the other.
func TestTheVariableThatNamesAFolderIsAnInput(t *testing.T) {
	t.Parallel()
	dir := build(t, map[string]string{
		"a.cpp":       "#include <run.hpp>\nvoid f(sycl::queue &q) { run(q); }\n",
		"inc/run.hpp": include + "inline void run(sycl::queue &q) { int *p = new int[4]; q.single_task([=] { p[0] = 1; }).wait(); }\n",
	})
	cache, outputs := "SYCLCHECK_CACHE="+t.TempDir(), map[string]bool{}
	for _, variable := range []string{"CPLUS_INCLUDE_PATH=inc", "CPATH=inc", "CPLUS_INCLUDE_PATH=inc"} {
		env := []string{"SYCLCHECK_SYCL=builtin", cache, variable}
		cached := clitest.Run(t, dir, env, "a.cpp")
		assert.Equal(t, clitest.Run(t, dir, env, "a.cpp", "--no-cache"), cached, variable)
		if outputs[cached.Stdout] = true; variable == "CPATH=inc" {
			assert.Regexp(t, `(?m)^inc/run.hpp:2:.*\[host-pointer\]`, cached.Stdout)
		}
	}
	assert.Len(t, outputs, 2)
}
