package rule

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/internal/pass"
)

// What Check and Join take and give. Package pass describes each.
type (
	Options     = pass.Options
	Decision    = pass.Decision
	Outcome     = pass.Outcome
	Link        = pass.Link
	File        = pass.File
	KnownKernel = pass.KnownKernel
)

// Check applies the rules to a unit. It fails only if the policy chooses a
// target that does not exist.
func Check(u *frontend.Unit, p *policy.Policy, o Options) (*Outcome, error) {
	// A file with no kernels must not hide a misspelt target.
	targets, err := p.For(u.File).TargetsFor(u.Pass)
	if err != nil {
		return nil, err
	}
	if o.Analysis == nil {
		o.Analysis = Analyze(u, u, targets, &Shortcuts{})
	}
	return pass.Run(runnable(), u, p, o), nil
}

// Join applies the rules that span the files of a program, and returns what they add
// to each file's outcome. Of the options it uses only the hooks.
func Join(program []File, o Options) []Outcome { return pass.Join(runnable(), program, o) }

// KnownKernels has an entry for each of a unit's kernels, in their order.
func KnownKernels(u *frontend.Unit, p *policy.Policy) []KnownKernel { return pass.KnownKernels(u, p) }

func runnable() []pass.Rule {
	all := make([]pass.Rule, len(rules))
	for i, r := range rules {
		all[i] = pass.Rule{Name: r.name, Group: r.group, Check: r.check, Follows: r.follows, Join: r.join}
	}
	return all
}

// reportFaults is the check of a rule that has only a checker in the launch analysis.
func reportFaults(p *pass.Pass) {
	for _, fault := range p.LaunchFaults() {
		p.ReportLaunchFault(fault, "")
	}
}
