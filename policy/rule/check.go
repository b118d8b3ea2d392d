package rule

import (
	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/report"
)

// Options holds the optional services of a Check.
type Options struct {
	// Path spells an absolute path for the report.
	Path func(path string) string
	// Quote completes a finding from the text of its file.
	Quote func(f *report.Finding)
	// SortType is told of each record under sycl that device code uses.
	SortType func(t *frontend.Type, class dialect.Class, why string)
	// Stage is told that a pass begins, and returns what to call when it ends.
	Stage func(name string) (done func())
}

func unobserved(string) func() { return func() {} }

// Outcome is what the rules make of one file. It does not refer to the facts.
type Outcome struct {
	Kernels  []report.Kernel
	Types    []report.Type
	Findings []report.Finding
	Caveats  []string
	// Waived are the entries of allow lists that matched a type.
	Waived []policy.Entry
	// Links are for Join, whose outcome adds to this one. The kernels of a file
	// that shares device functions with others come only from there.
	Links []*Link
	// SharesFunctions is set for such a file.
	SharesFunctions bool
}

// Check applies the rules to a unit. It fails only if the policy chooses a
// target that does not exist.
func Check(u *frontend.Unit, p *policy.Policy, o Options) (*Outcome, error) {
	if o.Path == nil {
		o.Path = func(path string) string { return path }
	}
	if o.Quote == nil {
		o.Quote = func(*report.Finding) {}
	}
	if o.Stage == nil {
		o.Stage = unobserved
	}
	c := &check{
		Options: o, unit: u, policy: p, outcome: &Outcome{},
		scopes: map[string]*policy.Scope{}, excluded: map[string]bool{}, reported: map[findingKey]bool{},
	}
	// A file with no kernels must not hide a misspelt target.
	if _, err := c.scope(u.File).Target(); err != nil {
		return nil, err
	}
	calls := newCallGraph(c)
	done := c.Stage("type rule")
	checkUndefinedTypes(calls.view(liveCall | foldedCall | address))
	done()
	done = c.Stage("aspect rules")
	err := checkAspects(calls.view(liveCall))
	done()
	if err != nil {
		return nil, err
	}
	defer c.Stage("device rules")()
	checked := calls.view(liveCall | foldedCall | deadCall | address)
	checkRecursion(checked)
	checkFunctionPointers(checked)
	checkVirtualCalls(checked)
	checkMutableGlobals(checked)
	checkUndefinedFunctions(checked)
	checkHostOnlyConstructs(checked)
	checkCaptures(c)
	checkCopyable(c)
	linkKernelNames(c)
	return c.outcome, nil
}

// A check is the state of one call of Check.
type check struct {
	Options
	unit     *frontend.Unit
	policy   *policy.Policy
	outcome  *Outcome
	scopes   map[string]*policy.Scope
	excluded map[string]bool
	reported map[findingKey]bool
}

// findingKey is what the instantiations of a template have in common.
type findingKey struct {
	rule    *rule
	place   frontend.Place
	subject string
}

func (c *check) scope(file string) *policy.Scope {
	s := c.scopes[file]
	if s == nil {
		s = c.policy.For(file, c.unit.File)
		c.scopes[file] = s
	}
	return s
}

// excludes holds for no file if the source itself is excluded: then it is being
// checked because the user named it.
func (c *check) excludes(file string) bool {
	excluded, known := c.excluded[file]
	if !known {
		excluded = c.policy.Excludes(file) && !c.policy.Excludes(c.unit.File)
		c.excluded[file] = excluded
	}
	return excluded
}

func (c *check) severity(r *rule, file string) report.Severity {
	if c.excludes(file) {
		return report.Off
	}
	return c.scope(file).Severity(r.name)
}

// draft starts a finding, which is Off where the rule is.
func (c *check) draft(r *rule, at frontend.Place, function, subject string) report.Finding {
	return report.Finding{
		Rule: r.name, Severity: c.severity(r, at.File), File: c.Path(at.File), Line: at.Line, Column: at.Column,
		Function: withoutPlaces(function), Subject: withoutPlaces(subject),
	}
}

// report adds the finding that complete fills in, unless the rule is off there
// or another instantiation has given the same one.
func (c *check) report(r *rule, at frontend.Place, function, subject string, complete func(*report.Finding)) {
	f := c.draft(r, at, function, subject)
	key := findingKey{r, at, f.Subject}
	if f.Severity == report.Off || c.reported[key] {
		return
	}
	c.reported[key] = true
	complete(&f)
	c.Quote(&f)
	c.outcome.Findings = append(c.outcome.Findings, f)
}

func (c *check) note(at frontend.Place, message string) report.Note {
	return report.Note{File: c.Path(at.File), Line: at.Line, Column: at.Column, Message: message}
}
