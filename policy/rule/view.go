package rule

import (
	"fmt"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/callgraph"
	"github.com/syclcheck/syclcheck/policy/report"
)

// maxSteps bounds each part of a chain of notes, so that a finding costs the
// same at any depth.
const maxSteps = 8

// A view is the device code that some kinds of edges reach.
type view struct {
	*check
	*callgraph.Reach
	// excludedIsLibrary charges a fault in an excluded file to its callers.
	excludedIsLibrary bool
}

func (c *check) view(kinds callgraph.Kinds) *view {
	if v := c.views[kinds]; v != nil {
		return v
	}
	// A kernel of the source's own explains a fault best, even from further away,
	// and any kernel explains more than a SYCL_EXTERNAL function does.
	var own, others []frontend.FunctionID
	for _, k := range c.kernels {
		if k.inSource {
			own = append(own, k.Entry)
		} else {
			others = append(others, k.Entry)
		}
	}
	v := &view{check: c, Reach: c.graph.Reach(kinds, own, others, c.unit.Externals)}
	c.views[kinds] = v
	return v
}

// chain describes the shortest call chain from a kernel to a function.
func (v *view) chain(id frontend.FunctionID) []report.Note {
	omitted, edges := v.Chain(id, maxSteps)
	notes := appendOmitted(v.rootNotes(v.Root(id)), omitted)
	for _, e := range edges {
		notes = appendStep(notes, v.edgeNote(e))
	}
	return notes
}

// rootNotes start a chain, at a kernel or a SYCL_EXTERNAL definition.
func (c *check) rootNotes(id frontend.FunctionID) []report.Note {
	if k := c.byEntry[id]; k != nil {
		return c.kernelNotes(k)
	}
	f := c.unit.Function(id)
	return []report.Note{c.note(f.Place, "in SYCL_EXTERNAL function "+describe(f))}
}

// edgeNote is empty for the call of a kernel's own body, which says nothing
// that the note on the kernel does not.
func (c *check) edgeNote(e *callgraph.Edge) report.Note {
	caller, callee := c.unit.Function(e.From), c.unit.Function(e.To)
	message := "calls " + describe(callee)
	switch {
	case e.Kind.IsAddress():
		message = "takes the address of " + describe(callee)
	case caller.Kind == frontend.KernelEntry && callee.Name == "operator()" && c.isUser(callee.Place):
		return report.Note{}
	}
	n := c.note(*e.Place, message)
	k := c.byEntry[e.From]
	n.Library = !c.isUser(*e.Place) || c.wrappers[caller.Class] || k != nil && k.callable != 0 && len(k.Callables) > 0
	n.Unwraps = n.Library && callee.Name == "operator()" && c.bodies[callee.Class]
	return n
}

// appendStep leaves out a call whose note is empty.
func appendStep(notes []report.Note, step report.Note) []report.Note {
	if step.Message == "" {
		return notes
	}
	return append(notes, step)
}

// appendOmitted says how many calls a chain leaves out, if it leaves out any.
func appendOmitted(notes []report.Note, calls int) []report.Note {
	if calls == 0 {
		return notes
	}
	return append(notes, report.Note{Message: fmt.Sprintf("(%d more calls not shown)", calls), Omitted: calls})
}
