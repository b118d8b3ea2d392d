package mlir

import "github.com/syclcheck/syclcheck/frontend"

// initialize begins the life of an object, or binds a reference that has storage.
func (l *lowering) initialize(o operand, typ frontend.TypeID, n *frontend.Node) {
	switch {
	case n.Kind == frontend.EmptyNode:
	case l.isInitializer(n):
		l.evaluate(n, o)
	default:
		l.assign(o, typ, l.valueOf(n))
	}
}

// literal lowers a node that makes a value, or fills storage, out of its parts.
func (l *lowering) literal(n *frontend.Node, into operand) operand {
	if n.Has(frontend.Named) {
		l.slots[n.Int] = into
	}
	switch t := l.unit.Type(n.Type); {
	case n.Kind == frontend.StringNode:
		return l.stringLiteral(n, into)
	case into.value == nil:
		return operand{value: l.scalarLiteral(n)}
	case n.Kind == frontend.ZeroNode, n.Kind == frontend.ConstantNode:
		l.clear(into, n.Type, l.extent(into, n.Type))
	case n.Kind == frontend.ConstructNode:
		l.construct(n, into)
	case n.Kind == frontend.EachElementNode:
		l.slots[n.Int] = l.objectOf(n.Args[0])
		position := l.body.Variables[n.Index].Type
		l.eachElement(into, t.Elem, 0, t.Count, func(element operand, index *value) {
			l.store(l.variable(n.Index), position, l.resize(index, l.register(position), true))
			l.initialize(element, t.Elem, n.Args[1])
		})
	case t.Kind == frontend.Array:
		l.fillArray(n, into)
	default:
		for i, f := range l.initialized(n) {
			if n.Args[i].Kind != frontend.EmptyNode {
				l.initialize(l.part(into, n.Type, f), f.Type, n.Args[i])
			}
		}
	}
	return into
}

// initialized lists the base or field that each part of a record's AggregateNode is for.
func (c *converter) initialized(n *frontend.Node) []frontend.Field {
	r := c.unit.Type(n.Type).Record
	parts := c.parts(r)
	if r.Union {
		parts = parts[min(n.Index, len(parts)):]
	}
	return parts[:min(len(n.Args), len(parts))]
}

// constantBits is as much of an integer as a ConstantNode holds.
const constantBits = 64

func (l *lowering) scalarLiteral(n *frontend.Node) *value {
	t, typ := l.lane(n.Type), l.register(n.Type)
	switch {
	case n.Kind == frontend.ZeroNode:
		return l.zero(n.Type)
	case n.Kind == frontend.ConstantNode && t.Bits > constantBits && !n.Has(frontend.Unwritten):
		return l.opaque("a constant of more than 64 bits", typ)
	case n.Kind == frontend.ConstantNode && t.Kind == frontend.Float:
		return l.constant(typ, floatText(t.Bits, n.Float))
	case n.Kind == frontend.ConstantNode && isIntegral(t):
		return l.constant(typ, integerText(typ.laneBits(), n.Int))
	case n.Kind == frontend.ConstantNode && n.Int == 0:
		return l.zero(n.Type)
	case n.Kind == frontend.ConstantNode && typ.kind == pointerType:
		return l.cast("llvm.inttoptr", l.integerConstant(64, n.Int), typ)
	case n.Kind == frontend.AggregateNode && t.Kind == frontend.Complex:
		parts, _ := l.values(n)
		return l.assemble(typ, parts...)
	case n.Kind != frontend.AggregateNode || l.unit.Type(n.Type).Kind != frontend.Vector:
		return l.unknown(n, "a value of this form", operand{}).value
	}
	vector, lane := l.zero(n.Type), l.register(l.unit.Type(n.Type).Elem)
	for i := range l.laneCount(n.Type) {
		if at := min(i, n.Index); at < len(n.Args) && n.Args[at].Kind != frontend.EmptyNode {
			v := l.valueOf(n.Args[at])
			if v.typ != lane {
				return l.opaque("a vector made of vectors", typ, v)
			}
			vector = l.insert(vector, v, i)
		}
	}
	return vector
}

func (l *lowering) fillArray(n *frontend.Node, into operand) {
	t := l.unit.Type(n.Type)
	written := min(n.Index, len(n.Args))
	for i, part := range n.Args[:written] {
		l.initialize(l.element(into, l.integerConstant(64, int64(i)), t.Elem), t.Elem, part)
	}
	if written == len(n.Args) {
		return
	}
	switch filler, size := n.Args[written], l.size(t.Elem); filler.Kind {
	case frontend.EmptyNode:
	case frontend.ZeroNode:
		l.clear(l.offset(into, written*size), t.Elem, (t.Count-written)*size)
	default:
		l.eachElement(into, t.Elem, written, t.Count, func(element operand, _ *value) { l.initialize(element, t.Elem, filler) })
	}
}

// eachElement loops over the elements of an array, from one index to before another.
func (l *lowering) eachElement(array operand, elem frontend.TypeID, from, to int, visit func(element operand, index *value)) {
	l.count("", false, l.integerConstant(64, int64(from)), l.integerConstant(64, int64(to)), 1, func(index *value) {
		// The temporaries of one element end before the next is made.
		l.scopes = append(l.scopes, &scope{conditional: l.conditional})
		visit(l.element(array, index, elem), index)
		l.leaveScope()
	})
}

func (l *lowering) construct(n *frontend.Node, into operand) {
	if n.Has(frontend.Zeroes) {
		l.clear(into, n.Type, l.extent(into, n.Type))
	}
	if n.Callee == 0 || l.isPlainCopy(l.unit.Function(n.Callee)) {
		if len(n.Args) > 0 {
			l.copyObject(into, l.objectOf(n.Args[0]), n.Type)
		}
		return
	}
	if class, count := l.elements(n.Type); class == n.Type {
		l.call(n, into, operand{})
	} else {
		l.eachElement(into, class, 0, count, func(element operand, _ *value) { l.call(n, element, operand{}) })
	}
}

// destroyArray calls a destructor for each element, last first.
func (l *lowering) destroyArray(n *frontend.Node) {
	array := l.objectOf(n.Args[0])
	class, count := l.elements(n.Args[0].Type)
	l.eachElement(array, class, 0, count, func(_ operand, index *value) {
		last := l.integerConstant(64, int64(count-1))
		l.call(&frontend.Node{Kind: frontend.CallNode, Callee: n.Callee}, l.element(array, l.arith("subi", last, index), class), operand{})
	})
}

// elements gives what an array of any rank holds, and how many. Another type is one of itself.
func (c *converter) elements(id frontend.TypeID) (elem frontend.TypeID, count int) {
	for elem, count = id, 1; c.unit.Type(elem).Kind == frontend.Array; elem = c.unit.Type(elem).Elem {
		count *= c.unit.Type(elem).Count
	}
	return elem, count
}
