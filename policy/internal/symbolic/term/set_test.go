package term

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestASetThatIsUsedAgainIsEmpty(t *testing.T) {
	b := NewBuilder()
	once := b.Int(7)
	for use := range 2 * math.MaxUint16 {
		s := NewSet()
		require.False(t, s.Has(once), use)
		require.True(t, s.Add(b.One), use)
		require.False(t, s.Add(b.One), use)
		if use == 0 {
			s.Add(once)
		}
		s.Release()
	}
}
