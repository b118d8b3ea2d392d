package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isControl reports whether a terminal would act on r, or reorder the text
// around it, instead of showing it.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' ||
		r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// showFirst returns how to show the first character of s, and its length in s.
// What cannot be shown is spelled as clang spells it.
func showFirst(s string) (shown string, size int) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("<%02X>", s[0]), size
	case isControl(r):
		return fmt.Sprintf("<U+%04X>", r), size
	}
	return s[:size], size
}

// printable makes s safe to print as part of one line.
func printable(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, isControl) {
		return s
	}
	var b strings.Builder
	for s != "" {
		shown, size := showFirst(s)
		b.WriteString(shown)
		s = s[size:]
	}
	return b.String()
}

// printableLines is printable for a message that may have several lines. It
// starts each line after the first with indent.
func printableLines(s, indent string) string {
	lines := strings.Split(strings.TrimRight(s, "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = printable(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    "))
	}
	return strings.Join(lines, "\n"+indent)
}
