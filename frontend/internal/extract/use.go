package extract

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// useKey keeps one use of a type for each line of the user's code, and one for
// each function of a library.
type useKey struct {
	typ      frontend.TypeID
	computed bool
	line     int
}

// use records that the code at a cursor mentions a type.
func (b *body) use(t libclang.Type, route frontend.Route, at libclang.Cursor, computed bool) {
	if computed {
		b.noteHostOnlyNumber(t, at)
	}
	if b.dead || t.Kind.IsInteger() || t.Kind == libclang.BoolType || t.Kind == libclang.FloatType {
		return
	}
	id := b.typeID(t)
	if !b.matters(id) {
		return
	}
	if _, seen := b.uses[useKey{id, computed, 0}]; seen && b.deferred == nil {
		return
	}
	use := frontend.Use{Type: id, Route: route, Place: b.where(at), Computed: computed}
	switch route {
	case frontend.InLiteral:
		use.Name = b.tokenAt(at.Location(), 0)
	case frontend.InVariable, frontend.InGlobal, frontend.InMemberAccess:
		use.Name = at.Spelling()
	}
	b.addUse(use)
}

func (b *body) noteHostOnlyNumber(t libclang.Type, at libclang.Cursor) {
	switch t.Kind {
	case libclang.LongDoubleType:
		b.hazard(frontend.LongDouble, "", at)
	case libclang.Int128Type, libclang.UInt128Type:
		b.hazard(frontend.WideNumber, "__int128", at)
	case libclang.Float128Type:
		b.hazard(frontend.WideNumber, "__float128", at)
	}
}

// noteHostOnlyArray looks at each dimension of a local variable.
func (b *body) noteHostOnlyArray(variable libclang.Cursor, t libclang.Type) {
	for ; t.Kind.IsArray(); t = t.Element() {
		if t.Kind == libclang.VariableArrayType {
			b.hazard(frontend.VariableLengthArray, variable.Spelling(), variable)
		} else if t.Kind == libclang.ConstantArrayType && t.Count() == 0 {
			b.hazard(frontend.ZeroLengthArray, variable.Spelling(), variable)
		}
	}
}

func (b *body) addUse(use frontend.Use) {
	if b.dead || !b.matters(use.Type) {
		return
	}
	if b.deferred != nil {
		*b.deferred = append(*b.deferred, use)
		return
	}
	key := useKey{typ: use.Type, computed: use.Computed}
	if use.Place.User {
		key.line = use.Place.Line
	}
	i, seen := b.uses[key]
	if !seen {
		b.uses[key] = len(b.fn.Uses)
		b.fn.Uses = append(b.fn.Uses, use)
	} else if telling(use.Route) > telling(b.fn.Uses[i].Route) {
		b.fn.Uses[i] = use
	}
}

// telling ranks the uses on one line by how well each explains the type.
func telling(route frontend.Route) int {
	switch route {
	case frontend.InVariable:
		return 3
	case frontend.InLiteral:
		return 2
	case frontend.InExpression, frontend.InConversion:
		return 0
	}
	return 1
}

// matters leaves out the types that can lead to no record and to no aspect.
func (x *extractor) matters(id frontend.TypeID) bool {
	switch t := x.unit.Type(id); t.Kind {
	case frontend.Struct, frontend.Signature:
		return true
	case frontend.Float:
		return t.Bits != 32
	case frontend.Array, frontend.Vector, frontend.Complex:
		return x.matters(t.Elem)
	case frontend.Pointer, frontend.Reference:
		return x.unit.Type(t.Elem).Kind != frontend.Float && x.matters(t.Elem)
	}
	return false
}

// sizeofOperand records the operand of sizeof or alignof, which is named but
// never evaluated.
func (b *body) sizeofOperand(n *node) {
	if n.typ().Kind == libclang.BoolType { // noexcept
		return
	}
	named := false
	for _, child := range n.children() {
		switch target := child.Referenced(); {
		case child.Kind == libclang.TypeRef, child.Kind.IsExpression():
			named = named || child.Kind == libclang.TypeRef || !isArithmetic(child.typ())
			b.use(child.typ(), frontend.InSizeof, child.Cursor, false)
		case target.Kind == libclang.ClassTemplate:
			named = true
			b.addUse(frontend.Use{Type: b.someSpecialisation(target), Route: frontend.InSizeof, Place: b.where(child.Cursor)})
		}
	}
	if named || !b.fn.Place.User {
		return
	}
	// libclang shows nothing for a substituted template parameter.
	if t, ok := substituted(b.cursor, b.tokenAt(n.Start(), 2)); ok {
		b.use(t, frontend.InSizeof, n.Cursor, false)
	}
}
