package rule

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/internal/dataflow"
	"github.com/syclcheck/syclcheck/policy/report"
)

// The launch rules share one run of package dataflow, and each reports its own kind
// of fault from that.

func (p *pass) analysed() *dataflow.Result {
	if p.flow != nil {
		return p.flow
	}
	if p.Decide == nil && p.isOffEverywhere() {
		return &dataflow.Result{}
	}
	defer p.Stage("dataflow")()
	p.flow = dataflow.Analyse(p.unit)
	return p.flow
}

func (p *pass) isOffEverywhere() bool {
	isOn := func(file string) bool { return p.severity(p.rule, file) != report.Off }
	return !isOn(p.unit.File) && !slices.ContainsFunc(p.unit.UserFiles, isOn)
}

func (p *pass) faults(kind dataflow.Kind) []dataflow.Fault {
	return slices.DeleteFunc(slices.Clone(p.analysed().Faults), func(f dataflow.Fault) bool { return f.Kind != kind })
}

func reportsFaults(kind dataflow.Kind) func(*pass) {
	return func(p *pass) {
		for _, fault := range p.faults(kind) {
			p.reportFault(fault, "")
		}
	}
}

// usersSite is the innermost of a site and its callers that is in the user's code, or nil.
func (c *check) usersSite(site *dataflow.Site) *dataflow.Site {
	for site != nil && !c.isUser(site.Place) {
		site = site.Caller
	}
	return site
}

func (p *pass) reportFault(fault dataflow.Fault, waiver string) {
	site := p.usersSite(fault.Site)
	if site == nil {
		return
	}
	at := spot{place: site.Place, function: site.Function.QualifiedName(), subject: fault.Subject, waiver: waiver}
	if fault.Kernel != nil {
		at.owner = fault.Kernel.Entry
	}
	p.report(at, func(f *report.Finding) {
		f.Message, f.Help = fault.Message, []string{fault.Help}
		if fault.Kernel != nil {
			f.Notes = p.kernelNotes(p.byEntry[fault.Kernel.Entry])
		}
		f.Notes = append(f.Notes, p.callNotes(site)...)
		for _, n := range fault.Notes {
			if s := p.usersSite(n.Site); s != nil {
				f.Notes = append(f.Notes, p.note(s.Place, n.Message))
			}
		}
	})
}

// callNotes lists the calls that lead to a site, outermost first. A lambda that is
// called where it is written, as a command group is, needs no note.
func (c *check) callNotes(site *dataflow.Site) (notes []report.Note) {
	for ; site.Caller != nil && len(notes) < maxSteps; site = site.Caller {
		if site.Function.Name != "operator()" {
			n := c.note(site.Caller.Place, "calls "+describe(site.Function))
			n.Library = !c.isUser(site.Caller.Place)
			notes = append(notes, n)
		}
	}
	slices.Reverse(notes)
	return notes
}

func (c *check) targetsOf(k *kernel) []*policy.Target {
	targets, _ := c.scope(k.place.File).Targets() // A policy with a bad one does not load.
	return targets
}

// captureBytes is the size of a kernel's object, without that of an empty one.
func (c *check) captureBytes(k *kernel) int {
	if len(k.Callables) == 0 || !slices.ContainsFunc(k.Captures, func(capture frontend.Capture) bool { return capture.Type != 0 }) {
		return 0
	}
	return c.unit.Type(k.Callables[0]).Bits / 8
}
