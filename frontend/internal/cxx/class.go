package cxx

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// Class keeps what libclang says of a class, struct or union. An implicit
// instantiation has no children, so all of it comes from the type's own visitors.
type Class struct {
	Type           libclang.Type
	Declaration    libclang.Cursor
	Bases          []Base
	Fields         []libclang.Cursor
	Union, Closure bool
	// Captures has an entry for each field of a closure.
	Captures []libclang.Capture

	methods     []libclang.Cursor
	haveMethods bool
}

// Base is a direct base class.
type Base struct {
	Type      libclang.Type
	Virtual   bool
	specifier libclang.Cursor
}

// Class describes a record type.
func (u *Unit) Class(t libclang.Type) *Class {
	if c := u.classes[t.ID()]; c != nil {
		return c
	}
	if bare := t.Unqualified(); bare.ID() != t.ID() {
		u.classes[t.ID()] = u.Class(bare)
		return u.classes[t.ID()]
	}
	c := &Class{Type: t, Declaration: t.Declaration(), Fields: t.Fields()}
	c.Union = c.Declaration.Kind == libclang.UnionDecl
	if c.Closure = strings.HasPrefix(c.Declaration.Spelling(), "(lambda"); c.Closure {
		c.Captures = c.Declaration.Captures(len(c.Fields))
	}
	for _, base := range t.Bases() {
		c.Bases = append(c.Bases, Base{base.Type(), base.IsVirtualBase(), base})
	}
	u.classes[t.ID()] = c
	return c
}

// Owner is the class that a member belongs to.
func (u *Unit) Owner(member libclang.Cursor) *Class { return u.Class(member.Parent().Type()) }

// BaseOffset is the place of a direct base, in bits.
func (c *Class) BaseOffset(i int) int { return c.Declaration.BaseOffset(c.Bases[i].specifier) }

// FieldIndex is a field's position in Fields, or -1.
func (c *Class) FieldIndex(field libclang.Cursor) int {
	id := field.DeclarationID()
	return slices.IndexFunc(c.Fields, func(f libclang.Cursor) bool { return f.DeclarationID() == id })
}

// FieldName is "" for an unnamed field. A capture has the name of its variable.
func (c *Class) FieldName(i int) string {
	switch {
	case !c.Closure:
		if name := c.Fields[i].Spelling(); !strings.Contains(name, "(") {
			return name
		}
	case c.Captures[i].This:
		return "this"
	case c.Captures[i].Variable.Valid():
		return c.Captures[i].Variable.Spelling()
	}
	return ""
}

// Methods lists the member functions, implicit ones too, but no templates.
func (c *Class) Methods() []libclang.Cursor {
	if !c.haveMethods {
		c.methods, c.haveMethods = c.Type.Methods(), true
	}
	return c.methods
}

// Method picks the member that passes a test. Of several, one with a body wins,
// since clang makes the body of an implicit or templated member only on use.
func (c *Class) Method(kind libclang.CursorKind, test func(libclang.Cursor) bool) libclang.Cursor {
	var found libclang.Cursor
	for _, m := range c.Methods() {
		if m.Kind != kind || !test(m) || m.IsDeleted() || !m.IsEligible() {
			continue
		}
		if m.Definition().Valid() {
			return m
		}
		if !found.Valid() {
			found = m
		}
	}
	return found
}

// MethodNamed is Method for a name.
func (c *Class) MethodNamed(name string) libclang.Cursor {
	return c.Method(libclang.Method, func(m libclang.Cursor) bool { return m.Spelling() == name })
}

// IsDynamic reports whether the class has a virtual method, or a direct virtual base.
func (c *Class) IsDynamic() bool {
	return slices.ContainsFunc(c.Bases, func(b Base) bool { return b.Virtual }) || c.Declaration.IsPolymorphic()
}

// CallPattern is a lambda's call operator as it is written.
func (c *Class) CallPattern() libclang.Cursor {
	for _, member := range c.Declaration.Children() {
		if member.Spelling() == "operator()" {
			return member
		}
	}
	return libclang.Cursor{}
}

// Parts lists the classes that a class holds by value: bases, then fields.
func (u *Unit) Parts(c *Class) []*Class {
	var parts []*Class
	for _, base := range c.Bases {
		parts = append(parts, u.Class(base.Type))
	}
	for _, field := range c.Fields {
		if t := ElementOf(field.DeclaredType()); t.Kind == libclang.RecordType {
			parts = append(parts, u.Class(t))
		}
	}
	return parts
}

// BasePath gives the index of each direct base on the way from a class to one of
// its bases, or to itself.
func (u *Unit) BasePath(derived, base libclang.Type) (path []int, found bool) {
	target, passed := u.Class(base), map[*Class]bool{}
	var search func(c *Class) bool
	search = func(c *Class) bool {
		if c == target {
			return true
		}
		for i, b := range c.Bases {
			if next := u.Class(b.Type); !passed[next] {
				passed[next] = true
				if search(next) {
					path = append(path, i)
					return true
				}
			}
		}
		return false
	}
	found = search(u.Class(derived))
	slices.Reverse(path)
	return path, found
}
