package lower

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// This file turns what clang's evaluator made of a constant into nodes.

// valueOfGlobal is nil if the unit does not show the value.
func (l *Lowerer) valueOfGlobal(variable libclang.Cursor) *node {
	t := variable.DeclaredType()
	if !variable.IsParameterObject() {
		variable, _ = cxx.WithInitializer(variable)
		t = variable.DeclaredType()
		if cxx.IsArithmetic(t) {
			if number, ok := variable.Evaluate(); ok {
				return &node{Kind: frontend.ConstantNode, Type: l.Type(t), Int: number.Int, Float: number.Float}
			}
		}
	}
	if value := variable.Value(); value.Kind() != libclang.NoValue {
		return l.value(value, t, frontend.Place{})
	}
	return nil
}

// precision is the length of the significand of each float that a device may have.
var precision = map[libclang.TypeKind]int{
	libclang.BFloat16Type: 8, libclang.HalfType: 11, libclang.Float16Type: 11, libclang.FloatType: 24, libclang.DoubleType: 53,
}

// value gives a value or an initialiser, or for a reference an object.
func (l *Lowerer) value(v libclang.Value, t libclang.Type, place frontend.Place) *node {
	n := unwritten(frontend.AggregateNode, l.Type(cxx.NonReference(t)), place)
	add := func(part libclang.Value, t libclang.Type) { n.Args = append(n.Args, l.value(part, t, place)) }
	switch kind := v.Kind(); {
	case kind == libclang.NoValue || kind == libclang.IndeterminateValue:
		return empty()
	case kind == libclang.IntegerValue:
		n.Kind, n.Int = frontend.ConstantNode, v.Integer(!cxx.IsUnsigned(t))
	case kind == libclang.FloatValue && precision[t.Kind] != 0:
		n.Kind, n.Float = frontend.ConstantNode, v.Float(precision[t.Kind])
	case kind == libclang.AddressValue:
		return l.constantAddress(v, t, n)
	case t.Kind == libclang.MemberPointerType:
		return l.memberPointer(v.Member(), t, place)
	case kind == libclang.ArrayValue:
		first, filler := v.Elements()
		for _, element := range first {
			add(element, t.Element())
		}
		if n.Index = len(first); len(first) < t.Count() {
			add(filler, t.Element())
		}
	case t.Kind.IsVector():
		for _, lane := range v.Lanes() {
			add(lane, t.Element())
		}
		n.Index = len(n.Args)
	case kind == libclang.StructValue:
		class, members := l.Class(t), v.Members()
		for i, base := range class.Bases {
			add(members[i], base.Type)
		}
		for i, field := range class.Fields {
			add(members[len(class.Bases)+i], field.DeclaredType())
		}
	case t.Kind == libclang.RecordType && l.Class(t).Union:
		if field, member := v.ActiveMember(); field.Valid() {
			n.Index = l.Class(t).FieldIndex(field)
			add(member, field.DeclaredType())
		}
	default:
		n.Kind, n.Text = frontend.BuiltinNode, "constant"
	}
	return n
}

// constantAddress completes n, which has the type of the pointer or of the referent.
func (l *Lowerer) constantAddress(v libclang.Value, t libclang.Type, n *node) *node {
	base, offset, ok := v.Address()
	object := unwritten(frontend.BuiltinNode, 0, n.Place)
	switch {
	case ok && !base.Valid():
		n.Kind, n.Int = frontend.ConstantNode, offset
		return n
	case base.Kind.IsFunction():
		n.Kind, n.Callee = frontend.FunctionNode, l.declare(base)
		return n
	case base.Kind == libclang.StringLiteral:
		object.Kind, object.Type = frontend.StringNode, l.Type(base.ExpressionType())
		object.Text = cxx.StringBytes(base)
	case base.IsVariable() || base.IsParameterObject():
		object.Kind, object.Type = frontend.GlobalNode, l.Type(base.DeclaredType())
		object.Index, object.Text = l.globalIndex(base), base.Spelling()
	default:
		object.Text = "constant"
	}
	object.Flags |= frontend.Object
	view := unwritten(frontend.ViewNode, l.Type(t.Pointee()), n.Place, object)
	if view.Int, view.Flags = offset, view.Flags|frontend.Object; t.Kind.IsReference() {
		return view
	}
	n.Kind, n.Args = frontend.AddressNode, []*node{view}
	return n
}
