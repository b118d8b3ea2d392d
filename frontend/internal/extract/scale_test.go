package extract_test

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend/reader"
)

// processorTime, unlike the clock, does not count what other tests are doing.
func processorTime(t *testing.T) time.Duration {
	var usage syscall.Rusage
	require.NoError(t, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func TestTheWalkIsLinear(t *testing.T) {
	// Each step has the number of the one before it, and its own.
	for name, shape := range map[string]struct{ first, step, last string }{
		"roots": {"", `struct S%[2]d { template <class T> S%[2]d(T) {} }; struct A%[2]d { S%[2]d s; };
			template <class T> T h%[2]d(T x) { return x * 0.5; }
			[[sycl::device_has()]] SYCL_EXTERNAL void f%[2]d(float *p) { A%[2]d a{%[1]d}; p[0] = h%[2]d(p[1]); }`, "// %d"},
		"calls":   {"int f0(int x) { return x; }", "int f%[2]d(int x) { return x ? f%[1]d(x) : f%[2]d(1); }", "SYCL_EXTERNAL void f() { f%d(1); }"},
		"members": {"struct T0 { double d = 0; };", "struct T%[2]d { T%[1]d t; };", "SYCL_EXTERNAL void f() { T%d a, b = a; a = b; }"},
	} {
		t.Run(name, func(t *testing.T) {
			cost := func(n int) (spent time.Duration) {
				lines := []string{shape.first}
				for i := range n {
					lines = append(lines, fmt.Sprintf(shape.step, i, i+1))
				}
				source := strings.Join(append(lines, fmt.Sprintf(shape.last, n)), "\n")
				result, err := read(t, write(t, t.TempDir(), "test.cpp", source), "builtin", false, reader.Observer{Stage: func(stage string) func() {
					start := processorTime(t)
					return func() {
						if stage == "walk" {
							spent = processorTime(t) - start
						}
					}
				}})
				require.NoError(t, err)
				require.Greater(t, len(result.Unit.Functions)+len(result.Unit.Types), n)
				return spent
			}
			// Quadratic growth would give a hundred.
			assert.Less(t, cost(2000), 35*cost(200))
		})
	}
}
