package rule

import (
	"fmt"
	"slices"

	"github.com/syclcheck/syclcheck/policy/internal/launch"
	"github.com/syclcheck/syclcheck/policy/internal/model"
	"github.com/syclcheck/syclcheck/policy/internal/pass"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/solve"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
	"github.com/syclcheck/syclcheck/policy/report"
)

var _ = register(&rule{
	name: "data-race", group: pass.LaunchRules, severity: report.Warning, strict: true,
	check: reportFaults, kernelChecker: findRaces,
	summary: "Two work-items touch the same bytes, one writes, and nothing orders them.",
	text: `Work-items run in any order, even within a sub-group. Only a barrier orders them, and
only those of its own group, in the memory that its fence space names. Nothing orders
two work-groups. Atomics and reductions are no races, nor are stores of one value by
all. An index that comes from loaded data is no evidence, and pointers of unknown
origin are taken not to alias.`,
	wrong: `void run(sycl::queue &q, float *p) {
  q.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> it) {
    float mirrored = p[63 - it.get_local_id(0)];
    p[it.get_local_id(0)] = mirrored;
  });
}`,
	right: `void run(sycl::queue &q, float *p) {
  q.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> it) {
    float mirrored = p[63 - it.get_local_id(0)];
    sycl::group_barrier(it.get_group());
    p[it.get_local_id(0)] = mirrored;
  });
}`,
})

// A racer looks for the races of one launch.
type racer struct {
	*model.Checker
	launch *model.Launch
	// judged has the pairs that have been looked at, and blamed the stretches that have been reported.
	judged    map[[2]*model.Access]bool
	blamed    map[stretch]bool
	stretches map[*model.Access]stretch
}

// A stretch is the use of one object from a barrier to the next. One finding stands for its races.
type stretch struct {
	object   *model.Object
	barriers int
}

func stretchesOf(l *model.Launch) map[*model.Access]stretch {
	stretches, barriers := map[*model.Access]stretch{}, 0
	for _, e := range l.Trace {
		if barrier, isBarrier := e.(*model.Collective); isBarrier && barrier.Scope == model.WorkGroup {
			barriers++
		} else if a, isAccess := e.(*model.Access); isAccess && len(a.Targets) > 0 {
			stretches[a] = stretch{a.Targets[0].Object, barriers}
		}
	}
	return stretches
}

// maxPairs bounds those that are looked at closely in one launch.
const maxPairs = 24

func findRaces(c *model.Checker) {
	model.On(c, func(l *model.Launch) {
		if l.Kind == model.SingleTask {
			return
		}
		r := &racer{c, l, map[[2]*model.Access]bool{}, map[stretch]bool{}, stretchesOf(l)}
		for _, local := range []bool{true, false} {
			if accesses := r.candidates(local); len(accesses) > 0 {
				r.search(accesses, local)
			}
		}
	})
}

// isLocal holds for memory that each work-group has its own of.
func isLocal(o *model.Object) bool {
	return o.Storage == symbolic.Local || o.Storage == symbolic.Private
}

// candidates lists the accesses to local or to global objects that something writes, as far as they are evidence.
func (r *racer) candidates(local bool) (accesses []*model.Access) {
	written, plain := map[*model.Object]bool{}, map[*model.Object]bool{}
	signals, spins := r.synchronisation()
	for _, e := range r.launch.Trace {
		a, isAccess := e.(*model.Access)
		if !isAccess || a.Size == nil || !a.Size.IsConstant() || a.Together || slices.ContainsFunc(a.Targets, func(t symbolic.Target) bool {
			o := t.Object
			return isLocal(o) != local || o.Base.Device || o.Storage == symbolic.Constant || o.Storage == symbolic.Private && !o.Watched
		}) {
			continue
		}
		if guard := r.GuardOf(a.Path); guard == model.ByIndexData || guard == model.ByValues && signals && !local || spins[local] ||
			a.Writes && !r.MayPersist(r.launch, a.Pointer) {
			continue
		}
		accesses = append(accesses, a)
		for _, t := range a.Targets {
			written[t.Object], plain[t.Object] = written[t.Object] || a.Writes, plain[t.Object] || !a.Atomic && !model.FromData(a.Pointer)
		}
	}
	return slices.DeleteFunc(accesses, func(a *model.Access) bool {
		return !slices.ContainsFunc(a.Targets, func(t symbolic.Target) bool { return written[t.Object] && plain[t.Object] }) ||
			!a.Writes && !r.MayPersist(r.launch, a.Pointer)
	})
}

// synchronisation looks for atomics that may order other accesses: any in global memory, whose
// result may be a signal, and those in local or global memory that a loop waits on.
func (r *racer) synchronisation() (signals bool, spins map[bool]bool) {
	spins = map[bool]bool{}
	for _, e := range r.launch.Trace {
		if a, isAccess := e.(*model.Access); isAccess && a.Atomic && len(a.Targets) > 0 {
			local := isLocal(a.Targets[0].Object)
			if signals = signals || !local; a.Loop == nil || !a.Loop.Iteration.Device {
				continue
			}
			term.Walk(func(t *term.Term) bool {
				if t.Op == term.Load && t.Args[0] == a.Pointer {
					spins[local], spins[false] = true, true
				}
				return t.Has(term.Loaded)
			}, a.Loop.Repeat)
		}
	}
	return signals, spins
}

// simulate runs some accesses, with the barriers between them.
func (r *racer) simulate(accesses []*model.Access, local, withValues bool) *model.Simulation {
	var steps []model.Step
	for _, e := range r.launch.Trace {
		switch e := e.(type) {
		case *model.Collective:
			steps = append(steps, r.StepOf(e.At, e))
		case *model.Access:
			if len(accesses) == 0 || accesses[0] != e {
				continue
			}
			step := r.StepOf(e.At, e, e.Pointer)
			if accesses = accesses[1:]; withValues && e.Value != nil {
				step.Needs = append(step.Needs, e.Value)
			}
			steps = append(steps, step)
		}
	}
	s := r.Simulate(r.launch, steps)
	s.OneGroup = local
	return s
}

func (r *racer) search(accesses []*model.Access, local bool) {
	confirmed := 0
	for s := range r.simulate(accesses, local, false).Runs() {
		var pairs [][2]*model.Access
		newShadow(s, local, r.launch.Grid).run(func(found race) bool {
			if pair := [2]*model.Access{found.first, found.second}; !r.judged[pair] && !r.blamed[r.stretches[writerOf(pair)]] {
				r.judged[pair], pairs = true, append(pairs, pair)
			}
			return len(pairs) < maxPairs
		})
		for _, pair := range pairs {
			if !r.blamed[r.stretches[writerOf(pair)]] && confirmed < maxPairs {
				confirmed++
				r.confirm(accesses, pair, local, s.Valuation())
			}
		}
	}
}

// writerOf is the access that a finding stands at.
func writerOf(pair [2]*model.Access) *model.Access {
	if pair[1].Writes && !pair[1].Atomic || !pair[0].Writes {
		return pair[1]
	}
	return pair[0]
}

// confirm runs two accesses alone, to see that they store different values and that their race does not rest on loose inputs.
func (r *racer) confirm(accesses []*model.Access, pair [2]*model.Access, local bool, input *solve.Valuation) {
	both := slices.DeleteFunc(slices.Clone(accesses), func(a *model.Access) bool { return a != pair[0] && a != pair[1] })
	var found race
	show := func(s *model.Simulation) (outcome model.Outcome) {
		sh := newShadow(s, local, r.launch.Grid)
		sh.run(func(next race) bool {
			if next.first == pair[0] && next.second == pair[1] {
				found, outcome = next, model.Shown
			}
			return outcome != model.Shown
		})
		if outcome != model.Shown && len(sh.reached[1:]) == len(both) {
			return model.Harmless
		}
		return outcome
	}
	if pair[0].Writes && pair[1].Writes {
		s := r.simulate(both, local, true)
		if !s.Replays(input, func() bool { return show(s) == model.Shown }) {
			return
		}
	}
	s := r.simulate(both, local, false)
	if !s.Replays(input, func() bool { return show(s) == model.Shown }) {
		return
	}
	shown := found
	if !s.Persists(r.anchors(pair), func() model.Outcome { return show(s) }) {
		return
	}
	if w := s.Witness(shown.lanes[:]...); w != nil {
		r.blamed[r.stretches[writerOf(pair)]] = true
		r.report(shown, w)
	}
}

// anchors are the inputs that may have any value. One that only guards the accesses is a count, and any count is meant to work.
func (r *racer) anchors(pair [2]*model.Access) []*term.Term {
	addressing := solve.InputsWithin(pair[0].Pointer, pair[1].Pointer)
	guarding := solve.InputsWithin(slices.Concat(pair[0].Path.Conditions(), pair[1].Path.Conditions())...)
	return append(r.launch.RangeInputs(), slices.DeleteFunc(guarding, func(t *term.Term) bool { return slices.Contains(addressing, t) })...)
}

func (r *racer) report(found race, w *solve.Witness) {
	l, here, there := r.launch, found.second, found.first
	if writerOf([2]*model.Access{there, here}) != here {
		here, there = there, here
	} else {
		slices.Reverse(w.Items)
	}
	index, what := here.Index(found.object, found.offset), model.Describe(found.object)
	f := launch.Fault{
		Site: here.Site(), Kernel: l.Kernel.Entry, Subject: found.object.Name, Witness: l.Witness(w),
		Message: fmt.Sprintf("data race: one work-item writes %s while another %s it", what, there.Verb()),
		Help:    "put a group_barrier between them, give each work-item its own element, or use an atomic_ref",
		Notes: []launch.Evidence{
			{Site: here.Site(), Message: fmt.Sprintf("%s%s writes element %d here", l.Inputs(w), l.Item(w.Items[0]), index)},
			{Site: there.Site(), Message: fmt.Sprintf("%s %s it here", l.Item(w.Items[1]), there.Verb())},
		},
	}
	switch f.Witness.Index = &index; {
	case found.unfenced != nil:
		f.Notes = append(f.Notes, launch.Evidence{Site: found.unfenced.Site(), Message: "this barrier lies between them, but its fence space leaves that memory out"})
		f.Help = "give the barrier the fence space global_and_local, or use group_barrier"
	case w.Items[0].Group != w.Items[1].Group:
		f.Help = "no barrier orders them: give each work-item its own element, use an atomic_ref or a reduction, or split the kernel in two"
	}
	r.Report(f)
}
