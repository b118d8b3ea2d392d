package aspect

import (
	"maps"
	"slices"
)

// Node is a function of a call graph, which may span several units.
type Node struct {
	// Callees are indices of other nodes.
	Callees []int
	Needs   []Need
}

// Need is an aspect that a function needs, and the shortest call chain to a use of it.
type Need struct {
	Value int
	// Depth counts the calls to the node that uses the aspect itself, which is
	// Origin. Via is the first of those calls, as an index of Callees.
	Depth, Origin, Via int
}

// Propagate is the first pass. It gives each node the needs of all that it
// calls, one for each value and in order of value. It starts from the needs of
// Depth 0 alone, so running it again changes nothing. Its time is linear in the
// graph for each distinct value.
func Propagate(nodes []Node) {
	type call struct{ caller, index int }
	callers := make([][]call, len(nodes))
	users := map[int][]int{}
	for id := range nodes {
		n := &nodes[id]
		for i, callee := range n.Callees {
			callers[callee] = append(callers[callee], call{id, i})
		}
		for _, need := range n.Needs {
			if need.Depth == 0 {
				users[need.Value] = append(users[need.Value], id)
			}
		}
		n.Needs = nil
	}
	for _, value := range slices.Sorted(maps.Keys(users)) {
		var queue []int
		add := func(id int, need Need) {
			if needs := nodes[id].Needs; len(needs) == 0 || needs[len(needs)-1].Value != value {
				nodes[id].Needs = append(needs, need)
				queue = append(queue, id)
			}
		}
		for _, id := range users[value] {
			add(id, Need{Value: value, Origin: id})
		}
		for ; len(queue) > 0; queue = queue[1:] {
			needs := nodes[queue[0]].Needs
			need := needs[len(needs)-1]
			for _, c := range callers[queue[0]] {
				add(c.caller, Need{Value: value, Depth: need.Depth + 1, Origin: need.Origin, Via: c.index})
			}
		}
	}
}
