package report_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/policy/report"
)

func TestWriteFixes(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	writeFile(t, "a b.cpp", "int i;\r\nx *= 0.1;\r\n")
	f := report.Finding{
		Rule: "unsupported-aspect", Severity: report.Error, File: "a b.cpp", Line: 2, Column: 6, Message: `needs "fp64": yes`,
		Fixes: []report.Fix{{File: "a b.cpp", Offset: 13, Old: "0.1", New: "0.1f"}},
	}
	sameFix := f
	sameFix.Severity, sameFix.Notes = report.Warning, []report.Note{{Message: "no place"}}
	var b strings.Builder
	require.NoError(t, report.WriteFixes(&b, only(f, sameFix)))
	assert.YAMLEq(t, `---
MainSourceFile: ""
Diagnostics:
  - DiagnosticName: "syclcheck-unsupported-aspect"
    DiagnosticMessage:
      Message: "needs \"fp64\": yes"
      FilePath: "DIR/a b.cpp"
      FileOffset: 13
      Replacements:
        - FilePath: "DIR/a b.cpp"
          Offset: 13
          Length: 3
          ReplacementText: "0.1f"
    Level: Error
    BuildDirectory: "DIR"
  - DiagnosticName: "syclcheck-unsupported-aspect"
    DiagnosticMessage:
      Message: "needs \"fp64\": yes"
      FilePath: "DIR/a b.cpp"
      FileOffset: 13
      Replacements: []
    Notes:
      - Message: "no place"
        FilePath: ""
        FileOffset: 0
        Replacements: []
    Level: Warning
    BuildDirectory: "DIR"
...
`, strings.ReplaceAll(b.String(), dir, "DIR"))
}
