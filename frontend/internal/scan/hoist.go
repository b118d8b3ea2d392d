package scan

import "strings"

// Hoist says how to include sycl.hpp ahead of a whole source, which lets nearly
// all files share one precompiled header.
type Hoist struct {
	// Include is the text that includes it.
	Include string
	// Macros are those that the source sets before it.
	Macros []Macro
}

// Macro is a #define or an #undef.
type Macro struct {
	Name string
	// Line is the directive. It is empty if that cannot be moved to the front,
	// being conditional or after a library header.
	Line string
}

// MacroName is the name at the start of a definition, such as "F(x)=x" or "N 4".
func MacroName(definition string) string {
	return definition[:len(definition)-len(strings.TrimLeftFunc(definition, isWordRune))]
}

func isWordRune(r rune) bool {
	return r == '_' || r == '$' || r >= 0x80 || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
}

// hoister follows what comes before sycl.hpp, into the project's own headers.
type hoister struct {
	Hoist
	tree         *Tree
	path         Path
	seen         map[string]bool
	afterLibrary bool
}

// walk reports whether it came to the end of the directives undecided.
func (h *hoister) walk(directives []Directive, from string) bool {
	depth := 0
	for i, d := range directives {
		if depth == 0 && d.nesting() > 0 {
			if h.Include = umbrellaChoice(directives[i:]); h.Include != "" {
				return false
			}
		}
		depth += d.nesting()
		switch {
		case d.Name == "define" || d.Name == "undef":
			macro := Macro{Name: MacroName(d.Rest)}
			if depth == 0 && !h.afterLibrary {
				macro.Line = d.line()
			}
			h.Macros = append(h.Macros, macro)
		case d.Name == "include":
			if !h.include(d, from, depth > 0) {
				return false
			}
		case d.nesting() == 0 && !strings.HasPrefix(d.Name, "el") && d.Name != "error":
			return false
		case strings.HasPrefix(d.Name, "if") || strings.HasPrefix(d.Name, "elif"):
			// The library's own macros must not change what a condition says.
			for name := range strings.FieldsFuncSeq(d.Rest, func(r rune) bool { return !isWordRune(r) }) {
				if name != "defined" && name[0] > '9' {
					h.Macros = append(h.Macros, Macro{Name: name})
				}
			}
		}
	}
	return depth == 0
}

func (h *hoister) include(d Directive, from string, conditional bool) (undecided bool) {
	name, quoted, ok := d.Header()
	if !ok {
		return false
	}
	if isUmbrella(name) {
		if !conditional && (!quoted || len(h.tree.resolve(d, from, Path{Quote: h.path.Quote}, false)) == 0) {
			h.Include = "#include <" + name + ">\n"
		}
		return false
	}
	found := h.tree.resolve(d, from, h.path, false)
	if len(found) == 0 {
		h.afterLibrary = true
		return isStandard(name) || strings.HasPrefix(name, "sycl/")
	}
	if conditional || h.seen[found[0]] {
		return false
	}
	h.seen[found[0]] = true
	f := h.tree.file(found[0])
	return h.walk(f.leading, found[0]) && f.onlyDirectives
}

// umbrellaChoice is the text of a conditional that only chooses between
// <sycl/sycl.hpp> and <CL/sycl.hpp> by which exists, or else "".
func umbrellaChoice(directives []Directive) string {
	text := ""
	for i, d := range directives {
		text += d.line()
		name, quoted, _ := d.Header()
		exists := strings.HasPrefix(d.Rest, "__has_include(<") && strings.Count(d.Rest, "(") == 1 && strings.HasSuffix(d.Rest, ">)")
		switch {
		case d.Name == "endif" && strings.Contains(text, "#include "):
			return text
		case exists && (i == 0 || d.Name == "elif"), d.Name == "else", d.Name == "error":
		case d.Name != "include" || quoted || !isUmbrella(name):
			return ""
		}
	}
	return ""
}
