package mlir

import "github.com/syclcheck/syclcheck/frontend"

func (l *lowering) unary(n *frontend.Node) *value {
	switch v, typ := l.valueOf(n.Args[0]), n.Args[0].Type; {
	case n.Op == frontend.LogicalNot:
		return l.truth(l.compare(frontend.Equal, v, l.zero(typ), typ), n.Type)
	case n.Op == frontend.Negate:
		return l.negate(v, typ)
	case n.Op != frontend.BitNot:
		return l.opaque("an unknown operator", l.register(n.Type), v)
	case l.isComplex(typ): // GNU C++ writes the conjugate so
		parts := l.split(v, typ)
		return l.assemble(v.typ, parts.real, l.negate(parts.imaginary, l.unit.Type(typ).Elem))
	default:
		return l.arith("xori", v, l.constant(v.typ, "-1"))
	}
}

func (l *lowering) negate(v *value, typ frontend.TypeID) *value {
	switch t := l.lane(typ); t.Kind {
	case frontend.Float:
		return l.pure(v.typ, "arith.negf %s : %s", v, v.typ)
	case frontend.Complex:
		parts := l.split(v, typ)
		return l.assemble(v.typ, l.negate(parts.real, t.Elem), l.negate(parts.imaginary, t.Elem))
	default:
		return l.arith("subi", l.zero(typ), v)
	}
}

func (l *lowering) binary(n *frontend.Node, into operand) *value {
	if n.Op == frontend.LogicalAnd || n.Op == frontend.LogicalOr {
		return l.truth(l.logical(n), n.Type)
	}
	leftType, rightType := n.Args[0].Type, n.Args[1].Type
	left, right := l.valueOf(n.Args[0]), l.valueOf(n.Args[1])
	switch _, compares := predicates[n.Op]; {
	case n.Op == frontend.Compare:
		l.order(left, right, n, into)
		return nil
	case compares && l.isComplex(leftType) != l.isComplex(rightType):
		typ := l.complexType(leftType, rightType)
		return l.compare(n.Op, l.convert(left, leftType, typ), l.convert(right, rightType, typ), typ)
	case compares:
		return l.truth(l.compare(n.Op, left, right, leftType), n.Type)
	default:
		return l.calculate(n.Op, left, right, leftType, rightType)
	}
}

func (l *lowering) logical(n *frontend.Node) *value {
	left := l.condition(n.Args[0])
	right := func() *value { return l.condition(n.Args[1]) }
	same := func() *value { return left }
	closed, vector := l.shape.Closed(n.Args[1]), l.unit.Type(n.Type).Kind == frontend.Vector
	switch {
	case vector && n.Op == frontend.LogicalAnd: // vectors have no short circuit
		return l.arith("andi", left, right())
	case vector:
		return l.arith("ori", left, right())
	case n.Op == frontend.LogicalAnd:
		return l.branch(left, closed, left.typ, right, same)
	default:
		return l.branch(left, closed, left.typ, same, right)
	}
}

// order fills the result of <=>. Each C++ library keeps less, equal and greater as
// -1, 0 and 1 in one field, but has its own number for unordered.
func (l *lowering) order(left, right *value, n *frontend.Node, into operand) {
	typ, r := n.Args[0].Type, l.unit.Type(n.Type).Record
	if l.unit.Type(typ).Kind == frontend.Float || r == nil || len(r.Fields) != 1 {
		l.opaque("<=> on floating-point numbers", nil, into.value, left, right)
		return
	}
	field := r.Fields[0]
	is := func(operator frontend.Operator) *value {
		return l.resize(l.compare(operator, left, right, typ), l.register(field.Type), true)
	}
	l.store(l.part(into, n.Type, field), field.Type, l.arith("subi", is(frontend.Greater), is(frontend.Less)))
}

func (l *lowering) conversion(n *frontend.Node, into operand) *value {
	source := n.Args[0]
	switch {
	case n.Type == 0:
		l.run(source)
		return nil
	case n.Has(frontend.Virtual):
		return l.unknown(n, "a virtual base", into).value
	case n.Op == frontend.BitCast || into.value != nil:
		return l.bitCast(n, into)
	case n.Int == 0:
		return l.convert(l.valueOf(source), source.Type, n.Type)
	}
	pointer := l.adapt(l.valueOf(source), l.register(n.Type))
	return l.pick(l.isTrue(pointer, n.Type), l.step(pointer, l.integerConstant(64, n.Int), l.integer(8)), pointer)
}

func (l *lowering) bitCast(n *frontend.Node, into operand) *value {
	source := n.Args[0]
	from := l.objectOf(source)
	if !source.Has(frontend.Object) && !l.isAggregate(source.Type) {
		v := from.value
		switch to := l.register(n.Type); {
		case v.typ == to && into.value == nil, v.typ.isAddress() && to.isAddress():
			return l.convert(v, source.Type, n.Type)
		case v.typ.kind == scalarType && to.kind == scalarType && l.laneCount(source.Type)*v.typ.laneBits() == l.laneCount(n.Type)*to.laneBits():
			return l.cast("llvm.bitcast", v, to)
		}
		from = l.allocate(frontend.Variable{Type: source.Type})
		l.store(from, source.Type, v)
	}
	if into.value == nil {
		return l.load(from, n.Type)
	}
	l.copyObject(into, from, n.Type)
	return nil
}

func (l *lowering) laneCount(id frontend.TypeID) int { return max(l.unit.Type(id).Count, 1) }

// choice lowers an if statement or the ?: operator.
func (l *lowering) choice(n *frontend.Node, into operand) operand {
	if l.unit.Type(n.Args[0].Type).Kind == frontend.Vector {
		return l.chooseLanes(n)
	}
	condition := l.condition(n.Args[0])
	var typ *irType
	if n.Has(frontend.Object) {
		typ = l.rawPointer(frontend.GenericSpace)
	} else if n.Type != 0 && into.value == nil {
		typ = l.register(n.Type)
	}
	align := l.alignment(n.Type)
	side := func(arg *frontend.Node) func() *value {
		if typ == nil && (arg.Kind == frontend.EmptyNode || arg.Kind == frontend.DeadNode) {
			return nil
		}
		return func() *value {
			o := l.evaluate(arg, into)
			if (o.width > 0 || o.swizzle != nil) && typ != nil {
				return l.opaque("a choice between bit-fields or lanes that is assigned to", typ, o.value)
			}
			if o.align > 0 {
				align = min(align, o.align)
			}
			return o.value
		}
	}
	v := l.branch(condition, l.shape.Closed(n.Args[1]) && l.shape.Closed(n.Args[2]), typ, side(n.Args[1]), side(n.Args[2]))
	return operand{value: v, align: align}
}

// branch runs one of two sides, and gives its value if typ is set. A side with
// nothing to do is nil. Sides that are closed, with no jump in or out, make an scf.if.
func (l *lowering) branch(condition *value, closed bool, typ *irType, then, otherwise func() *value) *value {
	l.conditional++
	defer func() { l.conditional-- }()
	side := func(build func() *value) func() *value {
		return func() (v *value) {
			if build != nil {
				v = build()
			}
			if typ == nil {
				return nil
			}
			return l.adapt(v, typ)
		}
	}
	switch {
	case closed && typ != nil:
		return l.effect(typ, "scf.if %s -> (%s) %s else %s", condition, typ, l.nested(side(then), yield), l.nested(side(otherwise), yield))
	case closed && otherwise == nil:
		return l.effect(nil, "scf.if %s %s", condition, l.nested(side(then), yield))
	case closed:
		return l.effect(nil, "scf.if %s %s else %s", condition, l.nested(side(then), yield), l.nested(side(otherwise), yield))
	}
	first, second, after := &block{}, &block{}, &block{}
	if otherwise == nil {
		second = after
	}
	l.fork(condition, first, second)
	l.start(first)
	l.jump(after, side(then)())
	if otherwise != nil {
		l.start(second)
		l.jump(after, side(otherwise)())
	}
	l.start(after)
	if typ == nil {
		return nil
	}
	after.args = []*value{{typ: typ}}
	return after.args[0]
}
