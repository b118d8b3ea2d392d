// Package names turns arbitrary text into the identifiers and string literals
// of the languages that syclcheck writes.
package names

import (
	"fmt"
	"strconv"
	"strings"
)

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isWord(c byte) bool  { return isLower(c) || isUpper(c) || isDigit(c) || c == '_' }

// Snake gives lower-case ASCII words joined by single underscores, starting
// with a letter, which is all that IRDL accepts. Other letters become their
// code points. Different names can give the same result: see Set.
func Snake(name string) string {
	var b strings.Builder
	for i, r := range name {
		switch c := name[i]; {
		case r > 0x7f:
			fmt.Fprintf(&b, " u%04x ", r)
		case isUpper(c):
			if startsWord(name, i) {
				b.WriteByte(' ')
			}
			b.WriteByte(c - 'A' + 'a')
		case isLower(c) || isDigit(c):
			b.WriteByte(c)
		default:
			b.WriteByte(' ')
		}
	}
	snake := strings.Join(strings.Fields(b.String()), "_")
	if snake == "" || isDigit(snake[0]) {
		return "x" + snake
	}
	return snake
}

// startsWord finds the humps of "camelCase" and "HTTPServer".
func startsWord(name string, i int) bool {
	return i > 0 && (!isUpper(name[i-1]) || i+1 < len(name) && isLower(name[i+1]))
}

// Pascal gives the words of Snake as a C++ class name.
func Pascal(name string) string {
	var b strings.Builder
	for word := range strings.SplitSeq(Snake(name), "_") {
		b.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return b.String()
}

// Set hands out names that differ from each other. It maps each name taken to
// the last number tried after it, so that many collisions stay cheap.
type Set map[string]int

// NewSet returns a set in which the given names are taken.
func NewSet(taken ...string) Set {
	s := make(Set, len(taken))
	for _, name := range taken {
		s[name] = 0
	}
	return s
}

// Claim takes name or, if that is gone, name with a separator and a number.
func (s Set) Claim(name, separator string) string {
	for candidate := name; ; candidate = name + separator + strconv.Itoa(s[name]) {
		if _, taken := s[candidate]; !taken {
			s[candidate] = 0
			return candidate
		}
		s[name]++
	}
}

// MLIRString quotes text for MLIR.
func MLIRString(text string) string { return quote(text, `\%02X`, "") }

// CString quotes text for C++. Octal escapes cannot swallow the next
// character as hexadecimal ones do, and "?" could start a trigraph.
func CString(text string) string { return quote(text, `\%03o`, "?") }

func quote(text, escape, alsoEscaped string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || strings.IndexByte(alsoEscaped, c) >= 0 {
			fmt.Fprintf(&b, escape, c)
		} else {
			b.WriteByte(c)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// MLIRKeyword gives text as it is if MLIR reads it as one word, else quoted.
func MLIRKeyword(text string) string {
	bare := text != ""
	for i := 0; bare && i < len(text); i++ {
		c := text[i]
		bare = isWord(c) && (i > 0 || !isDigit(c)) || i > 0 && (c == '$' || c == '.')
	}
	if bare {
		return text
	}
	return MLIRString(text)
}

// MLIRSymbol refers to a symbol.
func MLIRSymbol(name string) string { return "@" + MLIRKeyword(name) }

// MLIRAlias makes text into the name of a type alias as MLIR's printer does.
// The result never ends in a digit, so that a number can tell namesakes apart.
func MLIRAlias(text string) string {
	var b strings.Builder
	for _, c := range []byte(text) {
		switch {
		case isWord(c) || c == '$' || c == '-':
			b.WriteByte(c)
		case c == ' ':
			b.WriteByte('_')
		default:
			fmt.Fprintf(&b, "%02X", c)
		}
	}
	alias := b.String()
	if alias == "" || isDigit(alias[len(alias)-1]) {
		return alias + "_"
	}
	return alias
}
