package toolchain

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// classAspect says that a class of the library needs an aspect: always or, with
// wide set, when its first template argument has eight bytes.
type classAspect struct {
	class, aspect string
	wide          bool
	// value stands in when the headers' own enumeration is not known.
	value int
}

// standardAspects are those that SYCL 2020 ties to a class.
var standardAspects = []classAspect{
	{class: "half", aspect: "fp16", value: 5},
	{class: "atomic_ref", aspect: "atomic64", wide: true, value: 28},
}

// MarkAspects gives the library's classes the aspects that its headers leave unsaid.
func (h *Headers) MarkAspects(unit *frontend.Unit) {
	for _, need := range h.unmarked {
		value := need.value
		for own, name := range unit.AspectNames {
			if name == need.aspect {
				value = own
			}
		}
		unit.AspectNames[value] = need.aspect
		need.mark(unit, value)
	}
}

func (need classAspect) mark(unit *frontend.Unit, value int) {
	for _, t := range unit.Types {
		r := t.Record
		if r == nil || r.Name != need.class || r.Place.User || slices.Contains(r.Aspects, value) {
			continue
		}
		inSYCL := slices.ContainsFunc(r.Scope, func(e frontend.Enclosing) bool { return e.Name == "sycl" })
		if inSYCL && (!need.wide || len(r.Args) > 0 && isWide(unit.Type(r.Args[0].Type))) {
			r.Aspects = append(r.Aspects, value)
		}
	}
}

func isWide(t *frontend.Type) bool { return t.Kind == frontend.Pointer || t.Bits == 64 }
