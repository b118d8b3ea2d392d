package extract

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// expression walks an expression whose result, if it is an object, is temporary.
func (b *body) expression(n *node) operand { return b.initialize(n, nil) }

// initialize walks an expression. If it makes an object and into is set, that
// is where the object is made, and destroying it is the caller's business.
func (b *body) initialize(n *node, into *operand) operand {
	if b.isConstant(n) {
		b.constant(n)
		return b.computed(n.typ())
	}
	result := b.evaluate(n, into)
	if t := n.typ(); t.Kind != libclang.FunctionProtoType {
		route := frontend.InExpression
		if n.Kind == libclang.UnexposedExpr || n.isCast() {
			route = frontend.InConversion
		}
		b.use(t, route, n.Cursor, computesNumber(n))
	}
	return result
}

// constant records what is left of a folded expression: its own type, and the
// operands of any sizeof.
func (b *body) constant(n *node) {
	b.sizeofOperands(n)
	if !n.typ().Kind.IsFloat() {
		return
	}
	literal := n.find(func(inner *node) bool {
		return inner.Kind == libclang.FloatingLiteral && sameType(inner.typ(), n.typ())
	})
	if literal != nil {
		b.use(n.typ(), frontend.InLiteral, literal.Cursor, true)
	} else {
		b.use(n.typ(), frontend.InExpression, n.Cursor, true)
	}
}

func (b *body) sizeofOperands(n *node) {
	n.find(func(inner *node) bool {
		if inner.Kind == libclang.UnaryExpr {
			b.sizeofOperand(inner)
		}
		return false
	})
}

// computesNumber tells a number that is loaded, stored or worked out from one
// that is only referred to. Records count where they are laid out instead.
func computesNumber(n *node) bool {
	t := n.typ()
	if t.Kind == libclang.RecordType || t.Kind.IsArray() {
		return false
	}
	switch n.Kind {
	case libclang.DeclRefExpr, libclang.MemberRefExpr, libclang.ParenExpr, libclang.ConditionalOperator:
		return false
	case libclang.UnaryOperator:
		return n.UnaryOp() != libclang.OpDeref
	case libclang.CallExpr:
		return !n.Referenced().ResultType().Kind.IsReference()
	}
	// A const one is an lvalue that gained the qualifier, or a converted temporary.
	return !t.IsConst() || n.inner() != nil && !sameType(n.inner().typ(), t)
}

func (b *body) evaluate(n *node, into *operand) operand {
	switch n.Kind {
	case libclang.CallExpr:
		return b.callExpression(n, into)
	case libclang.DeclRefExpr:
		if inner := n.inner(); inner != nil {
			return b.expression(inner)
		}
		return b.name(n)
	case libclang.MemberRefExpr:
		return b.member(n)
	case libclang.ThisExpr:
		return operand{Value: frontend.Value{Source: frontend.This, Type: b.typeID(n.typ())}}
	case libclang.InitListExpr, libclang.ParenListInitExpr:
		return b.braces(n, into)
	case libclang.LambdaExpr:
		return b.lambda(n, into)
	case libclang.ConditionalOperator:
		return b.conditional(n, into)
	case libclang.UnexposedExpr:
		if len(n.children()) == 3 && b.tokenAt(n.Start(), 0) == "__builtin_choose_expr" {
			return b.conditional(n, into)
		}
	case libclang.BinaryOperator, libclang.CompoundAssignOperator:
		return b.binary(n, into)
	case libclang.UnaryOperator:
		return b.unary(n)
	case libclang.ArraySubscriptExpr:
		b.use(n.typ(), frontend.InExpression, n.Cursor, true)
		return b.memberOf(b.all(n), 0, n.typ())
	case libclang.NewExpr:
		b.newExpression(n)
		return b.computed(n.typ())
	case libclang.DeleteExpr:
		pointer := n.operands()[0]
		b.destroyLater(&b.temporaries, pointer.typ().Pointee(), b.pointee(b.expression(pointer), pointer.typ()), n.Cursor)
		return operand{}
	case libclang.TypeidExpr:
		b.hazard(frontend.RTTI, "typeid", n.Cursor)
		return b.computed(n.typ())
	case libclang.DynamicCastExpr:
		b.hazard(frontend.RTTI, "dynamic_cast", n.Cursor)
	case libclang.ThrowExpr:
		b.hazard(frontend.Throw, "", n.Cursor)
		if !b.fn.Place.User {
			return operand{}
		}
		// What builds the exception is part of the same fault.
		hazards, steps := len(b.fn.Hazards), len(b.fn.Steps)
		b.unreachable(func() { b.all(n) })
		b.fn.Hazards, b.fn.Steps = b.fn.Hazards[:hazards], b.fn.Steps[:steps]
		return operand{}
	}
	if operands := n.operands(); len(operands) == 1 && (n.isCast() || n.inner() != nil) {
		return b.conversion(n, operands[0], into)
	}
	b.all(n)
	return b.computed(n.typ())
}

// all walks every child, and gives the first one's value.
func (b *body) all(n *node) (first operand) {
	for i, child := range n.children() {
		if child.Kind.IsStatement() {
			b.statement(child)
		} else if child.Kind.IsExpression() {
			if value := b.expression(child); i == 0 {
				first = value
			}
		}
	}
	return first
}

// conversion keeps the operand's identity when the conversion changes no bits,
// and its class when it is only viewed as a base.
func (b *body) conversion(n, inner *node, into *operand) operand {
	from, to := inner.typ(), n.typ()
	if sameType(from, to) {
		return b.initialize(inner, into)
	}
	value := b.expression(inner)
	sameWidth := (from.Kind.IsInteger() || from.Kind == libclang.EnumType) && to.Kind.IsInteger() && from.Bits() == to.Bits()
	samePointee := from.Kind == libclang.PointerType && to.Kind == from.Kind &&
		(sameType(from.Pointee(), to.Pointee()) || b.derivesFrom(from.Pointee(), to.Pointee()))
	if sameWidth || samePointee || b.derivesFrom(from, to) {
		return value
	}
	if from.Kind.IsArray() {
		b.use(from, frontend.InExpression, n.Cursor, true)
	}
	return b.computed(to)
}

// name walks a mention of a variable or a function.
func (b *body) name(n *node) operand {
	target := n.Referenced()
	if target.Kind.IsFunction() {
		if !b.dead {
			b.fn.Addressed = append(b.fn.Addressed, frontend.Address{Function: b.function(target), Place: b.where(n.Cursor)})
		}
		return b.computed(n.typ())
	}
	if !isVariable(target) && target.Kind != libclang.ParmDecl {
		return b.computed(n.typ())
	}
	if value, ok := b.variables[target.ID()]; ok {
		return value
	}
	if target.HasGlobalStorage() {
		b.global(target, n, true)
		return b.computed(n.typ())
	}
	if target.Kind == libclang.VarDecl && b.cursor.Valid() && target.Parent().ID() == b.cursor.ID() && !b.isCaptured(target) {
		b.declare(target) // libclang does not show the declarations in a range-for's header
		return b.variables[target.ID()]
	}
	if b.fn.HasObject() {
		return b.memberOf(b.this(), target.ID(), n.typ())
	}
	return b.computed(n.typ())
}

// isCaptured holds for an init-capture, which belongs to the lambda's own
// function but is made by the code around it.
func (b *body) isCaptured(variable libclang.Cursor) bool {
	if !b.fn.HasObject() {
		return false
	}
	owner := b.class(b.cursor.Parent().Type())
	return owner.closure && slices.ContainsFunc(owner.fields, func(f libclang.Cursor) bool {
		return f.Location().Spelled() == variable.Location().Spelled()
	})
}

// object walks what a member is named on, which may be an unwritten this.
func (b *body) object(member *node) (operand, libclang.Type) {
	for _, base := range member.operands() {
		t := base.typ()
		if t.Kind == libclang.RecordType {
			return b.expression(base), t
		}
		if t.Kind == libclang.PointerType {
			return b.pointee(b.expression(base), t), t.Pointee()
		}
	}
	owner := member.Referenced().Parent().Type()
	if b.fn.HasObject() && !b.class(b.cursor.Parent().Type()).closure {
		return b.this(), owner
	}
	return b.memberOf(b.this(), owner.ID(), owner), owner
}

// pointee is the object that a pointer's value points to.
func (b *body) pointee(pointer operand, t libclang.Type) operand {
	if pointer.Source == frontend.This && pointer.holder == nil {
		if b.class(b.cursor.Parent().Type()).closure {
			return b.memberOf(b.this(), t.Pointee().Unqualified().ID(), t.Pointee())
		}
		return b.this()
	}
	object := b.memberOf(pointer, indirect, t.Pointee())
	if written := b.unit.Type(pointer.Type); written.Kind == frontend.Pointer && written.Elem != 0 {
		object.Type = written.Elem // the derived class, if the pointer was converted
	}
	return object
}

func (b *body) member(n *node) operand {
	target := n.Referenced()
	if global, offset := fieldOfGlobal(n); global != nil {
		// Its address is a constant, which shows the global's type only at offset 0.
		b.global(global.Referenced(), global, offset == 0)
		return b.memberOf(b.computed(global.typ()), target.ID(), n.typ())
	}
	holder, t := b.object(n)
	if target.Kind != libclang.FieldDecl {
		return b.name(n)
	}
	// A union's member is reached without naming the union's layout.
	b.use(t, frontend.InMemberAccess, n.Cursor, !b.class(t).union)
	return b.memberOf(holder, target.ID(), n.typ())
}

func (b *body) conditional(n *node, into *operand) operand {
	operands := n.operands()
	if len(operands) != 3 {
		b.all(n)
		return b.computed(n.typ())
	}
	value, constant := b.condition(operands[0])
	if !constant {
		b.expression(operands[0])
		b.initialize(operands[1], into)
		b.initialize(operands[2], into)
		return orComputed(into, b.computed(n.typ()))
	}
	taken, other := operands[1], operands[2]
	if value == 0 {
		taken, other = other, taken
	}
	b.unreachable(func() { b.expression(other) })
	return b.initialize(taken, into)
}

func orComputed(into *operand, computed operand) operand {
	if into != nil && into.Source != frontend.Computed {
		return *into
	}
	return computed
}

func (b *body) binary(n *node, into *operand) operand {
	operands := n.operands()
	if len(operands) != 2 {
		b.all(n)
		return b.computed(n.typ())
	}
	left, right := operands[0], operands[1]
	op := n.BinaryOp()
	b.notePromotion(op, left, right)
	b.noteDivision(op, right)
	if t := n.typ(); t.Kind == libclang.PointerType && op != libclang.OpAssign && op != libclang.OpComma {
		b.use(t.Pointee(), frontend.InExpression, n.Cursor, true)
	}
	switch {
	case op == libclang.OpComma:
		b.expression(left)
		return b.initialize(right, into)
	case op >= libclang.OpAssign:
		b.expression(right)
		return b.mutate(b.expression(left))
	case op == libclang.OpLAnd || op == libclang.OpLOr:
		if value, constant := b.condition(left); constant {
			if (value != 0) == (op == libclang.OpLOr) {
				b.unreachable(func() { b.expression(right) })
			} else {
				b.expression(right)
			}
			return b.computed(n.typ())
		}
	}
	b.expression(left)
	b.expression(right)
	return b.computed(n.typ())
}

func (b *body) unary(n *node) operand {
	inner := n.operands()[0]
	value := b.expression(inner)
	switch op := n.UnaryOp(); {
	case op == libclang.OpDeref && inner.typ().Kind == libclang.PointerType:
		return b.pointee(value, inner.typ())
	case op <= libclang.OpAddrOf:
		b.mutate(value)
		if op == libclang.OpAddrOf && n.typ().Kind == libclang.PointerType && value.Type == b.typeID(n.typ().Pointee()) {
			return b.memberOf(value, indirect, n.typ())
		}
		if t := inner.typ(); op != libclang.OpAddrOf && t.Kind == libclang.PointerType {
			b.use(t.Pointee(), frontend.InExpression, n.Cursor, true)
		}
	}
	return b.computed(n.typ())
}

// mutate notes that a local or a parameter may no longer hold its first value.
func (b *body) mutate(target operand) operand {
	switch {
	case !b.isWhole(target.Value):
	case target.Source == frontend.StepResult && b.fn.Steps[target.Index].Kind == frontend.Local:
		b.fn.Steps[target.Index].Mutated = true
	case target.Source == frontend.Parameter && target.Type == b.fn.Params[target.Index] && b.unit.Type(target.Type).Kind != frontend.Struct:
		b.changed = append(b.changed, target.Index) // objects and references are storage already
	}
	return target
}

func (b *body) newExpression(n *node) {
	tokens := b.tokensAt(n.Start(), 3)
	keyword := slices.Index(tokens, "new")
	operands := n.operands()
	placement := keyword >= 0 && keyword+1 < len(tokens) && tokens[keyword+1] == "(" &&
		len(operands) > 0 && operands[0].typ().Kind == libclang.PointerType
	made := n.typ().Pointee()
	var allocator libclang.Cursor
	if made.Kind == libclang.RecordType && keyword == 0 {
		allocator = b.class(made).methodNamed("operator new")
	}
	if allocator.Valid() {
		var sizes []operand
		for _, param := range allocator.Type().Params() {
			sizes = append(sizes, b.computed(param))
		}
		b.call(allocator, b.where(n.Cursor), sizes...)
	} else if !placement {
		b.hazard(frontend.Allocation, "", n.Cursor)
	}
	for _, o := range operands {
		if sameType(elementOf(o.typ()), made) {
			b.initialize(o, b.destination(made))
		} else {
			b.expression(o)
		}
	}
}
