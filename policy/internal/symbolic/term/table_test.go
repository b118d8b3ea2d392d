package term_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

func TestATableAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var table term.Table[int]
	for _, spread := range []int64{10, 1 << 12, 1 << 62} {
		want := map[int64]int{}
		table.Clear()
		for range 3000 {
			key := random.Int64N(spread) - spread/2
			require.Equal(t, want[key], table.Get(key))
			want[key]++
			*table.At(key)++
		}
		isEven := func(n int) bool { return n%2 == 0 }
		table.DeleteFunc(isEven)
		maps.DeleteFunc(want, func(_ int64, n int) bool { return isEven(n) })
		require.Equal(t, len(want), table.Len())
		for key, value := range want {
			require.Equal(t, value, table.Get(key))
		}
	}
}
