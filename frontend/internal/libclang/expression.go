package libclang

import "slices"

// Class tells apart the statements and expressions that share a cursor kind. Each
// is named after clang's class.
type Class uint8

// The classes that the front end tells apart.
const (
	OtherClass Class = iota
	ArrayInitIndexExpr
	ArrayInitLoopExpr
	AtomicExpr
	AttributedStmt
	BinaryConditionalOperator
	BindTemporaryExpr
	ChooseExpr
	ConstructExpr
	ConvertVectorExpr
	DefaultArgExpr
	DefaultInitExpr
	ExprWithCleanups
	ExtVectorElementExpr
	ImplicitCastExpr
	ImplicitValueInitExpr
	InheritedCtorInitExpr
	MaterializeTemporaryExpr
	MemberExpr
	OperatorCallExpr
	PredefinedExpr
	PseudoDestructorExpr
	RewrittenBinaryOperator
	ScalarValueInitExpr
	ShuffleVectorExpr
	SourceLocExpr
	StdInitializerListExpr
	SubstNonTypeTemplateParmExpr
	VAArgExpr
	pseudoObjectExpr
)

// Class is the class of a statement or expression.
func (c Cursor) Class() Class { return learned.classes[c.node().bits(stmtClass)] }

// NodeID identifies a statement or expression.
func (c Cursor) NodeID() uintptr { return c.data[1] }

// ExpressionType is an expression's canonical type. Unlike Type, it gives a
// pointer for a parameter that was declared as an array.
func (c Cursor) ExpressionType() Type { return c.typeAt(c.node().pointer(exprType)) }

// IsObject reports whether an expression is a glvalue, and so denotes storage.
func (c Cursor) IsObject() bool { return c.node().flag(exprValueKind) }

// IsConstant reports whether clang's evaluator gets through the whole of an expression,
// of any type. Evaluate knows only numbers, and passes over what it cannot work out, as
// in "f() || true". So this puts the expression into the proof's own sample, and has
// clang evaluate __builtin_constant_p((expression, 1)).
func (c Cursor) IsConstant() bool {
	defer write(learned.subject, 0, learned.subject.pointer(0))
	write(learned.subject, 0, c.node())
	answer, ok := Cursor{Kind: CallExpr, data: [3]uintptr{0, uintptr(learned.question), c.data[2]}}.Integer()
	return ok && answer != 0
}

// CastKind is clang's own name for what a cast does.
type CastKind int

// The casts that their types alone do not explain.
const (
	LValueToRValueBitCast  CastKind = 3
	LValueToRValue         CastKind = 4
	BaseToDerived          CastKind = 6
	DerivedToBase          CastKind = 7
	UncheckedDerivedToBase CastKind = 8
	ToUnion                CastKind = 10
	ArrayToPointerDecay    CastKind = 11
)

// CastKind says what a cast, written or implicit, does.
func (c Cursor) CastKind() CastKind { return CastKind(c.node().bits(castKind)) }

// Operand is what a cast, a unary operator, parentheses or an ExprWithCleanups
// holds, the string of a PredefinedExpr, or the object of a MemberExpr, even an unwritten this.
func (c Cursor) Operand() Cursor {
	if c.Kind == ParenExpr {
		return c.statementAt(c.node().pointer(exprSecondOperand))
	}
	return c.statementAt(c.node().pointer(exprOperand))
}

// Sides are the operands of a binary operator or a subscript.
func (c Cursor) Sides() (left, right Cursor) {
	return c.Operand(), c.statementAt(c.node().pointer(exprSecondOperand))
}

// Selected is the association that a _Generic expression chose.
func (c Cursor) Selected() Cursor {
	children := c.Children()
	children = slices.DeleteFunc(children, func(child Cursor) bool { return !child.Kind.IsExpression() })
	return children[len(children)-c.node().bits(selectionCount)+c.node().bits(selectionResult)]
}

// Materialized is the expression that fills a MaterializeTemporaryExpr. Extended is
// set if a reference keeps the temporary alive.
func (c Cursor) Materialized() (initializer Cursor, extended bool) {
	state := c.node().pointer(exprOperand)
	if extended = state.tag() != 0; extended {
		state = state.untagged().pointer(extendedExpression)
	}
	return c.statementAt(state), extended
}

// Elements is a list in braces or parentheses as clang completed it: one converted
// element for each base and each named field, or for the first part of an array.
func (c Cursor) Elements() []Cursor {
	n := c.node()
	if c.Kind == ParenListInitExpr {
		return c.statementsAt(n.plus(parenListElements), n.bits(parenListCount))
	}
	begin := n.pointer(exprOperand)
	return c.statementsAt(begin, int(n.pointer(initListEnd)-begin)/word)
}

func (c Cursor) fillerOrField() address {
	if c.Kind == ParenListInitExpr {
		return c.node().pointer(parenListFiller)
	}
	return c.node().pointer(initListFiller)
}

// Filler initialises the elements of an array that its list leaves out.
func (c Cursor) Filler() Cursor {
	if a := c.fillerOrField(); a.tag() == 0 {
		return c.statementAt(a)
	}
	return Cursor{}
}

// UnionField is the member of a union that a list initialises.
func (c Cursor) UnionField() Cursor {
	if a := c.fillerOrField(); a.tag() != 0 {
		return c.declarationAt(a.untagged())
	}
	return Cursor{}
}

// Default is the expression that a DefaultArgExpr or DefaultInitExpr stands for.
func (c Cursor) Default() Cursor {
	n := c.node()
	if n.flag(defaultRewritten) {
		return c.statementAt(n.pointer(rewrittenDefault))
	}
	declaration := c.declarationAt(n.pointer(exprOperand))
	if c.Class() == DefaultArgExpr {
		return declaration.Initializer()
	}
	slot := declaration.declaration().plus(fieldInitializer)
	if declaration.IsBitField() {
		slot = slot.pointer(0)
	}
	// An odd value is an offset in a PCH. Either of these makes clang load it.
	if slot.pointer(0)&1 != 0 {
		declaration.Children()
		c.Folds()
	}
	if slot.pointer(0)&1 != 0 {
		return Cursor{}
	}
	return c.statementAt(slot.pointer(0))
}

// ZeroesFirst reports whether a ConstructExpr clears the object before the constructor runs.
func (c Cursor) ZeroesFirst() bool { return c.node().flag(constructZeroes) }

// CaptureInitializers has one expression for each field of a lambda's closure.
func (c Cursor) CaptureInitializers(fields int) []Cursor {
	return c.statementsAt(c.node().plus(lambdaInitializers), fields)
}

// NamedType is the operand of sizeof or alignof, if that is a type.
func (c Cursor) NamedType() Type {
	const sizeOf, noexcept = UnaryExpr, BoolType // noexcept has the same cursor kind
	if c.Kind != sizeOf || c.ExpressionType().Kind == noexcept || !c.node().flag(traitTakesType) {
		return Type{}
	}
	return c.typeAt(c.node().pointer(exprOperand).pointer(0))
}

// Allocation is the parts of a new expression. Count and Initializer may be invalid.
type Allocation struct {
	Operator, Count, Initializer Cursor
	Placement                    []Cursor
	// Undo is the operator delete that runs if the initialiser throws. It may be invalid.
	Undo Cursor
}

// Allocation takes a new expression apart.
func (c Cursor) Allocation() Allocation {
	n := c.node()
	parts := slots{c, n.plus(newOperands)}
	a := Allocation{Operator: c.declarationAt(n.pointer(exprOperand)), Undo: c.declarationAt(n.pointer(exprSecondOperand))}
	a.Count = parts.nextIf(n.flag(newIsArray))
	a.Initializer = parts.nextIf(n.flag(newHasInitializer))
	a.Placement = c.statementsAt(parts.at, n.bits(newPlacementCount))
	return a
}

// Deallocation takes a delete expression apart.
func (c Cursor) Deallocation() (operator, pointer Cursor, array bool) {
	n := c.node()
	return c.declarationAt(n.pointer(exprOperand)), c.statementAt(n.pointer(exprSecondOperand)), n.flag(deleteIsArray)
}
