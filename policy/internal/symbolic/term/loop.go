package term

import "math"

// Loop stands for all the iterations of a loop. The terms of its body are functions of
// the Iteration and of the Carried values, so they are exact in every iteration.
type Loop struct {
	Parent *Loop
	Depth  int
	// Entry is the condition on which a work-item starts the loop.
	Entry            *Term
	Iteration, Alive *Term
	// Repeat is the condition on which an iteration leads to the next. It is nil until the loop closes.
	Repeat *Term

	abandoned bool
}

// IsAbandoned holds for an attempt at a loop that was run again, and for the loops in it. The loop may be nil.
func (l *Loop) IsAbandoned() bool {
	for l != nil && !l.abandoned {
		l = l.Parent
	}
	return l != nil
}

func inner(a, b *Loop) *Loop {
	if a == nil || b != nil && b.Depth > a.Depth {
		return b
	}
	return a
}

// Encloses reports whether another loop, which may be nil, is this one or lies in it.
func (l *Loop) Encloses(other *Loop) bool {
	for other != nil && other.Depth > l.Depth {
		other = other.Parent
	}
	return other == l
}

// OpenLoop starts a loop inside another, which may be nil.
func (b *Builder) OpenLoop(parent *Loop, entry *Term, device bool) *Loop {
	l := &Loop{Parent: parent, Entry: entry}
	if parent != nil {
		l.Depth = parent.Depth + 1
	}
	l.Iteration = b.distinct(&Term{Op: Iteration, Loop: l, Device: device, unsettled: true, Max: math.MaxInt32})
	l.Alive = b.distinct(&Term{Op: Alive, Loop: l, Device: device, unsettled: true, Max: 1})
	return l
}

// Carry makes a value that each iteration hands to the next. Its Next must be set before the loop closes.
func (b *Builder) Carry(l *Loop, t Type, first *Term) *Term {
	least, greatest := t.Bounds()
	return b.distinct(&Term{
		Op: Carried, Type: t, Args: []*Term{first.Plain()}, Min: least, Max: greatest, isPointer: t.Kind == Pointer,
		Loop: l, Device: l.Iteration.Device, unsettled: true,
	})
}

// Final is a value as it is when a closed loop is left.
func (b *Builder) Final(l *Loop, t *Term) *Term {
	const maxChoices = 4
	return b.final(l, t, maxChoices)
}

// EndsLoop holds for an input that stands for the result of a loop, whose conditions on it are lost.
func (t *Term) EndsLoop() bool { return t.Op == Input && t.Value < 0 }

// final keeps the shape of contents and pointers, so that their parts and objects stay known.
func (b *Builder) final(l *Loop, t *Term, choices int) *Term {
	switch t = t.Plain(); {
	case t.Loop != l:
		return t
	case t.Op == Record:
		cells := make([]Cell, len(t.cells))
		for i, c := range t.cells {
			cells[i] = Cell{c.Offset, c.Type, b.Final(l, c.Value)}
		}
		return b.record(b.Final(l, t.Args[0]), cells)
	case t.Op == Sum && t.isPointer:
		base, offset := b.Split(t)
		return b.Add(b.final(l, base, choices), b.Final(l, offset))
	case t.Op == Choice && t.isPointer && choices > 0:
		return b.Choice(b.Final(l, t.Args[0]), b.final(l, t.Args[1], choices-1), b.final(l, t.Args[2], choices-1))
	case t.Op == IsZero:
		return b.Not(b.Final(l, t.Args[0]))
	case !t.Device && !t.isPointer && l.Repeat.Has(OnLoopInput):
		// The outside decides when such a loop ends, so its results are as free as inputs.
		var iterations []*Term
		if l.Parent != nil {
			iterations = append(iterations, l.Parent.Iteration)
		}
		input := b.Unknown(t.Type, -int64(t.ID), iterations...)
		input.Min, input.Max = t.Min, t.Max
		return input
	}
	return b.intern(shape{Op: Final, Type: t.Type, Args: []*Term{t}, Min: t.Min, Max: t.Max, isPointer: t.isPointer})
}
