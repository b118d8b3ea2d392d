package term

import (
	"math"
	"math/bits"
)

// Fold computes a binary operation on integers. It gives 0 for a division by zero.
func Fold(op Op, x, y int64) int64 {
	switch op {
	case Product:
		return x * y
	case BitAnd, And:
		return x & y
	case BitOr:
		return x | y
	case BitXor:
		return x ^ y
	case ShiftLeft:
		return x << (y & 63)
	case ShiftRight:
		return x >> (y & 63)
	case ShiftRightUnsigned:
		return int64(uint64(x) >> (y & 63))
	case Less:
		return Truth(x < y)
	case LessUnsigned:
		return Truth(uint64(x) < uint64(y))
	case Wrap:
		return x & (1<<y - 1)
	case WrapSigned:
		return x << (64 - y) >> (64 - y)
	}
	switch {
	case y == 0:
		return 0
	case op == Divide:
		return x / y
	case op == Remainder:
		return x % y
	case op == DivideUnsigned:
		return int64(uint64(x) / uint64(y))
	}
	return int64(uint64(x) % uint64(y))
}

// Truth is 1 or 0.
func Truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func (b *Builder) binary(op Op, x, y *Term, bounds interval) *Term {
	if x, y = x.Plain(), y.Plain(); x.Op == Constant && y.Op == Constant {
		return b.Int(Fold(op, x.Value, y.Value))
	}
	return b.intern(shape{Op: op, Args: []*Term{x, y}, Min: bounds.min, Max: bounds.max})
}

func isPowerOfTwo(n int64) bool { return n > 0 && n&(n-1) == 0 }

// splitMultiples writes x as divisor*quotient + rest, for a positive constant divisor.
func (b *Builder) splitMultiples(x *Term, divisor int64) (quotient, rest *Term) {
	multiples, others := polynomialOf(x).partition(func(m monomial) bool { return m.coefficient%divisor == 0 })
	others.constant = (others.constant%divisor + divisor) % divisor
	multiples.constant = polynomialOf(x).constant - others.constant
	return b.exactQuotient(b.sum(multiples), b.Int(divisor)), b.sum(others)
}

// Divide rounds towards zero.
func (b *Builder) Divide(x, y *Term, unsigned bool) *Term {
	x, y = x.Plain(), y.Plain()
	// An unsigned difference may have wrapped, and is then no multiple of what its terms are.
	if exact := b.exactQuotient(x, y); exact != nil && (!unsigned || x.Min >= 0 || !hasNegativePart(x)) {
		return exact
	}
	switch divisor, constant := y.Constant(); {
	case x.Min >= 0 && constant && divisor > 0:
		quotient, rest := b.splitMultiples(x, divisor)
		switch {
		case rest.interval().within(0, divisor-1):
			return quotient
		case rest != x && rest.Min >= 0:
			return b.Add(quotient, b.Divide(rest, y, false))
		case x.Op == Divide && x.Args[0].Min >= 0 && x.Args[1].IsConstant() && x.Args[1].Min > 0 && magnitude(x.Args[1].interval())+magnitude(y.interval()) < 62:
			return b.Divide(x.Args[0], b.Int(divisor*x.Args[1].Min), false)
		}
		return b.binary(Divide, x, y, interval{x.Min / divisor, x.Max / divisor})
	case x.Min >= 0 && y.Min >= 0:
		return b.binary(Divide, x, y, interval{0, x.Max})
	case unsigned && x.Min >= 0:
		return b.binary(DivideUnsigned, x, y, interval{0, x.Max})
	case unsigned && y.Min > 1:
		return b.binary(DivideUnsigned, x, y, interval{0, int64(math.MaxUint64 / uint64(y.Min))})
	case unsigned:
		return b.binary(DivideUnsigned, x, y, anyValue)
	case y.Min > 0:
		return b.binary(Divide, x, y, interval{x.Min / y.Min, max(x.Max, 0) / y.Min})
	}
	return b.binary(Divide, x, y, x.interval().times(interval{-1, 1}))
}

func hasNegativePart(x *Term) bool {
	p := polynomialOf(x)
	negative, _ := p.partition(func(m monomial) bool { return m.coefficient < 0 })
	return p.constant < 0 || len(negative.monomials) > 0
}

// Remainder has the sign of x.
func (b *Builder) Remainder(x, y *Term, unsigned bool) *Term {
	x, y = x.Plain(), y.Plain()
	switch divisor, constant := y.Constant(); {
	case constant && isPowerOfTwo(divisor) && (unsigned || x.Min >= 0):
		return b.Wrap(x, int64(bits.TrailingZeros64(uint64(divisor))), false)
	case b.exactQuotient(x, y) != nil && (!unsigned || x.Min >= 0 || !hasNegativePart(x)):
		return b.Zero
	case x.Min >= 0 && (x.Max < y.Min || x.below == y):
		return x
	case x.Min >= 0 && y.Min >= 0:
		return b.binary(Remainder, x, y, interval{0, min(x.Max, max(y.Max-1, 0))})
	case unsigned && y.Min >= 0:
		return b.binary(RemainderUnsigned, x, y, interval{0, max(y.Max-1, 0)})
	case unsigned && x.Min >= 0:
		return b.binary(RemainderUnsigned, x, y, interval{0, x.Max})
	case unsigned:
		return b.binary(RemainderUnsigned, x, y, anyValue)
	case y.Min > 0:
		return b.binary(Remainder, x, y, interval{1 - y.Max, y.Max - 1})
	}
	return b.binary(Remainder, x, y, interval{min(x.Min, 0), max(x.Max, 0)})
}

// Wrap keeps the lowest bits of a value.
func (b *Builder) Wrap(x *Term, width int64, signed bool) *Term {
	if x = x.Plain(); width >= 64 {
		return x
	}
	op, bounds := Wrap, interval{0, 1<<width - 1}
	if signed {
		op, bounds = WrapSigned, interval{-1 << (width - 1), 1<<(width-1) - 1}
	}
	if x.interval().within(bounds.min, bounds.max) {
		return x
	}
	// What is lost in the end need not be dropped before, nor computed at all.
	p := polynomialOf(x)
	kept := polynomial{constant: Fold(WrapSigned, p.constant, max(width, 1))}
	for _, m := range p.monomials {
		if m.coefficient&(1<<width-1) == 0 {
			continue
		}
		if (m.term.Op == Wrap || m.term.Op == WrapSigned) && m.term.Value+int64(bits.TrailingZeros64(uint64(m.coefficient))) >= width {
			m.term = m.term.Args[0]
		}
		kept = kept.plus(polynomialOf(m.term), m.coefficient)
	}
	switch x = b.sum(kept); {
	case x.interval().within(bounds.min, bounds.max):
		return x
	case x.Op == Constant:
		return b.Int(Fold(op, x.Value, width))
	}
	return b.intern(shape{Op: op, Value: width, Args: []*Term{x}, Min: bounds.min, Max: bounds.max})
}

// Fit converts an integer to a type.
func (b *Builder) Fit(x *Term, t Type) *Term {
	switch t.Kind {
	case Bool:
		return b.IsTrue(x)
	case Signed, Unsigned:
		return b.Wrap(x, 8*t.Bytes, t.Kind == Signed)
	}
	return x
}

// ShiftLeft is x << count.
func (b *Builder) ShiftLeft(x, count *Term) *Term {
	if n, constant := count.Constant(); constant {
		return b.Times(x, 1<<(n&63))
	} else if count.interval().within(0, 62) {
		return b.binary(ShiftLeft, x, count, x.interval().times(interval{1, 1 << count.Max}))
	}
	return b.binary(ShiftLeft, x, count, anyValue)
}

// ShiftRight is x >> count.
func (b *Builder) ShiftRight(x, count *Term, unsigned bool) *Term {
	switch n, constant := count.Constant(); {
	case constant && n >= 0 && n < 63 && (unsigned || x.Min >= 0):
		return b.Divide(x, b.Int(1<<n), unsigned)
	case unsigned && x.Min < 0:
		return b.binary(ShiftRightUnsigned, x, count, anyValue)
	case constant:
		return b.binary(ShiftRight, x, count, interval{x.Min >> (n & 63), x.Max >> (n & 63)})
	}
	return b.binary(ShiftRight, x, count, interval{min(x.Min, 0), max(x.Max, 0)})
}

// ordered puts a constant last, and otherwise the older term first.
func ordered(x, y *Term) (*Term, *Term) {
	if x, y = x.Plain(), y.Plain(); x.Op == Constant || y.Op != Constant && y.ID < x.ID {
		return y, x
	}
	return x, y
}

// BitAnd is x & y.
func (b *Builder) BitAnd(x, y *Term) *Term {
	x, y = ordered(x, y)
	switch mask, constant := y.Constant(); {
	case x == y || y.Is(-1):
		return x
	case x.isCondition() && y.isCondition():
		return b.And(x, y)
	case constant && isPowerOfTwo(mask+1):
		return b.Wrap(x, int64(bits.Len64(uint64(mask))), false)
	case constant && mask < 0 && isPowerOfTwo(-mask) && x.Min < 0:
		return b.Subtract(x, b.BitAnd(x, b.Int(^mask)))
	case constant && x.Min >= 0 && ^mask&(1<<magnitude(x.interval())-1) == mask&-mask-1: // It clears only the lowest bits.
		return b.Times(b.Divide(x, b.Int(mask&-mask), false), mask&-mask)
	case x.Min >= 0 && y.Min >= 0:
		return b.binary(BitAnd, x, y, interval{0, min(x.Max, y.Max)})
	case x.Min >= 0:
		return b.binary(BitAnd, x, y, interval{0, x.Max})
	case y.Min >= 0:
		return b.binary(BitAnd, x, y, interval{0, y.Max})
	}
	return b.binary(BitAnd, x, y, bitwiseBounds(x, y))
}

func bitwiseBounds(x, y *Term) interval {
	width := max(magnitude(x.interval()), magnitude(y.interval()))
	if width >= 63 {
		return anyValue
	} else if x.Min >= 0 && y.Min >= 0 {
		return interval{0, 1<<width - 1}
	}
	return interval{-1 << width, 1<<width - 1}
}

// BitXor is x ^ y.
func (b *Builder) BitXor(x, y *Term) *Term {
	switch x, y = ordered(x, y); {
	case x == y:
		return b.Zero
	case y.Is(0):
		return x
	}
	return b.binary(BitXor, x, y, bitwiseBounds(x, y))
}

// BitOr is x | y.
func (b *Builder) BitOr(x, y *Term) *Term {
	switch x, y = ordered(x, y); {
	case x == y || y.Is(0):
		return x
	case x.isCondition() && y.isCondition():
		return b.Or(x, y)
	}
	return b.binary(BitOr, x, y, bitwiseBounds(x, y))
}
