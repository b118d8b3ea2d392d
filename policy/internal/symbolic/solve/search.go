package solve

import (
	"cmp"
	"encoding/binary"
	"iter"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// A search looks for likely values of a component's inputs that meet its conditions.
type search struct {
	*Solver
	component
	grid      *term.Grid
	evaluator *Evaluator
	// key names the conditions among the solver's solutions.
	key string
	// onlyGuesses spares the solver.
	onlyGuesses bool
}

func (s *Solver) newSearch(grid *term.Grid, c component) *search {
	var key []byte
	for _, t := range slices.Concat(c.inputs, c.conditions) {
		key = binary.AppendUvarint(key, uint64(t.ID))
	}
	return &search{Solver: s, component: c, grid: grid, evaluator: NewEvaluator(nil), key: string(key)}
}

// guesses are tried in turn. In the first ones all sizes are equal: one that no usual group
// size divides, and one that all do. In the rest they differ, in opposite orders.
var guesses = [][]int64{{100}, {256}, {1000, 37}, {37, 1000}, {3, 64, 130}, {130, 64, 3}, {1}, {2048, 512}}

// groupGuesses are for the inputs that size a work-group, along each axis.
var groupGuesses = [][term.Axes]int64{{64, 1, 1}, {32, 4, 2}, {256, 1, 1}, {16, 16, 1}, {48, 2, 2}, {8, 8, 4}, {1024, 1, 1}, {128, 2, 1}}

func (s *search) guess(attempt int) *Valuation {
	v := &Valuation{Values: map[*Term]int64{}, Pattern: attempt}
	sizes := guesses[attempt%len(guesses)]
	for i, input := range s.inputs {
		if v.Values[input] = sizes[i%len(sizes)]; input.Op == term.Iteration {
			v.Values[input] = int64(attempt / 2 % 2)
		} else if input.Max < v.Values[input] && input.Type.Kind != term.Pointer {
			v.Values[input] = min(input.Max, int64(1+attempt)%4)
		}
	}
	if s.grid == nil {
		return v
	}
	for axis, size := range groupGuesses[attempt%len(groupGuesses)] {
		if local := s.grid.Local[axis]; local.Op == term.Input {
			v.Values[local] = size
		} else if inputs := s.inputsOf(local); len(inputs) == 1 && local.Op != term.Choice && local.Op != term.Final {
			v.Values[inputs[0]] = size
		}
	}
	// A range that is an input itself must be a multiple of the group's.
	s.evaluator.Start(v, hostWork)
	for axis, global := range s.grid.Global {
		if size, _ := s.evaluator.Value(s.grid.Local[axis]); global.Op == term.Input && size > 0 && global != s.grid.Local[axis] {
			v.Values[global] = (v.Values[global] + size - 1) / size * size
		}
	}
	return v
}

// hostWork bounds one evaluation of the host's conditions.
const hostWork = 100_000

// violated lists the conditions that fail.
func (s *search) violated(v *Valuation) (failed []*Term) {
	s.evaluator.Start(v, hostWork)
	for _, condition := range s.conditions {
		if !s.evaluator.Holds(condition) {
			failed = append(failed, condition)
		}
	}
	return failed
}

// repair changes one input at a time, to a usual size or to a number that a failed condition
// mentions, as long as fewer conditions fail. It may try the largest first.
func (s *search) repair(v *Valuation, largest bool) bool {
	const maxWork = 300_000
	limit := s.evaluator.Work + maxWork
	for failed := s.violated(v); len(failed) > 0; {
		if now := s.setFlags(v, failed, limit); len(now) < len(failed) {
			failed = now
			continue
		}
		improved := false
		candidates := append([]int64{128, 0, 1, 32, 16, 4, 2, 1024}, constantsIn(failed[0])...)
		if largest {
			slices.SortFunc(candidates, func(a, b int64) int { return cmp.Compare(b, a) })
		}
		for _, input := range s.inputsOf(failed[0]) {
			before := v.Values[input]
			own := candidates
			if !largest && before > 1 {
				own = append([]int64{2 + before%59, 2 + before%13}, candidates...) // These keep unequal guesses apart.
			}
			for _, candidate := range own {
				if v.Values[input] = candidate; s.evaluator.Work > limit {
					return false
				}
				if now := s.violated(v); len(now) < len(failed) {
					failed, improved = now, true
					break
				}
			}
			if improved {
				break
			}
			v.Values[input] = before
		}
		if !improved {
			return false
		}
	}
	return true
}

// setFlags tries settings of all the Boolean or nameless inputs of the first failed condition at once, and
// keeps one with which fewer fail. A chain of calls that may each have failed needs that.
func (s *search) setFlags(v *Valuation, failed []*Term, limit int) []*Term {
	const settings = 24
	flags := slices.DeleteFunc(slices.Clone(s.inputsOf(failed[0])), func(t *Term) bool { return t.Op != term.Input || t.Max != 1 && t.Name != "" })
	if len(flags) < 2 {
		return failed
	}
	changed := v.clone()
	for setting := uint64(0); setting < settings && s.evaluator.Work <= limit; setting++ {
		for i, flag := range flags {
			if changed.Values[flag] = int64(setting); setting > 1 {
				changed.Values[flag] = term.Truth(term.Mix(term.Mix(setting, int64(i)), 0)>>32%3 == 0)
			}
		}
		if s.evaluator.Start(changed, hostWork); !s.evaluator.Holds(failed[0]) {
			continue
		}
		if now := s.violated(changed); len(now) < len(failed) {
			v.Values = changed.Values
			return now
		}
	}
	return failed
}

func constantsIn(condition *Term) (numbers []int64) {
	const limit = 24
	term.Walk(func(t *Term) bool {
		if n := max(t.ConstantPart(), -t.ConstantPart()); n > 1 && n < 1<<31 && !slices.Contains(numbers, n) {
			numbers = append(numbers, n, n+1, n-1)
		}
		return len(numbers) < limit
	}, condition)
	return numbers
}

// repaired starts from one of the guesses, and gives nil if that leads nowhere. The checkers of a
// launch, and often other launches, ask about the same conditions.
func (s *search) repaired(attempt int) *Valuation {
	v := s.guess(attempt)
	var guessed []byte
	var bearing []*Term
	seen := term.NewSet()
	defer seen.Release()
	for _, condition := range s.conditions {
		guessed = binary.AppendUvarint(guessed, uint64(condition.ID))
		for _, input := range s.inputsOf(condition) {
			if seen.Add(input) {
				guessed, bearing = binary.AppendVarint(guessed, v.Values[input]), append(bearing, input)
			}
		}
	}
	key := xxh3.Hash128(binary.AppendVarint(guessed, int64(attempt)))
	changed, known := s.repairs[key]
	if !known {
		if before := v.clone(); s.repair(v, attempt%2 == 1) {
			changed = map[*Term]int64{}
			for _, input := range bearing {
				if v.Values[input] != before.Values[input] {
					changed[input] = v.Values[input]
				}
			}
		}
		if s.repairs == nil {
			s.repairs = map[xxh3.Uint128]map[*Term]int64{}
		}
		s.repairs[key] = changed
	}
	if changed == nil {
		return nil
	}
	maps.Copy(v.Values, changed)
	return v
}

// satisfy tries a few guesses, and then the solver. Its valuation may be nil even if the answer is not No.
func (s *search) satisfy(attempt int) (*Valuation, Answer) {
	const tries = 3
	_, asked := s.solutions[s.key]
	for i := 0; i < tries && !asked; i++ {
		if v := s.repaired(attempt + i); v != nil {
			return v, Yes
		}
	}
	return s.solve(attempt)
}

func (s *search) solve(attempt int) (*Valuation, Answer) {
	if len(s.inputs) == 0 {
		return nil, No
	}
	solved, asked := s.solutions[s.key]
	if !asked {
		q := newQuery(nil)
		for _, condition := range s.conditions {
			q.assert(q.condition(condition, q.host))
		}
		if solved.valuation, _, solved.answer = s.ask(q, s.inputs); solved.valuation != nil && len(s.violated(solved.valuation)) > 0 {
			solved.valuation = nil
		}
		if solved.answer != No && solved.valuation == nil {
			s.undecided++
		}
		if s.solutions == nil {
			s.solutions = map[string]solution{}
		}
		s.solutions[s.key] = solved
	}
	if solved.valuation == nil {
		return nil, solved.answer
	}
	v := solved.valuation.clone()
	v.Pattern = attempt
	return v, Yes
}

// A search for likely values falls back on the solver if it has few inputs, and few of the file's questions have been too hard.
const maxSolvedInputs, maxUndecided = 16, 2

// inLoop holds for a condition that the solver only approximates, so that its inputs would not meet it.
func inLoop(condition *Term) bool { return condition.Loop != nil }

// valuations gives those that some attempts find. With data, each attempt counts even if
// its inputs are not new.
func (s *search) valuations(attempts int, withData bool) iter.Seq[*Valuation] {
	return func(yield func(*Valuation) bool) {
		var given []*Valuation
		for attempt := range attempts {
			v := s.repaired(attempt)
			if v == nil && attempt == attempts-1 && len(given) == 0 && !s.onlyGuesses && len(s.inputs) <= maxSolvedInputs && !slices.ContainsFunc(s.violated(s.guess(0)), inLoop) {
				if s.ReachedOut = true; s.undecided < maxUndecided {
					v, _ = s.solve(attempt)
				}
			}
			if v == nil || !withData && slices.ContainsFunc(given, func(old *Valuation) bool { return maps.Equal(old.Values, v.Values) }) {
				continue
			}
			if given = append(given, v); !yield(v) {
				return
			}
		}
	}
}

// Trial evaluates some terms on likely inputs.
type Trial struct {
	*Evaluator
	problem *Problem
	search  *search
	rest    []*Term
}

// Try prepares a trial of some terms.
func (p *Problem) Try(terms ...*Term) *Trial { return p.newTrial(p.Grid, terms, terms) }

// TryWith is Try with the inputs of some other terms. Their values do not depend on the grid,
// so trials of two launches can share them.
func (p *Problem) TryWith(others []*Term, terms ...*Term) *Trial {
	return p.newTrial(nil, others, terms)
}

func (p *Problem) newTrial(guide *term.Grid, about, terms []*Term) *Trial {
	c, rest := p.about(about...)
	t := &Trial{NewEvaluator(p.Grid), p, p.newSearch(guide, c), rest}
	t.Prepare(terms...)
	return t
}

// OnlyGuess keeps Each from asking the solver when no guess holds.
func (t *Trial) OnlyGuess() { t.search.onlyGuesses = true }

// Inputs lists those that the terms, and the conditions on them, depend on.
func (t *Trial) Inputs() []*Term { return t.search.inputs }

// Each starts the evaluator on the valuations that some attempts find, with some work for each.
func (t *Trial) Each(attempts int, withData bool, work int) iter.Seq[*Valuation] {
	return func(yield func(*Valuation) bool) {
		for v := range t.search.valuations(attempts, withData) {
			if t.Start(v, work); !yield(v) {
				return
			}
		}
	}
}

// Attempt starts the evaluator on the valuation that one of the guesses leads to, if any.
func (t *Trial) Attempt(attempt, work int) bool {
	v := t.search.repaired(attempt)
	if v != nil {
		t.Start(v, work)
	}
	return v != nil
}

// Adopt gives another trial's valuation, with some pattern of data. Any inputs that it lacks are guessed.
func (t *Trial) Adopt(other *Valuation, pattern int) *Valuation {
	v := t.search.guess(0)
	maps.Copy(v.Values, other.Values)
	v.Pattern = pattern
	return v
}

// Vary starts the evaluator on a valuation with as many of some changes as the conditions allow, and reports whether that is all.
func (t *Trial) Vary(base *Valuation, changes map[*Term]int64, work int) (whole bool) {
	v := t.changed(base, changes)
	if whole = len(t.search.violated(v)) == 0; !whole {
		v = base
		for _, input := range t.search.inputs {
			if value, changes := changes[input]; changes {
				if next := t.changed(v, map[*Term]int64{input: value}); len(t.search.violated(next)) == 0 {
					v = next
				}
			}
		}
	}
	t.Start(v, work)
	return whole
}

// changed keeps the number of work-groups of a range that is an input itself.
func (t *Trial) changed(base *Valuation, changes map[*Term]int64) *Valuation {
	v := base.clone()
	maps.Copy(v.Values, changes)
	for axis, global := range t.grid.Global {
		local := t.grid.Local[axis]
		if _, changed := changes[global]; global.Op == term.Input && !changed && changes[local] > 0 && base.Values[local] > 0 {
			v.Values[global] = base.Values[global] / base.Values[local] * changes[local]
		}
	}
	return v
}

// Bounds reports whether some conditions on an input alone, or its type, keep it small.
func (s *Solver) Bounds(conditions []*Term, input *Term) bool {
	const large = 720720 * 64 // Every usual size divides it.
	if input.Max < 1<<8 {
		return true
	}
	e := NewEvaluator(nil)
	e.Start(&Valuation{Values: map[*Term]int64{input: large}}, hostWork)
	return slices.ContainsFunc(conditions, func(c *Term) bool { return !c.Device && slices.Equal(s.inputsOf(c), []*Term{input}) && !e.Holds(c) })
}

// PlaceAt is Place, and reports whether what the kernel assumes holds there.
func (t *Trial) PlaceAt(groups []Coordinates) bool {
	t.Place(groups)
	return !slices.ContainsFunc(t.problem.Assumed, func(fact *Term) bool { return !t.Holds(fact) })
}

// Ends lists the first work-groups along each axis and the last, of which there are some.
func Ends(count Coordinates) []Coordinates {
	groups := []Coordinates{{}}
	add := func(g Coordinates) {
		if !slices.Contains(groups, g) {
			groups = append(groups, g)
		}
	}
	add(Coordinates{count[0] - 1, count[1] - 1, count[2] - 1})
	for axis := range count {
		var second Coordinates
		second[axis] = min(1, count[axis]-1)
		add(second)
	}
	return groups
}

// Witness describes the present valuation and some lanes. It is nil if the host's other
// conditions cannot hold.
func (t *Trial) Witness(lanes ...int) *Witness {
	w := &Witness{Valuation: t.valuation.clone(), Bearing: len(t.search.inputs)}
	others, possible := t.problem.Possible(t.rest, w.Valuation)
	if s := t.problem.Solver; possible && s.Elsewhere != nil {
		if s.ReachedOut = true; !s.Isolated {
			var more []*Term
			more, possible = s.Elsewhere(w.Valuation)
			others = append(others, more...)
		}
	}
	if !possible {
		return nil
	}
	if w.Inputs = slices.Concat(t.search.inputs, others); t.grid != nil {
		w.Groups, w.Local, _ = t.Ranges()
	}
	for _, lane := range lanes {
		w.Items = append(w.Items, t.Item(lane))
	}
	return w
}
