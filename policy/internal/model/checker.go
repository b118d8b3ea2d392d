package model

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/syclcheck/syclcheck/policy/internal/launch"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/solve"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Checker is one rule at work on the events of one host function.
type Checker struct {
	*replay
	rule string
}

// A replay is what the checkers of one host function share.
type replay struct {
	*file
	*symbolic.Universe
	solver *solve.Solver
	// whole is set in the replay of an isolated launch, and is that of its host function.
	whole *replay
	// keys has those of the launches, as far as they are known.
	keys map[*Launch]xxh3.Uint128
	// Schedule says which commands may be running at the present event.
	Schedule Schedule
	handlers map[reflect.Type][]func(any)
	// guards keeps the answers of GuardOf.
	guards map[*symbolic.Path]Guard
}

// On subscribes to the events of a type, such as *Collective.
func On[Event any](c *Checker, handle func(*Event)) {
	t := reflect.TypeFor[*Event]()
	c.handlers[t] = append(c.handlers[t], func(e any) { handle(e.(*Event)) })
}

func (f *file) newReplay(u *symbolic.Universe, solver *solve.Solver) *replay {
	r := &replay{file: f, Universe: u, solver: solver, handlers: map[reflect.Type][]func(any){}, guards: map[*symbolic.Path]Guard{}}
	r.Schedule.replay = r
	return r
}

func (f *file) replay(u *symbolic.Universe) {
	u.Settle()
	r := f.newReplay(u, &solve.Solver{Prover: &f.prover})
	for _, rule := range f.rules {
		if rule.Subscribe != nil {
			rule.Subscribe(&Checker{r, rule.Name})
		}
	}
	r.keys = r.clearInParallel()
	for _, e := range u.Events {
		r.emit(e)
	}
	r.emit(&End{})
}

func (r *replay) handle(e any) {
	for _, handle := range r.handlers[reflect.TypeOf(e)] {
		handle(e)
	}
}

func (r *replay) emit(e any) {
	r.handle(e)
	switch e := e.(type) {
	case *Launch:
		r.checkKernel(e)
		for _, inKernel := range e.Trace {
			r.emit(inKernel)
		}
	case *Command:
		r.recordLaunch(e)
	}
	r.Schedule.update(e)
}

// Device is the unit that has the kernels.
func (r *replay) Device() *symbolic.Code { return r.device }

// Targets are the devices that the code is to run on.
func (r *replay) Targets() []Target { return r.targets }

// Report adds a fault of the checker's rule, once, since code may run many times. The
// callers count too: a policy may place the finding at any of them.
func (c *Checker) Report(f launch.Fault) {
	if c.solver.ReachedOut = true; c.solver.Isolated {
		return
	}
	if key := fmt.Sprintln(c.rule, f.Subject, f.Kernel, siteKey(f.Site)); !c.reported[key] {
		f.Rule, c.reported[key] = c.rule, true
		c.result.Faults = append(c.result.Faults, f)
	}
}

func siteKey(site *launch.Site) string {
	var key strings.Builder
	for ; site != nil; site = site.Caller {
		fmt.Fprintln(&key, site.Place)
	}
	return key.String()
}

// GiveUp says that a checker could not decide something. The launch is nil on the host.
func (c *Checker) GiveUp(at symbolic.Point, l *Launch, reason string) {
	if c.solver.ReachedOut = true; !c.solver.Isolated {
		cmp.Or(c.whole, c.replay).emit(&GivenUp{At: At{Point: at}, Launch: l, Reason: reason})
	}
}

// WhyUndecided completes a reason for giving up on a question to the solver.
func (c *Checker) WhyUndecided() string {
	if c.solver.Fault != nil {
		return ", since " + c.solver.Fault.Error()
	}
	return ""
}

// Possible reports whether some paths of the host's may all be taken while some conditions
// hold. The conditions that differ between work-items are taken to hold in some.
func (r *replay) Possible(conditions []*Term, paths ...*symbolic.Path) bool {
	for _, p := range paths {
		conditions = append(slices.Clip(conditions), p.Conditions()...)
	}
	_, possible := r.solver.Possible(slices.DeleteFunc(slices.Clone(conditions), func(t *Term) bool { return t.Device }), nil)
	return possible
}

// usualGroup is the most work-items that GPUs allow in a work-group.
const usualGroup = 1024

func (f *file) largestGroup() (largest int) {
	for _, t := range f.targets {
		largest = max(largest, t.MaxWorkGroupSize)
	}
	return cmp.Or(largest, usualGroup)
}

// Problem has all that is known of a launch, and some more conditions of the host's.
func (r *replay) Problem(l *Launch, more ...*Term) *solve.Problem {
	p := &solve.Problem{Solver: r.solver, Grid: l.Grid, Given: l.Path.Conditions()}
	// A launch that the runtime is sure to refuse is a fault of its own, and is checked as if it ran.
	p.Given = append(p.Given, slices.DeleteFunc(slices.Clone(l.Grid.Valid), (*Term).IsConstant)...)
	for _, fact := range l.assumed {
		if fact.Device {
			p.Assumed = append(p.Assumed, fact)
		} else {
			p.Given = append(p.Given, fact)
		}
	}
	if !l.Grid.GroupSize.IsConstant() {
		// Larger groups count only where the host's code asks for nothing else.
		limited := append(slices.Clip(p.Given), r.Less(l.Grid.GroupSize, r.Int(int64(r.largestGroup())+1), false))
		if r.solver.MayHold(limited, l.Grid.GroupSize) {
			p.Given = limited
		}
	}
	p.Given = append(slices.Clip(p.Given), more...)
	return p
}

// Witness names the inputs and work-items of one that the solver gave.
func (l *Launch) Witness(w *solve.Witness) *launch.Witness {
	out := &launch.Witness{Values: namedValues(w), SubGroupSize: int(l.Grid.SubGroupSize)}
	if l.Kind < OverNDRange {
		out.SubGroupSize = 0
	}
	byDimension := func(value func(axis int) int64) (values []int64) {
		for axis := l.Grid.Dimensions - 1; axis >= 0; axis-- {
			values = append(values, value(axis))
		}
		return values
	}
	out.GlobalRange = byDimension(func(axis int) int64 { return w.Groups[axis] * w.Local[axis] })
	if l.Kind >= OverNDRange {
		out.LocalRange = byDimension(func(axis int) int64 { return w.Local[axis] })
	}
	for _, item := range w.Items {
		out.WorkItems = append(out.WorkItems, byDimension(func(axis int) int64 { return item.Group[axis]*w.Local[axis] + item.Local[axis] }))
	}
	return out
}

func namedValues(w *solve.Witness) map[string]int64 {
	values := map[string]int64{}
	for _, input := range w.Inputs {
		if _, taken := values[input.Name]; input.Name != "" && !taken && input.Type.Kind != term.Pointer {
			values[input.Name] = w.Number(input)
		}
	}
	return values
}

// Inputs says what a witness needs, as in "with n = 100, ". It is empty if it needs nothing.
func (l *Launch) Inputs(w *solve.Witness) string {
	const maxNamed = 6
	var parts, named []string
	for _, input := range w.Inputs[:w.Bearing] {
		if input.Name != "" && input.Type.Kind != term.Pointer && len(parts) < maxNamed && !slices.Contains(named, input.Name) {
			named = append(named, input.Name)
			parts = append(parts, fmt.Sprint(input.Name, " = ", w.Number(input)))
		}
	}
	if l != nil && slices.ContainsFunc(solve.Inputs(slices.Concat(l.Grid.Global[:], l.Grid.Local[:])...), func(t *Term) bool { return t.Name == "" }) {
		ranges := l.Witness(w)
		if parts = append(parts, "a range of "+joined(ranges.GlobalRange, " x ")); l.Kind >= OverNDRange {
			parts[len(parts)-1] += " in groups of " + joined(ranges.LocalRange, " x ")
		}
	}
	if len(parts) == 0 {
		return ""
	} else if last := len(parts) - 1; last > 0 {
		parts = append(parts[:last-1], parts[last-1]+" and "+parts[last])
	}
	return "with " + strings.Join(parts, ", ") + ", "
}

// Item names a work-item, as in "work-item 36 of group 1".
func (l *Launch) Item(item solve.Item) string {
	if l.Kind < OverNDRange {
		return "work-item " + l.Coordinates(item.Group)
	}
	return "work-item " + l.Coordinates(item.Local) + " of group " + l.Coordinates(item.Group)
}

// Coordinates writes an id in the order of SYCL's dimensions.
func (l *Launch) Coordinates(c solve.Coordinates) string {
	numbers := slices.Clone(c[:l.Grid.Dimensions])
	if slices.Reverse(numbers); len(numbers) == 1 {
		return joined(numbers, "")
	}
	return "(" + joined(numbers, ", ") + ")"
}

func joined(numbers []int64, separator string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", separator)
}
