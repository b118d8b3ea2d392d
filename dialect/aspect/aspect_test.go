package aspect_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/dialect/aspect"
	"github.com/syclcheck/syclcheck/frontend/frontendtest"
)

func Example() {
	graph := []aspect.Node{
		{Callees: []int{1, 2}},
		{Needs: []aspect.Need{{Value: 6}}},
		{Needs: []aspect.Need{{Value: -1}}},
	}
	aspect.Propagate(graph)
	fmt.Println(aspect.Name(graph[0].Needs, map[int]string{6: "fp64"}))
	// Output: [{ -1} {fp64 6}]
}

func TestPropagate(t *testing.T) {
	graph := []aspect.Node{
		{Callees: []int{1, 2}},
		{Callees: []int{2}, Needs: []aspect.Need{{Value: 5}, {Value: 5}}},
		{Callees: []int{3}},
		{Callees: []int{1}, Needs: []aspect.Need{{Value: 6}}},
		{},
	}
	aspect.Propagate(graph)
	assert.Equal(t, []aspect.Need{{Value: 5, Depth: 1, Origin: 1}, {Value: 6, Depth: 2, Origin: 3, Via: 1}}, graph[0].Needs)
	assert.Equal(t, []aspect.Need{{Value: 5, Depth: 1, Origin: 1}, {Value: 6, Origin: 3}}, graph[3].Needs, "round the cycle")
	assert.Empty(t, graph[4].Needs)

	again := slices.Clone(graph)
	aspect.Propagate(again)
	assert.Equal(t, graph, again)
}

func kernelAspects(t *testing.T, source string, args ...string) map[string][]aspect.Aspect {
	u := frontendtest.Parse(t, "#include <sycl/sycl.hpp>\n"+source, args...)
	graph := aspect.Graph(u)
	aspect.Propagate(graph)
	byName := map[string][]aspect.Aspect{}
	for _, k := range u.Kernels {
		byName[k.Name] = aspect.Name(graph[k.Entry].Needs, u.AspectNames)
	}
	return byName
}

// The answers are those of icpx 2025.3.
func TestWhatATypeHolds(t *testing.T) {
	fp16, fp64 := aspect.Aspect{Name: "fp16", Value: 5}, aspect.Aspect{Name: "fp64", Value: 6}
	assert.Equal(t, map[string][]aspect.Aspect{
		"S<Array>": {fp64}, "S<Base>": {fp16, fp64}, "S<Pointer>": nil, "S<First>": nil, "S<Aligned>": {fp64}, "S<Larger>": nil,
	}, kernelAspects(t, `
struct Array { double d[2][2]; };
struct Base : Array { sycl::half2 h; };
struct Pointer { Array *a; double *d; };
union First { void *p; double d; };
union Aligned { char bytes[32]; double d; };
union Larger { double d; long words[2]; };
template <class T> class S;
template <class... T> void run(sycl::queue &q) { (q.single_task<S<T>>([] { T t; }), ...); }
template void run<Array, Base, Pointer, First, Aligned, Larger>(sycl::queue &);`))
}

func TestInternalAspectsPassThrough(t *testing.T) {
	aspects := kernelAspects(t, `void run(sycl::queue &q, float *p) {
  q.single_task<class Math>([=] { p[0] = sycl::sqrt(p[1]); });
  q.single_task<class Plain>([=] { p[0] = p[1]; });
}`, "-ffp-accuracy=high")
	require.Len(t, aspects, 2)
	assert.Equal(t, []aspect.Aspect{{Value: -1}}, aspects["Math"])
	assert.Empty(t, aspects["Plain"])
}
