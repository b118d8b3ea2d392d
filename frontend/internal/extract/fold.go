package extract

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// The compiler stores a constant, and calls nothing, for a const integer or a
// plain object whose initialiser it can evaluate. libclang evaluates only
// numbers, so an object counts as folded when its initialiser names only
// constants and leads only to constexpr functions.

// foldLocal runs walk, which initialises a variable, and marks what folds.
func (b *body) foldLocal(init *node, t libclang.Type, walk func()) {
	integer := t.IsConst() && isArithmetic(t) && !t.Kind.IsFloat()
	object := (t.Kind == libclang.RecordType || t.Kind.IsArray()) && t.IsPOD()
	if b.dead || b.deferred != nil || b.isConstant(init) || !integer && !object || !b.namesOnlyConstants(init) {
		walk()
		return
	}
	var uses []frontend.Use
	first := len(b.fn.Steps)
	b.deferred = &uses
	walk()
	b.deferred = nil
	steps := b.fn.Steps[first:]
	folds := integer && init.Folds() || object && !slices.ContainsFunc(steps, func(s frontend.Step) bool {
		return s.Kind == frontend.Call && !b.alwaysEvaluates(b.cursors[s.Callee])
	})
	for i := range steps {
		steps[i].Folded = folds && steps[i].Kind == frontend.Call
	}
	for _, use := range uses {
		use.Computed = use.Computed && !folds
		b.addUse(use)
	}
}

func (x *extractor) namesOnlyConstants(n *node) bool {
	if x.isConstant(n) {
		return true
	}
	switch n.Kind {
	case libclang.DeclRefExpr:
		return n.Referenced().Kind.IsFunction()
	case libclang.CStyleCastExpr:
		if n.typ().Kind != libclang.RecordType && !isArithmetic(n.typ()) {
			return false // it may reinterpret, which is never constant
		}
		fallthrough
	case libclang.CallExpr, libclang.InitListExpr, libclang.UnexposedExpr, libclang.ParenExpr, libclang.BinaryOperator,
		libclang.UnaryOperator, libclang.ConditionalOperator, libclang.StaticCastExpr, libclang.FunctionalCastExpr:
		return !isDefaultArgument(n) && !slices.ContainsFunc(n.operands(), func(o *node) bool { return !x.namesOnlyConstants(o) })
	}
	return false
}

// alwaysEvaluates holds for a constexpr function that mentions, even in code
// that never runs, only others like it and no global that can change.
func (x *extractor) alwaysEvaluates(function libclang.Cursor) bool {
	evaluates, known := x.evaluable[function.ID()]
	if known {
		return evaluates
	}
	x.evaluable[function.ID()] = false // for recursion
	definition := function.Definition()
	if !definition.Valid() {
		evaluates = function.IsDefaulted()
	} else if hasSpecifier(definition, "constexpr") {
		mentions := definition.Mentions()
		if base := x.inheritedFrom(definition); base.Valid() {
			mentions = append(mentions, base)
		}
		evaluates = !slices.ContainsFunc(mentions, func(m libclang.Cursor) bool {
			target := m.Referenced()
			return target.Kind.IsFunction() && !x.alwaysEvaluates(target) ||
				isVariable(target) && target.HasGlobalStorage() && !x.variableFolds(target)
		})
	}
	x.evaluable[function.ID()] = evaluates
	return evaluates
}
