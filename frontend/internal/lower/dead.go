package lower

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/sema"
)

// This file keeps code that never runs. The compiler checks it all the same, and
// rejects a kernel for a fault in it.

// dead gives nil where such code is not kept.
func (b *builder) dead(at libclang.Cursor) *node {
	if !b.keepsDead {
		return nil
	}
	return b.node(frontend.DeadNode, at, b.block(at, func() { b.statement(at) }))
}

// after puts what is not generated, which may be nil, before a result.
func after(result *node, dead ...*node) *node {
	if dead = slices.DeleteFunc(dead, func(n *node) bool { return n == nil }); len(dead) > 0 {
		return around(frontend.SequenceNode, append(dead, result)...)
	}
	return result
}

func (b *builder) skipBranch(s libclang.Cursor) {
	if s.Valid() && b.keepsDead {
		b.emit(b.dead(s))
	}
}

func (b *builder) constevalBranch(s libclang.Cursor) {
	defer func(outer bool) { b.atCompileTime = outer }(b.atCompileTime)
	b.atCompileTime = true
	b.skipBranch(s)
}

// folded keeps an expression that the compiler evaluates. It gives nil if there is
// nothing to check.
func (b *builder) folded(e libclang.Cursor) *node {
	if !b.keepsDead {
		return nil
	}
	if _, isNumber := b.Constant(e); isNumber && !cxx.HasCall(e) {
		return b.hostNumber(e)
	}
	return b.dead(e)
}

func (b *builder) emitFolded(e libclang.Cursor) {
	if n := b.folded(e); n != nil {
		b.emit(n)
	}
}

// foldedOperands keeps what the compiler checks in a built-in that it evaluates.
func (b *builder) foldedOperands(call libclang.Cursor) (dead []*node) {
	name := call.Referenced().Spelling()
	if ignoresOperands(name) {
		return b.unevaluated(call)
	}
	if _, rejected := cxx.HostMath(name); rejected {
		dead = append(dead, b.node(frontend.DeadNode, call, b.builtinNode(call, name, nil)))
	}
	for _, argument := range call.Arguments() {
		if n := b.folded(argument); n != nil {
			dead = append(dead, n)
		}
	}
	return dead
}

// unchosen keeps what _Generic or __builtin_choose_expr passes over, if e is either.
func (b *builder) unchosen(e libclang.Cursor) (dead []*node) {
	generic := e.Kind == libclang.GenericSelectionExpr
	if !b.keepsDead || !generic && e.Class() != libclang.ChooseExpr {
		return nil
	}
	chosen := cxx.Wrapped(e)
	for i, operand := range e.Children() {
		// The first only decides.
		if operand.Kind.IsExpression() && operand.NodeID() != chosen.NodeID() && (i > 0 || b.isCheckedUnevaluated(operand)) {
			dead = append(dead, b.dead(operand))
		}
	}
	return dead
}

// unevaluated keeps those operands of sizeof and the like that icpx rejects.
func (b *builder) unevaluated(e libclang.Cursor) (dead []*node) {
	if !b.keepsDead {
		return nil
	}
	for _, operand := range e.Children() {
		if operand.Kind.IsExpression() && b.isCheckedUnevaluated(operand) {
			dead = append(dead, b.dead(operand))
		}
	}
	return dead
}

// mentionLambdas adds a dead call of each lambda that calls through a pointer, since
// icpx rejects that even if nothing calls the lambda.
func (b *builder) mentionLambdas() {
	if !b.keepsDead || b.ForHost {
		return
	}
	for _, lambda := range b.lambdas {
		operator := b.Class(lambda.ExpressionType()).MethodNamed("operator()")
		if !operator.Valid() || !cxx.Find(cxx.Last(lambda), sema.CallsThroughPointer).Valid() {
			continue
		}
		var operands []*node
		if !operator.IsStatic() && !operator.HasExplicitObject() {
			operands = append(operands, b.provided(lambda.ExpressionType(), "closure"))
		}
		for _, param := range operator.Type().Params() {
			operands = append(operands, b.provided(param, "argument"))
		}
		call := b.unwrittenCall(operator, operands...)
		call.Place = b.where(lambda)
		b.emit(b.node(frontend.DeadNode, lambda, call))
	}
}

// Even in an unevaluated operand, icpx sees a throw or an allocation, and makes its search.
func (b *builder) isCheckedUnevaluated(e libclang.Cursor) bool {
	return b.FailsSearch(e) || cxx.Find(e, func(c libclang.Cursor) bool {
		return c.Kind == libclang.ThrowExpr || c.Kind == libclang.NewExpr && len(c.Allocation().Placement) == 0
	}).Valid()
}
