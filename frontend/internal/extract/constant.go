package extract

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// This file tells what the compiler folds even without optimisation. A double
// that is folded away needs no fp64, and a branch that is has no calls.

// isConstant reports whether an expression becomes a number and no code.
func (x *extractor) isConstant(n *node) bool {
	if n.folds == notAsked {
		n.folds = no
		if isArithmetic(n.typ()) && x.foldsToNumber(n) {
			n.folds = yes
		}
	}
	return n.folds == yes
}

func (x *extractor) foldsToNumber(n *node) bool {
	switch n.Kind {
	case libclang.IntegerLiteral, libclang.FloatingLiteral, libclang.CharacterLiteral, libclang.BoolLiteralExpr,
		libclang.UnaryExpr, libclang.SizeOfPackExpr, libclang.ConceptSpecializationExpr, libclang.RequiresExpr:
		return true
	case libclang.DeclRefExpr:
		target := n.Referenced()
		return target.Kind == libclang.EnumConstantDecl || isSubstitution(target) ||
			isVariable(target) && x.variableFolds(target)
	case libclang.MemberRefExpr:
		target := n.Referenced()
		if target.Kind == libclang.FieldDecl { // of a constant object, but only an integer
			return !n.typ().Kind.IsFloat() && n.typ().IsConst() && len(n.operands()) == 1 &&
				n.operands()[0].bare().Kind == libclang.DeclRefExpr && n.Folds()
		}
		return isVariable(target) && x.variableFolds(target) && x.hasNoEffects(n)
	case libclang.CallExpr:
		callee := n.Referenced()
		return callee.Kind == libclang.FunctionDecl && isBuiltin(callee.Spelling()) && n.Folds() && x.hasNoEffects(n)
	case libclang.UnaryOperator:
		if op := n.UnaryOp(); op <= libclang.OpDeref {
			return false
		}
	case libclang.BinaryOperator:
		if n.BinaryOp() >= libclang.OpAssign {
			return false
		}
	case libclang.ParenExpr, libclang.UnexposedExpr, libclang.ConditionalOperator, libclang.InitListExpr:
	default:
		if !n.isCast() {
			return false
		}
	}
	return !slices.ContainsFunc(n.operands(), func(o *node) bool { return !x.isConstant(o) })
}

func isBuiltin(name string) bool { return strings.HasPrefix(name, "__builtin_") }

func (x *extractor) variableFolds(variable libclang.Cursor) bool {
	folds, known := x.constants[variable.ID()]
	if !known {
		if definition := variable.Definition(); definition.Valid() && !variable.Initializer().Valid() {
			variable = definition
		}
		init := variable.Initializer()
		folds = variable.Type().IsConst() && init.Valid() && init.Folds()
		x.constants[variable.ID()] = folds
	}
	return folds
}

func hasSpecifier(declaration libclang.Cursor, specifier string) bool {
	return slices.Contains(strings.Fields(declaration.Declarator()), specifier)
}

// isImmediate reports whether every call of a function is made by the compiler.
func (x *extractor) isImmediate(function libclang.Cursor) bool {
	immediate, known := x.consteval[function.ID()]
	if !known {
		immediate = function.IsInlined() && x.fileOf(function).user && hasSpecifier(function, "consteval")
		x.consteval[function.ID()] = immediate
	}
	return immediate
}

// condition gives the value of a condition that the compiler folds.
func (x *extractor) condition(n *node) (value int64, constant bool) {
	if n.varies {
		return 0, false
	}
	defer func() { n.varies = !constant }()
	if bare := n.bare(); bare.Kind == libclang.BinaryOperator {
		if op := bare.BinaryOp(); op == libclang.OpLAnd || op == libclang.OpLOr {
			value, constant = x.condition(bare.operands()[0])
			if constant && (value != 0) != (op == libclang.OpLOr) {
				return x.condition(bare.operands()[1])
			}
			return value, constant
		}
	}
	value, constant = n.Integer()
	return value, constant && x.hasNoEffects(n)
}

// hasNoEffects makes up for libclang, whose evaluator ignores side effects.
func (x *extractor) hasNoEffects(n *node) bool {
	switch n.Kind {
	case libclang.UnaryExpr:
		return true
	case libclang.CompoundAssignOperator, libclang.NewExpr, libclang.DeleteExpr, libclang.ThrowExpr:
		return false
	case libclang.BinaryOperator:
		if n.BinaryOp() == libclang.OpAssign {
			return false
		}
	case libclang.UnaryOperator:
		if op := n.UnaryOp(); op >= libclang.OpPostInc && op <= libclang.OpPreDec {
			return false
		}
	case libclang.CallExpr:
		if callee := n.Referenced(); !callee.Kind.IsFunction() || !x.isSimple(callee) {
			return false
		}
	}
	return !slices.ContainsFunc(n.children(), func(child *node) bool { return !x.hasNoEffects(child) })
}

func (x *extractor) isSimple(function libclang.Cursor) bool {
	simple, known := x.simple[function.ID()]
	if known {
		return simple
	}
	x.simple[function.ID()] = true // for recursion
	if definition := function.Definition(); definition.Valid() {
		simple = x.hasNoEffects(newNode(definition))
	} else {
		simple = isBuiltin(function.Spelling()) || function.IsDefaulted()
	}
	x.simple[function.ID()] = simple
	return simple
}
