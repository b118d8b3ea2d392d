package rule

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

// edgeKinds is a set of the ways in which one function leads to another.
type edgeKinds uint8

const (
	liveCall edgeKinds = 1 << iota
	foldedCall
	deadCall
	address
)

type edge struct {
	from, to frontend.FunctionID
	kind     edgeKinds
	place    *frontend.Place
}

type callGraph struct {
	*check
	out [][]edge
	in  [][]*edge
}

func newCallGraph(c *check) *callGraph {
	g := &callGraph{check: c, out: make([][]edge, len(c.unit.Functions)), in: make([][]*edge, len(c.unit.Functions))}
	for i := range c.unit.Functions {
		id, f := frontend.FunctionID(i), &c.unit.Functions[i]
		for j := range f.Steps {
			if step := &f.Steps[j]; step.Kind == frontend.Call && step.Callee != 0 {
				kind := liveCall
				if step.Dead {
					kind = deadCall
				} else if step.Folded {
					kind = foldedCall
				}
				g.out[id] = append(g.out[id], edge{id, step.Callee, kind, &step.Place})
			}
		}
		for j := range f.Addressed {
			g.out[id] = append(g.out[id], edge{id, f.Addressed[j].Function, address, &f.Addressed[j].Place})
		}
		for j := range g.out[id] {
			e := &g.out[id][j]
			g.in[e.to] = append(g.in[e.to], e)
		}
	}
	return g
}

// A view is the device code that some kinds of edges reach.
type view struct {
	*callGraph
	kinds edgeKinds
	tree  tree
	// functions are those reached, nearest to a kernel first.
	functions []frontend.FunctionID
	// excludedIsLibrary charges a fault in an excluded file to its callers.
	excludedIsLibrary bool
}

func (g *callGraph) view(kinds edgeKinds) *view {
	v := &view{callGraph: g, kinds: kinds}
	var kernels, externals []int
	for _, k := range g.unit.Kernels {
		kernels = append(kernels, int(k.Entry))
	}
	for _, id := range g.unit.Externals {
		externals = append(externals, int(id))
	}
	// A kernel explains more than an external does, even from further away.
	for _, roots := range [][]int{kernels, externals} {
		v.tree.grow(roots, func(node int, visit func(call, callee int)) {
			for i, e := range g.out[node] {
				if e.kind&kinds != 0 {
					visit(i, int(e.to))
				}
			}
		})
	}
	for _, id := range v.tree.order {
		v.functions = append(v.functions, frontend.FunctionID(id))
	}
	return v
}

// callers lists the view's edges into a function.
func (v *view) callers(id frontend.FunctionID) []*edge {
	var edges []*edge
	for _, e := range v.in[id] {
		if _, reached := v.tree.ways[int(e.from)]; reached && e.kind&v.kinds != 0 {
			edges = append(edges, e)
		}
	}
	return edges
}

func (v *view) depth(id frontend.FunctionID) int { return v.tree.ways[int(id)].depth }

// chain describes the shortest way from a kernel to a function.
func (v *view) chain(id frontend.FunctionID) []report.Note {
	return v.tree.chain(int(id),
		func(root int) report.Note { return v.rootNote(frontend.FunctionID(root)) },
		func(caller, call int) report.Note { return v.edgeNote(&v.out[caller][call]) })
}

// edgeNote is empty for the call of a kernel's own body, which says nothing
// that the note on the kernel does not.
func (c *check) edgeNote(e *edge) report.Note {
	callee := c.unit.Function(e.to)
	switch {
	case e.kind == address:
		return c.note(*e.place, "takes the address of "+describe(callee))
	case c.unit.Function(e.from).Kind == frontend.KernelEntry && callee.Name == "operator()" && callee.Place.User:
		return report.Note{}
	}
	return c.note(*e.place, "calls "+describe(callee))
}

// isUsers reports whether the user wrote a function's body.
func isUsers(f *frontend.Function) bool {
	return f.Place.User && f.Defined && !f.Implicit
}
