package report_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/policy/report"
)

// TestMain seeds the property tests, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func writeFile(t require.TestingT, path, text string) string {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// storedReport opens the version 1 report, which must never be edited to fit
// the code: users keep such files.
func storedReport(t *testing.T) *report.Report {
	t.Helper()
	r, err := report.Read(strings.NewReader(readFile(t, "testdata/report-v1.json")))
	require.NoError(t, err)
	return r
}

func render(t require.TestingT, f report.Format, r *report.Report) string {
	var b strings.Builder
	require.NoError(t, report.Write(&b, f, r, report.Options{}))
	return b.String()
}

func only(findings ...report.Finding) *report.Report {
	return &report.Report{Findings: findings}
}
