package extract

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

func (b *body) returnStatement(n *node) {
	for _, result := range n.operands() {
		var value operand
		if variable := returnedVariable(result); variable.Valid() && b.isBuiltInPlace(variable) {
			// The copy must be valid, but is not made.
			b.unreachable(func() { b.initialize(result, b.destination(b.cursor.ResultType())) })
			value = b.variables[variable.ID()]
		} else {
			b.fullExpression(func() { value = b.initialize(result, b.destination(b.cursor.ResultType())) })
		}
		if !b.dead && value.Type != 0 {
			b.returned = append(b.returned, value)
		}
	}
}

// noteResult records what the function returns, if it has one return statement.
func (b *body) noteResult() {
	if len(b.returned) == 1 && b.fn.Result != 0 {
		if value := b.returned[0]; value.holder == nil {
			b.fn.Returned = value.Value
		}
	}
}

// returnedVariable is the local that a result copies or moves, if it does.
func returnedVariable(result *node) libclang.Cursor {
	if n := result.bare(); n.Kind == libclang.CallExpr && n.Referenced().Kind == libclang.Constructor {
		// "return T(x)" has a type among its children, and "return {x}" starts before x.
		if args := n.children(); len(args) == 1 && args[0].bare().Kind == libclang.DeclRefExpr && args[0].Start() == result.Start() {
			if variable := args[0].bare().Referenced(); variable.Kind == libclang.VarDecl && sameType(variable.Type(), n.typ()) {
				return variable
			}
		}
	}
	return libclang.Cursor{}
}

// isBuiltInPlace reports whether a local is made in the caller's storage, as it
// is when every return in its scope returns it.
func (b *body) isBuiltInPlace(variable libclang.Cursor) bool {
	if b.inPlace == nil {
		b.inPlace = map[uintptr]bool{}
		// Clang decides before it deduces a template's result type.
		if pattern := b.cursor.Template(); !pattern.Valid() || pattern.ResultType().Kind != libclang.AutoType {
			for _, child := range newNode(b.cursor).children() {
				if child.Kind.IsStatement() {
					b.findInPlace(child, nil)
				}
			}
		}
	}
	return b.inPlace[variable.ID()]
}

// findInPlace takes the locals in scope before a statement, and gives those after.
func (b *body) findInPlace(n *node, inScope []uintptr) []uintptr {
	switch {
	case n.Kind == libclang.VarDecl && !n.HasGlobalStorage() && sameType(n.typ(), b.cursor.ResultType()):
		b.inPlace[n.ID()] = true
		return append(slices.Clip(inScope), n.ID())
	case n.Kind == libclang.ReturnStmt:
		var returned uintptr
		for _, result := range n.operands() {
			if variable := returnedVariable(result); variable.Valid() {
				returned = variable.ID()
			}
		}
		for _, id := range inScope {
			b.inPlace[id] = b.inPlace[id] && id == returned
		}
	case n.Kind.IsStatement():
		inner := inScope
		for _, child := range n.children() {
			inner = b.findInPlace(child, inner)
		}
		if n.Kind == libclang.DeclStmt {
			return inner
		}
	}
	return inScope
}

// storeParameters gives each parameter that changes a Local of its own, at the
// start of the body, so that no operand takes it for the caller's value.
func (b *body) storeParameters() {
	if len(b.changed) == 0 {
		return
	}
	slices.Sort(b.changed)
	b.changed = slices.Compact(b.changed)
	move := func(v *frontend.Value) {
		if i := slices.Index(b.changed, v.Index); v.Source == frontend.Parameter && i >= 0 {
			v.Source, v.Index = frontend.StepResult, i
		} else if v.Source == frontend.StepResult {
			v.Index += len(b.changed)
		}
	}
	move(&b.fn.Returned)
	for _, step := range b.fn.Steps {
		for i := range step.Operands {
			move(&step.Operands[i])
		}
	}
	var locals []frontend.Step
	for _, i := range b.changed {
		first := frontend.Value{Source: frontend.Parameter, Index: i, Type: b.fn.Params[i]}
		locals = append(locals, frontend.Step{
			Kind: frontend.Local, Type: first.Type, Operands: []frontend.Value{first}, Place: b.fn.Place, Mutated: true,
		})
	}
	b.fn.Steps = append(locals, b.fn.Steps...)
}
