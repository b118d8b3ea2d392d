package extract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// libclang has no way to list the templates that a precompiled header
// instantiated, yet implicit calls often lead to constructors and std::get among
// them. So a file that is read after the header calls each, in an index that
// this file writes and reads.

const indexFunction = "__syclcheck_construct"

const indexTemplate = `#pragma clang system_header
template <class T> T &&__syclcheck_value() { __builtin_unreachable(); }
template <class T, class... A> void ` + indexFunction + `() {
  if constexpr (__is_constructible(T, A...)) { (void)T(__syclcheck_value<A>()...); }
}
namespace __syclcheck_index { template <int> void get(); } // makes get<I> parse; the argument's namespace has the real one
template <int I, class T> void ` + indexFunction + `() {
  using __syclcheck_index::get;
  (void)get<I>(__syclcheck_value<T>());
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

// getterEntry is the line that calls the std::get of a structured binding, or "".
func (x *extractor) getterEntry(get libclang.Cursor) string {
	if get.Kind != libclang.FunctionDecl || get.Spelling() != "get" || !inStd(x.scopeOf(get)) {
		return ""
	}
	index, whole := get.TemplateArgs(), subjectOf(get)
	if len(index) == 0 || index[0].Kind != libclang.IntegralArgument || !inStd(x.scopeOf(whole.Declaration())) ||
		slices.ContainsFunc(whole.TypeArgs(), func(t libclang.Type) bool { return t.Kind != libclang.InvalidType && !x.hasGlobalName(t) }) {
		return ""
	}
	return fmt.Sprintf("template void %s<%d, %s>();\n", indexFunction, index[0].Value, get.Type().Params()[0].Spelling())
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

// readIndex puts the functions that the index calls in its place among the
// unit's declarations, and takes them off the list of those that are hidden.
func (x *extractor) readIndex() {
	if len(x.opts.Precompiled) == 0 {
		return
	}
	listed := map[uintptr]bool{}
	var called []libclang.Cursor
	x.top = slices.DeleteFunc(x.top, func(c libclang.Cursor) bool {
		if c.Kind == libclang.Constructor || c.Kind == libclang.FunctionDecl {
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
		if !c.Kind.IsFunction() || listed[c.ID()] || !isHideable(c) || !c.Definition().Valid() {
			continue
		}
		listed[c.ID()] = true
		if i, found := slices.BinarySearch(hidden, instantiationKey(lookupName(c), subjectOf(c))); found {
			hidden, x.top = slices.Delete(hidden, i, i+1), append(x.top, c)
		}
	}
	x.opts.Precompiled = hidden
}

// isHideable is false for the members that their class lists in any case.
func isHideable(function libclang.Cursor) bool {
	return function.Kind == libclang.FunctionDecl || len(function.TemplateArgs()) > 0
}
