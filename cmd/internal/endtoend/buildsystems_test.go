package endtoend_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
	"github.com/syclcheck/syclcheck/frontend/frontendtest"
)

// The source has SYCL only through a header that the build precompiles, and the
// header's kernel captures by reference.
var pchProject = map[string]string{
	"pch/fill.hpp": `#pragma once
#include <sycl/sycl.hpp>
template <class T> void fill(sycl::queue &q, T *p, T value) { q.single_task<class Fill>([&, p] { *p = value; }); }
`,
	"a.cpp": "void run(sycl::queue &q, float *p) { fill(q, p, 1.f); }\n",
}

func icpx(t *testing.T) string {
	t.Helper()
	return filepath.Join(frontendtest.Tool(t, "dpcpp"), "bin/icpx")
}

func newPCHProject(t *testing.T, buildFile, text string) string {
	t.Helper()
	dir := t.TempDir()
	clitest.WriteFiles(t, dir, pchProject)
	clitest.WriteFiles(t, dir, map[string]string{buildFile: text})
	return dir
}

// findsTheCapture checks a build of pchProject, with and without a cache.
func findsTheCapture(t *testing.T, dir, database string) {
	t.Helper()
	for _, more := range [][]string{nil, {"--no-cache"}} {
		r, result := check(t, dir, builtin, 1, append(more, "-p", database)...)
		require.Len(t, r.Findings, 1)
		assert.Equal(t, []string{"kernel-capture", "pch/fill.hpp"}, []string{r.Findings[0].Rule, r.Findings[0].File})
		assert.Contains(t, result.Stderr, "1 file checked, 0 skipped, 0 failed")
		assert.NotContains(t, result.Stdout, "dropped")
	}
}

// ninjaDatabase has an entry for every edge of the build.
func ninjaDatabase(t *testing.T, dir string) string {
	t.Helper()
	text := run(t, filepath.Join(dir, "build"), nil, "ninja", "-t", "compdb")
	require.Contains(t, text, `"command": ""`)
	clitest.WriteFiles(t, dir, map[string]string{"ninja.json": text})
	return "ninja.json"
}

func TestCMakesPrecompiledHeader(t *testing.T) {
	for _, compiler := range []string{icpx(t), "g++"} {
		t.Run(filepath.Base(compiler), func(t *testing.T) {
			dir := newPCHProject(t, "CMakeLists.txt", `cmake_minimum_required(VERSION 3.20)
project(p CXX)
add_library(p a.cpp)
target_precompile_headers(p PRIVATE <vector> <sycl/sycl.hpp> pch/fill.hpp)
add_custom_command(OUTPUT copy.txt COMMAND cp ${CMAKE_SOURCE_DIR}/a.cpp copy.txt DEPENDS a.cpp)
add_custom_target(copy DEPENDS copy.txt)
`)
			// With a linter set, Ninja's commands run the compiler through CMake.
			run(t, dir, nil, "cmake", "-GNinja", "-Bbuild", "-DCMAKE_CXX_COMPILER="+compiler, "-DCMAKE_CXX_CLANG_TIDY=true",
				"-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY")
			findsTheCapture(t, dir, "build")
			findsTheCapture(t, dir, ninjaDatabase(t, dir))
		})
	}
}

func TestMesonsPrecompiledHeader(t *testing.T) {
	for _, compiler := range []string{icpx(t), "g++"} {
		t.Run(filepath.Base(compiler), func(t *testing.T) {
			dir := newPCHProject(t, "meson.build", "project('p', 'cpp')\nstatic_library('p', 'a.cpp', cpp_pch: 'pch/fill.hpp')\n")
			run(t, dir, clitest.Env(t, "CXX="+compiler), "meson", "setup", "build")
			findsTheCapture(t, dir, "build")
			findsTheCapture(t, dir, ninjaDatabase(t, dir))

			// Without the header's own entry, nothing says what its text is.
			database := read(t, dir, "build/compile_commands.json")
			clitest.WriteFiles(t, dir, map[string]string{"build/compile_commands.json": "[" + database[strings.Index(database, "},")+2:]})
			_, result := check(t, dir, builtin, 2, "-p", "build")
			assert.Contains(t, result.Stdout, "fill.hpp")
		})
	}
}

func TestBearsFrontEndLinesMakeOneProgram(t *testing.T) {
	// The compiler sees no SYCL, which makes the build quick and leaves its commands as they are.
	const source = "#ifdef CHECKED\n#include <sycl/sycl.hpp>\nclass K;\nvoid NAME(sycl::queue &q, int *p) { q.single_task<K>([=] { *p = VALUE; }); }\n#endif\n"
	dir := t.TempDir()
	clitest.WriteFiles(t, dir, map[string]string{
		"a.cpp": strings.Replace(source, "VALUE", "1", 1), "b.cpp": strings.Replace(source, "VALUE", "2", 1),
		"Makefile": "all: a.o b.o\n%.o: %.cpp\n\t$(CXX) -fsycl -DNAME=$* -c $< -o $@\n",
	})
	run(t, dir, nil, "bear", "--", "make", "CXX="+icpx(t))
	require.Contains(t, read(t, dir, "compile_commands.json"), `"-cc1"`)

	r, result := check(t, dir, []string{"SYCLCHECK_SYCL="}, 0, "-p", ".", "--", "-DCHECKED")
	assert.Contains(t, result.Stderr, "2 files checked")
	assert.Contains(t, result.Stderr, "DPC++ 2025.3")
	assert.NotContains(t, result.Stdout, "dropped")
	require.NotEmpty(t, r.Findings)
	assert.Equal(t, "duplicate-kernel-name", r.Findings[0].Rule)
}
