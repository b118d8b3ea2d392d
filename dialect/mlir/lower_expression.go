package mlir

import (
	"cmp"
	"fmt"

	"github.com/syclcheck/syclcheck/frontend"
)

// evaluate lowers any node, and gives an object's address or a value. An
// initialiser fills into, or new storage if that is empty, and gives that.
func (l *lowering) evaluate(n *frontend.Node, into operand) operand {
	if outer := l.place; n.Place.File != "" {
		l.place = n.Place
		defer func() { l.place = outer }()
	}
	if !l.isInitializer(n) {
		into = operand{}
	} else if into.value == nil {
		into = l.allocate(frontend.Variable{Type: n.Type})
	}
	result := l.dispatch(n, into)
	if into.value != nil {
		return into
	}
	result.volatile = result.volatile || n.Has(frontend.Volatile)
	return result
}

func (l *lowering) isInitializer(n *frontend.Node) bool {
	return l.isAggregate(n.Type) && !n.Has(frontend.Object) && n.Kind != frontend.TypeNode && n.Kind != frontend.DeadNode
}

func (l *lowering) run(n *frontend.Node) { l.evaluate(n, operand{}) }

// valueOf evaluates a value. A pointer may come as a memref.
func (l *lowering) valueOf(n *frontend.Node) *value {
	v := l.evaluate(n, operand{}).value
	if v == nil {
		return l.adapt(nil, l.register(n.Type))
	}
	return v
}

// objectOf evaluates an object.
func (l *lowering) objectOf(n *frontend.Node) operand {
	o := l.evaluate(n, operand{})
	if o.value == nil {
		return l.object(l.adapt(nil, l.rawPointer(frontend.GenericSpace)), n.Type)
	}
	return o
}

func (l *lowering) condition(n *frontend.Node) *value { return l.isTrue(l.valueOf(n), n.Type) }

func (l *lowering) dispatch(n *frontend.Node, into operand) operand {
	if typ := l.foreignOperand(n); typ != 0 {
		return l.unknown(n, "an operation on "+l.unit.Type(typ).Spelling, into)
	}
	switch n.Kind {
	case frontend.EmptyNode, frontend.DeadNode, frontend.TypeNode:
		return operand{}
	case frontend.BlockNode, frontend.FullExpressionNode:
		return l.scoped(n, into)
	case frontend.SequenceNode:
		return l.sequence(n, into)
	case frontend.IfNode, frontend.ChoiceNode:
		return l.choice(n, into)
	case frontend.DeclareNode, frontend.CleanupNode, frontend.LoopNode, frontend.SwitchNode, frontend.CaseNode, frontend.DefaultNode,
		frontend.LabelNode, frontend.GotoNode, frontend.BreakNode, frontend.ContinueNode, frontend.ReturnNode:
		l.statement(n)
		return operand{}
	case frontend.VariableNode, frontend.GlobalNode, frontend.ThisNode, frontend.TemporaryNode, frontend.FieldNode, frontend.BaseNode,
		frontend.ElementNode, frontend.DereferenceNode, frontend.ViewNode, frontend.InitializeNode:
		return l.locate(n)
	case frontend.ConstantNode, frontend.ZeroNode, frontend.StringNode, frontend.ConstructNode, frontend.AggregateNode, frontend.EachElementNode:
		return l.literal(n, into)
	case frontend.LoadNode:
		return l.read(n, into)
	case frontend.AddressNode:
		return operand{value: l.objectOf(n.Args[0]).value}
	case frontend.StoreNode:
		v := l.valueOf(n.Args[1])
		return l.assign(l.objectOf(n.Args[0]), n.Args[0].Type, v)
	case frontend.UpdateNode:
		return l.update(n)
	case frontend.UnaryNode:
		return operand{value: l.unary(n)}
	case frontend.BinaryNode:
		return operand{value: l.binary(n, into)}
	case frontend.ConvertNode:
		return operand{value: l.conversion(n, into)}
	case frontend.CallNode:
		if l.unit.Function(n.Callee).Kind == frontend.Destructor && len(n.Args) == 1 && l.unit.Type(n.Args[0].Type).Kind == frontend.Array {
			l.destroyArray(n)
			return operand{}
		}
		return l.call(n, operand{}, into)
	case frontend.IndirectCallNode:
		return l.indirectCall(n, into)
	case frontend.FunctionNode:
		return operand{value: l.functionAddress(n)}
	case frontend.BuiltinNode:
		return l.builtin(n, into)
	case frontend.MemberPointerNode:
		return operand{value: l.cast("llvm.inttoptr", l.integerConstant(64, n.Int), l.register(n.Type))}
	case frontend.UnsupportedNode:
		return l.unknown(n, cmp.Or(hazardNames[frontend.HazardKind(n.Index)], "a construct that no device has"), into)
	case frontend.UnknownNode:
		return l.unknown(n, cmp.Or(n.Text, "code that was not understood"), into)
	default:
		return l.unknown(n, fmt.Sprint("a node of kind ", n.Kind), into)
	}
}

func (l *lowering) sequence(n *frontend.Node, into operand) (last operand) {
	for i, arg := range n.Args {
		if i == len(n.Args)-1 {
			return l.evaluate(arg, into)
		}
		l.run(arg)
	}
	return last
}

// locate finds an object.
func (l *lowering) locate(n *frontend.Node) operand {
	switch n.Kind {
	case frontend.VariableNode:
		return l.variable(n.Index)
	case frontend.GlobalNode:
		return l.global(n)
	case frontend.ThisNode:
		return l.this
	case frontend.TemporaryNode:
		l.declare(n)
		return l.variable(n.Index)
	case frontend.FieldNode:
		field, typ := l.field(n)
		if t := l.unit.Type(typ); t.Kind == frontend.Reference {
			return l.object(l.load(field, typ), t.Elem)
		}
		return field
	case frontend.BaseNode:
		if n.Has(frontend.Virtual) {
			return l.unknown(n, "a virtual base", operand{})
		}
		return l.base(n, n.Type)
	case frontend.ElementNode:
		first := l.objectOf(n.Args[0])
		if first.swizzle != nil {
			return l.object(l.opaque("a subscript of some lanes of a vector", first.typ, first.value), n.Type)
		} else if !n.Args[0].Has(frontend.Object) {
			first = l.object(first.value, n.Type)
		}
		index := n.Args[1]
		return l.element(first, l.resize(l.valueOf(index), l.integer(64), isUnsigned(l.unit.Type(index.Type))), n.Type)
	case frontend.DereferenceNode:
		return l.object(l.valueOf(n.Args[0]), n.Type)
	case frontend.ViewNode:
		return l.offset(l.objectOf(n.Args[0]), int(n.Int))
	default:
		var o operand
		typ := n.Args[0].Type
		if n.Args[0].Kind == frontend.FieldNode {
			o, typ = l.field(n.Args[0])
		} else {
			o = l.objectOf(n.Args[0])
		}
		l.initialize(o, typ, n.Args[1])
		return o
	}
}

// field gives a field's own storage and type, even if it is a reference.
func (l *lowering) field(n *frontend.Node) (operand, frontend.TypeID) {
	holder := n.Args[0]
	f := l.unit.Type(holder.Type).Record.Fields[n.Index]
	return l.part(l.objectOf(holder), holder.Type, f), f.Type
}

// mostDerived is the object that a chain of conversions to a base starts from.
func mostDerived(n *frontend.Node) *frontend.Node {
	for n.Kind == frontend.BaseNode && !n.Has(frontend.Virtual) {
		n = n.Args[0]
	}
	return n
}

// base follows a chain of conversions to a base as far as the class target. Where
// the dialect knows the rest of the way, that is sycl.cast.
func (l *lowering) base(n *frontend.Node, target frontend.TypeID) operand {
	var chain []*frontend.Node
	for root := mostDerived(n); n != root; n = n.Args[0] {
		chain = append(chain, n)
	}
	o, class := l.objectOf(n), n.Type
	for i := len(chain) - 1; i >= 0 && class != target; i-- {
		if path := l.castPath(class, target); path != nil {
			for _, base := range path {
				source := l.adapt(o.value, l.pointer(class, o.typ.space))
				cast := &op{
					kind: baseCastOp, operands: []*value{source}, why: reason{rule: ruleBaseCast},
					cppOperands: []frontend.TypeID{class}, cppResult: base,
				}
				o, class = l.object(l.add(cast.giving(l.pointer(base, o.typ.space))), base), base
			}
			break
		}
		o, class = l.part(o, class, l.parts(l.unit.Type(class).Record)[chain[i].Index]), chain[i].Type
	}
	return o
}

func (l *lowering) read(n *frontend.Node, into operand) operand {
	switch from := n.Args[0]; {
	case into.value != nil:
		l.copyObject(into, l.objectOf(from), n.Type)
		return into
	case from.Kind == frontend.VariableNode && l.variables.Fixed[from.Index]:
		return l.slots[from.Index]
	case from.Kind == frontend.ChoiceNode:
		// Each side is read on its own, since it may have no address.
		load := func(side *frontend.Node) *frontend.Node {
			if !side.Has(frontend.Object) {
				return side
			}
			return &frontend.Node{Kind: frontend.LoadNode, Type: n.Type, Args: []*frontend.Node{side}}
		}
		return operand{value: l.branch(l.condition(from.Args[0]), l.shape.Closed(from), l.register(n.Type),
			func() *value { return l.valueOf(load(from.Args[1])) }, func() *value { return l.valueOf(load(from.Args[2])) })}
	default:
		return operand{value: l.load(l.objectOf(from), n.Type)}
	}
}

func (l *lowering) assign(o operand, typ frontend.TypeID, v *value) operand {
	if l.isAggregate(typ) {
		l.copyObject(o, operand{value: v}, typ)
	} else {
		l.store(o, typ, v)
	}
	return o
}

func (l *lowering) update(n *frontend.Node) operand {
	typ, rightType := n.Args[0].Type, n.Args[1].Type
	right := l.valueOf(n.Args[1])
	o := l.objectOf(n.Args[0])
	old := l.load(o, typ)
	var updated *value
	switch t, shift := l.unit.Type(typ), n.Op == frontend.ShiftLeft || n.Op == frontend.ShiftRight; {
	case shift && isIntegral(t) && t.Bits < 32:
		// The object is promoted to int, and may be shifted by more than its own width.
		word := l.integer(32)
		wide := l.arith(arithmeticOps[n.Op].of(t), l.resize(old, word, isUnsigned(t)), l.resize(right, word, true))
		if updated = l.resize(wide, old.typ, true); t.Kind == frontend.Bool {
			updated = l.pure(old.typ, "arith.cmpi ne, %s, %s : i32", wide, l.integerConstant(32, 0))
		}
	case l.isComplex(typ) && !l.isComplex(rightType):
		updated = l.calculate(n.Op, old, l.convert(right, rightType, t.Elem), typ, t.Elem)
	case shift || t.Kind == frontend.Pointer:
		updated = l.calculate(n.Op, old, right, typ, rightType)
	default:
		updated = l.convert(l.calculate(n.Op, l.convert(old, typ, rightType), right, rightType, rightType), rightType, typ)
	}
	if l.store(o, typ, updated); n.Has(frontend.Postfix) {
		return operand{value: old}
	}
	return o
}
