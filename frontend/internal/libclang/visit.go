package libclang

import (
	"slices"
	"unsafe"

	"github.com/ebitengine/purego"
)

// purego has a fixed number of callbacks, so each is created once and only collects.
var childVisitor, memberVisitor, inclusionVisitor uintptr

func createCallbacks() {
	childVisitor, memberVisitor = newVisitors()
	inclusionVisitor = purego.NewCallback(collectInclusion)
}

// A Filter says, for each kind of cursor, whether a visit collects it and how it goes on.
type Filter [kindLimit]uint8

const (
	kindLimit                               = 1 << 10
	visitBreak, visitContinue, visitRecurse = 0, 1, 2
	collect                                 = 4
)

func newFilter(test func(CursorKind) bool, passes, fails uint8) *Filter {
	var filter Filter
	for kind := range filter {
		if filter[kind] = fails; test(CursorKind(kind)) {
			filter[kind] = passes
		}
	}
	return &filter
}

// While takes the children before the first whose kind fails a test. Attributes
// come first, and then template parameters.
func While(test func(CursorKind) bool) *Filter {
	return newFilter(test, collect|visitContinue, visitBreak)
}

// AtAnyDepth takes the descendants of some kinds, each before those inside it.
func AtAnyDepth(kinds ...CursorKind) *Filter {
	return newFilter(func(k CursorKind) bool { return slices.Contains(kinds, k) }, collect|visitRecurse, visitRecurse)
}

var (
	allChildren      = While(func(CursorKind) bool { return true })
	onlyDeclarations = newFilter(CursorKind.IsDeclaration, collect|visitContinue, visitContinue)
	mentions         = AtAnyDepth(DeclRefExpr, MemberRefExpr, CallExpr)
)

// A visit is what a callback fills. It counts the cursors that have no room, too.
type visit struct {
	filter *Filter
	found  []Cursor
	count  int
}

// current is a global, so that C may hold its address.
var current = visit{found: make([]Cursor, 1<<10)}

// gather runs a visit, and runs it again if it found more than there was room for.
func gather[T Cursor | Type](over func(T, uintptr, uintptr) uint32, parent T, visitor uintptr, filter *Filter) []Cursor {
	for {
		current.filter, current.count = filter, 0
		over(parent, visitor, uintptr(unsafe.Pointer(&current)))
		if current.count <= len(current.found) {
			return append([]Cursor(nil), current.found[:current.count]...)
		}
		current.found = make([]Cursor, 2*current.count)
	}
}

// Children lists a cursor's direct children, as written in the source.
func (c Cursor) Children() []Cursor { return c.Select(allChildren) }

// Select lists the cursors inside c that a filter takes.
func (c Cursor) Select(filter *Filter) []Cursor {
	return gather(visitChildren, c, childVisitor, filter)
}

// Mentions lists the expressions, at any depth, that may name a function.
func (c Cursor) Mentions() []Cursor { return c.Select(mentions) }

// Fields lists a record's non-static data members, captures included.
func (t Type) Fields() []Cursor { return gather(visitFields, t, memberVisitor, allChildren) }

// Bases lists a record's direct base specifiers.
func (t Type) Bases() []Cursor { return gather(visitBases, t, memberVisitor, allChildren) }

// Methods lists a record's member functions, implicit ones too, but neither
// member templates nor their instantiations.
func (t Type) Methods() []Cursor { return gather(visitMethods, t, memberVisitor, allChildren) }

// Declarations lists the unit's own, and every function that it instantiated.
func (u *Unit) Declarations() []Cursor {
	if u.declarations == nil {
		u.declarations = u.Cursor().Select(onlyDeclarations)
	}
	return slices.Clone(u.declarations)
}
