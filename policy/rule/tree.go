package rule

import (
	"slices"

	"github.com/syclcheck/syclcheck/policy/report"
)

// maxSteps bounds each part of a chain of notes, so that a finding costs the
// same at any depth.
const maxSteps = 8

// A tree holds the shortest way from a root to each node of a graph.
type tree struct {
	ways map[int]way
	// order lists the nodes as they were reached.
	order []int
}

// A way ends with the call that has the index call in the node caller.
type way struct{ root, caller, call, depth int }

// grow adds all that the roots reach and the tree lacks.
func (t *tree) grow(roots []int, calls func(node int, visit func(call, callee int))) {
	if t.ways == nil {
		t.ways = map[int]way{}
	}
	add := func(node int, w way) {
		if _, seen := t.ways[node]; !seen {
			t.ways[node] = w
			t.order = append(t.order, node)
		}
	}
	next := len(t.order)
	for _, root := range roots {
		add(root, way{root: root})
	}
	for ; next < len(t.order); next++ {
		node := t.order[next]
		w := t.ways[node]
		calls(node, func(call, callee int) { add(callee, way{w.root, node, call, w.depth + 1}) })
	}
}

// chain describes the way to a node: its root, and the calls nearest to it. A
// call whose note has no message is left out.
func (t *tree) chain(node int, root func(node int) report.Note, call func(node, call int) report.Note) []report.Note {
	var notes []report.Note
	w := t.ways[node]
	for steps := 0; w.depth > 0 && (steps < maxSteps || w.depth == 1); steps++ {
		if n := call(w.caller, w.call); n.Message != "" {
			notes = append(notes, n)
		}
		w = t.ways[w.caller]
	}
	if w.depth > 0 {
		notes = append(notes, omitted(w.depth, "call"))
	}
	notes = append(notes, root(w.root))
	slices.Reverse(notes)
	return notes
}
