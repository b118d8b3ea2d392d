package dataflow

import (
	"fmt"
	"slices"
	"sync"

	"github.com/syclcheck/syclcheck/frontend"
)

// launch checks a kernel against the ranges and the captures that it is given.
func (h *host) launch(command *command, c *call) {
	functor, k := h.kernelOf(c)
	b := &binding{host: h, site: h.site(c.node), path: h.path, bound: map[*term]*term{}}
	if k != nil {
		b.captures = h.argument(c, functor)
		k.ChosenBySubGroupSize = (k.ChosenBySubGroupSize || !k.launched) && h.askedSizes && h.path.parent != nil
		k.launched = true
	}
	if i := slices.IndexFunc(c.nodes, func(n *frontend.Node) bool { return h.className(n.Type, syclLibrary) == "nd_range" }); i >= 0 {
		dimensions := h.dimensions(c.nodes[i].Type)
		for axis := range int64(axes) {
			b.global[axis], b.local[axis] = h.one, h.one
			if axis < dimensions {
				b.global[axis] = h.load(h.at(c.args[i], (dimensions-1-axis)*indexSize), indexSize)
				b.local[axis] = h.load(h.at(c.args[i], (2*dimensions-1-axis)*indexSize), indexSize)
			}
		}
		if dimensions == 1 {
			b.items = b.global[0]
		}
		if h.checkRanges(k, b, int(dimensions)); k != nil {
			h.analysis.checkCollectives(k, b)
		}
	} else if c.Name == "parallel_for_work_group" && len(c.args) > 3 && h.isIndex(c.nodes[2].Type) {
		dimensions := h.dimensions(c.nodes[2].Type)
		for axis := range int64(axes) {
			b.global[axis], b.local[axis] = h.symbol(), h.one
			if axis < dimensions {
				b.local[axis] = h.component(c, 2, dimensions-1-axis)
			}
		}
		h.checkRanges(k, b, int(dimensions))
	} else if k != nil && c.named("single_task", "parallel_for") {
		h.checkLocalAccessors(k, b, c.Name)
		if t := c.nodes[1].Type; h.kind(t) == frontend.Integer || h.isIndex(t) && h.dimensions(t) == 1 {
			b.items = h.component(c, 1, 0)
		}
	}
	if k != nil {
		h.checkPointers(command, k, b, h.pointersIn(h.analysis.device, k.body.Class, b.captures))
		h.addReductions(command, c, k, b)
	}
}

// addReductions counts the variable of each reduction as written by the kernel.
func (h *host) addReductions(command *command, c *call, k *kernel, b *binding) {
	for i, n := range c.nodes {
		if len(h.reductions) == 0 || !h.isAggregate(n.Type) {
			continue
		}
		switch pointer := h.reductions[h.first(h.argument(c, i), 0)]; {
		case pointer == nil:
		case !h.isHostPointer(pointer):
			base, offset := h.split(pointer)
			u, others := use{object: h.objectOf(base), offset: offset, size: h.one, writes: true}, command.uses
			command.holds = append(command.holds, u.object)
			command.uses = func() []use { return append(slices.Clip(others()), u) }
		case !h.systemAllocations:
			h.hostPointer(k, b, access{writes: true, site: b.site}, h.targets(pointer)[0])
		}
	}
}

// kernelOf finds the argument that is a kernel.
func (h *host) kernelOf(c *call) (int, *kernel) {
	for i, n := range slices.Backward(c.nodes) {
		if k := h.analysis.byType[h.facts.DeviceTypes[n.Type]]; k != nil {
			return i, k
		}
	}
	return 0, nil
}

func (h *host) checkRanges(k *kernel, b *binding, dimensions int) {
	invalid := func(subject, help, format string, args ...any) {
		h.report(frontend.Fault{Kind: frontend.InvalidLaunch, Site: b.site, Subject: subject, Message: fmt.Sprintf(format, args...), Help: help})
	}
	items := h.one
	isEmpty := slices.ContainsFunc(b.global[:], (*term).isZero)
	for dimension := range dimensions {
		global, local := b.global[dimensions-1-dimension], b.local[dimensions-1-dimension]
		items = h.multiply(items, local)
		where := ""
		if dimensions > 1 {
			where = fmt.Sprintf(" in dimension %d", dimension)
		}
		switch {
		case !local.isConstant() || isEmpty:
		case global.isConstant() && (local.n == 0 || global.n%local.n != 0):
			invalid("nd_range", "round the global range up to a multiple of the local range, and guard the kernel's work",
				"the global range %d is not a multiple of the local range %d%s", global.n, local.n, where)
		case k != nil && len(k.WorkGroupSize) == dimensions && int64(k.WorkGroupSize[dimension]) != local.n:
			invalid("reqd_work_group_size", "launch it with the size that it requires, or change the attribute",
				"the local range is %d%s, but the kernel requires %d", local.n, where, k.WorkGroupSize[dimension])
		}
	}
	if k != nil && items.isConstant() && !h.dependsOnDevice() && h.analysis.isNew(b.site, k.Entry, items.n) {
		k.SizedLaunches = append(k.SizedLaunches, frontend.SizedLaunch{Site: b.site, WorkItems: int(items.n)})
	}
}

func (h *host) checkLocalAccessors(k *kernel, b *binding, launcher string) {
	device := h.analysis.device
	if launcher == "parallel_for" {
		launcher = "a parallel_for over a range"
	}
	device.members(frontend.Field{Type: k.body.Class}, 0, func(f frontend.Field, _ int64) bool {
		name := device.className(f.Type, syclLibrary)
		if name == "local_accessor" || name == "accessor" && device.hasEnumArg(f.Type, "local") {
			h.report(frontend.Fault{
				Kind: frontend.InvalidLaunch, Site: b.site, Subject: f.Name,
				Message: "kernel captures the local accessor " + quote(f.Name) + ", but " + launcher + " has no work-groups",
				Help:    "launch it with an nd_range, or use a private array",
			})
		}
		return name == ""
	})
}

// checkPointers works out what a kernel uses. That takes a run of the kernel, so it
// is put off unless some capture leads to ordinary host memory, or to a pointer to
// device memory.
func (h *host) checkPointers(command *command, k *kernel, b *binding, pointers []*term) {
	suspect, indirect, seen := false, false, map[*term]bool{}
	for _, pointer := range pointers {
		command.holds = append(command.holds, h.targets(pointer)...)
		h.reach(pointer, seen, func(t *term) {
			if o := t.object; o != nil {
				suspect = suspect || o.storage.isOrdinaryHost()
				indirect = indirect || o.storage == deviceStorage && !slices.Contains(command.holds, o)
			}
		})
	}
	inLoop := h.loops > 0
	command.uses = sync.OnceValue(func() (uses []use) {
		s := h.analysis.summarise(k)
		for i, a := range s.accesses {
			if _, possible := b.conditions(s, a.path); !possible || slices.ContainsFunc(s.accesses[:i], a.goesThrough) {
				continue
			}
			pointer := b.bind(s, a.base, true)
			base, offset := h.split(pointer)
			u := use{object: h.objectOf(base), offset: offset, items: b.items, writes: a.writes}
			switch start, captured, exact := b.start(s, a.offset); {
			case a.withHost:
				u.offset = nil
			case exact, captured && inLoop: // Each round may have a part of its own.
				u.offset, u.size = h.add(offset, start), h.one
			case a.within != nil:
				u.offset, u.size = h.add(offset, h.constant(a.within.start)), h.constant(a.within.end-a.within.start)
			case !start.isConstant():
				u.offset = h.add(offset, start)
			case b.items != nil && a.offset.operator == frontend.Multiply && a.offset.a.kind != binaryTerm && a.offset.b.isConstant():
				u.end = h.add(offset, h.multiply(b.items, a.offset.b)) // It has one element for each work-item.
			}
			if !h.isHostPointer(pointer) {
				uses = append(uses, u)
			} else if suspect {
				h.hostPointer(k, b, a, h.targets(pointer)[0])
			}
		}
		return uses
	})
	// A capture by reference is a fault of its own.
	byValue := !slices.ContainsFunc(k.Captures, func(c frontend.Capture) bool { return c.Mode != frontend.ByCopy })
	if suspect = suspect && byValue && !h.systemAllocations; suspect || indirect {
		// The kernel may replace a pointer that the host has put in USM.
		for _, u := range command.uses() {
			if u.writes && u.object.writes != nil && u.offset != nil && u.size != nil {
				u.object.writes = &write{earlier: u.object.writes, path: h.path, offset: u.offset, size: pointerSize, value: h.symbol()}
			}
		}
	}
}

func (h *host) isHostPointer(pointer *term) bool {
	targets := h.targets(pointer)
	return len(targets) > 0 && !slices.ContainsFunc(targets, func(o *object) bool { return !o.storage.isOrdinaryHost() })
}

func (h *host) isDevicePointer(pointer *term) bool {
	targets := h.targets(pointer)
	return len(targets) > 0 && !slices.ContainsFunc(targets, func(o *object) bool { return o.storage != deviceStorage })
}

func (h *host) hostPointer(k *kernel, b *binding, a access, o *object) {
	if slices.Contains(b.blamed, o) {
		return
	}
	b.blamed = append(b.blamed, o)
	verb, what, origin := "reads", "ordinary host memory", "it is declared here"
	if o.name != "" {
		what = quote(o.name) + ", which is " + what
	}
	if a.writes {
		verb = "writes"
	}
	if o.storage == heapStorage {
		origin = "it is allocated here, and not as USM"
	}
	h.report(frontend.Fault{
		Kind: frontend.HostPointer, Site: a.site, Kernel: k.Entry, Subject: o.name,
		Message: "kernel " + verb + " " + what,
		Notes:   []frontend.Evidence{noteAt(o.place, origin), {Site: b.site, Message: "the kernel is given a pointer to it here"}},
		Help:    "allocate it with malloc_shared or malloc_host, or copy it to memory from malloc_device",
	})
}
