package scan

import (
	"slices"
	"strings"
)

// Without blanks the comments of a text, and some stretches that the preprocessor skipped. The
// conditions that it tested there stay.
func Without(text []byte, skipped [][2]int) []byte {
	heeded := slices.Clone(text)
	blank := func(from, to int) {
		for i := from; i < to; i++ {
			if heeded[i] != '\n' && heeded[i] != '\r' && heeded[i] != '\\' {
				heeded[i] = ' '
			}
		}
	}
	directives := Directives(text)
	for _, stretch := range skipped {
		first := slices.IndexFunc(directives, func(d Directive) bool { return d.End > stretch[0] })
		// A stretch starts with the directive that turned it off, and ends with the one that turned it on.
		for i, depth := first+1, 0; first >= 0 && i < len(directives) && directives[i].Start < stretch[1]; i++ {
			d := directives[i]
			blank(directives[i-1].End, d.Start)
			if isTested := depth == 0 && (d.nesting() < 0 || strings.HasPrefix(d.Name, "el")); !isTested {
				depth += d.nesting()
				blank(d.Start, d.End)
			}
		}
	}
	for i := 0; i < len(heeded); {
		for len(directives) > 0 && directives[0].End <= i {
			directives = directives[1:]
		}
		switch end := skipComment(heeded, i); {
		case len(directives) > 0 && directives[0].Start <= i && directives[0].End < end: // It only looks like a comment.
			i = directives[0].End
		case end > i:
			blank(i, end)
			i = end
		case heeded[i] == '"' || heeded[i] == '\'':
			i = skipLiteral(heeded, i)
		default:
			i = skipPlainCode(heeded, i+1)
		}
	}
	return heeded
}
