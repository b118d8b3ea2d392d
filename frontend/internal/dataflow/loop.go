package dataflow

import "github.com/syclcheck/syclcheck/frontend"

// A change is a write inside a loop.
type change struct {
	base *term
	*write
}

// A cell is some bytes that a loop changes, with their value before it.
type cell struct {
	pointer  *term
	size     int64
	before   *term
	additive bool
}

type openLoop struct {
	node *frontend.Node
	// start tells the objects that were there before the loop.
	start       int64
	firstChange int
	// exits are the conditions that decide how long it runs.
	exits []*term
}

// loop runs one round that stands for any. If the loop has a call that matters, the
// first round runs before that, exactly, so that one round is seen to follow another.
func (m *machine) loop(n *frontend.Node) {
	entry, mark := m.path, len(m.jumps)
	l := &openLoop{node: n, start: m.count, firstChange: len(m.changes)}
	round := m.distinct(shape{kind: roundTerm})
	m.loops++
	defer func() {
		if m.loops--; m.loops == 0 {
			m.changes = m.changes[:0]
		}
	}()

	if m.holdsCallThatMatters(n, m.world) && !m.exhausted() {
		before := m.copyOfVariables(n)
		m.round(l, !n.Has(frontend.TestsLast))
		if m.path == nil || m.endsNow(n) {
			m.land(mark, func(j jump) bool { return j.is(frontend.BreakNode) })
			m.rejoin(entry, mark)
			return
		}
		for _, c := range m.changedCells(l) {
			c.before = before[c.pointer]
			m.store(c.pointer, c.size, m.inLaterRound(c, round))
		}
		m.round(l, true)
		m.world.leaveLoop(round)
	} else {
		for _, c := range m.assignedVariables(n) {
			value := m.blurred(c.before, round)
			if c.before.kind == contentsTerm && c.pointer.object != nil && c.pointer.object.isPointer {
				value = m.moved(c.before, value) // It starts in that object, at least.
			}
			m.store(c.pointer, c.size, value)
		}
		m.round(l, !n.Has(frontend.TestsLast))
	}

	for _, j := range m.land(mark, func(j jump) bool { return j.is(frontend.BreakNode) }) {
		l.exits = append(l.exits, m.taken(j.path, entry))
	}
	if m.rejoin(entry, mark); m.path == nil {
		return
	}
	ended := m.opaque(0, append(l.exits, m.symbol())...)
	for _, c := range m.changedCells(l) {
		m.store(c.pointer, c.size, m.blurred(m.load(c.pointer, max(c.size, 1)), ended))
	}
}

func (m *machine) round(l *openLoop, tests bool) {
	condition, body, step := l.node.Args[0], l.node.Args[1], l.node.Args[2]
	if tests && condition.Kind != frontend.EmptyNode {
		holds := m.evaluate(condition)
		l.exits = append(l.exits, holds)
		m.path = m.path.assume(holds, l.node)
	}
	entry, mark := m.path, len(m.jumps)
	if entry == nil {
		return
	}
	m.statement(body)
	if len(m.land(mark, func(j jump) bool { return j.is(frontend.ContinueNode) })) > 0 {
		m.rejoin(entry, mark)
	}
	m.statement(step)
}

// endsNow reports whether a loop's condition is false, where asking changes nothing.
func (m *machine) endsNow(n *frontend.Node) bool {
	pure := n.Args[0].Kind != frontend.EmptyNode
	n.Args[0].Walk(func(part *frontend.Node) bool {
		pure = pure && part.Kind != frontend.CallNode && part.Kind != frontend.UpdateNode && part.Kind != frontend.StoreNode
		return pure
	})
	return pure && m.evaluate(n.Args[0]).is(0)
}

// assignedVariables lists the numbers and pointers that a loop assigns by name.
func (m *machine) assignedVariables(loop *frontend.Node) (cells []cell) {
	for _, n := range m.assignedIn(loop) {
		if variable := m.frame.variables[n.Index]; variable != nil && !m.isAggregate(n.Type) {
			cells = append(cells, cell{pointer: variable, size: m.size(n.Type), before: m.load(variable, m.size(n.Type))})
		}
	}
	return cells
}

func (m *machine) copyOfVariables(loop *frontend.Node) map[*term]*term {
	values := map[*term]*term{}
	for _, c := range m.assignedVariables(loop) {
		values[c.pointer] = c.before
	}
	return values
}

// changedCells lists, once each, what a loop has written of the objects around it.
func (m *machine) changedCells(l *openLoop) (cells []cell) {
	index := map[*term]int{}
	for _, c := range m.changes[l.firstChange:] {
		if c.base.object.born > l.start {
			continue
		}
		pointer := m.moved(c.base, c.offset)
		if i, seen := index[pointer]; seen {
			cells[i].additive = cells[i].additive && c.additive
			continue
		}
		index[pointer] = len(cells)
		cells = append(cells, cell{pointer: pointer, size: c.size, additive: c.additive})
	}
	return cells
}

// inLaterRound is the value of a cell after the first round and some more.
func (m *machine) inLaterRound(c cell, round *term) *term {
	now := m.load(c.pointer, max(c.size, 1))
	switch {
	case now == c.before:
		return now
	case c.before == nil || !c.additive || now.kind == offsetTerm:
		return m.blurred(now, round)
	}
	return m.add(now, m.multiply(round, m.binary(frontend.Subtract, now, c.before, false)))
}

// blurred is some value that depends on another and on a cause. A pointer stays in
// its object.
func (m *machine) blurred(value, cause *term) *term {
	base, offset := m.split(value)
	if base.kind == choiceTerm && base.b.kind == offsetTerm {
		if other, _ := m.split(base.c); other == base.b.a {
			return m.moved(other, m.opaque(0, value, cause))
		}
	}
	if value.kind == offsetTerm || base.object != nil && base.object.storage != unknownStorage {
		return m.moved(base, m.opaque(0, offset, cause))
	}
	return m.opaque(0, value, cause)
}
