package model

import (
	"slices"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic/solve"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Outcome is what one run shows of a fault.
type Outcome uint8

// The outcomes.
const (
	// NotReached means that the run says nothing, since it did not get to the code.
	NotReached Outcome = iota
	Harmless
	Shown
)

// Persists reports whether a fault that the present input shows is there whatever the loose
// inputs are. Those decide the steps, but are not tied to the launch by being among the anchors,
// and the host's code sets them no bound. The simulation is left on the present input.
func (s *Simulation) Persists(anchors []*Term, show func() Outcome) bool {
	loose, sizes := s.replay.looseInputs(s.launch, s.deciding(), anchors)
	if s.launch.hasUnknownShape() || len(loose) > maxLoose {
		return false
	}
	base, groups, groupSize := s.Valuation(), s.Groups(), s.GroupSize()
	defer func() {
		s.Start(base, simulationWork)
		s.Place(groups)
	}()
	outcome := s.varying(show)
	if changes := s.simplestRanges(base); len(changes) > 0 && outcome(changes) == Harmless || !s.withUsualGroups(groupSize, sizes, outcome) {
		return false
	}
	// A loop that reads options may also have refused all but round sizes.
	read := slices.DeleteFunc(slices.Clone(anchors), func(t *Term) bool { return !t.EndsLoop() || t.Max < 256 })
	if len(read) > 0 && outcome(assign(read, func(int) int64 { return 256 })) == Harmless {
		return false
	}
	return len(loose) == 0 || withSmallAndLarge(loose, outcome)
}

// maxLoose is the most loose inputs that a fault may have. More strides and extents surely have a contract.
const maxLoose = 3

// MayPersist is false if no fault at an address can, given no anchors but the ranges and what only guards it.
// Such an access need not be simulated.
func (r *replay) MayPersist(l *Launch, address *Term) bool {
	loose, _ := r.looseInputs(l, []*Term{address}, l.RangeInputs())
	return len(loose) <= maxLoose && !l.hasUnknownShape()
}

// A variation gives the outcome of the present input with some changes.
type variation func(changes map[*Term]int64) Outcome

func (s *Simulation) varying(show func() Outcome) variation {
	// A null pointer makes all that is read through it zero, whatever is varied.
	base := s.Valuation()
	nulls := slices.DeleteFunc(slices.Clone(s.Inputs()), func(t *Term) bool { return t.Type.Kind != term.Pointer || base.Values[t] != 0 })
	s.Vary(base, assign(nulls, func(int) int64 { return 1 }), simulationWork)
	start := s.Valuation()
	return func(changes map[*Term]int64) (o Outcome) {
		whole := s.Vary(start, changes, simulationWork)
		for range s.placements() {
			if o = max(o, show()); o == Shown {
				break
			}
		}
		if o == Shown && !whole {
			return NotReached
		}
		return o
	}
}

// withUsualGroups tries the inputs that size the work-groups, since kernels are often meant for a power of two.
func (s *Simulation) withUsualGroups(present int, sizes []*Term, outcome variation) (shown bool) {
	shown = s.launch.Grid.GroupSize.IsConstant() || present >= 16 && present&(present-1) == 0
	if len(sizes) == 0 {
		return shown || present%usualSubGroup == 0
	}
	for _, size := range []int64{32, 128, 64, 256, 512, 1024, 16} {
		o := outcome(assign(sizes, func(int) int64 { return size }))
		if shown = shown || o == Shown; o == Harmless {
			return false
		}
	}
	return shown
}

func withSmallAndLarge(loose []*Term, outcome variation) bool {
	// The large values are spread, so that as strides they keep all rows apart.
	large := func(i int) int64 { return 1<<min(12+4*i, 28+i%2) + int64(i)*4096 }
	var shownSmall, shownLarge bool
	for i, value := range []func(int) int64{
		func(int) int64 { return 0 }, func(int) int64 { return 1 }, func(int) int64 { return 256 },
		large, func(i int) int64 { return large(len(loose) - 1 - i) },
	} {
		o := outcome(assign(loose, value))
		if o == Harmless {
			return false
		}
		shownSmall, shownLarge = shownSmall || o == Shown && i < 3, shownLarge || o == Shown && i >= 2
	}
	return shownSmall && shownLarge
}

func assign(inputs []*Term, value func(int) int64) map[*Term]int64 {
	values := map[*Term]int64{}
	for i, input := range inputs {
		values[input] = value(i)
	}
	return values
}

// RangeInputs are those that decide the number of work-items.
func (l *Launch) RangeInputs() []*Term { return solve.Inputs(l.Grid.Global[:]...) }

// deciding lists the terms that decide what the steps do.
func (s *Simulation) deciding() []*Term {
	// A condition that is the same for the whole launch only decides whether the code runs.
	deciding := slices.Clone(s.launch.Grid.Global[:])
	for _, step := range s.steps {
		if _, isBarrier := step.Event.(*Collective); !isBarrier || len(step.Needs) > 0 {
			deciding = append(append(deciding, step.Needs...), slices.DeleteFunc(step.Path.Conditions(), func(t *Term) bool { return !t.Device })...)
		}
	}
	return deciding
}

// looseInputs gives those that size the work-groups apart.
func (r *replay) looseInputs(l *Launch, deciding, anchors []*Term) (loose, groupSizes []*Term) {
	local := solve.Inputs(l.Grid.Local[:]...)
	bounds := slices.Concat(l.Path.Conditions(), l.assumed)
	for _, input := range solve.InputsWithin(slices.Concat(deciding, l.Grid.Local[:])...) {
		switch {
		case input.Op != term.Input || input.Type.Kind == term.Pointer || r.solver.Bounds(bounds, input):
		case slices.Contains(local, input):
			if !l.isUnnamedRange(input) || input == l.Grid.Local[0] {
				groupSizes = append(groupSizes, input)
			}
		case !slices.Contains(anchors, input) && !l.isUnnamedRange(input):
			loose = append(loose, input)
		}
	}
	return loose, groupSizes
}

// hasUnknownShape holds for work-groups whose sides all come from elsewhere. Such a kernel may be meant for just one shape.
func (l *Launch) hasUnknownShape() bool {
	local := l.Grid.Local
	return local[0].Op == term.Input && local[1].Op == term.Input && local[0] != local[1] && local[0].Name == local[1].Name
}

// isUnnamedRange holds for a range that comes whole from elsewhere.
func (l *Launch) isUnnamedRange(t *Term) bool {
	return t.Op == term.Input && t.Name == "" && (slices.Contains(l.Grid.Global[:], t) || slices.Contains(l.Grid.Local[:], t))
}

// simplestRanges makes such a range a single work-group, since the kernel may be meant for that.
func (s *Simulation) simplestRanges(base *solve.Valuation) map[*Term]int64 {
	g, changes := s.launch.Grid, map[*Term]int64{}
	for axis := range term.Axes {
		if axis > 0 && s.launch.isUnnamedRange(g.Local[axis]) {
			changes[g.Local[axis]] = 1
		}
		if s.launch.isUnnamedRange(g.Global[axis]) && (axis > 0 || s.launch.Kind >= OverNDRange) {
			if changes[g.Global[axis]] = g.Local[axis].Min; !g.Local[axis].IsConstant() {
				changes[g.Global[axis]] = max(base.Values[g.Local[axis]]*term.Truth(axis == 0), 1)
			}
		}
	}
	return changes
}
