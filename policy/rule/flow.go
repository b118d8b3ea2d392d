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
	Sites []site     `json:",omitempty"`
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
	f, err := newFlow(v)
	if err != nil {
		return err
	}
	v.outcome.SharesFunctions = slices.ContainsFunc(f.Nodes, func(n flowNode) bool { return n.Imports != "" || n.Exports != "" })
	if v.outcome.SharesFunctions {
		v.outcome.Links = append(v.outcome.Links, &Link{link{Flow: f}})
	} else {
		settle([]part{{flow: f, out: v.outcome}})
	}
	return nil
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
