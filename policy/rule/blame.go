package rule

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A fault is something at a place of a function, perhaps deep in a library.
type fault[T any] struct {
	function frontend.FunctionID
	place    frontend.Place
	detail   T
	// stays is set for the user's own text in a function that is not the user's,
	// such as a member's initialiser in an implicit constructor.
	stays bool
}

// A charge puts a fault down to a line of a function that can answer for it.
type charge[T any] struct {
	owner frontend.FunctionID
	place frontend.Place
	fault *fault[T]
	// first is the start of the calls from the owner to the fault, if any.
	first *hop
}

type hop struct {
	edge *edge
	next *hop
	// left counts this call and those after it.
	left int
}

func (h *hop) length() int {
	if h == nil {
		return 0
	}
	return h.left
}

// answers reports whether a function takes the blame for what it calls.
func (v *view) answers(f *frontend.Function) bool {
	return isUsers(f) && (!v.excludedIsLibrary || !v.excludes(f.Place.File))
}

// blame charges each fault in the user's code where it is. For those in a
// library it charges each of the user's calls that lead to one, with the
// nearest. It visits only the functions that lead to a fault, once.
func blame[T any](v *view, faults []fault[T]) []charge[T] {
	var charges, queue []charge[T]
	seen := map[frontend.FunctionID]bool{}
	pass := func(c charge[T], stays bool) {
		f := v.unit.Function(c.owner)
		stays = stays || v.answers(f)
		// A root is charged too, for want of a caller.
		if stays || v.depth(c.owner) == 0 {
			if !c.place.User && f.Place.User {
				c.place = f.Place
			}
			charges = append(charges, c)
			if stays {
				return
			}
		}
		if !seen[c.owner] {
			seen[c.owner] = true
			queue = append(queue, c)
		}
	}
	for i := range faults {
		f := &faults[i]
		pass(charge[T]{owner: f.function, place: f.place, fault: f}, f.stays)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		for _, e := range v.callers(c.owner) {
			pass(charge[T]{e.from, *e.place, c.fault, &hop{e, c.first, c.first.length() + 1}}, false)
		}
	}
	// Of the instantiations that share a finding, the first one is shown.
	slices.SortStableFunc(charges, func(a, b charge[T]) int {
		return v.depth(a.owner) + a.first.length() - v.depth(b.owner) - b.first.length()
	})
	return charges
}

// hopNotes describes the calls from a charge's line to its fault.
func (c *check) hopNotes(h *hop) []report.Note {
	var notes []report.Note
	for ; h != nil && (len(notes) < maxSteps || h.left == 1); h = h.next {
		if n := c.edgeNote(h.edge); n.Message != "" {
			notes = append(notes, n)
		}
	}
	if h != nil {
		notes = append(notes, omitted(h.left, "call"))
	}
	return notes
}
