package rule

import (
	"cmp"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A typeGraph holds the types that converting the device code reaches.
type typeGraph struct {
	reached  []frontend.TypeID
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

func newTypeGraph(v *view) *typeGraph {
	g := &typeGraph{mentions: map[frontend.TypeID][]mention{}, holders: map[frontend.TypeID][]holding{}}
	seen := make([]bool, len(v.unit.Types))
	reach := func(id frontend.TypeID) {
		if !seen[id] {
			seen[id] = true
			g.reached = append(g.reached, id)
		}
	}
	for _, id := range v.functions {
		uses := v.unit.Function(id).Uses
		for i := range uses {
			reach(uses[i].Type)
			g.mentions[uses[i].Type] = append(g.mentions[uses[i].Type], mention{id, &uses[i]})
		}
	}
	table := v.policy.Dialect()
	for i := 0; i < len(g.reached); i++ {
		for _, part := range table.Parts(v.unit, g.reached[i]) {
			reach(part.Type)
			g.holders[part.Type] = append(g.holders[part.Type], holding{g.reached[i], part})
		}
	}
	return g
}

// A typeWay leads from one type to another through a number of members, the
// first of which is step.
type typeWay struct {
	from, to frontend.TypeID
	members  int
	step     *holding
	next     *typeWay
}

// waysTo finds each type that leads to one of the targets, by the fewest members.
func (g *typeGraph) waysTo(targets []frontend.TypeID) []*typeWay {
	var all, level []*typeWay
	for _, id := range targets {
		level = append(level, &typeWay{from: id, to: id})
	}
	seen := map[frontend.TypeID]bool{}
	for len(level) > 0 {
		var further []*typeWay
		for i := 0; i < len(level); i++ {
			way := level[i]
			if seen[way.from] {
				continue
			}
			seen[way.from] = true
			all = append(all, way)
			for j := range g.holders[way.from] {
				if h := &g.holders[way.from][j]; h.isMember() {
					further = append(further, &typeWay{h.holder, way.to, way.members + 1, h, way})
				} else {
					level = append(level, &typeWay{h.holder, way.to, way.members, way.step, way.next})
				}
			}
		}
		level = further
	}
	return all
}

func (c *check) memberNotes(way *typeWay) []report.Note {
	var notes []report.Note
	for ; way.members > 0 && (len(notes) < maxSteps || way.members == 1); way = way.next {
		part, has := way.step.part, ""
		switch part.Via {
		case dialect.ViaBase:
			has = " derives from "
		case dialect.ViaArgument:
			has = " has the template argument "
		default:
			has = " holds " + quote(cmp.Or(part.Name, "(unnamed)")) + ", of type "
		}
		notes = append(notes, c.note(part.Place, c.typeName(way.step.holder)+has+c.typeName(part.Type)))
	}
	if way.members > 0 {
		notes = append(notes, omitted(way.members, "member"))
	}
	return notes
}
