package term

import (
	"math"
	"math/bits"
)

// Function is an operation that can be evaluated, but not reasoned about.
type Function int64

// The functions. Those up to Round take floats and give one.
const (
	FloatAdd Function = iota
	FloatSubtract
	FloatMultiply
	FloatDivide
	FloatMinimum
	FloatMaximum
	Power
	Absolute
	Ceiling
	Floor
	SquareRoot
	Logarithm2
	Round
	FloatLess
	FloatLessOrEqual
	FloatEqual
	Truncate
	FromSigned
	FromUnsigned
	CountOnes
	BitLength
)

var floatFunctions = [...]func(x, y float64) float64{
	FloatAdd:      func(x, y float64) float64 { return x + y },
	FloatSubtract: func(x, y float64) float64 { return x - y },
	FloatMultiply: func(x, y float64) float64 { return x * y },
	FloatDivide:   func(x, y float64) float64 { return x / y },
	FloatMinimum:  math.Min,
	FloatMaximum:  math.Max,
	Power:         math.Pow,
	Absolute:      func(x, _ float64) float64 { return math.Abs(x) },
	Ceiling:       func(x, _ float64) float64 { return math.Ceil(x) },
	Floor:         func(x, _ float64) float64 { return math.Floor(x) },
	SquareRoot:    func(x, _ float64) float64 { return math.Sqrt(x) },
	Logarithm2:    func(x, _ float64) float64 { return math.Log2(x) },
	Round:         func(x, _ float64) float64 { return x },
}

// FloatBits is the scalar for a number of a floating type.
func FloatBits(value float64, t Type) int64 {
	if t.Bytes <= 4 {
		value = float64(float32(value))
	}
	return int64(math.Float64bits(value))
}

// Evaluate gives a function's result in a type.
func (f Function) Evaluate(t Type, x, y int64) int64 {
	left, right := math.Float64frombits(uint64(x)), math.Float64frombits(uint64(y))
	switch f {
	case FloatLess:
		return Truth(left < right)
	case FloatLessOrEqual:
		return Truth(left <= right)
	case FloatEqual:
		return Truth(left == right)
	case Truncate: // What is out of range is undefined, and would differ between machines.
		if least, greatest := t.Bounds(); left > float64(least)-1 && left < float64(greatest)+1 {
			return int64(left)
		}
		return 0
	case FromSigned:
		return FloatBits(float64(x), t)
	case FromUnsigned:
		return FloatBits(float64(uint64(x)), t)
	case CountOnes:
		return int64(bits.OnesCount64(uint64(x)))
	case BitLength:
		return int64(bits.Len64(uint64(x)))
	}
	return FloatBits(floatFunctions[f](left, right), t)
}

// Compute applies a function. One that takes a single operand gets it twice.
func (b *Builder) Compute(f Function, t Type, x, y *Term) *Term {
	if x, y = x.Plain(), y.Plain(); x.Op == Constant && y.Op == Constant {
		return b.Int(f.Evaluate(t, x.Value, y.Value))
	}
	s := typed(Compute, t, int64(f), x, y)
	if f == CountOnes || f == BitLength {
		s.Min, s.Max = 0, 64
	}
	return b.intern(s)
}
