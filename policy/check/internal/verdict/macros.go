package verdict

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// A finding inside a macro is reported where the macro is used. As in clang-tidy, a
// NOLINT comment counts both there and on the line of the macro's definition.

// place is a position as reports spell it.
type place struct {
	File         string
	Line, Column int
}

// expansion ties the use of a macro to a line of its definition.
type expansion struct {
	Use, Definition place
}

// commentedExpansions keeps those of a unit's expansions whose definition a comment covers.
func (j *Judge) commentedExpansions(u *frontend.Unit) []expansion {
	var kept []expansion
	seen := map[expansion]bool{}
	for _, e := range u.Expansions {
		covers := func(c comment) bool { return c.From <= e.Spelled.Line && e.Spelled.Line <= c.To }
		if !slices.ContainsFunc(j.comments.parse(j.snapshot, e.Spelled.File), covers) {
			continue
		}
		shown := expansion{
			Use:        place{j.paths.display(e.Place.File), e.Place.Line, e.Place.Column},
			Definition: place{File: j.paths.display(e.Spelled.File), Line: e.Spelled.Line},
		}
		if !seen[shown] {
			seen[shown], kept = true, append(kept, shown)
		}
	}
	return kept
}

// definitionsByUse gives the commented lines that each use of a macro expands.
func definitionsByUse(results []*Result) map[place][]place {
	definitions := map[place][]place{}
	for _, r := range results {
		for _, e := range r.Expansions {
			if !slices.Contains(definitions[e.Use], e.Definition) {
				definitions[e.Use] = append(definitions[e.Use], e.Definition)
			}
		}
	}
	return definitions
}
