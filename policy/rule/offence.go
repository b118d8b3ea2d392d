package rule

import (
	"cmp"
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

// An offence is a construct that a device rule forbids.
type offence struct {
	subject string
	// does completes "device code ...", as in "throws an exception".
	does string
	help string
	// libraryHelp, if set, replaces the advice to avoid the library function that
	// has the offence.
	libraryHelp string
	// yieldsTo is another rule that reports the same fault, if there is one.
	yieldsTo *rule
	// more gives the notes that follow the chain, if there are any.
	more func() []report.Note
}

// judges reports whether the device rules apply at a place in a function.
func (c *check) judges(id frontend.FunctionID, at frontend.Place) bool {
	return at.User || !c.unit.Headers.HostOnly || c.unit.Function(id).OutsideLibrary
}

// reportOffences gives a finding for each line of the user's that has an
// offence, or calls library code that has one.
func (p *pass) reportOffences(faults []fault[offence]) {
	faults = slices.DeleteFunc(faults, func(f fault[offence]) bool { return !p.judges(f.function, f.place) })
	for _, c := range blame(p.view, faults) {
		o := c.fault.detail
		if o.yieldsTo != nil && p.countsAsMuch(o.yieldsTo, c.place.File) {
			continue
		}
		p.report(c.spot(p.view, o.subject), func(f *report.Finding) {
			f.Message, f.Help, f.Notes = "device code "+o.does, []string{o.help}, c.chain(p.view)
			if c.launch != nil {
				f.Message = c.launch.kernelPhrase() + " " + o.does
				f.Notes = append(append(f.Notes, p.hopNotes(c.first)...), p.note(c.fault.place, o.does))
			} else if c.first != nil {
				callee := describe(p.unit.Function(c.first.edge.To))
				f.Message = "device code calls " + callee + ", which in turn " + o.does
				f.Help = []string{cmp.Or(o.libraryHelp, callee+" cannot run on a device: use it in host code only")}
				f.Notes = append(append(f.Notes, p.hopNotes(c.first.next)...), p.note(c.fault.place, o.does))
			}
			if o.more != nil {
				f.Notes = append(f.Notes, o.more()...)
			}
		})
	}
}

// countsAsMuch reports whether another rule is at least as severe as this one.
func (p *pass) countsAsMuch(other *rule, file string) bool {
	severity := p.severity(other, file)
	return severity == report.Error || severity == p.severity(p.rule, file)
}

// hazards lists the hazards of one kind as faults.
func hazards[T any](v *view, kind frontend.HazardKind, detail func(name string) T) []fault[T] {
	var faults []fault[T]
	for _, id := range v.Functions {
		for _, h := range v.unit.Function(id).Hazards {
			if h.Kind == kind && v.judges(id, h.Place) {
				faults = append(faults, fault[T]{function: id, place: h.Place, detail: detail(h.Name), written: true})
			}
		}
	}
	return faults
}

// reportHazards applies the rule to the hazards of one kind.
func (p *pass) reportHazards(kind frontend.HazardKind, describe func(name string) offence) {
	p.reportOffences(hazards(p.view, kind, describe))
}
