// Package tooltest lets tests hand text to the real LLVM tools. A tool that is
// not installed fails the test.
package tooltest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// File writes text to a temporary file, and returns its path.
func File(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Try runs a tool on some input. The output includes its complaints.
func Try(t testing.TB, input, tool string, args ...string) (output string, accepted bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), tool, args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	// A crash is not a verdict.
	if exit, exited := errors.AsType[*exec.ExitError](err); err != nil && (!exited || exit.ExitCode() < 0) {
		t.Fatalf("%s: %v; `make test` installs the tools\n%s", tool, err, out)
	}
	return string(out), err == nil
}

// Run is Try for input that the tool must accept.
func Run(t testing.TB, input, tool string, args ...string) string {
	t.Helper()
	output, accepted := Try(t, input, tool, args...)
	if !accepted {
		t.Fatalf("%s %q failed:\n%.6000s", tool, args, output)
	}
	return output
}

// Verify returns what mlir-opt has against a module, which is nothing if it is
// valid in the dialects that irdl defines.
func Verify(t testing.TB, irdl, module string) string {
	t.Helper()
	output, accepted := Try(t, module, "mlir-opt-22", "--irdl-file="+File(t, "dialect.irdl.mlir", irdl), "-o", os.DevNull)
	if !accepted && output == "" {
		t.Fatal("mlir-opt-22 failed without a word")
	}
	return output
}
