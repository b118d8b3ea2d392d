package model

import (
	"iter"
	"math"
	"slices"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/solve"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Step is an event of a kernel's that a checker wants to see run.
type Step struct {
	At
	Event any
	// When is the condition on which a work-item takes it, and Needs are the terms that the checker evaluates there.
	When  *Term
	Needs []*Term
}

// StepOf takes an event on all the conditions of its path.
func (r *replay) StepOf(at At, event any, needs ...*Term) Step {
	return Step{at, event, at.Path.Conjunction(r.Builder), needs}
}

// Simulation evaluates some steps of a launch in their order, for all the work-items of a few
// work-groups at once. It is a search for faults, and proves nothing: it tries a few inputs,
// and cuts long loops short.
type Simulation struct {
	*solve.Trial
	// OneGroup is set if the work-groups do not affect each other, and are run one by one.
	OneGroup bool

	replay    *replay
	launch    *Launch
	steps     []Step
	terms     []*Term
	taken     map[*symbolic.Path]bool
	landmarks []int64
	// sizes keeps the answers of SizeOf on the input sized.
	sizes    map[*Object]int64
	sized    *solve.Valuation
	granules map[*Object]int64
}

// Simulate prepares some steps. It may rely on more conditions of the host's.
func (r *replay) Simulate(l *Launch, steps []Step, given ...*Term) *Simulation {
	s := &Simulation{replay: r, launch: l, steps: steps, taken: map[*symbolic.Path]bool{}, landmarks: landmarks(steps)}
	for _, step := range steps {
		s.terms = append(append(s.terms, step.When), step.Needs...)
	}
	s.Trial = r.Problem(l, given...).Try(s.terms...)
	return s
}

const (
	// simulationWork bounds one run, in values computed.
	simulationWork = 400_000
	// searchWork is for all the runs of one search. The usual inputs get half, and the first two of them what they need.
	searchWork = 3_000_000
)

// Runs places the simulation on each input and work-groups in turn. After the usual inputs, it
// tries to reach the steps that those did not. It then yields another Simulation.
func (s *Simulation) Runs() iter.Seq[*Simulation] {
	const usual, maxDetours, maxDetourInputs = 4, 6, 48
	return func(yield func(*Simulation) bool) {
		withData := slices.ContainsFunc(s.steps, func(step Step) bool { return step.When.Has(term.Loaded) })
		spent := 0
		run := func(next *Simulation, attempts int) bool {
			defer func() { spent += next.Work }()
			inputs := 0
			for range next.Each(attempts, withData, simulationWork) {
				if inputs++; next.Work > searchWork/2 && (inputs > 2 || next != s) {
					break
				}
				for range next.placements() {
					if !yield(next) {
						return false
					}
				}
			}
			return true
		}
		attempts := usual
		if !s.OneGroup && s.launch.Grid.Dimensions > 1 {
			attempts += 2 // These are narrow enough for all groups to run.
		}
		if !run(s, attempts) || len(s.Inputs()) > maxDetourInputs {
			return
		}
		spent = min(spent, searchWork/2)
		var tried []*Term
		for _, step := range s.steps {
			wanted := s.replay.One
			for _, condition := range step.Path.Conditions() {
				if !condition.Device {
					wanted = s.replay.And(wanted, condition)
				}
			}
			if s.taken[step.Path] || len(step.Needs) == 0 || wanted.IsConstant() ||
				slices.Contains(tried, wanted) || len(tried) == maxDetours || spent > searchWork {
				continue
			}
			tried = append(tried, wanted)
			detour := s.replay.Simulate(s.launch, s.steps, wanted)
			detour.OnlyGuess()
			if detour.OneGroup, detour.taken = s.OneGroup, s.taken; !run(detour, 2) {
				return
			}
		}
	}
}

// Replays reports whether another simulation's input, or that with other data, passes a test
// in some work-groups. The simulation is left there.
func (s *Simulation) Replays(input *solve.Valuation, test func() bool) bool {
	patterns := 1
	if slices.ContainsFunc(s.terms, func(t *Term) bool { return t.Has(term.Loaded) }) {
		patterns = solve.Patterns
	}
	for i := range patterns {
		s.Start(s.Adopt(input, input.Pattern+i), simulationWork)
		for range s.placements() {
			if test() {
				return true
			}
		}
	}
	return false
}

// Granules gives, for each object, a size that divides those of the steps' accesses to it.
func (s *Simulation) Granules() map[*Object]int64 {
	if s.granules != nil {
		return s.granules
	}
	granules := map[*Object]int64{}
	for _, step := range s.steps {
		if holder, isAccess := step.Event.(interface{ access() *Access }); isAccess {
			a := holder.access()
			for _, t := range a.Targets {
				if a.Size != nil && a.Size.IsConstant() {
					granules[t.Object] |= a.Size.Min | t.Offset.ConstantPart()
				}
			}
		}
	}
	for o, sizes := range granules {
		granules[o] = max(sizes&-sizes, 1)
	}
	s.granules = granules
	return granules
}

func (a *Access) access() *Access { return a }

// Visitor sees a simulation run.
type Visitor struct {
	// Step is given the work-items that take a step, or nil if those are not known. The run ends if it returns false.
	Step func(step *Step, taking solve.Lanes) bool
	// Cut, if set, is given the steps of a loop that did not run to its end.
	Cut func(steps []Step)
}

// Run visits the steps that some work-item takes.
func (s *Simulation) Run(v Visitor) {
	var outermost *term.Loop
	if s.launch.Seen() {
		outermost = s.launch.Loop
	}
	s.run(s.steps, outermost, v)
}

func (s *Simulation) run(steps []Step, open *term.Loop, v Visitor) (goesOn bool) {
	for i := 0; i < len(steps); i++ {
		if steps[i].Loop == open {
			taking, known := s.Lanes(steps[i].When)
			if !known {
				taking = nil
			} else if !taking.Any() {
				continue
			}
			if s.taken[steps[i].Path] = true; !v.Step(&steps[i], taking) {
				return false
			}
			continue
		}
		loop := steps[i].Loop
		for loop.Parent != open {
			loop = loop.Parent
		}
		first := i
		for i+1 < len(steps) && loop.Encloses(steps[i+1].Loop) {
			i++
		}
		if !s.runLoop(steps[first:i+1], loop, v) {
			return false
		}
	}
	return true
}

// runLoop gives a loop a share of the work that is left, so that the code after it runs too.
func (s *Simulation) runLoop(steps []Step, loop *term.Loop, v Visitor) (goesOn bool) {
	const surely = 2
	limit, iterations := s.Limit, 0
	share := s.Work + (limit-s.Work)/2
	goesOn = true
	s.Limit = max(limit, s.Work+simulationWork/10)
	complete := s.Iterate(loop, func() bool {
		if iterations++; iterations > surely && s.Work > share || s.Work > limit+simulationWork {
			return false
		}
		outer := s.Limit
		s.Limit = share
		goesOn = s.run(steps, loop, v)
		s.Limit = max(outer, s.Work+simulationWork/10)
		return goesOn
	})
	if s.Limit = limit; !complete && goesOn && v.Cut != nil {
		v.Cut(steps)
	}
	return goesOn
}

// Locate gives the object that an address of an access lies in or near, and the offset in that.
func (a *Access) Locate(address int64) (*Object, int64) {
	const half = 1 << (term.AddressBits - 1)
	for _, t := range a.Targets {
		if offset := address - t.Object.Base.Address(); -half < offset && offset < half {
			return t.Object, offset
		}
	}
	return nil, 0
}

// SizeOf is the size that the present input gives an object, or the greatest if that is not known.
// An offset beyond it is a fault of its own.
func (s *Simulation) SizeOf(o *Object) int64 {
	if s.sized != s.Valuation() {
		s.sized, s.sizes = s.Valuation(), map[*Object]int64{}
	}
	size, asked := s.sizes[o]
	if !asked {
		size = math.MaxInt64
		if o.Size != nil && !slices.ContainsFunc(solve.Inputs(o.Size), func(input *Term) bool { return !slices.Contains(s.Inputs(), input) }) {
			if value, known := s.Value(o.Size); known && value > 0 {
				size = value
			}
		}
		s.sizes[o] = size
	}
	return size
}

// Index is an offset in the elements that the program counts an object in.
func (a *Access) Index(o *Object, offset int64) int64 {
	element := o.Element
	if element == 0 || a.Size != nil && a.Size.IsConstant() && a.Size.Min < element && (o.Storage == symbolic.Private || o.Size != nil && o.Size.Is(element)) {
		element = 1
		if a.Size != nil && a.Size.IsConstant() && a.Launch != nil {
			element = max(a.Size.Min, 1)
		}
	}
	if offset < 0 {
		offset -= element - 1
	}
	return offset / element
}

// AsLaunch lets the access of a copy or a fill be simulated, as that of a single task.
func (r *replay) AsLaunch(c *Command) *Launch {
	ones := [term.Axes]*Term{r.One, r.One, r.One}
	return &Launch{At: c.At, Grid: r.NewGrid(1, ones, ones, usualSubGroup)}
}
