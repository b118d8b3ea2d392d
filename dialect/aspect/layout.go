package aspect

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

const pointerBits = 64

// A layout is what an object of some type holds by value.
type layout struct {
	holds       []held
	size, align int // in bits
}

type held struct {
	value int
	leaf  frontend.TypeID
	field *frontend.Field
}

func (l *layout) hold(h held) {
	if !slices.ContainsFunc(l.holds, func(other held) bool { return other.value == h.value }) {
		l.holds = append(l.holds, h)
	}
}

// layouts works each type out once.
type layouts struct {
	unit  *frontend.Unit
	known []*layout
	// floats maps the width of a floating-point type to the aspect it needs.
	floats map[int]int
}

func newLayouts(u *frontend.Unit) *layouts {
	floats := map[int]int{}
	for value, name := range u.AspectNames {
		switch name {
		case "fp16":
			floats[16] = value
		case "fp64":
			floats[64] = value
		}
	}
	return &layouts{unit: u, known: make([]*layout, len(u.Types)), floats: floats}
}

func (ls *layouts) of(id frontend.TypeID) *layout {
	if l := ls.known[id]; l != nil {
		return l
	}
	t := ls.unit.Type(id)
	l := &layout{size: t.Bits, align: t.Bits}
	ls.known[id] = l
	switch t.Kind {
	case frontend.Float:
		if value, optional := ls.floats[t.Bits]; optional {
			l.hold(held{value: value, leaf: id})
		}
	case frontend.Vector:
		l.holds = ls.of(t.Elem).holds
	case frontend.Array, frontend.Complex:
		element := ls.of(t.Elem)
		l.holds, l.align = element.holds, element.align
	case frontend.Struct:
		ls.record(l, id, t.Record)
	case frontend.Pointer, frontend.Reference, frontend.Other:
		l.size, l.align = pointerBits, pointerBits
	default:
	}
	return l
}

func (ls *layouts) record(l *layout, id frontend.TypeID, r *frontend.Record) {
	l.align = 8
	for _, value := range r.Aspects {
		l.hold(held{value: value, leaf: id})
	}
	add := func(part *layout, field *frontend.Field) {
		l.align = max(l.align, part.align)
		for _, h := range part.holds {
			if h.field == nil && field != nil && field.Place.User {
				h.field = field
			}
			l.hold(h)
		}
	}
	for _, base := range r.Bases {
		add(ls.of(base), nil)
	}
	fields := r.Fields
	if r.Union {
		fields = ls.storage(fields)
	}
	for i := range fields {
		add(ls.of(fields[i].Type), &fields[i])
	}
}

// storage picks the one member that stands for a union in LLVM IR: the first
// of those with the greatest alignment, and then the greatest size.
func (ls *layouts) storage(members []frontend.Field) []frontend.Field {
	var chosen []frontend.Field
	var widest *layout
	for i, member := range members {
		l := ls.of(member.Type)
		if widest == nil || l.align > widest.align || l.align == widest.align && l.size > widest.size {
			chosen, widest = members[i:i+1], l
		}
	}
	return chosen
}
