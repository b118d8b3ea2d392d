package lower

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// fullValue lowers an expression that is part of no other.
func (b *builder) fullValue(e libclang.Cursor) *node {
	return b.fullExpression(func() *node { return b.expression(e) })
}

// operand lowers an expression that initialises nothing, and so needs a temporary
// if it makes an object.
func (b *builder) operand(e libclang.Cursor) *node {
	n := b.expression(e)
	if t := e.ExpressionType(); !e.IsObject() && cxx.IsComposite(t) {
		return b.temporary(n, t, false)
	}
	return n
}

func (b *builder) operands(expressions []libclang.Cursor) []*node {
	nodes := make([]*node, len(expressions))
	for i, e := range expressions {
		nodes[i] = b.operand(e)
	}
	return nodes
}

func (b *builder) temporary(initializer *node, t libclang.Type, extended bool) *node {
	n := b.makeObject(unwritten(frontend.TemporaryNode, 0, initializer.Place), t)
	n.Index = b.newVariable("", n.Type, n.Place)
	cleanup := b.destroy(t, func() *node { return b.mention(n.Index, n.Place) })
	n.Args = []*node{initializer, cleanup}
	if extended {
		n.Flags |= frontend.Extended
	} else if cleanup.Kind != frontend.EmptyNode {
		b.hasTemporaries = true
	}
	return n
}

// expression gives an object, a value or an initialiser, as the category of e says.
func (b *builder) expression(e libclang.Cursor) *node {
	outer := b.near
	b.near = b.where(e)
	n := b.dispatch(e)
	b.near = outer
	return n
}

func (b *builder) dispatch(e libclang.Cursor) *node {
	if variable, isShared := b.shared[e.NodeID()]; isShared {
		n := b.mention(variable, b.near)
		if e.IsObject() || cxx.IsComposite(e.ExpressionType()) {
			return n
		}
		return load(n)
	}
	if cxx.IsDefault(e) {
		return b.defaulted(e)
	} else if number, constant := b.Constant(e); constant {
		return b.constant(e, number)
	} else if inner := cxx.Wrapped(e); inner.Valid() {
		return after(b.expression(inner), b.unchosen(e)...)
	} else if cxx.IsCast(e) {
		return b.cast(e)
	} else if class := e.Class(); class != libclang.OtherClass {
		return b.ofClass(e, class)
	}
	return b.ofKind(e)
}

func (b *builder) ofKind(e libclang.Cursor) *node {
	switch e.Kind {
	case libclang.DeclRefExpr:
		return b.name(e, e.Referenced())
	case libclang.ThisExpr:
		return b.thisPointer(e)
	case libclang.CallExpr:
		return b.call(e)
	case libclang.UnaryOperator:
		return b.unary(e)
	case libclang.BinaryOperator, libclang.CompoundAssignOperator:
		return after(b.binary(e), b.hostOperand(e))
	case libclang.ArraySubscriptExpr:
		return b.subscript(e)
	case libclang.ConditionalOperator:
		parts := e.Children()
		return b.choice(e, parts[0], parts[1], parts[2])
	case libclang.InitListExpr, libclang.ParenListInitExpr:
		return b.braces(e)
	case libclang.LambdaExpr:
		return b.lambda(e)
	case libclang.CompoundLiteralExpr:
		literal := b.expression(cxx.Last(e))
		if e.IsObject() {
			return b.temporary(literal, e.ExpressionType(), true)
		}
		return literal
	case libclang.StmtExpr:
		return b.statementExpression(e)
	case libclang.StringLiteral:
		n := b.result(frontend.StringNode, e)
		n.Text = cxx.StringBytes(e)
		return n
	case libclang.NullPtrLiteralExpr, libclang.GNUNullExpr:
		return b.result(frontend.ConstantNode, e)
	case libclang.ImaginaryLiteral:
		return b.builtinNode(e, "imaginary literal", nil)
	case libclang.UnaryExpr: // only the size of a variable-length array is not a constant
		return b.unsupported(frontend.VariableLengthArray, "sizeof", e)
	case libclang.NewExpr:
		return b.allocation(e)
	case libclang.DeleteExpr:
		return b.deallocation(e)
	case libclang.ThrowExpr: // what builds the exception is part of the same fault
		return b.unsupported(frontend.Throw, "", e)
	case libclang.TypeidExpr:
		return b.unsupported(frontend.RTTI, "typeid", e)
	case libclang.UnexposedExpr:
		// This one exists only where SYCL is on, so its class cannot be learned.
		if name := b.TokenAt(e.Start(), 0); name == "__builtin_sycl_unique_stable_name" {
			return b.builtinNode(e, name, nil)
		}
	}
	return b.unrecognised(e)
}

func (b *builder) ofClass(e libclang.Cursor, class libclang.Class) *node {
	switch class {
	case libclang.MemberExpr:
		return b.member(e)
	case libclang.OperatorCallExpr:
		return b.call(e)
	case libclang.ConstructExpr:
		if !e.Referenced().Valid() {
			return b.elided(e)
		}
		return b.construct(e, b.operands(e.Arguments()))
	case libclang.InheritedCtorInitExpr:
		return b.construct(e, b.parameters())
	case libclang.MaterializeTemporaryExpr:
		initializer, extended := e.Materialized()
		return b.temporary(b.expression(initializer), e.ExpressionType(), extended)
	case libclang.ImplicitValueInitExpr, libclang.ScalarValueInitExpr:
		return b.result(frontend.ZeroNode, e)
	case libclang.StdInitializerListExpr:
		return b.initializerList(e)
	case libclang.ArrayInitLoopExpr:
		return b.eachElement(e)
	case libclang.ArrayInitIndexExpr:
		return load(b.mention(b.position, b.where(e)))
	case libclang.BinaryConditionalOperator:
		parts := e.Children() // the shared operand, the condition, and the two results
		first := b.share(parts[0])
		defer delete(b.shared, parts[0].NodeID())
		return around(frontend.SequenceNode, first, b.choice(e, parts[1], parts[2], parts[3]))
	case libclang.PredefinedExpr:
		n := b.result(frontend.StringNode, e)
		if name := e.Operand(); name.Kind == libclang.StringLiteral {
			n.Text = cxx.StringBytes(name)
		}
		return n
	case libclang.ConvertVectorExpr:
		source := cxx.Last(e)
		value := b.expression(source)
		if source.IsObject() { // Clang writes no load for this operand.
			value = unwritten(frontend.LoadNode, value.Type, value.Place, value)
		}
		return b.result(frontend.ConvertNode, e, value)
	case libclang.SourceLocExpr:
		return b.builtinNode(e, "source location", nil)
	case libclang.ExtVectorElementExpr:
		return b.lanes(e)
	case libclang.ShuffleVectorExpr, libclang.AtomicExpr, libclang.VAArgExpr:
		return b.builtinNode(e, b.TokenAt(e.Start(), 0), b.operands(cxx.Operands(e)))
	}
	return b.unrecognised(e)
}

// lanes lowers an access such as v.zy to a built-in of the vector and the position
// of each lane. The positions are left out if they are not known.
func (b *builder) lanes(e libclang.Cursor) *node {
	n := b.builtinNode(e, "vector lanes", []*node{b.objectOf(cxx.Last(e))})
	for _, lane := range b.Lanes(e, b.unit.Type(n.Args[0].Type).Count) {
		position := unwritten(frontend.ConstantNode, b.indexType(), n.Place)
		position.Int, n.Args = int64(lane), append(n.Args, position)
	}
	return n
}

// share evaluates an expression into a variable, which then stands for it.
func (b *builder) share(e libclang.Cursor) *node {
	value, t := b.operand(e), b.Type(e.ExpressionType())
	if value.Has(frontend.Object) {
		t = b.referenceTo(t)
	}
	n := unwritten(frontend.DeclareNode, 0, value.Place, value, empty())
	n.Index = b.newVariable("", t, value.Place)
	if b.shared == nil {
		b.shared = map[uintptr]int{}
	}
	b.shared[e.NodeID()] = n.Index
	return n
}

// defaulted lowers a default argument or member initialiser where it is used.
func (b *builder) defaulted(e libclang.Cursor) *node {
	written := e.Default()
	if !written.Valid() {
		return b.unknown(e, "a default that clang did not keep")
	}
	defer func(user *frontend.Place, filling *node, keepsDead bool) {
		b.user, b.filling, b.keepsDead = user, filling, keepsDead
	}(b.user, b.filling, b.keepsDead)
	// A library function may use the default of one of the user's classes or functions.
	b.keepsDead = b.keepsDead || b.FileOf(written).User
	if e.Class() == libclang.DefaultInitExpr {
		b.filling = b.list
	}
	if b.user == nil {
		b.user = new(b.where(e))
	}
	return b.expression(written)
}

// constant keeps what is left of a folded expression: its number, the literal that
// explains its type, and the operands of any sizeof.
func (b *builder) constant(e libclang.Cursor, number libclang.Number) *node {
	n := b.result(frontend.ConstantNode, e)
	n.Int, n.Float = number.Int, number.Float
	if b.ForHost {
		n.Args = b.sizeFactors(e, 0)
		return n
	}
	t := e.ExpressionType()
	var visit func(part libclang.Cursor)
	visit = func(part libclang.Cursor) {
		switch part.Kind {
		case libclang.IntegerLiteral, libclang.BoolLiteralExpr:
		case libclang.CallExpr:
			if !part.Referenced().IsImmediate() { // a built-in, whose operands are still checked
				n.Args = append(n.Args, b.foldedOperands(part)...)
			}
		case libclang.FloatingLiteral:
			if n.Text == "" && t.Kind != libclang.FloatType && cxx.SameType(part.ExpressionType(), t) {
				n.Text, n.Place = b.TokenAt(part.Location(), 0), b.where(part)
			}
		case libclang.UnaryExpr:
			if named := sizeofOperand(part); named.Kind != libclang.InvalidType && !cxx.IsArithmetic(named) {
				n.Args = append(n.Args, b.typeNode(named, frontend.InSizeof, "", b.where(orElse(cxx.Last(part), part))))
			}
			n.Args = append(n.Args, b.unevaluated(part)...)
		default:
			n.Args = append(n.Args, b.unchosen(part)...)
			for _, operand := range cxx.Operands(part) {
				visit(operand)
			}
		}
	}
	visit(e)
	if dead := b.hostNumber(e); dead != nil {
		n.Args = append(n.Args, dead)
	}
	return n
}

func orElse(c, fallback libclang.Cursor) libclang.Cursor {
	if c.Valid() {
		return c
	}
	return fallback
}

// sizeofOperand is invalid for noexcept, which shares the cursor kind.
func sizeofOperand(e libclang.Cursor) libclang.Type {
	if t := e.NamedType(); t.Kind != libclang.InvalidType || e.ExpressionType().Kind == libclang.BoolType {
		return t
	}
	return e.Operand().ExpressionType()
}

func (b *builder) typeNode(t libclang.Type, route frontend.Route, name string, place frontend.Place) *node {
	return &node{Kind: frontend.TypeNode, Type: b.Type(t), Index: int(route), Text: name, Place: place}
}

// statementExpression lowers GNU's "({ ...; result; })".
func (b *builder) statementExpression(e libclang.Cursor) *node {
	statements := cxx.Last(e).Children()
	return b.result(frontend.BlockNode, e, b.collect(func() {
		if e.ExpressionType().Kind == libclang.VoidType {
			b.sequence(statements)
			return
		}
		last := len(statements) - 1
		b.sequence(statements[:last])
		if statements[last].Kind.IsExpression() {
			b.emit(b.fullValue(statements[last]))
		} else {
			b.statement(statements[last])
			b.emit(b.unknown(e, "the labelled result of a statement expression"))
		}
	})...)
}
