// Package compatibility_test opens what the last release wrote. In testdata/release,
// that release's own program wrote these, with the policy and sources beside them:
//
//	baseline.json   -p . --write-baseline baseline.json (accepted.json is one line of it)
//	shard-I.json    -p . --shard I/2 --format json
//	report.json     merge --format json shard-1.json shard-2.json
//	flags.txt       the flags that COMMAND --help lists, for each command
//
// Never write them again with a later program: they stand for the files that users have.
package compatibility_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

const release = "testdata/release"

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(release, name))
	require.NoError(t, err)
	return string(text)
}

// syclcheck runs in a copy of the release's project, where the library that its policy names exists.
func syclcheck(t *testing.T, args ...string) clitest.Result {
	t.Helper()
	dir := t.TempDir()
	library := regexp.MustCompile(`\((/[^()]*)\)\n`).FindStringSubmatch(clitest.Run(t, dir, nil, "version").Stdout)
	require.NotNil(t, library)
	require.NoError(t, os.CopyFS(dir, os.DirFS(release)))
	require.NoError(t, os.Mkdir(filepath.Join(dir, "tools"), 0o755))
	require.NoError(t, os.Symlink(library[1], filepath.Join(dir, "tools/libclang.so")))
	return clitest.Run(t, dir, []string{"SYCLCHECK_SYCL="}, args...)
}

// verdicts lists what a report decides. Wording may change, and is left out.
func verdicts(t *testing.T, text string) (units, findings []string) {
	t.Helper()
	var r struct {
		Units []struct {
			File, Status string
			Kernels      []struct {
				Name    string
				Line    int
				Aspects []struct{ Name string }
				Unknown []string
			}
			Types []struct{ Name, Class string }
		}
		Findings []struct {
			File, Rule, Severity, Function, Subject string
			Line                                    int
		}
	}
	require.NoError(t, json.Unmarshal([]byte(text), &r), text)
	for _, u := range r.Units {
		units = append(units, fmt.Sprint(u))
	}
	// Every rule of the release has an entry in its baseline. Later rules may add findings.
	baseline := read(t, "baseline.json")
	for _, f := range r.Findings {
		if strings.Contains(baseline, `"rule":"`+f.Rule+`"`) {
			findings = append(findings, fmt.Sprint(f))
		}
	}
	return units, findings
}

// keys lists the path of each key in a JSON value, with the type of what it holds.
func keys(path string, value any, into map[string]bool) map[string]bool {
	into[fmt.Sprintf("%s %T", path, value)] = true
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			keys(path+"."+key, inner, into)
		}
	case []any:
		for _, inner := range value {
			keys(path+"[]", inner, into)
		}
	}
	return into
}

func requireTheReleasesReport(t *testing.T, result clitest.Result) {
	t.Helper()
	require.Equal(t, 1, result.Status, result.Stdout+result.Stderr)
	wantUnits, wantFindings := verdicts(t, read(t, "report.json"))
	units, findings := verdicts(t, result.Stdout)
	require.Len(t, wantFindings, 18)
	assert.Equal(t, wantUnits, units)
	assert.Equal(t, wantFindings, findings)

	var then, now any
	require.NoError(t, json.Unmarshal([]byte(read(t, "report.json")), &then))
	require.NoError(t, json.Unmarshal([]byte(result.Stdout), &now))
	have := keys("", now, map[string]bool{})
	for key := range keys("", then, map[string]bool{}) {
		assert.True(t, have[key], "the report has lost %s", key)
	}
}

func TestItsPolicyGivesTheSameReport(t *testing.T) {
	requireTheReleasesReport(t, syclcheck(t, "-j1", "-p", ".", "--format=json"))
}

// The findings of these shards include those that only their links to each other give.
func TestItsShardsMergeIntoTheSameReport(t *testing.T) {
	requireTheReleasesReport(t, syclcheck(t, "merge", "--format=json", "shard-2.json", "shard-1.json"))
}

func TestItsBaselineStillAcceptsEveryFinding(t *testing.T) {
	result := syclcheck(t, "-j1", "-p", ".", "--format=json", "--baseline", "baseline.json")
	require.NotEqual(t, 2, result.Status, result.Stdout+result.Stderr)
	units, findings := verdicts(t, result.Stdout)
	assert.Len(t, units, 6)
	assert.Empty(t, findings)
}

func TestItsCommandsAndFlagsRemain(t *testing.T) {
	for line := range strings.Lines(read(t, "flags.txt")) {
		words := strings.Fields(line)
		help := clitest.Run(t, t.TempDir(), nil, words[0], "--help")
		require.Zero(t, help.Status, help.Stderr)
		assert.Regexp(t, `syclcheck \[?`+words[0], help.Stdout)
		listed := strings.Fields(strings.ReplaceAll(help.Stdout, ",", " "))
		assert.Empty(t, slices.DeleteFunc(words[1:], func(flag string) bool { return slices.Contains(listed, flag) }), words[0])
	}
}
