package lower

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// scope lowers the body of a branch or loop, which is a scope even without braces.
func (b *builder) scope(s libclang.Cursor) (n *node, leaves bool) {
	if !s.Valid() {
		return empty(), false
	}
	statements := b.collect(func() { leaves = b.statement(s) })
	if len(statements) == 1 && statements[0].Kind == frontend.BlockNode {
		return statements[0], leaves
	}
	return b.node(frontend.BlockNode, s, statements...), leaves
}

func (b *builder) ifStatement(s libclang.Cursor) (leaves bool) {
	parts := s.Control()
	b.statement(parts.Init)
	b.statement(parts.Variable)
	switch s.IfKind() {
	case libclang.IfConsteval:
		b.constevalBranch(parts.Body)
		return b.statement(parts.Else)
	case libclang.IfNotConsteval:
		b.constevalBranch(parts.Else)
		return b.statement(parts.Body)
	case libclang.IfConstexpr:
		value, constant := parts.Condition.Integer()
		if !constant {
			b.emit(b.unknown(parts.Condition, "the condition of an if constexpr"))
			break
		}
		if b.emitDiscarded(s, value != 0); value != 0 {
			return b.statement(parts.Body)
		}
		return b.statement(parts.Else)
	}
	// The prelude for AdaptiveCpp marks its branches on the target with these names.
	if name := cxx.Bare(parts.Condition); name.Kind == libclang.DeclRefExpr {
		switch name.Spelling() {
		case "__syclcheck_on_host":
			return b.statement(parts.Else)
		case "__syclcheck_on_one_vendor":
			b.emit(b.unknown(s, "a branch for one vendor's devices"))
			return false
		}
	}
	if value, constant := b.decides(parts.Condition, parts.Body, parts.Else); constant {
		if b.emitFolded(parts.Condition); value == 0 {
			b.skipBranch(parts.Body)
			return b.statement(parts.Else)
		}
		leaves = b.statement(parts.Body)
		b.skipBranch(parts.Else)
		return leaves
	}
	condition := b.fullValue(parts.Condition)
	then, thenLeaves := b.scope(parts.Body)
	otherwise, elseLeaves := b.scope(parts.Else)
	b.emit(b.node(frontend.IfNode, s, condition, then, otherwise))
	return thenLeaves && elseLeaves
}

// decides gives the value of a condition, if the compiler generates neither it nor
// the side that is not taken.
func (b *builder) decides(condition, then, otherwise libclang.Cursor) (value int64, constant bool) {
	value, constant = b.Condition(condition)
	dropped := then
	if value != 0 {
		dropped = otherwise
	}
	return value, constant && !hasLabel(condition) && !hasLabel(dropped)
}

func (b *builder) loop(s libclang.Cursor) {
	parts := s.Control()
	b.statement(parts.Init)
	for _, hidden := range parts.Range {
		b.statement(hidden)
	}
	condition, step := empty(), empty()
	lowerCondition := func() {
		if parts.Condition.Valid() {
			condition = b.fullValue(parts.Condition)
		}
	}
	if !parts.Variable.Valid() && s.Kind != libclang.DoStmt {
		lowerCondition()
	}
	body := b.block(parts.Body, func() {
		// The condition's variable is made anew, and destroyed, in each round.
		if parts.Variable.Valid() {
			b.statement(parts.Variable)
			leave := unwritten(frontend.BreakNode, 0, b.where(parts.Condition))
			b.emit(b.node(frontend.IfNode, parts.Condition, b.fullValue(parts.Condition), empty(), leave))
		}
		b.statement(parts.Element)
		b.statement(parts.Body)
	})
	if parts.Step.Valid() {
		step = b.fullExpression(func() *node { return b.operand(parts.Step) })
	}
	var flags frontend.NodeFlags
	if s.Kind == libclang.DoStmt {
		flags = frontend.TestsLast
		lowerCondition()
	}
	n := b.node(frontend.LoopNode, s, condition, body, step)
	n.Flags = flags
	b.emit(n)
}

func (b *builder) switchStatement(s libclang.Cursor) {
	parts := s.Control()
	b.statement(parts.Init)
	b.statement(parts.Variable)
	if value, constant := b.Condition(parts.Condition); constant && !hasLabel(parts.Condition) && parts.Body.Kind == libclang.CompoundStmt {
		statements := parts.Body.Children()
		if first, folds := takenCase(statements, value); folds {
			b.emitFolded(parts.Condition)
			b.emit(b.node(frontend.SwitchNode, s, b.caseValue(parts.Condition), b.block(parts.Body, func() { b.oneCase(statements, first) })))
			return
		}
	}
	value := b.fullValue(parts.Condition)
	statements := []libclang.Cursor{parts.Body}
	if parts.Body.Kind == libclang.CompoundStmt {
		statements = parts.Body.Children()
	}
	// Nothing before the first label runs.
	b.emit(b.node(frontend.SwitchNode, s, value, b.block(parts.Body, func() { b.sequenceAfter(true, statements) })))
}

// takenCase finds the statement at which a constant enters a switch, or -1. It
// declines, as the compiler does, when a label or a break is buried in another
// statement, or a declaration is jumped over.
func takenCase(statements []libclang.Cursor, value int64) (first int, folds bool) {
	first, fallback := -1, -1
	var bare []libclang.Cursor
	for i, s := range statements {
		for ; s.Kind == libclang.CaseStmt || s.Kind == libclang.DefaultStmt; s = cxx.Last(s) {
			if s.Kind == libclang.DefaultStmt {
				fallback = i
			} else if v, ok := s.Children()[0].Integer(); !ok || len(s.Children()) != 2 {
				return 0, false
			} else if v == value {
				first = i
			}
		}
		if bare = append(bare, s); hasLabel(s) {
			return 0, false
		}
	}
	if first < 0 {
		first = fallback
	}
	if first < 0 {
		return first, true
	}
	found, buried := firstBreak(bare[first:])
	declares := func(s libclang.Cursor) bool { return s.Kind == libclang.DeclStmt }
	return first, (!found || !buried) && !slices.ContainsFunc(bare[:first], declares)
}

// firstBreak looks for a break that leaves the switch around some statements. It is
// buried if anything but braces holds it.
func firstBreak(statements []libclang.Cursor) (found, buried bool) {
	for _, s := range statements {
		switch s.Kind {
		case libclang.BreakStmt:
			return true, false
		case libclang.SwitchStmt, libclang.WhileStmt, libclang.DoStmt, libclang.ForStmt, libclang.LambdaExpr:
		default:
			if found, buried = firstBreak(s.Children()); found {
				return true, buried || s.Kind != libclang.CompoundStmt
			}
		}
	}
	return false, false
}

func (b *builder) oneCase(statements []libclang.Cursor, first int) {
	running := false
	for i, s := range statements {
		if running = running || i == first; running {
			running = !b.statement(s)
		} else if s.Kind == libclang.DeclStmt {
			b.skip(s)
		} else {
			b.skipBranch(s)
		}
	}
}
