package dialect

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBuiltinIsComplete(t *testing.T) {
	s := Builtin().Spec()
	assert.Len(t, s.Types, 26)
	assert.Len(t, s.Methods, 32)
	assert.Len(t, s.Math, 18)
}

func BenchmarkLoadBuiltin(b *testing.B) {
	for b.Loop() {
		loadBuiltin()
	}
}
