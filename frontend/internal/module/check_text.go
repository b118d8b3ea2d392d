package module

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	pack = pattern(`\bpack\s*\(\s*(?:push|pop|\d|\))|\bpragma\s+pack\b`)
	// placementNew also takes a new before a comment or at the end of a line, as in a macro, since a parenthesis may follow.
	placementNew = pattern(`\bnew\s*[(/\\\r\n]`)
	makesErrors  = pattern(`\bdiagnostic\s+(?:error|fatal)\b`)
	asksFeature  = pattern(`(?i:feature|extension)\w*\s*\(\s*_*modules`)
)

// checkText looks for the macros and pragmas that would bear on the module's headers.
func (m *Module) checkText(tu *libclang.Unit, before preceding) error {
	for _, file := range before.files {
		if before.trusted[file] {
			continue
		}
		text, directives := tu.Contents(file)[:slices.Max(before.ends[file])], before.directives[file]
		var pragmas scan.Pragmas
		if pragmas.Add(text); pragmas.Lost != "" || packsHeaders(text, directives) || mentions(text, "diagnostic", makesErrors) {
			return fmt.Errorf("%s has a pragma that may bear on later headers", file.Name())
		}
		// Clang finds an operator new even where it is hidden.
		beforeNew := text
		if i := slices.IndexFunc(directives, func(d scan.Directive) bool { return d.Rest == "<new>" || d.Rest == "<memory>" }); i >= 0 {
			beforeNew = text[:directives[i].Start]
		}
		if mentions(beforeNew, "new", placementNew) {
			return fmt.Errorf("%s may need <new>", file.Name())
		}
		for _, d := range directives {
			if word := scan.MacroName(d.Rest); (d.Name == "define" || d.Name == "undef") && (m.Words.Has(word) || word == "") {
				return fmt.Errorf("%s sets the macro %s", file.Name(), word)
			} else if d.Name == "pragma" && strings.Contains(d.Rest, "poison") {
				return fmt.Errorf("%s poisons a name", file.Name())
			}
		}
	}
	return nil
}

// mentions looks outside comments for a pattern, which has a word in it.
func mentions(text []byte, word string, pattern func() *regexp.Regexp) bool {
	// Searching all of a text for a pattern is slow.
	const reach = 80
	for at := 0; ; at++ {
		next := bytes.Index(text[at:], []byte(word))
		if next < 0 {
			return false
		}
		if at += next; pattern().Match(text[max(at-reach, 0):min(at+reach, len(text))]) {
			return pattern().Match(scan.Without(text, nil))
		}
	}
}

// packsHeaders is false only if a file's own directives end each packing before it includes anything.
func packsHeaders(text []byte, read []scan.Directive) bool {
	if !mentions(text, "pack", pack) {
		return false
	}
	open := 0
	for _, d := range read {
		switch isPack := d.Name == "pragma" && scan.MacroName(d.Rest) == "pack"; {
		case open != 0 && d.IsInclude():
			return true
		case isPack && (strings.Contains(d.Rest, "pop") || strings.HasSuffix(d.Rest, "()")):
			open--
		case isPack:
			open++
		}
	}
	directives := slices.DeleteFunc(scan.Directives(text), func(d scan.Directive) bool { return d.Name != "pragma" || scan.MacroName(d.Rest) != "pack" })
	return open != 0 || len(pack().FindAllIndex(scan.Without(text, nil), -1)) > len(directives)
}

// checkConditions fails if one tests a macro of the module's, itself or through others. A header may leave
// a macro to an earlier one that it does not include, and then lacks it as a submodule.
func (m *Module) checkConditions(before preceding) error {
	bodies, tested := map[string][]string{}, []string(nil)
	for _, file := range before.files {
		for _, d := range before.directives[file] {
			switch macro := scan.MacroName(d.Rest); {
			case before.trusted[file]:
			case d.Name == "define":
				bodies[macro] = append(bodies[macro], d.Words()...)
			case d.IsCondition():
				tested = append(tested, d.Words()...)
			}
		}
	}
	for ; len(tested) > 0; tested = tested[1:] {
		if m.Macros.has(tested[0]) {
			return fmt.Errorf("a condition tests the macro %s", tested[0])
		}
		tested = append(tested, bodies[tested[0]]...)
		delete(bodies, tested[0])
	}
	return nil
}

// checkTrustedMacros lets standard headers share their own macros, and define some for a while, as <cmath>
// does. But one such as <complex.h> takes a common word.
func (m *Module) checkTrustedMacros(before preceding) error {
	var taken, undefined []string
	for _, file := range before.files {
		for _, d := range before.directives[file] {
			switch macro := scan.MacroName(d.Rest); {
			case !before.trusted[file] || strings.HasPrefix(macro, "_") || !m.Words.Has(macro) || m.Macros.has(macro):
			case d.Name == "define" && !strings.HasPrefix(d.Rest, macro+"("): // The headers do not call what a standard one makes a macro.
				taken = append(taken, macro)
			case d.Name == "undef" && toolchain.IsCXXLibrary(file.Name()):
				undefined = append(undefined, macro)
			}
		}
	}
	if i := slices.IndexFunc(taken, func(macro string) bool { return !slices.Contains(undefined, macro) }); i >= 0 {
		return fmt.Errorf("a standard header sets the macro %s", taken[i])
	}
	return nil
}

// IsNoticedBy holds for a text, before or after sycl.hpp, that may ask whether modules are on, use those
// of C++20, or have one of the headers read again.
func (m *Module) IsNoticedBy(text []byte) bool {
	if mentions(text, "modules", asksFeature) || bytes.Contains(text, []byte("__building_module")) {
		return true
	}
	return slices.ContainsFunc(scan.Directives(text), func(d scan.Directive) bool {
		return d.IsImport() || d.Name == "undef" && m.Guards.has(d.Rest) ||
			!d.IsInclude() && strings.Contains(d.Rest, "modules") && scan.Names{"modules", "__modules__", "__cpp_modules"}.MentionedIn([]byte(d.Rest))
	})
}
