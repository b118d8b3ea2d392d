package main

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
)

// fixtureFlags are those that some sources need, by a part of their paths.
var fixtureFlags = map[string][]string{
	"cxx20":   {"-std=c++20"},
	"/run/":   {"-std=c++20"},
	"/cmake/": {"-Itestdata/cmake/include", `-DFILTERS_LABEL="[a;b]"`},
}

func TestTheGenericOutputOfEveryFixtureAndExampleVerifies(t *testing.T) {
	t.Parallel()
	root, scratch := clitest.Root(t), t.TempDir()
	clitest.WriteFiles(t, scratch, map[string]string{"syclcheck.toml": "allow-undefined-sycl-types = true\n"})
	policy, irdl := filepath.Join(scratch, "syclcheck.toml"), filepath.Join(scratch, "sycl.irdl")
	require.Zero(t, clitest.Run(t, scratch, nil, "gen", "--format", "irdl", "-o", irdl).Status)
	verified := 0
	require.NoError(t, filepath.WalkDir(filepath.Join(root, "testdata"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".cpp" {
			return err
		}
		args := []string{"--syntax", "generic", "--locations", "--policy", policy, path, "--"}
		for part, flags := range fixtureFlags {
			if strings.Contains(strings.TrimPrefix(path, root), part) {
				args = append(args, flags...)
			}
		}
		for _, form := range []string{"--lower=false", "--lower"} {
			emitted := clitest.Run(t, root, nil, append([]string{"emit", form}, args...)...)
			if assert.Zero(t, emitted.Status, "%s\n%s", path, emitted.Stderr) {
				verify := exec.Command("mlir-opt-22", "--irdl-file", irdl, "-o", filepath.Join(scratch, "out.mlir"))
				verify.Stdin = strings.NewReader(emitted.Stdout)
				out, err := verify.CombinedOutput()
				assert.NoError(t, err, "%s %s\n%.2000s", form, path, out)
				verified++
			}
		}
		return nil
	}))
	assert.Greater(t, verified, 10)
}
