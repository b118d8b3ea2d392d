package model

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// action handles a command whose first argument is a handler, or a queue that it is submitted
// to at once. Describe, which may be nil, fills in what the command does.
func action(describe func(*host, *call, *Command)) func(*host, *call) *Term {
	return func(h *host, c *call) *Term {
		if len(c.Args) == 0 {
			return nil
		}
		command := &Command{At: h.at(c.Node), Function: c.Name, Name: "the " + c.Name, questions: h.questions}
		if r := c.Node.Range; int(r.Line) != command.Place.Line || int(r.Column) != command.Place.Column {
			command.start = frontend.Place{File: command.Place.File, Line: int(r.Line), Column: int(r.Column), User: true}
		}
		switch h.classOf(c, 0) {
		case "sycl::handler":
			command.Group = h.group(c.Args[0])
		case "sycl::queue":
			command.Group = &Group{Queue: h.queueAt(c.Args[0]), submittedTo: h.identify(c.Args[0]), recorded: h.recording}
		default:
			return nil
		}
		for i := 1; i < len(c.Args); i++ {
			if !h.dependOn(command.Group, c, i) && isAccessor(h.classOf(c, i)) {
				command.HasBuffers = true
			}
		}
		if command.hasAction, command.Recorded = true, command.recorded; describe != nil {
			describe(h, c, command)
		}
		if command.Launch != nil && command.Launch.Kernel == nil && h.Path != nil {
			h.runSummary(c, command)
		}
		command.Accesses = slices.DeleteFunc(append(command.Accesses, command.accessors...), func(a *Access) bool { return a.Loop.IsAbandoned() })
		for _, a := range command.Accesses {
			if a.Value != nil && a.Value.IsPointer() {
				h.loseStored(c, a)
			}
			for _, t := range a.Targets {
				t.Object.Watched = true
			}
		}
		h.emit(command)
		return h.newHandle(command.Group)
	}
}

// loseStored is for a kernel that stores a pointer, which may be any that it was given.
func (h *host) loseStored(c *call, a *Access) {
	h.loseTrack(c.Node, c.Args[1:]...)
	h.loseContents(c.Node, a.Pointer)
}

// freeLater is for a free that is itself a command.
func freeLater(h *host, c *call, command *Command) {
	command.AfterAny = true
	h.handOver(c.Node, true, false, h.pointersAmong(c)...)
}

func afterAnything(_ *host, _ *call, command *Command) { command.AfterAny = true }

// queueBarrier waits for its list of events, or without one for all of its queue.
func queueBarrier(h *host, c *call, command *Command) {
	command.IsBarrier = true
	command.AfterQueue = h.argumentOf(c, 1, "std::vector", "sycl::event") < 0 || c.Name == "ext_oneapi_set_external_event"
}

func updateHost(h *host, c *call, _ *Command) { h.syncBuffers(c) }

// commandAccess is an access that a command makes through a pointer of the host's.
func (h *host) commandAccess(c *call, pointer, size *Term, writes bool) *Access {
	a := &Access{At: h.at(c.Node), Pointer: pointer, Size: size, Writes: writes}
	if h.Path != nil {
		a.Targets = h.Targets(pointer, h.Path)
	}
	return a
}

// A transfer is a copy or a fill. Its operands say what it does through each argument after
// the first: read or write. It counts elements or else bytes.
type transfer struct {
	operands       string
	countsElements bool
}

func (t transfer) act(h *host, c *call, command *Command) {
	moved := &Transfer{Element: 1}
	command.Transfer = moved
	if c.Name == "fill" && len(c.Args) > 2 {
		h.Argument(c, 2) // The host reads the pattern.
	}
	var size *Term
	if i := h.argumentOf(c, 1, "sycl::accessor"); i >= 0 {
		d := h.describe(c.Args[i], h.ArgumentType(c, i))
		size = h.Times(d.count(), h.Size(h.typeArgument(d.class, 0)))
	} else if h.isPointer(c, 1) && h.isKind(c, 3, frontend.Integer) {
		if t.countsElements && len(t.operands) == 1 {
			moved.Element = h.Size(c.Nodes[2].Type)
		} else if t.countsElements {
			moved.Element = h.Size(h.Unit.Type(c.Nodes[1].Type).Elem)
		}
		moved.Count = h.Argument(c, 3)
		size = h.Times(moved.Count, moved.Element)
	}
	var from, to *Term
	for i, use := range t.operands {
		pointer := h.pointerIn(c, i+1)
		if pointer == nil || isAccessor(h.classOf(c, i+1)) {
			continue
		}
		a := h.commandAccess(c, pointer, size, use == 'w')
		if moved.Operands = append(moved.Operands, Operand{a, h.pointee(c.Nodes[i+1])}); size == nil || !size.Is(0) {
			command.Accesses = append(command.Accesses, a)
		}
		if a.Writes {
			to = pointer
		} else {
			from = pointer
		}
	}
	if to != nil && h.Path != nil {
		h.overwrite(c, to, from, size)
	}
}

// overwrite changes the memory that a command writes. A struct that is copied to USM takes its pointers along.
func (h *host) overwrite(c *call, to, from, size *Term) {
	h.loseContents(c.Node, to)
	h.loseContents(c.Node, from)
	o := h.Only(to)
	switch {
	case o == nil || size == nil || !size.IsConstant() || size.Min <= 0:
		h.Forget(to)
	case from != nil && o.Storage.IsUSM():
		bytes := term.Type{Kind: term.Aggregate, Bytes: size.Min}
		h.Poke(to, bytes, h.Peek(from, bytes))
	default:
		bytes := term.Type{Kind: term.Aggregate, Bytes: size.Min}
		h.Poke(to, bytes, h.Fresh(bytes, h.Loop))
	}
}

// pointee is the size of what an argument pointed to before it became a void pointer.
func (h *host) pointee(n *frontend.Node) int64 {
	for n.Kind == frontend.ConvertNode && h.Kind(n.Args[0].Type) == frontend.Pointer {
		n = n.Args[0]
	}
	return h.Size(h.Unit.Type(n.Type).Elem)
}

// pitched is a copy or a fill of rows. Only the first byte of each operand is taken to be touched.
func pitched(operands string) func(*host, *call, *Command) {
	return func(h *host, c *call, command *Command) {
		for i, use := range operands {
			if use != '-' && h.isPointer(c, i+1) {
				command.Accesses = append(command.Accesses, h.commandAccess(c, h.Argument(c, i+1), h.One, use == 'w'))
				if use == 'w' {
					h.Forget(h.Argument(c, i+1))
				}
			}
		}
	}
}

// hostTask runs the task, which is host code too, to see what it uses. It also refers to
// whatever it captures by reference.
func (h *host) hostTask(c *call, command *Command) {
	command.Name, command.IsTask = "the host task", true
	if len(c.Args) < 2 {
		return
	}
	h.duplicate(c, 1)
	outer := h.task
	h.task = command
	h.Members(frontend.Field{Type: c.Nodes[1].Type}, 0, func(f frontend.Field, offset int64) bool {
		if h.Kind(f.Type) == frontend.Reference {
			h.useInTask(h.Peek(h.Plus(c.Args[1], offset), term.PointerType))
		}
		return h.ClassName(f.Type) == ""
	})
	// The runtime keeps a copy of the task.
	task := *c
	task.Args = slices.Clone(c.Args)
	task.Args[1] = h.Allocate(Object{Storage: symbolic.Handle}, h.Peek(c.Args[1], h.TypeOf(c.Nodes[1].Type))).Base
	before := h.Keep()
	existed := map[*Object]bool{}
	before.Reach(func(o *Object) bool {
		existed[o], o.Watched = true, o.Watched || o.Storage == symbolic.Stack
		return true
	}, task.Args[1])
	h.Aside(func() {
		if h.invoke(&task, 1) == nil {
			h.Reach(func(o *Object) bool { h.useInTask(o.Base); return true }, task.Args[1])
			h.handOver(c.Node, false, false, task.Args[1])
		}
	})
	h.allocated[h.Frame] = slices.DeleteFunc(h.allocated[h.Frame], func(a *Allocation) bool { return a.Task == command })
	h.task = outer
	for _, a := range command.Accesses {
		a.Targets = slices.DeleteFunc(a.Targets, func(t symbolic.Target) bool { return t.Object.Storage == symbolic.Stack && !existed[t.Object] })
	}
}

// useInTask notes that the running host task, if any, uses what some values point to.
func (h *host) useInTask(values ...*Term) {
	if h.task == nil || h.Path == nil {
		return
	}
	for _, value := range values {
		if !value.IsPointer() {
			continue
		}
		targets := slices.DeleteFunc(h.Targets(value, h.Path), func(t symbolic.Target) bool { return t.Object.Storage == symbolic.Handle })
		if len(targets) > 0 {
			h.task.Accesses = append(h.task.Accesses, &Access{At: At{h.task.Point, h.Path, h.Loop, nil}, Pointer: value, Targets: targets, InTask: true, Vague: true})
		}
	}
}

// hearFromTasks is for atomics and futures, through which a task may say that it is done.
func (h *host) hearFromTasks(c *call) *Term {
	if c.Kind == frontend.Method {
		h.emit(&Wait{At: h.at(c.Node), For: func(command *Command) bool { return command.IsTask }})
	}
	return nil
}
