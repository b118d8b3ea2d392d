// Package frontendtest reads device code for tests, with real libclang and the
// DPC++ headers that "make test" installs. A missing tool fails the test.
package frontendtest

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/reader"
)

// Tool is the folder of something that "make test" installs, such as "dpcpp".
func Tool(t testing.TB, name string) string {
	t.Helper()
	home, _ := os.UserHomeDir()
	dir := filepath.Join(cmp.Or(os.Getenv("SYCLCHECK_TOOLS"), filepath.Join(home, ".cache/syclcheck-tools")), name)
	if _, err := os.Stat(dir); err != nil {
		t.Fatalf("%v: run 'make test', which installs it", err)
	}
	return dir
}

// Parse reads a source text with the given compiler arguments.
func Parse(t testing.TB, source string, args ...string) *frontend.Unit {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.cpp")
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return ParseFile(t, path, args...)
}

// ParseFile reads a source file with the given compiler arguments.
func ParseFile(t testing.TB, path string, args ...string) *frontend.Unit {
	t.Helper()
	return ParseWith(t, Tool(t, "dpcpp"), path, args...)
}

// ParseWith is ParseFile with other SYCL headers: "builtin", or a folder.
func ParseWith(t testing.TB, sycl, path string, args ...string) *frontend.Unit {
	t.Helper()
	cmd, err := compdb.Translate(compdb.Entry{File: path, Arguments: args}, compdb.Edits{})
	if err != nil {
		t.Fatal(err)
	}
	// The cache serves only for its precompiled headers, one set for each test binary.
	r := reader.New(filepath.Join(Tool(t, "."), "test-cache"))
	result, err := r.Read(reader.Request{Command: cmd, SYCL: sycl, Shared: -1}, reader.Observer{})
	if failure := (*reader.Error)(nil); errors.As(err, &failure) {
		for _, problem := range failure.Problems {
			t.Errorf("%v: %s", problem.Place, problem.Message)
		}
		t.Fatalf("%s was not read: %s", path, failure.Remedy)
	}
	const limit = 1 << 30
	_ = r.TrimCache(limit)
	return result.Unit
}
