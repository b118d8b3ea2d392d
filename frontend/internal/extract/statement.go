package extract

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// statement walks a statement, and reports whether control cannot pass its end.
func (b *body) statement(n *node) (leaves bool) {
	switch n.Kind {
	case libclang.CompoundStmt:
		b.block(func() { leaves = b.sequence(n.children(), false) })
	case libclang.IfStmt:
		b.block(func() { leaves = b.ifStatement(n) })
	case libclang.SwitchStmt:
		b.block(func() { b.switchStatement(n) })
	case libclang.ForRangeStmt:
		b.block(func() { b.rangeFor(n) })
	case libclang.ReturnStmt:
		b.returnStatement(n)
		return true
	case libclang.BreakStmt, libclang.ContinueStmt:
		return true
	case libclang.CaseStmt, libclang.DefaultStmt, libclang.LabelStmt:
		children := n.children() // a case's value comes first, and is no code
		return len(children) > 0 && b.statement(children[len(children)-1])
	case libclang.VarDecl, libclang.UnexposedDecl:
		b.declare(n.Cursor)
	case libclang.DeclStmt:
		b.sequence(n.children(), false)
	default:
		b.otherStatement(n)
	}
	return leaves
}

func (b *body) otherStatement(n *node) {
	switch {
	case n.Kind.IsExpression():
		b.fullExpression(func() { b.expression(n) })
	case n.Kind.IsStatement():
		if n.Kind == libclang.TryStmt {
			b.hazard(frontend.Try, "", n.Cursor)
		}
		b.block(func() {
			for _, child := range loopOrder(n) {
				b.statement(child)
			}
		})
	}
}

// loopOrder puts a full for loop's increment after its body.
func loopOrder(n *node) []*node {
	children := n.children()
	if n.Kind == libclang.ForStmt && len(children) == 4 && children[2].Kind.IsExpression() {
		return []*node{children[0], children[1], children[3], children[2]}
	}
	return children
}

func isLabel(n *node) bool {
	return n.Kind == libclang.LabelStmt || n.Kind == libclang.CaseStmt || n.Kind == libclang.DefaultStmt
}

// hasLabel reports whether a jump from outside can enter a statement.
func hasLabel(n *node) bool {
	if n.Kind == libclang.SwitchStmt {
		return n.find(func(n *node) bool { return n.Kind == libclang.LabelStmt }) != nil
	}
	return isLabel(n) || n.Kind.IsStatement() && slices.ContainsFunc(n.children(), hasLabel)
}

// sequence walks statements in order. What follows a jump is not generated.
func (b *body) sequence(statements []*node, left bool) bool {
	for _, s := range statements {
		if left && !hasLabel(s) {
			b.reserve(s)
			b.skip(s)
		} else {
			left = b.statement(s)
		}
	}
	return left
}

// reserve notes the room that a declaration gets even after a jump.
func (b *body) reserve(s *node) {
	if s.Kind == libclang.DeclStmt {
		for _, variable := range s.children() {
			if variable.Kind == libclang.VarDecl && !variable.HasGlobalStorage() {
				b.use(variable.typ(), frontend.InVariable, variable.Cursor, true)
			}
		}
	}
}

func (b *body) skip(s *node) {
	b.unreachable(func() { b.block(func() { b.statement(s) }) })
}

// splitHeader separates an init-statement and a condition variable from the rest.
func splitHeader(children []*node) (header, rest []*node) {
	i := 0
	for i < len(children) && !children[i].Kind.IsExpression() && children[i].Kind != libclang.CompoundStmt {
		i++
	}
	return children[:i], children[i:]
}

func (b *body) ifStatement(n *node) (leaves bool) {
	header, rest := splitHeader(n.children())
	b.sequence(header, false)
	if len(rest) > 0 && rest[0].Kind == libclang.CompoundStmt { // if consteval
		runtime := 1
		if b.tokenAt(n.Start(), 1) != "consteval" {
			runtime = 0
		}
		return runtime < len(rest) && b.statement(rest[runtime])
	}
	if b.startsWithExpressionStatement(rest) {
		b.statement(rest[0])
		rest = rest[1:]
	}
	if len(rest) < 2 {
		return b.sequence(rest, false)
	}
	condition, branches := rest[0], rest[1:]
	value, constant := condition.Integer()
	discards := constant && b.tokenAt(n.Start(), 1) == "constexpr"
	if constant && !discards {
		value, constant = b.condition(condition)
	}
	if !constant || !discards && slices.ContainsFunc(branches, hasLabel) {
		b.statement(condition)
		leaves = len(branches) == 2
		for _, branch := range branches {
			leaves = b.statement(branch) && leaves
		}
		return leaves
	}
	for i, branch := range branches {
		if (i == 0) == (value != 0) {
			leaves = b.statement(branch)
		} else if !discards {
			b.skip(branch)
		}
	}
	return leaves
}

// startsWithExpressionStatement tells "if (a; b) c" from "if (a) b; else c".
func (b *body) startsWithExpressionStatement(rest []*node) bool {
	if len(rest) != 3 || !rest[1].Kind.IsExpression() || rest[1].typ().Kind != libclang.BoolType {
		return len(rest) == 4
	}
	return rest[0].typ().Kind != libclang.BoolType || b.tokenAt(rest[0].End(), 0) == ";"
}

func (b *body) switchStatement(n *node) {
	header, rest := splitHeader(n.children())
	b.sequence(header, false)
	if len(rest) == 2 && rest[1].Kind == libclang.CompoundStmt {
		if value, constant := b.condition(rest[0]); constant && b.constantSwitch(rest[1].children(), value) {
			return
		}
	}
	for _, s := range rest {
		b.statement(s)
	}
}

// constantSwitch walks the one case that is taken. It declines, as the compiler
// does, when a label or a break is buried in another statement.
func (b *body) constantSwitch(statements []*node, value int64) bool {
	match, fallback := -1, -1
	for i, s := range statements {
		for ; s.Kind == libclang.CaseStmt || s.Kind == libclang.DefaultStmt; s = s.children()[len(s.children())-1] {
			if s.Kind == libclang.DefaultStmt {
				fallback = i
			} else if v, ok := s.children()[0].Integer(); !ok || len(s.children()) != 2 {
				return false
			} else if v == value {
				match = i
			}
		}
		breaks := s.find(func(n *node) bool { return n.Kind == libclang.BreakStmt }) != nil
		if hasLabel(s) || breaks && s.Kind == libclang.IfStmt {
			return false
		}
	}
	if match < 0 {
		match = fallback
	}
	running := false
	for i, s := range statements {
		if running = running || i == match; running {
			running = !b.statement(s)
		} else {
			b.skip(s)
		}
	}
	return true
}

// declare walks a local variable, once.
func (b *body) declare(variable libclang.Cursor) {
	t := variable.Type()
	if _, seen := b.variables[variable.ID()]; seen || t.Kind == libclang.InvalidType || variable.HasGlobalStorage() {
		return
	}
	b.use(t, frontend.InVariable, variable, true)
	b.noteHostOnlyArray(variable, t)
	b.noteCleanupAttribute(variable)
	init := variable.Initializer()
	if init.Valid() && nonReference(t).IsConst() && hasSpecifier(variable, "constexpr") {
		init = libclang.Cursor{}
	}
	b.variables[variable.ID()] = b.computed(t) // an initialiser may mention its own variable
	var object operand
	switch place := b.where(variable); {
	case !init.Valid():
		object = b.storage(nonReference(t), place)
	case t.Kind.IsReference():
		// Temporaries that a reference is bound to live as long as it does.
		outer := b.temporaries
		b.temporaries = nil
		object = b.expression(newNode(init))
		if object.Source == frontend.Computed && object.holder == nil {
			object = b.memberOf(object, 0, nonReference(t))
		}
		object = operand{Value: b.value(object, place)}
		b.scopes[len(b.scopes)-1] = append(b.scopes[len(b.scopes)-1], b.temporaries...)
		b.temporaries = outer
	default:
		n := newNode(init)
		b.foldLocal(n, t, func() {
			b.fullExpression(func() { object = b.initializeLocal(n, t, place) })
		})
	}
	b.variables[variable.ID()] = object
	b.destroyLater(&b.scopes[len(b.scopes)-1], t, object, variable)
	if variable.Kind == libclang.UnexposedDecl {
		b.bindTupleLike(variable, object)
	}
}
