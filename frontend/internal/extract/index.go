package extract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// libclang has no way to list the constructor templates that a precompiled
// header instantiated, yet implicit calls often lead to them. So a file that is
// read after the header calls each, in an index that this file writes and reads.

const indexFunction = "__syclcheck_construct"

const indexTemplate = `#pragma clang system_header
template <class T> T &&__syclcheck_value() { __builtin_unreachable(); }
template <class T, class... A> void ` + indexFunction + `() {
  if constexpr (__is_constructible(T, A...)) { (void)T(__syclcheck_value<A>()...); }
}
`

// indexEntry is the line that calls a constructor, or "" if none can. An
// explicit instantiation may name private types.
func (x *extractor) indexEntry(constructor libclang.Cursor) string {
	types := append([]libclang.Type{constructor.Parent().Type()}, constructor.Type().Params()...)
	if constructor.Kind != libclang.Constructor || !x.fileOf(constructor).library ||
		slices.ContainsFunc(types, func(t libclang.Type) bool { return !x.hasGlobalName(nonReference(t)) }) {
		return ""
	}
	// One that needs no argument is called with none.
	if params := constructor.Arguments(); len(params) > 0 && params[0].Initializer().Valid() {
		types = types[:1]
	}
	spellings := make([]string, len(types))
	for i, t := range types {
		spellings[i] = t.Spelling()
	}
	return fmt.Sprintf("template void %s<%s>();\n", indexFunction, strings.Join(spellings, ", "))
}

// hasGlobalName holds for numbers, and for the library's own classes of them.
func (x *extractor) hasGlobalName(t libclang.Type) bool {
	if t.Kind != libclang.RecordType {
		return isArithmetic(t) && t.Kind != libclang.EnumType && !strings.Contains(t.Spelling(), "__")
	}
	decl := t.Declaration()
	return x.fileOf(decl).library && decl.Parent().Kind == libclang.Namespace && !strings.ContainsAny(t.Spelling(), "({&") &&
		!slices.ContainsFunc(t.TypeArgs(), func(arg libclang.Type) bool { return arg.Kind != libclang.InvalidType && !x.hasGlobalName(arg) })
}

// readIndex puts the constructors that the index calls in its place among the
// unit's declarations, and takes them off the list of those that are hidden.
func (x *extractor) readIndex() {
	if len(x.opts.Precompiled) == 0 {
		return
	}
	listed := map[uintptr]bool{}
	var called []libclang.Cursor
	x.top = slices.DeleteFunc(x.top, func(c libclang.Cursor) bool {
		if c.Kind == libclang.Constructor {
			listed[c.ID()] = true
		}
		isIndex := c.Kind == libclang.FunctionDecl && c.Spelling() == indexFunction
		if isIndex {
			for _, mention := range c.Mentions() {
				called = append(called, mention.Referenced())
			}
		}
		return isIndex
	})
	hidden := slices.Clone(x.opts.Precompiled)
	for _, c := range called {
		if c.Kind != libclang.Constructor || listed[c.ID()] || !isHideable(c) || !c.Definition().Valid() {
			continue
		}
		listed[c.ID()] = true
		if i, found := slices.BinarySearch(hidden, instantiationKey(constructorName, subjectOf(c))); found {
			hidden, x.top = slices.Delete(hidden, i, i+1), append(x.top, c)
		}
	}
	x.opts.Precompiled = hidden
}

// isHideable is false for the members that their class lists in any case.
func isHideable(function libclang.Cursor) bool {
	return function.Kind == libclang.FunctionDecl || len(function.TemplateArgs()) > 0
}
