package verdict_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/syclcheck/syclcheck/policy/report"
)

// The annotations are described in testdata/rules/README.md.
var (
	directive  = regexp.MustCompile(`\b([a-z][a-z0-9]*)-(error|warning|note|no-diagnostics)\b`)
	directives = regexp.MustCompile(`^(?:@([+-]\d+|\*))? (?:(\d+) )?\{\{(.+?)\}\}`)
)

type expectation struct {
	kind, text string
	// line is 0 for a note in any other file.
	line, count int
}

type diagnostic struct {
	kind, text string
	line       int
	elsewhere  bool
}

// verify lists how the findings differ from a fixture's annotations.
func verify(file, source string, prefixes []string, allNotes bool, findings []report.Finding) []string {
	expected, problems := readExpectations(source, prefixes)
	var seen []diagnostic
	for _, f := range findings {
		seen = append(seen, diagnostic{string(f.Severity), f.Message + " [" + f.Rule + "]", f.Line, f.File != file})
		for _, n := range f.Notes {
			seen = append(seen, diagnostic{"note", n.Message, n.Line, n.File != file})
		}
	}
	for _, e := range expected {
		for range e.count {
			i := slices.IndexFunc(seen, func(d diagnostic) bool {
				return d.kind == e.kind && strings.Contains(d.text, e.text) && d.elsewhere == (e.line == 0) && (d.elsewhere || d.line == e.line)
			})
			if i < 0 {
				problems = append(problems, fmt.Sprintf("line %d: missing %s: %s", e.line, e.kind, e.text))
			} else {
				seen = slices.Delete(seen, i, i+1)
			}
		}
	}
	for _, d := range seen {
		if d.kind != "note" || allNotes && !d.elsewhere {
			problems = append(problems, fmt.Sprintf("line %d: surplus %s: %s", d.line, d.kind, d.text))
		}
	}
	return problems
}

func readExpectations(source string, prefixes []string) (expected []expectation, problems []string) {
	clean := false
	for i, line := range strings.Split(source, "\n") {
		for _, at := range directive.FindAllStringSubmatchIndex(line, -1) {
			prefix, kind := line[at[2]:at[3]], line[at[4]:at[5]]
			rest := directives.FindStringSubmatch(line[at[1]:])
			switch {
			case !slices.Contains(prefixes, prefix):
			case kind == "no-diagnostics":
				clean = true
			case rest == nil:
				problems = append(problems, fmt.Sprintf("line %d: malformed annotation", i+1))
			default:
				e := expectation{kind: kind, text: rest[3]}
				e.count, _ = strconv.Atoi(cmp.Or(rest[2], "1"))
				if offset, _ := strconv.Atoi(rest[1]); rest[1] != "*" {
					e.line = i + 1 + offset
				}
				expected = append(expected, e)
			}
		}
	}
	if clean == (len(expected) > 0) {
		problems = append(problems, "a fixture has either expectations or no-diagnostics")
	}
	return expected, problems
}

func TestVerifyItself(t *testing.T) {
	finding := report.Finding{
		Rule: "recursion", Severity: report.Error, File: "f.cpp", Line: 2, Message: "loops",
		Notes: []report.Note{{File: "f.cpp", Line: 1, Message: "in kernel"}, {File: "lib.hpp", Line: 1, Message: "calls g"}},
	}
	one, two := []report.Finding{finding}, []report.Finding{finding, finding}
	const note = "// a-note {{in kernel}}\n"
	for name, c := range map[string]struct {
		source   string
		findings []report.Finding
		want     []string
	}{
		"exact":          {note + "// a-error {{loops [recursion]}}", one, nil},
		"relative":       {"// a-error@+1 {{loops}}\n// a-note@-1 {{kernel}} a-note@* {{calls g}}", one, nil},
		"counted":        {"// a-note 2 {{in kernel}}\n// a-error 2 {{loops}}", two, nil},
		"clean":          {"// a-no-diagnostics b-error {{loops}}", nil, nil},
		"missing":        {"\n// a-error {{loops}}", nil, []string{"line 2: missing error: loops"}},
		"surplus":        {"// a-note 2 {{in kernel}}\n// a-error {{loops}}", two, []string{"line 2: surplus error: loops [recursion]"}},
		"surplus note":   {"\n// a-error {{loops}}", one, []string{"line 1: surplus note: in kernel"}},
		"note elsewhere": {note + "// a-error {{loops}} a-note@-1 {{calls g}}", one, []string{"line 1: missing note: calls g"}},
		"wrong line":     {note + "\n// a-error {{loops}}", one, []string{"line 3: missing error: loops", "line 2: surplus error: loops [recursion]"}},
		"wrong severity": {note + "// a-warning {{loops}}", one, []string{"line 2: missing warning: loops", "line 2: surplus error: loops [recursion]"}},
		"unannotated":    {"int x;", nil, []string{"a fixture has either expectations or no-diagnostics"}},
		"both":           {note + "// a-error {{loops}} a-no-diagnostics", one, []string{"a fixture has either expectations or no-diagnostics"}},
		"malformed":      {"// a-no-diagnostics a-error {loops}", nil, []string{"line 1: malformed annotation"}},
	} {
		assert.Equal(t, c.want, verify("f.cpp", c.source, []string{"a"}, true, c.findings), name)
	}
}
