package model

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// Unnamed stands for a missing name in a qualified one.
const Unnamed = "(unnamed)"

// Nesting relates a declaration's nearest namespace to the root namespaces.
type Nesting uint8

// The classes of namespace.
const (
	OutsideRoot Nesting = iota
	InRoot
	BelowRoot
)

// Nesting classes a scope. Inline namespaces, classes and functions do not
// count, and extraRoots add to the table's own.
func (t *Table) Nesting(scope frontend.Scope, extraRoots []string) Nesting {
	nesting := OutsideRoot
	for _, e := range scope {
		switch {
		case e.Kind != frontend.Namespace && e.Kind != frontend.InlineNamespace:
		case e.Name == "sycl" || slices.Contains(t.defs.Roots, e.Name) || slices.Contains(extraRoots, e.Name):
			nesting = InRoot
		case e.Kind == frontend.Namespace && nesting == InRoot:
			nesting = BelowRoot
		}
	}
	return nesting
}

// Match returns the dialect type that a record is, or nil.
func (t *Table) Match(u *frontend.Unit, r *frontend.Record) *Type {
	if def := t.Entry(u, r); def != nil {
		return def.variantFor(r.Args)
	}
	return nil
}

// Entry is Match before a variant turns the type into another.
func (t *Table) Entry(u *frontend.Unit, r *frontend.Record) *Type {
	if r == nil {
		return nil
	}
	candidates := t.byName[orUnnamed(r.Name)]
	if len(candidates) == 0 || t.Nesting(r.Scope, u.Headers.Roots) == OutsideRoot {
		return nil
	}
	for _, def := range candidates {
		if def.Covers(r.Scope) && def.fits(r.Args) {
			return def
		}
	}
	return nil
}

// Covers reports whether the type's name applies in a scope.
func (t *Type) Covers(scope frontend.Scope) bool {
	if len(t.Scope) == 0 {
		return true
	}
	rest := t.Scope
	for _, e := range scope {
		if e.Kind == frontend.InlineNamespace || e.Kind == frontend.LinkageScope {
			continue
		}
		if len(rest) == 0 || rest[0] != orUnnamed(e.Name) {
			return false
		}
		rest = rest[1:]
	}
	return len(rest) == 0
}

func (t *Type) fits(args []frontend.TemplateArg) bool {
	if t.NonTemplate {
		return len(args) == 0
	}
	for _, p := range t.Parameters {
		if p.Argument >= len(args) || !p.accepts(&args[p.Argument]) {
			return false
		}
	}
	return true
}

func (t *Type) variantFor(args []frontend.TemplateArg) *Type {
	v := t.Variant
	if v == nil {
		return t
	}
	p := t.Parameters[v.Parameter]
	if p.Enum.Find(args[p.Argument].Enumerators).Printed == v.Value && v.Type.fits(args) {
		return v.Type
	}
	return t
}

func (p Parameter) accepts(arg *frontend.TemplateArg) bool {
	kind := KindOf(arg.Kind)
	if p.Kind.IsType() {
		return kind == TypeKind
	}
	return kind == p.Kind && (p.Enum == nil || p.Enum.Find(arg.Enumerators) != nil)
}

// KindOf is the kind of parameter that takes an argument. It is empty for an
// argument that no parameter can take.
func KindOf(arg frontend.ArgKind) Kind {
	switch arg {
	case frontend.TypeArg:
		return TypeKind
	case frontend.IntegerArg:
		return IntegerKind
	case frontend.BoolArg:
		return BoolKind
	case frontend.EnumArg:
		return EnumKind
	case frontend.PackArg:
		return PackKind
	default:
		return ""
	}
}

func orUnnamed(name string) string {
	if name == "" {
		return Unnamed
	}
	return name
}
