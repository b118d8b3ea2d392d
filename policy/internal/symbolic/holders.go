package symbolic

import "github.com/syclcheck/syclcheck/policy/internal/symbolic/term"

// Holders lists the values through which running code could get at an object: the variables of
// the open calls, the globals, and the memory of unknown origin that has been written.
func (m *Machine) Holders() []*Term {
	holders := m.Globals()
	for f := m.Frame; f != nil; f = f.Call.Frame {
		holders = append(append(holders, f.this), f.variables...)
	}
	differences(nil, m.memory, func(o *Object, _, _ *Term) {
		if o.Base.Op != term.Base {
			holders = append(holders, o.Base)
		}
	})
	return holders
}

// MayReach is Reach for all that some values may point to, however little is known of them. It
// tells visit a condition without which they do not, and may visit an object twice.
// Without conditions, that one is always true, which is quicker. It ends early if isDone, which may be nil, holds after a visit.
func (m *Machine) MayReach(conditions bool, visit func(o *Object, when *Term) bool, isDone func() bool, values ...*Term) {
	// Those that were seen only on some condition have that in partly.
	seen, partly := term.NewSet(), map[*Term]*Term{}
	defer seen.Release()
	var done bool
	var walk func(t, when *Term)
	walk = func(t, when *Term) {
		if done || t == nil || t.Device || when.Is(0) || !mayCarryAddress(t) || t.Loop.IsAbandoned() {
			return
		}
		switch first := seen.Add(t); {
		case first && when != m.One:
			partly[t] = when
		case !first && (partly[t] == nil || partly[t] == when):
			return
		case !first:
			when = m.One
			delete(partly, t)
		}
		if o, known := t.Object.(*Object); known && !o.dead && !o.Loop.IsAbandoned() && visit(o, when) {
			done = isDone != nil && isDone()
			walk(m.Contents(o), when)
		}
		if t.Op == term.Choice && conditions && !done {
			walk(t.Args[1], m.And(when, t.Args[0]))
			walk(t.Args[2], m.And(when, m.Not(t.Args[0])))
			return
		}
		cells, _ := t.Cells()
		for _, c := range cells {
			if mayHoldAddress(c.Type) {
				walk(c.Value, when)
			}
		}
		if t.Op == term.Final || t.Op == term.Carried {
			when = m.One // Its conditions are those of some other iteration.
		}
		for _, operand := range t.Args {
			walk(operand, when)
		}
		walk(t.Next, when)
	}
	for _, value := range values {
		walk(value, m.One)
	}
}

// mayCarryAddress takes an unknown number not to be made from one.
func mayCarryAddress(t *Term) bool {
	if t.Op == term.Input {
		return t.Type.Kind == term.Pointer || t.Type.Kind == term.Aggregate
	}
	return t.IsPointer() || t.Max > 1 && (t.Type.Bytes == 0 || mayHoldAddress(t.Type))
}

func mayHoldAddress(t term.Type) bool {
	return t.Kind == term.Aggregate || t.Bytes == term.PointerType.Bytes && t.Kind != term.Float
}
