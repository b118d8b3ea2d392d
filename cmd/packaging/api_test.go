package packaging_test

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

func TestAPICheckFailsOnlyOnABreak(t *testing.T) {
	origin, clone := t.TempDir(), t.TempDir()
	git := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), "git", append([]string{"-C", origin, "-c", "user.name=t", "-c", "user.email=t@t"}, args...)...)
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		return strings.TrimSpace(string(out))
	}
	commit := func(files map[string]string) string {
		clitest.WriteFiles(t, origin, files)
		git("add", ".")
		git("commit", "-qm", "A version")
		return git("rev-parse", "HEAD")
	}
	script, err := os.ReadFile("check-api.sh")
	require.NoError(t, err)
	git("init", "-q")
	release := commit(map[string]string{
		"cmd/packaging/check-api.sh": string(script), "go.mod": "module m\ngo 1.26\n",
		"p/p.go": "package p\nfunc F(int) {}\n", "internal/i/i.go": "package i\nfunc I() {}\n",
	})
	commit(map[string]string{"p/more.go": "package p\nfunc G() {}\n", "internal/i/i.go": "package i\n"})
	git("clone", "-q", "--depth=1", "file://"+origin, clone)
	check := func() (string, error) {
		out, err := exec.CommandContext(t.Context(), "bash", filepath.Join(clone, "cmd/packaging/check-api.sh"), release).CombinedOutput()
		return string(out), err
	}

	out, err := check()
	require.NoError(t, err, out)

	clitest.WriteFiles(t, clone, map[string]string{"p/p.go": "package p\nfunc F(string) {}\n"})
	out, err = check()
	require.Error(t, err)
	assert.Contains(t, out, "F: changed from func(int) to func(string)")
}
