package report_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/syclcheck/syclcheck/policy/report"
)

func baselineText(t require.TestingT, b *report.Baseline) string {
	var text strings.Builder
	require.NoError(t, b.Write(&text))
	return text.String()
}

func loadBaseline(t require.TestingT, path string) *report.Baseline {
	b, err := report.LoadBaseline(path)
	require.NoError(t, err)
	return b
}

// Users keep baselines in their repositories, so this file must always open.
func TestStoredBaseline(t *testing.T) {
	findings := storedReport(t).Findings
	t.Chdir("testdata")
	b := loadBaseline(t, "baseline-v1.json")
	kept, stale := b.Filter(findings, nil)
	assert.Empty(t, kept)
	assert.Empty(t, stale)
	assert.Equal(t, report.NewBaseline("baseline-v1.json", findings), b)
	assert.Equal(t, readFile(t, "baseline-v1.json"), baselineText(t, b))
}

func TestStaleEntries(t *testing.T) {
	findings := storedReport(t).Findings
	path := filepath.Join("testdata", "baseline-v1.json")
	findings[0].File = filepath.Join("testdata", findings[0].File)
	source, err := filepath.Abs(findings[0].File)
	require.NoError(t, err)

	data, err := json.Marshal(loadBaseline(t, path))
	require.NoError(t, err)
	var carried report.Baseline
	require.NoError(t, json.Unmarshal(data, &carried))

	kept, stale := carried.Filter(findings, func(_, file string) bool { return file == source })
	assert.Equal(t, findings[1:], kept, "the same line in another file is new")
	assert.Equal(t, []report.Note{{
		File: path, Line: 5, Column: 5, Message: "baseline entry matches no finding: unsupported-aspect for 'fp64' in src/blur.cpp",
	}}, stale)
	_, stale = carried.Filter(nil, func(_, _ string) bool { return false })
	assert.Empty(t, stale)
}

func TestBaselineFollowsItsCheckout(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	text := baselineText(t, report.NewBaseline("old/ci/baseline.json", []report.Finding{
		{Rule: "recursion", File: "old/src/a.cpp"}, {Rule: "recursion", File: "/no-such-prefix/a.hpp"},
	}))
	assert.Contains(t, text, `"file":"../src/a.cpp"`)
	writeFile(t, "moved/deeper/ci/baseline.json", text)
	require.NoError(t, os.Symlink("moved/deeper", "link"))

	t.Chdir("link/ci")
	kept, stale := loadBaseline(t, "baseline.json").Filter([]report.Finding{
		{Rule: "recursion", File: filepath.Join(root, "moved/deeper/src/a.cpp")}, {Rule: "recursion", File: "/no-such-prefix/a.hpp"},
	}, nil)
	assert.Empty(t, kept)
	assert.Empty(t, stale)
}

func TestReformattedBaselineKeepsItsPlaces(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "b.json", "\uFEFF{\"entries\": [\r\n {\r\n\"rule\": \"r\"},\r\n  {\r\n\"rule\": \"r\"}], \"version\": 1}")
	_, stale := loadBaseline(t, "b.json").Filter(nil, nil)
	require.Len(t, stale, 2)
	assert.Equal(t, []int{2, 2, 4, 3}, []int{stale[0].Line, stale[0].Column, stale[1].Line, stale[1].Column})
}

func TestLoadBaselineRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{
		"":                              "b.json:1:1: the baseline is not valid JSON",
		"{\n<<<<<<< HEAD\n":             "b.json:2:1: the baseline is not valid JSON",
		`{"version": 1, "units": []}`:   "not a baseline",
		`{"entries": {}, "version": 2}`: "has version 2, and this syclcheck reads up to version 1",

		"{\"version\": 1, \"entries\": [\n{\"rule\": \"r\", \"count\": 0}]}": "b.json:2:1: a baseline entry needs",
	} {
		_, err := report.LoadBaseline(writeFile(t, "b.json", text))
		assert.ErrorContains(t, err, want, text)
	}
	require.NoError(t, os.Truncate("b.json", 64<<20+1))
	_, err := report.LoadBaseline("b.json")
	assert.ErrorContains(t, err, "at most 64 MiB")
	_, err = report.LoadBaseline("missing.json")
	assert.ErrorIs(t, err, os.ErrNotExist)
	assert.ErrorContains(t, err, "--write-baseline")
}

func TestBaselineAcceptsExactlyItsFindings(t *testing.T) {
	t.Chdir(t.TempDir())
	finding := rapid.Custom(func(t *rapid.T) report.Finding {
		return report.Finding{
			Rule:    rapid.SampledFrom([]string{"recursion", "virtual-call"}).Draw(t, "rule"),
			File:    rapid.SampledFrom([]string{"a.cpp", "my src/é.cpp", "caf\xe9.cpp", "../b.hpp"}).Draw(t, "file"),
			Subject: rapid.SampledFrom([]string{"", "f<int>"}).Draw(t, "subject"),
			Source:  rapid.OneOf(rapid.Just("f(); // \xe9\xe9"), rapid.String()).Draw(t, "source"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		findings := rapid.SliceOfN(finding, 1, 10).Draw(t, "findings")
		text := baselineText(t, report.NewBaseline("b.json", findings))
		moved := slices.Clone(rapid.Permutation(findings).Draw(t, "order"))
		for i := range moved {
			moved[i].Line += i
			moved[i].Source = "\t " + strings.ReplaceAll(moved[i].Source, " ", "  ") + "\r"
		}
		assert.Equal(t, text, baselineText(t, report.NewBaseline("b.json", moved)))

		oneMore := findings[0]
		kept, stale := loadBaseline(t, writeFile(t, "b.json", text)).Filter(append(moved, oneMore), nil)
		assert.Equal(t, []report.Finding{oneMore}, kept)
		assert.Empty(t, stale)
	})
}

func FuzzLoadBaseline(f *testing.F) {
	f.Add(readFile(f, "testdata/baseline-v1.json"))
	f.Add(`{"version":1,"entries":[{"rule":"r","source":" \ud800 "},{"rule":"r"}]}`)
	path := filepath.Join(f.TempDir(), "b.json")
	f.Fuzz(func(t *testing.T, text string) {
		b, err := report.LoadBaseline(writeFile(t, path, text))
		if err != nil {
			require.ErrorContains(t, err, "b.json:")
			return
		}
		written := baselineText(t, b)
		require.Equal(t, written, baselineText(t, loadBaseline(t, writeFile(t, path, written))))
	})
}

func TestBaselineAcceptsAFindingThatWasMovedToTheCall(t *testing.T) {
	t.Chdir(t.TempDir())
	inLibrary := report.Finding{Rule: "r", Subject: "fp64", File: "lib/copy.hpp", Function: "copy", Source: "*to = *from;"}
	call := func(source string) report.Finding {
		return report.Finding{
			Rule: "r", Subject: "fp64", File: "a.cpp", Function: "main", Source: source, Origin: &report.Origin{File: "lib/copy.hpp", Function: "copy"},
		}
	}
	calls := []report.Finding{call("copy(a, b);"), call("copy(c, d);")}

	kept, stale := report.NewBaseline("b.json", []report.Finding{inLibrary}).Filter(calls, nil)
	assert.Empty(t, kept)
	assert.Empty(t, stale)
	kept, _ = report.NewBaseline("b.json", calls[:1]).Filter(calls, nil)
	assert.Equal(t, calls[1:], kept, "an entry for one call does not accept another")
	unlaunched := inLibrary
	unlaunched.Library = true
	kept, _ = report.NewBaseline("b.json", []report.Finding{unlaunched}).Filter(calls, nil)
	assert.Equal(t, calls, kept, "nor does one for a kernel that no call launches")

	inLibrary.Function, calls[0].Origin.Source = "another kernel of the line", inLibrary.Source
	kept, _ = report.NewBaseline("b.json", []report.Finding{inLibrary}).Filter(calls, nil)
	assert.Equal(t, calls[1:], kept)
	inLibrary.Subject = "fp16"
	kept, _ = report.NewBaseline("b.json", []report.Finding{inLibrary}).Filter(calls, nil)
	assert.Equal(t, calls, kept)
}

func TestBaselineMatchesLatin1AsEitherReleaseQuotesIt(t *testing.T) {
	older := report.Finding{Rule: "r", File: "a.cpp", Source: "f(); // café"}
	newer := report.Finding{Rule: "r", File: "a.cpp", Source: "f(); // caf\uFFFD"}
	kept, stale := report.NewBaseline("b.json", []report.Finding{older}).Filter([]report.Finding{newer}, nil)
	assert.Empty(t, kept)
	assert.Empty(t, stale)
}
