package term

// Table maps numbers to values. Unlike a map, it finds and adds a key in one step, and is emptied
// in none. The analysis spends most of its time in such lookups. The zero value is empty.
type Table[V any] struct {
	entries []entry[V]
	count   int
	// cleared counts the calls of Clear. An entry is in use if its age is one more.
	cleared uint32
}

type entry[V any] struct {
	key   int64
	age   uint32
	value V
}

// Len counts the keys.
func (t *Table[V]) Len() int { return t.count }

// Clear keeps the table's memory.
func (t *Table[V]) Clear() {
	if t.count, t.cleared = 0, t.cleared+1; t.cleared+1 == 0 {
		*t = Table[V]{}
	}
}

// find gives the entry that has a key, or else the one that it would get. Neighbouring keys get neighbouring entries.
func (t *Table[V]) find(key int64) *entry[V] {
	const neighbours = 4
	mask := uint64(len(t.entries) - 1)
	for i := uint64(key/neighbours)*0x9e3779b97f4a7c15>>32*neighbours + uint64(key)%neighbours; ; i++ {
		if e := &t.entries[i&mask]; e.age != t.cleared+1 || e.key == key {
			return e
		}
	}
}

// Get gives the zero value for a key that the table lacks.
func (t *Table[V]) Get(key int64) (value V) {
	if t.count > 0 {
		if e := t.find(key); e.age == t.cleared+1 {
			return e.value
		}
	}
	return value
}

// At gives a key's value, which is zero if the key is new. The pointer lasts until the next call.
func (t *Table[V]) At(key int64) *V {
	if 2*t.count >= len(t.entries) {
		const fewest = 64
		t.rebuild(max(2*len(t.entries), fewest), nil)
	}
	e := t.find(key)
	if e.age != t.cleared+1 {
		*e = entry[V]{key: key, age: t.cleared + 1}
		t.count++
	}
	return &e.value
}

// DeleteFunc removes the keys whose values pass a test.
func (t *Table[V]) DeleteFunc(test func(V) bool) { t.rebuild(len(t.entries), test) }

func (t *Table[V]) rebuild(size int, deletes func(V) bool) {
	old := t.entries
	t.entries, t.count = make([]entry[V], size), 0
	for _, e := range old {
		if e.age == t.cleared+1 && (deletes == nil || !deletes(e.value)) {
			*t.find(e.key) = e
			t.count++
		}
	}
}
