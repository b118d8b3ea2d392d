package callgraph

import "slices"

// Tree holds a shortest call chain from a root to each node that the roots
// reach. The zero value is empty.
type Tree struct {
	// Order lists the nodes as they were reached.
	Order   []int
	parents map[int]parent
}

// Call is the call with some index among those that a node makes.
type Call struct{ Caller, Index int }

// parent is the last call of a node's chain, unless depth is zero.
type parent struct {
	Call
	root, depth int
}

// Calls visits each call that a node makes.
type Calls func(node int, visit func(index, callee int))

// Listed gives the calls of a graph that is held as the callees of each node.
func Listed(callees [][]int) Calls {
	return func(node int, visit func(index, callee int)) {
		for index, callee := range callees[node] {
			visit(index, callee)
		}
	}
}

// Grow adds all that the roots reach and the tree lacks.
func (t *Tree) Grow(roots []int, calls Calls) {
	if t.parents == nil {
		t.parents = map[int]parent{}
	}
	add := func(node int, p parent) {
		if !t.Has(node) {
			t.parents[node] = p
			t.Order = append(t.Order, node)
		}
	}
	next := len(t.Order)
	for _, root := range roots {
		add(root, parent{root: root})
	}
	for ; next < len(t.Order); next++ {
		node := t.Order[next]
		p := t.parents[node]
		calls(node, func(index, callee int) { add(callee, parent{Call{node, index}, p.root, p.depth + 1}) })
	}
}

// Has reports whether a node is reached.
func (t *Tree) Has(node int) bool {
	_, reached := t.parents[node]
	return reached
}

// Root is where a node's chain starts.
func (t *Tree) Root(node int) int { return t.parents[node].root }

// Chain gives the last calls of a node's chain, in order, and counts those before
// them. It gives about limit calls, since it never omits just one.
func (t *Tree) Chain(node, limit int) (omitted int, calls []Call) {
	p := t.parents[node]
	for ; p.depth > 0 && (len(calls) < limit || p.depth == 1); p = t.parents[p.Caller] {
		calls = append(calls, p.Call)
	}
	slices.Reverse(calls)
	return p.depth, calls
}
