package policy

import (
	"slices"

	"github.com/syclcheck/syclcheck/policy/report"
)

// Rules lists the names of the rules.
func Rules() []string {
	return []string{
		"undefined-sycl-type",
		"unsupported-aspect",
		"device-has-mismatch",
		"recursion",
		"function-pointer",
		"virtual-call",
		"mutable-global",
		"undefined-function",
		"host-only-construct",
		"kernel-capture",
		"not-device-copyable",
		"duplicate-kernel-name",
		"unused-suppression",
	}
}

// DefaultSeverity is the rule's severity when no policy sets it. It is Off for
// a name that is not a rule.
func DefaultSeverity(rule string) report.Severity {
	switch {
	case rule == "duplicate-kernel-name", rule == "unused-suppression":
		return report.Warning
	case slices.Contains(Rules(), rule):
		return report.Error
	}
	return report.Off
}
