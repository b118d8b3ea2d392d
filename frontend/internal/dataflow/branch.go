package dataflow

import "github.com/syclcheck/syclcheck/frontend"

// branch runs each side under its condition, and gives the result of the one taken.
func (m *machine) branch(n *frontend.Node, condition *term, then, otherwise func() *term) *term {
	entry := m.path
	m.path = entry.assume(condition, n)
	first, taken := then(), m.path
	m.path = entry.assume(m.not(condition), n)
	second, other := otherwise(), m.path
	m.path = m.either(taken, other)
	if taken == nil {
		return second
	} else if other == nil {
		return first
	}
	return m.choice(condition, first, second)
}

func (m *machine) runSwitch(n *frontend.Node) {
	value := m.evaluate(n.Args[0])
	if m.path == nil {
		return
	}
	entry, mark, f := m.path, len(m.jumps), m.frame
	f.switches = append(f.switches, openSwitch{value, entry, n})
	m.path = nil
	m.statement(n.Args[1])
	f.switches = f.switches[:len(f.switches)-1]
	ends := m.land(mark, func(j jump) bool { return j.is(frontend.BreakNode) })
	if value.isConstant() && len(ends) == 1 && m.path == nil && len(m.jumps) == mark {
		m.path = ends[0].path
	} else {
		m.rejoin(entry, mark)
	}
}

func (m *machine) enterCase(label *frontend.Node) {
	if len(m.frame.switches) == 0 {
		return
	}
	s := m.frame.switches[len(m.frame.switches)-1]
	matches := func(c *frontend.Node) *term {
		low, high := m.constant(c.Args[0].Int), m.constant(c.Args[1].Int)
		if low == high {
			return m.binary(frontend.Equal, s.value, low, false)
		}
		return m.and(m.binary(frontend.GreaterOrEqual, s.value, low, false), m.binary(frontend.LessOrEqual, s.value, high, false))
	}
	entered := s.entry
	if label.Kind == frontend.CaseNode {
		entered = entered.assume(matches(label), s.node)
	}
	// It also matches no other label, which is how two cases exclude each other.
	s.node.Args[1].Walk(func(c *frontend.Node) bool {
		if c.Kind == frontend.CaseNode && c != label {
			entered = entered.assume(m.not(matches(c)), s.node)
		}
		return c.Kind == frontend.BlockNode || c.Kind == frontend.SequenceNode
	})
	m.path = m.either(m.path, entered)
}
