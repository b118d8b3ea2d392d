package model

import (
	"cmp"
	"math"
	"slices"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/solve"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Span is an access with one of its targets.
type Span struct {
	*Access
	symbolic.Target
}

// Conditions are those on which a span is touched, beyond the path of its command. Its Access may be nil.
func (s Span) Conditions() []*Term {
	if s.Access == nil || s.Launch == nil && !s.InTask {
		return []*Term{s.When}
	}
	return append(s.Path.Conditions(), s.When)
}

// isWhole holds for a span that is sure to cover its object.
func (s Span) isWhole() bool {
	return !s.Somewhere && s.Offset.Is(0) && (s.Size == nil || s.Object.Size != nil && s.Size.Plain() == s.Object.Size.Plain())
}

// The first two of these attempts give the inputs different values, in opposite orders.
const risingInputs, fallingInputs, equalInputs = 2, 3, 0

// Overlap asks for evidence that two spans of one object share a byte, since the host and a
// device may each work on a part. They must do so whichever of their inputs is the larger.
func (r *replay) Overlap(earlier, later Span) bool {
	if earlier.Somewhere || later.Somewhere {
		return earlier.isWhole() || later.isWhole()
	} else if earlier.Offset == later.Offset && !later.Offset.Device || earlier.isWhole() || later.isWhole() {
		return true
	}
	if interleave(earlier, later) {
		return false
	}
	verdicts := 0
	for _, attempt := range []int{risingInputs, fallingInputs, equalInputs} {
		first, firstKnown := r.footprint(earlier, later, attempt)
		second, secondKnown := r.footprint(later, earlier, attempt)
		if firstKnown && secondKnown {
			if verdicts++; first.end <= second.start || second.end <= first.start {
				return false
			}
		}
		if attempt == fallingInputs && verdicts > 0 {
			break
		}
	}
	return verdicts > 0
}

// interleave holds for spans that keep to different bytes of each stride, as two members of an array's elements do.
func interleave(a, b Span) bool {
	stride := int64(0)
	for _, s := range []Span{a, b} {
		offset := s.Offset.Plain()
		if s.Size == nil || !s.Size.IsConstant() || offset.Op != term.Sum && offset.Op != term.Constant {
			return false
		}
		for _, step := range offset.Coefficients {
			for step = max(step, -step); step != 0; {
				stride, step = step, stride%step
			}
		}
	}
	if stride <= 0 {
		return false
	}
	distance := ((b.Offset.ConstantPart()-a.Offset.ConstantPart())%stride + stride) % stride
	return a.Size.Min <= distance && distance+b.Size.Min <= stride
}

// An extent is some bytes of an object, up to but without the end.
type extent struct{ start, end int64 }

// hostAt is where the host makes an access, or submits the kernel that does.
func (a *Access) hostAt() At {
	if a.Launch != nil {
		return a.Launch.At
	}
	return a.At
}

// footprint runs from the first byte that a span touches to the last, on the inputs of one
// attempt, which are the same for the other span. It covers the iterations of the host's
// loops that the other span is not in.
func (r *replay) footprint(s, other Span, attempt int) (e extent, known bool) {
	if s.Offset.Has(term.Loaded) || !s.Offset.IsExact() {
		start, array := s.Object.ArrayAround(s.Offset)
		return extent{start, start + array.Bytes}, true
	}
	// The order of the terms decides that of the inputs, so it is the same for both spans.
	var given, terms []*Term
	guards := map[*Access]*Term{}
	for _, span := range []Span{s, other} {
		guard, at := span.When, span.hostAt()
		for _, condition := range at.Path.Conditions() {
			if condition.Loop == nil || condition.Loop.Encloses(s.hostAt().Loop) && condition.Loop.Encloses(other.hostAt().Loop) {
				given = append(given, condition)
			} else {
				guard = r.And(guard, condition)
			}
		}
		if span.Launch != nil {
			guard = r.And(guard, span.Path.Conjunction(r.Builder))
			given = append(given, slices.DeleteFunc(slices.Clone(span.Launch.Grid.Valid), (*Term).IsConstant)...)
		}
		if guards[span.Access], terms = guard, append(terms, guard, span.Offset); span.Size != nil {
			terms = append(terms, span.Size)
		}
	}
	slices.SortFunc(given, func(a, b *Term) int { return cmp.Compare(a.ID, b.ID) })
	p := &solve.Problem{Solver: r.solver, Given: slices.Compact(given)}
	if s.Launch != nil {
		p.Grid = s.Launch.Grid
	}
	size := r.One
	if s.Size != nil {
		size = s.Size
	}
	const work = 200_000
	t := p.TryWith(slices.Concat(terms, given), guards[s.Access], s.Offset, size)
	if !t.Attempt(attempt, work) && (attempt != equalInputs || !t.Insist(attempt, work)) {
		return e, false
	}
	e = extent{math.MaxInt64, math.MinInt64}
	measure := func() bool {
		happens, happensKnown := t.Lanes(guards[s.Access])
		offsets, offsetsKnown := t.Lanes(s.Offset)
		sizes, sizesKnown := t.Lanes(size)
		for i := range max(len(happens), len(offsets), len(sizes)) {
			if happensKnown && offsetsKnown && sizesKnown && happens.At(i) != 0 && sizes.At(i) > 0 {
				e = extent{min(e.start, offsets.At(i)), max(e.end, offsets.At(i)+sizes.At(i))}
			}
		}
		return true
	}
	var iterate func(l *term.Loop, visit func() bool)
	iterate = func(l *term.Loop, visit func() bool) {
		if l == nil || l.Encloses(other.hostAt().Loop) {
			visit()
			return
		}
		iterate(l.Parent, func() bool { return t.Iterate(l, visit) })
	}
	iterate(s.hostAt().Loop, func() bool {
		if s.Launch == nil {
			return measure()
		}
		if count, _, known := t.Ranges(); known {
			t.Place(solve.Ends(count))
			t.Everywhere(s.Loop, measure)
		}
		return t.Work < t.Limit
	})
	return e, e.start < e.end
}
