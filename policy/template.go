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
// has no use for the dialect, so for one it turns undefined-sycl-type off. It also
// makes errors of the rules that only warn so that an upgrade fails no build.
func Template(applicationTeam bool) string {
	var lines strings.Builder
	lines.WriteString("[rules]\n")
	for _, rule := range ruleTable {
		switch {
		case applicationTeam && rule.forApplications == report.Off && rule.severity != report.Off:
			fmt.Fprintf(&lines, "%s = %q  # it matters only if you compile through the SYCL dialect\n", rule.name, report.Off)
		case applicationTeam && rule.forApplications != rule.severity:
			fmt.Fprintf(&lines, "%s = %q\n", rule.name, rule.forApplications)
		case rule.forApplications == report.Off && rule.severity != report.Off:
			fmt.Fprintf(&lines, "%s = %q\n", rule.name, rule.severity)
		default:
			fmt.Fprintf(&lines, "#%s = %q\n", rule.name, rule.severity)
		}
	}
	return strings.Replace(template, "[rules]\n", lines.String(), 1)
}
