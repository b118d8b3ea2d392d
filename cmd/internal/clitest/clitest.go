// Package clitest runs the real syclcheck program for tests.
package clitest

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/syclcheck/syclcheck/frontend/frontendtest"
)

var root = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(out))), err
})

// Root is the checkout.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := root()
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

var built struct {
	sync.Once
	dir string
	err error
}

// Main runs a package's tests, and removes the program that they built.
func Main(m *testing.M) {
	m.Run()
	if built.dir != "" {
		_ = os.RemoveAll(built.dir)
	}
}

// Binary builds syclcheck, once. The package's TestMain must call Main.
func Binary(t testing.TB) string {
	t.Helper()
	checkout := Root(t)
	built.Do(func() {
		//nolint:usetesting // the program outlives the test that first asks for it
		if built.dir, built.err = os.MkdirTemp("", "syclcheck-test"); built.err != nil {
			return
		}
		build := exec.Command("go", "build", "-buildvcs=false", "-o", built.dir, "./cmd/syclcheck")
		build.Dir, build.Env = checkout, append(os.Environ(), "CGO_ENABLED=0")
		if out, err := build.CombinedOutput(); err != nil {
			built.err = errors.Join(err, errors.New(string(out)))
		}
	})
	if built.err != nil {
		t.Fatal(built.err)
	}
	return filepath.Join(built.dir, "syclcheck")
}

// Env has the program on PATH, the DPC++ headers, and a cache that all tests
// share for its precompiled headers. Later entries beat earlier ones.
func Env(t testing.TB, more ...string) []string {
	t.Helper()
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "SYCLCHECK_") })
	env = append(env,
		"PATH="+filepath.Dir(Binary(t))+":"+os.Getenv("PATH"),
		"SYCLCHECK_TOOLS="+frontendtest.Tool(t, "."),
		"SYCLCHECK_SYCL="+frontendtest.Tool(t, "dpcpp"),
		"SYCLCHECK_CACHE="+filepath.Join(frontendtest.Tool(t, "."), "test-cache"))
	return append(env, more...)
}

// Result is how a run ended.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Command prepares a run of syclcheck in a folder, with Env and more.
func Command(t testing.TB, dir string, env []string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(Binary(t), args...)
	cmd.Dir, cmd.Env = dir, Env(t, append([]string{"PWD=" + dir}, env...)...)
	return cmd
}

// Run runs Command to its end.
func Run(t testing.TB, dir string, env []string, args ...string) Result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := Command(t, dir, env, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// WriteFiles writes texts by their paths under a folder.
func WriteFiles(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}
