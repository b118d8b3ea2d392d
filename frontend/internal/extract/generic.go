package extract

import (
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// genericCalls lists, by closure type, the instantiations of generic lambdas
// that any code calls, the host's too. The unit's own list lacks those that a
// decltype instantiated first, as std::is_invocable does, so this follows the
// calls from the user's code.
func (x *extractor) genericCalls() map[uintptr][]libclang.Cursor {
	if x.generic != nil {
		return x.generic
	}
	x.generic = map[uintptr][]libclang.Cursor{}
	var queue []libclang.Cursor
	seen := map[uintptr]bool{}
	for _, c := range x.Top {
		if c.Kind == libclang.FunctionTemplate || c.Kind == libclang.ClassTemplate {
			continue
		}
		// A virtual member is instantiated without being mentioned.
		if x.FileOf(c).User || c.Kind == libclang.Method && c.IsVirtual() && involvesLambda(c) {
			queue = append(queue, c)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, mention := range queue[0].Mentions() {
			callee := mention.Referenced()
			if !callee.Kind.IsFunction() || seen[callee.ID()] {
				continue
			}
			seen[callee.ID()] = true
			if callee = callee.Definition(); !callee.Valid() || !involvesLambda(callee) {
				continue
			}
			queue = append(queue, callee)
			if owner := callee.Parent(); callee.Kind == libclang.Method && len(callee.TemplateArgs()) > 0 && x.Class(owner.Type()).Closure {
				x.generic[owner.Type().ID()] = append(x.generic[owner.Type().ID()], callee)
			}
		}
	}
	return x.generic
}

// involvesLambda holds if a function's scope, arguments or parameters have an
// unnamed class anywhere in them.
func involvesLambda(function libclang.Cursor) bool { return strings.Contains(function.USR(), "@Sa") }

// callOperators lists the call operators of a kernel object that have a body. It
// serves the headers that have no entry point to call the right one.
func (x *extractor) callOperators(c *cxx.Class) []libclang.Cursor {
	var found []libclang.Cursor
	for _, m := range c.Methods() {
		if m.Spelling() == "operator()" && (m.Definition().Valid() || !m.Template().Valid() && !m.IsDeleted()) {
			found = append(found, m)
		}
	}
	if c.Closure && len(found) == 0 {
		return x.genericCalls()[c.Type.ID()]
	}
	if !c.Closure {
		found = append(found, x.instantiatedOperators()[c.Type.ID()]...)
	}
	for _, base := range c.Bases {
		if len(found) == 0 {
			found = x.callOperators(x.Class(base.Type))
		}
	}
	return found
}

// instantiatedOperators lists, by class, the instantiations of call operator templates.
func (x *extractor) instantiatedOperators() map[uintptr][]libclang.Cursor {
	if x.operators == nil {
		x.operators = map[uintptr][]libclang.Cursor{}
		for _, c := range x.Top {
			if c.Kind == libclang.Method && c.Spelling() == "operator()" && len(c.TemplateArgs()) > 0 {
				class := c.Parent().Type().ID()
				x.operators[class] = append(x.operators[class], c)
			}
		}
	}
	return x.operators
}
