package rule

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/internal/launch"
	"github.com/syclcheck/syclcheck/policy/internal/link"
	"github.com/syclcheck/syclcheck/policy/internal/model"
	"github.com/syclcheck/syclcheck/policy/report"
)

// FollowsHostCalls reports whether a rule follows the host's calls into other files.
func FollowsHostCalls(name string) bool { return has(name, needsHostCallees) }

// Summarise gives the summaries of a file's host functions, or nil if it shares none with
// other files. It takes the units that Analyze does.
func Summarise(device, host *frontend.Unit) *link.Summary { return model.Summarise(device, host) }

// KnownFaults gives link.Interface.Known from the file's own analysis.
func KnownFaults(a *Analysis) (known []link.FaultKey) {
	for _, f := range a.Faults {
		if FollowsHostCalls(f.Rule) && f.Site != nil {
			known = append(known, link.KeyOf(f))
		}
	}
	return known
}

// AnalyzeLinked runs the host rules' checkers on a file whose calls into others have been linked.
func AnalyzeLinked(linked *link.Summary) []launch.Fault {
	var checkers []model.Rule
	for _, r := range rules {
		if r.needs&needsHostCallees != 0 {
			checkers = append(checkers, model.Rule{Name: r.name, Subscribe: r.checker})
		}
	}
	return slices.DeleteFunc(model.AnalyzeLinked(linked, checkers), func(f launch.Fault) bool { return f.Site == nil })
}

// LinkedSeverities has that of each rule that AnalyzeLinked can give a finding of in a scope.
func LinkedSeverities(scope *policy.Scope) map[string]report.Severity {
	targets, _ := scope.Targets() // Check refuses a bad one.
	severities := map[string]report.Severity{}
	for _, r := range rules {
		waived := r.name == "host-pointer" && reachHostMemory(targets)
		if severity := scope.Severity(r.name); r.needs&needsHostCallees != 0 && severity != report.Off && !waived {
			severities[r.name] = severity
		}
	}
	return severities
}
