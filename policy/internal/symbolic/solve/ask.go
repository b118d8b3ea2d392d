package solve

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/z3"
)

// The solver's default strategies have time limits, so these name their steps. Its older
// arithmetic is quick to give up, so that comes first. The newer decides more, but counts its
// steps so loosely that it gets a small part of the budget.
var strategies = []struct {
	arithmetic, share int
}{{2, 1}, {6, 8}}

const (
	// solverSteps is the budget of one question, in the solver's own steps.
	solverSteps = 600_000
	// maxScript bounds a question, in bytes.
	maxScript = 1 << 20
)

// ask gives inputs, and a work-group, on which all that a query asserts holds.
func (s *Solver) ask(q *query, inputs []*Term) (*Valuation, Coordinates, Answer) {
	if s.ReachedOut = true; s.Isolated {
		return nil, Coordinates{}, Undecided
	}
	if s.context == nil && s.Fault == nil {
		s.context, s.Fault = z3.Open()
	}
	var wanted, small []string
	for _, input := range inputs {
		name := q.number(input, q.host)
		if wanted = append(wanted, name); input.Type.Kind != term.Pointer {
			small = append(small, call("<=", "0", name, "4096"))
		}
	}
	if s.Fault != nil || q.script.Len() > maxScript {
		return nil, Coordinates{}, Undecided
	}
	wanted = append(wanted, q.groupID...)
	for _, d := range q.data {
		wanted = append(append(wanted, d.args...), d.name)
	}
	defer s.context.Run("(pop)")
	s.context.Run("(push)" + q.script.String())
	var check, result string
	for _, strategy := range strategies {
		check = fmt.Sprintf("(set-option :rlimit %d)(check-sat-using (then simplify propagate-values solve-eqs (using-params smt :arith.solver %d)))",
			solverSteps/strategy.share, strategy.arithmetic)
		if result = strings.TrimSpace(s.context.Run(check)); result == "sat" || result == "unsat" {
			break
		}
	}
	if result == "unsat" {
		return nil, Coordinates{}, No
	} else if result != "sat" {
		return nil, Coordinates{}, Undecided
	}
	values := s.values(wanted)
	// Small inputs make a witness easier to read, and quicker to run.
	if len(small) > 0 && strings.TrimSpace(s.context.Run(call("assert", call("and", small...))+check)) == "sat" {
		values = s.values(wanted)
	}
	if len(values) != len(wanted) {
		return nil, Coordinates{}, Undecided
	}
	next := func() (value int64) {
		value, values = values[0], values[1:]
		return value
	}
	v := &Valuation{Values: map[*Term]int64{}, pinned: map[uint64]int64{}}
	for _, input := range inputs {
		v.Values[input] = next()
	}
	var group Coordinates
	for axis := range q.groupID {
		group[axis] = next()
	}
	for _, d := range q.data {
		key := dataKey(d.term)
		for range d.args {
			key = term.Mix(key, next())
		}
		if value := next(); d.term.Type.Kind != term.Float {
			if v.pinned[key] = value; len(v.fills) < Patterns && !slices.Contains(v.fills, value) {
				v.fills = append(v.fills, value)
			}
		}
	}
	return v, group, Yes
}

func (s *Solver) values(expressions []string) (values []int64) {
	if len(expressions) == 0 {
		return nil
	}
	var script strings.Builder
	for _, e := range expressions {
		script.WriteString(call("eval", e, ":completion true"))
	}
	for line := range strings.Lines(s.context.Run(script.String())) {
		digits := strings.NewReplacer("(", "", ")", "", " ", "", "\n", "").Replace(line)
		if n, isNumber := new(big.Int).SetString(digits, 10); isNumber {
			values = append(values, int64(n.And(n, maxUint64).Uint64()))
		}
	}
	return values
}

var maxUint64 = new(big.Int).SetUint64(1<<64 - 1)
