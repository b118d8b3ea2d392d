package dataflow

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

// A queue is one whose construction was seen.
type queue struct {
	outOfOrder bool
	// escaped is set once unseen code may hold it.
	escaped bool
}

// A command is a command group, from its start until it is sure to have run.
type command struct {
	// name says what it does, as "the kernel". It is empty until it has an action.
	name string
	site *frontend.Site
	path *path
	// queue is nil for one that may be any.
	queue *queue
	// after lists what it depends on. With afterAny that is not known.
	after      []*command
	afterAny   bool
	hasBuffers bool
	isHostTask bool
	// escaped is set once unseen code may hold its event.
	escaped bool
	// holds lists the objects that it may use, and uses works out how.
	holds []*object
	uses  func() []use
	// waits are the paths on which it may have been waited for.
	waits []*path
}

// A use is some bytes that a command reads or writes. A nil offset or size is unknown.
type use struct {
	object       *object
	offset, size *term
	// items is the number of a kernel's work-items, and end is the offset after the last
	// one's element. Each is nil if it is not known.
	items, end *term
	writes     bool
}

func (u use) verb() string {
	if u.writes {
		return "writing"
	}
	return "reading"
}

// overlaps asks for evidence, since host and device may each work on a part.
func (u use) overlaps(o *object, offset, size *term) bool {
	switch {
	case u.offset == nil:
		return false
	case u.offset == offset:
		return true
	case u.size != nil && size != nil && u.offset.isConstant() && u.size.isConstant() && offset.isConstant() && size.isConstant():
		return offset.n < u.offset.n+u.size.n && u.offset.n < offset.n+size.n
	case u.items != nil && countsFrom(offset, u.items):
		return false
	case u.end != nil && (alike(offset, u.end) || offset.isConstant() && u.end.isConstant() && offset.n >= u.end.n):
		return false
	}
	return u.offset.is(0) && (u.size == nil || o.size != nil && alike(u.size, o.size))
}

// countsFrom reports whether an offset comes from a loop's counter with some first value.
func countsFrom(offset, first *term) bool {
	isCounter := func(t *term) bool { return t.kind == opaqueTerm && t.b.kind == roundTerm && t.a.b == first }
	return newSearch(isCounter, func(t *term) bool { return t.kind != binaryTerm }).under(offset) != nil
}

// maxCommands bounds the commands that are remembered. The oldest is dropped.
const maxCommands = 128

// submit starts a command, and gives its event.
func (h *host) submit(c *command) *term {
	if h.path == nil {
		return h.zero
	}
	c.path = h.path
	h.commands = append(h.commands[max(0, len(h.commands)-maxCommands):], c)
	handle := h.symbol()
	h.events[handle] = c
	return h.snapshot(h.temporary(pointerSize, handle))
}

func (h *host) isRunning(c *command) bool {
	return h.path.took(c.path) != never && !slices.ContainsFunc(c.waits, func(p *path) bool { return h.path.took(p) != never })
}

// running finds the latest command that nothing has waited for and that uses an object.
func (h *host) running(o *object, conflicts func(use) bool) (*command, use) {
	for _, c := range slices.Backward(h.commands) {
		if slices.Contains(c.holds, o) && h.isRunning(c) {
			for _, u := range c.uses() {
				if u.object == o && conflicts(u) {
					return c, u
				}
			}
		}
	}
	return nil, use{}
}

func (h *host) await(c *command) { h.awaitAll(func(other *command) bool { return other == c }) }

// awaitAll waits for some commands, and so for all that they may come after.
func (h *host) awaitAll(chosen func(*command) bool) {
	var waited []*command
	for _, c := range slices.Backward(h.commands) {
		if (chosen(c) || slices.ContainsFunc(waited, func(later *command) bool { return later.mayFollow(c) })) && h.path.took(c.path) != never {
			waited = append(waited, c)
			c.waits = append(c.waits, h.path)
		}
	}
	// A command that was waited for under no condition of its own is over for good.
	h.commands = slices.DeleteFunc(h.commands, func(c *command) bool {
		return slices.Contains(waited, c) && c.path.took(h.path) == always
	})
}

// leaveLoop forgets the commands that only some rounds submit. The last may submit none.
func (h *host) leaveLoop(round *term) {
	counted := newSearch(func(t *term) bool { return t == round }, func(t *term) bool { return t.id < round.id })
	h.commands = slices.DeleteFunc(h.commands, func(c *command) bool {
		for p := c.path; p.parent != nil; p = p.parent {
			if p.branch != nil && p.branch.Kind != frontend.LoopNode && counted.under(p.condition) != nil {
				return true
			}
		}
		return false
	})
}

func (c *command) mayFollow(earlier *command) bool {
	return c.afterAny || slices.Contains(c.after, earlier) || c.hasBuffers && earlier.hasBuffers ||
		mayBeSame(c.queue, earlier.queue) && (c.queue == nil || !c.queue.outOfOrder)
}

func mayBeSame(a, b *queue) bool { return a == nil || b == nil || a == b }

// missingWait reports one fault for all that a single wait would correct.
func (h *host) missingWait(c *command, u use, at *frontend.Site, message string) {
	f := frontend.Fault{
		Kind: frontend.MissingWait, Site: at, Subject: u.object.name, Message: message,
		Notes: []frontend.Evidence{{Site: c.site, Message: c.name + " is submitted here, and nothing waits for it"}},
		Help:  "wait for the command's event, or for its queue, first",
	}
	if at == c.site {
		f.Notes = []frontend.Evidence{noteAt(u.object.place, "it is declared here")}
		f.Help = "wait for the command's event, or for its queue, before the end of the scope"
	}
	h.report(f)
	h.commands = nil
}

func (h *host) free(pointer *term, at *frontend.Node) {
	o := h.objectOf(pointer)
	if c, u := h.running(o, func(use) bool { return true }); c != nil {
		h.missingWait(c, u, h.site(at), describe(o)+" is freed while "+c.name+" may still be "+u.verb()+" it")
	}
}

func (h *host) expire(variable *term) {
	o := h.objectOf(variable)
	if !o.volatile {
		return
	}
	c, u := h.running(o, func(use) bool { return true })
	switch {
	case c == nil:
	case c.isHostTask:
		h.danglingHostTask(c, o)
	default:
		h.missingWait(c, u, c.site, describe(o)+" goes out of scope while "+c.name+" may still be "+u.verb()+" it")
	}
}

func (h *host) danglingHostTask(c *command, o *object) {
	c.holds = slices.DeleteFunc(c.holds, func(held *object) bool { return held == o })
	h.report(frontend.Fault{
		Kind: frontend.DanglingHostTask, Site: c.site, Subject: o.name,
		Message: "host task refers to " + describe(o) + ", which may be gone by the time that the task runs",
		Notes:   []frontend.Evidence{noteAt(o.place, "it is declared here, and nothing waits for the task before the end of its scope")},
		Help:    "capture it by value, as [=] does, or wait for the task",
	})
}

// order is 0 for a property list that is seen to lack in_order.
func (h *host) order(c *call) *term {
	for _, n := range c.nodes[1:] {
		if name := h.className(n.Type, syclLibrary); name == "" || name == "in_order" || name == "property_list" {
			return h.one
		}
	}
	return h.zero
}

func (h *host) queueAt(pointer *term) *queue { return h.queues[h.load(pointer, pointerSize)] }

func (h *host) newQueue(c *call) *term {
	q := &queue{outOfOrder: true, escaped: h.objectOf(c.args[0]).storage != stackStorage}
	for i := 1; i < len(c.args); i++ {
		switch h.className(c.nodes[i].Type, syclLibrary) {
		case "property_list":
			q.outOfOrder = h.load(c.args[i], pointerSize).is(0)
		case "":
			q.outOfOrder = q.outOfOrder && h.kind(c.nodes[i].Type) != frontend.Pointer // a backend's own queue
		}
	}
	handle := h.symbol()
	h.queues[handle] = q
	h.store(c.args[0], pointerSize, handle)
	return c.args[0]
}

// modelEvent takes any question to an event for a wait, since the answer may tell
// that the command is over.
func (h *host) modelEvent(c *call) *term {
	switch c.Kind {
	case frontend.Constructor:
		h.store(c.args[0], pointerSize, h.zero)
	case frontend.Destructor:
	default:
		var after command
		h.dependOn(&after, c, 0)
		h.awaitAll(func(other *command) bool { return after.afterAny || slices.Contains(after.after, other) })
	}
	return h.symbol()
}

// dependOn adds an argument to what a command comes after, if it holds events.
func (h *host) dependOn(command *command, c *call, i int) {
	if h.className(c.nodes[i].Type, standardLibrary) == "vector" {
		command.afterAny = true
	} else if h.className(c.nodes[i].Type, syclLibrary) == "event" {
		handle := h.load(c.args[i], pointerSize)
		command.after = append(command.after, h.events[handle])
		command.afterAny = command.afterAny || h.events[handle] == nil && !handle.is(0)
	}
}

// noteBuffers follows the waits that buffers bring. An accessor ties its command to
// them, and a host accessor or a buffer's destructor waits for such commands.
func (h *host) noteBuffers(c *call) {
	if !strings.Contains(c.class, "accessor") && !strings.Contains(c.class, "buffer") && !strings.Contains(c.class, "image") && c.Name != "reduction" {
		return
	}
	for i, n := range c.nodes {
		if h.className(n.Type, syclLibrary) == "handler" {
			group := h.group(c.args[i])
			group.hasBuffers = group.hasBuffers || c.class != "local_accessor"
			return
		}
	}
	makesAccessor := strings.Contains(c.class, "accessor") && c.Kind == frontend.Constructor
	if makesAccessor || !strings.Contains(c.class, "accessor") && (c.Kind == frontend.Destructor || strings.HasSuffix(c.Name, "access")) {
		h.awaitAll(func(command *command) bool { return command.hasBuffers })
	}
}
