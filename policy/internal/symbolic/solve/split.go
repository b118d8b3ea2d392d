package solve

import (
	"slices"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Split asks for two work-items of one group that, in the same iteration of some loops, each
// meet one condition: one Goes to some point, and the other Stays away from it.
type Split struct {
	Goes, Stays *Term
	// Loop is the innermost one around the point.
	Loop     *term.Loop
	SubGroup bool
	// EvaluateOnly leaves the solver out.
	EvaluateOnly bool
}

// The budgets of one question, in values computed.
const (
	trialWork       = 400_000
	enumerationWork = 20_000_000
)

// MaySplit is false only if a condition is sure to be the same in the work-items of a group that are
// in one iteration of its loops, whatever led them there. It spends little on finding out.
func MaySplit(b *term.Builder, grid *term.Grid, condition *Term, subGroup bool) bool {
	q := Split{Goes: condition, Stays: b.Not(condition), SubGroup: subGroup}
	if l := condition.Loop; l != nil && l.Iteration.Device && condition != l.Alive {
		q.Goes, q.Stays = b.And(l.Alive, q.Goes), b.And(l.Alive, q.Stays)
	}
	// Only the loops that the condition is computed from need to run.
	deciding, loops := append([]*Term{q.Goes}, grid.Local[:]...), map[*term.Loop]bool{}
	term.Walk(func(t *Term) bool {
		if (t.Op == term.Carried || t.Op == term.Iteration || t.Op == term.Alive) && !loops[t.Loop] {
			deciding, loops[t.Loop] = append(deciding, t.Loop.Repeat), true
		}
		return true
	}, q.Goes)
	if isClosed(deciding) {
		t := &Trial{Evaluator: NewEvaluator(grid), problem: &Problem{}}
		t.only, q.Loop = loops, condition.Loop
		t.Prepare(q.Goes, q.Stays)
		t.Start(&Valuation{}, trialWork)
		if _, local, _ := t.Ranges(); slices.Min(local[:]) > 0 && local[0]*local[1]*local[2] <= term.LargestGroup {
			if t.split(q, []Coordinates{{}}) != nil {
				return true
			} else if !t.Truncated {
				return false
			}
		}
	}
	return true
}

// isClosed holds if one work-group's ids decide some terms.
func isClosed(terms []*Term) (closed bool) {
	closed = true
	term.Walk(func(t *Term) bool {
		closed = closed && t.Op != term.Input && !t.Has(term.OnGroup|term.Loaded|term.Inexact) && (t.Loop == nil || t.Loop.Iteration.Device || t.Device)
		return closed
	}, terms...)
	return closed
}

// FindSplit gives the work-item that goes first.
func (p *Problem) FindSplit(q Split) (*Witness, Answer) {
	deciding := append([]*Term{q.Goes, q.Stays}, p.Grid.Local[:]...)
	depends := q.Goes.Depends | q.Stays.Depends
	if depends&term.OnGroup != 0 {
		deciding = append(deciding, p.Grid.Groups[:]...)
	}
	t := p.Try(deciding...)
	exact, withData := q.Goes.IsExact() && q.Stays.IsExact(), depends&term.Loaded != 0
	found := func(lanes []int) (*Witness, Answer) {
		if w := t.Witness(lanes...); w != nil {
			return w, Yes
		}
		return nil, No
	}
	if exact {
		// With nothing unknown, one evaluation of all the work-items settles the question.
		closed := len(Inputs(deciding...)) == 0 && depends&(term.Loaded|term.Inexact) == 0 && len(p.Assumed) == 0
		for range t.Each(len(guesses), withData, trialWork) {
			count, _, known := t.Ranges()
			if !known {
				continue
			}
			if lanes := t.split(q, endsIf(depends, count)); lanes != nil {
				return found(lanes)
			}
			if closed {
				if lanes, complete := t.enumerate(q, count, depends&term.OnGroup != 0); lanes != nil {
					return found(lanes)
				} else if complete {
					return nil, No
				}
			}
		}
	}
	if q.EvaluateOnly {
		return nil, Undecided
	}
	v, group, answer := p.solveSplit(q, t)
	if answer == No {
		return nil, No
	}
	var lanes []int
	if exact && answer == Yes {
		lanes = t.replay(q, v, group, withData)
	}
	if exact && withData && lanes == nil {
		// Whether made-up data passes a series of tests is luck, so more is tried before giving up.
		const rounds = 6
		lanes = t.sample(q, rounds*len(guesses), depends)
	}
	if lanes != nil {
		return found(lanes)
	}
	return nil, Undecided
}

// sample evaluates the groups at the ends of the range, on the inputs that some attempts find.
func (t *Trial) sample(q Split, attempts int, depends term.Dependence) (lanes []int) {
	for range t.Each(attempts, true, trialWork) {
		if count, _, known := t.Ranges(); known {
			if lanes = t.split(q, endsIf(depends, count)); lanes != nil {
				break
			}
		}
	}
	return lanes
}

// endsIf is Ends, or only the first group if all are alike.
func endsIf(depends term.Dependence, count Coordinates) []Coordinates {
	if depends&term.OnGroup == 0 {
		return []Coordinates{{}}
	}
	return Ends(count)
}

// replay evaluates the solver's answer. It does not know all that a loop or a float does, so its word is not enough.
func (t *Trial) replay(q Split, v *Valuation, group Coordinates, withData bool) (lanes []int) {
	for pattern := -len(v.fills); lanes == nil && pattern < Patterns && (withData || pattern <= 0) && len(t.search.violated(v)) == 0; pattern++ {
		v.Pattern = pattern
		t.Start(v, enumerationWork/Patterns)
		if count, _, known := t.Ranges(); known && group[0] < count[0] && group[1] < count[1] && group[2] < count[2] {
			lanes = t.split(q, []Coordinates{group})
		}
	}
	return lanes
}

// split evaluates some groups, and gives the lanes of the two work-items or nil.
func (t *Trial) split(q Split, groups []Coordinates) (lanes []int) {
	if !t.PlaceAt(groups) {
		return nil
	}
	t.Everywhere(q.Loop, func() bool {
		goes, goesKnown := t.Lanes(q.Goes)
		if !goesKnown || !goes.Any() {
			return true
		}
		stays, staysKnown := t.Lanes(q.Stays)
		if !staysKnown || !stays.Any() {
			return true
		}
		t.EachGroup(q.SubGroup, func(first, end int) bool {
			goer, stayer := -1, -1
			for i := end - 1; i >= first; i-- {
				if goes.At(i) != 0 {
					goer = i
				} else if stays.At(i) != 0 {
					stayer = i
				}
			}
			if goer >= 0 && stayer >= 0 {
				lanes = []int{goer, stayer}
			}
			return lanes == nil
		})
		return lanes == nil
	})
	return lanes
}

// enumerate evaluates every work-group that may differ, if there are few enough.
func (t *Trial) enumerate(q Split, count Coordinates, groupsDiffer bool) (lanes []int, complete bool) {
	const maxItems, batchItems = 1 << 16, 1 << 12
	if !groupsDiffer && !t.Truncated {
		return nil, true
	} else if !groupsDiffer {
		count = Coordinates{1, 1, 1}
	}
	if slices.Max(count[:]) > maxItems || count[0]*count[1]*count[2] > maxItems/int64(t.groupSize) {
		return nil, false
	}
	var all []Coordinates
	for i := range count[0] * count[1] * count[2] {
		all = append(all, Coordinates{i % count[0], i / count[0] % count[1], i / count[0] / count[1]})
	}
	t.Start(t.valuation, enumerationWork)
	for groups := range slices.Chunk(all, max(1, batchItems/t.groupSize)) {
		if lanes = t.split(q, groups); lanes != nil || t.Truncated {
			return lanes, false
		}
	}
	return nil, true
}

func (p *Problem) solveSplit(split Split, t *Trial) (*Valuation, Coordinates, Answer) {
	q := newQuery(p.Grid)
	for _, condition := range t.search.conditions {
		q.assert(q.condition(condition, q.host))
	}
	goer, stayer := q.newItem(p.Assumed), q.newItem(p.Assumed)
	q.assert(q.condition(split.Goes, goer))
	q.assert(q.condition(split.Stays, stayer))
	if split.SubGroup {
		q.assert(call("=", q.number(p.Grid.SubGroupID, goer), q.number(p.Grid.SubGroupID, stayer)))
	}
	// One work-item is not two, though the rough picture of a loop may let it do both.
	differs := []string{"false"}
	for _, id := range p.Grid.LocalID {
		differs = append(differs, call("distinct", q.number(id, goer), q.number(id, stayer)))
	}
	q.assert(call("or", differs...))
	return p.ask(q, t.Inputs())
}
