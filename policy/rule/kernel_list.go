package rule

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/syclcheck/syclcheck/dialect/aspect"
	"github.com/syclcheck/syclcheck/policy/report"
)

// maxUnknown bounds the unseen functions that are listed for one kernel.
const maxUnknown = 100

// listKernels adds each kernel to its file's outcome, with all that it needs.
func (p *program) listKernels() {
	done := p.Stage("propagate aspects")
	all, unknown := p.propagate(func(*site) bool { return true }), p.unknown()
	// A kernel's own code explains an aspect best, though its wrappers are nearer.
	unwrapped := all
	if slices.ContainsFunc(p.nodes, func(n *summaryNode) bool {
		return slices.ContainsFunc(n.Sites, func(s site) bool { return s.InWrapper })
	}) {
		unwrapped = p.propagate(func(s *site) bool { return !s.InWrapper })
	}
	explain := func(id int, need aspect.Need) (aspectNeeds, aspect.Need) {
		needs := unwrapped.graph[id].Needs
		if i := slices.IndexFunc(needs, func(n aspect.Need) bool { return n.Value == need.Value }); i >= 0 {
			return unwrapped, needs[i]
		}
		return all, need
	}
	incomplete, undefinedTypes := p.incomplete(), p.undefinedTypes()
	done()
	defer p.Stage("name aspects")()
	for _, part := range p.parts {
		unseen := map[string]bool{}
		for _, k := range part.Kernels {
			id := part.base + k.Node
			kernel := k.listed()
			kernel.Unknown, kernel.Incomplete, kernel.UndefinedTypes = unknown[id], incomplete(id), undefinedTypes(id)
			own := all.graph[id].Needs
			for i, a := range aspect.Name(own, p.names) {
				used, need := explain(id, own[i])
				kernel.Aspects = append(kernel.Aspects, report.Aspect{Name: a.Name, Value: a.Value, Cause: new(used.cause(need).note())})
			}
			part.out.Kernels = append(part.out.Kernels, kernel)
			for i := 0; p.NeedsAspect != nil && p.traces(id) && i < len(own); i++ {
				used, need := explain(id, own[i])
				cause := used.cause(need)
				p.NeedsAspect(kernel, kernel.Aspects[i], slices.Concat(p.chainToUse(used, id, need), []report.Note{cause.note()}, cause.Finding.Notes))
			}
			for _, name := range kernel.Unknown {
				if k.Target != nil && !unseen[name] {
					unseen[name] = true
					part.out.Caveats = append(part.out.Caveats, fmt.Sprintf(
						"the definition of %s was not seen, so it was not checked against the target", quote(name)))
				}
			}
		}
	}
}

// incomplete finds the unchecked code that is nearest to a node, if there is any.
func (p *program) incomplete() func(id int) *report.Note {
	graph := p.spread(func(_ int, n *summaryNode) []int {
		if n.Unchecked == nil {
			return nil
		}
		return []int{0}
	})
	return func(id int) *report.Note {
		if len(graph[id].Needs) == 0 {
			return nil
		}
		return p.nodes[graph[id].Needs[0].Origin].Unchecked
	}
}

// undefinedTypes lists the undefined types under a node, by name.
func (p *program) undefinedTypes() func(id int) []string {
	var names []string
	for _, n := range p.nodes {
		names = append(names, n.UndefinedTypes...)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	graph := p.spread(func(_ int, n *summaryNode) (values []int) {
		for _, name := range n.UndefinedTypes {
			i, _ := slices.BinarySearch(names, name)
			values = append(values, i)
		}
		return values
	})
	return func(id int) (used []string) {
		for _, need := range graph[id].Needs {
			used = append(used, names[need.Value])
		}
		return used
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
