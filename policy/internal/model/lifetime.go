package model

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Handover gives USM to code that is not followed, which may keep it or free it.
type Handover struct {
	At
	Objects []*Object
	// Replaceable are those of them whose pointers that code may overwrite. With RunsAnything it
	// may also overwrite any pointer in memory of unknown origin.
	Replaceable  []*Object
	RunsAnything bool
}

// Loss is the end of a call, or of a loop's iteration, after which the program may have no
// pointer to an allocation. That may have been freed.
type Loss struct {
	At
	Allocation *Allocation
	// Held is the condition on which it may still have one.
	Held        *Term
	InIteration bool
}

// lifetimes is what the host knows of who holds its USM.
type lifetimes struct {
	// followsUSM is set at the first allocation or free.
	followsUSM bool
	// allocated has the allocations that each open call has made, itself or through others.
	allocated map[*symbolic.Frame][]*Allocation
	// handed are the addresses of all that unseen code may hold. shared has those that it
	// was given in some object, which it may have copied or moved from.
	handed []*Term
	shared map[*Object]bool
	// deleting counts the open calls of deleters, and threads those of the functions of threads.
	deleting, threads int
}

// mayLeak holds while an open call has an allocation that may yet be lost.
func (h *host) mayLeak() bool {
	for f := h.Frame; f != nil; f = f.Call.Frame {
		if len(h.allocated[f]) > 0 {
			return true
		}
	}
	return false
}

// reach looks into what is not known too, where to miss an object could make a leak of it.
func (h *host) reach(visit func(*Object) bool, values ...*Term) {
	if h.mayLeak() {
		h.MayReach(false, func(o *Object, _ *Term) bool { return visit(o) }, nil, values...)
	} else {
		h.Reach(visit, values...)
	}
}

func (h *host) hand(o *Object) {
	if _, known := h.shared[o]; !known {
		h.handed, h.shared[o] = append(h.handed, o.Base), false
		h.file.letCall(o.Model)
	}
}

// handOver lets unseen code have all that lies behind some pointers. Only with keeps may it
// have what they point to.
func (h *host) handOver(at *frontend.Node, keeps, runsAnything bool, pointers ...*Term) {
	if h.Path == nil {
		return
	}
	e := &Handover{At: h.at(at), RunsAnything: runsAnything}
	var contents []*Term
	add := func(o *Object) {
		if h.hand(o); o.Watched {
			e.Objects = append(e.Objects, o)
		}
	}
	h.reach(func(o *Object) bool {
		if contents = append(contents, h.Contents(o)); keeps {
			add(o)
		}
		return false
	}, pointers...)
	h.reach(func(o *Object) bool {
		add(o)
		if h.shared[o] = true; o.Watched {
			e.Replaceable = append(e.Replaceable, o)
		}
		return true
	}, contents...)
	if h.followsUSM && (len(e.Objects) > 0 || runsAnything) {
		h.emit(e)
	}
}

// loseTrack is for values that the model is about to drop, though the program keeps them.
func (h *host) loseTrack(at *frontend.Node, values ...*Term) {
	if !h.mayLeak() || h.Path == nil {
		return
	}
	e := &Handover{At: h.at(at)}
	h.reach(func(o *Object) bool {
		if o.Storage.IsUSM() {
			e.Objects = append(e.Objects, o)
		}
		return true
	}, values...)
	if len(e.Objects) > 0 {
		h.emit(e)
	}
}

// loseContents is loseTrack for what some memory holds.
func (h *host) loseContents(at *frontend.Node, pointer *Term) {
	if h.mayLeak() && h.Path != nil && pointer != nil {
		for _, t := range h.Targets(pointer, h.Path) {
			h.loseTrack(at, h.Contents(t.Object))
		}
	}
}

// duplicate is for an object whose bytes the model copies, where the library runs a constructor.
// The destructors in it may then no longer free what they seem to.
func (h *host) duplicate(c *call, i int) {
	if !c.Nodes[i].Has(frontend.Object) {
		return
	}
	h.Members(frontend.Field{Type: c.Nodes[i].Type}, 0, func(f frontend.Field, offset int64) bool {
		owns := isSmartPointer(h.ClassName(f.Type)) || h.file.hasDestructor[f.Type] && !h.Unit.Type(f.Type).Record.Closure
		if owns {
			h.handOver(c.Node, false, false, h.Temporary(h.Peek(h.Plus(c.Args[i], offset), h.TypeOf(f.Type))).Base)
		}
		return !owns
	})
}

// isDestroying holds inside a destructor or a deleter.
func (h *host) isDestroying() bool {
	for f := h.Frame; f != nil; f = f.Call.Frame {
		if f.Function.Kind == frontend.Destructor {
			return true
		}
	}
	return h.deleting > 0
}

// leaveCall hands the allocations that outlive a call to its caller. The end of main loses nothing.
func (h *host) leaveCall(frame *symbolic.Frame, values ...*Term) {
	made := h.allocated[frame]
	delete(h.allocated, frame)
	if f := frame.Function; len(made) == 0 || h.Path == nil || f.Name == "main" && len(f.Scope) == 0 {
		return
	}
	at := At{symbolic.Point{Frame: frame, Place: &frame.Function.Place}, h.Path, h.Loop, h.task}
	h.allocated[h.Frame] = append(h.allocated[h.Frame], h.findLosses(at, made, false, values...)...)
}

// leaveIteration looks at what a loop allocates. The first iteration has run alone, so its
// allocations stand for the rest from here on.
func (h *host) leaveIteration(l *term.Loop) {
	made := h.allocated[h.Frame]
	inLoop := func(a *Allocation) bool { return l.Encloses(a.Loop) }
	repeated := slices.DeleteFunc(slices.Clone(made), func(a *Allocation) bool {
		return !slices.ContainsFunc(made, func(again *Allocation) bool { return inLoop(again) && samePoint(a.Point, again.Point) })
	})
	if len(repeated) > 0 && h.Path != nil {
		h.findLosses(At{symbolic.Point{Frame: h.Frame, Place: &h.Frame.Function.Place}, h.Path, l, h.task}, repeated, true)
	}
	h.allocated[h.Frame] = slices.DeleteFunc(made, inLoop)
}

func samePoint(a, b symbolic.Point) bool {
	return a.Frame != nil && b.Frame != nil && *a.Place == *b.Place && (a.Frame == b.Frame || samePoint(a.Frame.Call, b.Frame.Call))
}

// findLosses gives the allocations that may still be held.
func (h *host) findLosses(at At, made []*Allocation, inIteration bool, values ...*Term) (kept []*Allocation) {
	held := map[*Object]*Term{}
	for _, a := range made {
		_, handed := h.shared[a.Object]
		held[a.Object] = h.Bool(handed)
	}
	allHeld := func() bool {
		return !slices.ContainsFunc(made, func(a *Allocation) bool { return held[a.Object] != h.One })
	}
	// Whether a global is set again often rests on a flag that is not worked out.
	h.Reach(func(o *Object) bool {
		if held[o] != nil {
			held[o] = h.One
		}
		return true
	}, h.Globals()...)
	if done := allHeld(); !done {
		h.MayReach(true, func(o *Object, when *Term) bool {
			if held[o] != nil {
				held[o] = h.Or(held[o], when)
				done = allHeld()
			}
			return true
		}, func() bool { return done }, slices.Concat(values, h.Holders(), h.handed)...)
	}
	for _, a := range made {
		if holds, known := a.Path.Decides(held[a.Object]); !holds || !known {
			h.emit(&Loss{at, a, held[a.Object], inIteration})
		}
		// What unseen code may hold is not looked for again.
		if _, handed := h.shared[a.Object]; !held[a.Object].Is(0) && (!handed || !held[a.Object].Is(1)) {
			kept = append(kept, a)
		}
	}
	return kept
}
