package tree

import "github.com/syclcheck/syclcheck/frontend"

// Overwritten marks the variables that something other than a call may change after
// they are initialised: an assignment to the variable or to a part of it, or one
// through a pointer, a reference or a capture. shown says which calls count as calls.
func Overwritten(u *frontend.Unit, body *frontend.Body, shown func(*frontend.Function) bool) []bool {
	marked := make([]bool, len(body.Variables))
	// exposed says that the storage which n denotes, or points to, may be written.
	var visit func(n *frontend.Node, exposed bool)
	visit = func(n *frontend.Node, exposed bool) {
		exposed = exposed && !n.Has(frontend.ReadOnly)
		if exposed && (n.Kind == frontend.VariableNode || n.Kind == frontend.TemporaryNode) && n.Index < len(marked) {
			marked[n.Index] = true
		}
		for i, arg := range n.Args {
			switch n.Kind {
			case frontend.DeadNode:
			case frontend.LoadNode, frontend.ReturnNode, frontend.IfNode, frontend.LoopNode:
				visit(arg, false)
			case frontend.BlockNode, frontend.SequenceNode:
				visit(arg, exposed && n.Type != 0 && i == len(n.Args)-1)
			case frontend.FieldNode, frontend.BaseNode, frontend.ElementNode, frontend.ViewNode, frontend.DereferenceNode,
				frontend.AddressNode, frontend.ConvertNode, frontend.BinaryNode, frontend.ChoiceNode, frontend.FullExpressionNode:
				visit(arg, exposed)
			case frontend.CallNode:
				if shown(u.Function(n.Callee)) {
					// The result may lead back to an argument.
					visit(arg, exposed && (n.Has(frontend.Object) || u.Type(n.Type).Kind == frontend.Pointer))
				} else {
					visit(arg, i == 0)
				}
			case frontend.ConstructNode:
				visit(arg, false)
			default:
				visit(arg, true)
			}
		}
	}
	visit(body.Root, false)
	return marked
}
