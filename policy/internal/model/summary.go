package model

import (
	"reflect"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/launch"
	"github.com/syclcheck/syclcheck/policy/internal/link"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Summarise gives what the other files of a program need of a file, or nil. It takes the units that Analyze does.
func Summarise(device, host *frontend.Unit) *link.Summary {
	if host.Host == nil {
		return nil
	}
	f := newFile(device, host, nil, nil)
	whole := &link.Summary{
		Host: *host.Host, Kernels: map[frontend.TypeID][]link.Access{}, Inert: map[frontend.FunctionID]bool{},
		AspectNames: device.AspectNames, HeapIsUSM: device.Pass.HeapIsUSM,
	}
	effects := f.host.NewSearch(f.hasEffect)
	for _, id := range host.Host.Roots {
		if function := f.host.Function(id); function.Body != nil && f.takesOnlyNumbers(function) && !effects.Through(function) {
			whole.Inert[id] = true
		}
	}
	if !whole.IsShared() {
		return nil
	}
	for class, identity := range f.host.Unit.Identities {
		if kernels := f.byClass[identity]; len(kernels) > 0 && !slices.ContainsFunc(kernels, func(k *Kernel) bool { return k.Body != kernels[0].Body }) {
			whole.Kernels[class] = f.newHost().summariseKernel(kernels[0], class)
		}
	}
	return whole.Slice()
}

// AnalyzeLinked runs the checkers of some rules on the functions of a file that call into others.
func AnalyzeLinked(linked *link.Summary, rules []Rule) []launch.Fault {
	device := &frontend.Unit{AspectNames: linked.AspectNames, Pass: frontend.Pass{HeapIsUSM: linked.HeapIsUSM}}
	f := newFile(device, &frontend.Unit{Host: &linked.Host}, nil, rules)
	defer f.prover.Close()
	f.summary = linked
	leaves := f.host.NewSearch(func(function *symbolic.Function) bool {
		return function.External || len(linked.Host.Slots[function.ID]) > 0 || f.runsUnnamed(function, func(g *symbolic.Function) bool { return g.External })
	})
	f.runRoots(func(function *symbolic.Function) bool {
		return !function.External && leaves.Through(function) && f.commands.Through(function)
	})
	return f.result.Faults
}

// runsUnnamed reports whether a library's function runs a constructor or a destructor of the program's that passes a test.
func (f *file) runsUnnamed(function *symbolic.Function, test func(*symbolic.Function) bool) bool {
	ids := []frontend.FunctionID{f.hostCode.Constructors[function.ID]}
	if r := f.host.Unit.Type(function.Class).Record; r != nil && function.Key != "" && len(r.Args) > 0 {
		ids = append(ids, f.hostCode.Destructors[r.Args[0].Type])
		for _, arg := range r.Args[1:] {
			if deleter := f.host.CallOperator(arg.Type); deleter != nil {
				ids = append(ids, deleter.ID)
			}
		}
	}
	return slices.ContainsFunc(ids, func(id frontend.FunctionID) bool { return id != 0 && test(f.host.Function(id)) })
}

func (f *file) takesOnlyNumbers(function *symbolic.Function) bool {
	return !function.HasObject() && !slices.ContainsFunc(append(slices.Clip(function.Params), function.Result), func(t frontend.TypeID) bool {
		return f.host.Kind(t) >= frontend.Pointer
	})
}

// mayWait holds for a function that itself may wait, or put a barrier in a queue.
func (f *file) mayWait(function *symbolic.Function) bool {
	if function.Key == "" {
		return function.Body == nil && !f.summary.Inert[function.ID] && !slices.Contains(f.hostCode.NoReturn, function.ID) ||
			hasNode(function, func(n *frontend.Node) bool {
				return n.Kind == frontend.IndirectCallNode || n.Kind == frontend.UnknownNode || n.Kind == frontend.CallNode && n.Has(frontend.Virtual)
			})
	}
	b := f.behaviourOf(f.host, function, 0)
	return b.orders && !b.neverWaits && !IsLocalAccessor(f.host, function.Class) || function.Name == "operator()" || f.runsUnnamed(function, f.waits.Through) ||
		b == unlisted && slices.Contains(commandClasses, f.host.ClassName(function.Class))
}

// hasEffect holds for a function that itself may bear on its caller other than by its arguments and result.
func (f *file) hasEffect(function *symbolic.Function) bool {
	return f.mayWait(function) || f.behaviourOf(f.host, function, 0).orders || slices.Contains(f.hostCode.NoReturn, function.ID) ||
		function.Key == "" && hasNode(function, func(n *frontend.Node) bool {
			if n.Kind == frontend.GlobalNode {
				g := f.host.Unit.Globals[n.Index]
				return g.Place.User && g.Storage != frontend.ConstantStorage
			}
			return n.Kind == frontend.BuiltinNode && (strings.HasSuffix(n.Text, "unreachable") || strings.HasSuffix(n.Text, "trap")) ||
				n.Kind == frontend.UnsupportedNode && n.Index == int(frontend.Throw)
		})
}

func hasNode(function *symbolic.Function, test func(*frontend.Node) bool) (found bool) {
	if function.Body != nil {
		function.Body.Root.Walk(func(n *frontend.Node) bool {
			found = found || test(n)
			return !found && n.Kind != frontend.DeadNode
		})
	}
	return found
}

// summariseKernel runs a kernel on unknown captures and ranges.
func (h *host) summariseKernel(k *Kernel, class frontend.TypeID) (accesses []link.Access) {
	value, pointers, numbers := h.Fresh(term.Everything, nil), map[*Object]int64{}, map[*Term]link.Capture{}
	h.Members(frontend.Field{Type: class}, 0, func(f frontend.Field, offset int64) bool {
		switch t := h.TypeOf(f.Type); {
		case t.Kind == term.Pointer || slices.Contains(pointerClasses, h.ClassName(f.Type)):
			o := h.Allocate(Object{}, nil)
			value, pointers[o] = h.Write(value, h.Int(offset), term.PointerType, o.Base), offset
		case t.Kind != term.Aggregate && t.Kind != term.Float && f.Width == 0:
			number := h.Fresh(t, nil)
			value, numbers[number] = h.Write(value, h.Int(offset), t, number), link.Capture{Offset: offset, Bytes: t.Bytes, Unsigned: t.Kind != term.Signed}
		}
		return h.ClassName(f.Type) == "" || h.ClassName(f.Type) == "std::array"
	})
	global, local := h.unknownRange(k.dimensions), h.unknownRange(k.dimensions)
	if k.kind < OverNDRange {
		local = nil
	}
	onDevice := h.file.classIn(k, h.Unit.Identities[class])
	l := &Launch{At: At{Path: &symbolic.Path{}}, Kind: k.kind, Kernel: k}
	s := newShape(h.Builder, k.kind, global, local)
	l.Grid = h.NewGrid(s.dimensions, s.global, s.local, usualSubGroup)
	h.file.newDevice(h.Machine, l).run(h.toDevice(value, class, onDevice), h.file.baseOffset(onDevice, k.Body.Class))
	for _, e := range l.Trace {
		a, isAccess := e.(*Access)
		for i := 0; isAccess && i < len(a.Targets); i++ {
			offset, captured := pointers[a.Targets[i].Object]
			if !captured || a.Targets[i].Perhaps {
				continue
			}
			summary := h.summariseAccess(Span{a, a.Targets[i]}, numbers)
			summary.Pointer = offset
			if !slices.ContainsFunc(accesses, func(known link.Access) bool { known.Place = summary.Place; return reflect.DeepEqual(known, summary) }) {
				accesses = append(accesses, summary)
			}
		}
	}
	return accesses
}

// summariseAccess keeps only bytes that are sure to be touched, since a finding needs evidence.
func (h *host) summariseAccess(s Span, numbers map[*Term]link.Capture) link.Access {
	at := s.Point
	for !at.Place.User && at.Frame.Call.Frame != nil {
		at = at.Frame.Call
	}
	out := link.Access{Writes: s.Writes, Atomic: s.Atomic, WithHost: s.WithHost, StoresPointer: s.Value != nil && s.Value.IsPointer(), Place: *at.Place, Size: 1}
	if s.Size != nil && s.Size.IsConstant() {
		out.Size = s.Size.Min
	}
	id := s.Launch.Grid.GlobalID[0]
	start, known := inFirstItem(s.Offset)
	out.PerItem = known && s.Launch.Grid.Dimensions == 1 && s.Offset == h.Plus(h.Times(id, out.Size), start)
	for _, condition := range s.Conditions() {
		if limit := h.limitOf(condition, id); numbers[limit].Bytes != 0 && out.Limit.Bytes == 0 {
			out.Limit = numbers[limit]
		} else if condition.Device {
			// The first work-item may not be the one that gets here.
			out.PerItem, known = false, known && (!s.Offset.Device || !failsInFirstItem(condition))
		}
		term.Walk(func(t *Term) bool {
			if guard, isCapture := numbers[t]; isCapture && !condition.Device && !slices.Contains(out.Guards, guard) {
				out.Guards = append(out.Guards, guard)
			}
			return !condition.Device
		}, condition)
	}
	if out.Somewhere = !known; known {
		out.Offset = start
	}
	return out
}

// limitOf gives n for the condition id < n, and is nil for any other.
func (h *host) limitOf(condition, id *Term) *Term {
	if (condition.Op == term.Less || condition.Op == term.LessUnsigned) && condition.Args[0] == id {
		return condition.Args[1]
	}
	return nil
}

// inFirstItem gives a value in the first iterations of the first work-item, if no input bears on that.
func inFirstItem(t *Term) (value int64, known bool) {
	isZero := func(factor *Term) bool { value, known := inFirstItem(factor); return known && value == 0 }
	switch t.Op {
	case term.Constant:
		return t.Value, true
	case term.LocalID, term.GroupID, term.Iteration:
		return 0, true
	case term.Bytes, term.Carried:
		return inFirstItem(t.Args[0])
	case term.Product:
		return 0, slices.ContainsFunc(t.Args, isZero)
	case term.Wrap, term.WrapSigned, term.Divide, term.DivideUnsigned, term.Remainder, term.RemainderUnsigned, term.ShiftLeft, term.ShiftRight, term.ShiftRightUnsigned:
		return 0, isZero(t.Args[0])
	case term.Sum:
		value = t.Value
		for i, monomial := range t.Args {
			part, known := inFirstItem(monomial)
			if !known {
				return 0, false
			}
			value += t.Coefficients[i] * part
		}
		return value, true
	}
	return 0, false
}

// failsInFirstItem is false for the usual guards, which only turn away what lies beyond a size.
func failsInFirstItem(condition *Term) bool {
	switch condition.Op {
	case term.Alive:
		return false
	case term.And:
		return slices.ContainsFunc(condition.Args, failsInFirstItem)
	case term.IsZero:
		value, known := inFirstItem(condition.Args[0])
		return !known || value != 0
	case term.Less, term.LessUnsigned:
		low, lowKnown := inFirstItem(condition.Args[0])
		high, highKnown := inFirstItem(condition.Args[1])
		return !lowKnown || highKnown && low >= high
	}
	return true
}

// runSummary gives a command the accesses of a kernel of which only the summary is known.
func (h *host) runSummary(c *call, command *Command) {
	l := command.Launch
	for i, n := range c.Nodes {
		number := func(capture link.Capture) *Term {
			kind := term.Signed
			if capture.Unsigned {
				kind = term.Unsigned
			}
			return h.Peek(h.Plus(c.Args[i], capture.Offset), term.Type{Kind: kind, Bytes: capture.Bytes})
		}
		for _, summary := range h.file.summary.Kernels[n.Type] {
			// The summary does not say which values of its guards let an access happen.
			if slices.ContainsFunc(summary.Guards, func(guard link.Capture) bool { return number(guard).Op != term.Input }) {
				continue
			}
			count := h.One
			if summary.PerItem {
				count = l.Grid.Global[0]
			}
			if summary.Limit.Bytes != 0 {
				count = h.Minimum(count, number(summary.Limit), false)
			}
			pointer := h.Plus(h.Peek(h.Plus(c.Args[i], summary.Pointer), term.PointerType), summary.Offset)
			a := h.commandAccess(c, pointer, h.Times(count, summary.Size), summary.Writes)
			kernel := &symbolic.Frame{Function: &symbolic.Function{Function: &frontend.Function{Name: "operator()", External: true}}, Call: l.Point}
			a.Point, a.Path, a.Launch = symbolic.Point{Frame: kernel, Place: &summary.Place}, &symbolic.Path{}, l
			if a.Somewhere, a.Atomic, a.WithHost = summary.Somewhere, summary.Atomic, summary.WithHost; summary.StoresPointer {
				a.Value = h.Fresh(term.PointerType, h.Loop)
			}
			if count.Max > 0 {
				l.Trace = append(l.Trace, a)
			}
		}
	}
	if len(l.Trace) > 0 {
		h.takeEffects(c, command)
	}
}
