package module

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
)

// ErrUnfit means that a source must not be read with the module.
var ErrUnfit = errors.New("the file may read otherwise with it")

// Trust picks the headers of SYCL and of the standard libraries, which work in any order. It is
// told whether such a header has included this one.
type Trust func(path string, byTrusted bool) bool

// Check fails if anything that a unit has before sycl.hpp could change what the module's headers
// mean. The unit must have been parsed with RecordsConditions.
func (m *Module) Check(tu *libclang.Unit, trust Trust) error {
	declarations, boundary := tu.Declarations(), uint32(math.MaxUint32)
	if i := slices.IndexFunc(declarations, func(c libclang.Cursor) bool { return c.Kind == libclang.StructDecl && c.Spelling() == marker }); i >= 0 {
		// A pragma that is in force, such as pack, puts its attribute on what follows.
		if slices.ContainsFunc(append(declarations[i].Children(), declarations[i]), libclang.Cursor.HasAttrs) {
			return fmt.Errorf("%w: a pragma is in force", ErrUnfit)
		}
		declarations, boundary = declarations[:i], declarations[i].Location().ID()
	}
	before := precedingText(tu, boundary, trust)
	if before.endsAtWrapper && boundary == math.MaxUint32 {
		return fmt.Errorf("%w: sycl.hpp is included inside a declaration", ErrUnfit)
	}
	if err := cmp.Or(m.checkText(tu, before), m.checkConditions(before), m.checkTrustedMacros(before), m.checkDeclarations(declarations, before)); err != nil {
		return fmt.Errorf("%w: %w", ErrUnfit, err)
	}
	return nil
}

func (m *Module) checkDeclarations(declarations []libclang.Cursor, before preceding) error {
	for c := range inGlobalScope(declarations) {
		file := c.Location().Expanded().File
		if before.ends[file] == nil || before.trusted[file] {
			continue
		}
		var mayBeFound bool
		switch outermost := outermostScope(c); {
		case c.Kind == libclang.UsingDirective:
			mayBeFound = true
		case isOperator(outermost.Spelling()):
			mayBeFound = !takesGlobalType(c)
		default:
			mayBeFound = m.Globals.has(outermost.Spelling()) && !onlySpecialises(c)
		}
		if mayBeFound {
			return fmt.Errorf("%s declares '%s' where the headers may find it", file.Name(), c.Spelling())
		}
	}
	return nil
}

// outermostScope gives the scope that a qualified name starts with, or else the declaration itself.
func outermostScope(c libclang.Cursor) libclang.Cursor {
	for parent := c.Parent(); parent.Kind.IsDeclaration(); parent = parent.Parent() {
		if !isTransparent(parent) {
			c = parent
		}
	}
	return c
}

// onlySpecialises holds for the specialisation of a class template for a type of the user's, which
// the headers cannot name, and for a namespace that has nothing else.
func onlySpecialises(c libclang.Cursor) bool {
	if c.Kind == libclang.Namespace {
		return !slices.ContainsFunc(c.Children(), func(inner libclang.Cursor) bool { return inner.Kind.IsDeclaration() && !onlySpecialises(inner) })
	}
	isSpecialisation := c.Kind == libclang.ClassTemplatePartialSpecialization || c.Kind.IsRecord() && c.Template().Valid()
	return isSpecialisation && slices.ContainsFunc(c.Children(), func(argument libclang.Cursor) bool {
		return (argument.Kind == libclang.TypeRef || argument.Kind == libclang.TemplateRef) && isUsersType(argument.Referenced())
	})
}

// takesGlobalType holds for a function with a parameter of one of the user's types in the global
// namespace. An argument of that type brings the function, wherever it is declared.
func takesGlobalType(function libclang.Cursor) bool {
	return slices.ContainsFunc(function.Children(), func(parameter libclang.Cursor) bool {
		if parameter.Kind != libclang.ParmDecl {
			return false
		}
		class := cxx.NonReference(parameter.Type()).Declaration()
		return isUsersType(class) && outermostScope(class) == class
	})
}

func isUsersType(c libclang.Cursor) bool {
	return (c.Kind.IsRecord() || c.Kind == libclang.EnumDecl || c.Kind == libclang.ClassTemplate) && !c.Location().InSystemHeader()
}

// isOperator holds for those that code calls without a name, which a literal's suffix is.
func isOperator(name string) bool {
	return scan.MacroName(name) == "operator" && !strings.HasPrefix(name, `operator""`)
}

// inGlobalScope yields those of a unit's declarations, and of what they hold, that a lookup in the
// global namespace finds or follows. It yields those with qualified names too.
func inGlobalScope(declarations []libclang.Cursor) iter.Seq[libclang.Cursor] {
	return func(yield func(libclang.Cursor) bool) {
		for pending := slices.Clip(declarations); len(pending) > 0; pending = pending[1:] {
			c := pending[0]
			if !c.Kind.IsDeclaration() {
				continue
			}
			if (c.Spelling() != "" || c.Kind == libclang.UsingDirective) && !yield(c) {
				return
			}
			if isTransparent(c) {
				pending = append(pending, c.Children()...)
			}
		}
	}
}

// isTransparent holds for a scope whose names belong to the one around it too.
func isTransparent(c libclang.Cursor) bool {
	return c.Kind == libclang.LinkageSpec || c.Kind == libclang.UnexposedDecl || c.Kind == libclang.EnumDecl && !c.IsScoped() ||
		c.Kind == libclang.Namespace && (c.Spelling() == "" || c.IsInlineNamespace())
}
