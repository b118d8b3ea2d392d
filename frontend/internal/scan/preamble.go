package scan

import (
	"path/filepath"
	"slices"
	"strings"
)

// Item is a piece of what a file starts with that can be precompiled alone: a
// forced include, a directive, or a conditional that holds only directives.
type Item struct {
	// Text means the same in a file in any other folder.
	Text string
	// End is the offset in the source up to which the item and those before it
	// reach. It is 0 for a forced include.
	End int
	// Header is the name that a plain include gives.
	Header string

	directives []Directive
}

// Includes reports whether the item may read a file.
func (i Item) Includes() bool { return slices.ContainsFunc(i.directives, Directive.IsInclude) }

// IsLibrary reports whether the item includes only standard and SYCL headers.
func (i Item) IsLibrary() bool {
	return !slices.ContainsFunc(i.directives, func(d Directive) bool {
		name, _, _ := d.Header()
		return d.IsInclude() && !isStandard(name) && !IsSYCLHeader(name)
	})
}

// Preamble is how a source starts, and how to precompile that.
type Preamble struct {
	Items []Item
	// Base is the text to precompile first, and Covers counts the items that it
	// stands for. It is empty if the items do not lead to SYCL.
	//
	// When only macros and then library headers come before sycl.hpp, Base is
	// those macros and sycl.hpp and it covers no item, so that most files share it.
	Base   string
	Covers int
}

// Preamble reads the start of a source, whose text is given.
func (t *Tree) Preamble(path string, text []byte, forced []string, p Path) Preamble {
	var pre Preamble
	for _, name := range forced {
		d := Directive{Name: "include", Rest: `"` + name + `"`}
		pre.Items = append(pre.Items, Item{Text: d.line(), Header: name, directives: []Directive{d}})
	}
	var open Item
	depth := 0
	for _, d := range Directives(text) {
		line, ok := t.portable(d, path)
		if depth += d.nesting(); !ok || d.AfterCode || depth < 0 {
			break
		}
		open.Text, open.End, open.directives = open.Text+line, d.End, append(open.directives, d)
		if depth == 0 {
			if len(open.directives) == 1 && d.IsInclude() {
				open.Header, _, _ = d.Header()
			}
			pre.Items, open = append(pre.Items, open), Item{}
		}
	}
	h := hoister{tree: t, path: p, seen: map[string]bool{}}
	for _, item := range pre.Items {
		if !h.walk(item.directives, path) {
			break
		}
	}
	if pre.Base = h.base; pre.Base != "" {
		return pre
	}
	last := slices.IndexFunc(pre.Items, func(item Item) bool { return isUmbrella(item.Header) })
	if last < 0 {
		seen := map[string]bool{}
		last = slices.IndexFunc(pre.Items, func(item Item) bool {
			return slices.ContainsFunc(item.directives, func(d Directive) bool { return d.IsInclude() && t.mayInclude(d, path, p, false, seen) })
		})
	}
	pre.Base, pre.Covers = pre.Text(0, last+1), last+1
	return pre
}

// Text joins a range of items.
func (p Preamble) Text(from, to int) string {
	var b strings.Builder
	for _, item := range p.Items[from:to] {
		b.WriteString(item.Text)
	}
	return b.String()
}

// portable rewrites a directive of the source so that it can stand elsewhere.
func (t *Tree) portable(d Directive, source string) (string, bool) {
	switch d.Name {
	case "include":
		name, quoted, ok := d.Header()
		if neighbour := join(filepath.Dir(source), name); quoted && !filepath.IsAbs(name) && t.file(neighbour) != nil {
			return `#include "` + neighbour + "\"\n", ok && !strings.ContainsAny(neighbour, "\"\n")
		}
		return d.line(), ok
	case "define", "undef", "if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif", "error":
		// These two answer differently in another file.
		local := strings.Contains(d.Rest, "__has_include") && strings.Contains(d.Rest, `"`) ||
			strings.Contains(d.Rest, "__LINE__") && d.Name != "define"
		return d.line(), !local
	}
	return "", false
}

// hoister follows what comes before sycl.hpp, into the project's own headers.
type hoister struct {
	tree *Tree
	path Path
	seen map[string]bool

	macros       string
	afterLibrary bool
	base         string
}

// walk reports whether it came to the end of the directives undecided.
func (h *hoister) walk(directives []Directive, from string) bool {
	for i, d := range directives {
		if d.nesting() > 0 {
			if choice := umbrellaChoice(directives[i:]); choice != "" {
				h.base = h.macros + choice
			}
			return false
		}
		if d.Name == "define" && !h.afterLibrary {
			h.macros += d.line()
			continue
		}
		name, quoted, ok := d.Header()
		if d.Name != "include" || !ok {
			return false
		}
		if isUmbrella(name) {
			if !quoted || len(h.tree.resolve(d, from, Path{Quote: h.path.Quote}, false)) == 0 {
				h.base = h.macros + "#include <" + name + ">\n"
			}
			return false
		}
		found := h.tree.resolve(d, from, h.path, false)
		if len(found) == 0 && (isStandard(name) || strings.HasPrefix(name, "sycl/")) {
			h.afterLibrary = true
			continue
		}
		if len(found) == 0 || h.seen[found[0]] {
			return false
		}
		h.seen[found[0]] = true
		if f := h.tree.file(found[0]); !h.walk(f.leading, found[0]) || !f.onlyDirectives {
			return false
		}
	}
	return true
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
