package rule

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/syclcheck/syclcheck/dialect/aspect"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A site is a line of the user's that needs an aspect.
type site struct {
	Value    int
	Promised bool `json:",omitempty"`
	// Launches is set if the line is host code that launches the kernel. Its notes
	// are then the whole call chain.
	Launches bool `json:",omitempty"`
	// InWrapper is set if the line is not in the kernel's own code, but launches or carries it.
	InWrapper bool `json:",omitempty"`
	Rank      rank
	// Cause is the use in a library, for a line that launches the kernel.
	Cause *report.Note `json:",omitempty"`
	// Finding lacks what depends on the kernel: its message only names the cause,
	// and its notes start at the line.
	Finding report.Finding
}

func (s *site) note() report.Note {
	if s.Cause != nil {
		return *s.Cause
	}
	f := &s.Finding
	return report.Note{File: f.File, Line: f.Line, Column: f.Column, Message: f.Message}
}

// rank orders causes by how well they explain an aspect, best first.
type rank int

const (
	promotingLiteral rank = iota
	mathCall
	namedValue
	literal
	otherValue
	libraryCall
	attribute
)

type lineKey struct {
	file   string
	number int
}

// findSites gives each function that is charged with an aspect one site for each of
// its lines that needs it.
func findSites(v *view) map[frontend.FunctionID][]site {
	type group struct {
		value    int
		promised bool
	}
	faults := map[group][]fault[*aspect.Use]{}
	uses := aspect.Uses(v.unit)
	for _, id := range v.Functions {
		for i := range uses[id] {
			use := &uses[id][i]
			// The literal may be in the initialiser of a member.
			written := use.Route == frontend.InLiteral
			key := group{use.Value, use.Promised}
			faults[key] = append(faults[key], fault[*aspect.Use]{id, use.Place, use, written})
		}
	}
	if len(faults) == 0 {
		return nil
	}
	sites := map[frontend.FunctionID][]site{}
	a := newAdviser(v)
	for _, key := range slices.SortedFunc(maps.Keys(faults), func(a, b group) int {
		return cmp.Or(cmp.Compare(a.value, b.value), compareBools(a.promised, b.promised))
	}) {
		// A library function is explained by its first fault.
		slices.SortStableFunc(faults[key], func(a, b fault[*aspect.Use]) int { return cmp.Compare(rankOfUse(a.detail), rankOfUse(b.detail)) })
		for _, c := range bestOfEachLine(blame(v, faults[key])) {
			sites[c.owner] = append(sites[c.owner], v.site(c, a))
		}
	}
	return sites
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

func bestOfEachLine(charges []charge[*aspect.Use]) []charge[*aspect.Use] {
	slices.SortStableFunc(charges, func(a, b charge[*aspect.Use]) int {
		return cmp.Or(cmp.Compare(a.owner, b.owner), cmp.Compare(a.place.File, b.place.File), cmp.Compare(a.place.Line, b.place.Line),
			cmp.Compare(rankOf(a), rankOf(b)), cmp.Compare(a.place.Column, b.place.Column))
	})
	return slices.CompactFunc(charges, func(a, b charge[*aspect.Use]) bool {
		return a.owner == b.owner && a.place.File == b.place.File && a.place.Line == b.place.Line
	})
}

func rankOf(c charge[*aspect.Use]) rank {
	if c.first != nil || c.launch != nil {
		return libraryCall
	}
	return rankOfUse(c.fault.detail)
}

func rankOfUse(use *aspect.Use) rank {
	switch {
	case use.Type == 0:
		return attribute
	case use.Route == frontend.InLiteral:
		return literal
	case use.Route == frontend.InExpression || use.Route == frontend.InConversion:
		return otherValue
	}
	return namedValue
}

func (v *view) site(c charge[*aspect.Use], a *adviser) site {
	use := c.fault.detail
	name := v.unit.AspectNames[use.Value]
	s := site{Value: use.Value, Promised: use.Promised, Rank: rankOf(c)}
	s.Finding = v.draft(unsupportedAspect, c.spot(v, cmp.Or(name, strconv.Itoa(use.Value))))
	k := v.byEntry[c.owner]
	s.InWrapper = c.launch != nil || k != nil && k.callable > 0 || v.wrappers[v.unit.Function(c.owner).Class]
	f := &s.Finding
	f.Message = a.cause(c.fault.function, use)
	if c.launch != nil {
		at := c.faultPlace(v)
		s.Cause = new(v.note(at, f.Message))
		f.Notes = slices.Concat(c.chain(v), v.hopNotes(c.first), []report.Note{v.note(at, f.Message+" needs "+f.Subject)})
		f.Message, s.Launches = c.launch.kernelPhrase(), true
	} else if c.first != nil {
		f.Notes = append(v.hopNotes(c.first.next), v.note(use.Place, f.Message+" needs "+f.Subject))
		if k != nil && k.callable < 0 && !v.owns(c.place) { // The line is a library's kernel, and shows no call.
			s.Cause, f.Message = new(v.note(use.Place, f.Message)), "this kernel"
		} else {
			f.Message = "the call of " + describe(v.unit.Function(c.first.edge.To))
		}
	}
	if use.Field != nil {
		f.Notes = append(f.Notes, v.note(use.Field.Place,
			"it holds "+quote(cmp.Or(use.Field.Name, "(unnamed)"))+", of type "+v.typeName(use.Field.Type)))
	}
	if use.Promised {
		f.Help = []string{"take it out of the attribute if the code does not need it"}
	} else {
		a.suggest(&s, c, name)
	}
	v.finish(f, c.place)
	return s
}

// cause names a use, as the subject of a sentence.
func (a *adviser) cause(in frontend.FunctionID, use *aspect.Use) string {
	if use.Promised {
		return "the device_has attribute of " + describe(a.unit.Function(in))
	}
	if use.Type == 0 {
		return describe(a.unit.Function(in))
	}
	typ := a.typeName(use.Type)
	named := func(what string) string {
		if use.Name == "" {
			return "a " + what + " of type " + typ
		}
		return "the " + what + " " + quote(use.Name) + " of type " + typ
	}
	switch use.Route {
	case frontend.InLiteral:
		return named("literal")
	case frontend.InCapture:
		if a.captures[captureKey{use.Place, use.Type}] {
			return named("capture")
		}
		return "the " + typ + " in the capture " + quote(cmp.Or(use.Name, "(unnamed)"))
	case frontend.InVariable, frontend.InGlobal:
		return named("variable")
	case frontend.InSignature:
		return "a parameter or result of type " + typ
	case frontend.InMemberAccess:
		return "the access to a member of " + typ
	case frontend.InConversion:
		return "loading or converting to " + typ
	default:
		return "a value of type " + typ
	}
}
