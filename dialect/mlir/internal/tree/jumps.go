// Package tree answers the questions about a function's body that must be
// settled before any op is built: which statements are structured, and which
// variables need storage.
package tree

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// jumps is a set of the ways in which control enters or leaves a node, other
// than at its start and its end.
type jumps uint8

const (
	breaks jumps = 1 << iota
	continues
	cases
	// far stands for returns, gotos and labels, which no statement contains.
	far
)

// Shape knows which parts of a body have one entry and one exit, as the regions
// of the scf dialect must.
type Shape map[*frontend.Node]jumps

// NewShape reads a body.
func NewShape(root *frontend.Node) Shape {
	s := Shape{}
	s.read(root)
	return s
}

func (s Shape) read(n *frontend.Node) jumps {
	var found jumps
	for _, arg := range n.Args {
		found |= s.read(arg)
	}
	switch n.Kind {
	case frontend.DeadNode:
		found = 0
	case frontend.BreakNode:
		found |= breaks
	case frontend.ContinueNode:
		found |= continues
	case frontend.CaseNode, frontend.DefaultNode:
		found |= cases
	case frontend.ReturnNode, frontend.GotoNode, frontend.LabelNode:
		found |= far
	case frontend.LoopNode:
		found &^= breaks | continues
	case frontend.SwitchNode:
		found &^= breaks | cases
	default:
	}
	if found != 0 {
		s[n] = found
	}
	return found
}

// Closed reports whether no jump leads into or out of a node.
func (s Shape) Closed(n *frontend.Node) bool { return s[n] == 0 }

// Structured reports whether a loop ends only when its condition fails, and its
// body uses no variable of the condition's.
func (s Shape) Structured(loop *frontend.Node) bool {
	condition, body, step := loop.Args[0], loop.Args[1], loop.Args[2]
	declares := Contains(condition, func(n *frontend.Node) bool { return n.Kind == frontend.DeclareNode })
	return s[body]&^continues == 0 && s.Closed(condition) && s.Closed(step) && !declares
}

// DeclaringTest splits the body of a loop whose condition declares a variable. The
// front end starts such a body with the declaration, and a break if it is false.
func DeclaringTest(loop *frontend.Node) (test, rest *frontend.Node) {
	statements := loop.Args[1].Args
	end := 1 + slices.IndexFunc(statements, func(n *frontend.Node) bool {
		return n.Kind == frontend.IfNode && n.Args[2].Kind == frontend.BreakNode && n.Args[2].Has(frontend.Unwritten)
	})
	if end == 0 {
		return nil, nil
	}
	return &frontend.Node{Kind: frontend.SequenceNode, Args: statements[:end]}, &frontend.Node{Kind: frontend.BlockNode, Args: statements[end:]}
}

// Contains reports whether a node or one below it passes a test.
func Contains(n *frontend.Node, test func(*frontend.Node) bool) (found bool) {
	n.Walk(func(n *frontend.Node) bool {
		found = found || test(n)
		return !found
	})
	return found
}

// Cases lists the labels of a switch statement.
func Cases(statement *frontend.Node) (labels []*frontend.Node) {
	statement.Args[1].Walk(func(n *frontend.Node) bool {
		if n.Kind == frontend.CaseNode || n.Kind == frontend.DefaultNode {
			labels = append(labels, n)
		}
		return n.Kind != frontend.SwitchNode && n.Kind != frontend.DeadNode
	})
	return labels
}
