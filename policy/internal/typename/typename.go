// Package typename shortens the names of templates for people to read.
package typename

import "strings"

// Elide replaces the template arguments that are nested deeper than depth. With a
// depth of 1, "Fill<View<float>, 2>" becomes "Fill<View<...>, 2>".
func Elide(name string, depth int) string {
	var b strings.Builder
	level := 0
	for _, r := range name {
		switch {
		case r == '<':
			if level++; level == depth+1 {
				b.WriteString("<...")
			}
		case r == '>' && level > 0:
			level--
		}
		if level <= depth {
			b.WriteRune(r)
		}
	}
	if level > 0 {
		return name // The bracket is an operator's, or a label's.
	}
	return b.String()
}

// Fit keeps as many levels of template arguments as fit in width bytes. A name
// that is too long even with none is cut.
func Fit(name string, width int) string {
	if len(name) <= width {
		return name
	}
	for depth := 2; depth >= 0; depth-- {
		if short := Elide(name, depth); len(short) <= width {
			return short
		}
	}
	return strings.ToValidUTF8(Elide(name, 0)[:width], "") + "..."
}
