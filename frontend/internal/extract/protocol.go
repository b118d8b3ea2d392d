package extract

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// This file adds the calls that range-based for loops and structured bindings hide.

// rangeFor starts from the loop variable, which is all that libclang shows. It
// leads to the iterator, and that to the range.
func (b *body) rangeFor(n *node) {
	children := n.children()
	last := len(children) - 1
	variable := slices.IndexFunc(children, func(c *node) bool { return c.Kind == libclang.VarDecl || c.Kind == libclang.UnexposedDecl })
	var mention *node
	if variable >= 0 {
		mention = hiddenVariableIn(children[variable].Cursor, "__begin")
	}
	if mention == nil {
		b.sequence(children, false)
		return
	}
	b.sequence(children[:variable], false)
	place, begin := b.where(mention.Cursor), mention.Referenced()
	b.declare(begin)
	iterator := hiddenOperand{b.variables[begin.ID()], argument{begin.Type(), true}}
	b.compareIterators(iterator, b.rangeEnd(begin, place), place)
	b.block(func() {
		b.statement(children[variable])
		b.statement(children[last])
	})
	b.hiddenCall(b.candidates(begin.Type(), "operator++"), place, iterator)
	if t := begin.Type(); t.Kind == libclang.PointerType {
		b.mutate(iterator.operand)
		b.use(t.Pointee(), frontend.InExpression, mention.Cursor, true)
	}
}

func hiddenVariableIn(variable libclang.Cursor, prefix string) *node {
	if !variable.Initializer().Valid() {
		return nil
	}
	return newNode(variable.Initializer()).find(func(n *node) bool {
		return n.Kind == libclang.DeclRefExpr && strings.HasPrefix(n.Spelling(), prefix)
	})
}

func (b *body) rangeEnd(begin libclang.Cursor, place frontend.Place) hiddenOperand {
	if mention := hiddenVariableIn(begin, "__range"); mention != nil {
		whole := hiddenOperand{b.variables[mention.Referenced().ID()], argument{mention.typ(), true}}
		if end, callee := b.hiddenCall(b.candidates(mention.typ(), "end"), place, whole); callee.Valid() {
			t := nonReference(callee.ResultType()).Unqualified()
			b.destroyLater(&b.scopes[len(b.scopes)-1], t, end, mention.Cursor)
			return hiddenOperand{end, argument{t, true}}
		}
	}
	return hiddenOperand{b.computed(begin.Type()), argument{begin.Type(), true}}
}

// compareIterators tries the forms that C++20 rewrites != to, and then the
// built-in comparison of what the iterators convert to.
func (b *body) compareIterators(iterator, end hiddenOperand, place frontend.Place) {
	for _, form := range []struct {
		name        string
		left, right hiddenOperand
	}{{"operator!=", iterator, end}, {"operator==", iterator, end}, {"operator==", end, iterator}} {
		if _, callee := b.hiddenCall(b.candidates(form.left.typ, form.name), place, form.left, form.right); callee.Valid() {
			return
		}
	}
	for _, side := range []hiddenOperand{iterator, end} {
		if side.typ.Kind == libclang.RecordType {
			b.hiddenCall(b.members(b.class(side.typ), conversionName), place, side)
		}
	}
}

// bindTupleLike adds the get<N> calls behind a structured binding. A class that
// lacks one of them is bound field by field.
func (b *body) bindTupleLike(variable libclang.Cursor, object operand) {
	t := nonReference(variable.Type())
	whole := hiddenOperand{object, argument{t, variable.Type().Kind == libclang.LValueReferenceType}}
	getters := make([][]libclang.Cursor, strings.Count(variable.Spelling(), ",")+1) // it is spelled "[a, b]"
	for _, get := range b.candidates(t, "get") {
		if args := get.TemplateArgs(); len(args) > 0 && args[0].Kind == libclang.IntegralArgument && uint64(args[0].Value) < uint64(len(getters)) {
			getters[args[0].Value] = append(getters[args[0].Value], get)
		}
	}
	if slices.ContainsFunc(getters, func(overloads []libclang.Cursor) bool { return len(overloads) == 0 }) {
		b.use(t, frontend.InMemberAccess, variable, t.Kind == libclang.RecordType)
		return
	}
	for _, overloads := range getters {
		if element, get := b.hiddenCall(overloads, b.where(variable), whole); get.Valid() {
			b.destroyLater(&b.scopes[len(b.scopes)-1], get.ResultType(), element, variable)
		}
	}
}

// hiddenOperand is an operand with what overload resolution needs of it.
type hiddenOperand struct {
	operand
	argument
}

// hiddenCall calls the best of some members or free functions, if one fits.
func (b *body) hiddenCall(candidates []libclang.Cursor, place frontend.Place, given ...hiddenOperand) (operand, libclang.Cursor) {
	var operands []operand
	var args []argument
	for _, o := range given {
		operands, args = append(operands, o.operand), append(args, o.argument)
	}
	callee := b.choose(candidates, args)
	if !callee.Valid() {
		return operand{}, callee
	}
	if callee.Kind != libclang.FunctionDecl {
		args = args[1:]
	}
	for i, param := range callee.Type().Params()[:len(args)] {
		if param.Kind == libclang.RecordType && !b.copiesTrivially(b.class(param), false) {
			at := len(operands) - len(args) + i
			copied := b.storage(param, place)
			b.copyMember(param, copied, operands[at], !args[i].lvalue, place)
			b.destroyLater(&b.scopes[len(b.scopes)-1], param, copied, callee)
			operands[at] = copied
		}
	}
	return b.call(callee, place, b.withDefaults(callee, operands, len(args), place)...), callee
}
