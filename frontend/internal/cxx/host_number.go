package cxx

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

var longDoubleMath = strings.Fields(`ceill copysignl cosl exp2l expl fabsl floorl fmal fmaxl fminl fmodl
	log10l log2l logl lroundl powl rintl roundl sinl sqrtl truncl`)

// HostMath gives the hazard of a built-in that icpx rejects in device code by its
// name, even where long double is a double.
func HostMath(builtin string) (kind frontend.HazardKind, rejected bool) {
	name, isBuiltin := strings.CutPrefix(builtin, "__builtin_")
	if name == "lround" || name == "lroundf" {
		return frontend.RoundToLong, isBuiltin
	}
	return frontend.LongDouble, isBuiltin && slices.Contains(longDoubleMath, name)
}

// HostNumberIn finds the first part of a folded expression that HostNumberAt rejects.
// The cursor is invalid if there is none.
func HostNumberIn(e libclang.Cursor) (libclang.Cursor, libclang.Type) {
	return hostNumberAmong(e, func(libclang.Cursor) bool { return true })
}

// RebuiltHostNumberIn is HostNumberIn for the parts that clang builds again when it
// instantiates an expression with nothing dependent in it.
func RebuiltHostNumberIn(e libclang.Cursor) (libclang.Cursor, libclang.Type) {
	return hostNumberAmong(e, func(part libclang.Cursor) bool {
		return NamesVariableTemplate(part) || part.Kind == libclang.BinaryOperator ||
			part.Class() == libclang.OperatorCallExpr || part.Class() == libclang.ConstructExpr
	})
}

func hostNumberAmong(e libclang.Cursor, checked func(libclang.Cursor) bool) (part libclang.Cursor, number libclang.Type) {
	if IsDefault(e) || e.Kind == libclang.CallExpr && e.Referenced().IsImmediate() {
		return part, number
	}
	if checked(e) {
		part, number = HostNumberAt(e)
	}
	for _, operand := range Operands(e) {
		if !part.Valid() {
			part, number = hostNumberAmong(operand, checked)
		}
	}
	return part, number
}

// HostNumberAt finds where e itself has a number that no device has. icpx checks the
// type of a name, a callee's signature and the operands of a binary operator, so a
// literal that is only converted is legal. The cursor is invalid if there is none.
func HostNumberAt(e libclang.Cursor) (libclang.Cursor, libclang.Type) {
	switch e.Kind {
	case libclang.DeclRefExpr, libclang.MemberRefExpr:
		if t := e.ExpressionType(); IsHostNumber(t) {
			return e, t
		}
	case libclang.CallExpr:
		if callee := e.Referenced(); callee.Kind.IsFunction() && !callee.IsImmediate() {
			signature := append(callee.Type().Params(), callee.ResultType())
			if i := slices.IndexFunc(signature, IsHostNumber); i >= 0 {
				return e, signature[i]
			}
		}
	case libclang.BinaryOperator, libclang.CompoundAssignOperator:
		for _, operand := range Operands(e) {
			if t := Bare(operand).ExpressionType(); IsHostNumber(t) {
				return operand, t
			}
		}
	}
	return libclang.Cursor{}, libclang.Type{}
}

// IsHostNumber holds for long double and the 128-bit types, which no device has.
func IsHostNumber(t libclang.Type) bool {
	return t.Kind == libclang.LongDoubleType || t.Kind == libclang.Float128Type ||
		t.Kind == libclang.Int128Type || t.Kind == libclang.UInt128Type
}
