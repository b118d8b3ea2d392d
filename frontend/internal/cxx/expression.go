package cxx

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// IsCast holds for a cast, written or implicit.
func IsCast(e libclang.Cursor) bool {
	switch e.Kind {
	case libclang.CStyleCastExpr, libclang.StaticCastExpr, libclang.DynamicCastExpr, libclang.ReinterpretCastExpr,
		libclang.ConstCastExpr, libclang.FunctionalCastExpr, libclang.AddrspaceCastExpr, libclang.BuiltinBitCastExpr:
		return true
	}
	return e.Kind == libclang.UnexposedExpr && e.Class() == libclang.ImplicitCastExpr
}

// IsDefault holds for the use of a default argument or of a member's initialiser.
func IsDefault(e libclang.Cursor) bool {
	class := e.Class()
	return class == libclang.DefaultArgExpr || class == libclang.DefaultInitExpr
}

// NamesVariableTemplate holds for a mention of an instance of one, which libclang does not expose.
func NamesVariableTemplate(e libclang.Cursor) bool {
	return e.Kind == libclang.DeclRefExpr && e.Referenced().Kind == libclang.UnexposedDecl
}

// Wrapped is the expression that e only stands for, as parentheses do. It is
// invalid if e does something of its own.
func Wrapped(e libclang.Cursor) libclang.Cursor {
	switch e.Kind {
	case libclang.ParenExpr:
		return e.Operand()
	case libclang.GenericSelectionExpr:
		return e.Selected()
	}
	switch e.Class() {
	case libclang.ExprWithCleanups:
		return e.Operand()
	case libclang.BindTemporaryExpr, libclang.RewrittenBinaryOperator, libclang.SubstNonTypeTemplateParmExpr:
		return Last(e)
	case libclang.DefaultArgExpr, libclang.DefaultInitExpr:
		return e.Default()
	case libclang.ChooseExpr:
		parts := e.Children()
		if value, _ := parts[0].Integer(); value != 0 {
			return parts[1]
		}
		return parts[2]
	}
	return libclang.Cursor{}
}

// Unwrapped takes off all that Wrapped does.
func Unwrapped(e libclang.Cursor) libclang.Cursor {
	for inner := Wrapped(e); inner.Valid(); inner = Wrapped(e) {
		e = inner
	}
	return e
}

// Bare takes off implicit casts too.
func Bare(e libclang.Cursor) libclang.Cursor {
	for e = Unwrapped(e); e.Class() == libclang.ImplicitCastExpr; {
		e = Unwrapped(e.Operand())
	}
	return e
}

// Last is a cursor's last child. Those before it may belong to a written type.
func Last(c libclang.Cursor) libclang.Cursor {
	if children := c.Children(); len(children) > 0 {
		return children[len(children)-1]
	}
	return libclang.Cursor{}
}

// Operands lists the expressions that e may evaluate, the unwritten ones too.
func Operands(e libclang.Cursor) []libclang.Cursor {
	if inner := Wrapped(e); inner.Valid() {
		return []libclang.Cursor{inner}
	}
	var operands []libclang.Cursor
	switch {
	case IsCast(e) || e.Kind == libclang.UnaryOperator || e.Class() == libclang.MemberExpr:
		return []libclang.Cursor{e.Operand()}
	case e.Kind == libclang.BinaryOperator || e.Kind == libclang.CompoundAssignOperator || e.Kind == libclang.ArraySubscriptExpr:
		left, right := e.Sides()
		return []libclang.Cursor{left, right}
	case e.Kind == libclang.DeclRefExpr || e.Kind == libclang.UnaryExpr || e.Kind == libclang.RequiresExpr || e.Kind == libclang.ConceptSpecializationExpr:
		return nil
	case e.Class() == libclang.MaterializeTemporaryExpr:
		initializer, _ := e.Materialized()
		return []libclang.Cursor{initializer}
	case e.Kind == libclang.InitListExpr || e.Kind == libclang.ParenListInitExpr:
		operands = append(e.Elements(), e.Filler())
	case e.Class() == libclang.ConstructExpr:
		operands = e.Arguments()
	case e.Kind == libclang.LambdaExpr:
		operands = e.CaptureInitializers(len(e.ExpressionType().Fields()))
	default:
		operands = e.Children()
	}
	return slices.DeleteFunc(operands, func(c libclang.Cursor) bool { return !c.Kind.IsExpression() })
}

// Find gives the first cursor that passes a test among c and all that is written
// inside it, or an invalid one.
func Find(c libclang.Cursor, test func(libclang.Cursor) bool) libclang.Cursor {
	if test(c) {
		return c
	}
	for _, child := range c.Children() {
		if found := Find(child, test); found.Valid() {
			return found
		}
	}
	return libclang.Cursor{}
}

// HasCall reports whether a call is written anywhere in an expression.
func HasCall(e libclang.Cursor) bool {
	return Find(e, func(c libclang.Cursor) bool { return c.Kind == libclang.CallExpr }).Valid()
}

// Body is a function definition's outermost statement.
func Body(function libclang.Cursor) libclang.Cursor {
	if body := Last(function); body.Kind.IsStatement() {
		return body
	}
	return libclang.Cursor{}
}

// WithInitializer is the declaration of a variable that has its initialiser, if
// the unit has one. A class may give one to a member that it does not define.
func WithInitializer(variable libclang.Cursor) (libclang.Cursor, bool) {
	if variable.Kind == libclang.ParmDecl {
		return variable, false
	}
	if variable.Initializer().Valid() {
		return variable, true
	}
	for _, declaration := range []libclang.Cursor{variable.Definition(), variable.First()} {
		if declaration.Valid() && declaration.Initializer().Valid() {
			return declaration, true
		}
	}
	return variable, false
}
