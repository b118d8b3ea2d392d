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

// HostNumberIn finds a part of a folded expression whose type no device has, or gives
// an invalid cursor. icpx rejects that part, unless it is only a cast of a literal.
func HostNumberIn(e libclang.Cursor) libclang.Cursor {
	if e.Kind == libclang.UnaryExpr || e.Kind == libclang.CallExpr || isCastLiteral(e) {
		return libclang.Cursor{}
	}
	if isHostNumber(e) {
		return e
	}
	for _, operand := range Operands(e) {
		if found := HostNumberIn(operand); found.Valid() {
			return found
		}
	}
	return libclang.Cursor{}
}

func isCastLiteral(e libclang.Cursor) bool {
	if !IsCast(e) || e.Class() == libclang.ImplicitCastExpr || isHostNumber(e) {
		return false
	}
	for IsCast(e) || e.Kind == libclang.UnaryOperator {
		e = Bare(e.Operand())
	}
	return e.Kind == libclang.FloatingLiteral || e.Kind == libclang.IntegerLiteral
}

func isHostNumber(e libclang.Cursor) bool {
	k := e.ExpressionType().Kind
	return k == libclang.LongDoubleType || k == libclang.Float128Type || k == libclang.Int128Type || k == libclang.UInt128Type
}
