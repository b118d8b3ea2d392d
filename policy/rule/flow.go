package rule

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A flow is the part of a unit's call graph that leads to an aspect or to
// another file. It needs neither the facts, the policy nor the sources, so it
// can wait for the rest of the program, even on another machine.
type flow struct {
	Nodes   []flowNode
	Kernels []flowKernel
	// Names holds the names of the aspects that the sites need.
	Names map[int]string
}

type flowNode struct {
	Calls []flowCall `json:",omitempty"`
	Sites []site     `json:"-"`
	// SitesIn counts, from 1, to the link that holds the sites while the flow
	// waits. Those of a header's function are then kept once for all files.
	SitesIn int `json:",omitempty"`
	// Exports is the symbol of a SYCL_EXTERNAL definition, and Imports that of a
	// function that is only declared, whose name is Name.
	Exports string   `json:",omitempty"`
	Imports string   `json:",omitempty"`
	Name    string   `json:",omitempty"`
	Promise *promise `json:",omitempty"`
}

type flowCall struct {
	Callee int
	Note   report.Note
}

type flowKernel struct {
	Name   string
	Note   report.Note
	Node   int
	Target *policy.Target `json:",omitempty"`
}

func (f *flow) valid() bool {
	outside := func(node int) bool { return node < 0 || node >= len(f.Nodes) }
	for _, n := range f.Nodes {
		if slices.ContainsFunc(n.Calls, func(c flowCall) bool { return outside(c.Callee) }) {
			return false
		}
	}
	return !slices.ContainsFunc(f.Kernels, func(k flowKernel) bool { return outside(k.Node) })
}

// checkAspects settles the kernels' aspects now if no other file can add to
// them or needs them, and otherwise leaves that to Join.
func checkAspects(v *view) error {
	// The kernel would be refused at run time, whoever wrote the line.
	v.excludedIsLibrary = true
	f, err := newFlow(v)
	if err != nil {
		return err
	}
	v.outcome.SharesFunctions = slices.ContainsFunc(f.Nodes, func(n flowNode) bool { return n.Imports != "" || n.Exports != "" })
	if v.outcome.SharesFunctions {
		f.trim()
		v.outcome.Links = f.pack(v.outcome.Links)
	} else {
		settle([]part{{flow: f, out: v.outcome}}, v.Stage)
	}
	return nil
}

// trim drops the sites that can neither become a finding nor be the best cause
// of an aspect. Another file's target may lack anything that an export reaches.
func (f *flow) trim() {
	var exports []int
	for i, n := range f.Nodes {
		if n.Exports != "" {
			exports = append(exports, i)
		}
	}
	var exported tree
	exported.grow(exports, func(node int, visit func(call, callee int)) {
		for i, call := range f.Nodes[node].Calls {
			visit(i, call.Callee)
		}
	})
	lacking := map[int]bool{}
	for value, name := range f.Names {
		lacking[value] = slices.ContainsFunc(f.Kernels, func(k flowKernel) bool { return k.Target != nil && k.Target.Lacks(name) })
	}
	for i := range f.Nodes {
		if _, needed := exported.ways[i]; needed {
			continue
		}
		var kept []site
		for _, s := range f.Nodes[i].Sites {
			switch last := len(kept) - 1; {
			case lacking[s.Value] || last < 0 || kept[last].Value != s.Value || kept[last].Promised != s.Promised:
				kept = append(kept, s)
			case s.Rank < kept[last].Rank:
				kept[last] = s
			}
		}
		f.Nodes[i].Sites = kept
	}
}

// pack adds the flow to a file's links.
func (f *flow) pack(links []*Link) []*Link {
	for i := range f.Nodes {
		if n := &f.Nodes[i]; len(n.Sites) > 0 {
			links = append(links, &Link{link{Sites: n.Sites}})
			n.Sites, n.SitesIn = nil, len(links)
		}
	}
	return append(links, &Link{link{Flow: f}})
}

// unpack returns a copy of the flow with its sites back in place.
func (f flow) unpack(links []*Link) *flow {
	f.Nodes = slices.Clone(f.Nodes)
	for i := range f.Nodes {
		if in := f.Nodes[i].SitesIn; in > 0 && in <= len(links) && links[in-1] != nil {
			f.Nodes[i].Sites = links[in-1].Sites
		}
	}
	return &f
}

func newFlow(v *view) (*flow, error) {
	f := &flow{Names: map[int]string{}}
	var functions []frontend.FunctionID
	nodes := map[frontend.FunctionID]int{}
	node := func(id frontend.FunctionID) int {
		if _, known := nodes[id]; !known {
			nodes[id] = len(functions)
			functions, f.Nodes = append(functions, id), append(f.Nodes, flowNode{})
		}
		return nodes[id]
	}

	sites := findSites(v)
	for _, id := range v.functions {
		if len(sites[id]) > 0 || lacksBody(v.unit.Function(id)) {
			node(id)
		}
	}
	for i := 0; i < len(functions); i++ {
		called := map[frontend.FunctionID]bool{}
		for _, e := range v.callers(functions[i]) {
			if !called[e.from] {
				called[e.from] = true
				caller := node(e.from)
				f.Nodes[caller].Calls = append(f.Nodes[caller].Calls, flowCall{i, v.edgeNote(e)})
			}
		}
	}
	for _, id := range v.unit.Externals {
		if external := v.unit.Function(id); !external.Internal {
			i := node(id)
			f.Nodes[i].Exports = external.Symbol
		}
	}
	for _, k := range v.unit.Kernels {
		target, err := v.scope(k.Place.File).Target()
		if err != nil {
			return nil, err
		}
		f.Kernels = append(f.Kernels, flowKernel{Name: k.Name, Note: v.rootNote(k.Entry), Node: node(k.Entry), Target: target})
	}
	for i, id := range functions {
		n, function := &f.Nodes[i], v.unit.Function(id)
		n.Sites, n.Promise = sites[id], v.promiseOf(function)
		if lacksBody(function) {
			n.Imports, n.Name = function.Symbol, function.QualifiedName()
		}
		for _, s := range n.Sites {
			f.Names[s.Value] = v.unit.AspectNames[s.Value]
		}
	}
	return f, nil
}
