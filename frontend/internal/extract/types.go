package extract

import (
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// typeID converts a type, once. The ID is reserved first, so cycles end.
func (x *extractor) typeID(t libclang.Type) frontend.TypeID {
	if t.Kind == libclang.InvalidType || t.Kind == libclang.VoidType {
		return 0
	}
	if id, ok := x.types[t.ID()]; ok {
		return id
	}
	if bare := t.Unqualified(); bare.ID() != t.ID() {
		id := x.typeID(bare)
		x.types[t.ID()] = id
		return id
	}
	id := x.addType(frontend.Type{})
	x.types[t.ID()] = id
	converted := x.convert(t)
	x.unit.Types[id] = converted
	return id
}

func (x *extractor) addType(t frontend.Type) frontend.TypeID {
	x.unit.Types = append(x.unit.Types, t)
	return frontend.TypeID(len(x.unit.Types) - 1)
}

func (x *extractor) convert(t libclang.Type) frontend.Type {
	out := frontend.Type{Kind: frontend.Other, Spelling: spell(t)}
	switch k := t.Kind; {
	case k == libclang.BoolType:
		out.Kind, out.Bits = frontend.Bool, 8
	case k.IsInteger() || k == libclang.EnumType:
		out.Kind, out.Bits = frontend.Integer, t.Bits()
	case k.IsFloat():
		out.Kind, out.Bits = frontend.Float, t.Bits()
	case k == libclang.NullPtrType:
		out.Kind, out.Space = frontend.Pointer, frontend.GenericSpace
	case k == libclang.PointerType:
		out.Kind, out.Elem, out.Space = frontend.Pointer, x.typeID(t.Pointee()), addressSpace(t.Pointee())
	case k.IsReference():
		out.Kind, out.Elem, out.Space = frontend.Reference, x.typeID(t.Pointee()), addressSpace(t.Pointee())
	case k.IsArray():
		out.Kind, out.Elem, out.Count = frontend.Array, x.typeID(t.Element()), t.Count()
		out.Bits = max(t.Bits(), 0)
	case k == libclang.VectorType || k == libclang.ExtVectorType:
		out.Kind, out.Elem, out.Count = frontend.Vector, x.typeID(t.Element()), t.Count()
		out.Bits = t.Bits()
	case k == libclang.ComplexType:
		out.Kind, out.Elem, out.Bits = frontend.Complex, x.typeID(t.Element()), t.Bits()
	case k == libclang.AtomicType:
		return x.convert(t.AtomicValue())
	case k == libclang.FunctionProtoType:
		out.Kind, out.Elem = frontend.Signature, x.typeID(t.Result())
		for _, param := range t.Params() {
			out.Params = append(out.Params, x.typeID(param))
		}
	case k == libclang.RecordType:
		out.Kind, out.Record, out.Bits = frontend.Struct, x.record(t), max(t.Bits(), 0)
	}
	return out
}

// addressSpace reads the qualifier from the spelling, since libclang's own
// answer is an internal number that changes between versions.
func addressSpace(pointee libclang.Type) int {
	bare := pointee.Unqualified()
	if bare.ID() == pointee.ID() {
		return frontend.GenericSpace
	}
	qualifiers := strings.Replace(pointee.Spelling(), bare.Spelling(), "", 1)
	for space, name := range []string{"__private", "__global", "address_space(2)", "__local"} {
		if strings.Contains(qualifiers, name) {
			return space
		}
	}
	return frontend.GenericSpace
}

func (x *extractor) record(t libclang.Type) *frontend.Record {
	c := x.class(t)
	r := &frontend.Record{
		Name: bareName(c.decl), Scope: x.scopeOf(c.decl), Place: x.place(c.decl), Union: c.union,
		Aspects: x.markedAspects(x.attributes(c.decl)),
	}
	r.Args = x.templateArgs(t, c.decl)
	for _, base := range c.bases {
		r.Bases = append(r.Bases, x.typeID(base))
	}
	for _, f := range c.fields {
		r.Fields = append(r.Fields, frontend.Field{Name: x.fieldName(c, f), Type: x.typeID(f.Type()), Place: x.place(f)})
	}
	return r
}

// fieldName names a capture after its variable, which is where it is placed.
func (x *extractor) fieldName(c *class, field libclang.Cursor) string {
	if c.closure {
		return x.tokenAt(field.Location(), 0)
	}
	if name := field.Spelling(); !strings.Contains(name, "(") {
		return name
	}
	return ""
}

// nonReference is the type that a reference refers to, or else t.
func nonReference(t libclang.Type) libclang.Type {
	if t.Kind.IsReference() {
		return t.Pointee()
	}
	return t
}

// elementOf is the type that is left when all array bounds are taken off.
func elementOf(t libclang.Type) libclang.Type {
	for t.Kind.IsArray() {
		t = t.Element()
	}
	return t
}

func sameType(a, b libclang.Type) bool {
	return a.ID() == b.ID() || a.Kind == b.Kind && a.Unqualified().ID() == b.Unqualified().ID()
}

func isArithmetic(t libclang.Type) bool {
	return t.Kind.IsInteger() || t.Kind.IsFloat() || t.Kind == libclang.BoolType || t.Kind == libclang.EnumType
}
