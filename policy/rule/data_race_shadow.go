package rule

import (
	"slices"
	"sync"

	"github.com/syclcheck/syclcheck/policy/internal/model"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/solve"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// A shadow remembers who last touched each cell of memory in one run of a simulation.
type shadow struct {
	*model.Simulation
	*shadowMemory
	local        bool
	subGroupSize int
	// granules are the sizes of the cells of each object: that of its smallest access.
	granules map[*model.Object]int64
	// reached has the accesses so far, after a nil one. A touch gives its position.
	reached []*model.Access

	// clock counts the steps. The others hold the time of the last barrier of each work-group, of
	// each sub-group by its first work-item, and of all. A barrier of the wrong fence space is only noted.
	clock, allMet    int32
	groupMet, subMet []int32
	unfencedAt       []int32
	unfenced         *model.Collective
}

// shadowMemory is used again by later runs.
type shadowMemory struct {
	// indices give one more than the position of each granule's cell. In local memory, each
	// work-group has its own.
	indices []term.Table[int32]
	cells   []cell
	// groups and subGroups have the work-group of each lane, and the first lane of its sub-group.
	groups, subGroups []int32
}

var spareShadows = sync.Pool{New: func() any { return &shadowMemory{} }}

// A touch is one work-item's access.
type touch struct {
	access, lane, time int32
	atomic, hasValue   bool
	// value is what it stored, if hasValue is set.
	value int64
}

// A cell has the latest write, and enough of the reads and of the atomic operations that one is
// unordered with a later write if any is: the latest, and the latest of another work-item,
// sub-group and work-group.
type cell [firstRead + 4]touch

// The parts of a cell.
const plainWrite, atomicWrite, firstRead = 0, 1, 2

type race struct {
	first, second *model.Access
	lanes         [2]int
	object        *model.Object
	offset        int64
	unfenced      *model.Collective
}

func newShadow(s *model.Simulation, local bool, grid *term.Grid) *shadow {
	groups := s.Count() / s.GroupSize()
	return &shadow{
		Simulation: s, local: local, subGroupSize: int(grid.SubGroupSize), granules: s.Granules(), reached: []*model.Access{nil},
		groupMet: make([]int32, groups), unfencedAt: make([]int32, groups), subMet: make([]int32, s.Count()),
	}
}

func (s *shadow) clear() {
	s.cells, s.groups, s.subGroups = s.cells[:0], s.groups[:0], s.subGroups[:0]
	s.EachGroup(true, func(first, end int) bool {
		for range end - first {
			s.groups, s.subGroups = append(s.groups, int32(first/s.GroupSize())), append(s.subGroups, int32(first))
		}
		return true
	})
	for len(s.indices) == 0 || s.local && len(s.indices) < len(s.groupMet) {
		s.indices = append(s.indices, term.Table[int32]{})
	}
	for i := range s.indices {
		s.indices[i].Clear()
	}
}

// run ends when found returns false.
func (s *shadow) run(found func(race) bool) {
	s.shadowMemory = spareShadows.Get().(*shadowMemory)
	defer spareShadows.Put(s.shadowMemory)
	s.clear()
	s.Run(model.Visitor{
		Step: func(step *model.Step, taking solve.Lanes) bool {
			s.clock++
			if barrier, isBarrier := step.Event.(*model.Collective); isBarrier {
				s.meet(barrier, taking)
				return true
			}
			return taking == nil || s.touchAll(step, taking, found)
		},
		// The rest of a loop may have held barriers.
		Cut: func(steps []model.Step) {
			for _, step := range steps {
				if barrier, isBarrier := step.Event.(*model.Collective); isBarrier {
					s.clock++
					s.meet(barrier, nil)
				}
			}
		},
	})
}

// meet takes a barrier that only some reach to order all, since that is a fault of its own.
func (s *shadow) meet(barrier *model.Collective, taking solve.Lanes) {
	s.Work += s.Count() / 4
	fenced := s.local && barrier.Local || !s.local && barrier.Global
	subGroup := barrier.Scope == model.SubGroup || barrier.Scope == model.SomeLanes
	s.EachGroup(subGroup, func(first, end int) bool {
		switch {
		case len(taking) > 1 && !taking[first:end].Any():
		case !fenced && !subGroup && barrier.Local != barrier.Global:
			s.unfencedAt[first/s.GroupSize()], s.unfenced = s.clock, barrier
		case !fenced:
		case barrier.Scope == model.AllGroups:
			s.allMet = s.clock
		case subGroup:
			s.subMet[first] = s.clock
		default:
			s.groupMet[first/s.GroupSize()] = s.clock
		}
		return true
	})
}

// distance is 0 for one work-item, and 1 to 3 for two in one sub-group, in one work-group, or in neither.
func (s *shadow) distance(a, b int32) int {
	switch {
	case a == b:
		return 0
	case s.groups[a] != s.groups[b]:
		return 3
	case s.subGroups[a] != s.subGroups[b]:
		return 2
	}
	return 1
}

func (s *shadow) ordered(earlier, later *touch) bool {
	switch d := s.distance(earlier.lane, later.lane); {
	case d == 0 || earlier.time < s.allMet:
		return true
	case d == 3:
		return false
	default:
		return earlier.time < s.groupMet[s.groups[later.lane]] || d == 1 && earlier.time < s.subMet[s.subGroups[later.lane]]
	}
}

// maxGranules bounds the cells of one access.
const maxGranules = 8

func (s *shadow) touchAll(step *model.Step, taking solve.Lanes, found func(race) bool) bool {
	a := step.Event.(*model.Access)
	addresses, known := s.Lanes(a.Pointer)
	if !known {
		return true
	}
	t := touch{access: int32(slices.Index(s.reached, a)), time: s.clock, atomic: a.Atomic}
	if t.access < 0 {
		t.access, s.reached = int32(len(s.reached)), append(s.reached, a)
	}
	var values solve.Lanes
	if len(step.Needs) > 1 {
		values, t.hasValue = s.Lanes(a.Value)
	}
	fromData := model.FromData(a.Pointer)
	var object *model.Object
	var size, granule, granules int64
	for lane := range s.Count() {
		if taking.At(lane) == 0 {
			continue
		}
		o, offset := a.Locate(addresses.At(lane))
		if o != object && o != nil {
			object, size, granule = o, s.SizeOf(o), s.granules[o]
			granules = min((a.Size.Min+granule-1)/granule, maxGranules)
		}
		if o == nil || offset < 0 || offset >= size {
			continue
		}
		if t.lane = int32(lane); t.hasValue {
			t.value = values.At(lane)
		}
		for i := range granules {
			s.Work += 12
			if earlier, conflicts := s.touch(s.cellAt(lane, granuleAt(o, offset, granule)+i), &t, a.Writes, fromData); conflicts {
				r := race{first: s.reached[earlier.access], second: a, lanes: [2]int{int(earlier.lane), lane}, object: o, offset: offset + i*granule}
				if s.isUnfenced(&earlier, &t) {
					r.unfenced = s.unfenced
				}
				if !found(r) {
					return false
				}
			}
		}
	}
	return true
}

func (s *shadow) cellAt(lane int, granule int64) *cell {
	index := &s.indices[0]
	if s.local {
		index = &s.indices[s.groups[lane]]
	}
	position := index.At(granule)
	if *position == 0 {
		s.cells = append(s.cells, cell{})
		*position = int32(len(s.cells))
	}
	return &s.cells[*position-1]
}

func (s *shadow) isUnfenced(earlier, later *touch) bool {
	return s.distance(earlier.lane, later.lane) < 3 && earlier.time < s.unfencedAt[s.groups[later.lane]]
}

func (s *shadow) conflict(earlier, later *touch, fromData bool) bool {
	sameValue := earlier.hasValue && later.hasValue && earlier.value == later.value
	return (!earlier.atomic || !later.atomic) && !sameValue && !s.ordered(earlier, later) && (!fromData || s.isUnfenced(earlier, later))
}

// touch gives an earlier one that conflicts with it. One whose index is loaded is not
// remembered, and counts only across a barrier that was meant to order it.
func (s *shadow) touch(c *cell, t *touch, writes, fromData bool) (earlier touch, conflicts bool) {
	rivals := c[:firstRead]
	if writes {
		rivals = c[:]
	}
	for i := 0; i < len(rivals) && !conflicts; i++ {
		if rivals[i].access != 0 && s.conflict(&rivals[i], t, fromData) {
			earlier, conflicts = rivals[i], true
		}
	}
	switch reads := c[firstRead:]; {
	case fromData:
	case writes && t.atomic:
		c[atomicWrite] = *t
	case writes:
		c[plainWrite] = *t
	default:
		for d := s.distance(reads[0].lane, t.lane); reads[0].access != 0 && d > 0; d-- {
			reads[d] = reads[0]
		}
		reads[0] = *t
	}
	return earlier, conflicts
}
