package verdict

import (
	"fmt"
	"slices"

	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/report"
	"github.com/syclcheck/syclcheck/policy/rule"
)

// An allowList holds a policy's allow entries, with paths as reports spell them.
type allowList struct {
	Entries []policy.Entry
	Stale   report.Severity
}

func (j *Judge) allowList(p *policy.Policy) *allowList {
	list := allowList{Entries: p.AllowEntries(), Stale: p.For().Severity(rule.UnusedSuppression)}
	if len(list.Entries) == 0 || list.Stale == report.Off {
		return nil
	}
	for i := range list.Entries {
		list.Entries[i].File = j.paths.display(list.Entries[i].File)
	}
	return share(&j.pool, list)
}

func staleAllowEntries(results []*Result, seen *coverage) []report.Finding {
	if !seen.complete {
		return nil
	}
	settled := map[policy.Entry]bool{}
	for _, r := range results {
		for _, e := range r.Waived {
			settled[e] = true
		}
	}
	var findings []report.Finding
	lists := map[*allowList]bool{nil: true}
	for _, r := range results {
		if lists[r.Allowed] {
			continue
		}
		lists[r.Allowed] = true
		for _, e := range r.Allowed.Entries {
			if !settled[e] {
				settled[e] = true
				findings = append(findings, report.Finding{
					Rule: rule.UnusedSuppression, Severity: r.Allowed.Stale, File: e.File, Line: e.Line, Column: e.Column, Subject: e.Pattern,
					Message: fmt.Sprintf("the allow entry %q matches no undefined type that device code uses", e.Pattern),
					Help:    []string{"remove it"},
				})
			}
		}
	}
	return findings
}

// applyBaseline returns the findings that are not accepted, and one for each
// entry that the run shows to be stale.
func applyBaseline(b *report.Baseline, paths *paths, findings []report.Finding, seen *coverage) (kept, stale []report.Finding) {
	// A baseline takes a relative path to start from the process's working folder.
	for i := range findings {
		findings[i].File = paths.absolute(findings[i].File)
	}
	kept, notes := b.Filter(findings, func(name, absFile string) bool {
		file := paths.display(absFile)
		if name == rule.UnusedSuppression && !seen.complete {
			return false
		}
		a := seen.appliedTo(file)
		return a.Stale != report.Off && seen.settles(name, file) && slices.Contains(a.Rules, name)
	})
	for i := range kept {
		kept[i].File = paths.display(kept[i].File)
	}
	for _, n := range notes {
		stale = append(stale, report.Finding{
			Rule: rule.UnusedSuppression, Severity: seen.anywhere.Stale, File: n.File, Line: n.Line, Column: n.Column, Message: n.Message,
			Help: []string{"remove it, or write the baseline again with --write-baseline"},
		})
	}
	return kept, stale
}
