package extract_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/syclcheck/syclcheck/frontend/frontendtest"
)

func TestUnseenCodeGetsACaveat(t *testing.T) {
	const declarations = `#include <sycl/sycl.hpp>
int wide(int x) { return x * 0.1; }
void release(int **p) { **p = wide(**p); }
enum Mode { fast };
struct Computed { int level : 4 = wide(3); };
struct Plain { int level : 4 = -3; bool on : 1 {true}; Mode mode : 2 = Mode::fast; int none : 2 {}; };
`
	const bitField = "the default initialiser of the bit-field 'Computed::level' was not checked"
	for body, want := range map[string][]string{
		"Computed c;":    {bitField},
		"Computed c{};":  {bitField},
		"Computed c{1};": nil,
		"Plain a, b{};":  nil,
		"[[gnu::cleanup(release)]] int *owned = p;": {"the function in the cleanup attribute of 'owned' was not checked"},
		"[[maybe_unused]] int *plain = p;":          nil,
	} {
		unit := frontendtest.Parse(t, declarations+"SYCL_EXTERNAL void f(int *p) { "+body+" }\n", "-std=c++20")
		assert.Equal(t, want, unit.Caveats, body)
	}
}
