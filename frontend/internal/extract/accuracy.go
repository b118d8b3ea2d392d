package extract

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// Under -ffp-accuracy, icpx turns some math calls into intrinsics, and gives
// their caller an internal aspect. The lists are those measured with 2025.3.
// Other functions, sycl::sin among them, reach the device library unchanged.

// accuracyLevels have the aspects -1 to -5.
var accuracyLevels = []string{"high", "medium", "low", "sycl", "cuda"}

var (
	// Any function that has one of these names is replaced.
	replacedByName = strings.Fields("sqrt rsqrt exp10 fadd fsub fmul fdiv frem")
	// These C functions are, and so are their float and __builtin_ forms.
	replacedBuiltins = strings.Fields("acos asin atan atan2 cos cosh exp exp2 log log10 log2 pow sin sinh sqrt tan tanh")
	// These are too, but not as __builtin_.
	replacedFunctions = strings.Fields("acosh asinh atanh erf erfc expm1 hypot ldexp log1p")
)

// accuracy is a parsed -ffp-accuracy. The zero value asks for none.
type accuracy struct {
	aspect int
	// only lists the functions that it applies to, or is nil for all.
	only []string
}

func parseAccuracy(setting string) accuracy {
	level, functions, some := strings.Cut(setting, ":")
	a := accuracy{aspect: -1 - slices.Index(accuracyLevels, level)}
	if some {
		a.only = strings.Split(strings.Trim(functions, "[]"), ",")
	}
	return a
}

// noteMathCall adds the accuracy's aspect if the compiler replaces a call.
func (b *body) noteMathCall(callee libclang.Cursor) {
	if b.accuracy.aspect == 0 || callee.Kind != libclang.FunctionDecl {
		return
	}
	name, builtin := strings.CutPrefix(callee.Spelling(), "__builtin_")
	if b.accuracy.only != nil && !slices.Contains(b.accuracy.only, name) {
		return
	}
	in := func(list []string) bool {
		return slices.Contains(list, name) || slices.Contains(list, strings.TrimSuffix(name, "f"))
	}
	params := callee.Type().Params()
	scalar := len(params) > 0 && params[0].Kind.IsFloat()
	if !builtin && slices.Contains(replacedByName, name) && (scalar || b.accuracy.only != nil) ||
		builtin && in(replacedBuiltins) ||
		(in(replacedBuiltins) || in(replacedFunctions)) && callee.Mangling() == name {
		b.needAccuracy()
	}
}

// noteDivision adds the accuracy's aspect for a division of floats.
func (b *body) noteDivision(op libclang.BinaryOp, divisor *node) {
	if b.accuracy.aspect != 0 && b.accuracy.only == nil && (op == libclang.OpDiv || op == libclang.OpDivAssign) &&
		divisor.typ().Kind == libclang.FloatType {
		b.needAccuracy()
	}
}

func (b *body) needAccuracy() {
	if !b.dead && !slices.Contains(b.fn.Aspects, b.accuracy.aspect) {
		b.fn.Aspects = append(b.fn.Aspects, b.accuracy.aspect)
	}
}
