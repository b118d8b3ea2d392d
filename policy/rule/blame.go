package rule

import (
	"cmp"
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/callgraph"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A fault is something at a place of a function, perhaps deep in a library.
type fault[T any] struct {
	function frontend.FunctionID
	place    frontend.Place
	detail   T
	// written is set if the place counts as the user's text even in a function that
	// is not theirs, as a member's initialiser does in an implicit constructor.
	written bool
}

// A charge puts a fault down to a line of a function that the user can change.
type charge[T any] struct {
	owner frontend.FunctionID
	place frontend.Place
	fault *fault[T]
	// first is the start of the calls from the owner to the fault, if any.
	first *hop
	// origin is the function that would be charged if no folder were a library.
	origin *report.Origin
	// launch is set if the place is not in the owner, a kernel that a library wrote
	// or wrapped, but is the user's call that launches it.
	launch *launchCall
}

// A hop is one call in a linked list of them, whose tail other lists share.
type hop struct {
	edge *callgraph.Edge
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

// hasOwnBody reports whether a function's body is written out in this unit.
func hasOwnBody(f *frontend.Function) bool { return f.Defined && !f.Implicit }

// isUsers reports whether the user wrote a function's body.
func (c *check) isUsers(f *frontend.Function) bool { return hasOwnBody(f) && c.isUser(f.Place) }

// mayCharge reports whether a place could take a fault, were it in no library.
func (v *view) mayCharge(at frontend.Place) bool {
	return at.User && (!v.excludedIsLibrary || !v.settings(at.File).excluded)
}

// owns reports whether a place takes the blame for the library code that it calls.
func (v *view) owns(at frontend.Place) bool { return v.mayCharge(at) && v.isUser(at) }

// blame charges each fault in the user's code where it is. For those in a
// library it charges each of the user's calls that lead to one, with the
// nearest. It visits only the functions that lead to a fault, once.
func blame[T any](v *view, faults []fault[T]) []charge[T] {
	var charges, queue []charge[T]
	seen := map[frontend.FunctionID]bool{}
	visit := func(c charge[T], written bool) {
		f := v.unit.Function(c.owner)
		written = written && f.Defined
		owned := hasOwnBody(f) && v.owns(f.Place) || written && v.owns(c.place)
		// A root is charged too, for want of a caller.
		if owned || v.Depth(c.owner) == 0 {
			charges = append(charges, atLaunches(v, inOwnFile(v, c))...)
		}
		if owned || seen[c.owner] {
			return
		}
		if c.origin == nil && (hasOwnBody(f) && v.mayCharge(f.Place) || written && v.mayCharge(c.place)) {
			c.origin = v.originOf(f, c.place)
		}
		seen[c.owner] = true
		queue = append(queue, c)
	}
	for i := range faults {
		f := &faults[i]
		visit(charge[T]{owner: f.function, place: f.place, fault: f}, f.written)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		for _, e := range v.Callers(c.owner) {
			visit(charge[T]{e.From, *e.Place, c.fault, &hop{e, c.first, c.first.length() + 1}, c.origin, nil}, false)
		}
	}
	// Of the instantiations that share a finding, the first one is shown.
	slices.SortStableFunc(charges, func(a, b charge[T]) int {
		return v.Depth(a.owner) + a.first.length() - v.Depth(b.owner) - b.first.length()
	})
	return charges
}

// inOwnFile moves a charge to its function's own place if it is at a library's
// text, such as a default argument.
func inOwnFile[T any](v *view, c charge[T]) charge[T] {
	if f := v.unit.Function(c.owner); !v.owns(c.place) && v.owns(f.Place) || !c.place.User && f.Place.User {
		if c.origin == nil && c.place.User {
			c.origin = v.originOf(f, c.place)
		}
		c.place = f.Place
	}
	return c
}

// atLaunches repeats a charge on a library's kernel object for each of the user's
// calls that launch it. One instantiation serves them all, yet each is a fault.
func atLaunches[T any](v *view, c charge[T]) []charge[T] {
	k := v.byEntry[c.owner]
	if k == nil || len(k.Callables) == 0 || v.owns(c.place) && c.place != k.Place {
		return []charge[T]{c}
	}
	object := v.unit.Type(k.Callables[0]).Record
	if object == nil || v.owns(object.Place) {
		return []charge[T]{c}
	}
	if c.origin == nil {
		c.origin = v.originOf(v.unit.Function(c.owner), c.place)
		if !object.Place.User {
			c.origin.Headers = []string{v.Path(object.Place.File), v.Path(cmp.Or(v.unit.Headers.Dir, object.Place.File))}
		}
	}
	calls := v.launchCalls(k.Kernel, v.owns)
	if len(calls) == 0 {
		// The kernel's body says more than the line of a wrapper does.
		c.place = v.kernelPlace(k)
		return []charge[T]{c}
	}
	charges := slices.Repeat([]charge[T]{c}, len(calls))
	for i := range calls {
		charges[i].place, charges[i].launch = calls[i].Place, &calls[i]
	}
	return charges
}

func (c *check) originOf(f *frontend.Function, at frontend.Place) *report.Origin {
	if !at.User {
		at = f.Place
	}
	if at.User && c.settings(at.File).library {
		return c.originAt(at, f.QualifiedName())
	}
	return &report.Origin{File: c.Path(at.File), Function: withoutPlaces(f.QualifiedName())}
}

// originAt gives an origin that a baseline may know by its line too.
func (c *check) originAt(at frontend.Place, function string) *report.Origin {
	quoted := report.Finding{File: c.Path(at.File), Line: at.Line, Column: at.Column}
	c.Quote(&quoted)
	return &report.Origin{File: quoted.File, Function: withoutPlaces(function), Source: quoted.Source}
}

// spot is where the charge's finding goes.
func (c charge[T]) spot(v *view, subject string) spot {
	at := spot{place: c.place, function: v.unit.Function(c.owner).QualifiedName(), subject: subject, owner: c.owner, origin: c.origin}
	if c.launch != nil {
		at.function = v.unit.Launchers[c.launch.Caller].Name
	}
	return at
}

// chain describes the calls from a kernel to the charge's line, or just the kernel
// if that line launches it.
func (c charge[T]) chain(v *view) []report.Note {
	if c.launch != nil {
		return []report.Note{v.kernelNote(v.byEntry[c.owner])}
	}
	return v.chain(c.owner)
}

// faultPlace is where the fault is. A kernel's entry has no text, and stands at the
// first call that launches it, which says nothing of another call.
func (c charge[T]) faultPlace(v *view) frontend.Place {
	if k := v.byEntry[c.fault.function]; k != nil && c.launch != nil && c.fault.place == k.Place {
		return v.unit.Type(k.Callables[0]).Record.Place
	}
	return c.fault.place
}

// hopNotes describes the calls from a charge's line to its fault.
func (c *check) hopNotes(h *hop) []report.Note {
	var notes []report.Note
	for ; h != nil && (len(notes) < maxSteps || h.left == 1); h = h.next {
		notes = appendStep(notes, c.edgeNote(h.edge))
	}
	return appendOmitted(notes, h.length())
}
