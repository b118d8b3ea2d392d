package module

import (
	"bytes"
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
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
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
	if err := cmp.Or(m.checkDirectives(tu, before), m.checkTrustedMacros(tu, before), m.checkDeclarations(declarations, before)); err != nil {
		return fmt.Errorf("%w: %w", ErrUnfit, err)
	}
	return nil
}

func (m *Module) checkDirectives(tu *libclang.Unit, before preceding) error {
	for _, file := range before.files {
		if before.trusted[file] {
			continue
		}
		text := tu.Contents(file)
		var pragmas scan.Pragmas
		if pragmas.Add(text); pragmas.Lost != "" {
			return fmt.Errorf("%s mentions #pragma %s", file.Name(), pragmas.Lost)
		}
		packs := 0
		for _, d := range scan.Directives(text) {
			switch word := scan.MacroName(d.Rest); {
			case !before.isRead(file, d.Start):
			case (d.Name == "define" || d.Name == "undef") && (m.Words.Has(word) || word == ""):
				return fmt.Errorf("%s sets the macro %s", file.Name(), word)
			case d.Name == "pragma" && strings.Contains(d.Rest, "poison"), packs != 0 && d.IsInclude():
				return fmt.Errorf("%s has a pragma that bears on later headers", file.Name())
			case d.Name == "pragma" && word == "pack" && (strings.Contains(d.Rest, "pop") || strings.HasSuffix(d.Rest, "()")):
				packs--
			case d.Name == "pragma" && word == "pack":
				packs++
			}
		}
	}
	return nil
}

// checkTrustedMacros lets standard headers share their own macros, and define some for a while, as <cmath>
// does. But one such as <complex.h> takes a common word.
func (m *Module) checkTrustedMacros(tu *libclang.Unit, before preceding) error {
	var taken, undefined []string
	for _, file := range before.files {
		if !before.trusted[file] {
			continue
		}
		for _, d := range scan.Directives(tu.Contents(file)) {
			switch macro := scan.MacroName(d.Rest); {
			case d.Name != "define" && d.Name != "undef" || isReserved(macro) || !m.Words.Has(macro) || m.Macros.has(macro) || !before.isRead(file, d.Start):
			case strings.HasPrefix(d.Rest, macro+"("): // The headers do not call what a standard one makes a macro.
			case d.Name == "define":
				taken = append(taken, macro)
			case toolchain.IsCXXLibrary(file.Name()):
				undefined = append(undefined, macro)
			}
		}
	}
	if i := slices.IndexFunc(taken, func(macro string) bool { return !slices.Contains(undefined, macro) }); i >= 0 {
		return fmt.Errorf("a standard header sets the macro %s", taken[i])
	}
	return nil
}

// IsNoticedBy holds for a text that may ask whether modules are on, as __has_feature(modules) does.
func IsNoticedBy(text []byte) bool {
	asks := scan.Names{"modules", "__modules__", "__building_module", "__cpp_modules"}
	return bytes.Contains(text, []byte("module")) && slices.ContainsFunc(scan.Directives(text), func(d scan.Directive) bool {
		return !d.IsInclude() && asks.MentionedIn([]byte(d.Rest))
	})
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
