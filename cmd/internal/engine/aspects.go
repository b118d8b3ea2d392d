package engine

import (
	"github.com/syclcheck/syclcheck/dialect/aspect"
	"github.com/syclcheck/syclcheck/dialect/mlir"
	"github.com/syclcheck/syclcheck/frontend"
)

// KernelAspects gives the aspects of a unit's kernels, as far as the unit shows.
func KernelAspects(u *frontend.Unit) func(kernelIndex int) []mlir.Aspect {
	graph := aspect.Graph(u)
	aspect.Propagate(graph)
	return func(kernelIndex int) []mlir.Aspect {
		var aspects []mlir.Aspect
		for _, a := range aspect.Name(graph[u.Kernels[kernelIndex].Entry].Needs, u.AspectNames) {
			aspects = append(aspects, mlir.Aspect{Name: a.Name, Value: a.Value})
		}
		return aspects
	}
}
