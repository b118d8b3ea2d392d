package dialect

import "github.com/syclcheck/syclcheck/frontend"

// PartKind says how one type holds another.
type PartKind uint8

// The ways in which conversion descends from a type.
const (
	ViaPointee   PartKind = iota // of a pointer or reference
	ViaElement                   // of an array, vector or complex number
	ViaSignature                 // a parameter or the result of a function type
	ViaBase
	ViaField
	ViaArgument // a template argument that is a parameter of a dialect type
)

// Part is a type that another one holds.
type Part struct {
	Type frontend.TypeID
	Via  PartKind
	// Name is that of the field or the template parameter.
	Name string
	// Place is that of the field or, for a base or argument, of the record.
	Place frontend.Place
}

// Parts lists the types that converting a type directly descends into, without
// void. Types can be cyclic, so a caller that recurses must note where it was.
func (t *Table) Parts(u *frontend.Unit, id frontend.TypeID) []Part {
	var parts []Part
	add := func(p Part) {
		if p.Type != 0 {
			parts = append(parts, p)
		}
	}
	switch typ := u.Type(id); typ.Kind {
	case frontend.Pointer, frontend.Reference:
		add(Part{Type: typ.Elem, Via: ViaPointee})
	case frontend.Array, frontend.Vector, frontend.Complex:
		add(Part{Type: typ.Elem, Via: ViaElement})
	case frontend.Signature:
		for _, param := range typ.Params {
			add(Part{Type: param, Via: ViaSignature})
		}
		add(Part{Type: typ.Elem, Via: ViaSignature})
	case frontend.Struct:
		t.recordParts(u, typ.Record, add)
	default:
	}
	return parts
}

func (t *Table) recordParts(u *frontend.Unit, r *frontend.Record, add func(Part)) {
	// Arguments come first: they are what the user wrote, so they explain best.
	if def := t.model().Match(u, r); def != nil {
		for _, p := range def.Parameters {
			arg := r.Args[p.Argument]
			for _, element := range append([]frontend.TemplateArg{arg}, arg.Pack...) {
				if element.Kind == frontend.TypeArg {
					add(Part{Type: element.Type, Via: ViaArgument, Name: arg.Param, Place: r.Place})
				}
			}
		}
	}
	for _, base := range r.Bases {
		add(Part{Type: base, Via: ViaBase, Place: r.Place})
	}
	for _, f := range r.Fields {
		add(Part{Type: f.Type, Via: ViaField, Name: f.Name, Place: f.Place})
	}
}
