package tree

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// Variables says how a body uses its variables.
type Variables struct {
	// Fixed marks the scalars that are initialised and then only read. Each can be
	// an SSA value, with no storage.
	Fixed []bool
	// Returned marks the locals that are built in the result's storage.
	Returned []bool
	// Counted holds the loops that fit scf.for. The counter of each is Fixed.
	Counted map[*frontend.Node]CountedLoop

	unit *frontend.Unit
	// escapes counts the mentions of each variable that do more than read it.
	escapes []int
}

// CountedLoop runs while a counter is less than a bound that does not change.
type CountedLoop struct {
	Counter int
	Bound   *frontend.Node
	Step    int64
}

// NewVariables reads a function's body.
func NewVariables(u *frontend.Unit, f *frontend.Function, shape Shape) *Variables {
	count := len(f.Body.Variables)
	v := &Variables{
		Fixed: make([]bool, count), Returned: make([]bool, count), Counted: map[*frontend.Node]CountedLoop{},
		unit: u, escapes: make([]int, count),
	}
	for i := range f.Params {
		v.Fixed[i] = true
	}
	v.read(f.Body.Root, false, u.Type(f.Result).Kind == frontend.Struct)
	initialized := slices.Clone(v.Fixed)
	for i, variable := range f.Body.Variables {
		kind := u.Type(variable.Type).Kind
		v.Fixed[i] = initialized[i] && v.escapes[i] == 0 && kind != frontend.Struct && kind != frontend.Array && kind != frontend.Reference
	}
	// Outer loops come first, so that their counters can bound the inner ones.
	f.Body.Root.Walk(func(n *frontend.Node) bool {
		if n.Kind == frontend.BlockNode && len(n.Args) > 1 {
			last := n.Args[len(n.Args)-1]
			if loop, ok := v.counted(last, shape); ok && initialized[loop.Counter] && declares(n, loop.Counter) &&
				u.Type(f.Body.Variables[loop.Counter].Type).Kind == frontend.Integer {
				v.Counted[last], v.Fixed[loop.Counter] = loop, true
			}
		}
		return true
	})
	return v
}

// read visits a node. loaded says that only its value is wanted.
func (v *Variables) read(n *frontend.Node, loaded, returnsRecord bool) {
	switch n.Kind {
	case frontend.DeadNode:
		return
	case frontend.VariableNode:
		if !loaded || n.Has(frontend.Volatile) {
			v.escapes[n.Index]++
		}
	case frontend.DeclareNode:
		v.Fixed[n.Index] = n.Args[0].Kind != frontend.EmptyNode
	case frontend.ReturnNode:
		if result := n.Args[0]; returnsRecord && result.Kind == frontend.VariableNode {
			v.Returned[result.Index] = true
		}
	default:
	}
	for i, arg := range n.Args {
		v.read(arg, n.Kind == frontend.LoadNode || loaded && n.Kind == frontend.ChoiceNode && i > 0, returnsRecord)
	}
}

// declares reports whether a variable's scope is the block itself.
func declares(block *frontend.Node, variable int) bool {
	return slices.ContainsFunc(block.Args, func(n *frontend.Node) bool {
		return n.Kind == frontend.DeclareNode && n.Index == variable || n.Kind == frontend.SequenceNode && declares(n, variable)
	})
}

func (v *Variables) counted(n *frontend.Node, shape Shape) (loop CountedLoop, ok bool) {
	if n.Kind != frontend.LoopNode || n.Has(frontend.TestsLast) || !shape.Structured(n) {
		return loop, false
	}
	test, step := n.Args[0], n.Args[2]
	if test.Kind != frontend.BinaryNode || test.Op != frontend.Less || test.Args[0].Kind != frontend.LoadNode ||
		step.Kind != frontend.UpdateNode || step.Op != frontend.Add {
		return loop, false
	}
	counter, amount := step.Args[0], step.Args[1]
	if tested := test.Args[0].Args[0]; counter.Kind != frontend.VariableNode || tested.Kind != frontend.VariableNode || tested.Index != counter.Index {
		return loop, false
	}
	// A counter that may wrap round can pass its bound and still be less than it.
	t := v.unit.Type(counter.Type)
	steady := amount.Int == 1 || amount.Int > 1 && !t.Unsigned && t.Bits >= 32 && amount.Type == counter.Type
	return CountedLoop{Counter: counter.Index, Bound: test.Args[1], Step: amount.Int},
		amount.Kind == frontend.ConstantNode && steady && v.escapes[counter.Index] == 1 && v.invariant(test.Args[1])
}

// invariant reports whether an expression has no effect, and one value wherever
// its variables are in scope.
func (v *Variables) invariant(n *frontend.Node) bool {
	switch n.Kind {
	case frontend.ConstantNode:
		return true
	case frontend.VariableNode:
		return v.Fixed[n.Index]
	case frontend.FieldNode:
		// Only its own body can change what a lambda has captured by copy.
		r := v.unit.Type(n.Args[0].Type).Record
		return n.Args[0].Kind == frontend.ThisNode && r.Closure && n.Has(frontend.ReadOnly) && !n.Has(frontend.Volatile) &&
			v.unit.Type(r.Fields[n.Index].Type).Kind != frontend.Reference
	case frontend.LoadNode, frontend.ConvertNode, frontend.UnaryNode, frontend.BinaryNode:
		return !slices.ContainsFunc(n.Args, func(arg *frontend.Node) bool { return !v.invariant(arg) })
	default:
		return false
	}
}
