package verdict

import (
	"slices"

	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/report"
)

// applied lists the rules that could give a finding in some file.
type applied struct {
	Rules []string
	// Stale is the severity of unused-suppression there.
	Stale report.Severity
}

func (j *Judge) applied(p *policy.Policy, file, unitFile string) *applied {
	a := applied{Stale: report.Off}
	if p.Excludes(file) && !p.Excludes(unitFile) {
		return share(&j.pool, a)
	}
	scope := p.For(file, unitFile)
	target, _ := scope.Target() // The rules have refused a bad one.
	a.Stale = scope.Severity(unusedSuppression)
	a.Rules = slices.DeleteFunc(policy.Rules(), func(name string) bool {
		return scope.Severity(name) == report.Off ||
			name == unsupportedAspect && target == nil || name == undefinedType && scope.AllowsAll()
	})
	return share(&j.pool, a)
}

// coverage says where a run would have found a fault, had there been one.
type coverage struct {
	// complete is set when every file of the project was read.
	complete bool
	files    map[string][]*Result
	// anywhere joins what was applied to each source.
	anywhere applied
}

func newCoverage(results []*Result, wholeProject bool) *coverage {
	c := &coverage{complete: wholeProject, files: map[string][]*Result{}, anywhere: applied{Stale: report.Off}}
	for _, r := range results {
		c.complete = c.complete && r.Status != report.Failed
		c.files[r.File] = append(c.files[r.File], r)
		c.anywhere.add(r.Applied)
	}
	return c
}

func (a *applied) add(other *applied) {
	if other == nil {
		return
	}
	for _, name := range other.Rules {
		if !slices.Contains(a.Rules, name) {
			a.Rules = append(a.Rules, name)
		}
	}
	if a.Stale != report.Error && other.Stale != report.Off {
		a.Stale = other.Stale
	}
}

// settles reports whether no other file could add a finding of a rule to a file.
// That takes the whole project for a header, which any file may instantiate.
func (c *coverage) settles(rule, file string) bool {
	if c.complete {
		return true
	}
	builds := c.files[file]
	for _, r := range builds {
		if r.Status != report.Checked || r.SharesFunctions && (rule == unsupportedAspect || rule == deviceHasMismatch) {
			return false
		}
	}
	return len(builds) > 0 && rule != duplicateKernelName
}

// appliedTo is exact for a source. For a header it is the most that any source
// had, since results do not list their headers.
func (c *coverage) appliedTo(file string) *applied {
	own := &applied{Stale: report.Off}
	for _, r := range c.files[file] {
		own.add(r.Applied)
	}
	if !slices.ContainsFunc(c.files[file], func(r *Result) bool { return r.Applied != nil }) {
		return &c.anywhere
	}
	return own
}
