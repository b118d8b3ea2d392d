package extract

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// readGroupSizes finds the sizes that each kernel requires, by a property of its launch
// or by an attribute of its call operator.
func (x *extractor) readGroupSizes(kernels []kernel) {
	operators := map[frontend.TypeID]libclang.Cursor{}
	for id, f := range x.unit.Functions {
		if f.Name == "operator()" {
			operators[f.Class] = x.cursors[id]
		}
	}
	for i, k := range kernels {
		out := &x.unit.Kernels[i]
		subGroup, _ := propertyValues(k.function.Arguments(), "sub_group_size_key")
		out.WorkGroupSize, _ = propertyValues(k.function.Arguments(), "work_group_size_key")
		if len(out.Callables) > 0 && operators[out.Callables[0]].Valid() {
			operator := operators[out.Callables[0]]
			for _, mark := range x.Marks(operator) {
				switch mark.Name {
				case "reqd_sub_group_size":
					subGroup = x.sizes(mark.Arguments, operator)
				case "reqd_work_group_size":
					out.WorkGroupSize = x.sizes(mark.Arguments, operator)
				}
			}
		}
		if len(subGroup) == 1 {
			out.SubGroupSize = subGroup[0]
		}
	}
}

// sizes works out an attribute's arguments, of which stock clang keeps only the text.
// It gives nil unless all are sums, products and quotients of numbers and plain names,
// which Go parses as C++ does.
func (x *extractor) sizes(arguments string, function libclang.Cursor) (sizes []int) {
	for text := range strings.SplitSeq(arguments, ",") {
		if text = strings.TrimSpace(text); text != "" && text[0] >= '0' && text[0] <= '9' {
			text = strings.TrimRight(text, "uUlL")
		}
		e, err := parser.ParseExpr(text)
		if err != nil {
			return nil
		}
		size := x.size(e, function)
		if size <= 0 {
			return nil
		}
		sizes = append(sizes, int(size))
	}
	return sizes
}

// size is not positive if it is unknown.
func (x *extractor) size(e ast.Expr, function libclang.Cursor) int64 {
	switch e := e.(type) {
	case *ast.BasicLit:
		n, _ := strconv.ParseInt(e.Value, 0, 32)
		return n
	case *ast.Ident:
		return x.constantNamed(e.Name, function)
	case *ast.ParenExpr:
		return x.size(e.X, function)
	case *ast.BinaryExpr:
		switch a, b := x.size(e.X, function), x.size(e.Y, function); {
		case a <= 0 || b <= 0:
		case e.Op == token.ADD:
			return a + b
		case e.Op == token.MUL:
			return a * b
		case e.Op == token.QUO:
			return a / b
		}
	}
	return 0
}

// constantNamed finds a template parameter or a constant from the inside out. libclang
// cannot look a name up, so a constant must be declared or used in what encloses the
// function.
func (x *extractor) constantNamed(name string, function libclang.Cursor) int64 {
	for c := function; c.Valid(); c = c.Parent() {
		args := c.TemplateArgs()
		if i := slices.IndexFunc(cxx.TemplateParams(c), func(p libclang.Cursor) bool { return p.Spelling() == name }); i >= 0 && i < len(args) {
			return args[i].Value
		}
		var candidates []libclang.Cursor
		switch {
		case c.Kind.IsFunction():
			cxx.Find(c, func(inner libclang.Cursor) bool {
				if inner.Kind == libclang.DeclRefExpr {
					inner = inner.Referenced()
				}
				candidates = append(candidates, inner)
				return false
			})
		case c.Kind == libclang.TranslationUnit: // what a header declares may be precompiled
			candidates = slices.DeleteFunc(slices.Clone(x.Top), func(d libclang.Cursor) bool { return d.Kind != libclang.VarDecl || !x.InMainFile(d) })
		default:
			candidates = c.Children()
		}
		values := map[int64]bool{}
		var value int64
		for _, d := range candidates {
			if d.Kind == libclang.VarDecl && d.Spelling() == name {
				value, _ = d.Integer()
				values[value] = true
			}
		}
		if len(values) > 1 { // several scopes have the name
			return 0
		} else if len(values) == 1 {
			return value
		}
	}
	return 0
}
