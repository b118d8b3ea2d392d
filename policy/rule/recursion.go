package rule

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

var recursion = &rule{
	name:    "recursion",
	summary: "Device code calls a function that is recursive.",
	text: `A device may have no call stack, so SYCL forbids recursion, direct or mutual.
The finding is at the call that enters the cycle, and its notes go round it.
Recursion that is only evaluated at compile time is fine, and so is a template
that calls another instantiation of itself.`,
	wrong: `int sum(int n) { return n ? n + sum(n - 1) : 0; }
void run(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = sum(p[1]); });
}`,
	right: `int sum(int n) { int s = 0; while (n) s += n--; return s; }
void run(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = sum(p[1]); });
}`,
}

func checkRecursion(v *view) {
	var faults []fault[offence]
	for _, members := range v.cycles() {
		if !slices.ContainsFunc(members, func(id frontend.FunctionID) bool { return v.judges(v.unit.Function(id).Place) }) {
			continue
		}
		round := v.wayRound(members)
		for _, id := range members {
			f := v.unit.Function(id)
			o := offence{
				subject: f.QualifiedName(), does: "calls " + describe(f) + ", which is recursive",
				help: "rewrite it as a loop, or have it evaluated at compile time",
				more: func() []report.Note { return v.cycleNotes(round, id) },
			}
			// No line of the user's enters a cycle that starts with a kernel's body
			// or a SYCL_EXTERNAL function, so there it is the recursive call.
			inside := fault[offence]{function: id, place: *round[id].place, detail: o}
			inside.detail.does = "is recursive: " + describe(f) + " leads back to itself"
			if v.depth(id) == 0 {
				faults = append(faults, inside)
			}
			for _, e := range v.callers(id) {
				switch {
				case round[e.from] != nil:
				case isUsers(f) && (!e.place.User || v.unit.Function(e.from).Kind == frontend.KernelEntry):
					faults = append(faults, inside)
				default:
					faults = append(faults, fault[offence]{function: e.from, place: *e.place, detail: o})
				}
			}
		}
	}
	v.reportOffences(recursion, faults)
}

// wayRound gives each member of a cycle its call towards the one that is
// nearest to a kernel, and that one its call round the shortest loop.
func (v *view) wayRound(members []frontend.FunctionID) map[frontend.FunctionID]*edge {
	round := make(map[frontend.FunctionID]*edge, len(members))
	for _, id := range members {
		round[id] = nil
	}
	nearest := slices.MinFunc(members, func(a, b frontend.FunctionID) int { return v.depth(a) - v.depth(b) })
	for queue := []frontend.FunctionID{nearest}; len(queue) > 0; queue = queue[1:] {
		for _, e := range v.in[queue[0]] {
			if known, member := round[e.from]; member && known == nil && e.kind != address {
				round[e.from] = e
				queue = append(queue, e.from)
			}
		}
	}
	return round
}

func (v *view) cycleNotes(round map[frontend.FunctionID]*edge, id frontend.FunctionID) []report.Note {
	var notes []report.Note
	for passed := []frontend.FunctionID{id}; len(notes) < maxSteps; passed = append(passed, id) {
		e := round[id]
		id = e.to
		message := describe(v.unit.Function(e.from)) + " calls " + describe(v.unit.Function(id))
		if slices.Contains(passed, id) {
			return append(notes, v.note(*e.place, message+" again"))
		}
		notes = append(notes, v.note(*e.place, message))
	}
	return append(notes, report.Note{Message: "(the rest of the cycle is not shown)"})
}

// cycles lists the sets of functions that call one another, by Tarjan's
// algorithm with a stack of its own.
func (v *view) cycles() [][]frontend.FunctionID {
	type state struct {
		index, low, nextEdge, stackAt int
		done, callsItself             bool
	}
	states := make([]state, len(v.unit.Functions))
	var cycles [][]frontend.FunctionID
	var path, stack []frontend.FunctionID
	visited := 0
	enter := func(id frontend.FunctionID) {
		visited++
		states[id] = state{index: visited, low: visited, stackAt: len(stack)}
		path, stack = append(path, id), append(stack, id)
	}
	for _, start := range v.functions {
		if states[start].index == 0 {
			enter(start)
		}
		for len(path) > 0 {
			id := path[len(path)-1]
			s := &states[id]
			if s.nextEdge < len(v.out[id]) {
				// An edge is looked at again once its callee has been visited.
				switch e := v.out[id][s.nextEdge]; {
				case e.kind == address || states[e.to].done:
					s.nextEdge++
				case states[e.to].index == 0:
					enter(e.to)
				default:
					s.low, s.callsItself = min(s.low, states[e.to].low), s.callsItself || e.to == id
					s.nextEdge++
				}
				continue
			}
			path = path[:len(path)-1]
			if s.low < s.index {
				continue
			}
			members := stack[s.stackAt:]
			stack = stack[:s.stackAt]
			for _, member := range members {
				states[member].done = true
			}
			if len(members) > 1 || s.callsItself {
				cycles = append(cycles, slices.Clone(members))
			}
		}
	}
	return cycles
}
