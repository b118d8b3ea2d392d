package promotion

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// This file recognises the expressions that are in double on purpose. The values of
// the variables are not known, so it goes by the constants and the shape.

// constantsSurvive requires of each literal that it survives as a float, and of
// arithmetic on constants that it loses only the last few bits.
func constantsSurvive(root *term) bool {
	const tolerance = 0x1p-21
	survive := true
	root.walk(func(t *term) {
		if wide, narrow, ok := t.constant(); ok {
			survive = survive && math.Abs(float64(narrow)-wide) <= tolerance*math.Abs(wide) && (t.kind != literal || survivesAsFloat(wide))
		}
	})
	return survive
}

// survivesAsFloat refuses a number that a float would turn into zero, infinity, or the
// round number that it was written to differ from, as 0.99999999 is from 1.
func survivesAsFloat(value float64) bool {
	const smallestNormal = 0x1p-126
	if size := math.Abs(value); value != 0 && (size < smallestNormal || size > math.MaxFloat32) {
		return false
	}
	if value == math.Trunc(value) && math.Abs(value) < 1<<53 && digits(value, 64) > 7 {
		return float64(float32(value)) == value // such as 4294967295.0, which must not grow
	}
	const roundDigits = 4
	return digits(value, 32) > roundDigits || digits(value, 32) == digits(value, 64)
}

// digits counts those of the shortest decimal that gives the number at a width.
func digits(value float64, bits int) int {
	mantissa, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(value), 'e', -1, bits), "e")
	return len(strings.Replace(mantissa, ".", "", 1))
}

// comparesAlike requires of a variable and a constant that every float gives the same
// answer as before. Computed values may be ordered, but their equality rests on the last bit.
func comparesAlike(t *term) bool {
	isOrder := t.op != libclang.OpEQ && t.op != libclang.OpNE
	for side, arg := range t.args {
		wide, narrow, ok := arg.constant()
		if !ok || t.args[1-side].kind != floatVariable {
			continue
		}
		// x < c and x >= c keep their answers if c is rounded up, and the other two if it is rounded down.
		up := (t.op == libclang.OpLT || t.op == libclang.OpGE) == (side == 1)
		return float64(narrow) == wide || isOrder && narrow == float32(wide) && up == (float64(narrow) > wide)
	}
	// An order is the sign of a difference, which a small term may be there to tip.
	difference := termsOf(&term{kind: operation, op: libclang.OpSub, args: t.args})
	hasMargin := slices.ContainsFunc(t.args, func(side *term) bool {
		return side.isSum() && slices.ContainsFunc(termsOf(side).constants(), func(c float64) bool { return math.Abs(c) < 1.0/maxOffset })
	})
	return isOrder && isWellScaled(t) && !hasMargin && difference.keepsDigits()
}

const (
	// maxScaleBits bounds how far the factors of an expression may move a value on the
	// way, as a power of two. That leaves two thirds of a float's range to the data.
	maxScaleBits = 40
	// maxOffset bounds a term that is added on the way, and so the digits that it rounds off.
	maxOffset = 1 << 12
)

func (t *term) isSum() bool { return t.op == libclang.OpAdd || t.op == libclang.OpSub }

// isWellScaled reports whether the intermediate results need neither the range nor the
// digits of a double. One operation has none: its result is rounded to float anyway.
func isWellScaled(root *term) bool {
	operations, scaleBits, sound := 0, 0.0, true
	var inspect func(t *term)
	inspect = func(t *term) {
		if t.kind == operation {
			operations++
		}
		for _, arg := range t.args {
			switch value, _, ok := arg.constant(); {
			case !ok:
				inspect(arg)
			case t.isSum() && t != root:
				sound = sound && math.Abs(value) <= maxOffset
			case (t.op == libclang.OpMul || t.op == libclang.OpDiv || t.kind == choice) && value != 0:
				scaleBits += math.Abs(math.Log2(math.Abs(value)))
			}
		}
		if t.isSum() {
			sound = sound && termsOf(t).keepsDigits()
		}
	}
	inspect(root)
	return operations <= 1 || sound && scaleBits <= maxScaleBits
}

// A sum is the terms that are added, and those that are taken away.
type sum struct{ added, taken []*term }

func termsOf(t *term) sum {
	switch {
	case t.kind == negation:
		inner := termsOf(t.args[0])
		return sum{inner.taken, inner.added}
	case !t.isSum():
		return sum{added: []*term{t}}
	}
	left, right := termsOf(t.args[0]), termsOf(t.args[1])
	if t.op == libclang.OpSub {
		right = sum{right.taken, right.added}
	}
	return sum{append(left.added, right.added...), append(left.taken, right.taken...)}
}

func (s sum) keepsDigits() bool { return !s.cancels() && !s.losesAConstant() && !s.addsIntegers() }

// constants gives the constant terms other than zero, with their signs.
func (s sum) constants() []float64 {
	var values []float64
	for i, t := range slices.Concat(s.added, s.taken) {
		if value, _, ok := t.constant(); ok && value != 0 {
			if i >= len(s.added) {
				value = -value
			}
			values = append(values, value)
		}
	}
	return values
}

// cancels reports a sum that adds a term and takes it away again, which does nothing but round.
func (s sum) cancels() bool {
	return slices.ContainsFunc(s.added, func(a *term) bool {
		return slices.ContainsFunc(s.taken, func(b *term) bool { return same(a.cursor, b.cursor) })
	})
}

// losesAConstant reports two constants that nearly cancel, or of which one swamps the other.
func (s sum) losesAConstant() bool {
	values := s.constants()
	for i, a := range values {
		for _, b := range values[:i] {
			if min(math.Abs(a), math.Abs(b), math.Abs(a+b))*maxOffset < max(math.Abs(a), math.Abs(b)) {
				return true
			}
		}
	}
	return false
}

// addsIntegers reports a sum with several integer variables that no float scales, such as
// "1.0 * end - start". It is exact in double, and may lose every digit in float.
func (s sum) addsIntegers() bool {
	integers := 0
	for _, t := range slices.Concat(s.added, s.taken) {
		if t.count(floatVariable) == 0 && t.count(otherVariable) > 0 {
			integers++
		}
	}
	return integers > 1
}

// same reports whether two expressions are written alike.
func same(a, b libclang.Cursor) bool {
	a, b = cxx.Bare(a), cxx.Bare(b)
	if a.Kind != b.Kind || a.Spelling() != b.Spelling() || a.Kind == libclang.UnaryOperator && a.UnaryOp() != b.UnaryOp() {
		return false
	}
	if a.Kind == libclang.IntegerLiteral || a.Kind == libclang.FloatingLiteral {
		x, _ := a.Evaluate()
		y, _ := b.Evaluate()
		return x == y
	}
	return slices.EqualFunc(cxx.Operands(a), cxx.Operands(b), same)
}
