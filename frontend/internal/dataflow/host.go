package dataflow

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

// host is the world of one root function of the host's.
type host struct {
	machine
	analysis *analysis
	facts    *Host
	// queues has those whose construction was seen, by the handle that their copies share.
	queues map[*term]*queue
	// groups are the command groups, by their handlers.
	groups map[*object]*command
	events map[*term]*command
	// reductions has the variable of each reduction over a pointer, by its handle.
	reductions map[*term]*term
	// commands are those that may still be running.
	commands []*command
	// systemAllocations is set once the code has asked whether kernels can use any memory.
	systemAllocations bool
	// answers are the sizes that a device or a kernel gave when asked, and askedSizes is
	// set once it gave a list of them.
	answers    []*term
	askedSizes bool
}

// runHost starts from the roots that nothing calls, where most is known. Any that
// was not reached from those runs with unknown arguments.
func (a *analysis) runHost(facts *Host) {
	code := newCode(facts.Code)
	called := map[frontend.FunctionID]bool{}
	for id, f := range facts.Code.Functions {
		if f.Body != nil {
			f.Body.Root.Walk(func(n *frontend.Node) bool {
				called[n.Callee] = called[n.Callee] || n.Callee != frontend.FunctionID(id)
				return true
			})
		}
		called[frontend.FunctionID(id)] = called[frontend.FunctionID(id)] || f.Name == "operator()"
	}
	for _, second := range []bool{false, true} {
		for _, id := range facts.Roots {
			if f := code.function(id); called[id] == second && !f.entered && f.Body != nil {
				h := &host{
					analysis: a, facts: facts, queues: map[*term]*queue{}, groups: map[*object]*command{},
					events: map[*term]*command{}, reductions: map[*term]*term{},
				}
				h.machine = machine{terms: a.terms, code: code, world: h, path: &path{}, globals: map[int]*term{}}
				h.enter(f, nil, nil)
			}
		}
	}
}

func (h *host) report(f frontend.Fault) { h.analysis.report(f) }

func (*host) tracks(*object) bool { return true }

func (*host) matters(f *function) bool {
	return f.library == syclLibrary && (f.class == "queue" || f.class == "handler" || f.class == "event" || f.Name == "free" ||
		f.class == "" && (strings.HasPrefix(f.Name, "submit") || f.Name == "nd_launch" || f.Name == "parallel_for"))
}

// first reads the number or pointer that starts at an offset of a class.
func (h *host) first(value *term, offset int64) *term {
	return h.part(value, h.constant(offset), anySize)
}

func (h *host) model(c *call) *term {
	switch {
	case c.id != 0 && slices.Contains(h.facts.NoReturn, c.id):
		h.leave(nil, nil)
		return h.zero
	case c.library == syclLibrary:
		return h.modelSYCL(c)
	case c.library == standardLibrary:
		return h.modelStandard(c)
	}
	return nil
}

func (h *host) modelSYCL(c *call) *term {
	class := c.class
	if class == "" && len(c.args) > 1 {
		class = h.className(c.nodes[0].Type, syclLibrary) // DPC++ has free functions for the commands too.
	}
	switch {
	case class == "queue":
		return h.modelQueue(c)
	case class == "handler" && len(c.args) > 0:
		return h.modelHandler(c, h.group(c.args[0]))
	case c.class == "span":
		return h.modelSpan(c)
	case c.class == "" && c.Name == "reduction" && len(c.args) > 0 && h.kind(c.nodes[0].Type) == frontend.Pointer:
		handle := h.symbol()
		h.reductions[handle] = h.argument(c, 0)
		return h.snapshot(h.temporary(pointerSize, handle))
	case c.class == "event":
		return h.modelEvent(c)
	case c.class == "property_list" && c.Kind == frontend.Constructor:
		h.store(c.args[0], pointerSize, h.order(c))
		return c.args[0]
	case c.class == "" && (strings.HasPrefix(c.Name, "malloc") || strings.HasPrefix(c.Name, "aligned_alloc")):
		return h.allocateUSM(c)
	case c.class == "" && c.Name == "free":
		h.free(c.args[0], c.node)
		return h.zero
	case c.class == "" && c.Name == "get_pointer_type":
		return h.pointerKind(c.args[0])
	case c.Name == "get_info" && (c.class == "device" || c.class == "kernel") || c.class == "device" && c.Name == "is_cpu":
		return h.askDevice(c)
	case c.Name == "has" && len(c.args) == 2:
		if aspect := h.argument(c, 1); aspect.isConstant() && h.analysis.device.unit.AspectNames[int(aspect.n)] == "usm_system_allocations" {
			h.systemAllocations = true
		}
	}
	h.noteBuffers(c)
	if c.Kind == frontend.Constructor && h.hasCount(c.Class) {
		count := h.countOf(c, 1)
		h.unseen(c)
		h.store(c.args[0], indexSize, count)
		return c.args[0]
	} else if c.Name == "get_access" && h.hasCount(c.node.Type) {
		return h.snapshot(h.temporary(indexSize, h.countOf(c, 0)))
	}
	return nil
}

// countOf gives the elements of a new buffer or accessor, from the arguments from some
// first one on. A range decides, and otherwise what it is made from does.
func (h *host) countOf(c *call, first int) *term {
	count := h.symbol()
	for i := first; i < len(c.args); i++ {
		switch t := c.nodes[i].Type; {
		case h.className(t, syclLibrary) == "range":
			return h.product(c, i)
		case h.hasCount(t):
			count = h.load(c.args[i], indexSize)
		case h.className(t, standardLibrary) == "vector":
			count = h.load(h.at(c.args[i], pointerSize), indexSize)
		}
	}
	return count
}

// askDevice knows a descriptor only by its result. The limits on groups are size_t
// or ranges, and a CPU is taken to have larger ones than any target.
func (h *host) askDevice(c *call) *term {
	isSize := func(t frontend.TypeID) bool { return h.kind(t) == frontend.Integer && h.size(t) == indexSize }
	answer := h.symbol()
	if isSize(c.node.Type) || h.isIndex(c.node.Type) || c.Name == "is_cpu" {
		h.answers = append(h.answers, answer)
	} else if h.className(c.node.Type, standardLibrary) == "vector" {
		args := h.unit.Type(c.node.Type).Record.Args
		h.askedSizes = h.askedSizes || len(args) > 0 && isSize(args[0].Type)
	}
	return answer
}

// dependsOnDevice reports whether a size that the device gave decides that this code runs.
func (h *host) dependsOnDevice() bool {
	answers := newSearch(func(t *term) bool { return slices.Contains(h.answers, t) }, func(t *term) bool { return t.id < h.answers[0].id })
	for p := h.path; len(h.answers) > 0 && p.parent != nil; p = p.parent {
		if answers.under(p.condition) != nil {
			return true
		}
	}
	return false
}

// unseen takes a call to change what it can reach, and to wait for what it can.
func (h *host) unseen(c *call) *term {
	name := strings.ToLower(c.Name)
	waits := strings.Contains(name, "wait") || strings.Contains(name, "synchronize") || strings.Contains(name, "finish")
	runsAnything := c.library == noLibrary || c.Name == "operator()" || slices.ContainsFunc(c.nodes, func(n *frontend.Node) bool {
		r := h.unit.Type(n.Type).Record
		return r != nil && r.Closure
	})
	if waits || runsAnything {
		h.escape(c, waits)
	} else if c.library == standardLibrary {
		h.keep(c)
	}
	for i, arg := range c.args {
		n := c.nodes[i]
		isPointer := h.kind(n.Type) == frontend.Pointer && !n.Has(frontend.Object)
		switch {
		case isPointer && c.library == syclLibrary:
			h.objectOf(arg).volatile = true // A buffer may write it back.
		case c.library == syclLibrary && (i > 0 || c.Kind != frontend.Constructor && !strings.HasSuffix(c.Name, "=")):
		case isPointer:
			h.forget(h.objectOf(arg))
		case n.Has(frontend.Object) && !n.Has(frontend.ReadOnly):
			h.store(arg, h.size(n.Type), h.symbol())
		}
	}
	return h.symbol()
}

// keep lets the standard library store the queues and events among its arguments, as
// push_back does. Unseen code may then get them from there.
func (h *host) keep(c *call) {
	for i, n := range c.nodes {
		if !h.leadsTo(n.Type, "queue", "event") {
			continue
		}
		h.reach(c.args[i], map[*term]bool{}, func(t *term) {
			if q := h.queues[t]; q != nil {
				q.escaped = true
			} else if command := h.events[t]; command != nil {
				command.escaped = true
			}
		})
	}
}

// escape lets unseen code at its arguments and at the globals.
func (h *host) escape(c *call, waits bool) {
	seen := map[*term]bool{}
	var changed []*object
	visit := func(t *term) {
		if q := h.queues[t]; q != nil {
			q.escaped = true
		} else if command := h.events[t]; command != nil {
			h.await(command)
		} else if t.object != nil && t.object.writes != nil {
			changed = append(changed, t.object)
		}
	}
	for _, arg := range c.args {
		h.reach(arg, seen, visit)
	}
	// What is passed itself is left to the caller, which knows how much of it is passed.
	changed = slices.DeleteFunc(changed, func(o *object) bool {
		return slices.ContainsFunc(c.args, func(arg *term) bool { return h.objectOf(arg) == o })
	})
	for _, global := range h.globals {
		if global.object.storage == staticStorage {
			h.reach(global, seen, visit)
		}
	}
	h.awaitAll(func(command *command) bool {
		return waits || command.queue == nil || command.queue.escaped || command.escaped || command.hasBuffers
	})
	for _, o := range changed {
		o.volatile = true
	}
}

// access checks that the host may touch some memory.
func (h *host) access(pointer, size *term, writes bool, at *frontend.Node) {
	base, offset := h.split(pointer)
	o := h.objectOf(base)
	verb := "reads"
	if writes {
		verb = "writes"
	}
	if (base.kind == choiceTerm || o.storage == deviceStorage) && h.isDevicePointer(base) {
		target, what := h.targets(base)[0], "device memory"
		if target.name != "" {
			what = quote(target.name) + ", which is " + what
		}
		h.report(frontend.Fault{
			Kind: frontend.DevicePointerOnHost, Site: h.site(at), Subject: target.name,
			Message: "the host " + verb + " " + what,
			Notes:   []frontend.Evidence{noteAt(target.place, "it is allocated here")},
			Help:    "copy it with queue::memcpy or queue::copy, or allocate it with malloc_shared",
		})
		return
	}
	if !o.volatile {
		return // No command has had it.
	}
	if command, u := h.running(o, func(u use) bool { return (writes || u.writes) && u.overlaps(o, offset, size) }); command != nil {
		h.missingWait(command, u, h.site(at), "the host "+verb+" "+describe(o)+" while "+command.name+" may still be "+u.verb()+" it")
	}
}
