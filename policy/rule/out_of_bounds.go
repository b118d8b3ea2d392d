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
	name: "out-of-bounds", group: pass.LaunchRules, severity: report.Warning, strict: true,
	check: reportFaults, checker: findOverrunningCopies, kernelChecker: findOverruns,
	summary: "An index or a copy outside an array, accessor or allocation whose size is seen.",
	text: `A device checks no index. The commonest cause is a range that is rounded up to a
multiple of the work-group's size, with no guard in the kernel. The size may be a
variable, if the index or the range depends on that variable too. An index or a
condition that comes from loaded data is no evidence.`,
	wrong: `void run(sycl::queue &q, size_t n) {
  float *p = sycl::malloc_device<float>(n, q);
  q.parallel_for(sycl::nd_range<1>((n + 63) / 64 * 64, 64), [=](sycl::nd_item<1> it) {
    p[it.get_global_id(0)] = 0;
  }).wait();
  sycl::free(p, q);
}`,
	right: `void run(sycl::queue &q, size_t n) {
  float *p = sycl::malloc_device<float>(n, q);
  q.parallel_for(sycl::nd_range<1>((n + 63) / 64 * 64, 64), [=](sycl::nd_item<1> it) {
    if (it.get_global_id(0) < n) p[it.get_global_id(0)] = 0;
  }).wait();
  sycl::free(p, q);
}`,
})

func findOverruns(c *model.Checker) {
	model.On(c, func(l *model.Launch) {
		var steps []model.Step
		for _, e := range l.Trace {
			if a, isAccess := e.(*model.Access); isAccess && c.GuardOf(a.Path) == model.ByIDs && mayOverrun(c, a) {
				steps = append(steps, boundsStep(c, a.At, a))
			}
		}
		checkBounds(c, l, steps, "")
	})
}

func findOverrunningCopies(c *model.Checker) {
	model.On(c, func(command *model.Command) {
		t := command.Transfer
		// A count in the wrong unit is a fault of its own.
		if t == nil || t.Count != nil && t.Element > 1 && (t.Count.SizeOf() == t.Element ||
			slices.ContainsFunc(t.Operands, func(o model.Operand) bool { return hasSize(wholeObject(o), t.Count) })) {
			return
		}
		var steps []model.Step
		for _, operand := range t.Operands {
			if mayOverrun(c, operand.Access) {
				steps = append(steps, boundsStep(c, model.At{Point: operand.Point, Path: &symbolic.Path{}, Loop: command.Loop}, operand.Access))
			}
		}
		if len(steps) > 0 {
			checkBounds(c, c.AsLaunch(command), steps, command.Name)
		}
	})
}

// mayOverrun leaves out what has no size, is no evidence, or is plainly inside.
func mayOverrun(c *model.Checker, a *model.Access) bool {
	return a.Size != nil && slices.ContainsFunc(a.Targets, func(t symbolic.Target) bool {
		if t.Object.Size == nil {
			return false
		}
		room := c.Subtract(c.Subtract(t.Object.Size, a.Size), t.Offset)
		return t.Perhaps || t.Offset.Min < 0 || room.Min < 0
	}) && !model.FromData(a.Pointer) && !model.FromData(a.Size)
}

func boundsStep(c *model.Checker, at model.At, a *model.Access) model.Step {
	step := c.StepOf(at, a, a.Pointer, a.Size)
	for _, t := range a.Targets {
		if t.Object.Size != nil {
			step.Needs = append(step.Needs, t.Object.Size)
		}
	}
	return step
}

// An overrun is one work-item's access outside an object. The numbers are in bytes.
type overrun struct {
	object              *model.Object
	lane                int
	offset, bytes, size int64
}

func overrunAt(s *model.Simulation, a *model.Access, taking solve.Lanes) (overrun, bool) {
	addresses, known := s.Lanes(a.Pointer)
	lengths, lengthsKnown := s.Lanes(a.Size)
	var found overrun
	for lane := 0; known && lengthsKnown && taking != nil && lane < max(len(addresses), len(taking)); lane++ {
		o, offset := a.Locate(addresses.At(lane))
		if taking.At(lane) == 0 || o == nil || o.Size == nil || lengths.At(lane) <= 0 {
			continue
		}
		if o != found.object {
			size, sizeKnown := s.Value(o.Size)
			if found.object, found.size = o, size; !sizeKnown || size <= 0 {
				return found, false
			}
		}
		if offset < 0 || offset+lengths.At(lane) > found.size {
			found.lane, found.offset, found.bytes = lane, offset, lengths.At(lane)
			return found, true
		}
	}
	return found, false
}

// maxSuspects bounds the accesses that are looked at closely in one launch.
const maxSuspects = 16

// checkBounds reports one access for each object. The command is named for a copy or a fill.
func checkBounds(c *model.Checker, l *model.Launch, steps []model.Step, command string) {
	if len(steps) == 0 {
		return
	}
	judged, blamed := map[*model.Access]bool{}, map[*model.Object]bool{}
	all := c.Simulate(l, steps)
	all.OneGroup = true
	for s := range all.Runs() {
		var suspects []model.Step
		s.Run(model.Visitor{Step: func(step *model.Step, taking solve.Lanes) bool {
			if a := step.Event.(*model.Access); !judged[a] {
				if found, overruns := overrunAt(s, a, taking); overruns && !blamed[found.object] && len(judged) < maxSuspects {
					judged[a], suspects = true, append(suspects, *step)
				}
			}
			return true
		}})
		for _, step := range suspects {
			if found, w := confirmOverrun(c, l, step, s.Valuation()); w != nil && !blamed[found.object] {
				blamed[found.object] = true
				c.Report(overrunFault(l, step.Event.(*model.Access), found, w, command))
			}
		}
	}
}

// confirmOverrun asks that the size and the access be tied by the inputs that they share.
func confirmOverrun(c *model.Checker, l *model.Launch, step model.Step, input *solve.Valuation) (overrun, *solve.Witness) {
	a, s := step.Event.(*model.Access), c.Simulate(l, []model.Step{step})
	s.OneGroup = true
	var found overrun
	show := func() (outcome model.Outcome) {
		s.Run(model.Visitor{Step: func(_ *model.Step, taking solve.Lanes) bool {
			outcome = model.Harmless
			if next, overruns := overrunAt(s, a, taking); overruns {
				found, outcome = next, model.Shown
			}
			return outcome != model.Shown
		}})
		return outcome
	}
	if !s.Replays(input, func() bool { return show() == model.Shown }) {
		return found, nil
	}
	shown := found
	used := solve.Inputs(slices.Concat([]*term.Term{step.When, a.Pointer, a.Size}, l.Grid.Global[:])...)
	anchors := solve.Inputs(found.object.Size)
	untied := slices.ContainsFunc(anchors, func(input *term.Term) bool { return input.Max > 1 && !slices.Contains(used, input) })
	// A count of bytes is taken to be a whole number of elements.
	if excess := found.offset + found.bytes - found.size; !a.Size.IsConstant() && excess > 0 && excess < found.object.Element {
		return shown, nil
	} else if found.offset < 0 {
		anchors = nil // The size has no part in that.
	}
	if untied || model.IsCounted(a.Pointer, a.Size, found.object.Size) || !s.Persists(anchors, show) {
		return shown, nil
	}
	return shown, s.Witness(shown.lane)
}

func overrunFault(l *model.Launch, a *model.Access, found overrun, w *solve.Witness, command string) launch.Fault {
	o := found.object
	index, count := a.Index(o, found.offset), a.Index(o, found.size)
	if found.offset >= 0 && found.offset < found.size {
		index = count
	}
	f := launch.Fault{Site: a.Site(), Subject: o.Name, Witness: l.Witness(w), Help: "guard the access, or make the memory larger"}
	who, does := "kernel", fmt.Sprintf("%s %s element %d", l.Item(w.Items[0]), a.Verb(), index)
	if command != "" {
		who, does = command, fmt.Sprintf("it %s up to element %d", a.Verb(), a.Index(o, found.offset+found.bytes-1))
		f.Witness, f.Help = &launch.Witness{Values: f.Witness.Values}, "correct the count, or make the memory larger"
	} else {
		f.Kernel, f.Witness.Index = l.Kernel.Entry, &index
	}
	f.Message = fmt.Sprintf("%s %s outside %s", who, a.Verb(), model.Describe(o))
	f.Notes = []launch.Evidence{{Site: f.Site, Message: l.Inputs(w) + does}, model.NoteAt(o.Place, fmt.Sprintf("it has %d elements", count))}
	return f
}
