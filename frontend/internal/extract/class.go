package extract

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// class caches what libclang says of a record. An implicit instantiation has no
// children, so all of it comes from the type's own visitors.
type class struct {
	typ            libclang.Type
	decl           libclang.Cursor
	bases          []libclang.Type
	fields         []libclang.Cursor
	union, closure bool
	virtualBase    bool

	methods     []libclang.Cursor
	haveMethods bool
	trivialCopy map[bool]bool // by whether it is a move
	defaulted   map[libclang.CursorKind]bool
	special     answer // whether it is or holds a class that a kernel wrapper rebuilds
}

func (x *extractor) class(t libclang.Type) *class {
	if c := x.classes[t.ID()]; c != nil {
		return c
	}
	if bare := t.Unqualified(); bare.ID() != t.ID() {
		x.classes[t.ID()] = x.class(bare)
		return x.classes[t.ID()]
	}
	c := &class{typ: t, decl: t.Declaration(), fields: t.Fields(), trivialCopy: map[bool]bool{}, defaulted: map[libclang.CursorKind]bool{}}
	c.union = c.decl.Kind == libclang.UnionDecl
	c.closure = strings.HasPrefix(c.decl.Spelling(), "(lambda")
	for _, base := range t.Bases() {
		c.bases = append(c.bases, base.Type())
		c.virtualBase = c.virtualBase || base.IsVirtualBase()
	}
	x.classes[t.ID()] = c
	return c
}

func (c *class) allMethods() []libclang.Cursor {
	if !c.haveMethods {
		c.methods, c.haveMethods = c.typ.Methods(), true
	}
	return c.methods
}

// method picks the member that passes a test. Of several, one with a body wins,
// since clang makes the body of an implicit or templated member only on use.
func (c *class) method(kind libclang.CursorKind, test func(libclang.Cursor) bool) libclang.Cursor {
	var found libclang.Cursor
	for _, m := range c.allMethods() {
		if m.Kind != kind || !test(m) || m.IsDeleted() {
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

func (c *class) methodNamed(name string) libclang.Cursor {
	return c.method(libclang.Method, func(m libclang.Cursor) bool { return m.Spelling() == name })
}

func anyCursor(libclang.Cursor) bool { return true }

// doesNothing holds for a trivial default constructor or destructor. Clang gives
// every other defaulted one a body when it is used, and these only for constants.
func (x *extractor) doesNothing(special libclang.Cursor) bool {
	if !special.First().IsDefaulted() {
		return false
	}
	trivial, known := x.idle[special.ID()]
	if !known {
		c := x.class(special.Parent().Type())
		switch {
		case !special.Definition().Valid():
			trivial = true
		case special.Kind == libclang.Destructor:
			trivial = !special.IsVirtual() && !slices.ContainsFunc(x.parts(c), func(p *class) bool { return x.destructor(p.typ).Valid() })
		default:
			trivial = special.IsDefaultConstructor() && !c.isDynamic() &&
				!slices.ContainsFunc(c.fields, func(f libclang.Cursor) bool { return fieldInitializer(f).Valid() || bitFieldInitializer(f) != "" }) &&
				!slices.ContainsFunc(x.parts(c), func(p *class) bool { return x.defaultConstructor(p).Valid() })
		}
		x.idle[special.ID()] = trivial
	}
	return trivial
}

// destructor is invalid unless destroying a t, or an array of them, calls one.
func (x *extractor) destructor(t libclang.Type) libclang.Cursor {
	if t = elementOf(t); t.Kind == libclang.RecordType {
		if d := x.class(t).method(libclang.Destructor, anyCursor); d.Valid() && !x.doesNothing(d) {
			return d
		}
	}
	return libclang.Cursor{}
}

// copyConstructor is invalid when the implicit one has not been declared.
func (c *class) copyConstructor(move bool) libclang.Cursor {
	if move {
		if m := c.method(libclang.Constructor, libclang.Cursor.IsMoveConstructor); m.Valid() {
			return m
		}
	}
	return c.method(libclang.Constructor, libclang.Cursor.IsCopyConstructor)
}

// parts lists the records that a class holds by value: bases, then fields.
func (x *extractor) parts(c *class) []*class {
	var parts []*class
	for _, base := range c.bases {
		parts = append(parts, x.class(base))
	}
	for _, field := range c.fields {
		if t := elementOf(field.Type()); t.Kind == libclang.RecordType {
			parts = append(parts, x.class(t))
		}
	}
	return parts
}

func (c *class) isDynamic() bool {
	return c.virtualBase || slices.ContainsFunc(c.allMethods(), libclang.Cursor.IsVirtual)
}

// copiesTrivially reports whether copying or moving only copies bytes.
func (x *extractor) copiesTrivially(c *class, move bool) bool {
	trivial, known := c.trivialCopy[move]
	if known {
		return trivial
	}
	if constructor := c.copyConstructor(move); constructor.Valid() {
		trivial = constructor.First().IsDefaulted()
	} else {
		// A declared copy constructor that was passed over is deleted.
		trivial = !slices.ContainsFunc(c.allMethods(), func(m libclang.Cursor) bool {
			return m.Kind == libclang.Constructor && (m.IsCopyConstructor() || m.IsMoveConstructor())
		})
	}
	trivial = trivial && !c.isDynamic() &&
		!slices.ContainsFunc(x.parts(c), func(part *class) bool { return !x.copiesTrivially(part, move) })
	c.trivialCopy[move] = trivial
	return trivial
}

// isDefaultedThroughout reports whether the destructor, or the assignment
// operators for the kind Method, are defaulted in a class and all that it holds.
func (x *extractor) isDefaultedThroughout(c *class, kind libclang.CursorKind) bool {
	defaulted, known := c.defaulted[kind]
	if !known {
		written := slices.ContainsFunc(c.allMethods(), func(m libclang.Cursor) bool {
			return m.Kind == kind && (kind == libclang.Destructor || isAssignment(m)) && !m.First().IsDefaulted() && !m.IsDeleted()
		})
		defaulted = !written && !c.isDynamic() &&
			!slices.ContainsFunc(x.parts(c), func(part *class) bool { return !x.isDefaultedThroughout(part, kind) })
		c.defaulted[kind] = defaulted
	}
	return defaulted
}

func isAssignment(m libclang.Cursor) bool {
	return m.Kind == libclang.Method && (m.IsCopyAssignment() || m.IsMoveAssignment())
}

// isPlainData is the test by which DPC++ accepts a capture without asking the
// is_device_copyable trait.
func (x *extractor) isPlainData(t libclang.Type) bool {
	if t = elementOf(t); t.Kind != libclang.RecordType {
		return true
	}
	return x.copiesTrivially(x.class(t), false) && x.isDefaultedThroughout(x.class(t), libclang.Destructor)
}

// writtenMembers lists the class's members as its definition or template has them.
func (c *class) writtenMembers() []libclang.Cursor {
	if children := c.decl.Children(); slices.ContainsFunc(children, func(m libclang.Cursor) bool {
		return m.Kind.IsFunction() || m.Kind == libclang.FunctionTemplate || m.Kind == libclang.FriendDecl
	}) {
		return children
	}
	if pattern := c.decl.Template().Definition(); pattern.Valid() {
		return pattern.Children()
	}
	return nil
}

// isAggregate reports whether braces initialise the class member by member.
func (c *class) isAggregate() bool {
	name := c.decl.Spelling()
	return !c.closure && !c.isDynamic() &&
		!slices.ContainsFunc(c.allMethods(), func(m libclang.Cursor) bool {
			return m.Kind == libclang.Constructor && !m.IsDefaulted() && !m.IsDeleted()
		}) &&
		!slices.ContainsFunc(c.writtenMembers(), func(m libclang.Cursor) bool {
			spelled, _, _ := strings.Cut(m.Spelling(), "<")
			return m.Kind == libclang.FunctionTemplate && spelled == name
		})
}

// derivesFrom reports whether a class is, or has as a base, the given type.
func (x *extractor) derivesFrom(derived, base libclang.Type) bool {
	if derived.Kind != libclang.RecordType || base.Kind != libclang.RecordType {
		return false
	}
	return sameType(derived, base) ||
		slices.ContainsFunc(x.class(derived).bases, func(b libclang.Type) bool { return x.derivesFrom(b, base) })
}

// fieldInitializer is a field's default member initialiser, if it has one.
// Expressions in the field's type, array bounds and bit widths are children too.
func fieldInitializer(field libclang.Cursor) libclang.Cursor {
	children := field.Children()
	if len(children) == 0 || field.IsBitField() {
		return libclang.Cursor{}
	}
	last := children[len(children)-1]
	if !last.Kind.IsExpression() || last.End().Expanded().Offset < field.Location().Expanded().Offset ||
		field.Type().Kind.IsArray() && isArithmetic(last.Type()) {
		return libclang.Cursor{}
	}
	return last
}
