package pch

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func run(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command(args[0], args[1:]...).CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

func precompile(t *testing.T, args ...string) (dir, path string) {
	t.Helper()
	dir = t.TempDir()
	header, path := filepath.Join(dir, "a.h"), filepath.Join(dir, "a.pch")
	require.NoError(t, os.WriteFile(header, []byte("template <class> struct S { virtual void f() {} };\ninline int one() { S<int> s; return 1; }\n"), 0o644))
	run(t, append([]string{"clang++-22", "-x", "c++-header", header, "-o", path}, args...)...)
	return dir, path
}

func TestOnlyTheListsGoAndClangStillReadsTheHeader(t *testing.T) {
	dir, path := precompile(t, "-Xclang", "-fsycl-is-device")
	require.Regexp(t, "(?s)DEFERRED_DIAGS.*VTABLE_USES", run(t, "llvm-bcanalyzer-22", path))
	before, _ := os.ReadFile(path)

	require.NoError(t, Drop(path, DeferredDiagnostics, VirtualTables))

	assert.NotRegexp(t, "DEFERRED_DIAGS|VTABLE_USES", run(t, "llvm-bcanalyzer-22", path))
	after, _ := os.ReadFile(path)
	require.Len(t, after, len(before))
	changed := 0
	for i := range before {
		if before[i] != after[i] {
			changed++
		}
	}
	assert.Equal(t, 2, changed)
	source := filepath.Join(dir, "a.cpp")
	require.NoError(t, os.WriteFile(source, []byte("int two = one() + 1;\n"), 0o644))
	run(t, "clang++-22", "-Xclang", "-fsycl-is-device", "-fsyntax-only", "-include-pch", path, source)
}

func TestAHeaderWithoutTheRecordIsUnchanged(t *testing.T) {
	_, path := precompile(t)
	before, _ := os.ReadFile(path)
	require.NoError(t, Drop(path, DeferredDiagnostics))
	after, _ := os.ReadFile(path)
	assert.Equal(t, before, after)
}

func TestATruncatedHeaderIsRefused(t *testing.T) {
	_, path := precompile(t, "-Xclang", "-fsycl-is-device")
	data, _ := os.ReadFile(path)
	for _, size := range []int{2, 4, 100, len(data) / 2} {
		_, err := findRecord(data[:size], astBlock, DeferredDiagnostics.code)
		assert.ErrorIs(t, err, errMalformed, "%d bytes", size)
	}
}
