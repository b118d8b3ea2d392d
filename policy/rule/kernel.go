package rule

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/internal/callgraph"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A kernel is one of the unit's, as its user knows it: their lambda or functor,
// whatever wraps it, or else their call of the library that has the kernel.
type kernel struct {
	*frontend.Kernel
	name, label string
	place       frontend.Place
	// callable indexes Callables for the user's one. It is -1 for a library's kernel.
	callable int
	// launch is the call in the source that leads to the kernel, if there is one.
	launch *launchCall
	// inSource is set if the source being checked, not a header, has or launches it.
	inSource bool
}

// body is the user's lambda or functor, or else the innermost of the library's.
func (k *kernel) body() frontend.TypeID {
	if k.callable < 0 {
		return k.Callables[len(k.Callables)-1]
	}
	return k.Callables[k.callable]
}

// A launchCall is a call in host code that leads to the launch of a kernel.
type launchCall struct {
	frontend.HostCall
	// callee is empty for the call that hands the kernel to SYCL.
	callee string
}

func (c *check) placeKernels() {
	c.byEntry, c.wrappers = map[frontend.FunctionID]*kernel{}, map[frontend.TypeID]bool{}
	c.bodies = map[frontend.TypeID]bool{}
	var traced []frontend.FunctionID
	for i := range c.unit.Kernels {
		k := c.placeKernel(&c.unit.Kernels[i])
		c.kernels, c.byEntry[k.Entry] = append(c.kernels, k), k
		for _, wrapper := range k.Callables[:max(k.callable, 0)] {
			c.wrappers[wrapper] = true
		}
		if len(k.Callables) > 0 {
			c.bodies[k.body()] = true
		}
		if c.MeetKernel != nil {
			c.MeetKernel(k.name, k.Entry, c.tracesKernel(k))
		}
		if c.tracesKernel(k) {
			traced = append(traced, k.Entry)
		}
	}
	if c.TraceKernel != "" {
		c.traced = c.graph.Reach(callgraph.All, traced)
	}
}

func (c *check) tracesKernel(k *kernel) bool {
	return c.TraceKernel != "" && slices.Contains(c.namesOf(k), c.TraceKernel)
}

func (c *check) namesOf(k *kernel) []string {
	return []string{k.name, k.Name, k.label, c.unit.Function(k.Entry).Symbol}
}

// KnownKernel is a kernel as its user knows it. The struct may gain fields.
type KnownKernel struct {
	// Names are all that it answers to, starting with the one that reports give.
	Names []string
	Label string
	Place frontend.Place
}

// KnownKernels has an entry for each of a unit's kernels, in their order.
func KnownKernels(u *frontend.Unit, p *policy.Policy) []KnownKernel {
	c := &check{unit: u, policy: p, files: map[string]*fileSettings{}}
	known := make([]KnownKernel, len(u.Kernels))
	for i := range u.Kernels {
		k := c.placeKernel(&u.Kernels[i])
		known[i] = KnownKernel{Names: c.namesOf(k), Label: k.label, Place: k.place}
	}
	return known
}

func (c *check) placeKernel(facts *frontend.Kernel) *kernel {
	k := &kernel{Kernel: facts, name: facts.Name, place: facts.Place, callable: c.usersCallable(facts)}
	// The label is on the first call that is in the same hands as the kernel.
	launchedFrom := c.isUser
	if k.callable >= 0 {
		callable := c.unit.Type(k.Callables[k.callable])
		launchedFrom = func(at frontend.Place) bool { return at.File == callable.Record.Place.File || at.File == c.unit.File }
		if k.callable > 0 {
			k.place = callable.Record.Place
			if !c.hasPlainName(facts) {
				k.name = callable.Spelling
			}
		}
	}
	if calls := c.launchCalls(facts, launchedFrom); len(calls) > 0 {
		k.label = calls[0].Label
		if k.callable < 0 {
			k.name, k.place = cmp.Or(calls[0].callee, k.name), calls[0].Place
		}
	} else if k.callable < 0 && len(k.Callables) > 1 && !c.isUser(k.place) {
		k.name, k.place = c.unit.Type(k.body()).Spelling, c.kernelPlace(k)
	}
	if calls := c.launchCalls(facts, func(at frontend.Place) bool { return at.File == c.unit.File }); len(calls) > 0 {
		k.launch = &calls[0]
	}
	k.inSource = k.launch != nil || k.place.File == c.unit.File
	return k
}

// usersCallable finds the user's lambda or functor among those that wrap one
// another. One in the source is surely theirs. In a header, any but the innermost
// may be a wrapper of a framework that no setting names.
func (c *check) usersCallable(k *frontend.Kernel) int {
	innermost := -1
	for i, id := range k.Callables {
		switch r := c.unit.Type(id).Record; {
		case r == nil:
		case r.Place.File == c.unit.File:
			return i
		case c.isUser(r.Place):
			innermost = i
		}
	}
	return innermost
}

// hasPlainName reports whether a wrapped kernel's name is one that a person chose,
// and not one that a library made from the types of its wrappers.
func (c *check) hasPlainName(k *frontend.Kernel) bool {
	return k.Name != c.unit.Type(k.Callables[0]).Spelling && !strings.ContainsAny(k.Name, "(:")
}

// launchCalls goes up the host's call graph from a kernel's launches, and lists the
// first calls on the way whose places are wanted, in the order of the text.
func (c *check) launchCalls(k *frontend.Kernel, wanted func(frontend.Place) bool) []launchCall {
	var found, queue []launchCall
	for _, call := range k.Launches {
		queue = append(queue, launchCall{HostCall: call})
	}
	seen := map[int]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if call := queue[0]; wanted(call.Place) {
			found = append(found, call)
		} else if !seen[call.Caller] {
			seen[call.Caller] = true
			launcher := &c.unit.Launchers[call.Caller]
			for _, outer := range launcher.Calls {
				queue = append(queue, launchCall{outer, launcher.Name})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b launchCall) int { return comparePlaces(a.Place, b.Place) })
	return slices.CompactFunc(found, func(a, b launchCall) bool { return a.Place == b.Place })
}

// kernelPhrase names the kernel that a call launches, as the subject of a sentence.
func (l *launchCall) kernelPhrase() string {
	if l.callee == "" {
		return "the kernel that is launched here"
	}
	return "the kernel that " + quote(l.callee) + " launches"
}

// kernelNotes start a call chain at a kernel. If its text is in a header, they
// start at the source's call that launches it.
func (c *check) kernelNotes(k *kernel) []report.Note {
	own := c.kernelNote(k)
	if k.launch == nil || own.File == c.Path(c.unit.File) {
		return []report.Note{own}
	}
	message := "launches the kernel"
	if k.launch.callee != "" {
		message = "calls " + quote(k.launch.callee) + ", which launches the kernel"
	}
	return []report.Note{c.note(k.launch.Place, message), own}
}

// kernelPlace is the text of the kernel's body, be it the user's or a library's.
func (c *check) kernelPlace(k *kernel) frontend.Place {
	if k.callable < 0 && len(k.Callables) > 0 {
		return c.unit.Type(k.body()).Record.Place
	}
	return k.place
}

func (c *check) kernelNote(k *kernel) report.Note {
	if k.callable < 0 && len(k.Callables) > 0 {
		body := c.unit.Type(k.body())
		if function := enclosingFunction(body.Record.Scope); body.Record.Closure && function != "" {
			return c.note(body.Record.Place, "in a kernel of "+quote(function))
		}
		return c.note(body.Record.Place, "in kernel "+quote(withoutPlaces(body.Spelling)))
	}
	if k.label != "" {
		return c.note(k.place, "in kernel "+quote(k.name)+", labelled "+strconv.Quote(k.label))
	}
	return c.note(k.place, "in kernel "+quote(k.name))
}

// listed is what a report says of a kernel, before its aspects are known.
func (c *check) listed(k *kernel) *report.Kernel {
	listed := &report.Kernel{Name: k.name, File: c.Path(k.place.File), Line: k.place.Line, Label: k.label}
	listed.CaptureBytes, listed.SubGroupSize, listed.WorkGroupSize = c.captureBytes(k), k.SubGroupSize, k.WorkGroupSize
	if k.name != k.Name {
		listed.FullName = k.Name
	}
	if len(k.Callables) > 0 && strings.HasPrefix(k.name, "(lambda") {
		listed.Function = enclosingFunction(c.unit.Type(k.body()).Record.Scope)
	}
	return listed
}
