package tree

import (
	"errors"
	"fmt"

	"github.com/syclcheck/syclcheck/frontend"
)

// arity is the least number of arguments that a node of each kind has.
var arity = map[frontend.NodeKind]int{
	frontend.DeclareNode: 2, frontend.CleanupNode: 1, frontend.IfNode: 3, frontend.LoopNode: 3, frontend.SwitchNode: 2,
	frontend.CaseNode: 2, frontend.ReturnNode: 1, frontend.TemporaryNode: 2, frontend.FieldNode: 1, frontend.BaseNode: 1,
	frontend.ElementNode: 2, frontend.DereferenceNode: 1, frontend.ViewNode: 1, frontend.LoadNode: 1, frontend.AddressNode: 1,
	frontend.StoreNode: 2, frontend.UpdateNode: 2, frontend.UnaryNode: 1, frontend.BinaryNode: 2, frontend.ConvertNode: 1,
	frontend.ChoiceNode: 3, frontend.FullExpressionNode: 1, frontend.IndirectCallNode: 1, frontend.InitializeNode: 2,
	frontend.EachElementNode: 2,
}

// Check rejects a body that lacks a part or refers to nothing, as facts built by
// hand can. The rest of this package takes a body that has passed.
func Check(u *frontend.Unit, f *frontend.Function) (err error) {
	if f.Body == nil || f.Body.Root == nil || len(f.Body.Variables) < len(f.Params) {
		return errors.New("the facts have no whole body")
	}
	f.Body.Root.Walk(func(n *frontend.Node) bool {
		if err == nil && n.Kind != frontend.DeadNode {
			if err = checkNode(u, f.Body, n); err != nil {
				err = fmt.Errorf("the node at %s %w", n.Place, err)
			}
		}
		return err == nil && n.Kind != frontend.DeadNode
	})
	return err
}

func checkNode(u *frontend.Unit, body *frontend.Body, n *frontend.Node) error {
	if len(n.Args) < arity[n.Kind] {
		return fmt.Errorf("has %d of its %d parts", len(n.Args), arity[n.Kind])
	}
	within := func(what string, index, first, count int) error {
		if index < first || index >= count {
			return fmt.Errorf("refers to no %s %d", what, index)
		}
		return nil
	}
	switch n.Kind {
	case frontend.VariableNode, frontend.DeclareNode, frontend.TemporaryNode:
		return within("variable", n.Index, 0, len(body.Variables))
	case frontend.EachElementNode:
		return errors.Join(within("variable", n.Index, 0, len(body.Variables)), within("variable", int(n.Int), 0, len(body.Variables)))
	case frontend.AggregateNode:
		if n.Has(frontend.Named) {
			return within("variable", int(n.Int), 0, len(body.Variables))
		}
		return nil
	case frontend.GlobalNode:
		return within("global", n.Index, 0, len(u.Globals))
	case frontend.CallNode, frontend.FunctionNode:
		return within("function", int(n.Callee), 1, len(u.Functions))
	case frontend.ConstructNode:
		return within("function", int(n.Callee), 0, len(u.Functions))
	case frontend.FieldNode, frontend.BaseNode:
		r := u.Type(n.Args[0].Type).Record
		switch {
		case r == nil:
			return errors.New("is a part of something that is not a class")
		case n.Kind == frontend.FieldNode:
			return within("field", n.Index, 0, len(r.Fields))
		default:
			return within("base", n.Index, 0, min(len(r.Bases), len(r.BaseOffsets)))
		}
	default:
		return nil
	}
}
