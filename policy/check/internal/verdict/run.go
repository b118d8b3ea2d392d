package verdict

import (
	"cmp"
	"maps"
	"slices"

	"github.com/syclcheck/syclcheck/policy/report"
	"github.com/syclcheck/syclcheck/policy/rule"
)

// The rules that this package must tell from the others.
const (
	undefinedType       = "undefined-sycl-type"
	unsupportedAspect   = "unsupported-aspect"
	deviceHasMismatch   = "device-has-mismatch"
	duplicateKernelName = "duplicate-kernel-name"
	unusedSuppression   = "unused-suppression"
)

// Run is the results of the files that one command checked.
type Run struct {
	Results []*Result
	// WholeProject is set when they are all the files of a compile database.
	WholeProject bool
	Baseline     *report.Baseline
	// Dir is the folder that the results' paths are relative to, by default the working folder.
	Dir string
	// Excluded counts the files that the policy left out.
	Excluded int
	// Observe has the hooks that follow the rules, if any.
	Observe rule.Options
}

// Report applies the rules that span files, the suppressions and the baseline.
// It does not depend on the order of the results.
func (r Run) Report() *report.Report { return r.report(true) }

// report looks for stale suppressions only if told to: a shard cannot know.
func (r Run) report(findStale bool) *report.Report {
	results := sortedResults(r.Results)
	joined := join(results)
	found := distinct{}
	for _, result := range results {
		for _, f := range result.Findings {
			found.add(f)
		}
		for _, f := range joined[result].Findings {
			found.add(split(f))
		}
	}
	comments := indexComments(results)
	out := &report.Report{Version: report.Version, Units: units(results, joined), Findings: comments.filter(found.sorted())}
	seen := newCoverage(results, r.WholeProject)
	if findStale {
		out.Findings = slices.Concat(out.Findings, comments.stale(seen), staleAllowEntries(results, seen))
	}
	if r.Baseline != nil {
		var stale []report.Finding
		if out.Findings, stale = applyBaseline(r.Baseline, newPaths(r.Dir), out.Findings, seen); findStale {
			out.Findings = append(out.Findings, stale...)
		}
	}
	out.Sort()
	return out
}

func sortedResults(results []*Result) []*Result {
	return slices.SortedFunc(slices.Values(results), func(a, b *Result) int {
		if order := cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Program, b.Program)); order != 0 {
			return order
		}
		return compareEncoded(a.ownPart(), b.ownPart())
	})
}

// ownPart leaves out what a shard pools, so that a merge sorts as a run does.
func (r *Result) ownPart() *Result {
	own := *r
	own.Findings, own.Comments, own.Allowed = nil, nil, nil
	return &own
}

// join settles each program.
func join(results []*Result) map[*Result]rule.Outcome {
	// The values of aspects are those of one implementation's headers.
	type key struct{ program, headers string }
	programs := map[key][]*Result{}
	for _, r := range results {
		if len(r.Links) > 0 || r.DefinesMain {
			k := key{r.Program, r.Headers}
			programs[k] = append(programs[k], r)
		}
	}
	joined := map[*Result]rule.Outcome{}
	for members := range maps.Values(programs) {
		var files []rule.File
		for _, r := range members {
			files = append(files, rule.File{Name: r.File, DefinesMain: r.DefinesMain, Links: r.Links})
		}
		for i, outcome := range rule.Join(files) {
			joined[members[i]] = outcome
		}
	}
	return joined
}
