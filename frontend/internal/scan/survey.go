package scan

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/syclcheck/syclcheck/frontend/source"
)

// Survey is what a text and the headers that it may include mention, under any
// conditions. It lacks the headers that macros name, so it is only a forecast.
type Survey struct {
	Words Vocabulary
	// Lookups are the header names that would be sought in the search path.
	Lookups []string
}

// NewSurvey follows the includes of a text through the folders of a search path.
func NewSurvey(snapshot *source.Snapshot, text string, search []string) Survey {
	s := surveyor{snapshot: snapshot, words: NewVocabulary(), lookups: map[string]bool{}, exists: map[string]bool{}}
	for _, dir := range search {
		s.search = append(s.search, identity(dir))
	}
	s.add(commandLine, []byte(text))
	return Survey{s.words, slices.Sorted(maps.Keys(s.lookups))}
}

type surveyor struct {
	snapshot        *source.Snapshot
	search          []string
	words           Vocabulary
	lookups, exists map[string]bool
}

func (s *surveyor) add(dir string, text []byte) {
	s.words.Add(text)
	for _, d := range Directives(text) {
		name, quoted, ok := d.Header()
		next := d.Name == "include_next"
		if !ok || !d.IsInclude() || quoted && !next && s.visit(dir, name) {
			continue
		}
		s.lookups[name] = true
		for _, dir := range s.search {
			if s.visit(dir, name) && !next {
				break
			}
		}
	}
}

// visit takes in a header once, and reports whether it exists.
func (s *surveyor) visit(dir, name string) bool {
	path := filepath.Join(dir, name)
	if _, known := s.exists[path]; !known {
		file, err := s.snapshot.Read(path)
		if s.exists[path] = err == nil; err == nil {
			s.add(Folder(path), file.Text)
		}
	}
	return s.exists[path]
}
