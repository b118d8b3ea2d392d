package endtoend_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
)

func TestUnnamedKernelsInStaticFunctionsOfOneName(t *testing.T) {
	const source = `#include <sycl/sycl.hpp>
static void run(sycl::queue &q, int *p) { q.single_task([=] { *p = N; }); }
static void runN(sycl::queue &q, int *p) { q.single_task([=] { *p = N; }); }
void callN(sycl::queue &q, int *p) { run(q, p), runN(q, p); }
`
	dir := t.TempDir()
	clitest.WriteFiles(t, dir, map[string]string{"1.cpp": strings.ReplaceAll(source, "N", "1"), "2.cpp": strings.ReplaceAll(source, "N", "2")})
	result := clitest.Run(t, dir, builtin, "-j1", "1.cpp", "2.cpp")
	require.Zero(t, result.Status, result.Stdout+result.Stderr)
	findings := regexp.MustCompile(`(?m)^(\S+):\d+: warning: .*\[(.*)\]$`).FindAllStringSubmatch(result.Stdout, -1)
	require.Len(t, findings, 1, result.Stdout)
	assert.Equal(t, []string{"2.cpp:2", "duplicate-kernel-name"}, findings[0][1:])
}
