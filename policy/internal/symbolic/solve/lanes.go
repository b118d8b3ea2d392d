package solve

import (
	"math/bits"
	"slices"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Lanes has a value for each work-item that is being evaluated, or one value for all.
type Lanes []int64

// At is the value for one work-item.
func (l Lanes) At(lane int) int64 { return l[min(lane, len(l)-1)] }

// Any reports whether a condition holds for some work-item.
func (l Lanes) Any() bool {
	for _, v := range l {
		if v != 0 {
			return true
		}
	}
	return false
}

func resize(l Lanes, n int) Lanes {
	if n <= cap(l) {
		return l[:n]
	}
	return slices.Grow(l[:0], n)[:n]
}

func fill(l Lanes, value int64) {
	for i := range l {
		l[i] = value
	}
}

// fold is term.Fold in each lane. The commonest operations have loops of their own.
func fold(op term.Op, out, x, y Lanes) {
	switch n := y[0]; {
	case len(out) == 1:
		out[0] = term.Fold(op, x[0], n)
	case op == term.Product:
		for i := range out {
			out[i] = x.At(i) * y.At(i)
		}
	case op == term.And || op == term.BitAnd:
		for i := range out {
			out[i] = x.At(i) & y.At(i)
		}
	case op == term.Less:
		for i := range out {
			out[i] = term.Truth(x.At(i) < y.At(i))
		}
	case op == term.WrapSigned && len(y) == 1:
		for i := range out {
			out[i] = x.At(i) << (64 - n) >> (64 - n)
		}
	case (op == term.Divide || op == term.DivideUnsigned) && len(y) == 1 && n > 0 && n&(n-1) == 0 && slices.Min(x) >= 0:
		for i, shift := 0, bits.TrailingZeros64(uint64(n)); i < len(out); i++ {
			out[i] = x.At(i) >> shift
		}
	case (op == term.Remainder || op == term.RemainderUnsigned) && len(y) == 1 && n > 0 && n&(n-1) == 0 && slices.Min(x) >= 0:
		for i := range out {
			out[i] = x.At(i) & (n - 1)
		}
	default:
		for i := range out {
			out[i] = term.Fold(op, x.At(i), y.At(i))
		}
	}
}
