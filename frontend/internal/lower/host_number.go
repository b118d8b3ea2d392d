package lower

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// This file keeps the long double and 128-bit numbers that become no code, and that
// icpx rejects all the same.

// hostNumber keeps one that is folded away in e, or gives nil.
func (b *builder) hostNumber(e libclang.Cursor) *node {
	if !b.keepsDead || b.atCompileTime {
		return nil
	}
	return b.deadNumber(cxx.HostNumberIn(e))
}

// hostOperand keeps an operand of a binary operator, as in x = 1.5L, or gives nil.
func (b *builder) hostOperand(operator libclang.Cursor) *node {
	if !b.keepsDead || b.atCompileTime || b.ForHost {
		return nil
	}
	operand, number := cxx.HostNumberAt(operator)
	if !operand.Valid() || operand.ExpressionType().Kind == number.Kind {
		return nil // with no conversion, the body has the number already
	}
	return b.deadNumber(operand, number)
}

func (b *builder) deadNumber(at libclang.Cursor, number libclang.Type) *node {
	if !at.Valid() {
		return nil
	}
	n := b.node(frontend.BuiltinNode, at)
	n.Type = b.Type(number)
	return b.node(frontend.DeadNode, at, n)
}

// checkInstantiatedConstant keeps the type and the initialiser of a constant, which
// icpx forgives only outside templates.
func (b *builder) checkInstantiatedConstant(variable libclang.Cursor) {
	if !b.isUsersInstantiation() || b.isExplicitSpecialization() {
		return
	}
	b.checkType(variable)
	if n := b.hostNumber(variable.Initializer()); n != nil {
		b.emit(n)
	}
}

// emitWrittenNumber keeps what icpx rejects at c while it parses a template. The
// initialiser of a constant counts only if the constant's type is not known yet.
func (b *builder) emitWrittenNumber(c libclang.Cursor) {
	if c.Kind == libclang.VarDecl {
		t := cxx.ElementOf(c.DeclaredType())
		if cxx.IsHostNumber(t) && !c.IsConstexpr() {
			b.checkType(c)
		} else if init := c.Initializer(); init.Valid() && t.Kind.IsDependent() && (c.IsConstexpr() || c.DeclaredType().IsConst()) {
			cxx.Find(init, func(part libclang.Cursor) bool {
				b.emitWrittenNumber(part)
				return false
			})
		}
	} else if c.Kind.IsExpression() && !c.ExpressionType().Kind.IsDependent() {
		if n := b.deadNumber(cxx.HostNumberAt(c)); n != nil {
			b.emit(n)
		}
	}
}

// checkType declares a stand-in that never runs, so that a constant's type is checked
// as that of any local is.
func (b *builder) checkType(variable libclang.Cursor) {
	if b.keepsDead {
		n := b.node(frontend.DeclareNode, variable, empty(), empty())
		n.Index = b.newVariable(variable.Spelling(), b.Type(variable.DeclaredType()), n.Place)
		b.emit(b.node(frontend.DeadNode, variable, n))
	}
}
