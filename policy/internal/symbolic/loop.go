package symbolic

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// A loop is written as one, or made by a goto.
type loop struct {
	// around holds all of its statements.
	node, around *frontend.Node
	// iterate runs one iteration, up to the state that starts the next. It gives the ways out.
	iterate func() (exits []outcome)
	// endsNow, if set, reports whether the next iteration is sure not to start.
	endsNow func() bool
}

func (m *Machine) writtenLoop(n *frontend.Node) loop {
	condition, body, step := n.Args[0], n.Args[1], n.Args[2]
	test := func() outcome {
		if condition.Kind == frontend.EmptyNode || m.Path == nil {
			return outcome{}
		}
		holds := m.IsTrue(m.sequence(n.Args[:1], true))
		exit := outcome{m.Keep(), m.Zero}
		exit.Path, m.Path = m.Path.and(m.Not(holds), m.At(n), n), m.Path.and(holds, m.At(n), n)
		return exit
	}
	l := loop{node: n, around: n, iterate: func() (exits []outcome) {
		if !n.Has(frontend.TestsLast) {
			exits = append(exits, test())
		}
		if m.Path == nil {
			return exits
		}
		start := m.mark()
		m.statement(body)
		if continued := m.land(start.jumps, ofKind(frontend.ContinueNode)); len(continued) > 0 {
			m.join(start, append(continued, m.here())...)
		}
		exits = append(exits, m.land(start.jumps, ofKind(frontend.BreakNode))...)
		if m.sequence([]*frontend.Node{step}, true); n.Has(frontend.TestsLast) {
			exits = append(exits, test())
		}
		return exits
	}}
	if condition.Kind != frontend.EmptyNode && !n.Has(frontend.TestsLast) && isPure(condition) {
		l.endsNow = func() bool {
			events := len(m.Events)
			holds := m.evaluate(condition)
			m.Events = m.Events[:events]
			return holds.Is(0)
		}
	}
	return l
}

func isPure(e *frontend.Node) (pure bool) {
	pure = true
	e.Walk(func(n *frontend.Node) bool {
		pure = pure && n.Callee == 0 && n.Kind != frontend.UpdateNode && n.Kind != frontend.StoreNode && n.Kind != frontend.BlockNode
		return pure
	})
	return pure
}

// maxPeeling bounds the nested loops that are peeled at once, since each doubles the work.
const maxPeeling = 3

func (m *Machine) loop(l loop) {
	start, outerJump := m.mark(), m.firstJump
	m.firstJump = len(m.jumps)
	peels, counted := 0, 0
	if l.node.Has(frontend.TestsLast) && l.node.Args[0].Kind == frontend.ConstantNode && l.node.Args[0].Int == 0 {
		peels = 1
	} else if m.peeling < maxPeeling {
		peels = m.World.Peels(l.around)
		counted = min(peels, 1)
	}
	m.peeling += counted
	var exits []outcome
	for i := 0; m.Path != nil; i++ {
		if l.endsNow != nil && l.endsNow() {
			exits = append(exits, m.here())
			break
		} else if i == peels || i > 0 && m.Path != start.path {
			exits = append(exits, m.allIterations(l))
			break
		}
		exits = append(exits, l.iterate()...)
	}
	m.peeling, m.firstJump = m.peeling-counted, outerJump
	m.join(start, exits...)
}

// A carriedCell is some bytes that a loop changes. The type Everything stands for all that
// lie in no other cell.
type carriedCell struct {
	origin any
	offset int64
	typ    term.Type
	// rebased is set for a pointer that moves to another object.
	rebased bool
}

// A carrier is a carriedCell in one run of its loop.
type carrier struct {
	carriedCell
	object *Object
	value  *Term
	// base is the object that a pointer stays in, and value is then its offset.
	base *Term
}

// allIterations runs one iteration that stands for all. What that changes is only known
// afterwards, so it is run again until it changes nothing but what was carried.
func (m *Machine) allIterations(l loop) outcome {
	const maxAttempts = 8
	entry, start, events, outer := m.Keep(), m.mark(), len(m.Events), m.Loop
	variables, cleanups := slices.Clone(m.Frame.variables), len(m.Frame.cleanups)
	carriers := m.guessCarriers(l)
	for attempt := 1; ; attempt++ {
		entered := m.One
		if m.OnDevice {
			entered = entry.Path.Conjunction(m.Builder)
		}
		open := m.OpenLoop(outer, entered, m.OnDevice)
		m.Loop, m.Path = open, entry.Path.and(open.Alive, m.At(l.node), l.node)
		m.carry(open, carriers)
		head := m.Keep()
		exit := m.merge(l.iterate()...)
		m.Loop = outer

		var changed bool
		if m.Path != nil {
			carriers, changed = m.addCarriers(open, carriers, head.memory, attempt > 2)
		}
		if changed && attempt == maxAttempts {
			m.World.GiveUp(m.At(l.node), "what this loop changes was not worked out")
		} else if changed && !m.exhausted() {
			m.Abandon(open)
			m.State, m.Events, m.jumps, m.Frame.cleanups = entry, m.Events[:events], m.jumps[:start.jumps], m.Frame.cleanups[:cleanups]
			copy(m.Frame.variables, variables)
			continue
		}
		carriers = slices.DeleteFunc(carriers, func(c carrier) bool { return c.value == nil })
		m.remember(l, carriers)
		m.closeLoop(open, head.Path, carriers)
		return m.leaveLoop(open, entry, head.Path, start, exit)
	}
}

// guessCarriers starts from the variables that a loop assigns, and what it changed before.
func (m *Machine) guessCarriers(l loop) (carriers []carrier) {
	cells, known := m.carried[l.node]
	if !known {
		l.around.Walk(func(n *frontend.Node) bool {
			if (n.Kind == frontend.StoreNode || n.Kind == frontend.UpdateNode) && n.Args[0].Kind == frontend.VariableNode {
				v := &m.Frame.Function.Body.Variables[n.Args[0].Index]
				if cell := (carriedCell{origin: &v.Place, typ: m.TypeOf(v.Type)}); m.Frame.variables[n.Args[0].Index] != nil &&
					m.Kind(v.Type) != frontend.Reference && !slices.Contains(cells, cell) {
					cells = append(cells, cell)
				}
			}
			return l.node == l.around
		})
	}
	for _, cell := range cells {
		if o := m.latest[cell.origin]; o != nil && !o.dead && !o.Loop.IsAbandoned() {
			carriers = append(carriers, carrier{carriedCell: cell, object: o})
		}
	}
	return carriers
}

func (m *Machine) remember(l loop, carriers []carrier) {
	var cells []carriedCell
	for _, c := range carriers {
		// An unknown pointer is a term of this run's, and means nothing to the next.
		if _, declared := c.origin.(*frontend.Place); declared {
			cells = append(cells, c.carriedCell)
		}
	}
	m.carried[l.node] = cells
}

func (m *Machine) carry(open *term.Loop, carriers []carrier) {
	before := m.Keep()
	// Larger cells come first, so that a scalar inside one keeps a term of its own.
	slices.SortStableFunc(carriers, func(a, b carrier) int {
		return int(term.Truth(a.typ.Bytes < b.typ.Bytes) - term.Truth(a.typ.Bytes > b.typ.Bytes))
	})
	for i := range carriers {
		c := &carriers[i]
		contents := m.Contents(c.object)
		if c.typ == term.Everything {
			cells, background := contents.Cells()
			c.value = m.Carry(open, c.typ, background)
			m.SetContents(c.object, m.Over(c.value, cells))
			continue
		}
		first := m.Read(before.Contents(c.object), m.Int(c.offset), c.typ)
		value := m.Zero
		if base, offset := m.Split(first); c.typ.Kind == term.Pointer && !c.rebased && !base.IsConstant() && base != m.Undefined {
			c.base, c.value, value = base, m.Carry(open, term.Type{Kind: term.Signed, Bytes: 8}, offset), base
		} else {
			c.base, c.value = nil, m.Carry(open, c.typ, first)
		}
		m.SetContents(c.object, m.Write(contents, m.Int(c.offset), c.typ, m.Add(c.value, value)))
	}
}

// addCarriers compares the memory after an iteration with that before it. An object that only
// a late attempt gets to know is made by the iteration, like those that are seen to be.
func (m *Machine) addCarriers(open *term.Loop, carriers []carrier, head *memory, late bool) (all []carrier, changed bool) {
	for i, c := range carriers {
		if c.base != nil {
			if base, _ := m.Split(m.Read(m.Contents(c.object), m.Int(c.offset), c.typ)); base != c.base {
				carriers[i].rebased, changed = true, true
			}
		}
	}
	differences(head, m.memory, func(o *Object, before, after *Term) {
		if open.Encloses(o.Loop) || late && o.Base.ID > open.Iteration.ID {
			return
		}
		oldCells, oldBackground := before.Cells()
		newCells, newBackground := after.Cells()
		need := func(offset int64, t term.Type) {
			if !slices.ContainsFunc(carriers, func(c carrier) bool { return c.object == o && c.covers(offset, t, oldCells) }) {
				carriers, changed = append(carriers, carrier{carriedCell: carriedCell{origin: o.origin, offset: offset, typ: t}, object: o}), true
			}
		}
		if oldBackground != newBackground {
			need(0, term.Everything)
		}
		for _, cell := range slices.Concat(newCells, oldCells) {
			if at := m.Int(cell.Offset); m.Read(before, at, cell.Type) != m.Read(after, at, cell.Type) {
				need(cell.Offset, cell.Type)
			}
		}
	})
	return carriers, changed
}

// covers reports whether some bytes were unknown at the start of an iteration that had some cells.
func (c carriedCell) covers(offset int64, t term.Type, cells []term.Cell) bool {
	switch {
	case c.typ == term.Everything || t == term.Everything:
		return c.typ == t || c.typ == term.Everything && !slices.ContainsFunc(cells, func(cell term.Cell) bool {
			return cell.Offset < offset+t.Bytes && offset < cell.Offset+cell.Type.Bytes
		})
	case c.typ.Kind == term.Aggregate:
		// A cell inside it that is carried alone has its own carrier, which asks for itself.
		return c.offset <= offset && offset+t.Bytes <= c.offset+c.typ.Bytes
	}
	return c.offset == offset && c.typ.Bytes == t.Bytes
}

func (m *Machine) closeLoop(open *term.Loop, head *Path, carriers []carrier) {
	for _, c := range carriers {
		switch {
		case m.Path == nil:
			c.value.Next = c.value
		case c.typ == term.Everything:
			c.value.Next = m.Contents(c.object)
		case c.base != nil:
			c.value.Next = m.Subtract(m.Read(m.Contents(c.object), m.Int(c.offset), c.typ), c.base)
		default:
			c.value.Next = m.Read(m.Contents(c.object), m.Int(c.offset), c.typ).Plain()
		}
	}
	if open.Repeat = m.Zero; m.Path != nil {
		open.Repeat = m.Path.since(m.Builder, head)
	}
	m.World.CloseLoop(open)
}

// leaveLoop rewrites the ways out of a loop in terms of its last iteration.
func (m *Machine) leaveLoop(open *term.Loop, entry State, head *Path, start mark, exit outcome) outcome {
	finish := func(o outcome) outcome {
		differences(entry.memory, o.memory, func(object *Object, _, contents *Term) {
			o.memory = o.memory.with(object, m.Final(open, contents))
		})
		o.result = m.Final(open, o.result)
		return o
	}
	rest := entry.Path
	for i := start.jumps; i < len(m.jumps); i++ {
		if j := &m.jumps[i]; j.node != nil && j.Path != nil {
			taken, last := m.Final(open, j.Path.since(m.Builder, head)), j.Path
			if exit.Path == nil && i == len(m.jumps)-1 {
				taken = m.One // There is no other way out.
			}
			j.outcome = finish(j.outcome)
			j.Path, rest = rest.and(taken, last.Branch, last.Node), rest.and(m.Not(taken), last.Branch, last.Node)
		}
	}
	if exit.Path == nil {
		m.narrowings++
		return exit
	}
	exit = finish(exit)
	exit.Path = rest
	return exit
}
