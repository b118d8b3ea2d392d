package check_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend/frontendtest"
	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/check"
	"github.com/syclcheck/syclcheck/policy/report"
)

func ExampleProject() {
	r, err := check.Project(context.Background(), check.Options{
		Paths: []string{"../../testdata/examples/demo/histogram.cpp"},
		Flags: policy.Flags{SYCL: policy.Setting{Value: "builtin"}},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, f := range r.Findings {
		fmt.Println(f.Line, f.Rule, f.Subject)
	}
	fmt.Println("status", r.ExitCode())
	// Output:
	// 9 undefined-sycl-type sycl::atomic_ref
	// status 1
}

const include = "#include <sycl/sycl.hpp>\n"

// project writes files to a folder that is not the working one.
func project(t *testing.T, files map[string]string) check.Options {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return check.Options{
		Snapshot: source.New(dir, nil), CacheDir: filepath.Join(frontendtest.Tool(t, "."), "test-cache"),
		Flags: policy.Flags{SYCL: policy.Setting{Value: "builtin"}, Target: policy.Setting{Value: "no-fp64"}},
	}
}

func findings(t *testing.T, o check.Options) (brief []string, r *report.Report) {
	t.Helper()
	r, err := check.Project(t.Context(), o)
	require.NoError(t, err)
	for _, u := range r.Units {
		require.Empty(t, u.Errors)
	}
	for _, f := range r.Findings {
		brief = append(brief, fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Rule))
	}
	return brief, r
}

func TestAProjectWithSuppressionsABaselineAndUnsavedText(t *testing.T) {
	const kernel = "void run(sycl::queue &q, float *p) { q.single_task([=] {\n p[0] *= 0.1;\n p[1] *= 0.2; // NOLINT\n p[2] = third(p[2]); }); }\n"
	o := project(t, map[string]string{"a.cpp": include + "#include \"a.hpp\"\n" + kernel, "a.hpp": "inline float third(float x) { return x / 3; }\n", "host.cpp": "int x;"})
	dir := o.Snapshot.Dir()
	database := fmt.Sprintf(`[{"directory": %q, "file": "a.cpp", "command": "icpx -c a.cpp"}, {"directory": %[1]q, "file": "host.cpp", "command": "c++ -c host.cpp"}]`, dir)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "compile_commands.json"), []byte(database), 0o644))
	o.Build = "."
	got, r := findings(t, o)
	assert.Equal(t, []string{"a.cpp:4 unsupported-aspect"}, got)
	assert.Contains(t, report.Summary(r), "1 file checked, 1 skipped")

	baseline, err := os.Create(filepath.Join(dir, "accepted.json"))
	require.NoError(t, err)
	r.Findings[0].File = filepath.Join(dir, "a.cpp")
	require.NoError(t, report.NewBaseline(baseline.Name(), r.Findings).Write(baseline))
	require.NoError(t, baseline.Close())
	require.NoError(t, os.WriteFile(filepath.Join(dir, "syclcheck.toml"), []byte("baseline = 'accepted.json'"), 0o644))
	o.Snapshot = o.Snapshot.With(map[string]string{"a.hpp": "\ninline float third(float x) { return x * 0.3; }\n"})
	got, r = findings(t, o)
	require.Equal(t, []string{"a.hpp:2 unsupported-aspect"}, got)
	assert.Contains(t, r.Findings[0].Source, "x * 0.3", "the quoted line is the unsaved one")

	ended, end := context.WithCancel(t.Context())
	end()
	_, err = check.Project(ended, o)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestNOLINTOnTheDefinitionOfAMacro(t *testing.T) {
	o := project(t, map[string]string{
		"macros.hpp": `#define TENTH(x) ((x) * 0.1) // NOLINT(unsupported-aspect)
// NOLINTNEXTLINE
#define FIFTH(x) ((x) * 0.2)
#define OUTER(x) TENTH(x)
#define THIRD(x) ((x) * 0.3) // NOLINT(virtual-call)
`,
		"a.cpp": include + `#include "macros.hpp"
void run(sycl::queue &q, float *p) { q.single_task([=] {
  p[0] = TENTH(p[0]);
  p[1] = FIFTH(p[1]);
  p[2] = OUTER(p[2]);
  p[3] = THIRD(p[3]);
  p[4] *= 0.4;
}); }
`})
	o.Paths = []string{"a.cpp"}
	want := []string{"a.cpp:7 unsupported-aspect", "a.cpp:8 unsupported-aspect"}
	got, _ := findings(t, o)
	assert.Equal(t, want, got)
}
