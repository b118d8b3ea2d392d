package compdb

import (
	"hash/maphash"
	"slices"
	"strings"
)

// entrySet collects distinct entries. A build repeats the same flags in every
// entry, so it keeps one copy of each string.
type entrySet struct {
	entries []Entry
	strings map[string]string
	byHash  map[uint64][]int
	hash    maphash.Hash
}

func newEntrySet() *entrySet {
	return &entrySet{strings: map[string]string{}, byHash: map[uint64][]int{}}
}

func (s *entrySet) add(e Entry) {
	s.hash.Reset()
	e.Directory, e.File = s.intern(e.Directory), s.intern(e.File)
	arguments := make([]string, len(e.Arguments))
	for i, argument := range e.Arguments {
		arguments[i] = s.intern(argument)
	}
	e.Arguments = arguments

	sum := s.hash.Sum64()
	for _, i := range s.byHash[sum] {
		old := s.entries[i]
		if old.Directory == e.Directory && old.File == e.File && slices.Equal(old.Arguments, e.Arguments) {
			return
		}
	}
	s.byHash[sum] = append(s.byHash[sum], len(s.entries))
	s.entries = append(s.entries, e)
}

// intern also adds text to the current entry's hash.
func (s *entrySet) intern(text string) string {
	_, _ = s.hash.WriteString(text)
	if shared, ok := s.strings[text]; ok {
		return shared
	}
	// A substring would keep its whole command line alive.
	text = strings.Clone(text)
	s.strings[text] = text
	return text
}
