package dataflow

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

func (h *host) group(handler *term) *command {
	o := h.objectOf(handler)
	if h.groups[o] == nil {
		h.groups[o] = &command{}
	}
	return h.groups[o]
}

func (h *host) modelQueue(c *call) *term {
	switch {
	case c.Kind == frontend.Constructor:
		return h.newQueue(c)
	case len(c.args) == 0:
		return nil
	case c.named("wait", "wait_and_throw", "ext_oneapi_empty", "khr_empty"):
		q := h.queueAt(c.args[0])
		h.awaitAll(func(command *command) bool { return mayBeSame(command.queue, q) })
		return h.symbol()
	case c.named("submit", "submit_with_event"):
		return h.runGroup(c)
	}
	command := &command{queue: h.queueAt(c.args[0])}
	for i := range c.args {
		h.dependOn(command, c, i)
	}
	if strings.Contains(c.Name, "barrier") {
		command.afterAny = true
	} else if !h.act(command, c) {
		return nil
	}
	return h.submit(command)
}

// runGroup runs a command group function, with a handler of its own.
func (h *host) runGroup(c *call) *term {
	handler := h.symbol()
	group := h.group(handler)
	group.queue = h.queueAt(c.args[0])
	h.invoke(c, 1, handler)
	group.afterAny = group.afterAny || group.name == ""
	// Its action has started it already, so that the group's own locals end after that.
	h.commands = slices.DeleteFunc(h.commands, func(other *command) bool { return other == group })
	return h.submit(group)
}

func (h *host) modelHandler(c *call, group *command) *term {
	switch c.Name {
	case "depends_on":
		h.dependOn(group, c, 1)
		return h.zero
	case "require":
		group.hasBuffers = true
		return h.zero
	}
	earlier := *group
	if !h.act(group, c) {
		group.afterAny = group.afterAny || strings.Contains(c.Name, "barrier")
		return nil
	}
	if earlier.name == "" {
		h.submit(group)
		return h.zero
	}
	if h.path.took(earlier.path) == always || earlier.path.took(h.path) == always {
		h.report(frontend.Fault{
			Kind: frontend.InvalidLaunch, Site: group.site, Subject: c.Name,
			Message: "command group has a second command, but may have only one",
			Notes:   []frontend.Evidence{{Site: earlier.site, Message: "the first is here"}},
			Help:    "submit each command in a group of its own",
		})
	}
	// Which of them runs is not known, so neither is evidence.
	group.holds, group.path = nil, h.path
	return h.zero
}

// act gives a command the action that a member of queue or handler stands for. It
// fails for any other member.
func (h *host) act(command *command, c *call) bool {
	name := "the " + c.Name
	switch c.Name {
	case "single_task", "parallel_for", "parallel_for_work_group", "nd_launch":
		name = "the kernel"
		h.launch(command, c)
	case "host_task":
		name = "the host task"
		h.hostTask(command, c)
	case "memcpy", "copy", "memset", "fill":
		h.transfer(command, c)
	case "prefetch", "mem_advise", "update_host":
	default:
		return false
	}
	command.name, command.site = name, h.site(c.node)
	for _, o := range command.holds {
		o.volatile = true
	}
	return true
}

func (c *command) setUses(uses []use) {
	for _, u := range uses {
		c.holds = append(c.holds, u.object)
	}
	c.uses = func() []use { return uses }
}

// pointersIn lists where the pointers and references in a value point. Its type may be
// the device's, which has the fields of the libraries' classes.
func (h *host) pointersIn(in *code, t frontend.TypeID, value *term) (pointers []*term) {
	in.members(frontend.Field{Type: t}, 0, func(f frontend.Field, offset int64) bool {
		name := in.className(f.Type, syclLibrary)
		if kind := in.kind(f.Type); kind == frontend.Pointer || kind == frontend.Reference || name == "span" {
			pointers = append(pointers, h.first(value, offset))
		}
		return name == ""
	})
	return pointers
}

// hostTask takes a task to use what it points to. The uses have no offset, since only
// the end of an object's life is sure to conflict with them.
func (h *host) hostTask(command *command, c *call) {
	var uses []use
	for _, pointer := range h.pointersIn(h.code, c.nodes[1].Type, h.argument(c, 1)) {
		if o := h.objectOf(pointer); !pointer.isConstant() {
			uses = append(uses, use{object: o})
		}
	}
	command.isHostTask = true
	command.setUses(uses)

	// The task is host code too. What it comes after is not known, so no command counts.
	commands, entry, mark := h.commands, h.path, len(h.jumps)
	h.commands = nil
	h.invoke(c, 1)
	h.commands, h.path, h.jumps = commands, entry, h.jumps[:mark]
}

// transfer handles memcpy(to, from, bytes), copy(from, to, count), memset(to, value,
// bytes) and fill(to, pattern, count). The forms with accessors take no count.
func (h *host) transfer(command *command, c *call) {
	isPointer := func(i int) bool { return i < len(c.args) && h.kind(c.nodes[i].Type) == frontend.Pointer }
	var size *term
	if isPointer(1) && len(c.args) > 3 && h.kind(c.nodes[3].Type) == frontend.Integer {
		size = h.transferSize(c)
	} else {
		command.hasBuffers = true
	}
	var uses []use
	for i := 1; i <= 2; i++ {
		if isPointer(i) && (i == 1 || c.named("memcpy", "copy")) {
			base, offset := h.split(h.argument(c, i))
			if !base.isConstant() && !size.isZero() {
				uses = append(uses, use{object: h.objectOf(base), offset: offset, size: size, writes: (i == 2) == (c.Name == "copy")})
			}
		}
	}
	// A struct that is copied to the device takes its pointers along.
	if len(uses) == 2 && size != nil {
		from, to := h.argument(c, 1), h.argument(c, 2)
		if c.Name == "memcpy" {
			from, to = to, from
		}
		if storage := h.objectOf(to).storage; (storage == deviceStorage || storage == sharedStorage) && size.isConstant() && size.n > 0 {
			h.store(to, size.n, h.snapshot(from))
		} else {
			h.forget(h.objectOf(to))
		}
	} else if len(uses) == 1 && uses[0].writes {
		h.forget(uses[0].object)
	}
	command.setUses(uses)
}

func (t *term) isZero() bool { return t != nil && t.is(0) }
