package extract

import (
	"bytes"
	"iter"
	"slices"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// A few facts, such as a capture's name or the constexpr of an if, are only in
// the text at a place that the syntax tree gives. libclang's own tokenizer
// searches every file and macro expansion on each call, so this one splits it.

// text gives a file's bytes, from the disk unless clang has them at hand.
func (x *extractor) text(file libclang.File) []byte {
	text, known := x.texts[file]
	if !known && file != 0 {
		if file != x.mainFile && x.opts.Text != nil {
			text = x.opts.Text(file.Name())
		}
		if text == nil {
			text = x.tu.Contents(file)
		}
		x.texts[file] = text
	}
	return text
}

// tokensBetween gives the tokens that start at one position or later, and
// before another in the same file.
func (x *extractor) tokensBetween(from, to libclang.Position) []string {
	return slices.Collect(tokens(x.text(from.File), from.Offset, to.Offset))
}

// tokensAt gives up to n tokens from the one that is spelled at a location.
func (x *extractor) tokensAt(l libclang.Location, n int) []string {
	at := l.Spelled()
	text := x.text(at.File)
	var found []string
	for token := range tokens(text, at.Offset, len(text)) {
		if found = append(found, token); len(found) == n {
			break
		}
	}
	return found
}

// tokenAt gives the token that is n after the one at a location, or "".
func (x *extractor) tokenAt(l libclang.Location, n int) string {
	if found := x.tokensAt(l, n+1); n < len(found) {
		return found[n]
	}
	return ""
}

// tokens leaves out comments. Of the longer punctuators it knows only "::".
func tokens(text []byte, from, to int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := from; at < min(to, len(text)); {
			rest := text[at:]
			n := blankLength(rest)
			if n == 0 {
				if n = tokenLength(rest); !yield(string(rest[:n])) {
					return
				}
			}
			at += n
		}
	}
}

func blankLength(text []byte) int {
	switch {
	case text[0] <= ' ' || text[0] == '\\' && len(text) > 1 && text[1] <= ' ':
		return 1
	case bytes.HasPrefix(text, []byte("/*")):
		return through(text, 2, "*/")
	case bytes.HasPrefix(text, []byte("//")):
		n := through(text, 2, "\n")
		for n < len(text) && (bytes.HasSuffix(text[:n], []byte("\\\n")) || bytes.HasSuffix(text[:n], []byte("\\\r\n"))) {
			n = through(text, n, "\n")
		}
		return n
	}
	return 0
}

// through is the length of a text up to the end of the next terminator.
func through(text []byte, from int, terminator string) int {
	if i := bytes.Index(text[from:], []byte(terminator)); i >= 0 {
		return from + i + len(terminator)
	}
	return len(text)
}

func tokenLength(text []byte) int {
	switch c := text[0]; {
	case isDigit(c) || c == '.' && len(text) > 1 && isDigit(text[1]):
		return numberLength(text)
	case c == '"' || c == '\'':
		n := 1
		for ; n < len(text) && text[n] != c && text[n] != '\n'; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		return min(n+1, len(text))
	case isWordByte(c):
		n := 1
		for n < len(text) && isWordByte(text[n]) {
			n++
		}
		if n < len(text) && text[n] == '"' && slices.Contains([]string{"R", "LR", "uR", "UR", "u8R"}, string(text[:n])) {
			delimiter, _, _ := bytes.Cut(text[n+1:], []byte("("))
			return through(text, n+1, ")"+string(delimiter)+`"`)
		}
		return n
	case bytes.HasPrefix(text, []byte("::")):
		return 2
	}
	return 1
}

func numberLength(text []byte) int {
	n := 1
	for ; n < len(text); n++ {
		c, before := text[n], text[n-1]|0x20
		sign := (c == '+' || c == '-') && (before == 'e' || before == 'p')
		separator := c == '\'' && n+1 < len(text) && isWordByte(text[n+1])
		if !isWordByte(c) && c != '.' && !sign && !separator {
			break
		}
	}
	return n
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordByte(c byte) bool {
	return c >= 0x80 || c == '_' || c == '$' || isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z'
}
