package term

import "sync"

// Set holds terms of one Builder. Terms are walked so often that a map for each walk would take
// most of the time, so sets are used again.
type Set struct {
	// marks has the latest use of the set that added each term, by its ID.
	marks []uint16
	use   uint16
}

var spareSets = sync.Pool{New: func() any { return &Set{} }}

// NewSet is empty.
func NewSet() *Set {
	s := spareSets.Get().(*Set)
	if s.use++; s.use == 0 {
		clear(s.marks)
		s.use = 1
	}
	return s
}

// Release ends the use of the set.
func (s *Set) Release() { spareSets.Put(s) }

// Add reports whether a term is new.
func (s *Set) Add(t *Term) bool {
	if int(t.ID) >= len(s.marks) {
		s.marks = append(s.marks, make([]uint16, int(t.ID)+1-len(s.marks))...)
		s.marks = s.marks[:cap(s.marks)]
	}
	isNew := s.marks[t.ID] != s.use
	s.marks[t.ID] = s.use
	return isNew
}

// Has reports whether a term was added.
func (s *Set) Has(t *Term) bool { return int(t.ID) < len(s.marks) && s.marks[t.ID] == s.use }
