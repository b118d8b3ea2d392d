package report_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/policy/report"
	"github.com/syclcheck/syclcheck/policy/rule"
)

func renderWith(t *testing.T, f report.Format, r *report.Report, o report.Options) string {
	t.Helper()
	var b strings.Builder
	require.NoError(t, report.Write(&b, f, r, o))
	return b.String()
}

func TestSARIFIsValid(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("testdata/sarif-subset.schema.json")
	require.NoError(t, err)
	validate := func(log string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(log))
		require.NoError(t, err)
		return schema.Validate(value)
	}

	awkward := storedReport(t)
	awkward.Caveats = []string{"no file was checked"}
	awkward.Findings = append(awkward.Findings, report.Finding{
		Rule: "of-a-later-release", Severity: report.Warning, File: "/opt/my lib/é[1].hpp", Message: "has no line",
		Notes: []report.Note{
			{Message: "starts with no place"}, {File: "a.cpp", Line: 7, Message: "in kernel 'K'"},
			{Message: "(2 more calls not shown)", Omitted: 2}, {File: "b.cpp", Message: "has no line"},
		},
	})
	log := renderWith(t, report.SARIF, awkward, report.Options{Rules: rule.Docs(), ToolVersion: "1.2.3"})
	require.NoError(t, validate(log))
	assert.EqualValues(t, 7, inRun(t, log, "results.2.codeFlows.0.threadFlows.0.locations.2.location.physicalLocation.region.startLine"))
	assert.NoError(t, validate(render(t, report.SARIF, only())))
	assert.Error(t, validate(strings.Replace(log, `"startLine": 7`, `"startLine": 0`, 1)), "the schema must be able to fail")
}

func TestSARIFKeepsToGitHubsLimitOnResults(t *testing.T) {
	warning := report.Finding{Rule: "r", Severity: report.Warning, File: "a.cpp", Line: 1, Message: "m"}
	findings := slices.Repeat([]report.Finding{warning}, 25001)
	findings[25000].Severity = report.Error
	text := render(t, report.SARIF, only(findings...))
	var log struct {
		Runs []struct{ Results []struct{ Level string } }
	}
	require.NoError(t, json.Unmarshal([]byte(text), &log))
	require.Equal(t, 25000, len(log.Runs[0].Results))
	assert.Equal(t, "error", log.Runs[0].Results[0].Level)
	assert.True(t, strings.Contains(text, "only 25000 of 25001 findings"))
}

func TestGitHubGetsPathsFromTheRootOfTheCheckout(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	writeFile(t, filepath.Join(root, "repo/.git/HEAD"), "")
	writeFile(t, filepath.Join(root, "repo/module/.git"), "gitdir: ../.git/modules/module")
	require.NoError(t, os.Symlink("repo/module", filepath.Join(root, "link")))
	t.Setenv("GITHUB_WORKSPACE", root)
	t.Chdir(root)
	assert.Equal(t, root, report.FindCheckout(), "sources that came without Git")
	t.Chdir(filepath.Join(root, "link"))
	o := report.Options{Checkout: report.FindCheckout()}
	require.Equal(t, filepath.Join(root, "repo"), o.Checkout)

	r := only(report.Finding{Rule: "r", Severity: report.Error, File: "a.cpp", Line: 1, Message: "m", Notes: []report.Note{
		{File: filepath.Join(root, "repo/include/b.hpp"), Line: 2, Message: "n"}, {File: "/usr/include/c.h", Line: 3, Message: "o"},
	}})
	r.Units = []report.Unit{{File: "broken.cpp", Status: report.Failed}}
	annotations := renderWith(t, report.GitHub, r, o)
	assert.Contains(t, annotations, "file=module/a.cpp,line=1,title=syclcheck%3A r::m%0Anote: include/b.hpp:2: n%0Anote: /usr/include/c.h:3: o")
	assert.Contains(t, annotations, "file=module/broken.cpp,")
	log := renderWith(t, report.SARIF, r, o)
	assert.Equal(t, "module/a.cpp", inRun(t, log, "results.0.locations.0.physicalLocation.artifactLocation.uri"))
	assert.Equal(t, "a.cpp", r.Findings[0].File, "the report itself is left as it was")
}
