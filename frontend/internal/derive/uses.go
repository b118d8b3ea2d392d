package derive

import "github.com/syclcheck/syclcheck/frontend"

// useKey keeps one use of a type for each line of the user's code, and one for
// each function of a library.
type useKey struct {
	typ      frontend.TypeID
	computed bool
	line     int
}

// useFinder lists the types that live code mentions. A use is Computed where the
// compiler's code at -O0 has the type, which is what decides the aspects.
type useFinder struct {
	*Summarizer
	function *frontend.Function
	index    map[useKey]int
	// precomputed is set inside an initialiser that becomes no code.
	precomputed bool
}

func (s *Summarizer) findUses(f *frontend.Function, params []frontend.Place) {
	u := &useFinder{Summarizer: s, function: f, index: map[useKey]int{}}
	if f.Kind != frontend.KernelEntry {
		u.signature(params)
	}
	if f.Body != nil {
		u.visit(f.Body.Root)
	}
}

func (u *useFinder) signature(params []frontend.Place) {
	f := u.function
	for i, place := range params {
		u.add(f.Params[i], frontend.InSignature, place, "", true)
	}
	u.add(f.Result, frontend.InSignature, f.Place, "", true)
	if !f.HasObject() {
		return
	}
	if owner := u.unit.Type(f.Class).Record; !owner.Closure {
		u.add(f.Class, frontend.InSignature, f.Place, "", false)
	} else {
		for _, capture := range owner.Fields {
			u.add(capture.Type, frontend.InCapture, capture.Place, capture.Name, false)
		}
	}
}

func (u *useFinder) visit(n *node) {
	switch n.Kind {
	case frontend.DeadNode:
		return
	case frontend.DeclareNode:
		u.declaration(n)
		return
	case frontend.FieldNode:
		if u.fieldOfGlobal(n) {
			return
		}
	}
	// A wrapper's own code is described by the TypeNodes beside it.
	if u.function.Kind == frontend.KernelEntry && n.Has(frontend.Unwritten) && n.Kind != frontend.BlockNode {
		return
	}
	for _, arg := range n.Args {
		u.visit(arg)
	}
	u.own(n)
}

func (u *useFinder) declaration(n *node) {
	if v := u.function.Body.Variables[n.Index]; !n.Has(frontend.Unwritten) {
		u.add(v.Type, frontend.InVariable, n.Place, v.Name, true)
	}
	outer := u.precomputed
	u.precomputed = outer || n.Has(frontend.Precomputed)
	u.visit(n.Args[0])
	u.precomputed = outer
}

// fieldOfGlobal handles "global.a.b". Its address is a constant, which shows the
// global's type only at offset 0.
func (u *useFinder) fieldOfGlobal(n *node) bool {
	offset, whole := 0, n
	for ; whole.Kind == frontend.FieldNode; whole = whole.Args[0] {
		offset += u.unit.Type(whole.Args[0].Type).Record.Fields[whole.Index].Offset
	}
	if whole.Kind != frontend.GlobalNode {
		return false
	}
	u.add(whole.Type, frontend.InGlobal, whole.Place, whole.Text, offset == 0)
	u.add(n.Type, frontend.InExpression, n.Place, "", false)
	return true
}

// own adds the uses of a node apart from those of its operands.
func (u *useFinder) own(n *node) {
	laidOut := func(t frontend.TypeID) { u.add(t, frontend.InExpression, n.Place, "", true) }
	route, name := frontend.InExpression, ""
	switch n.Kind {
	case frontend.TypeNode:
		u.add(n.Type, frontend.Route(n.Index), n.Place, n.Text, n.Has(frontend.Object))
		return
	case frontend.ThisNode, frontend.FunctionNode:
		return
	case frontend.ConstantNode:
		if n.Text != "" {
			route, name = frontend.InLiteral, n.Text
		}
	case frontend.LoadNode, frontend.ConvertNode, frontend.ViewNode:
		route = frontend.InConversion
	case frontend.GlobalNode:
		u.add(n.Type, frontend.InGlobal, n.Place, n.Text, true)
	case frontend.FieldNode:
		// A union's member is reached without naming the union's layout. A capture
		// is part of the closure, which is laid out where it is made.
		if holder := u.unit.Type(n.Args[0].Type).Record; !holder.Closure {
			u.add(n.Args[0].Type, frontend.InMemberAccess, n.Place, holder.Fields[n.Index].Name, !holder.Union)
		}
	case frontend.AddressNode:
		if u.kindOf(n.Args[0].Type) == frontend.Array && u.unit.Type(n.Type).Elem != n.Args[0].Type {
			laidOut(n.Args[0].Type)
		}
	case frontend.ElementNode:
		if u.kindOf(n.Args[0].Type) == frontend.Array {
			laidOut(n.Args[0].Type)
		}
		laidOut(n.Type)
	case frontend.BinaryNode, frontend.UpdateNode:
		if u.kindOf(n.Type) == frontend.Pointer {
			laidOut(u.unit.Type(n.Type).Elem)
		}
	case frontend.TemporaryNode:
		laidOut(n.Type)
	case frontend.ConstructNode, frontend.AggregateNode, frontend.CallNode:
		if !n.Has(frontend.Object) && u.kindOf(u.element(n.Type)) == frontend.Struct {
			laidOut(n.Type)
		}
	}
	u.add(n.Type, route, n.Place, name, u.isValue(n))
}

func (u *useFinder) add(t frontend.TypeID, route frontend.Route, place frontend.Place, name string, computed bool) {
	if !u.matters(t) {
		return
	}
	use := frontend.Use{Type: t, Route: route, Place: place, Name: name, Computed: computed && !u.precomputed}
	key := useKey{typ: t, computed: use.Computed}
	if place.User {
		key.line = place.Line
	}
	if i, seen := u.index[key]; !seen {
		u.index[key] = len(u.function.Uses)
		u.function.Uses = append(u.function.Uses, use)
	} else if place.User && telling(route) > telling(u.function.Uses[i].Route) {
		u.function.Uses[i] = use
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
func (s *Summarizer) matters(id frontend.TypeID) bool {
	switch t := s.unit.Type(id); t.Kind {
	case frontend.Struct, frontend.Signature:
		return true
	case frontend.Float:
		return t.Bits != 32
	case frontend.Array, frontend.Vector, frontend.Complex:
		return s.matters(t.Elem)
	case frontend.Pointer, frontend.Reference:
		return s.kindOf(t.Elem) != frontend.Float && s.matters(t.Elem)
	}
	return false
}
