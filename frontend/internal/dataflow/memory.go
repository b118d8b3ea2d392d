package dataflow

import "github.com/syclcheck/syclcheck/frontend"

// storage says where an object lives.
type storage uint8

const (
	unknownStorage storage = iota
	stackStorage
	heapStorage
	staticStorage
	deviceStorage // from malloc_device
	sharedStorage // from malloc_shared or malloc_host
)

func (s storage) isOrdinaryHost() bool {
	return s == stackStorage || s == heapStorage || s == staticStorage
}

// An object is a variable, an allocation, or whatever an unknown pointer points to.
// Two objects are taken never to overlap.
type object struct {
	storage storage
	// name is that of the variable, or of the first one that pointed to it.
	name  string
	place *frontend.Place
	// isPointer is set for a variable that is one.
	isPointer bool
	// size is in bytes, or nil if it is not known.
	size   *term
	writes *write
	// born orders it among the terms.
	born int64
	// volatile is set once a kernel or the runtime may change it at any time.
	volatile bool
}

// An extent is some bytes of an object, up to but without the end. Nil is all of them.
type extent struct{ start, end int64 }

// excludes reports whether some bytes are sure to lie outside. A size of zero counts as one.
func (e *extent) excludes(offset *term, size int64) bool {
	return e != nil && offset.isConstant() && (offset.n+max(size, 1) <= e.start || e.end <= offset.n)
}

// A write is one entry in the history of an object, which is never changed. Both
// sides of a branch add to one history, and a read picks from it by its own path.
type write struct {
	earlier *write
	path    *path
	offset  *term
	within  *extent
	// size is in bytes. Zero stands for all of the object.
	size  int64
	value *term
	// additive is set if the value came from adding to the one before.
	additive bool
}

const (
	pointerSize = 8
	// anySize reads the number or pointer that starts at an offset, whatever its size.
	anySize = 0
	// maxHistory bounds the writes that one read looks through.
	maxHistory = 64
)

// split takes a pointer apart into the start of an object and an offset.
func (ts *terms) split(pointer *term) (base, offset *term) {
	switch pointer.kind {
	case offsetTerm:
		return pointer.a, pointer.b
	case choiceTerm:
		// A pointer that is used is not null.
		if pointer.b.is(0) {
			return ts.split(pointer.c)
		} else if pointer.c.is(0) {
			return ts.split(pointer.b)
		}
	}
	return pointer, ts.zero
}

func (ts *terms) moved(pointer, bytes *term) *term {
	if bytes.is(0) {
		return pointer
	}
	base, offset := ts.split(pointer)
	t := ts.intern(shape{kind: offsetTerm, a: base, b: ts.add(offset, bytes)})
	if t.within == nil {
		t.within = pointer.within
	}
	return t
}

func (ts *terms) at(pointer *term, bytes int64) *term { return ts.moved(pointer, ts.constant(bytes)) }

func (ts *terms) objectOf(pointer *term) *object {
	base, _ := ts.split(pointer)
	if base.object == nil {
		base.object = &object{}
	}
	return base.object
}

// targets lists the objects that a pointer may point to.
func (ts *terms) targets(pointer *term) []*object {
	const limit = 8
	var objects []*object
	for pending := []*term{pointer}; len(pending) > 0; pending = pending[1:] {
		if base, _ := ts.split(pending[0]); base.kind == choiceTerm && len(objects)+len(pending) < limit {
			pending = append(pending, base.b, base.c)
		} else if !base.isConstant() {
			objects = append(objects, ts.objectOf(base))
		}
	}
	return objects
}

func (ts *terms) allocate(o object) *term {
	pointer := ts.symbol()
	o.born = pointer.id
	pointer.object = &o
	return pointer
}

// snapshot is the present value of a class or an array.
func (m *machine) snapshot(pointer *term) *term {
	base, offset := m.split(pointer)
	t := m.distinct(shape{kind: snapshotTerm, a: base, b: offset})
	t.writes = m.objectOf(base).writes
	return t
}

func (m *machine) load(pointer *term, size int64) *term {
	base, offset := m.split(pointer)
	history := m.objectOf(base).writes
	for pointer.within != nil && history != nil && history.size != 0 && pointer.within.excludes(history.offset, history.size) {
		history = history.earlier
	}
	return m.read(base, history, offset, size)
}

func (m *machine) read(base *term, history *write, offset *term, size int64) *term {
	for w, n := history, 0; w != nil; w, n = w.earlier, n+1 {
		if m.steps++; n > maxHistory || m.exhausted() {
			return m.symbol()
		}
		known := w.offset.isConstant() && offset.isConstant()
		if known && w.size != 0 && (offset.n+max(size, 1) <= w.offset.n || w.offset.n+w.size <= offset.n) || w.within.excludes(offset, size) {
			continue
		}
		taken := m.path.took(w.path)
		if taken == never {
			continue
		}
		var value *term
		switch {
		case w.size == 0:
			value = m.part(w.value, offset, size)
		case w.offset == offset && (w.size == size || size == anySize && w.size <= pointerSize) && w.value.kind != snapshotTerm:
			value = m.whole(w.value, size)
		case known && w.offset.n <= offset.n && offset.n+size <= w.offset.n+w.size:
			value = m.part(w.value, m.constant(offset.n-w.offset.n), size)
		default:
			value = m.opaque(0, m.digest(w.value), offset)
		}
		if taken == always {
			return value
		}
		return m.choice(m.taken(w.path, m.path), value, m.read(base, w.earlier, offset, size))
	}
	return m.intern(shape{kind: contentsTerm, a: base, b: offset})
}

// whole reads all of a value, which may be a choice between classes of one member.
func (m *machine) whole(value *term, size int64) *term {
	if value.kind == choiceTerm && !m.exhausted() && (value.b.kind == snapshotTerm || value.c.kind == snapshotTerm) {
		return m.choice(value.a, m.whole(value.b, size), m.whole(value.c, size))
	} else if value.kind == snapshotTerm {
		return m.part(value, m.zero, size)
	}
	return value
}

// part reads some of the bytes of a value.
func (m *machine) part(value, offset *term, size int64) *term {
	switch m.steps++; {
	case value.kind == snapshotTerm:
		return m.read(value.a, value.writes, m.add(value.b, offset), size)
	case value.kind == choiceTerm && !m.exhausted():
		return m.choice(value.a, m.part(value.b, offset, size), m.part(value.c, offset, size))
	case value.is(0):
		return value
	}
	return m.intern(shape{kind: contentsTerm, a: value, b: offset})
}

// digest stands for a value as an operand of something opaque. For a class it
// depends on the latest writes.
func (m *machine) digest(value *term) *term {
	const limit = 4
	if value.kind != snapshotTerm {
		return value
	}
	digest := m.opaque(0, value.a, value.b)
	for w, n := value.writes, 0; w != nil && n < limit; w, n = w.earlier, n+1 {
		if w.value.kind == snapshotTerm {
			digest = m.opaque(0, digest, m.digest(w.value))
			break
		}
		digest = m.opaque(0, digest, w.value)
	}
	return digest
}

func (m *machine) store(pointer *term, size int64, value *term) {
	m.record(pointer, size, value, false)
}

func (m *machine) record(pointer *term, size int64, value *term, additive bool) {
	base, offset := m.split(pointer)
	if m.path == nil || base.isConstant() {
		return
	}
	if base.kind == choiceTerm {
		for _, o := range m.targets(base) {
			m.forget(o)
		}
	}
	o := m.objectOf(base)
	if !m.world.tracks(o) {
		return
	}
	w := &write{earlier: o.writes, path: m.path, offset: offset, within: pointer.within, size: size, value: value, additive: additive}
	if last := o.writes; last != nil && last.path == m.path && last.offset == offset && last.size == size {
		w.earlier = last.earlier
	}
	o.writes = w
	if m.loops > 0 {
		m.changes = append(m.changes, change{base, w})
	}
}

// forget makes the contents of an object unknown.
func (m *machine) forget(o *object) {
	if m.path != nil && m.world.tracks(o) {
		o.writes = &write{earlier: o.writes, path: m.path, offset: m.zero, value: m.symbol()}
	}
}

// reach visits the values that code could get at from a value, through pointers.
func (m *machine) reach(value *term, seen map[*term]bool, visit func(*term)) {
	if value == nil || seen[value] {
		return
	}
	seen[value] = true
	m.steps++
	visit(value)
	history := value.writes
	switch {
	case value.kind == offsetTerm:
		m.reach(value.a, seen, visit)
	case value.kind == choiceTerm:
		m.reach(value.b, seen, visit)
		m.reach(value.c, seen, visit)
	case value.object != nil:
		history = value.object.writes
	}
	for w, n := history, 0; w != nil && n < maxHistory; w, n = w.earlier, n+1 {
		m.reach(w.value, seen, visit)
	}
}
