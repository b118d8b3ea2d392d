package endtoend_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
	"github.com/syclcheck/syclcheck/frontend/frontendtest"
)

func TestLibclang23IsPreferredAndWorks(t *testing.T) {
	env := []string{"CONDA_PREFIX=" + frontendtest.Tool(t, "llvm-23")}
	assert.Contains(t, clitest.Run(t, t.TempDir(), env, "version").Stdout, "clang version 23.")
	for _, more := range [][]string{{"--sycl=builtin"}, {"--sycl=builtin", "--no-cache"}} {
		r, result := check(t, t.TempDir(), env, 1, append(more, demo(t))...)
		assert.Equal(t, map[string][]string{"Histogram": nil}, r.kernels())
		assert.Contains(t, result.Stdout, "'sycl::atomic_ref'")
	}
}

func TestABrokenLibclangIsPassedOver(t *testing.T) {
	dir := t.TempDir()
	clitest.WriteFiles(t, dir, map[string]string{
		"a.cpp": kernelSource, "lib/clang/90/include/stddef.h": "",
		"crash.c": "#include <stdlib.h>\n__attribute__((constructor)) void crash(void) { abort(); }\n",
	})
	run(t, dir, nil, "gcc", "-shared", "-fPIC", "crash.c", "-o", "lib/libclang-90.so.1")
	env := append([]string{"LD_LIBRARY_PATH=" + filepath.Join(dir, "lib")}, builtin...)

	r, result := check(t, dir, env, 0, "a.cpp")
	assert.Equal(t, theKernel, r.kernels())
	assert.Regexp(t, `libclang-90.so.1 is not a tested release of libclang, and failed a trial: .* was used instead`, result.Stdout)

	_, result = check(t, dir, env, 2, "--libclang", "lib/libclang-90.so.1", "a.cpp")
	assert.Contains(t, result.Stdout, "failed a trial")
}

func TestATestedReleaseThatDoesNotLoadIsPassedOver(t *testing.T) {
	dir := t.TempDir()
	clitest.WriteFiles(t, dir, map[string]string{"a.cpp": kernelSource, "lib/clang/23/include/stddef.h": "", "lib/libclang-23.so.1": "cut short"})
	r, result := check(t, dir, append([]string{"LD_LIBRARY_PATH=" + filepath.Join(dir, "lib")}, builtin...), 0, "a.cpp")
	assert.Equal(t, theKernel, r.kernels())
	assert.Regexp(t, `libclang-23.so.1 failed a trial: .* was used instead`, result.Stdout)
}
