// Package promotion finds the double literals that widen float arithmetic, and
// decides where a float suffix would change nothing but the precision.
package promotion

import (
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/sema"
)

// Expression is arithmetic that is done in double only because of its literals.
// They are fixed together or not at all, since one that is left keeps it in double.
type Expression struct {
	// Literals go from left to right.
	Literals []libclang.Cursor
	// OnlyPrecision is set if nothing depends on the expression's type, and float
	// has the range and the digits for what its literals are there to do.
	OnlyPrecision bool
}

// Find lists the expressions that are written in a function, its lambdas included,
// and the double literals that are part of none.
func Find(a *sema.Analyzer, function libclang.Cursor) (expressions []Expression, others []libclang.Cursor) {
	f := finder{Analyzer: a}
	f.visit(function, libclang.Cursor{})
	return f.found, f.others
}

type finder struct {
	*sema.Analyzer
	found  []Expression
	others []libclang.Cursor
}

// visit is given what takes the value of c, brackets aside.
func (f *finder) visit(c, user libclang.Cursor) {
	if c.Kind.IsExpression() && c.ExpressionType().Kind.IsDependent() {
		return // a generic lambda's pattern, which decides nothing
	}
	if root := f.root(c); root != nil {
		f.visitTerm(root, user)
		return
	}
	if c.Kind == libclang.FloatingLiteral && isDouble(c) {
		f.others = append(f.others, c)
	}
	if c.Kind != libclang.ParenExpr {
		user = c
	}
	for _, child := range c.Children() {
		f.visit(child, user)
	}
}

func (f *finder) visitTerm(t *term, user libclang.Cursor) {
	if t.count(ownDouble) > 0 && len(t.args) > 0 {
		f.visitCondition(t)
		for _, arg := range t.args {
			f.visitTerm(arg, t.cursor)
		}
		return
	}
	var literals []libclang.Cursor
	t.walk(func(part *term) {
		switch f.visitCondition(part); {
		case part.kind == literal:
			literals = append(literals, part.cursor)
		case len(part.args) == 0:
			f.visit(part.cursor, libclang.Cursor{})
		}
	})
	if len(literals) > 0 && t.count(floatVariable) > 0 {
		f.found = append(f.found, Expression{literals, onlyPrecision(t, user)})
	} else {
		f.others = append(f.others, literals...)
	}
}

func (f *finder) visitCondition(t *term) {
	if t.kind == choice {
		f.visit(t.cursor.Children()[0], t.cursor)
	}
}

// onlyPrecision looks at what takes the expression's value. Whatever takes it as a
// double (an overload, a template, auto, bit_cast) could tell that the type changed.
// A conversion to an integer could turn the last bit into another index.
func onlyPrecision(root *term, user libclang.Cursor) bool {
	switch {
	case !constantsSurvive(root):
		return false
	case isComparison(root.op):
		return comparesAlike(root)
	case root.cursor.Kind == libclang.CompoundAssignOperator, cxx.IsCast(user) && isFloat(user):
		return isWellScaled(root)
	}
	return false
}
