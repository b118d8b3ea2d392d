package mlir

import (
	"cmp"
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// hazardNames describes the constructs that an UnsupportedNode stands for.
var hazardNames = map[frontend.HazardKind]string{
	frontend.Throw: "a throw", frontend.Try: "a try block", frontend.RTTI: "run-time type information",
	frontend.Allocation: "an allocation", frontend.Deallocation: "a deallocation",
	frontend.VariableLengthArray: "a variable-length array", frontend.Assembly: "an asm statement",
	frontend.VariadicCall: "a variadic call", frontend.IndirectCall: "a call through a pointer to a method",
}

// opaque stands for code that is not modelled, which may do anything with its
// operands. result is nil if it has none.
func (l *lowering) opaque(what string, result *irType, operands ...*value) *value {
	if len(operands) > 1 {
		// The op takes one operand, since a variadic one has a single type in IRDL.
		types := make([]*irType, len(operands))
		for i, v := range operands {
			types[i] = v.typ
		}
		list := listType("", types, "")
		tuple := listType("tuple<", types, ">")
		operands = []*value{l.pure(tuple, "builtin.unrealized_conversion_cast %s : %s to %s", operands, list, tuple)}
	}
	o := &op{kind: opaqueOp, role: roleUnknown, what: what, operands: operands}
	if v := l.add(o.giving(cmp.Or(result, erasedType))); result != nil {
		return v
	}
	return nil
}

// unknown lowers a node's operands, and passes them to an opaque op.
func (l *lowering) unknown(n *frontend.Node, what string, into operand) operand {
	var operands []*value
	if into.value != nil {
		operands = append(operands, into.value)
	}
	for _, arg := range n.Args {
		if v := l.evaluate(arg, operand{}).value; v != nil {
			operands = append(operands, v)
		}
	}
	switch {
	case n.Has(frontend.Object):
		return l.object(l.opaque(what, l.rawPointer(frontend.GenericSpace), operands...), n.Type)
	case n.Type == 0 || into.value != nil:
		l.opaque(what, nil, operands...)
		return into
	default:
		return operand{value: l.opaque(what, l.register(n.Type), operands...)}
	}
}

// foreignOperand gives the foreign type that a node computes with, or else zero.
func (l *lowering) foreignOperand(n *frontend.Node) frontend.TypeID {
	var involved []*frontend.Node
	switch n.Kind {
	case frontend.UnaryNode, frontend.BinaryNode, frontend.UpdateNode, frontend.ConvertNode, frontend.BuiltinNode:
		involved = append(slices.Clip(n.Args), n)
	case frontend.ElementNode, frontend.ChoiceNode:
		involved = n.Args[:1]
	case frontend.AggregateNode:
		involved = []*frontend.Node{n}
	case frontend.ConstantNode:
		// A handle's constant is a null pointer.
		if l.isForeign(n.Type) && l.memory(n.Type).kind != pointerType {
			return n.Type
		}
	default:
	}
	for _, part := range involved {
		if l.isForeign(part.Type) {
			return part.Type
		}
	}
	return 0
}
