package extract

import "github.com/syclcheck/syclcheck/frontend/internal/libclang"

// node is a cursor with the answers about it that are asked for more than once.
type node struct {
	libclang.Cursor
	kids       []*node
	cachedType libclang.Type
	haveKids   bool
	haveType   bool
	varies     bool // as a condition
	folds      answer
}

type answer uint8

const (
	notAsked answer = iota
	yes
	no
)

func newNode(c libclang.Cursor) *node { return &node{Cursor: c} }

func (n *node) typ() libclang.Type {
	if !n.haveType {
		n.cachedType, n.haveType = n.Type(), true
	}
	return n.cachedType
}

func (n *node) children() []*node {
	if !n.haveKids {
		n.kids, n.haveKids = newNodes(n.Children()), true
	}
	return n.kids
}

func newNodes(cursors []libclang.Cursor) []*node {
	nodes, pointers := make([]node, len(cursors)), make([]*node, len(cursors))
	for i, c := range cursors {
		nodes[i].Cursor = c
		pointers[i] = &nodes[i]
	}
	return pointers
}

// operands lists the children that are evaluated. A cast's other children are
// part of its type, such as the expression in a decltype.
func (n *node) operands() []*node {
	var operands []*node
	for _, child := range n.children() {
		if child.Kind.IsExpression() {
			operands = append(operands, child)
		}
	}
	if n.isCast() && len(operands) > 1 {
		return operands[len(operands)-1:]
	}
	return operands
}

func (n *node) isCast() bool {
	switch n.Kind {
	case libclang.CStyleCastExpr, libclang.StaticCastExpr, libclang.DynamicCastExpr, libclang.ReinterpretCastExpr,
		libclang.ConstCastExpr, libclang.FunctionalCastExpr, libclang.CompoundLiteralExpr, libclang.BuiltinBitCastExpr:
		return true
	}
	return false
}

// isPlaceholder holds for what clang puts where an expression was left out.
func (n *node) isPlaceholder() bool {
	return n.Kind == libclang.UnexposedExpr && len(n.children()) == 0
}

// inner is the one expression that parentheses, an implicit conversion or a
// substituted template parameter wraps, or nil.
func (n *node) inner() *node {
	wraps := n.Kind == libclang.ParenExpr || n.Kind == libclang.UnexposedExpr ||
		n.Kind == libclang.DeclRefExpr && isSubstitution(n.Referenced())
	if wraps {
		if operands := n.operands(); len(operands) == 1 {
			return operands[0]
		}
	}
	return nil
}

func isSubstitution(target libclang.Cursor) bool {
	return !target.Valid() || target.Kind == libclang.NonTypeTemplateParameter
}

// bare takes off everything that inner does.
func (n *node) bare() *node {
	for inner := n.inner(); inner != nil; inner = n.inner() {
		n = inner
	}
	return n
}

// find gives the first node, this one included, that passes a test.
func (n *node) find(test func(*node) bool) *node {
	if test(n) {
		return n
	}
	for _, child := range n.children() {
		if found := child.find(test); found != nil {
			return found
		}
	}
	return nil
}
