package term

import "slices"

// blocks has what is left of the arrays that interned terms are cut from.
type blocks struct {
	terms        []Term
	args         []*Term
	coefficients []int64
	made         int
}

// newTerm gives one with room for its operands. In a loop of the host's it stands alone, since it may well
// be abandoned, and a block lives as long as any part of it.
func (b *blocks) newTerm(in *Loop, args, coefficients int) *Term {
	for in != nil && in.Iteration.Device {
		in = in.Parent
	}
	if in != nil {
		return &Term{Args: make([]*Term, args), Coefficients: make([]int64, coefficients)}
	}
	b.made++
	t := &cut(&b.terms, 1, b.made)[0]
	t.Args, t.Coefficients = cut(&b.args, args, b.made), cut(&b.coefficients, coefficients, b.made)
	return t
}

// cut takes some elements from a block. Blocks grow with the number of terms.
func cut[T any](block *[]T, count, terms int) []T {
	const largestBlock = 256
	if len(*block) < count {
		*block = make([]T, max(count, min(terms/4, largestBlock)))
	}
	taken := (*block)[:count:count]
	*block = (*block)[count:]
	return taken
}

// Abandon ends an attempt at a loop that is to be run again. In nested loops, most terms belong to
// such attempts, so now and then they are dropped.
func (b *Builder) Abandon(l *Loop) {
	const fewestNew = 1 << 16
	l.abandoned = true
	if int(b.count-b.sweptAt) < max(b.table.Len(), fewestNew) {
		return
	}
	isGarbage := func(t *Term) bool { return t.Loop.IsAbandoned() }
	b.table.DeleteFunc(isGarbage)
	b.unsettled, b.sweptAt = slices.DeleteFunc(b.unsettled, isGarbage), b.count
}
