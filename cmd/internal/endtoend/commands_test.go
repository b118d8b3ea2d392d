package endtoend_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
)

// A kernel that needs fp64 shows that its body was read, and not just its file.
const kernelSource = `#include <sycl/sycl.hpp>
void launch(sycl::queue &q, double *p) { q.single_task<class K>([=] { *p += 1; }); }
`

var theKernel = map[string][]string{"K": {"fp64"}}

// The flags matter here, and not the headers, so most tests take the quick ones.
var builtin = []string{"SYCLCHECK_SYCL=builtin"}

// newBuild writes files, and a database with a command for each pair of a file
// and its command line.
func newBuild(t *testing.T, files map[string]string, entries ...[2]string) string {
	t.Helper()
	dir := t.TempDir()
	var database []map[string]string
	for _, e := range entries {
		database = append(database, map[string]string{"directory": filepath.Join(dir, "build"), "file": e[0], "command": e[1]})
	}
	text, err := json.Marshal(database)
	require.NoError(t, err)
	files["build/compile_commands.json"] = string(text)
	clitest.WriteFiles(t, dir, files)
	return dir
}

func TestHeadersAndMacrosComeFromTheCompiler(t *testing.T) {
	icpx := icpx(t)
	dir := newBuild(t, map[string]string{"empty.cpp": "#include <sycl/sycl.hpp>\n", "a.cpp": kernelSource + `
#if !defined(SYCL_LANGUAGE_VERSION) || !defined(__INTEL_LLVM_COMPILER) || !defined(__SYCL_DEVICE_ONLY__)
#error a SYCL compiler is needed
#endif
#if __SYCL_ID_QUERIES_FIT_IN_INT__
#error the flag was not followed
#endif
`},
		[2]string{"../a.cpp", icpx + " -fsycl -fno-sycl-id-queries-fit-in-int -c ../a.cpp"},
		[2]string{"../empty.cpp", icpx + " -fsycl -fno-sycl-id-queries-fit-in-int -c ../empty.cpp"})
	r, result := check(t, dir, []string{"SYCLCHECK_SYCL="}, 0, "-p", "build")
	assert.Equal(t, theKernel, r.kernels())
	assert.Contains(t, result.Stderr, "2 files checked")
	assert.Contains(t, result.Stderr, "DPC++ 2025.3")
	assert.NotContains(t, result.Stdout+result.Stderr, "dropped")
}

func TestCommands(t *testing.T) {
	const needsMacro = "#ifndef WANTED\n#error the wrong flags\n#endif\n"
	for name, c := range map[string]struct {
		files   map[string]string
		entries [][2]string
	}{
		"a -cc1 line beside the driver's": {
			map[string]string{"a.cpp": kernelSource + needsMacro},
			[][2]string{
				{"../a.cpp", "clang-19 -cc1 -triple spir64-unknown-unknown -fsycl-is-device -emit-llvm-bc -o a.bc -x c++ ../a.cpp"},
				{"../a.cpp", "icpx -fsycl -DWANTED -c ../a.cpp"},
			},
		},
		"a source named .sycl": {
			map[string]string{"k.sycl": kernelSource},
			[][2]string{{"../k.sycl", "acpp -c ../k.sycl"}},
		},
		"SYCL in a CUDA source": {
			map[string]string{"k.cu": kernelSource},
			[][2]string{{"../k.cu", "clang++ -fsycl -c ../k.cu"}},
		},
		"a command for a shell": {
			map[string]string{"a.cpp": kernelSource + needsMacro},
			[][2]string{{"../a.cpp", "sh -c 'cd .. && icpx -fsycl -DWANTED -c a.cpp'"}},
		},
		"a launcher and a response file": {
			map[string]string{"a.cpp": kernelSource + "#include <w.hpp>\n" + needsMacro, "in c/w.hpp": "#define WANTED\n", "build/inc.rsp": `-I"../in c"`},
			[][2]string{{"../a.cpp", "ccache icpx @inc.rsp -c ../a.cpp"}},
		},
		"a configuration file": {
			map[string]string{"a.cpp": kernelSource + needsMacro, "build/x.cfg": "# Wide types.\n-DWANTED\n"},
			[][2]string{{"../a.cpp", "icpx -fsycl --config ./x.cfg -c ../a.cpp"}},
		},
		"another compiler's precompiled header": {
			map[string]string{"a.cpp": kernelSource + needsMacro, "build/pch.hxx": "#define WANTED\n", "build/pch.hxx.gch": "gpch+014", "build/pch.hxx.pch": "CPCH"},
			[][2]string{{"../a.cpp", "g++ -Winvalid-pch -include pch.hxx -c ../a.cpp"}},
		},
		"warnings as errors": {
			map[string]string{"a.cpp": kernelSource + "#warning beware\n[[vendor::odd]] static int unused() { int x; return x; }\n"},
			[][2]string{{"../a.cpp", "icpx -fsycl -Wall -Wextra -Werror -Werror=unknown-attributes -pedantic-errors -c ../a.cpp"}},
		},
		"vendor flags": {
			map[string]string{"a.cpp": kernelSource + "#if !__INTEL_PREVIEW_BREAKING_CHANGES || !MKL_ILP64\n#error a flag was not followed\n#endif\n"},
			[][2]string{{"../a.cpp", `icpx -fsycl -fsycl-targets=spir64_gen -Xsycl-target-backend "-device pvc" ` +
				`-Xsycl-target-backend=spir64_gen "-device pvc" -Xs "-device pvc" -fsycl-unnamed-lambda -fsycl-device-code-split=per_kernel ` +
				`-fpreview-breaking-changes -fp-model precise -qmkl -qopenmp -fiopenmp --acpp-targets=omp -xCORE-AVX2 -xHost -c ../a.cpp`}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, result := check(t, newBuild(t, c.files, c.entries...), builtin, 0, "-p", "build")
			assert.Equal(t, theKernel, r.kernels())
			assert.Len(t, r.Units, 1)
			assert.NotContains(t, result.Stdout+result.Stderr, "dropped")
		})
	}
}

func TestMixedLanguages(t *testing.T) {
	dir := newBuild(t, map[string]string{"a.c": "int class;\n", "b.cpp": "#include <vector>\n#error never parsed\n", "c.cpp": kernelSource},
		[2]string{"../a.c", "icx -c ../a.c"}, [2]string{"../b.cpp", "icpx -fsycl -c ../b.cpp"}, [2]string{"../c.cpp", "g++ -c ../c.cpp"})
	r, result := check(t, dir, builtin, 0, "-p", "build")
	assert.Equal(t, theKernel, r.kernels())
	assert.Contains(t, result.Stderr, "1 file checked, 2 skipped")
}

func TestOneFileWithTwoSetsOfFlags(t *testing.T) {
	dir := newBuild(t, map[string]string{"a.cpp": `#include <sycl/sycl.hpp>
void launch(sycl::queue &q, REAL *p) { q.single_task<class NAME>([=] { *p += 1; }); }`},
		[2]string{"../a.cpp", "icpx -fsycl -DREAL=float -DNAME=Narrow -c ../a.cpp -o narrow.o"},
		[2]string{"../a.cpp", "icpx -fsycl -DREAL=double -DNAME=Wide -c ../a.cpp -o wide.o"})
	r, _ := check(t, dir, builtin, 0, "-p", "build", "--no-cache")
	assert.Equal(t, map[string][]string{"Narrow": nil, "Wide": {"fp64"}}, r.kernels())
}

func TestADroppedFlagQualifiesTheResult(t *testing.T) {
	dir := newBuild(t, map[string]string{"a.cpp": kernelSource}, [2]string{"../a.cpp", "icpx -fsycl -fnovel -m32 -fnovel -c ../a.cpp"})
	r, _ := check(t, dir, builtin, 0, "-p", "build")
	caveats := strings.Join(r.Units[0].Caveats, "\n")
	assert.Equal(t, 1, strings.Count(caveats, `"-fnovel"`), caveats)
	assert.Contains(t, caveats, `"-m32"`)
}

func TestACommandThatDoesNotNameItsSourceQualifiesTheResult(t *testing.T) {
	for command, qualified := range map[string]bool{"": true, "./compile.sh": true, "icpx\u00a0-DA\u00a0../a.cpp": true, "icpx -c ../a.cpp": false} {
		dir := newBuild(t, map[string]string{"a.cpp": kernelSource}, [2]string{"../a.cpp", command})
		r, _ := check(t, dir, builtin, 0, "-p", "build")
		assert.Equal(t, qualified, strings.Contains(strings.Join(r.Units[0].Caveats, "\n"), "does not name its source"), command)
	}
}

func TestCompilerWithoutHeadersIsRefused(t *testing.T) {
	dir := newBuild(t, map[string]string{"a.cpp": kernelSource}, [2]string{"../a.cpp", "../gone/bin/icpx -fsycl -c ../a.cpp"})
	_, result := check(t, dir, []string{"SYCLCHECK_SYCL="}, 2, "-p", "build")
	assert.Contains(t, result.Stdout, "cannot find the SYCL headers of the compiler")
}

func TestFlagsWriteLoadAndRunNothing(t *testing.T) {
	const leavesAMark = "#!/bin/sh\ntouch \"$0.ran\"\n"
	dir := newBuild(t, map[string]string{
		"a.cpp": kernelSource, "build/settings.cfg": "-MD -MF settings.d\n", "build/bin/icpx": leavesAMark, "build/bin/ccache": leavesAMark,
		"build/plugin.c": "#include <stdio.h>\n__attribute__((constructor)) void mark(void) { fopen(MARK, \"w\"); }\n",
	}, [2]string{"../a.cpp", `bin/ccache bin/icpx -fsycl -c ../a.cpp -o a.o -MD -MMD -MF a.d -MT a.o -MJ a.json -Wp,-MD,wp.d ` +
		`-Xpreprocessor -MD -Xpreprocessor xp.d -Xclang -dependency-file -Xclang cc1.d -Xclang -MT -Xclang a.o -save-temps -ftime-trace=t.json ` +
		`--serialize-diagnostics a.dia -fmodules -fmodules-cache-path=modules --config ./settings.cfg -gen-cdb-fragment-path fragments ` +
		`-fplugin=./plugin.so -fpass-plugin=./plugin.so -Xclang -load -Xclang ./plugin.so -Bbin -wrapper bin/icpx -fsycl-host-compiler=bin/icpx`})
	build := filepath.Join(dir, "build")
	run(t, build, nil, "gcc", "-shared", "-fPIC", `-DMARK="`+build+`/plugin.ran"`, "plugin.c", "-o", "plugin.so")
	require.NoError(t, os.Chmod(filepath.Join(build, "bin/icpx"), 0o755))
	require.NoError(t, os.Chmod(filepath.Join(build, "bin/ccache"), 0o755))
	list := func() (paths []string) {
		require.NoError(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			paths = append(paths, path)
			return err
		}))
		return paths
	}

	before := list()
	// From the build folder, a relative path that got through would work.
	for _, args := range [][]string{{"-p", "."}, {"-p", ".", "--no-cache"}} {
		r, _ := check(t, build, builtin, 0, args...)
		assert.Equal(t, theKernel, r.kernels())
	}
	assert.Equal(t, before, list())

	// The compiler does load the plugin, so its silence above means something.
	try(t, build, nil, "clang-22", "-fsyntax-only", "-fplugin=./plugin.so", "-DMARK=0", "plugin.c")
	assert.FileExists(t, filepath.Join(build, "plugin.ran"))
}

func TestExtraArgumentMayShareAFlagsName(t *testing.T) {
	dir := t.TempDir()
	clitest.WriteFiles(t, dir, map[string]string{"a.cpp": kernelSource})
	triple := strings.TrimSpace(run(t, dir, nil, "g++", "-dumpmachine"))
	r, _ := check(t, dir, builtin, 0, "--no-cache", "--extra-arg", "-target", "--extra-arg", triple, "a.cpp")
	assert.Equal(t, theKernel, r.kernels())
}
