package cxx

import (
	"regexp"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// Scope lists what encloses a declaration.
func (u *Unit) Scope(c libclang.Cursor) frontend.Scope {
	parent := c.Parent()
	if !parent.Valid() || parent.Kind == libclang.TranslationUnit {
		return nil
	}
	if scope, ok := u.scopes[parent.ID()]; ok {
		return scope
	}
	enclosing := frontend.Enclosing{Name: BareName(parent), Kind: frontend.ClassScope}
	switch {
	case parent.Kind == libclang.Namespace && parent.IsInlineNamespace():
		enclosing.Kind = frontend.InlineNamespace
	case parent.Kind == libclang.Namespace:
		enclosing.Kind = frontend.Namespace
	case parent.Kind == libclang.LinkageSpec || parent.Kind == libclang.UnexposedDecl:
		enclosing.Kind = frontend.LinkageScope
	case parent.Kind.IsFunction():
		enclosing.Kind = frontend.FunctionScope
	}
	outer := u.Scope(parent)
	scope := append(outer[:len(outer):len(outer)], enclosing)
	u.scopes[parent.ID()] = scope
	return scope
}

// QualifiedName has no inline namespaces and no template arguments.
func (u *Unit) QualifiedName(c libclang.Cursor) string { return u.Scope(c).Qualify(BareName(c)) }

// InStd reports whether a declaration is the standard library's.
func (u *Unit) InStd(c libclang.Cursor) bool {
	for _, e := range u.Scope(c) {
		if e.Kind != frontend.LinkageScope {
			return e.Name == "std"
		}
	}
	return false
}

// IsPlumbing reports whether a declaration is the SYCL or the standard library's.
func (u *Unit) IsPlumbing(c libclang.Cursor) bool {
	file := u.FileOf(c)
	return file.Library || !file.User && (u.InStd(c) || c.Kind == libclang.Namespace && c.Spelling() == "std")
}

// BareName is a declaration's own name, or "" when clang makes one up.
func BareName(c libclang.Cursor) string {
	switch c.Kind {
	case libclang.Constructor:
		return BareName(c.Parent())
	case libclang.Destructor:
		return "~" + BareName(c.Parent())
	case libclang.ConversionFunction:
		return "operator " + Spell(c.ResultType())
	}
	name := c.Spelling()
	// A record that only a typedef names is spelled with that name.
	if c.Kind.IsRecord() && (strings.Contains(name, "(") || strings.HasSuffix(c.USR(), "A@"+name)) {
		return ""
	}
	return name
}

var unnamedAt = regexp.MustCompile(` at /(?:[^/:]*/)*`)

// Spell prints a type without the folders in "(lambda at ...)", which would tie
// reports and baselines to one checkout.
func Spell(t libclang.Type) string {
	spelling := t.Spelling()
	if strings.Contains(spelling, " at /") {
		return unnamedAt.ReplaceAllString(spelling, " at ")
	}
	return spelling
}

// IsBuiltin holds for the name of a function that the compiler expands in place.
func IsBuiltin(name string) bool { return strings.HasPrefix(name, "__builtin_") }
