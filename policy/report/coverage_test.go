package report

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func kernelsThatLack(kernels int, types ...string) Unit {
	return Unit{Kernels: slices.Repeat([]Kernel{{UndefinedTypes: types}}, kernels)}
}

func TestCoverageLooksPastTheNextType(t *testing.T) {
	today, steps := coverageSteps(&Report{Units: []Unit{
		kernelsThatLack(3), kernelsThatLack(2, "alone"), kernelsThatLack(10, "x", "y"), kernelsThatLack(1, "y"),
	}})
	assert.Equal(t, 3, today)
	assert.Equal(t, []coverageStep{{"y", 11, 4}, {"x", 10, 14}, {"alone", 2, 16}}, steps)
}

func TestCoverageOfMoreTypesThanCanBeSearched(t *testing.T) {
	const types = 40
	var r Report
	for i := 1; i <= types; i++ {
		r.Units = append(r.Units, kernelsThatLack(i, fmt.Sprint("t", i)))
	}
	_, steps := coverageSteps(&r)
	require.Len(t, steps, types)
	for i, step := range steps {
		assert.Equal(t, types-i, step.Users)
	}
	assert.Equal(t, types*(types+1)/2, steps[types-1].Covered)
}
