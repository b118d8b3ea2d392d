package report

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

const (
	byteOrderMark = "\uFEFF"
	tabStop       = 8
	// excerptWidth is the most terminal cells of a source line that are shown.
	excerptWidth = 160
)

// splitSource returns the text of the finding's line before and from its
// caret. It reports false when the finding has no line or no column.
func splitSource(f *Finding) (before, after string, ok bool) {
	line := strings.TrimRight(f.Source, "\r\n")
	caret := cmp.Or(f.Caret, f.Column)
	if line == "" || caret < 1 {
		return "", "", false
	}
	at := min(caret-1, len(line))
	for at > 0 && at < len(line) && !utf8.RuneStart(line[at]) {
		at--
	}
	if at == 0 {
		return "", strings.TrimPrefix(line, byteOrderMark), true
	}
	return strings.TrimPrefix(line[:at], byteOrderMark), line[at:], true
}

// characterColumn is the finding's column in code points, or 0 if the line's
// text is not at hand to convert it from bytes.
func characterColumn(f *Finding) int {
	before, _, ok := splitSource(f)
	if !ok {
		return 0
	}
	return utf8.RuneCountInString(before) + 1
}

// excerpt returns a source line as it is shown, and the number of cells that
// come before the caret. A long line is cut to a window around the caret.
func excerpt(before, after string) (text string, indent int) {
	left, caret := expand(before, 0)
	right, end := expand(after, caret)
	start := 0
	if end > excerptWidth {
		start = max(0, min(caret-excerptWidth/2, end-excerptWidth))
	}

	var b strings.Builder
	if start > 0 {
		b.WriteString("...")
	}
	cell := 0
	for i, glyph := range append(left, right...) {
		if i == len(left) {
			indent = uniseg.StringWidth(b.String())
		}
		next := cell + uniseg.StringWidth(glyph)
		if next > start+excerptWidth {
			return b.String() + "...", indent
		}
		if cell >= start {
			b.WriteString(glyph)
		}
		cell = next
	}
	if len(right) == 0 {
		indent = uniseg.StringWidth(b.String())
	}
	return b.String(), indent
}

// expand returns how each character of s is shown when s starts at the given
// cell, and the cell where it ends. Tabs become spaces, since the gutter would
// shift a terminal's own tab stops.
func expand(s string, cell int) (glyphs []string, end int) {
	for s != "" {
		glyph, size := strings.Repeat(" ", tabStop-cell%tabStop), 1
		if s[0] != '\t' {
			glyph, size = showFirst(s)
		}
		glyphs = append(glyphs, glyph)
		cell += uniseg.StringWidth(glyph)
		s = s[size:]
	}
	return glyphs, cell
}
