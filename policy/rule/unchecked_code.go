package rule

import (
	"cmp"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

var _ = register(&rule{
	name: "unchecked-code", group: deviceRules, severity: report.Warning, strict: true,
	check:   checkUncheckedCode,
	summary: "Device code was not read or not understood.",
	text: `What syclcheck does not understand, it does not take for harmless. The code at
this line may break any other rule and need any aspect, so each kernel that runs
it is listed as incomplete. The code itself may well be right: let the compiler
confirm that, and add a NOLINT.`,
	wrong: `void run(sycl::queue &q, int *p) {
  q.single_task([=] { void *next = &&done; goto *next; done: p[0] = 1; });
}`,
	right: `void run(sycl::queue &q, int *p) {
  q.single_task([=] { goto done; done: p[0] = 1; });
}`,
})

func uncheckedPhrase(name string) string {
	return "has " + cmp.Or(name, "a construct") + ", which was not checked"
}

func checkUncheckedCode(p *pass) {
	const help = "it may hide a fault or an aspect: write it in another way, or check it with the compiler and add a NOLINT"
	p.reportHazards(frontend.Unchecked, func(name string) offence {
		return offence{subject: name, does: uncheckedPhrase(name), help: help, libraryHelp: help}
	})
	for _, lost := range p.unit.LostLaunches {
		// The search for the user's call starts as it would for a kernel.
		calls := p.launchCalls(&frontend.Kernel{Launches: []frontend.HostCall{lost}}, p.owns)
		if len(calls) == 0 {
			calls = []launchCall{{HostCall: lost}}
		}
		for _, call := range calls {
			p.report(spot{place: call.Place, function: p.unit.Launchers[call.Caller].Name, subject: "launch"}, func(f *report.Finding) {
				f.Message = call.kernelPhrase() + " was not found, so it was not checked"
				f.Help = []string{"syclcheck does not know this way to launch a kernel with these SYCL headers: check it with the compiler, and add a NOLINT"}
			})
		}
	}
}

// uncheckedNotes gives each function that is charged with unchecked code a note on
// the first of it. The aspects are incomplete whether or not the rule is on.
func uncheckedNotes(v *view) map[frontend.FunctionID]*report.Note {
	notes := map[frontend.FunctionID]*report.Note{}
	for _, c := range blame(v, hazards(v, frontend.Unchecked, uncheckedPhrase)) {
		if notes[c.owner] != nil {
			continue
		}
		who := "device code"
		if c.launch != nil {
			who = c.launch.kernelPhrase()
		} else if c.first != nil {
			who = describe(v.unit.Function(c.first.edge.To))
		}
		notes[c.owner] = new(v.note(c.place, who+" "+c.fault.detail))
	}
	return notes
}
