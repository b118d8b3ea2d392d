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
	// ToSYCL counts the items up to the one that leads to SYCL. It is 0 if none does.
	ToSYCL int
	// Hoist is nil unless only macros and library headers come before sycl.hpp.
	Hoist *Hoist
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
	if h.Include != "" {
		pre.Hoist = &h.Hoist
	}
	last := slices.IndexFunc(pre.Items, func(item Item) bool { return isUmbrella(item.Header) })
	if last < 0 {
		seen := map[string]bool{}
		last = slices.IndexFunc(pre.Items, func(item Item) bool {
			return slices.ContainsFunc(item.directives, func(d Directive) bool { return d.IsInclude() && t.mayInclude(d, path, p, false, seen) })
		})
	}
	pre.ToSYCL = last + 1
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
