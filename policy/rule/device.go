package rule

import (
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
	// more gives the notes that follow the chain, if there are any.
	more func() []report.Note
}

// judges reports whether the device rules apply at a place.
func (c *check) judges(at frontend.Place) bool {
	return at.User || !c.unit.Headers.HostOnly
}

// reportOffences gives a finding for each line of the user's that has an
// offence, or calls library code that has one.
func (v *view) reportOffences(r *rule, faults []fault[offence]) {
	faults = slices.DeleteFunc(faults, func(f fault[offence]) bool { return !v.judges(f.place) })
	for _, c := range blame(v, faults) {
		o := c.fault.detail
		v.report(r, c.place, v.unit.Function(c.owner).QualifiedName(), o.subject, func(f *report.Finding) {
			f.Message, f.Help, f.Notes = "device code "+o.does, []string{o.help}, v.chain(c.owner)
			if c.first != nil {
				callee := describe(v.unit.Function(c.first.edge.to))
				f.Message = "device code calls " + callee + ", which in turn " + o.does
				f.Help = []string{callee + " cannot run on a device: use it in host code only"}
				f.Notes = append(append(f.Notes, v.hopNotes(c.first.next)...), v.note(c.fault.place, o.does))
			}
			if o.more != nil {
				f.Notes = append(f.Notes, o.more()...)
			}
		})
	}
}

// reportHazards applies a rule to the hazards of one kind.
func (v *view) reportHazards(r *rule, kind frontend.HazardKind, describe func(name string) offence) {
	var faults []fault[offence]
	for _, id := range v.functions {
		f := v.unit.Function(id)
		for _, h := range f.Hazards {
			if h.Kind == kind {
				faults = append(faults, fault[offence]{id, h.Place, describe(h.Name), h.Place.User && f.Defined})
			}
		}
	}
	v.reportOffences(r, faults)
}
