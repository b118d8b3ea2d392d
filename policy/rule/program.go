package rule

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/syclcheck/syclcheck/dialect/aspect"
	"github.com/syclcheck/syclcheck/policy/report"
)

// maxUnknown bounds the unseen functions that are listed for one kernel.
const maxUnknown = 100

// A part is one file's flow in a program.
type part struct {
	*flow
	out *Outcome
	// private keeps its definitions from the other files.
	private bool
	// base is the program's index for its first node.
	base int
}

// A program is the flows of its files as one graph. After the files' nodes come
// those that stand for symbols: a declaration calls its symbol, which calls each
// definition.
type program struct {
	parts []part
	// nodes and owners, which index parts, cover the files' nodes only.
	nodes   []*flowNode
	owners  []int
	callees [][]int
	names   map[int]string
	// unresolved are the declarations that no file defines.
	unresolved []int
}

// settle adds the kernels, and the findings on their aspects, to each part's
// outcome.
func settle(parts []part, stage func(name string) (done func())) {
	p := newProgram(parts)
	p.listKernels(stage)
	p.checkTargets()
	p.checkPromises()
}

func newProgram(parts []part) *program {
	p := &program{parts: parts, names: map[int]string{}}
	for i := range parts {
		part := &parts[i]
		part.base = len(p.nodes)
		maps.Copy(p.names, part.Names)
		for j := range part.Nodes {
			var callees []int
			for _, call := range part.Nodes[j].Calls {
				callees = append(callees, part.base+call.Callee)
			}
			p.nodes, p.owners, p.callees = append(p.nodes, &part.Nodes[j]), append(p.owners, i), append(p.callees, callees)
		}
	}
	symbols := map[string]int{}
	for id, n := range p.nodes {
		if n.Exports == "" || parts[p.owners[id]].private {
			continue
		}
		if _, known := symbols[n.Exports]; !known {
			symbols[n.Exports] = len(p.callees)
			p.callees = append(p.callees, nil)
		}
		p.callees[symbols[n.Exports]] = append(p.callees[symbols[n.Exports]], id)
	}
	for id, n := range p.nodes {
		if symbol, defined := symbols[n.Imports]; defined {
			p.callees[id] = append(p.callees[id], symbol)
		} else if n.Imports != "" {
			p.unresolved = append(p.unresolved, id)
		}
	}
	return p
}

// callNote is empty for the steps from a declaration to its definition.
func (p *program) callNote(node, call int) report.Note {
	if node >= len(p.nodes) || call >= len(p.nodes[node].Calls) {
		return report.Note{}
	}
	return p.nodes[node].Calls[call].Note
}

// needs propagates the aspects of the sites that count.
type needs struct {
	graph []aspect.Node
	// best holds the site that best explains each of a node's own aspects.
	best map[[2]int]*site
}

func (p *program) propagate(counts func(*site) bool) needs {
	n := needs{graph: make([]aspect.Node, len(p.callees)), best: map[[2]int]*site{}}
	for id, callees := range p.callees {
		n.graph[id].Callees = callees
	}
	for id, node := range p.nodes {
		for i := range node.Sites {
			s := &node.Sites[i]
			if key := [2]int{id, s.Value}; counts(s) && (n.best[key] == nil || s.Rank < n.best[key].Rank) {
				n.best[key] = s
				n.graph[id].Needs = append(n.graph[id].Needs, aspect.Need{Value: s.Value})
			}
		}
	}
	aspect.Propagate(n.graph)
	return n
}

func (n needs) cause(need aspect.Need) *site { return n.best[[2]int{need.Origin, need.Value}] }

func (p *program) listKernels(stage func(name string) (done func())) {
	done := stage("propagate aspects")
	all, unknown := p.propagate(func(*site) bool { return true }), p.unknown()
	done()
	defer stage("name aspects")()
	for _, part := range p.parts {
		unchecked := map[string]bool{}
		for _, k := range part.Kernels {
			id := part.base + k.Node
			kernel := report.Kernel{Name: k.Name, File: k.Note.File, Line: k.Note.Line, Unknown: unknown[id]}
			own := all.graph[id].Needs
			for i, a := range aspect.Name(own, p.names) {
				cause := all.cause(own[i]).note()
				kernel.Aspects = append(kernel.Aspects, report.Aspect{Name: a.Name, Value: a.Value, Cause: &cause})
			}
			part.out.Kernels = append(part.out.Kernels, kernel)
			for _, name := range kernel.Unknown {
				if k.Target != nil && !unchecked[name] {
					unchecked[name] = true
					part.out.Caveats = append(part.out.Caveats, fmt.Sprintf(
						"the definition of %s was not seen, so it was not checked against the target", quote(name)))
				}
			}
		}
	}
}

// unknown lists, for each node, the functions under it that no file defines.
// A full list stops the walk, since the callers' lists are full too.
func (p *program) unknown() [][]string {
	names := make([][]string, len(p.callees))
	if len(p.unresolved) == 0 {
		return names
	}
	callers := make([][]int, len(p.callees))
	for id, callees := range p.callees {
		for _, callee := range callees {
			callers[callee] = append(callers[callee], id)
		}
	}
	slices.SortFunc(p.unresolved, func(a, b int) int { return cmp.Compare(p.nodes[a].Name, p.nodes[b].Name) })
	for _, start := range p.unresolved {
		name := p.nodes[start].Name
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			id := queue[0]
			if n := len(names[id]); n < maxUnknown && (n == 0 || names[id][n-1] != name) {
				names[id] = append(names[id], name)
				queue = append(queue, callers[id]...)
			}
		}
	}
	return names
}
