package rule

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/callgraph"
	"github.com/syclcheck/syclcheck/policy/report"
)

var recursion = register(&rule{
	name: "recursion", group: deviceRules, severity: report.Error, needs: needsCallees,
	check: checkRecursion, follows: callgraph.All, join: joinRecursion,
	summary: "Device code calls a function that is recursive.",
	text: `A device may have no call stack, so SYCL forbids recursion, direct or mutual.
The finding is at the call that enters the cycle, and its notes go round it.
A cycle through SYCL_EXTERNAL functions is reported at each call that leaves a file.
Recursion is fine in the initialiser of a constexpr variable or a const integer,
and so is a template that calls another instantiation of itself.`,
	wrong: `int sum(int n) { return n ? n + sum(n - 1) : 0; }
void run(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = sum(p[1]); });
}`,
	right: `int sum(int n) { int s = 0; while (n) s += n--; return s; }
void run(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = sum(p[1]); });
}`,
})

const (
	recursionHelp = "rewrite it as a loop, or have it evaluated at compile time"
	restOfCycle   = "(the rest of the cycle is not shown)"
)

func checkRecursion(p *pass) {
	var faults []fault[offence]
	for _, members := range p.Cycles() {
		if !slices.ContainsFunc(members, func(id frontend.FunctionID) bool { return p.judges(id, p.unit.Function(id).Place) }) {
			continue
		}
		next := p.nextInCycle(members)
		for _, id := range members {
			f := p.unit.Function(id)
			o := offence{
				subject: f.QualifiedName(), does: "calls " + describe(f) + ", which is recursive",
				help: recursionHelp,
				more: func() []report.Note { return p.cycleNotes(next, id) },
			}
			// No line of the user's enters a cycle that starts with a kernel's body
			// or a SYCL_EXTERNAL function, so there it is the recursive call.
			inside := fault[offence]{function: id, place: *next[id].Place, detail: o}
			inside.detail.does = "is recursive: " + describe(f) + " leads back to itself"
			if p.Depth(id) == 0 {
				faults = append(faults, inside)
			}
			for _, e := range p.Callers(id) {
				switch {
				case next[e.From] != nil:
				case p.isUsers(f) && (!p.isUser(*e.Place) || p.unit.Function(e.From).Kind == frontend.KernelEntry):
					faults = append(faults, inside)
				default:
					faults = append(faults, fault[offence]{function: e.From, place: *e.Place, detail: o})
				}
			}
		}
	}
	p.reportOffences(faults)
}

// nextInCycle gives each member of a cycle its call towards the one that is
// nearest to a kernel, and that one its call round the shortest loop.
func (v *view) nextInCycle(members []frontend.FunctionID) map[frontend.FunctionID]*callgraph.Edge {
	next := make(map[frontend.FunctionID]*callgraph.Edge, len(members))
	for _, id := range members {
		next[id] = nil
	}
	nearest := slices.MinFunc(members, func(a, b frontend.FunctionID) int { return v.Depth(a) - v.Depth(b) })
	for queue := []frontend.FunctionID{nearest}; len(queue) > 0; queue = queue[1:] {
		for _, e := range v.Callers(queue[0]) {
			if known, member := next[e.From]; member && known == nil && !e.Kind.IsAddress() {
				next[e.From] = e
				queue = append(queue, e.From)
			}
		}
	}
	return next
}

func (v *view) cycleNotes(next map[frontend.FunctionID]*callgraph.Edge, id frontend.FunctionID) []report.Note {
	var notes []report.Note
	for passed := []frontend.FunctionID{id}; len(notes) < maxSteps; passed = append(passed, id) {
		e := next[id]
		id = e.To
		message := describe(v.unit.Function(e.From)) + " calls " + describe(v.unit.Function(id))
		if slices.Contains(passed, id) {
			return append(notes, v.note(*e.Place, message+" again"))
		}
		notes = append(notes, v.note(*e.Place, message))
	}
	return append(notes, report.Note{Message: restOfCycle})
}

// draftRecursion prepares the finding for a call of a function in another file. It
// is nil if that function cannot be in a cycle, or the rule does not apply.
func (c *check) draftRecursion(r *rule, call *callgraph.Edge) *report.Finding {
	caller, callee := c.unit.Function(call.From), c.unit.Function(call.To)
	if !callee.External {
		return nil
	}
	f := c.draft(r, spot{place: *call.Place, function: caller.QualifiedName(), subject: callee.QualifiedName()})
	f.Message = "device code is recursive: " + describe(callee) + ", in another file, leads back to " + describe(caller)
	f.Help = []string{recursionHelp}
	c.finish(&f, *call.Place)
	return &f
}

// joinRecursion reports each call that is part of a cycle and leaves its file.
func joinRecursion(p *program) {
	var symbols []int
	for id := len(p.nodes); id < len(p.callees); id++ {
		symbols = append(symbols, id)
	}
	for _, members := range callgraph.SCCs(p.callees, symbols) {
		inCycle := map[int]bool{}
		for _, id := range members {
			inCycle[id] = true
		}
		slices.Sort(members)
		for _, id := range members {
			for i := 0; id < len(p.nodes) && i < len(p.nodes[id].Calls); i++ {
				if draft, callee := p.nodes[id].Calls[i].Recursion, p.callees[id][i]; draft != nil && inCycle[callee] {
					f := *draft
					f.Notes = chainBack(p, inCycle, callee, id)
					p.report(p.owners[id], f, p.traces(id))
				}
			}
		}
	}
}

// chainBack describes the calls that lead from one member of a cycle to another. The
// search is bounded, so that a finding costs the same in a cycle of any size.
func chainBack(p *program, inCycle map[int]bool, from, to int) []report.Note {
	const mostSearched = 1000
	var tree callgraph.Tree
	tree.Grow([]int{from}, func(node int, visit func(call, callee int)) {
		for call, callee := range p.callees[node] {
			if inCycle[callee] && !tree.Has(to) && len(tree.Order) < mostSearched {
				visit(call, callee)
			}
		}
	})
	if !tree.Has(to) {
		return []report.Note{{Message: restOfCycle}}
	}
	return p.chain(nil, &tree, to)
}
