package extract

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// This file ranks the candidates for a call that libclang does not show. The
// call is known to be valid, so a rough overload resolution is enough.

type argument struct {
	typ    libclang.Type
	lvalue bool
}

func argumentOf(n *node) argument { return argument{n.typ(), isLvalue(n)} }

func isLvalue(n *node) bool {
	switch n = n.bare(); n.Kind {
	case libclang.DeclRefExpr:
		return n.Referenced().Kind != libclang.EnumConstantDecl
	case libclang.MemberRefExpr:
		base := n.operands()
		return len(base) == 0 || base[0].typ().Kind == libclang.PointerType || isLvalue(base[0])
	case libclang.ArraySubscriptExpr, libclang.StringLiteral, libclang.CompoundAssignOperator:
		return true
	case libclang.UnaryOperator:
		return n.UnaryOp() == libclang.OpDeref || n.UnaryOp() == libclang.OpPreInc || n.UnaryOp() == libclang.OpPreDec
	case libclang.BinaryOperator:
		return n.BinaryOp() == libclang.OpAssign
	case libclang.ConditionalOperator:
		return !slices.ContainsFunc(n.operands()[1:], func(o *node) bool { return !isLvalue(o) })
	case libclang.CallExpr:
		return n.Referenced().ResultType().Kind == libclang.LValueReferenceType
	}
	return false
}

// choose picks the candidate that fits best. The object of a member other than
// a constructor is the first argument.
func (x *extractor) choose(candidates []libclang.Cursor, args []argument) libclang.Cursor {
	var best libclang.Cursor
	bestScore := -1
	for _, candidate := range candidates {
		score, ok := x.fit(candidate, args)
		if candidate.Definition().Valid() {
			score++
		} else if candidate.Template().Valid() && !candidate.IsDefaulted() && !x.opts.Stubs {
			continue // a chosen template would have been instantiated
		}
		// Symbols break ties, since the candidates' order depends on what was precompiled.
		if ok && (score > bestScore || score == bestScore && candidate.Mangling() < best.Mangling()) {
			best, bestScore = candidate, score
		}
	}
	return best
}

// chooseConstructor turns to the explicit ones last, since most elements of a
// list are copy-initialised.
func (x *extractor) chooseConstructor(t libclang.Type, args ...argument) libclang.Cursor {
	all := x.members(x.class(t), constructorName)
	if chosen := x.choose(slices.DeleteFunc(slices.Clone(all), libclang.Cursor.IsExplicit), args); chosen.Valid() {
		return chosen
	}
	return x.choose(all, args)
}

// The scores of a fit. Each outweighs those below it, and having a body is 1.
const (
	exactFit    = 32
	nearFit     = 24
	numericFit  = 16
	bindingFit  = 4
	constantFit = 2
)

func (x *extractor) fit(function libclang.Cursor, args []argument) (score int, ok bool) {
	if function.Kind != libclang.FunctionDecl && function.Kind != libclang.Constructor {
		if function.IsConst() == args[0].typ.IsConst() {
			score += constantFit
		}
		args = args[1:]
	}
	params := function.Arguments()
	if len(args) > len(params) {
		return 0, false
	}
	if len(args) < len(params) && !function.IsDefaultConstructor() && !params[len(args)].Initializer().Valid() {
		return 0, false
	}
	for i, arg := range args {
		part, ok := x.fitArgument(params[i].Type(), arg)
		if !ok {
			return 0, false
		}
		score += part
	}
	return score, true
}

func (x *extractor) fitArgument(declared libclang.Type, arg argument) (score int, ok bool) {
	switch param := nonReference(declared); {
	case sameType(param, arg.typ):
		return exactFit + fitBinding(declared, arg), true
	case x.derivesFrom(arg.typ, param):
		return nearFit + fitBinding(declared, arg), true
	case param.Kind == libclang.PointerType && (arg.typ.Kind == param.Kind || arg.typ.Kind.IsArray()),
		isArithmetic(param) && isArithmetic(arg.typ) && param.Kind.IsFloat() == arg.typ.Kind.IsFloat():
		return nearFit, true
	case isArithmetic(param) && isArithmetic(arg.typ):
		return numericFit, true
	case param.Kind == libclang.PointerType:
		return 0, arg.typ.Kind == libclang.NullPtrType || arg.typ.Kind.IsInteger() || arg.typ.Kind == libclang.RecordType || arg.typ.Kind == libclang.VoidType
	default: // a user's conversion, or a braced list, which has the type void
		return 0, param.Kind == libclang.RecordType || arg.typ.Kind == libclang.RecordType || arg.typ.Kind == libclang.VoidType
	}
}

// fitBinding prefers the reference that matches the argument's category and constness.
func fitBinding(declared libclang.Type, arg argument) (score int) {
	if !declared.Kind.IsReference() {
		return bindingFit + constantFit
	}
	constant, lvalue := declared.Pointee().IsConst(), declared.Kind == libclang.LValueReferenceType
	if arg.typ.IsConst() && !constant || arg.lvalue && !lvalue || !arg.lvalue && lvalue && !constant {
		return -numericFit // it cannot bind, unless the category was misjudged
	}
	if lvalue == arg.lvalue {
		score += bindingFit
	}
	if constant == arg.typ.IsConst() {
		score += constantFit
	}
	return score
}
