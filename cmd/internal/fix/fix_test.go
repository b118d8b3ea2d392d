package fix_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/fix"
	"github.com/syclcheck/syclcheck/frontend/frontendtest"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/check"
	"github.com/syclcheck/syclcheck/policy/report"
)

func write(t *testing.T, name, text string) {
	t.Helper()
	require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(text)
}

func findings(t *testing.T, name string) []report.Finding {
	t.Helper()
	r, err := check.Project(t.Context(), check.Options{
		Paths: []string{name}, CacheDir: filepath.Join(frontendtest.Tool(t, "."), "test-cache"),
		Flags: policy.Flags{Target: policy.Setting{Value: "no-fp64"}, SYCL: policy.Setting{Value: frontendtest.Tool(t, "dpcpp")}},
	})
	require.NoError(t, err)
	return r.Findings
}

func suffix(file string, offset int, literal string) []report.Finding {
	return []report.Finding{{Fixes: []report.Fix{{File: file, Offset: offset, Old: literal, New: literal + "f"}}}}
}

// In the sources, @ stands where a suffix must be added.
func before(source string) string { return strings.ReplaceAll(source, "@", "") }
func after(source string) string  { return strings.ReplaceAll(source, "@", "f") }

func TestTheCompilerAgreesAfterwards(t *testing.T) {
	const source = "\uFEFF#include <sycl/sycl.hpp>\r\n// caf\xe9\r\n" +
		"float inner(float x) { return x * 0.1@ + 1e-3@; }\r\n" +
		"void run(sycl::queue &q, float *p) { q.single_task([=] { p[0] = inner(p[1]); p[1] /= -2.@; }); }"
	t.Chdir(t.TempDir())
	write(t, "real.cpp", before(source))
	require.NoError(t, os.Chmod("real.cpp", 0o660))
	require.NoError(t, os.Symlink("real.cpp", "link.cpp"))
	recordsFP64 := func() bool {
		icpx := filepath.Join(frontendtest.Tool(t, "dpcpp"), "bin/icpx")
		output, err := exec.Command(icpx, "-fsycl", "-fsycl-device-only", "-O0", "link.cpp", "-o", "a.bc").CombinedOutput()
		require.NoError(t, err, string(output))
		module, err := exec.Command("llvm-dis-22", "a.bc", "-o", "-").Output()
		require.NoError(t, err)
		require.Contains(t, string(module), "spir_kernel")
		return strings.Contains(string(module), "!sycl_used_aspects")
	}
	require.True(t, recordsFP64())

	files, fixes, err := fix.Apply(findings(t, "link.cpp"))
	require.NoError(t, err)
	assert.Equal(t, [2]int{1, 3}, [2]int{files, fixes})
	assert.Equal(t, after(source), read(t, "real.cpp"))
	info, err := os.Stat("link.cpp")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o660), info.Mode())
	assert.False(t, recordsFP64())
	assert.Empty(t, findings(t, "link.cpp"))
}

func TestOnlySafeLiteralsChange(t *testing.T) {
	const source = `#include <sycl/sycl.hpp>
#include "system.hpp"
#define SCALE(x) ((x) * 0.1)
#define SAME(x) x
template <class T> T both(T x) { return x * 0.2; }
template <class T> T onHost(T x) { return x * 0.3; }
template <class T> T single(T x) { return x * 0.4@; }
void run(sycl::queue &q, float *p, double *d) {
  q.single_task([=] {
    p[0] = SCALE(p[1]);
    p[0] = SAME(p[1] * 0.5);
    p[0] = both(p[1]) + both(d[0]) + onHost(p[1]) + single(p[1]) + installed(p[1]);
    p[0] = p[1] * 1e-300;
    d[0] = d[1] * 0.6;
    p[0] = p[1] * 0.7; // NOLINT
  });
  d[0] = onHost(d[0]) + p[0] * 0.8;
}
`
	const header = "#pragma GCC system_header\ninline float installed(float x) { return x * 0.9; }\n"
	t.Chdir(t.TempDir())
	write(t, "a.cpp", before(source))
	write(t, "system.hpp", header)
	found := findings(t, "a.cpp")

	write(t, "a.cpp", before(source)+"// edited\n")
	_, _, err := fix.Apply(found)
	require.ErrorContains(t, err, "a.cpp: it has changed since it was checked")

	write(t, "a.cpp", before(source))
	_, _, err = fix.Apply(found)
	require.NoError(t, err)
	assert.Equal(t, after(source), read(t, "a.cpp"))
	assert.Equal(t, header, read(t, "system.hpp"))
}

func TestOneRefusalChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.cpp", "x * 0.1;")
	write(t, "done.cpp", "x * 0.1f;")
	require.NoError(t, os.WriteFile("locked.cpp", []byte("x * 0.1;"), 0o444))
	for want, bad := range map[string][]report.Finding{
		"done.cpp: it has changed": suffix("done.cpp", 4, "0.1"),
		"a.cpp: it has changed":    suffix("a.cpp", 400, "0.1"),
		"overlap":                  suffix("a.cpp", 5, ".1"),
		"read-only":                suffix("locked.cpp", 4, "0.1"),
		"cannot fix gone.cpp":      suffix("gone.cpp", 4, "0.1"),
	} {
		_, _, err := fix.Apply(append(suffix("a.cpp", 4, "0.1"), bad...))
		assert.ErrorContains(t, err, want)
		assert.Equal(t, "x * 0.1;", read(t, "a.cpp"))
	}
}

func TestDiff(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a b.cpp", "// caf\xe9\r\nx * 0.1;\r\n")
	require.NoError(t, os.Symlink("a b.cpp", "link.cpp"))
	var diff strings.Builder
	require.NoError(t, fix.Diff(&diff, append(suffix("a b.cpp", 13, "0.1"), suffix("link.cpp", 13, "0.1")...)))
	assert.Equal(t, "--- a/a b.cpp\t\n+++ b/a b.cpp\t\n@@ -1,2 +1,2 @@\n // caf\xe9\r\n-x * 0.1;\r\n+x * 0.1f;\r\n", diff.String())
	assert.Equal(t, "// caf\xe9\r\nx * 0.1;\r\n", read(t, "a b.cpp"))
}

func TestHardLinksAndOwnerAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.cpp", "x * 0.1 + 0.2;")
	require.NoError(t, os.Link("a.cpp", "b.cpp"))
	require.NoError(t, os.Link("a.cpp", "unnamed.cpp"))
	if os.Getuid() == 0 {
		require.NoError(t, os.Chown("a.cpp", 1234, 4321))
	}
	owner := func() [2]uint32 {
		var stat syscall.Stat_t
		require.NoError(t, syscall.Stat("a.cpp", &stat))
		return [2]uint32{stat.Uid, stat.Gid}
	}
	before := owner()

	files, fixes, err := fix.Apply(append(suffix("a.cpp", 4, "0.1"), suffix("b.cpp", 10, "0.2")...))
	require.NoError(t, err)
	assert.Equal(t, [2]int{1, 2}, [2]int{files, fixes})
	assert.Equal(t, "x * 0.1f + 0.2f;", read(t, "unnamed.cpp"))
	assert.Equal(t, before, owner())
	left, _ := filepath.Glob("*")
	assert.Equal(t, []string{"a.cpp", "b.cpp", "unnamed.cpp"}, left)
}
