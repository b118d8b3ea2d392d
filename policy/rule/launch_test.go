package rule_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend/frontendtest"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/rule"
)

var annotatedWarning = regexp.MustCompile(`// (warning: [a-z-]+)`)

// Each file must give the findings that its comments name, and no others.
func TestLaunchCases(t *testing.T) {
	dir, err := filepath.Abs("../../testdata/rules/cases")
	require.NoError(t, err)
	limits, err := os.ReadFile(filepath.Join(dir, "launches.toml"))
	require.NoError(t, err)
	policyFile := filepath.Join(t.TempDir(), "syclcheck.toml")
	require.NoError(t, os.WriteFile(policyFile, append([]byte("allow-undefined-sycl-types = true\n"), limits...), 0o644))
	inForce, err := policy.Load(policyFile)
	require.NoError(t, err)

	files, err := filepath.Glob(filepath.Join(dir, "launches*.cpp"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		var want []string
		for i, line := range strings.Split(string(text), "\n") {
			if m := annotatedWarning.FindStringSubmatch(line); m != nil {
				want = append(want, fmt.Sprintf("%d %s", i+1, m[1]))
			}
		}
		for name, headers := range map[string]string{"DPC++": frontendtest.Tool(t, "dpcpp"), "built-in": "builtin"} {
			t.Run(filepath.Base(file)+"/"+name, func(t *testing.T) {
				out, err := rule.Check(frontendtest.ParseWith(t, headers, file), inForce, rule.Options{})
				require.NoError(t, err)
				var got []string
				for _, f := range out.Findings {
					got = append(got, fmt.Sprintf("%d %s: %s", f.Line, f.Severity, f.Rule))
				}
				assert.ElementsMatch(t, want, got)
			})
		}
	}
}
