package lower

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

var binaryOperators = map[libclang.BinaryOp]frontend.Operator{
	libclang.OpAdd: frontend.Add, libclang.OpAddAssign: frontend.Add,
	libclang.OpSub: frontend.Subtract, libclang.OpSubAssign: frontend.Subtract,
	libclang.OpMul: frontend.Multiply, libclang.OpMulAssign: frontend.Multiply,
	libclang.OpDiv: frontend.Divide, libclang.OpDivAssign: frontend.Divide,
	libclang.OpRem: frontend.Remainder, libclang.OpRemAssign: frontend.Remainder,
	libclang.OpShl: frontend.ShiftLeft, libclang.OpShlAssign: frontend.ShiftLeft,
	libclang.OpShr: frontend.ShiftRight, libclang.OpShrAssign: frontend.ShiftRight,
	libclang.OpAnd: frontend.BitAnd, libclang.OpAndAssign: frontend.BitAnd,
	libclang.OpOr: frontend.BitOr, libclang.OpOrAssign: frontend.BitOr,
	libclang.OpXor: frontend.BitXor, libclang.OpXorAssign: frontend.BitXor,
	libclang.OpLT: frontend.Less, libclang.OpGT: frontend.Greater,
	libclang.OpLE: frontend.LessOrEqual, libclang.OpGE: frontend.GreaterOrEqual,
	libclang.OpEQ: frontend.Equal, libclang.OpNE: frontend.NotEqual, libclang.OpCmp: frontend.Compare,
	libclang.OpLAnd: frontend.LogicalAnd, libclang.OpLOr: frontend.LogicalOr,
}

func withOp(n *node, op frontend.Operator) *node {
	n.Op = op
	return n
}

func (b *builder) binary(e libclang.Cursor) *node {
	left, right := e.Sides()
	op := e.BinaryOp()
	switch op {
	case libclang.OpComma:
		return b.result(frontend.SequenceNode, e, b.operand(left), b.expression(right))
	case libclang.OpAssign:
		value := b.expression(right)
		return b.result(frontend.StoreNode, e, b.expression(left), value)
	case libclang.OpPtrMemD, libclang.OpPtrMemI:
		return b.throughMemberPointer(e, b.objectOf(left), right)
	case libclang.OpLAnd, libclang.OpLOr:
		then, otherwise := right, libclang.Cursor{}
		if op == libclang.OpLOr {
			then, otherwise = otherwise, then
		}
		if value, constant := b.decides(left, then, otherwise); constant && e.ExpressionType().Kind == libclang.BoolType {
			if (value != 0) != (op == libclang.OpLOr) {
				return after(b.expression(right), b.folded(left))
			}
			return after(b.constant(left, libclang.Number{Int: value}), b.folded(left), b.dead(right))
		}
	}
	if _, known := binaryOperators[op]; !known || left.ExpressionType().Kind == libclang.RecordType {
		return b.unrecognised(e)
	}
	if e.Kind == libclang.CompoundAssignOperator {
		value := b.expression(right)
		return withOp(b.result(frontend.UpdateNode, e, b.expression(left), value), binaryOperators[op])
	}
	return withOp(b.result(frontend.BinaryNode, e, b.expression(left), b.expression(right)), binaryOperators[op])
}

func (b *builder) choice(e, condition, then, otherwise libclang.Cursor) *node {
	value, constant := b.decides(condition, then, otherwise)
	// The compiler generates both ways of making an object, whatever the condition.
	if t := e.ExpressionType(); !e.IsObject() && (cxx.IsComposite(t) || t.Kind == libclang.ComplexType) {
		constant = false
	}
	if constant && value != 0 {
		return after(b.expression(then), b.folded(condition), b.dead(otherwise))
	} else if constant {
		return after(b.expression(otherwise), b.folded(condition), b.dead(then))
	}
	return b.result(frontend.ChoiceNode, e, b.expression(condition), b.expression(then), b.expression(otherwise))
}

func (b *builder) unary(e libclang.Cursor) *node {
	operand := e.Operand()
	switch op := e.UnaryOp(); op {
	case libclang.OpPlus, libclang.OpExtension:
		return b.expression(operand)
	case libclang.OpMinus:
		return withOp(b.result(frontend.UnaryNode, e, b.expression(operand)), frontend.Negate)
	case libclang.OpNot:
		return withOp(b.result(frontend.UnaryNode, e, b.expression(operand)), frontend.BitNot)
	case libclang.OpLNot:
		return withOp(b.result(frontend.UnaryNode, e, b.expression(operand)), frontend.LogicalNot)
	case libclang.OpDeref:
		return b.dereference(e, b.expression(operand), e.ExpressionType())
	case libclang.OpAddrOf:
		if e.ExpressionType().Kind == libclang.MemberPointerType {
			return b.memberPointer(operand.Referenced(), e.ExpressionType(), b.where(e))
		}
		return b.address(e, b.expression(operand))
	case libclang.OpReal:
		return b.builtinNode(e, "__real", []*node{b.expression(operand)})
	case libclang.OpImag:
		return b.builtinNode(e, "__imag", []*node{b.expression(operand)})
	case libclang.OpPreInc, libclang.OpPreDec, libclang.OpPostInc, libclang.OpPostDec:
		return b.step(e, op, b.expression(operand))
	}
	return b.unrecognised(e)
}

// step lowers ++ and --.
func (b *builder) step(e libclang.Cursor, op libclang.UnaryOp, object *node) *node {
	one := unwritten(frontend.ConstantNode, object.Type, object.Place)
	switch b.unit.Type(object.Type).Kind {
	case frontend.Pointer:
		one.Type, one.Int = b.indexType(), 1
	case frontend.Float:
		one.Float = 1
	default:
		one.Int = 1
	}
	n := withOp(b.result(frontend.UpdateNode, e, object, one), frontend.Add)
	if op == libclang.OpPreDec || op == libclang.OpPostDec {
		n.Op = frontend.Subtract
	}
	if op == libclang.OpPostInc || op == libclang.OpPostDec {
		n.Flags |= frontend.Postfix
	}
	return n
}

// address takes back a dereference, so that a function's name gives its address.
func (b *builder) address(e libclang.Cursor, object *node) *node {
	if object.Kind == frontend.DereferenceNode && object.Args[0].Kind == frontend.FunctionNode {
		object.Args[0].Type = b.Type(e.ExpressionType())
		return object.Args[0]
	}
	return b.result(frontend.AddressNode, e, object)
}

// dereference takes back an address, so that "this->" leaves no trace.
func (b *builder) dereference(at libclang.Cursor, pointer *node, pointee libclang.Type) *node {
	if pointer.Kind == frontend.AddressNode && pointer.Args[0].Type == b.Type(pointee) {
		return pointer.Args[0]
	}
	return b.makeObject(b.node(frontend.DereferenceNode, at, pointer), pointee)
}

// objectOf lowers what stands to the left of . or ->.
func (b *builder) objectOf(e libclang.Cursor) *node {
	if t := e.ExpressionType(); t.Kind == libclang.PointerType {
		return b.dereference(e, b.expression(e), t.Pointee())
	}
	return b.operand(e)
}

func (b *builder) subscript(e libclang.Cursor) *node {
	base, index := e.Sides()
	if index.ExpressionType().Kind != libclang.PointerType {
		return b.element(e, base, index)
	}
	// In i[a], the index is evaluated first.
	first := b.share(base)
	defer delete(b.shared, base.NodeID())
	return around(frontend.SequenceNode, first, b.element(e, index, base))
}

func (b *builder) element(e, base, index libclang.Cursor) *node {
	if base.Class() == libclang.ImplicitCastExpr && base.CastKind() == libclang.ArrayToPointerDecay {
		base = base.Operand()
	}
	array := b.operand(base)
	if t := base.ExpressionType(); t.Kind != libclang.PointerType && !array.Has(frontend.Object) { // a vector's value
		array = b.temporary(array, t, false)
	}
	n := b.makeObject(b.node(frontend.ElementNode, e, array, b.expression(index)), e.ExpressionType())
	if !e.IsObject() {
		return load(n)
	}
	return n
}

func (l *Lowerer) memberPointer(member libclang.Cursor, t libclang.Type, place frontend.Place) *node {
	n := &node{Kind: frontend.MemberPointerNode, Type: l.Type(t), Place: place, Int: -1}
	if member.Kind.IsFunction() {
		n.Kind, n.Callee, n.Int = frontend.FunctionNode, l.declare(member), 0
	} else if member.Valid() {
		n.Int = int64(member.FieldOffset() / 8)
	}
	return n
}

func (b *builder) throughMemberPointer(e libclang.Cursor, object *node, pointer libclang.Cursor) *node {
	if field := b.Named(pointer); field.Kind == libclang.FieldDecl && b.Type(field.Parent().Type()) == object.Type {
		n := b.result(frontend.ViewNode, e, object)
		n.Int = int64(field.FieldOffset() / 8)
		return n
	}
	return b.builtinNode(e, ".*", []*node{object, b.expression(pointer)})
}
