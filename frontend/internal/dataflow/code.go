package dataflow

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// library says whose a function or a class is.
type library uint8

const (
	noLibrary library = iota
	syclLibrary
	// standardLibrary is that of C++, and whatever a system header declares for C.
	standardLibrary
)

// code answers questions on the functions and types of the host or of the device.
type code struct {
	unit      *frontend.Unit
	functions []*function
	// callOperators has the first defined operator() of each class.
	callOperators map[frontend.TypeID]frontend.FunctionID
	mattering     map[*frontend.Node]bool
	assigned      map[*frontend.Node][]*frontend.Node
}

type function struct {
	*frontend.Function
	id      frontend.FunctionID
	library library
	// class is the bare name of the class that declares it.
	class     string
	qualified string
	// entered is set once its body has run.
	entered bool
}

func newCode(u *frontend.Unit) *code {
	c := &code{
		unit: u, functions: make([]*function, len(u.Functions)), callOperators: map[frontend.TypeID]frontend.FunctionID{},
		mattering: map[*frontend.Node]bool{}, assigned: map[*frontend.Node][]*frontend.Node{},
	}
	for id := len(u.Functions) - 1; id > 0; id-- {
		if f := &u.Functions[id]; f.Name == "operator()" && f.Body != nil {
			c.callOperators[f.Class] = frontend.FunctionID(id)
		}
	}
	return c
}

func (c *code) function(id frontend.FunctionID) *function {
	if c.functions[id] == nil {
		f := &function{Function: c.unit.Function(id), id: id}
		f.library, f.qualified = c.libraryOf(f.Scope, f.Place), f.QualifiedName()
		if f.library == noLibrary && !f.Place.User && !slices.ContainsFunc(f.Scope, isNamed) {
			f.library = standardLibrary
		}
		if r := c.unit.Type(f.Class).Record; r != nil {
			f.class = r.Name
		}
		c.functions[id] = f
	}
	return c.functions[id]
}

func isNamed(e frontend.Enclosing) bool { return e.Kind != frontend.LinkageScope }

func (c *code) libraryOf(scope frontend.Scope, at frontend.Place) library {
	i := slices.IndexFunc(scope, isNamed)
	if i < 0 || at.User {
		return noLibrary
	}
	switch name := scope[i].Name; {
	case name == "std" || name == "__gnu_cxx":
		return standardLibrary
	case name == "sycl" || name == "cl" || name == "hipsycl" || name == "simsycl" || slices.Contains(c.unit.Headers.Roots, name):
		return syclLibrary
	}
	return noLibrary
}

// className is the bare name of a class of a library, and is empty for any other type.
func (c *code) className(t frontend.TypeID, of library) string {
	if r := c.unit.Type(t).Record; r != nil && c.libraryOf(r.Scope, r.Place) == of {
		return r.Name
	}
	return ""
}

// dimensions is the first number among a class's template arguments, or else 1.
func (c *code) dimensions(t frontend.TypeID) int64 {
	if r := c.unit.Type(t).Record; r != nil {
		for _, arg := range r.Args {
			if arg.Kind == frontend.IntegerArg {
				return min(max(arg.Value, 1), axes)
			}
		}
	}
	return 1
}

func (c *code) kind(t frontend.TypeID) frontend.TypeKind { return c.unit.Type(t).Kind }

func (c *code) isAggregate(t frontend.TypeID) bool {
	return c.kind(t) == frontend.Struct || c.kind(t) == frontend.Array
}

// size is in bytes. It is at least 1, as for the void that a pointer points to.
func (c *code) size(id frontend.TypeID) int64 {
	switch t := c.unit.Type(id); t.Kind {
	case frontend.Pointer, frontend.Reference:
		return pointerSize
	case frontend.Vector:
		return int64(t.Count) * c.size(t.Elem)
	default:
		return max(int64(t.Bits+7)/8, 1)
	}
}

// members visits a type and all that it holds by value, with their offsets, as far
// as visit returns true. One element stands for an array.
func (c *code) members(field frontend.Field, offset int64, visit func(frontend.Field, int64) bool) {
	if !visit(field, offset) {
		return
	}
	t := c.unit.Type(field.Type)
	if t.Kind == frontend.Array {
		field.Type = t.Elem
		c.members(field, offset, visit)
	} else if t.Record != nil {
		for i, base := range t.Record.Bases {
			field.Type = base
			c.members(field, offset+baseOffset(t.Record, i), visit)
		}
		for _, f := range t.Record.Fields {
			c.members(f, offset+int64(f.Offset/8), visit)
		}
	}
}

// leadsTo reports whether a type is one of some classes of SYCL's, or soon leads to one
// through pointers, members or the standard library's template arguments.
func (c *code) leadsTo(root frontend.TypeID, classes ...string) bool {
	const limit = 64
	for types, i := []frontend.TypeID{root}, 0; i < min(len(types), limit); i++ {
		t := c.unit.Type(types[i])
		switch name := c.className(types[i], syclLibrary); {
		case slices.Contains(classes, name):
			return true
		case t.Record == nil && t.Elem != 0:
			types = append(types, t.Elem)
		case t.Record != nil && name == "":
			types = append(types, t.Record.Bases...)
			for _, f := range t.Record.Fields {
				types = append(types, f.Type)
			}
			for _, arg := range t.Record.Args {
				types = append(types, arg.Type)
			}
		}
	}
	return false
}

// typeArg is a class's first template argument, such as a container's element, or zero.
func (c *code) typeArg(t frontend.TypeID) frontend.TypeID {
	if r := c.unit.Type(t).Record; r != nil && len(r.Args) > 0 {
		return r.Args[0].Type
	}
	return 0
}

func baseOffset(r *frontend.Record, i int) int64 {
	if r == nil || i >= len(r.BaseOffsets) {
		return 0
	}
	return int64(r.BaseOffsets[i] / 8)
}

// holdsCallThatMatters looks through the bodies of the functions that a node calls.
func (c *code) holdsCallThatMatters(root *frontend.Node, w interface{ matters(*function) bool }) bool {
	found, asked := c.mattering[root]
	if asked {
		return found
	}
	c.mattering[root] = false // for recursion
	root.Walk(func(n *frontend.Node) bool {
		if !found && n.Callee != 0 {
			f := c.function(n.Callee)
			found = w.matters(f) || f.library == noLibrary && f.Body != nil && c.holdsCallThatMatters(f.Body.Root, w)
		}
		return !found && n.Kind != frontend.DeadNode
	})
	c.mattering[root] = found
	return found
}

// assignedIn lists one mention of each variable that a loop assigns.
func (c *code) assignedIn(loop *frontend.Node) []*frontend.Node {
	variables, asked := c.assigned[loop]
	if asked {
		return variables
	}
	loop.Walk(func(n *frontend.Node) bool {
		if (n.Kind == frontend.StoreNode || n.Kind == frontend.UpdateNode) && n.Args[0].Kind == frontend.VariableNode &&
			!slices.ContainsFunc(variables, func(v *frontend.Node) bool { return v.Index == n.Args[0].Index }) {
			variables = append(variables, n.Args[0])
		}
		return true
	})
	c.assigned[loop] = variables
	return variables
}
