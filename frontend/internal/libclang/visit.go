package libclang

import (
	"unsafe"

	"github.com/ebitengine/purego"
)

// purego has a fixed number of callbacks, so each is created once and only
// collects: the caller recurses, not libclang.
var (
	childVisitor, nameVisitor, memberVisitor, inclusionVisitor uintptr

	collected  []Cursor
	inclusions []File
	// wanted ends a visit of children at the first that it refuses.
	wanted func(CursorKind) bool
)

const visitBreak, visitContinue, visitRecurse = 0, 1, 2

func createCallbacks() {
	childVisitor = purego.NewCallback(func(c, _ Cursor, _ uintptr) uintptr {
		if wanted != nil && !wanted(c.Kind) {
			return visitBreak
		}
		collected = append(collected, c)
		return visitContinue
	})
	nameVisitor = purego.NewCallback(func(c, _ Cursor, _ uintptr) uintptr {
		if c.Kind == DeclRefExpr || c.Kind == MemberRefExpr || c.Kind == CallExpr {
			collected = append(collected, c)
		}
		return visitRecurse
	})
	memberVisitor = purego.NewCallback(func(c Cursor, _ uintptr) uintptr {
		collected = append(collected, c)
		return visitContinue
	})
	inclusionVisitor = purego.NewCallback(func(f File, _ unsafe.Pointer, _ uint32, _ uintptr) uintptr {
		inclusions = append(inclusions, f)
		return 0
	})
}

func takeCollected() []Cursor {
	cursors := collected
	collected = nil
	return cursors
}

// Children lists a cursor's direct children, as written in the source.
func (c Cursor) Children() []Cursor { return c.ChildrenWhile(nil) }

// ChildrenWhile lists the children before the first whose kind fails a test.
// Attributes come first, and then template parameters.
func (c Cursor) ChildrenWhile(test func(CursorKind) bool) []Cursor {
	wanted = test
	visitChildren(c, childVisitor, 0)
	return takeCollected()
}

// Mentions lists the expressions, at any depth, that may name a function.
func (c Cursor) Mentions() []Cursor {
	visitChildren(c, nameVisitor, 0)
	return takeCollected()
}

// Fields lists a record's non-static data members, captures included.
func (t Type) Fields() []Cursor {
	visitFields(t, memberVisitor, 0)
	return takeCollected()
}

// Bases lists a record's direct base specifiers.
func (t Type) Bases() []Cursor {
	visitBases(t, memberVisitor, 0)
	return takeCollected()
}

// Methods lists a record's member functions, implicit ones too, but neither
// member templates nor their instantiations.
func (t Type) Methods() []Cursor {
	visitMethods(t, memberVisitor, 0)
	return takeCollected()
}

// Files lists the files that the unit read. It leaves out most of those in a
// precompiled header.
func (u *Unit) Files() []File {
	getInclusions(u.handle, inclusionVisitor, 0)
	files := inclusions
	inclusions = nil
	return files
}
