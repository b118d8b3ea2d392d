package sema

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// Named gives the function or field that a constant pointer or reference names: a
// plain name, a template argument, or a part of a constexpr variable. It is invalid
// if that is known only at run time, or was not worked out.
func (a *Analyzer) Named(e libclang.Cursor) libclang.Cursor {
	e = cxx.Bare(e)
	switch e.Kind {
	case libclang.UnaryOperator:
		switch op, operand := e.UnaryOp(), e.Operand(); {
		case op == libclang.OpAddrOf && e.ExpressionType().Kind == libclang.MemberPointerType:
			return operand.Referenced()
		case op == libclang.OpAddrOf || op == libclang.OpDeref || op == libclang.OpPlus:
			return a.Named(operand)
		}
	case libclang.StaticCastExpr, libclang.CStyleCastExpr, libclang.FunctionalCastExpr:
		if operand := e.Operand(); cxx.SameType(operand.ExpressionType(), e.ExpressionType()) {
			return a.Named(operand)
		}
	case libclang.ConditionalOperator:
		parts := e.Children()
		if value, constant := a.Condition(parts[0]); constant && value != 0 {
			return a.Named(parts[1])
		} else if constant {
			return a.Named(parts[2])
		}
	case libclang.DeclRefExpr:
		if target := e.Referenced(); target.Kind.IsFunction() {
			return target
		}
	}
	value := a.valueOf(e)
	if value.Kind() == libclang.AddressValue {
		if target, _, _ := value.Address(); target.Kind.IsFunction() {
			return target
		}
	} else if value.Kind() != libclang.NoValue && e.ExpressionType().Kind == libclang.MemberPointerType {
		return value.Member()
	}
	return libclang.Cursor{}
}

// valueOf follows fields and constant subscripts into what clang has evaluated.
func (a *Analyzer) valueOf(e libclang.Cursor) libclang.Value {
	switch e = cxx.Unwrapped(e); {
	case e.Class() == libclang.ImplicitCastExpr:
		if kind := e.CastKind(); kind != libclang.DerivedToBase && kind != libclang.UncheckedDerivedToBase {
			return a.valueOf(e.Operand())
		}
	case e.Kind == libclang.ArraySubscriptExpr:
		array, position := e.Sides()
		index, constant := a.Condition(position)
		if value := a.valueOf(array); constant && index >= 0 && value.Kind() == libclang.ArrayValue {
			if first, _ := value.Elements(); int(index) < len(first) {
				return first[index]
			}
		}
	case e.Kind == libclang.DeclRefExpr || e.Kind == libclang.MemberRefExpr:
		target := e.Referenced()
		if target.Kind == libclang.FieldDecl && e.Class() == libclang.MemberExpr {
			if value, owner := a.valueOf(e.Operand()), a.Owner(target); value.Kind() == libclang.StructValue {
				return value.Members()[len(owner.Bases)+owner.FieldIndex(target)]
			}
		} else if target.IsParameterObject() {
			return target.Value()
		} else if target.IsVariable() {
			if variable, initialised := cxx.WithInitializer(target); initialised &&
				(variable.IsConstexpr() || cxx.NonReference(variable.DeclaredType()).Kind == libclang.FunctionProtoType) {
				return variable.Value()
			}
		}
	}
	return libclang.Value{}
}

// IsDispatched reports whether a call of a virtual method on an object needs the
// virtual table.
func (a *Analyzer) IsDispatched(method, object libclang.Cursor) bool {
	if !method.IsVirtual() || slices.Contains(a.Attributes(method), "final") {
		return false
	}
	object = cxx.Bare(object)
	class := object.ExpressionType()
	switch {
	case class.Kind == libclang.PointerType:
		class = class.Pointee()
	case object.Class() == libclang.MaterializeTemporaryExpr:
		return false
	case object.Kind == libclang.DeclRefExpr || object.Kind == libclang.MemberRefExpr:
		// The class of a whole variable or field is known.
		if named := object.Referenced(); (named.IsVariable() || named.Kind == libclang.FieldDecl) && named.DeclaredType().Kind == libclang.RecordType {
			return false
		}
	}
	return !slices.Contains(a.Attributes(class.Declaration()), "final")
}
