package extract

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// isVariable holds for a variable template's specialisation too, which libclang
// gives no kind of its own.
func isVariable(c libclang.Cursor) bool {
	return c.Kind == libclang.VarDecl || c.Kind == libclang.UnexposedDecl && c.HasGlobalStorage()
}

// global walks a mention of a variable that outlives every call.
func (b *body) global(variable libclang.Cursor, n *node, laidOut bool) {
	t := nonReference(variable.Type())
	b.use(t, frontend.InGlobal, n.Cursor, laidOut)
	name := b.scopeOf(variable).Qualify(variable.Spelling())
	switch element := elementOf(t); {
	case variable.IsThreadLocal():
		b.hazard(frontend.ThreadLocal, name, n.Cursor)
	case b.fileOf(variable).library, element.Kind == libclang.RecordType && b.livesOnDevice(element.Declaration()):
	case !t.IsConst() && !element.IsConst(), b.isSetAtRunTime(variable):
		b.hazard(frontend.MutableGlobal, name, n.Cursor)
	}
}

// livesOnDevice holds for the classes whose globals a kernel may change.
// The attribute of work_group_static is too common a word to be made a macro.
func (x *extractor) livesOnDevice(class libclang.Cursor) bool {
	return slices.Contains(x.attributes(class), deviceGlobalAnnotation) || x.fileOf(class).library && class.Spelling() == "work_group_static"
}

// isSetAtRunTime reports whether a constant's initialiser surely runs on the host.
func (x *extractor) isSetAtRunTime(variable libclang.Cursor) bool {
	late, known := x.late[variable.ID()]
	if !known {
		if init := variable.Definition().Initializer(); init.Valid() && isArithmetic(nonReference(variable.Type())) {
			late = !init.Folds()
		} else if init.Valid() {
			late = !hasSpecifier(variable.Definition(), "constexpr") && x.runs(newNode(init))
		}
		x.late[variable.ID()] = late
	}
	return late
}

// runs looks for a number that does not fold, or a call that cannot, in the
// parts of an initialiser that are always evaluated.
func (x *extractor) runs(n *node) bool {
	if isArithmetic(n.typ()) {
		// An lvalue may only be bound to a reference.
		loaded := n.Kind != libclang.DeclRefExpr && n.Kind != libclang.MemberRefExpr && !n.typ().IsConst()
		return loaded && !n.Folds()
	}
	if n.Kind == libclang.CallExpr {
		callee := n.Referenced()
		if callee.Kind.IsFunction() && !callee.IsDefaulted() && !isBuiltin(callee.Spelling()) &&
			!hasSpecifier(callee, "constexpr") && !hasSpecifier(callee, "consteval") {
			return true
		}
	} else if n.Kind == libclang.InitListExpr && x.holdsOnlyNumbers(elementOf(n.typ())) {
		// A list's items are shown without their loads.
		if slices.ContainsFunc(n.operands(), func(item *node) bool { return isArithmetic(item.typ()) && !item.Folds() }) {
			return true
		}
	} else if n.Kind != libclang.InitListExpr && !n.isCast() && n.inner() == nil {
		return false
	}
	return slices.ContainsFunc(n.operands(), x.runs)
}

func (x *extractor) holdsOnlyNumbers(t libclang.Type) bool {
	if t.Kind != libclang.RecordType {
		return isArithmetic(t)
	}
	c := x.class(t)
	return len(c.bases) == 0 && !slices.ContainsFunc(c.fields, func(f libclang.Cursor) bool { return !isArithmetic(elementOf(f.Type())) })
}

// fieldOfGlobal finds the variable in "global.a.b", and the field's offset.
func fieldOfGlobal(n *node) (global *node, offset int) {
	for n.Kind == libclang.MemberRefExpr && n.Referenced().Kind == libclang.FieldDecl && len(n.operands()) == 1 {
		offset += n.Referenced().FieldOffset()
		if n = n.operands()[0]; n.Kind == libclang.DeclRefExpr {
			if v := n.Referenced(); isVariable(v) && v.Type().Kind == libclang.RecordType && v.HasGlobalStorage() {
				return n, offset
			}
		}
	}
	return nil, 0
}
