package sema

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// Storage says where a variable that outlives every call lives. It is a constant
// only if that is proved.
func (a *Analyzer) Storage(variable libclang.Cursor) frontend.Storage {
	if variable.IsParameterObject() {
		return frontend.ConstantStorage
	}
	t := variable.DeclaredType() // a reference is never const, and the compiler takes none
	element := cxx.ElementOf(t)
	switch {
	case variable.IsThreadLocal():
		return frontend.ThreadStorage
	case a.IsDeviceGlobal(t), a.isLibraryClass(element, "work_group_static"):
		return frontend.DeviceStorage
	case (t.IsConst() || element.IsConst()) && a.hasConstantValue(variable):
		return frontend.ConstantStorage
	case a.FileOf(variable).Library:
		return frontend.DeviceStorage
	}
	return frontend.HostStorage
}

// IsDeviceGlobal holds for DPC++'s device_global, and for arrays of them.
func (a *Analyzer) IsDeviceGlobal(t libclang.Type) bool {
	t = cxx.ElementOf(t)
	return t.Kind == libclang.RecordType && slices.Contains(a.Attributes(a.Class(t).Declaration), cxx.DeviceGlobalAnnotation)
}

func (a *Analyzer) isLibraryClass(t libclang.Type, name string) bool {
	return t.Kind == libclang.RecordType && t.Declaration().Spelling() == name && a.FileOf(t.Declaration()).Library
}

func (a *Analyzer) hasConstantValue(variable libclang.Cursor) bool {
	variable, initialised := cxx.WithInitializer(variable)
	if !initialised { // a tag such as std::nothrow has nothing to read
		t := variable.DeclaredType()
		return t.Kind == libclang.RecordType && t.Bits() == 8 && len(a.Class(t).Fields)+len(a.Class(t).Bases) == 0
	}
	if variable.HasConstantInitializer() {
		return true
	}
	// The compiler also takes what it can fold although C++ does not ask it to,
	// such as a use of another const float.
	init := variable.Initializer()
	if cxx.IsArithmetic(init.ExpressionType()) && !init.IsObject() {
		return init.Folds() && !a.HasEffects(init)
	}
	return a.evaluates(init)
}

// IsConstantLocal holds for a local whose initialiser C++ has the compiler evaluate.
// It is neither generated nor checked as device code.
func IsConstantLocal(variable libclang.Cursor) bool {
	t := variable.DeclaredType()
	return !t.Kind.IsReference() && variable.HasConstantInitializer() && (variable.IsConstexpr() || cxx.IsArithmetic(t) && !t.Kind.IsFloat())
}

// IsPrecomputed holds for any other plain object whose initialiser the compiler
// can evaluate. It checks the calls, but then stores a constant.
func (a *Analyzer) IsPrecomputed(variable libclang.Cursor) bool {
	t := variable.DeclaredType()
	return cxx.IsComposite(t) && t.IsPOD() && a.evaluates(variable.Initializer())
}

// evaluates stands in for clang's evaluator, which libclang offers only for
// numbers. It holds for an initialiser that names only constants, and leads only
// to constexpr functions.
func (a *Analyzer) evaluates(e libclang.Cursor) bool {
	if e = cxx.Unwrapped(e); a.isNumber(e) {
		return true
	}
	switch e.Kind {
	case libclang.StringLiteral, libclang.NullPtrLiteralExpr, libclang.GNUNullExpr:
		return true
	case libclang.DeclRefExpr:
		return e.Referenced().Kind.IsFunction() || a.isConstantObject(e.Referenced())
	case libclang.CallExpr:
		if callee := e.Referenced(); !callee.Kind.IsFunction() || !a.alwaysEvaluates(callee) {
			return false
		}
	case libclang.CStyleCastExpr:
		if t := e.ExpressionType(); t.Kind != libclang.RecordType && !cxx.IsArithmetic(t) {
			return false // it may reinterpret, which is never constant
		}
	case libclang.UnexposedExpr:
		if !slices.Contains([]libclang.Class{
			libclang.ImplicitCastExpr, libclang.MaterializeTemporaryExpr, libclang.ImplicitValueInitExpr, libclang.ScalarValueInitExpr,
		}, e.Class()) {
			return false
		}
	case libclang.InitListExpr, libclang.ParenListInitExpr, libclang.BinaryOperator, libclang.UnaryOperator, libclang.ConditionalOperator,
		libclang.StaticCastExpr, libclang.FunctionalCastExpr, libclang.MemberRefExpr, libclang.ArraySubscriptExpr, libclang.CompoundLiteralExpr:
	default:
		return false
	}
	return !slices.ContainsFunc(cxx.Operands(e), func(o libclang.Cursor) bool { return !a.evaluates(o) })
}

// isConstantObject holds for a variable whose value the evaluator may read.
func (a *Analyzer) isConstantObject(target libclang.Cursor) bool {
	if !target.IsVariable() {
		return target.IsParameterObject()
	}
	variable, initialised := cxx.WithInitializer(target)
	return initialised && variable.IsConstexpr() || a.namesNumber(target)
}

// alwaysEvaluates holds for a constexpr function that mentions, even in code
// that never runs, only others like it and no global that can change.
func (a *Analyzer) alwaysEvaluates(function libclang.Cursor) bool {
	return a.evaluable.of(function.ID(), false, func() bool {
		definition := function.Definition()
		if !definition.Valid() || definition.IsTrivial() || definition.IsImmediate() {
			return function.IsTrivial() || function.IsImmediate()
		}
		if !definition.IsConstexpr() {
			return false
		}
		mentions := definition.Mentions()
		if definition.Kind == libclang.Constructor {
			for _, initializer := range definition.MemberInitializers() {
				value := cxx.Unwrapped(initializer.Value)
				mentions = append(append(mentions, value), value.Mentions()...)
			}
		}
		return !slices.ContainsFunc(mentions, func(m libclang.Cursor) bool {
			target := m.Referenced()
			return target.Kind.IsFunction() && !a.alwaysEvaluates(target) ||
				target.IsVariable() && target.HasGlobalStorage() && !a.isConstantObject(target)
		})
	})
}
