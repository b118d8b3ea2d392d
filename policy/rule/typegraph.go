package rule

import (
	"cmp"
	"fmt"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A typeGraph holds the types that converting the device code reaches.
type typeGraph struct {
	reached  []frontend.TypeID
	seen     []bool
	mentions map[frontend.TypeID][]mention
	holders  map[frontend.TypeID][]holding
}

type mention struct {
	function frontend.FunctionID
	use      *frontend.Use
}

type holding struct {
	holder frontend.TypeID
	part   dialect.Part
}

// isMember tells a part of a class from a pointee or an element, which the
// type's own spelling already shows.
func (h *holding) isMember() bool {
	return h.part.Via == dialect.ViaField || h.part.Via == dialect.ViaBase || h.part.Via == dialect.ViaArgument
}

func newTypeGraph(c *check, functions []frontend.FunctionID) *typeGraph {
	g := &typeGraph{mentions: map[frontend.TypeID][]mention{}, holders: map[frontend.TypeID][]holding{}}
	g.seen = make([]bool, len(c.unit.Types))
	reach := func(id frontend.TypeID) {
		if !g.seen[id] {
			g.seen[id] = true
			g.reached = append(g.reached, id)
		}
	}
	for _, id := range functions {
		uses := c.unit.Function(id).Uses
		for i := range uses {
			reach(uses[i].Type)
			g.mentions[uses[i].Type] = append(g.mentions[uses[i].Type], mention{id, &uses[i]})
		}
	}
	table := c.policy.Dialect()
	for i := 0; i < len(g.reached); i++ {
		for _, part := range table.Parts(c.unit, g.reached[i]) {
			reach(part.Type)
			g.holders[part.Type] = append(g.holders[part.Type], holding{g.reached[i], part})
		}
	}
	return g
}

// A typePath leads from one type to another through a number of members, the
// first of which is step.
type typePath struct {
	from, to frontend.TypeID
	members  int
	step     *holding
	next     *typePath
}

// pathsTo finds each type that leads to one of the targets, by the fewest members.
func (g *typeGraph) pathsTo(targets []frontend.TypeID) []*typePath {
	var all, level []*typePath
	for _, id := range targets {
		level = append(level, &typePath{from: id, to: id})
	}
	seen := map[frontend.TypeID]bool{}
	for len(level) > 0 {
		var further []*typePath
		for i := 0; i < len(level); i++ {
			path := level[i]
			if seen[path.from] {
				continue
			}
			seen[path.from] = true
			all = append(all, path)
			for j := range g.holders[path.from] {
				if h := &g.holders[path.from][j]; h.isMember() {
					further = append(further, &typePath{h.holder, path.to, path.members + 1, h, path})
				} else {
					level = append(level, &typePath{h.holder, path.to, path.members, path.step, path.next})
				}
			}
		}
		level = further
	}
	return all
}

func (c *check) memberNotes(path *typePath) []report.Note {
	var notes []report.Note
	for ; path.members > 0 && (len(notes) < maxSteps || path.members == 1); path = path.next {
		part, has := path.step.part, ""
		switch part.Via {
		case dialect.ViaBase:
			has = " derives from "
		case dialect.ViaArgument:
			has = " has the template argument "
		default:
			has = " holds " + quote(cmp.Or(part.Name, "(unnamed)")) + ", of type "
		}
		n := c.note(part.Place, c.typeName(path.step.holder)+has+c.typeName(part.Type))
		n.Library = path.members > 1 && !c.isUser(part.Place) // The last one names the type.
		notes = append(notes, n)
	}
	if path.members > 0 {
		notes = append(notes, report.Note{Message: fmt.Sprintf("(%d more members not shown)", path.members), Omitted: path.members})
	}
	return notes
}
