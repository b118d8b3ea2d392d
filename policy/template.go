package policy

import (
	_ "embed" // For the template.
	"fmt"
	"strings"

	"github.com/syclcheck/syclcheck/policy/report"
)

//go:embed template.toml
var template string

// Template returns a commented policy file to start from. An application team
// has no use for the dialect, so for one it turns undefined-sycl-type off and
// keeps the other rules.
func Template(applicationTeam bool) string {
	var rules strings.Builder
	rules.WriteString("[rules]\n")
	for _, rule := range Rules() {
		switch {
		case rule != "undefined-sycl-type":
			fmt.Fprintf(&rules, "#%s = %q\n", rule, DefaultSeverity(rule))
		case applicationTeam:
			fmt.Fprintf(&rules, "%s = %q  # it matters only if you compile through the SYCL dialect\n", rule, report.Off)
		default:
			fmt.Fprintf(&rules, "%s = %q\n", rule, DefaultSeverity(rule))
		}
	}
	return strings.Replace(template, "[rules]\n", rules.String(), 1)
}
