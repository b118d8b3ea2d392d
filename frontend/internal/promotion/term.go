package promotion

import (
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// A term is part of an expression in double. Terms are made from cursors because a
// frontend.Body has folded its constants, and because the host's instantiations of
// a template, which have no body, must be judged too.
type term struct {
	kind   termKind
	cursor libclang.Cursor
	// op is that of an operation. A compound assignment has its plain operator.
	op   libclang.BinaryOp
	args []*term
	// value is that of a literal or a narrowConstant.
	value float64
}

type termKind uint8

const (
	// ownDouble is a double whatever the literals are, such as a variable or a written cast.
	ownDouble termKind = iota
	literal
	// These three are operands that an operator widens.
	floatVariable
	otherVariable
	narrowConstant

	negation
	operation
	// choice has the two branches of a ?: as its args.
	choice
)

func isDouble(e libclang.Cursor) bool { return e.ExpressionType().Kind == libclang.DoubleType }
func isFloat(e libclang.Cursor) bool  { return e.ExpressionType().Kind == libclang.FloatType }

var plainOperators = map[libclang.BinaryOp]libclang.BinaryOp{
	libclang.OpAddAssign: libclang.OpAdd, libclang.OpSubAssign: libclang.OpSub,
	libclang.OpMulAssign: libclang.OpMul, libclang.OpDivAssign: libclang.OpDiv,
}

func isComparison(op libclang.BinaryOp) bool { return op >= libclang.OpLT && op <= libclang.OpNE }

// root is nil unless e is arithmetic in double, a comparison of doubles, or the
// update of a float with a double.
func (f *finder) root(e libclang.Cursor) *term {
	switch e.Kind {
	case libclang.CompoundAssignOperator:
		if left, right := e.Sides(); isFloat(left) && isDouble(right) {
			object := &term{kind: floatVariable, cursor: left}
			return &term{kind: operation, cursor: e, op: plainOperators[e.BinaryOp()], args: []*term{object, f.term(right)}}
		}
	case libclang.BinaryOperator, libclang.UnaryOperator, libclang.ConditionalOperator:
		if e.Kind == libclang.BinaryOperator && isComparison(e.BinaryOp()) && isDouble(cxx.Operands(e)[0]) {
			return f.operation(e)
		}
		if isDouble(e) {
			if t := f.term(e); len(t.args) > 0 {
				return t
			}
		}
	}
	return nil
}

// term describes an expression whose type is double.
func (f *finder) term(e libclang.Cursor) *term {
	for e.Kind == libclang.ParenExpr || e.Kind == libclang.UnaryOperator && e.UnaryOp() == libclang.OpPlus {
		e = e.Operand()
	}
	t := &term{cursor: e}
	switch {
	case e.IsObject():
	case e.Kind == libclang.FloatingLiteral:
		number, _ := e.Evaluate()
		t.kind, t.value = literal, number.Float
	case e.Kind == libclang.UnaryOperator && e.UnaryOp() == libclang.OpMinus:
		t.kind, t.args = negation, []*term{f.term(e.Operand())}
	case e.Kind == libclang.BinaryOperator && e.BinaryOp() >= libclang.OpMul && e.BinaryOp() <= libclang.OpSub:
		return f.operation(e)
	case e.Kind == libclang.ConditionalOperator:
		parts := e.Children()
		t.kind, t.args = choice, []*term{f.term(parts[1]), f.term(parts[2])}
	case e.Class() == libclang.ImplicitCastExpr && !isDouble(e.Operand()):
		t.kind, t.cursor = otherVariable, e.Operand()
		if number, ok := f.Constant(e); ok {
			t.kind, t.value = narrowConstant, number.Float
		} else if isFloat(t.cursor) {
			t.kind = floatVariable
		}
	}
	return t
}

func (f *finder) operation(e libclang.Cursor) *term {
	left, right := e.Sides()
	return &term{kind: operation, cursor: e, op: e.BinaryOp(), args: []*term{f.term(left), f.term(right)}}
}

// walk visits a term and all its parts, from left to right.
func (t *term) walk(visit func(*term)) {
	visit(t)
	for _, arg := range t.args {
		arg.walk(visit)
	}
}

func (t *term) count(kind termKind) (n int) {
	t.walk(func(part *term) {
		if part.kind == kind {
			n++
		}
	})
	return n
}

// constant gives a term's value now, and once its literals are floats.
func (t *term) constant() (wide float64, narrow float32, ok bool) {
	switch t.kind {
	case literal, narrowConstant:
		return t.value, float32(t.value), true
	case negation:
		wide, narrow, ok = t.args[0].constant()
		return -wide, -narrow, ok
	case operation:
		if b, narrowB, isConstant := t.args[1].constant(); isConstant && !isComparison(t.op) {
			wide, narrow, ok = t.args[0].constant()
			return apply(t.op, wide, b), apply(t.op, narrow, narrowB), ok
		}
	}
	return 0, 0, false
}

func apply[T float32 | float64](op libclang.BinaryOp, a, b T) T {
	switch op {
	case libclang.OpAdd:
		return a + b
	case libclang.OpSub:
		return a - b
	case libclang.OpMul:
		return a * b
	}
	return a / b
}
