package solve

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

func TestFoldingLanesIsFoldingEach(t *testing.T) {
	operands := []Lanes{{0, 1, 37, 1 << 40}, {-9, 3, math.MinInt64, math.MaxInt64}, {0}, {1}, {8}, {32}, {-4}, {7}}
	for _, op := range []term.Op{
		term.Product, term.Divide, term.DivideUnsigned, term.Remainder, term.RemainderUnsigned, term.BitAnd, term.BitXor, term.Less, term.LessUnsigned, term.WrapSigned,
	} {
		for _, x := range operands {
			for _, y := range operands {
				if op == term.WrapSigned && (len(y) > 1 || y[0] <= 0) {
					continue
				}
				out := make(Lanes, max(len(x), len(y)))
				fold(op, out, x, y)
				for i := range out {
					require.Equal(t, term.Fold(op, x.At(i), y.At(i)), out[i], "%v of %v and %v", op, x, y)
				}
			}
		}
	}
}
