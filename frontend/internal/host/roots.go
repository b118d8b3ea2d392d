package host

import (
	"cmp"
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// callersOf lists the functions that make some calls, and all that lead to those.
func callersOf(calls []edge) (callers []*node) {
	seen := map[*node]bool{}
	for calls = slices.Clone(calls); len(calls) > 0; calls = calls[1:] {
		if caller := calls[0].caller; !seen[caller] {
			seen[caller], callers, calls = true, append(callers, caller), append(calls, caller.callers...)
		}
	}
	return callers
}

func asSet(functions []*node) map[*node]bool {
	set := map[*node]bool{}
	for _, f := range functions {
		set[f] = true
	}
	return set
}

// roots picks, of the functions that lead to a command, those of the source file and those
// that lead to a launch. A precompiled header keeps just those, so it cannot change the facts.
func (g *Graph) roots(leading map[*node]bool) []libclang.Cursor {
	launching := asSet(callersOf(g.handovers))
	var chosen []*node
	for f := range leading {
		if f.cursor.Kind.IsFunction() && !f.plumbing && !cxx.IsPattern(f.cursor) && (g.InMainFile(f.cursor) || launching[f] && g.FileOf(f.cursor).User) {
			chosen = append(chosen, f)
		}
	}
	return g.inOrder(chosen)
}

// exports lists the other functions of the source file that another file may call on the host.
func (g *Graph) exports(leading map[*node]bool, device *frontend.Unit) []libclang.Cursor {
	// A kernel's helper is left out, or else each test for the device in one would cost a parse for the host.
	onDevice := map[frontend.Place]bool{}
	for _, f := range device.Functions {
		onDevice[f.Place] = true
	}
	var chosen []*node
	for _, f := range g.nodes {
		if f != nil && !leading[f] && !f.plumbing && g.InMainFile(f.cursor) && !cxx.IsPattern(f.cursor) && isShared(f.cursor) &&
			!cxx.IsInstantiated(f.cursor) && !slices.ContainsFunc(f.cursor.Type().Params(), g.isDevicesOwn) && !onDevice[g.Place(f.cursor)] {
			chosen = append(chosen, f)
		}
	}
	return g.inOrder(chosen)
}

// isShared holds for a definition that a file which only declares the function is linked with.
func isShared(function libclang.Cursor) bool {
	return function.HasExternalLinkage() && !function.IsInlined()
}

// isDevicesOwn holds for the classes that only a kernel has.
func (g *Graph) isDevicesOwn(t libclang.Type) bool {
	t = cxx.NonReference(t)
	return t.Kind == libclang.RecordType && g.FileOf(t.Declaration()).Library &&
		slices.Contains([]string{"nd_item", "item", "h_item", "group", "sub_group"}, cxx.BareName(t.Declaration()))
}

func (g *Graph) inOrder(chosen []*node) (roots []libclang.Cursor) {
	manglings := map[*node]string{}
	mangled := func(f *node) string {
		if manglings[f] == "" {
			manglings[f] = f.cursor.Mangling()
		}
		return manglings[f]
	}
	slices.SortFunc(chosen, func(a, b *node) int {
		if order := g.Place(a.cursor).Compare(g.Place(b.cursor)); order != 0 {
			return order
		}
		if order := cmp.Compare(a.symbol(), b.symbol()); order != 0 {
			return order
		}
		return cmp.Compare(mangled(a), mangled(b))
	})
	for _, f := range chosen {
		roots = append(roots, f.cursor)
	}
	return roots
}

// commandClasses are those through which the host submits, waits, allocates and frees.
var commandClasses = []string{"queue", "handler", "event", "buffer"}

// isCommand holds for a function of SYCL's that is a member of one of those, or takes one or a context.
func (g *Graph) isCommand(function libclang.Cursor) bool {
	answer, known := g.isCommands[function.ID()]
	if !known && g.FileOf(function).Library {
		answer = slices.Contains(commandClasses, cxx.BareName(function.Parent())) ||
			function.Kind == libclang.FunctionDecl && slices.ContainsFunc(function.Type().Params(), func(t libclang.Type) bool {
				t = cxx.NonReference(t)
				return t.Kind == libclang.RecordType && slices.Contains([]string{"queue", "handler", "context"}, cxx.BareName(t.Declaration()))
			})
	}
	g.isCommands[function.ID()] = answer
	return answer
}
