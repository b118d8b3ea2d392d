package callgraph

import "slices"

// SCCs lists the strongly connected components that hold a cycle, among the nodes
// that the starts reach. It is Tarjan's algorithm with an explicit stack.
func SCCs(callees [][]int, starts []int) [][]int {
	type state struct {
		index, low, nextCall, stackAt int
		done, callsItself             bool
	}
	states := make([]state, len(callees))
	var components [][]int
	var path, stack []int
	visited := 0
	enter := func(node int) {
		visited++
		states[node] = state{index: visited, low: visited, stackAt: len(stack)}
		path, stack = append(path, node), append(stack, node)
	}
	for _, start := range starts {
		if states[start].index == 0 {
			enter(start)
		}
		for len(path) > 0 {
			node := path[len(path)-1]
			s := &states[node]
			if s.nextCall < len(callees[node]) {
				// A call is looked at again once its callee has been visited.
				switch callee := callees[node][s.nextCall]; {
				case states[callee].done:
					s.nextCall++
				case states[callee].index == 0:
					enter(callee)
				default:
					s.low, s.callsItself = min(s.low, states[callee].low), s.callsItself || callee == node
					s.nextCall++
				}
				continue
			}
			path = path[:len(path)-1]
			if s.low < s.index {
				continue
			}
			members := stack[s.stackAt:]
			stack = stack[:s.stackAt]
			for _, member := range members {
				states[member].done = true
			}
			if len(members) > 1 || s.callsItself {
				components = append(components, slices.Clone(members))
			}
		}
	}
	return components
}
