// Package solve answers questions about terms: on which inputs some conditions hold, and
// whether two work-items of a group can disagree.
//
// It first tries likely inputs, and evaluates every work-item of some groups on each. That
// finds most faults at once, and settles a launch whose sizes are constants. What is left
// goes to the Z3 solver, with a budget in its own steps, so no answer depends on time or load.
// A Witness has always been evaluated, so it is true of the code even where the solver's
// picture of a loop is rough.
package solve

import (
	"cmp"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/z3"
)

// Term is short for the type of every value.
type Term = term.Term

// Answer is to a question of the form "is there an input on which ...?".
type Answer uint8

// The answers.
const (
	No Answer = iota
	Yes
	Undecided
)

// Prover is the Z3 solver, as all the questions of one file share it.
type Prover struct {
	context *z3.Context
	// Fault is why it cannot be used, if so.
	Fault error
	// undecided counts the host's conditions that gave neither a valuation nor a no.
	undecided int
}

// Close frees what the solver holds.
func (p *Prover) Close() {
	if p.context != nil {
		p.context.Close()
	}
}

// Solver answers questions about the terms of one Builder.
type Solver struct {
	*Prover
	// Elsewhere, if set, is Possible for the conditions that a Witness needs in another Builder.
	Elsewhere func(*Valuation) (inputs []*Term, possible bool)
	// Isolated makes it do without the Prover and Elsewhere.
	Isolated bool
	// ReachedOut is set once an answer has needed either. Until then, all followed from the terms alone.
	ReachedOut bool

	knownInputs map[*Term][]*Term
	// solutions has the answers for sets of the host's conditions, since each checker asks about the same launch.
	solutions map[string]solution
	// repairs has the changes that made a guess meet some conditions, or nil if none did.
	repairs map[xxh3.Uint128]map[*Term]int64
}

// A solution's valuation is nil if the solver gave none that holds.
type solution struct {
	valuation *Valuation
	answer    Answer
}

// inputsOf lists the inputs, and the iterations of the host's loops, that a term depends on.
func (s *Solver) inputsOf(t *Term) []*Term {
	own, known := s.knownInputs[t]
	if !known {
		if s.knownInputs == nil {
			s.knownInputs = map[*Term][]*Term{}
		}
		own = Inputs(t)
		s.knownInputs[t] = own
	}
	return own
}

// Inputs lists the inputs, and the iterations of the host's loops, that some terms depend on.
func Inputs(terms ...*Term) []*Term { return collectInputs(terms, true) }

// InputsWithin leaves out those that only decide whether a kernel's loop is entered.
func InputsWithin(terms ...*Term) []*Term { return collectInputs(terms, false) }

func collectInputs(terms []*Term, withEntries bool) []*Term {
	var found []*Term
	seen := term.NewSet()
	defer seen.Release()
	for len(terms) > 0 {
		var entries []*Term
		term.Walk(func(t *Term) bool {
			switch {
			case !seen.Add(t):
				return false
			case t.Op == term.Input:
				found = append(found, t)
			case t.Op == term.Alive && t.Device && withEntries:
				entries = append(entries, t.Loop.Entry)
			case !t.Device && (t.Op == term.Iteration || t.Op == term.Alive || t.Op == term.Carried):
				found = append(found, t.Loop.Iteration)
			}
			return t.Op != term.Opaque
		}, terms...)
		terms = entries
	}
	return sorted(found)
}

// sorted puts terms in the order of their making, each once.
func sorted(terms []*Term) []*Term {
	slices.SortFunc(terms, func(a, b *Term) int { return cmp.Compare(a.ID, b.ID) })
	return slices.Compact(terms)
}

// Problem is what is known at one point of the host's code, and of a launch there.
type Problem struct {
	*Solver
	// Grid is nil if there is no launch.
	Grid *term.Grid
	// Given are the host's conditions. Assumed are those that hold in each work-item.
	Given, Assumed []*Term
}

// A component is some inputs, with all the given conditions that bear on them.
type component struct {
	inputs, conditions []*Term
}

// split gives the component of some inputs, and the conditions that do not bear on it.
func (s *Solver) split(conditions, inputs []*Term) (c component, rest []*Term) {
	included := term.NewSet()
	defer included.Release()
	include := func(inputs []*Term) {
		for _, input := range inputs {
			if included.Add(input) {
				c.inputs = append(c.inputs, input)
			}
		}
	}
	include(inputs)
	rest = slices.Clone(conditions)
	for size := -1; size != len(c.inputs); {
		size = len(c.inputs)
		rest = slices.DeleteFunc(rest, func(condition *Term) bool {
			own := s.inputsOf(condition)
			if len(own) > 0 && !slices.ContainsFunc(own, included.Has) {
				return false
			}
			if include(own); !condition.Is(1) {
				c.conditions = append(c.conditions, condition)
			}
			return true
		})
	}
	c.inputs = sorted(c.inputs)
	return c, rest
}

// Bearing parts some conditions into those that bear on some inputs, in their order, and the rest.
func (s *Solver) Bearing(conditions, inputs []*Term) (bearing, rest []*Term) {
	_, rest = s.split(conditions, inputs)
	apart := term.NewSet()
	defer apart.Release()
	for _, condition := range rest {
		apart.Add(condition)
	}
	return slices.DeleteFunc(slices.Clone(conditions), apart.Has), rest
}

// about gives the component that a question about some terms needs.
func (p *Problem) about(terms ...*Term) (c component, rest []*Term) {
	terms = slices.Concat(terms, p.Assumed)
	if p.Grid != nil {
		terms = slices.Concat(terms, p.Grid.Global[:], p.Grid.Local[:])
	}
	return p.split(p.Given, Inputs(terms...))
}

// Possible reports whether some conditions of the host's may all hold. It adds such inputs to
// a valuation, which may be nil, and lists them.
func (s *Solver) Possible(conditions []*Term, v *Valuation) (inputs []*Term, possible bool) {
	for len(conditions) > 0 {
		var c component
		c, conditions = s.split(conditions, s.inputsOf(conditions[0]))
		search := s.newSearch(nil, c)
		found, answer := search.satisfy(0)
		if answer == No {
			return nil, false
		} else if found != nil && v != nil {
			maps.Copy(v.Values, found.Values)
			inputs = append(inputs, c.inputs...)
		}
	}
	return inputs, true
}

// MayHold reports whether those of some conditions that are on a term's inputs alone may all hold.
func (s *Solver) MayHold(conditions []*Term, about *Term) bool {
	c := component{inputs: s.inputsOf(about)}
	for _, condition := range conditions {
		if !inLoop(condition) && !slices.ContainsFunc(s.inputsOf(condition), func(input *Term) bool { return !slices.Contains(c.inputs, input) }) {
			c.conditions = append(c.conditions, condition)
		}
	}
	_, answer := s.newSearch(nil, c).satisfy(0)
	return answer != No
}
