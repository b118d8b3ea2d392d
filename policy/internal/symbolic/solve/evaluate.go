package solve

import (
	"math"
	"slices"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Coordinates are along each axis.
type Coordinates = [term.Axes]int64

// Evaluator computes terms for one Valuation, in all the work-items of some work-groups at once.
type Evaluator struct {
	// Work counts the values that it has computed. At Limit, loops are cut short.
	Work, Limit int
	// Truncated is set once a loop has been cut short.
	Truncated bool

	grid      *term.Grid
	valuation *Valuation
	// only, if set, has the loops that Everywhere runs. All work-items then enter every loop.
	only  map[*term.Loop]bool
	slots term.Table[*slot]
	// spare is what is left of the block that slots are cut from.
	spare []slot
	loops map[*term.Loop]*loopState

	// The work-items of each group follow one another, by linear id.
	groups            []Coordinates
	local             Coordinates
	count, groupSize  int
	localID, groupID  [term.Axes]Lanes
	clock             int
	startedAt, placed int
}

// A slot holds a term's value, which is current if nothing that it depends on changed after its time.
type slot struct {
	*Term
	args []*slot
	next *slot
	loop *loopState

	lanes Lanes
	// uniform holds the lanes while all work-items have one value.
	uniform [1]int64
	// unknown is set if the value comes from a loop that was cut short.
	unknown   bool
	computing bool
	time      int
}

// NewEvaluator takes a nil grid for the host's terms alone.
func NewEvaluator(grid *term.Grid) *Evaluator {
	return &Evaluator{grid: grid, loops: map[*term.Loop]*loopState{}, count: 1}
}

func (e *Evaluator) tick() int {
	e.clock++
	return e.clock
}

// Start forgets all values, and allows some more work.
func (e *Evaluator) Start(v *Valuation, work int) {
	e.valuation, e.startedAt, e.Truncated, e.Limit = v, e.tick(), false, e.Work+work
	e.placed = e.startedAt
}

// Ranges gives the number of work-groups, and the size of each.
func (e *Evaluator) Ranges() (groups, local Coordinates, known bool) {
	known = true
	for axis := range term.Axes {
		count, countKnown := e.Value(e.grid.Groups[axis])
		size, sizeKnown := e.Value(e.grid.Local[axis])
		groups[axis], local[axis] = count, size
		known = known && countKnown && sizeKnown && count > 0 && size > 0 && size <= term.LargestGroup
	}
	return groups, local, known && local[0]*local[1]*local[2] <= term.LargestGroup
}

// Place chooses the work-groups. The Ranges must be known.
func (e *Evaluator) Place(groups []Coordinates) {
	_, e.local, _ = e.Ranges()
	e.groups, e.groupSize, e.placed = groups, int(e.local[0]*e.local[1]*e.local[2]), e.tick()
	e.count = e.groupSize * len(groups)
	stride := 1
	for axis := range term.Axes {
		e.localID[axis], e.groupID[axis] = resize(e.localID[axis], e.count), resize(e.groupID[axis], e.count)
		id, repeated := int64(0), 0
		for i := range e.groupSize {
			if e.localID[axis][i], repeated = id, repeated+1; repeated == stride {
				if id, repeated = id+1, 0; id == e.local[axis] {
					id = 0
				}
			}
		}
		for i, group := range groups {
			copy(e.localID[axis][i*e.groupSize:], e.localID[axis][:e.groupSize])
			fill(e.groupID[axis][i*e.groupSize:][:e.groupSize], group[axis])
		}
		if stride *= int(e.local[axis]); !slices.ContainsFunc(groups, func(g Coordinates) bool { return g[axis] != groups[0][axis] }) {
			e.groupID[axis] = e.groupID[axis][:1]
		}
	}
}

// Valuation is the one that the evaluator was started on.
func (e *Evaluator) Valuation() *Valuation { return e.valuation }

// Groups are those where the evaluator is placed.
func (e *Evaluator) Groups() []Coordinates { return e.groups }

// Count is the number of work-items.
func (e *Evaluator) Count() int { return e.count }

// GroupSize is the number of work-items in each group.
func (e *Evaluator) GroupSize() int { return e.groupSize }

// Item is the work-item in a lane.
func (e *Evaluator) Item(lane int) Item {
	item := Item{Group: e.groups[lane/e.groupSize]}
	for axis := range term.Axes {
		item.Local[axis] = e.localID[axis][lane]
	}
	return item
}

// EachGroup visits the lanes of each work-group or sub-group, until visit returns false.
func (e *Evaluator) EachGroup(subGroup bool, visit func(first, end int) bool) {
	for group := 0; group < e.count; group += e.groupSize {
		size := e.groupSize
		if subGroup {
			size = int(e.grid.SubGroupSize)
		}
		for first := group; first < group+e.groupSize; first += size {
			if !visit(first, min(first+size, group+e.groupSize)) {
				return
			}
		}
	}
}

// Prepare must be given each term that will be asked for while Iterate runs.
func (e *Evaluator) Prepare(terms ...*Term) {
	for _, t := range terms {
		e.slot(t)
	}
}

// slot takes nil for a part of a loop that was never closed, which has no value.
func (e *Evaluator) slot(t *Term) *slot {
	if t == nil {
		return &slot{Term: &Term{}, lanes: Lanes{0}, unknown: true, time: math.MaxInt}
	}
	s := e.slots.Get(int64(t.ID))
	if s != nil {
		return s
	}
	if len(e.spare) == 0 {
		e.spare = make([]slot, min(e.slots.Len()+16, 256))
	}
	s, e.spare = &e.spare[0], e.spare[1:]
	s.Term, s.lanes, *e.slots.At(int64(t.ID)) = t, s.uniform[:0], s
	s.loop = e.loopState(t.Loop)
	if t.Op != term.Input && t.Op != term.Opaque && t.Op < term.Record {
		s.args = make([]*slot, len(t.Args))
		for i, arg := range t.Args {
			s.args[i] = e.slot(arg)
		}
	}
	switch t.Op {
	case term.Carried:
		s.next, s.loop.carried, s.loop.running = e.slot(t.Next), append(s.loop.carried, s), false
	case term.Final:
		s.args[0].loop.finals = append(s.args[0].loop.finals, s)
	}
	return s
}

// Lanes computes a term. The result lasts until the next iteration or Place.
func (e *Evaluator) Lanes(t *Term) (lanes Lanes, known bool) {
	s := e.current(e.slot(t))
	return s.lanes, !s.unknown
}

// Value computes a term of the host's.
func (e *Evaluator) Value(t *Term) (value int64, known bool) {
	lanes, known := e.Lanes(t)
	return lanes[0], known
}

// Holds reports whether a condition holds for all work-items, or may.
func (e *Evaluator) Holds(condition *Term) bool {
	lanes, known := e.Lanes(condition)
	return !known || !slices.Contains(lanes, 0)
}

func (e *Evaluator) current(s *slot) *slot {
	since := e.startedAt
	if s.Device {
		since = e.placed
	}
	if s.time >= since && (s.loop == nil || s.time >= s.loop.time) {
		return s
	}
	if s.computing || s.loop != nil && s.loop.starting {
		// A value that needs itself, through a loop's first or final values, has none.
		s.lanes, s.unknown = append(s.lanes[:0], 0), true
		return s
	} else if s.loop != nil {
		e.enter(s.loop)
	}
	switch s.computing = true; s.Op {
	case term.Carried:
	case term.Final:
		e.run(s.args[0].loop, nil)
	default:
		e.compute(s)
	}
	s.computing, s.time = false, e.clock
	return s
}

func (e *Evaluator) compute(s *slot) {
	if s.Op == term.And || s.Op == term.Choice {
		if e.shortCircuits(s) {
			return
		}
	}
	width := 1
	s.unknown = false
	for _, arg := range s.args {
		width, s.unknown = max(width, len(e.current(arg).lanes)), s.unknown || arg.unknown
	}
	s.lanes = resize(s.lanes, width)
	e.Work += width + 8
	switch out := s.lanes; s.Op {
	case term.Constant, term.Base:
		out[0] = s.Value
	case term.Input:
		out[0] = e.valuation.of(s.Term)
	case term.LocalID:
		s.lanes = append(out[:0], e.localID[s.Value]...)
	case term.GroupID:
		s.lanes = append(out[:0], e.groupID[s.Value]...)
	case term.Iteration:
		out[0], s.unknown = s.loop.iteration, s.loop.unknown
	case term.Alive:
		s.lanes, s.unknown = append(out[:0], s.loop.alive...), s.loop.unknown
	case term.Load, term.Apply:
		for i := range out {
			key := dataKey(s.Term)
			for _, arg := range s.args {
				key = term.Mix(key, arg.lanes.At(i))
			}
			out[i] = e.valuation.data(s.Term, key)
		}
	case term.Opaque:
		e.opaque(s)
	case term.Across:
		e.across(s)
	default:
		e.arithmetic(s)
	}
}

// shortCircuits spares the side that no work-item takes, which may hold a loop.
func (e *Evaluator) shortCircuits(s *slot) bool {
	first := e.current(s.args[0])
	chosen := first
	switch all := !slices.Contains(first.lanes, 0); {
	case first.unknown || !all && first.lanes.Any():
		return false
	case all:
		chosen = e.current(s.args[1])
	case s.Op == term.Choice:
		chosen = e.current(s.args[2])
	}
	s.lanes, s.unknown = append(s.lanes[:0], chosen.lanes...), chosen.unknown
	e.Work += len(s.lanes)/4 + 8
	return true
}

func (e *Evaluator) arithmetic(s *slot) {
	out := s.lanes
	if len(s.args) == 0 {
		out[0] = 0 // It is undefined, or the contents of memory.
		return
	}
	x, y := s.args[0].lanes, s.args[len(s.args)-1].lanes
	switch s.Op {
	case term.Sum:
		constant := s.Value
		for i, arg := range s.args {
			if len(arg.lanes) == 1 {
				constant += s.Coefficients[i] * arg.lanes[0]
			}
		}
		fill(out, constant)
		for i, arg := range s.args {
			if coefficient := s.Coefficients[i]; len(arg.lanes) > 1 {
				for j, v := range arg.lanes {
					out[j] += coefficient * v
				}
			}
		}
	case term.Product:
		fold(term.Product, out, x, y)
		for _, arg := range s.args[1 : len(s.args)-1] {
			fold(term.Product, out, out, arg.lanes)
		}
	case term.Bytes:
		copy(out, x)
	case term.IsZero:
		for i, v := range x {
			out[i] = term.Truth(v == 0)
		}
	case term.Wrap, term.WrapSigned:
		fold(s.Op, out, x, Lanes{s.Value})
	case term.Choice:
		for i := range out {
			out[i] = s.args[2-term.Truth(x.At(i) != 0)].lanes.At(i)
		}
	case term.Compute:
		for i := range out {
			out[i] = term.Function(s.Value).Evaluate(s.Type, x.At(i), y.At(i))
		}
	default:
		fold(s.Op, out, x, y)
	}
}

// opaque gives any value, but the same one to the work-items that agree on what it depends on.
func (e *Evaluator) opaque(s *slot) {
	key := uint64(s.ID)
	for l := s.loop; l != nil; l = l.parent {
		key = term.Mix(key, l.iteration)
	}
	if s.Has(term.OnItem | term.OnGroup) {
		s.lanes = resize(s.lanes, e.count)
	}
	for i := range s.lanes {
		own, position := key, int64(i%max(e.groupSize, 1))
		if s.Has(term.OnLane) {
			own = term.Mix(own, position%e.grid.SubGroupSize)
		}
		if s.Has(term.OnSubGroup) {
			own = term.Mix(own, position/e.grid.SubGroupSize)
		}
		if s.Has(term.OnGroup) {
			for _, id := range e.groups[i/e.groupSize] {
				own = term.Mix(own, id)
			}
		}
		s.lanes[i] = e.valuation.data(s.Term, own)
	}
}

func (e *Evaluator) across(s *slot) {
	f, operand := s.GroupFunction(), s.args[0].lanes
	s.lanes = resize(s.lanes, e.count)
	e.Work += 2 * e.count
	e.EachGroup(f.SubGroup, func(first, end int) bool {
		total, least, greatest, hash := int64(0), operand.At(first), operand.At(first), uint64(0)
		for i := first; i < end; i++ {
			v := operand.At(i)
			s.lanes[i] = total
			total, least, greatest, hash = total+v, min(least, v), max(greatest, v), hash+term.Mix(1, v)
		}
		for i := first; i < end; i++ {
			switch f.Combination {
			case term.Total:
				s.lanes[i] = total
			case term.Least:
				s.lanes[i] = least
			case term.Greatest:
				s.lanes[i] = greatest
			case term.InclusiveTotal:
				s.lanes[i] += operand.At(i)
			case term.ExclusiveTotal:
			case term.Select:
				if s.lanes[i] = operand.At(i); uint64(s.args[1].lanes.At(i)) < uint64(end-first) {
					s.lanes[i] = operand.At(first + int(s.args[1].lanes.At(i)))
				}
			default:
				s.lanes[i] = e.valuation.data(s.Term, term.Mix(hash, s.args[1].lanes.At(i)))
			}
		}
		return true
	})
}
