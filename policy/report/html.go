package report

import (
	"cmp"
	"crypto/sha256"
	_ "embed" // For the parts of the page.
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"count": count,
		"place": Note.place,
		// A line may break after each of these.
		"folders": func(path string) []string { return strings.SplitAfter(path, "/") },
		"text":    func(s string) string { return printableLines(readable(s), "") },
	}).Parse(pageHTML))
})

// A page starts with its findings in full view if it has few. If it has more, so
// does a rule that has very few, which would be lost beside the others.
const maxOpenFindings, maxOpenInRule = 20, 2

// A page is a report, arranged for the template. The whole of it is in the markup,
// so that it reads without its script too; the script only filters and sorts.
type page struct {
	Style        template.CSS
	Script       template.JS
	ScriptDigest string

	Verdict, Summary, ToolVersion string
	ExitCode                      int

	Failed []Unit
	// Caveats includes those on files whose kernels are incomplete.
	Caveats []Note
	Skipped []string

	Rules []*pageRule

	Kernels  int
	Tags     []tagTotal
	Rows     []pageKernel
	Coverage []pageBar
}

type pageRule struct {
	RuleDoc
	Errors, Warnings int
	Open             bool
	Files            []*pageFile
}

type pageFile struct {
	Name     string
	Findings []pageFinding
}

type pageFinding struct {
	*Finding
	At Note
	// The source line is Before, Marked and After.
	Before, Marked, After string
	Steps                 []step
}

type pageKernel struct {
	Name, FullName string
	At             Note
	Count          int
	Reasons        []reason
}

// A pageBar is a row of the coverage chart. Its lengths are percentages.
type pageBar struct {
	coverageStep
	Before, Gain float64
	Share        string
}

func writeHTML(w io.Writer, r *Report, o Options) error {
	digest := sha256.Sum256([]byte(pageScript))
	p := &page{
		Style: template.CSS(pageStyle), Script: template.JS(pageScript), ScriptDigest: base64.StdEncoding.EncodeToString(digest[:]),
		Summary: Summary(r), ToolVersion: o.ToolVersion, ExitCode: r.ExitCode(),
		Rules: pageRules(r, o.Rules),
	}
	p.addUnits(r)
	p.addKernels(r)
	p.addCoverage(r)
	p.Verdict = []string{"Passed", "Failed", "Not all checked"}[p.ExitCode]
	if p.ExitCode == 0 && len(p.Caveats) > 0 {
		p.Verdict = "Passed, with caveats"
	}
	return pageTemplate().Execute(w, p)
}

func (p *page) addUnits(r *Report) {
	p.Caveats = r.caveats()
	for _, u := range r.Units {
		switch u.Status {
		case Failed:
			p.Failed = append(p.Failed, u)
		case Skipped:
			p.Skipped = append(p.Skipped, u.File)
		}
		unsure := 0
		for _, k := range u.Kernels {
			if k.mayNeedMore() {
				unsure++
			}
		}
		if unsure > 0 {
			p.Caveats = append(p.Caveats, Note{File: u.File, Message: "some code was not seen or not checked, in " + count(unsure, "kernel")})
		}
	}
}

// pageRules groups the findings by rule and file. Rules with errors come first.
func pageRules(r *Report, docs []RuleDoc) []*pageRule {
	var rules []*pageRule
	files := map[[2]string]*pageFile{}
	for i := range r.Findings {
		f := &r.Findings[i]
		at := slices.IndexFunc(rules, func(rule *pageRule) bool { return rule.Name == f.Rule })
		if at < 0 {
			at, rules = len(rules), append(rules, &pageRule{RuleDoc: RuleDoc{Name: f.Rule}})
			if known := slices.IndexFunc(docs, func(doc RuleDoc) bool { return doc.Name == f.Rule }); known >= 0 {
				rules[at].RuleDoc = docs[known]
			}
		}
		rule, key := rules[at], [2]string{f.Rule, f.File}
		if f.Severity == Warning {
			rule.Warnings++
		} else {
			rule.Errors++
		}
		rule.Open = len(r.Findings) <= maxOpenFindings || rule.Errors+rule.Warnings <= maxOpenInRule
		if files[key] == nil {
			files[key] = &pageFile{Name: f.File}
			rule.Files = append(rule.Files, files[key])
		}
		files[key].Findings = append(files[key].Findings, newPageFinding(f))
	}
	slices.SortFunc(rules, func(a, b *pageRule) int {
		return cmp.Or(cmp.Compare(min(b.Errors, 1), min(a.Errors, 1)), cmp.Compare(a.Name, b.Name))
	})
	return rules
}

// firstToken is a name or a number, or else one character.
var firstToken = regexp.MustCompile(`^(?:\.?\d[\w.]*|[\pL\w]+|.)?`)

func newPageFinding(f *Finding) pageFinding {
	shown := pageFinding{Finding: f, At: f.note(), Steps: foldedSteps(f.Notes)}
	if before, after, ok := splitSource(f); ok {
		marked := firstToken.FindString(after)
		shown.Before, shown.Marked, shown.After = strings.TrimLeft(before, " \t"), marked, after[len(marked):]
	}
	return shown
}

func (p *page) addKernels(r *Report) {
	groups := groupKernels(r)
	p.Kernels, p.Tags = totals(groups)
	for _, g := range groups {
		row := pageKernel{Name: g.name, At: Note{File: g.File, Line: g.Line}, Count: g.count, Reasons: g.reasons()}
		if g.name != g.title() {
			row.FullName = g.title()
		}
		p.Rows = append(p.Rows, row)
	}
}

func (p *page) addCoverage(r *Report) {
	if p.Kernels == 0 {
		return
	}
	today, steps := coverageSteps(r)
	before := today
	for _, step := range append([]coverageStep{{Covered: today}}, steps...) {
		// Tenths are rounded down, so that 100% means all.
		tenths, earlier := 1000*step.Covered/p.Kernels, 1000*before/p.Kernels
		p.Coverage = append(p.Coverage, pageBar{step, float64(earlier) / 10, float64(tenths-earlier) / 10, fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)})
		before = step.Covered
	}
}
