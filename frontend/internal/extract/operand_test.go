package extract_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/frontendtest"
)

func TestOperands(t *testing.T) {
	u := frontendtest.Parse(t, include+`
struct S { void m(); };
void take(S *);
int number(int);
SYCL_EXTERNAL void pointers(S *p, S **pp) { p->m(); (*p).m(); p[1].m(); (**pp).m(); }
SYCL_EXTERNAL void address() { S s; take(&s); }
SYCL_EXTERNAL void assigned(int kept, int x, int *p) { number(x); x = 2; *p = 1; number(kept); }
SYCL_EXTERNAL int once(int x) { return number(x); }
SYCL_EXTERNAL int twice(int x) { if (x) return number(x); return x; }
`)
	t.Run("a pointee is its pointer with another type", func(t *testing.T) {
		f := function(t, u, "pointers")
		steps := calls(u, f, "m")
		require.Len(t, steps, 4)
		pointee := frontend.Value{Source: frontend.Parameter, Type: u.Type(f.Params[0]).Elem}
		assert.Equal(t, pointee, steps[0].Operands[0])
		assert.Equal(t, pointee, steps[1].Operands[0])
		for _, step := range steps[2:] {
			require.Equal(t, frontend.StepResult, step.Operands[0].Source)
			assert.Equal(t, frontend.Member, f.Steps[step.Operands[0].Index].Kind)
		}
	})
	t.Run("an address is its object with another type", func(t *testing.T) {
		f := function(t, u, "address")
		want := frontend.Value{Source: frontend.StepResult, Type: function(t, u, "take").Params[0]}
		assert.Equal(t, want, calls(u, f, "take")[0].Operands[0])
		assert.Equal(t, frontend.Local, f.Steps[0].Kind)
	})
	t.Run("only an assigned parameter becomes a local", func(t *testing.T) {
		f := function(t, u, "assigned")
		require.Len(t, f.Steps, 3)
		integer := f.Params[0]
		assert.True(t, f.Steps[0].Mutated)
		assert.Equal(t, []frontend.Value{{Source: frontend.Parameter, Index: 1, Type: integer}}, f.Steps[0].Operands)
		assert.Equal(t, []frontend.Value{{Source: frontend.StepResult, Type: integer}}, f.Steps[1].Operands)
		assert.Equal(t, []frontend.Value{{Source: frontend.Parameter, Type: integer}}, f.Steps[2].Operands)
	})
	t.Run("a single return names its value", func(t *testing.T) {
		assert.Equal(t, frontend.StepResult, function(t, u, "once").Returned.Source)
		assert.Equal(t, frontend.Computed, function(t, u, "twice").Returned.Source)
	})
}

func TestAFoldedCallStaysInTheFacts(t *testing.T) {
	u := frontendtest.Parse(t, include+`SYCL_EXTERNAL void f(float x) {
  sycl::float2 constant(0.5, 1.0);
  sycl::float2 varying(x, 1.0);
}`)
	steps := calls(u, function(t, u, "f"), "vec")
	require.Len(t, steps, 2)
	assert.Equal(t, []bool{true, false}, []bool{steps[0].Folded, steps[1].Folded})
}
