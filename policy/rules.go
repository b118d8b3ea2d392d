package policy

import "github.com/syclcheck/syclcheck/policy/report"

//go:generate go test ./rule -run IsCurrent -update

// ruleDefaults is what a policy must know of a rule. The rules are defined in
// package rule, which imports this one, so ruleTable is generated from them.
type ruleDefaults struct {
	name string
	// forApplications is the severity that an application team's template sets.
	severity, forApplications report.Severity
}

// Rules lists the names of the rules.
func Rules() []string {
	names := make([]string, len(ruleTable))
	for i, rule := range ruleTable {
		names[i] = rule.name
	}
	return names
}

// DefaultSeverity is the rule's severity when no policy sets it. It is Off for
// a name that is not a rule.
func DefaultSeverity(rule string) report.Severity {
	for _, known := range ruleTable {
		if known.name == rule {
			return known.severity
		}
	}
	return report.Off
}
