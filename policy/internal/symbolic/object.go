package symbolic

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Storage says where an object lives.
type Storage uint8

// The kinds of storage.
const (
	// Unknown is wherever a pointer of unknown origin points.
	Unknown Storage = iota
	Stack
	Heap
	Static
	// DeviceUSM is from malloc_device, and SharedUSM from malloc_shared or malloc_host.
	DeviceUSM
	SharedUSM
	// Buffer is a SYCL buffer's, or a device_global's.
	Buffer
	Local
	Private
	// Constant has a value that the compiler worked out.
	Constant
	// Handle is no memory of the program's. It stands for something that a library keeps.
	Handle
)

// IsOrdinaryHost holds for the memory that a GPU cannot reach.
func (s Storage) IsOrdinaryHost() bool { return s == Stack || s == Heap || s == Static }

// IsUSM holds for unified shared memory of any kind.
func (s Storage) IsUSM() bool { return s == DeviceUSM || s == SharedUSM }

// Object is a variable, an allocation, or whatever an unknown pointer points to.
type Object struct {
	Storage Storage
	// Name is that of the variable, or of the first one that pointed to it.
	Name  string
	Place *frontend.Place
	Base  *Term
	// Size is in bytes, or nil if it is not known.
	Size *Term
	// Element is the size of what the program counts it in, or zero.
	Element int64
	// Loop is the innermost one in each iteration of which it is made anew.
	Loop *term.Loop
	// Watched asks for World.Access to be told of a variable that is used whole.
	Watched bool
	// Model is the World's.
	Model any

	number int
	// initial is its contents in a state that has no entry for it. Until a state is kept,
	// which is while born equals Universe.forks, no other can see it, so writes go here.
	initial *Term
	born    int
	// origin is the same for the objects that one piece of code makes in different calls.
	origin any
	dead   bool
	// code and layout give its type, if that is known.
	code   *Code
	layout frontend.TypeID
}

// Allocate makes an object with some contents, or with unknown ones if they are nil.
func (m *Machine) Allocate(o Object, contents *Term) *Object {
	if contents == nil && m.OnDevice {
		contents = m.Fresh(term.Everything, nil)
	} else if contents == nil {
		contents = m.Fresh(term.Everything, m.Loop)
	}
	m.objects++
	o.number, o.initial, o.born, o.Loop, o.code = m.objects, contents, m.forks, m.Loop, m.Code
	if o.Base = m.NewBase(&o); o.Place != nil {
		o.origin, m.latest[o.Place] = o.Place, &o
	}
	return &o
}

// ObjectOf gives what a pointer without an offset or a choice points to. It is nil for a number.
func (u *Universe) ObjectOf(base *Term) *Object {
	if o, known := base.Object.(*Object); known || base.IsConstant() || base == u.Undefined {
		return o
	}
	u.objects++
	o := &Object{Base: base, Name: base.Name, number: u.objects, born: -1, Loop: base.Loop, origin: base}
	o.initial, base.Object, u.latest[base] = u.Unknown(term.Everything, 0, base), o, o
	return o
}

// Target is one place that a pointer may point to.
type Target struct {
	Object *Object
	Offset *Term
	// When is the condition on which it does. With Perhaps, that is needed but not enough.
	When    *Term
	Perhaps bool
}

// maxTargets bounds the objects of one pointer. One with more is of unknown origin.
const maxTargets = 16

// Targets lists where a pointer points on a path, leaving out null.
func (u *Universe) Targets(pointer *Term, p *Path) []Target {
	base, offset := u.Split(pointer.Plain())
	if base.Op == term.Base {
		return []Target{{Object: base.Object.(*Object), Offset: offset, When: u.One}}
	}
	var targets []Target
	var passed []*Term
	var add func(pointer *Term, t Target)
	add = func(pointer *Term, t Target) {
		base, offset := u.Split(pointer)
		if t.Offset = u.Add(t.Offset, offset); t.When.Is(0) || len(passed) > 4*maxTargets {
			return
		}
		if base = p.chosen(base); base.Op == term.Sum && base != pointer {
			add(base, t)
			return
		}
		again := slices.Contains(passed, base)
		switch passed = append(passed, base); {
		case base.Op == term.Choice:
			add(base.Args[1], Target{nil, t.Offset, u.And(t.When, base.Args[0]), t.Perhaps})
			add(base.Args[2], Target{nil, t.Offset, u.And(t.When, u.Not(base.Args[0])), t.Perhaps})
		case base.Op == term.Carried && again:
		case base.Op == term.Carried:
			first := u.Not(base.Loop.Iteration)
			add(base.Args[0], Target{nil, t.Offset, u.And(t.When, first), t.Perhaps})
			if base.Next == nil {
				targets = append(targets, Target{u.ObjectOf(base), t.Offset, u.And(t.When, u.Not(first)), t.Perhaps})
			} else {
				add(base.Next, Target{nil, t.Offset, t.When, true})
			}
		case base.Op == term.Final && base.Args[0].Op == term.Carried:
			add(base.Args[0], Target{nil, t.Offset, t.When, true})
		default:
			if t.Object = u.ObjectOf(base); t.Object != nil {
				targets = append(targets, t)
			}
		}
	}
	add(base, Target{Offset: offset, When: u.One})
	if len(passed) > 4*maxTargets || len(targets) > maxTargets {
		return []Target{{Object: u.ObjectOf(base), Offset: offset, When: u.One}}
	}
	return targets
}

// Only gives the one object that a pointer points to on the present path, or nil.
func (m *Machine) Only(pointer *Term) *Object {
	if m.Path == nil {
		return nil
	}
	var only *Object
	for _, t := range m.Targets(pointer, m.Path) {
		if only != nil && t.Object != only {
			return nil
		}
		only = t.Object
	}
	return only
}

// Peek reads memory without telling the World of an access.
func (m *Machine) Peek(pointer *Term, t term.Type) *Term {
	if m.Path == nil {
		return m.Zero
	}
	value := m.Undefined
	for _, target := range slices.Backward(m.Targets(pointer, m.Path)) {
		if target.Perhaps {
			return m.unknownAt(pointer, t, target.Object)
		}
		value = m.Merge(target.When, m.readObject(target, t), value)
	}
	return m.Path.chosen(value)
}

func (m *Machine) unknownAt(pointer *Term, t term.Type, some *Object) *Term {
	if value := m.World.Fetch(some, pointer, t); value != nil {
		return value
	}
	return m.Unknown(t, m.Serial(), pointer, m.Contents(some))
}

func (m *Machine) readObject(target Target, t term.Type) *Term {
	o, offset := target.Object, target.Offset
	if o.Storage != Private {
		if value := m.World.Fetch(o, m.Add(o.Base, offset), t); value != nil {
			return value
		}
	}
	contents := m.Contents(o)
	if !offset.IsConstant() {
		if start, array := o.ArrayAround(offset); array != term.Everything {
			contents, offset = m.Read(contents, m.Int(start), array), m.Plus(offset, -start)
		}
	}
	return m.Read(contents, offset, t)
}

// Poke writes memory without telling the World of an access.
func (m *Machine) Poke(pointer *Term, t term.Type, value *Term) {
	if m.Path == nil {
		return
	}
	targets := m.Targets(pointer, m.Path)
	for _, target := range targets {
		o, offset := target.Object, target.Offset
		if m.OnDevice && o.Storage != Private && o.Storage != Handle && t.Kind != term.Pointer {
			continue // Other work-items may change it at any time.
		}
		before := m.Contents(o)
		after := m.written(o, before, offset, t, value)
		if target.Perhaps {
			after = m.Unknown(term.Everything, 0, after, pointer)
		} else if len(targets) > 1 {
			after = m.Merge(target.When, after, before)
		}
		m.SetContents(o, after)
	}
}

// written keeps a write at an unknown index apart from what lies around its array.
func (m *Machine) written(o *Object, contents, offset *Term, t term.Type, value *Term) *Term {
	if !offset.IsConstant() {
		if start, array := o.ArrayAround(offset); array != term.Everything {
			at := m.Int(start)
			return m.Write(contents, at, array, m.Write(m.Read(contents, at, array), m.Plus(offset, -start), t, value))
		}
	}
	return m.Write(contents, offset, t, value)
}

// ArrayAround finds the array member that an offset with a variable index starts in. If there
// is none, its type is Everything.
func (o *Object) ArrayAround(offset *Term) (start int64, array term.Type) {
	array = term.Everything
	if o.layout == 0 || o.code.Kind(o.layout) != frontend.Struct {
		return 0, array
	}
	at := offset.ConstantPart()
	o.code.Members(frontend.Field{Type: o.layout}, 0, func(f frontend.Field, from int64) bool {
		inside := from <= at && at < from+o.code.Size(f.Type)
		if inside && o.code.Kind(f.Type) == frontend.Array {
			start, array = from, o.code.TypeOf(f.Type)
			return false
		}
		return inside
	})
	return start, array
}

// Load reads memory as the code at a node does.
func (m *Machine) Load(pointer *Term, t term.Type, at *frontend.Node) *Term {
	m.access(pointer, t, nil, at)
	return m.Peek(pointer, t)
}

// Store writes memory as the code at a node does.
func (m *Machine) Store(pointer *Term, t term.Type, value *Term, at *frontend.Node) {
	m.access(pointer, t, value, at)
	m.Poke(pointer, t, value)
}

func (m *Machine) access(pointer *Term, t term.Type, written *Term, at *frontend.Node) {
	if o, _ := pointer.Object.(*Object); m.Path != nil && (o == nil || o.Watched || o.Storage != m.ownStorage()) {
		m.World.Access(pointer, t, written, at)
	}
}

// Forget makes the contents of what a pointer points to unknown. They may depend on some causes.
func (m *Machine) Forget(pointer *Term, causes ...*Term) {
	if m.Path == nil {
		return
	}
	if m.Loop != nil && !m.OnDevice {
		causes = append(slices.Clip(causes), m.Loop.Iteration)
	}
	for _, t := range m.Targets(pointer, m.Path) {
		if s := t.Object.Storage; s == Private || !m.OnDevice && s != Constant && s != Handle {
			m.SetContents(t.Object, m.Unknown(term.Everything, m.Serial(), causes...))
		}
	}
}

// Reach visits, once each, the objects that code could get at from some values in a state.
// It looks into one if visit returns true.
func (s State) Reach(visit func(*Object) bool, values ...*Term) {
	seen := term.NewSet()
	defer seen.Release()
	for pending := slices.Clone(values); len(pending) > 0; {
		t := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; t == nil || !seen.Add(t) {
			continue
		}
		if o, known := t.Object.(*Object); known && visit(o) {
			pending = append(pending, s.Contents(o))
		}
		cells, _ := t.Cells()
		for _, c := range cells {
			if c.Type.Kind == term.Pointer || c.Type.Kind == term.Aggregate || c.Type.Bytes == term.PointerType.Bytes && c.Type.Kind != term.Float {
				pending = append(pending, c.Value)
			}
		}
		switch t.Op {
		case term.Choice:
			pending = append(pending, t.Args[1:]...)
		case term.Sum, term.Record, term.Slice, term.Updated, term.Carried, term.Final:
			pending = append(append(pending, t.Args...), t.Next)
		}
	}
}
