package model

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/launch"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Kernel is one of the device pass's.
type Kernel struct {
	*frontend.Kernel
	// Body is the lambda's or functor's call operator, or a free function. It is nil for the library's own kernel,
	// and if another file defines it. Then elsewhere is its declaration.
	Body      *symbolic.Function
	elsewhere *symbolic.Function

	// kind and dimensions follow from the Body's first parameter.
	kind       LaunchKind
	dimensions int
	ran        bool
	launches   []launch.Launch
}

// addKernel finds where the library's wrappers first call code that is not their own.
func (f *file) addKernel(facts *frontend.Kernel) {
	k := &Kernel{Kernel: facts, dimensions: 1}
	f.kernels = append(f.kernels, k)
	seen := map[frontend.FunctionID]bool{}
	for queue := []frontend.FunctionID{k.Entry}; len(queue) > 0 && k.Body == nil; queue = queue[1:] {
		function := f.device.Function(queue[0])
		if function.Body == nil {
			if function.External && function.Key == "" && function.Name == "operator()" {
				k.elsewhere = function
			}
			continue
		}
		if function.Key == "" && function.Kind != frontend.KernelEntry {
			// The library also calls a reduction's combiner, which gives a value.
			direct := slices.ContainsFunc(f.device.Function(k.Entry).Calls, func(c frontend.CallSite) bool { return c.Callee == function.ID })
			if function.Name == "operator()" && (function.Result == 0 || direct) || function.Kind == frontend.FreeFunction && function.Place == k.Place {
				k.Body = function
			}
			continue
		}
		for _, c := range function.Calls {
			if !seen[c.Callee] {
				seen[c.Callee], queue = true, append(queue, c.Callee)
			}
		}
	}
	if k.Body == nil {
		for _, c := range k.Launches {
			f.byLaunch[c.Place] = append(f.byLaunch[c.Place], k)
		}
		return
	}
	k.kind, k.dimensions = f.kindOf(k.Body)
	for _, class := range k.Callables {
		// Only in one unit do the numbers of classes with the same name agree.
		if identity := f.device.Unit.Identities[class]; identity != "" && (f.sameLayout || !strings.Contains(identity, frontend.Namesake)) &&
			f.baseOffset(class, k.Body.Class) >= 0 {
			f.byClass[identity] = append(f.byClass[identity], k)
		}
	}
}

// baseOffset is that of a class in itself or in one derived from it, and is otherwise -1.
func (f *file) baseOffset(derived, base frontend.TypeID) int64 {
	if derived == base {
		return 0
	}
	r := f.device.Unit.Type(derived).Record
	for i, direct := range r.Bases {
		if offset := f.baseOffset(direct, base); offset >= 0 {
			return symbolic.BaseOffset(r, i) + offset
		}
	}
	return -1
}

func (f *file) referred(t frontend.TypeID) frontend.TypeID {
	if f.device.Kind(t) == frontend.Reference {
		return f.device.Unit.Type(t).Elem
	}
	return t
}

func (f *file) kindOf(body *symbolic.Function) (LaunchKind, int) {
	if body.Kind == frontend.FreeFunction {
		kind, count := SingleTask, 1
		f.device.NewSearch(func(callee *symbolic.Function) bool {
			if name := f.device.ClassName(callee.Result); name == "sycl::nd_item" || name == "sycl::group" {
				kind, count = OverNDRange, dimensions(f.device, callee.Result)
			}
			return kind != SingleTask
		}).Through(body)
		if f.collectives.Through(body) {
			kind = OverNDRange
		}
		return kind, count
	}
	if len(body.Params) == 0 {
		return SingleTask, 1
	}
	switch index := f.referred(body.Params[0]); f.device.ClassName(index) {
	case "sycl::nd_item":
		return OverNDRange, dimensions(f.device, index)
	case "sycl::group":
		return Hierarchical, dimensions(f.device, index)
	case "sycl::kernel_handler":
		return SingleTask, 1
	case "sycl::item", "sycl::id":
		return OverRange, dimensions(f.device, index)
	}
	return OverRange, 1
}

// A shape is a launch's ranges along each axis.
type shape struct {
	kind          LaunchKind
	dimensions    int
	global, local [term.Axes]*Term
	// offsets are by dimension, or nil.
	offsets []*Term
}

// newShape takes the ranges by dimension. Those that are nil are all ones.
func newShape(b *term.Builder, kind LaunchKind, global, local []*Term) shape {
	s := shape{kind: kind, dimensions: max(len(global), 1)}
	for axis := range term.Axes {
		s.global[axis], s.local[axis] = b.One, b.One
		if d := len(global) - 1 - axis; d >= 0 && local != nil {
			s.global[axis], s.local[axis] = global[d], local[d]
		} else if d >= 0 {
			s.global[axis] = global[d]
		}
	}
	return s
}

// shapeOf reads the ranges of a call that launches a kernel. An nd_range decides the kind.
func (h *host) shapeOf(c *call, kind LaunchKind) shape {
	for i := 1; i < len(c.Args) && kind != SingleTask; i++ {
		class := h.ArgumentType(c, i)
		if h.ClassName(class) == experimental+"::launch_config" {
			class = h.typeArgument(class, 0)
		}
		count := dimensions(h.Code, class)
		switch name := h.ClassName(class); {
		case name == "sycl::nd_range":
			ranges := h.components(c, i, 3*count)
			s := newShape(h.Builder, OverNDRange, ranges[:count], ranges[count:2*count])
			// Offsets are deprecated, so an nd_range from elsewhere is taken to have none.
			if cells, _ := h.Peek(c.Args[i], h.TypeOf(class)).Cells(); len(cells) == len(ranges) {
				s.offsets = ranges[2*count:]
			}
			return s
		case name != "sycl::range" && h.Kind(class) != frontend.Integer:
		case kind == OverRange:
			s := newShape(h.Builder, kind, h.components(c, i, count), nil)
			if i+1 < len(c.Args) && h.classOf(c, i+1) == "sycl::id" {
				s.offsets = h.components(c, i+1, count)
			}
			return s
		default:
			global, local := h.components(c, i, count), h.unknownRange(count)
			if i+1 < len(c.Args) && h.classOf(c, i+1) == "sycl::range" {
				local = h.components(c, i+1, count)
			}
			for d := 0; d < count && kind == Hierarchical; d++ {
				global[d] = h.Multiply(global[d], local[d])
			}
			return newShape(h.Builder, kind, global, local)
		}
	}
	return newShape(h.Builder, SingleTask, nil, nil)
}

func kernelAction(kind LaunchKind) func(*host, *call, *Command) {
	return func(h *host, c *call, command *Command) {
		s := h.shapeOf(c, kind)
		l := &Launch{
			At: h.at(c.Node), Kind: s.kind, localMemory: command.localMemory,
			anyHostMemory: h.anyHostMemory, heapIsUSM: h.file.device.Unit.Pass.HeapIsUSM, AskedSubGroupSizes: h.askedSubGroupSizes,
		}
		command.Name, command.Launch = "the kernel", l
		functor := h.findKernels(c, l, s)
		if h.Path == nil {
			return
		} else if l.Kernel == nil {
			l.Grid = h.NewGrid(s.dimensions, s.global, s.local, usualSubGroup)
			h.emit(l)
			return
		}
		class := h.file.classIn(l.Kernel, h.Unit.Identities[c.Nodes[functor].Type])
		captures := h.toDevice(h.Argument(c, functor), c.Nodes[functor].Type, class)
		h.file.runKernel(h.Machine, l, s, captures, h.file.baseOffset(class, l.Kernel.Body.Class))
		h.takeEffects(c, command)
	}
}

// findKernels sets the kernels that an argument is, and gives its position.
func (h *host) findKernels(c *call, l *Launch, s shape) int {
	for i, n := range slices.Backward(c.Nodes) {
		kernels := h.file.byClass[h.Unit.Identities[n.Type]]
		// A functor may have a call operator for each kind of launch.
		for _, k := range kernels {
			if k.kind == s.kind && k.dimensions == s.dimensions || len(kernels) == 1 {
				k.ran, l.siblings = true, append(l.siblings, k)
			}
		}
		if len(l.siblings) > 0 {
			l.Kernel = l.siblings[0]
			return i
		}
	}
	return 0
}

func (f *file) classIn(k *Kernel, identity string) frontend.TypeID {
	return k.Callables[slices.IndexFunc(k.Callables, func(class frontend.TypeID) bool { return f.device.Unit.Identities[class] == identity })]
}

// toDevice moves a value into the device's layout, where an accessor has another size than on the host.
func (h *host) toDevice(value *Term, from, to frontend.TypeID) *Term {
	device := h.file.device
	source, target := h.Unit.Type(from), device.Unit.Type(to)
	result := h.Fresh(term.Everything, nil)
	move := func(fromType, toType frontend.TypeID, fromOffset, toOffset int64) {
		if t := device.TypeOf(toType); t.Kind == h.TypeOf(fromType).Kind {
			result = h.Write(result, h.Int(toOffset), t, h.toDevice(h.Read(value, h.Int(fromOffset), h.TypeOf(fromType)), fromType, toType))
		}
	}
	switch {
	case h.file.sameLayout || h.TypeOf(from).Kind != term.Aggregate || h.ClassName(from) != "":
		return value
	case source.Kind == frontend.Array && h.Size(from) != device.Size(to):
		for i := range int64(min(source.Count, target.Count)) {
			move(source.Elem, target.Elem, i*h.Size(source.Elem), i*device.Size(target.Elem))
		}
	case source.Record != nil && target.Record != nil && !source.Record.Union:
		for i := range min(len(source.Record.Bases), len(target.Record.Bases)) {
			if base := source.Record.Bases[i]; h.Size(base) > 1 {
				move(base, target.Record.Bases[i], symbolic.BaseOffset(source.Record, i), symbolic.BaseOffset(target.Record, i))
			}
		}
		unused := slices.Clone(source.Record.Fields)
		for _, f := range target.Record.Fields {
			if i := slices.IndexFunc(unused, func(other frontend.Field) bool { return other.Name == f.Name }); i >= 0 {
				move(unused[i].Type, f.Type, int64(unused[i].Offset/8), int64(f.Offset/8))
				unused = slices.Delete(unused, i, i+1)
			}
		}
	default:
		return value
	}
	return result
}

// takeEffects gives a command its kernel's accesses to the host's objects, and forgets what those write.
func (h *host) takeEffects(c *call, command *Command) {
	for i := range c.Args {
		if !h.isKind(c, i, frontend.Struct) || h.Path == nil {
			continue
		}
		if variable, isReduction := h.tokens[h.Peek(c.Args[i], h.TypeOf(c.Nodes[i].Type))].(reduced); isReduction {
			a := h.commandAccess(c, variable.pointer, h.Int(variable.size), true)
			command.Accesses = append(command.Accesses, a)
		}
	}
	for _, e := range command.Launch.Trace {
		if a, isAccess := e.(*Access); isAccess && slices.ContainsFunc(a.Targets, isHostsTarget) {
			command.Accesses = append(command.Accesses, a)
		}
	}
	forgotten := map[*Object]bool{}
	for _, a := range command.Accesses {
		for _, t := range a.Targets {
			switch {
			case !a.Writes || !isHostsTarget(t):
			case a.Value != nil && a.Value.IsPointer():
				h.Forget(t.Object.Base)
			case !forgotten[t.Object]:
				forgotten[t.Object] = true
				h.forgetNumbers(t.Object)
			}
		}
	}
}

func isHostsTarget(t symbolic.Target) bool {
	s := t.Object.Storage
	return (s == symbolic.Unknown || s.IsOrdinaryHost() || s.IsUSM()) && !t.Object.Base.Device
}

// runUnseen runs a kernel on unknown ranges and captures.
func (f *file) runUnseen(u *symbolic.Universe, k *Kernel) {
	var global, local []*Term
	for d := 0; d < k.dimensions && k.kind != SingleTask; d++ {
		global = append(global, u.Fresh(term.SizeType, nil))
		if k.kind >= OverNDRange {
			local = append(local, u.Fresh(term.SizeType, nil))
		}
	}
	l := &Launch{At: At{Path: &symbolic.Path{}}, Kind: k.kind, Kernel: k}
	f.runKernel(symbolic.NewMachine(u, f.device, nil), l, newShape(u.Builder, k.kind, global, local), nil, 0)
}

// usualSubGroup is the size of sub-groups where nothing says another. No GPU has any larger than widestSubGroup.
const usualSubGroup, widestSubGroup = 32, 64

// SubGroupSizes lists those that a kernel may run with, the most usual first. It is empty
// if neither the kernel, the command nor a target says.
func (f *file) SubGroupSizes(k *Kernel) []int {
	pass := f.device.Unit.Pass
	if k.SubGroupSize != 0 {
		return []int{k.SubGroupSize}
	} else if pass.DefaultSubGroupSize != 0 {
		return []int{pass.DefaultSubGroupSize}
	}
	var sizes []int
	for _, t := range f.targets {
		sizes = append(sizes, t.SubGroupSizes...)
	}
	if len(sizes) == 0 {
		sizes = slices.Clone(pass.SubGroupSizes)
	}
	slices.Sort(sizes)
	slices.Reverse(sizes)
	return slices.Compact(sizes)
}

// runKernel runs a kernel once, and again for each other size of sub-groups if it asks about them.
func (f *file) runKernel(from *symbolic.Machine, l *Launch, s shape, captures *Term, this int64) {
	if required := l.Kernel.WorkGroupSize; len(required) == s.dimensions && s.kind >= OverNDRange {
		for axis := range required {
			// The runtime refuses any other size.
			size := from.Int(int64(required[len(required)-1-axis]))
			if l.Seen() && !s.local[axis].IsConstant() {
				l.assumed = append(l.assumed, from.Equal(s.local[axis], size))
			}
			if !s.local[axis].IsConstant() {
				s.local[axis] = size
			}
		}
	}
	first := *l
	run := func(l *Launch, size int) (usesSubGroups bool) {
		l.Grid, l.assumed, l.localMemory = from.NewGrid(s.dimensions, s.global, s.local, int64(size)), slices.Clip(l.assumed), slices.Clip(l.localMemory)
		d := f.newDevice(from, l)
		d.offsets = s.offsets
		d.run(captures, this)
		return d.usesSubGroups
	}
	sizes := f.SubGroupSizes(l.Kernel)
	if len(sizes) == 0 {
		run(l, usualSubGroup)
		if slices.ContainsFunc(l.Trace, func(e any) bool { shuffle, is := e.(*Collective); return is && shuffle.MayMissLane() }) {
			l.Widest = new(first)
			run(l.Widest, widestSubGroup)
		}
		from.Events = append(from.Events, l)
	}
	for _, size := range sizes {
		usesSubGroups := run(l, size)
		if from.Events = append(from.Events, l); !usesSubGroups {
			return
		}
		l = new(first)
		l.Again = true
	}
}
