package dataflow

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// A call has its object first, if it has one. Nodes gives the type of each argument.
type call struct {
	*function
	node  *frontend.Node
	args  []*term
	nodes []*frontend.Node
}

func (c *call) named(names ...string) bool { return slices.Contains(names, c.Name) }

// objectType is the class of the call's object, even if a base declares the function.
func (c *call) objectType() frontend.TypeID {
	n := c.nodes[0]
	for n.Kind == frontend.BaseNode {
		n = n.Args[0]
	}
	return n.Type
}

// call runs a CallNode, or a ConstructNode on some storage.
func (m *machine) call(n *frontend.Node, storage *term) *term {
	c := &call{function: m.function(n.Callee), node: n, nodes: n.Args, args: make([]*term, 0, len(n.Args)+1)}
	if storage != nil {
		c.args = append(c.args, storage)
		c.nodes = append([]*frontend.Node{{Type: n.Type, Flags: frontend.Object, Place: n.Place}}, n.Args...)
	}
	for _, arg := range n.Args {
		c.args = append(c.args, m.evaluate(arg))
	}
	switch {
	case m.path == nil:
		return m.zero
	case c.Trivial && len(c.args) == 2:
		m.world.access(c.args[0], m.constant(m.size(c.Class)), true, c.nodes[0])
		m.store(c.args[0], m.size(c.Class), m.valueAt(c.args[1], c.Class, c.nodes[1]))
		return c.args[0]
	}
	return m.dispatch(c)
}

func (m *machine) dispatch(c *call) *term {
	if c.library != noLibrary {
		if result := m.modelShared(c); result != nil {
			return result
		}
	}
	if result := m.world.model(c); result != nil {
		return result
	}
	if c.library == syclLibrary || c.node.Has(frontend.Virtual) || !m.canEnter(c.function) {
		return m.world.unseen(c)
	}
	return m.enter(c.function, m.site(c.node), c.args)
}

func (m *machine) canEnter(f *function) bool {
	if f.Body == nil || m.exhausted() || m.frame.depth >= maxCallDepth {
		return false
	}
	for open := m.frame; open != nil; open = open.caller {
		if open.function == f {
			return false
		}
	}
	return true
}

// enter runs a function's body. An argument that is not given is unknown.
func (m *machine) enter(f *function, site *frontend.Site, args []*term) *term {
	next := func() *term {
		if len(args) == 0 {
			return m.symbol()
		}
		first := args[0]
		args = args[1:]
		return first
	}
	f.entered = true
	callee := &frame{function: f, caller: m.frame, site: site, variables: make([]*term, len(f.Body.Variables))}
	if m.frame != nil {
		callee.depth = m.frame.depth + 1
	}
	m.frame = callee
	if f.HasObject() || f.Name == "operator()" && len(args) > len(f.Params) {
		callee.this = next()
	}
	for i, v := range f.Body.Variables[:min(len(f.Params), len(f.Body.Variables))] {
		switch kind := m.kind(v.Type); {
		case kind == frontend.Reference:
			callee.variables[i] = next()
		case kind == frontend.Struct && len(args) > 0:
			callee.variables[i] = next()
			m.nameAs(callee.variables[i], v.Name)
		default:
			value := next()
			m.store(m.newVariable(i), m.size(v.Type), value)
			m.name(value, callee.variables[i])
			callee.cleanups = append(callee.cleanups, cleanup{variable: callee.variables[i]})
		}
	}
	entry, mark := m.path, len(m.jumps)
	m.statement(f.Body.Root)
	m.unwind(&callee.cleanups, 0, mark)
	m.frame = callee.caller
	return m.returned(entry, mark)
}

// returned joins the ways out of a function, and gives its result.
func (m *machine) returned(entry *path, mark int) *term {
	ends := m.land(mark, func(j jump) bool { return j.is(frontend.ReturnNode) })
	m.land(mark, func(j jump) bool { return j.node != nil })
	if m.path != nil {
		ends = append(ends, jump{path: m.path, result: m.zero})
	}
	if len(ends) == 0 {
		return m.zero
	}
	last := ends[len(ends)-1]
	result := last.result
	if m.path = last.path; len(ends) > 1 {
		m.rejoin(entry, mark)
	}
	for _, end := range slices.Backward(ends[:len(ends)-1]) {
		result = m.choice(m.taken(end.path, entry), end.result, result)
	}
	return result
}

// invoke runs the call operator of an argument, and reports whether it could.
func (m *machine) invoke(c *call, i int, args ...*term) bool {
	id := m.callOperators[c.nodes[i].Type]
	if id == 0 || !m.canEnter(m.function(id)) {
		return false
	}
	m.enter(m.function(id), m.site(c.node), append([]*term{c.args[i]}, args...))
	return true
}

// argument is the value of an argument, even one that is passed by reference.
func (m *machine) argument(c *call, i int) *term {
	switch n := c.nodes[i]; {
	case !n.Has(frontend.Object):
		return c.args[i]
	case m.isAggregate(n.Type):
		return m.snapshot(c.args[i])
	default:
		return m.valueAt(c.args[i], n.Type, n)
	}
}
