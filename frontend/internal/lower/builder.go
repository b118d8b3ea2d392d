package lower

import (
	"strconv"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

type node = frontend.Node

// A builder makes the body of one function.
type builder struct {
	*Lowerer
	function libclang.Cursor
	// owner is the class that the function is a member of, or nil.
	owner *cxx.Class
	place frontend.Place
	// keepsDead is false in the SYCL and standard libraries, whose unreachable code
	// is known to be harmless.
	keepsDead bool

	// atCompileTime is set in the branch of an if consteval, where the compiler checks
	// only the functions that are called, and the const globals.
	atCompileTime bool

	variables []frontend.Variable
	declared  map[uintptr]int
	statics   []static
	lambdas   []libclang.Cursor
	// assumed is Body.Assumed.
	assumed []*node
	// statements collects those of the innermost block.
	statements []*node
	// hasTemporaries is set once the present full-expression has one to destroy.
	hasTemporaries bool
	// near is the place of the innermost expression that has one. It stands in for
	// code that is written nowhere.
	near frontend.Place
	// user stands in for the place of library code that is run at the user's line,
	// such as a default argument.
	user *frontend.Place
	// shared maps the expressions that clang evaluates once and mentions again to
	// the variables that hold them.
	shared map[uintptr]int
	// filling is the aggregate that a default member initialiser's this refers to, and
	// list the innermost one that is being lowered.
	filling, list *node
	// position is the variable that counts an array's elements while they are copied.
	position int
}

func (l *Lowerer) newBuilder(function libclang.Cursor, place frontend.Place) *builder {
	return &builder{
		Lowerer: l, function: function, place: place, near: place, declared: map[uintptr]int{},
		keepsDead: place.User || !l.IsPlumbing(function),
	}
}

func (b *builder) finish(root *node) *frontend.Body {
	return &frontend.Body{Variables: b.variables, Root: root, Assumed: b.assumed}
}

func (b *builder) where(c libclang.Cursor) frontend.Place {
	place := b.Place(c)
	if place.File == "" {
		return b.near
	}
	if b.user != nil && !place.User && b.user.User {
		return *b.user
	}
	return place
}

// node makes one with no type.
func (b *builder) node(kind frontend.NodeKind, at libclang.Cursor, args ...*node) *node {
	return &node{Kind: kind, Args: args, Place: b.where(at)}
}

// result makes a node with an expression's type and category.
func (b *builder) result(kind frontend.NodeKind, e libclang.Cursor, args ...*node) *node {
	n := b.node(kind, e, args...)
	if t := e.ExpressionType(); e.IsObject() {
		b.makeObject(n, t)
	} else {
		n.Type = b.Type(t)
	}
	return n
}

func (b *builder) makeObject(n *node, t libclang.Type) *node {
	t = cxx.NonReference(t)
	n.Type = b.Type(t)
	n.Flags |= frontend.Object
	if t.IsQualified() {
		if t.IsConst() {
			n.Flags |= frontend.ReadOnly
		}
		if t.IsVolatile() {
			n.Flags |= frontend.Volatile
		}
	}
	return n
}

// unwritten makes a node that has no cursor.
func unwritten(kind frontend.NodeKind, t frontend.TypeID, place frontend.Place, args ...*node) *node {
	return &node{Kind: kind, Flags: frontend.Unwritten, Type: t, Place: place, Args: args}
}

func empty() *node { return &node{Kind: frontend.EmptyNode} }

// unknown stands for code that is not understood. What is inside it is still
// lowered where that can be done, so that its faults are found too.
func (b *builder) unknown(c libclang.Cursor, what string, operands ...*node) *node {
	n := b.node(frontend.UnknownNode, c, operands...)
	if c.Kind.IsExpression() {
		n = b.result(frontend.UnknownNode, c, operands...)
	}
	n.Text = what
	return n
}

func (b *builder) unrecognised(c libclang.Cursor) *node {
	what := "an expression of a kind that is not known"
	switch {
	case c.Kind == libclang.UnexposedStmt:
		what = "a statement of a kind that is not known"
	case c.Kind != libclang.UnexposedExpr:
		what = "a construct that clang calls " + strconv.Quote(c.Kind.Spelling())
	}
	return b.unknown(c, what)
}

func (b *builder) unsupported(kind frontend.HazardKind, name string, c libclang.Cursor, operands ...*node) *node {
	n := b.unknown(c, name, operands...)
	if n.Kind, n.Index = frontend.UnsupportedNode, int(kind); b.atCompileTime {
		n.Kind, n.Index = frontend.BuiltinNode, 0
	}
	return n
}

// variableOf gives a declaration its variable, once.
func (b *builder) variableOf(declaration libclang.Cursor) int {
	index, known := b.declared[declaration.DeclarationID()]
	if !known {
		index = b.newVariable(declaration.Spelling(), b.Type(declaration.DeclaredType()), b.where(declaration))
		b.declared[declaration.DeclarationID()] = index
		b.variables[index].Align = cxx.DeclaredAlignment(declaration)
	}
	return index
}

func (b *builder) newVariable(name string, t frontend.TypeID, place frontend.Place) int {
	b.variables = append(b.variables, frontend.Variable{Name: name, Type: t, Place: place})
	return len(b.variables) - 1
}

// mention is an unwritten use of a variable.
func (b *builder) mention(variable int, place frontend.Place) *node {
	t := b.variables[variable].Type
	if declared := b.unit.Type(t); declared.Kind == frontend.Reference {
		t = declared.Elem
	}
	n := unwritten(frontend.VariableNode, t, place)
	n.Index, n.Flags = variable, n.Flags|frontend.Object
	return n
}

func load(object *node) *node {
	return unwritten(frontend.LoadNode, object.Type, object.Place, object)
}

func (b *builder) emit(n *node) { b.statements = append(b.statements, n) }

// collect gives the statements that lower emits.
func (b *builder) collect(lower func()) []*node {
	outer := b.statements
	b.statements = nil
	lower()
	statements := b.statements
	b.statements = outer
	return statements
}

func (b *builder) block(at libclang.Cursor, lower func()) *node {
	return b.node(frontend.BlockNode, at, b.collect(lower)...)
}

// fullExpression marks where the temporaries that lower makes are destroyed.
func (b *builder) fullExpression(lower func() *node) *node {
	outer := b.hasTemporaries
	b.hasTemporaries = false
	n := lower()
	if b.hasTemporaries {
		n = around(frontend.FullExpressionNode, n)
	}
	b.hasTemporaries = outer
	return n
}

// around makes a node whose result is that of its last operand.
func around(kind frontend.NodeKind, operands ...*node) *node {
	last := operands[len(operands)-1]
	const category = frontend.Object | frontend.ReadOnly | frontend.Volatile
	return &node{Kind: kind, Args: operands, Type: last.Type, Flags: last.Flags & category, Place: last.Place}
}
