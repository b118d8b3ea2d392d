package inventory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

// member is a base or a field. Two with the same shape are laid out alike.
type member struct{ name, spelling, shape string }

// members leaves out the bases that hold nothing, unless the dialect has them.
func (v *Inventory) members(r *frontend.Record) (members []member) {
	add := func(f frontend.Field) {
		shape := fmt.Sprintf("%s at %d:%d", v.shape(f.Type), f.Offset, f.Width)
		members = append(members, member{f.Name, v.unit.Type(f.Type).Spelling, shape})
	}
	for i, offset := range r.BaseOffsets {
		if base := v.unit.Type(r.Bases[i]).Record; v.inDialect(r.Bases[i]) || len(v.members(base)) > 0 {
			add(frontend.Field{Name: "base " + base.Name, Type: r.Bases[i], Offset: offset})
		}
	}
	for _, f := range r.Fields {
		f.Name = cmp.Or(f.Name, "(unnamed)")
		add(f)
	}
	return members
}

// shape describes a type as far down as it holds data. Like the dialect's form of
// a type, it has no sign, and no names but those of dialect types.
func (v *Inventory) shape(id frontend.TypeID) string {
	t := v.unit.Type(id)
	switch {
	case t.Kind == frontend.Pointer, t.Kind == frontend.Reference:
		if pointee := v.unit.Type(t.Elem); pointee.Record != nil {
			return fmt.Sprintf("pointer %d to %s", t.Space, v.dialectName(t.Elem))
		}
		return fmt.Sprintf("pointer %d to %s", t.Space, v.shape(t.Elem))
	case t.Record != nil:
		var shapes []string
		for _, m := range v.members(t.Record) {
			shapes = append(shapes, m.shape)
		}
		return fmt.Sprintf("%s %d/%d {%s}", v.dialectName(id), t.Bits, t.Align, strings.Join(shapes, ", "))
	case t.Count > 0, t.Kind == frontend.Complex:
		return fmt.Sprintf("kind %d of %d %s", t.Kind, t.Count, v.shape(t.Elem))
	default:
		return fmt.Sprintf("kind %d of %d bits", t.Kind, t.Bits)
	}
}

func (v *Inventory) dialectName(id frontend.TypeID) string {
	if v.inDialect(id) {
		return v.unit.Type(id).Record.Name
	}
	return "class"
}

// layoutChange says how a class is laid out differently, or gives "".
func layoutChange(before *Inventory, old frontend.TypeID, after *Inventory, now frontend.TypeID) string {
	if before.shape(old) == after.shape(now) {
		return ""
	}
	a, b := before.unit.Type(old), after.unit.Type(now)
	var parts []string
	if a.Bits != b.Bits {
		parts = append(parts, fmt.Sprintf("size %d to %d", a.Bits/8, b.Bits/8))
	}
	if a.Align != b.Align {
		parts = append(parts, fmt.Sprintf("alignment %d to %d", a.Align/8, b.Align/8))
	}
	var lost, changed, gained []string
	unmatched := after.members(b.Record)
	for _, m := range before.members(a.Record) {
		i := slices.IndexFunc(unmatched, func(other member) bool { return other.name == m.name })
		if i < 0 {
			lost = append(lost, m.name)
			continue
		}
		if other := unmatched[i]; other.shape != m.shape && other.spelling != m.spelling && len(other.spelling) < 40 {
			changed = append(changed, m.name+" (now "+other.spelling+")")
		} else if other.shape != m.shape {
			changed = append(changed, m.name)
		}
		unmatched = slices.Delete(unmatched, i, i+1)
	}
	for _, m := range unmatched {
		gained = append(gained, m.name)
	}
	return strings.Join(slices.Concat(parts, some("lost", lost), some("gained", gained), some("changed", changed)), "; ")
}

// some makes a phrase of the first few names, if there are any.
func some(verb string, names []string) []string {
	const most = 3
	switch {
	case len(names) == 0:
		return nil
	case len(names) > most:
		return []string{fmt.Sprintf("%s %s and %d more", verb, strings.Join(names[:most], ", "), len(names)-most)}
	}
	return []string{verb + " " + strings.Join(names, ", ")}
}
