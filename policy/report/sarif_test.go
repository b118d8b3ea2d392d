package report_test

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/policy/report"
)

// inRun follows a dotted path from the run of a SARIF log.
func inRun(t *testing.T, log, path string) any {
	t.Helper()
	var value any
	require.NoError(t, json.Unmarshal([]byte(log), &value))
	for step := range strings.SplitSeq("runs.0."+path, ".") {
		if i, err := strconv.Atoi(step); err == nil {
			value = value.([]any)[i]
		} else {
			value = value.(map[string]any)[step]
		}
	}
	return value
}

func TestSARIF(t *testing.T) {
	var b strings.Builder
	require.NoError(t, report.Write(&b, report.SARIF, storedReport(t), report.Options{
		ToolVersion: "1.2.3",
		Rules:       []report.RuleDoc{{Name: "unsupported-aspect", Summary: "Short.", Explanation: "f() {}", Severity: report.Error}},
	}))
	const steps, notices = "results.0.codeFlows.0.threadFlows.0.locations.", "invocations.0.toolExecutionNotifications."
	for path, want := range map[string]any{
		"tool.driver.version":           "1.2.3",
		"tool.driver.rules.0.help.text": "f() {{}}",
		"tool.driver.rules.1.id":        "undefined-sycl-type",
		"results.0.ruleIndex":           1,
		"results.1.ruleIndex":           0,
		"results.0.level":               "error",
		"results.1.level":               "warning",

		steps + "0.location.message.text":                      "in kernel 'Blur<float>'",
		steps + "0.location.physicalLocation.region.startLine": 41,
		steps + "1.location.physicalLocation.region.startLine": 44,

		"invocations.0.executionSuccessful": false,
		notices + "0.level":                 "error",
		notices + "1.message.text":          "checked with the built-in headers (2 files, such as src/blur.cpp)",
	} {
		assert.EqualValues(t, want, inRun(t, b.String(), path), path)
	}
	assert.Contains(t, inRun(t, b.String(), notices+"0.message.text"), "'gone.hpp' file not found\nhelp: add its folder")

	clean := render(t, report.SARIF, only())
	assert.Equal(t, true, inRun(t, clean, "invocations.0.executionSuccessful"))
	assert.Equal(t, []any{}, inRun(t, clean, "results"))
}

func TestSARIFLocations(t *testing.T) {
	const place = "results.0.locations.0.physicalLocation."
	for file, want := range map[string]map[string]any{
		"my src/é#1?%.cpp": {"uri": "my%20src/%C3%A9%231%3F%25.cpp", "uriBaseId": "%SRCROOT%"},
		"a:b.cpp":          {"uri": "./a:b.cpp", "uriBaseId": "%SRCROOT%"},
		"/opt/a b.hpp":     {"uri": "file:///opt/a%20b.hpp"},
	} {
		log := render(t, report.SARIF, only(report.Finding{File: file, Line: 1, Column: 8, Source: "日本 x", Caret: 8}))
		assert.Equal(t, want, inRun(t, log, place+"artifactLocation"))
		assert.Equal(t, "unicodeCodePoints", inRun(t, log, "columnKind"))
		assert.EqualValues(t, 4, inRun(t, log, place+"region.startColumn"))
	}
}

func TestSARIFKeepsUserTextAsText(t *testing.T) {
	for message, want := range map[string]string{
		"vec{0} and int[3]": "vec{{0}} and int[3]",
		`\table[1](0)`:      `\\table\[1\](0)`,
	} {
		assert.Equal(t, want, inRun(t, render(t, report.SARIF, only(report.Finding{Message: message})), "results.0.message.text"))
	}
}

func TestSARIFFingerprints(t *testing.T) {
	f := storedReport(t).Findings[0]
	moved := f
	moved.Line, moved.Source = 90, "\t"+f.Source
	log := render(t, report.SARIF, only(f, moved))
	// Code scanning would reopen every alert if this value changed.
	const hash = "f4b3f2f1d213a2aa659b528e8a7a7245"
	assert.Equal(t, hash+":1", inRun(t, log, "results.0.partialFingerprints.syclcheck/v1"))
	assert.Equal(t, hash+":2", inRun(t, log, "results.1.partialFingerprints.syclcheck/v1"))
	f.Subject = "sycl::reducer"
	assert.NotContains(t, render(t, report.SARIF, only(f)), hash)
}
