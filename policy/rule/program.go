package rule

import (
	"cmp"
	"maps"
	"slices"

	"github.com/syclcheck/syclcheck/dialect/aspect"
	"github.com/syclcheck/syclcheck/policy/internal/callgraph"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A part is one file of a program.
type part struct {
	*summary
	source string
	out    *Outcome
	// named are its kernels whose symbols another file could have too.
	named       []*namedKernel
	definesMain bool
	// private keeps its definitions from the other files.
	private bool
	// base is the program's index for its first node.
	base int
}

// A program is the summaries of its files as one graph. After the files' nodes
// come those that stand for symbols: a declaration calls its symbol, which calls
// each definition.
type program struct {
	Options
	parts []part
	// nodes and owners, which index parts, cover the files' nodes only.
	nodes   []*summaryNode
	owners  []int
	callees [][]int
	names   map[int]string
	// unresolved are the declarations that no file defines.
	unresolved []int
	// traced is what the hooks are narrowed to, or nil for everything.
	traced *callgraph.Tree
}

func newProgram(parts []part, o Options) *program {
	p := &program{Options: o, parts: parts, names: map[int]string{}}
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
	p.resolveSymbols()
	if o.TraceKernel != "" {
		p.narrowTrace()
	}
	return p
}

func (p *program) resolveSymbols() {
	symbols := map[string]int{}
	for id, n := range p.nodes {
		if n.Exports == "" || p.parts[p.owners[id]].private {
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
}

func (p *program) narrowTrace() {
	var roots []int
	for _, part := range p.parts {
		for _, k := range part.Kernels {
			if k.Traced || k.Name == p.TraceKernel {
				roots = append(roots, part.base+k.Node)
			}
		}
	}
	p.traced = &callgraph.Tree{}
	p.traced.Grow(roots, callgraph.Listed(p.callees))
}

func (p *program) traces(node int) bool { return p.traced == nil || p.traced.Has(node) }

// settle adds the kernels, and the findings that span files, to each part's outcome.
func (p *program) settle() {
	p.listKernels()
	for _, r := range rules {
		if r.join != nil {
			r.join(p)
		}
	}
}

// report adds a finding to the outcome of a part, unless its rule is off there.
func (p *program) report(owner int, f report.Finding, traced bool) {
	part := &p.parts[owner]
	noteSource(&f, part.source)
	decision := Decision{Finding: f}
	if f.Severity == report.Off {
		decision.Dropped = ruleIsOff
	} else {
		part.out.Findings = append(part.out.Findings, f)
	}
	if traced && p.Decide != nil {
		p.Decide(decision)
	}
}

// callNote is empty for the steps from a declaration to its definition.
func (p *program) callNote(node, call int) report.Note {
	if node >= len(p.nodes) || call >= len(p.nodes[node].Calls) {
		return report.Note{}
	}
	return p.nodes[node].Calls[call].Note
}

// chain describes the calls from a tree's root to a node, after the given notes.
func (p *program) chain(notes []report.Note, tree *callgraph.Tree, node int) []report.Note {
	omitted, calls := tree.Chain(node, maxSteps)
	notes = appendOmitted(notes, omitted)
	for _, call := range calls {
		notes = appendStep(notes, p.callNote(call.Caller, call.Index))
	}
	return notes
}

// spread gives each node the values that it, or anything that it calls, has.
func (p *program) spread(own func(id int, n *summaryNode) []int) []aspect.Node {
	graph := make([]aspect.Node, len(p.callees))
	for id, callees := range p.callees {
		graph[id].Callees = callees
	}
	for id, n := range p.nodes {
		for _, value := range own(id, n) {
			graph[id].Needs = append(graph[id].Needs, aspect.Need{Value: value})
		}
	}
	aspect.Propagate(graph)
	return graph
}

// aspectNeeds holds the aspects that each node needs.
type aspectNeeds struct {
	graph []aspect.Node
	// best holds the site that best explains each of a node's own aspects.
	best map[[2]int]*site
}

// propagate spreads the aspects of the sites that count.
func (p *program) propagate(counts func(*site) bool) aspectNeeds {
	best := map[[2]int]*site{}
	graph := p.spread(func(id int, n *summaryNode) (values []int) {
		for i := range n.Sites {
			s := &n.Sites[i]
			if key := [2]int{id, s.Value}; counts(s) && (best[key] == nil || s.Rank < best[key].Rank) {
				best[key], values = s, append(values, s.Value)
			}
		}
		return values
	})
	return aspectNeeds{graph, best}
}

func (n aspectNeeds) cause(need aspect.Need) *site { return n.best[[2]int{need.Origin, need.Value}] }

// chainToUse describes the first calls from a node towards the nearest use.
func (p *program) chainToUse(used aspectNeeds, id int, need aspect.Need) []report.Note {
	var notes []report.Note
	for steps := 0; need.Depth > 0 && (steps < maxSteps || need.Depth == 1); steps++ {
		notes = appendStep(notes, p.callNote(id, need.Via))
		id = p.callees[id][need.Via]
		next := used.graph[id].Needs
		i, _ := slices.BinarySearchFunc(next, need.Value, func(n aspect.Need, value int) int { return cmp.Compare(n.Value, value) })
		need = next[i]
	}
	return appendOmitted(notes, need.Depth)
}
