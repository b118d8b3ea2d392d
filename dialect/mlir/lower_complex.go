package mlir

import "github.com/syclcheck/syclcheck/frontend"

// The compiler's complex types are what std::complex is made of. A value is a
// struct of two numbers.

// number is the parts of a complex value. A real one has no imaginary part, which
// is not the same as zero: it cannot turn an infinity into a NaN.
type number struct{ real, imaginary *value }

func (l *lowering) isComplex(id frontend.TypeID) bool {
	return l.unit.Type(id).Kind == frontend.Complex
}

func (l *lowering) split(v *value, typ frontend.TypeID) number {
	if !l.isComplex(typ) {
		return number{real: v}
	}
	part := func(index int) *value {
		return l.pure(v.typ.members[index], "llvm.extractvalue %s[%d] : %s", v, index, v.typ)
	}
	return number{part(0), part(1)}
}

func (l *lowering) assemble(typ *irType, members ...*value) *value {
	whole := l.pure(typ, "llvm.mlir.zero : %s", typ)
	for i, member := range members {
		if member != nil {
			whole = l.pure(typ, "llvm.insertvalue %s, %s[%d] : %s", member, whole, i, typ)
		}
	}
	return whole
}

// complexType is the one of two operands' types that is complex.
func (l *lowering) complexType(left, right frontend.TypeID) frontend.TypeID {
	if l.isComplex(left) {
		return left
	}
	return right
}

// calculateComplex uses the textbook formulas, as -fcx-limited-range does.
func (l *lowering) calculateComplex(operator frontend.Operator, left, right *value, leftType, rightType frontend.TypeID) *value {
	typ := l.complexType(leftType, rightType)
	elem := l.unit.Type(typ).Elem
	apply := func(operator frontend.Operator, x, y *value) *value {
		switch {
		case x != nil && y != nil:
			return l.calculate(operator, x, y, elem, elem)
		case operator == frontend.Multiply || operator == frontend.Divide:
			return nil
		case y == nil:
			return x
		case operator == frontend.Subtract:
			return l.negate(y, elem)
		default:
			return y
		}
	}
	times := func(x, y *value) *value { return apply(frontend.Multiply, x, y) }
	a, b := l.split(left, leftType), l.split(right, rightType)
	switch {
	case operator == frontend.Multiply:
		a = number{
			apply(frontend.Subtract, times(a.real, b.real), times(a.imaginary, b.imaginary)),
			apply(frontend.Add, times(a.real, b.imaginary), times(a.imaginary, b.real)),
		}
	case operator != frontend.Divide:
		a = number{apply(operator, a.real, b.real), apply(operator, a.imaginary, b.imaginary)}
	case b.imaginary == nil:
		a = number{apply(operator, a.real, b.real), apply(operator, a.imaginary, b.real)}
	default:
		norm := apply(frontend.Add, times(b.real, b.real), times(b.imaginary, b.imaginary))
		a = number{
			apply(operator, apply(frontend.Add, times(a.real, b.real), times(a.imaginary, b.imaginary)), norm),
			apply(operator, apply(frontend.Subtract, times(a.imaginary, b.real), times(a.real, b.imaginary)), norm),
		}
	}
	return l.assemble(l.register(typ), a.real, a.imaginary)
}

// compareComplex tests for equality, or for its opposite.
func (l *lowering) compareComplex(operator frontend.Operator, left, right *value, typ frontend.TypeID) *value {
	a, b, elem, combine := l.split(left, typ), l.split(right, typ), l.unit.Type(typ).Elem, "andi"
	if operator == frontend.NotEqual {
		combine = "ori"
	}
	return l.arith(combine, l.compare(operator, a.real, b.real, elem), l.compare(operator, a.imaginary, b.imaginary, elem))
}

func (l *lowering) convertComplex(v *value, from, to frontend.TypeID) *value {
	parts := l.split(v, from)
	if l.isComplex(from) {
		from = l.unit.Type(from).Elem
	}
	if !l.isComplex(to) {
		return l.convert(parts.real, from, to)
	}
	elem := l.unit.Type(to).Elem
	if parts.imaginary != nil {
		parts.imaginary = l.convert(parts.imaginary, from, elem)
	}
	return l.assemble(l.register(to), l.convert(parts.real, from, elem), parts.imaginary)
}

// complexBuiltin lowers __real and __imag, for an object or a value.
func (l *lowering) complexBuiltin(name string, n *frontend.Node) (*value, bool) {
	if name != "__real" && name != "__imag" || len(n.Args) != 1 || !l.isComplex(n.Args[0].Type) {
		return nil, false
	}
	whole := n.Args[0]
	if whole.Has(frontend.Object) {
		o := l.objectOf(whole)
		if name == "__imag" {
			o = l.offset(o, l.size(n.Type))
		}
		if n.Has(frontend.Object) {
			return o.value, true
		}
		return l.load(o, n.Type), true
	}
	parts := l.split(l.valueOf(whole), whole.Type)
	if name == "__imag" {
		return parts.imaginary, true
	}
	return parts.real, true
}
