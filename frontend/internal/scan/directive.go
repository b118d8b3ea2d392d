// Package scan reads preprocessor directives without preprocessing. Its answers
// only choose what to precompile, what to watch for changes and what need not
// be parsed; where it is unsure, it says so and clang decides.
package scan

import (
	"bytes"
	"strings"
)

// Directive is one preprocessor line, continuations included.
type Directive struct {
	// Name is "include", "define" and so on. Rest follows it, without comments.
	Name, Rest string
	// Start and End are byte offsets. End is at the closing newline.
	Start, End int
	// AfterCode is set once anything but a directive or a comment has come.
	AfterCode bool
}

// Header gives the file that an include names. It fails for a macro.
func (d Directive) Header() (name string, quoted, ok bool) { return headerName(d.Rest) }

func headerName(text string) (name string, quoted, ok bool) {
	if text == "" || text[0] != '"' && text[0] != '<' {
		return "", false, false
	}
	closer := ">"
	if quoted = text[0] == '"'; quoted {
		closer = `"`
	}
	name, _, ok = strings.Cut(text[1:], closer)
	return name, quoted, ok && name != ""
}

// line spells the directive again.
func (d Directive) line() string { return strings.TrimSpace("#"+d.Name+" "+d.Rest) + "\n" }

// IsInclude reports whether the directive reads a file.
func (d Directive) IsInclude() bool {
	return d.Name == "include" || d.Name == "include_next" || d.Name == "import"
}

// nesting is how much the directive changes the depth of conditionals.
func (d Directive) nesting() int {
	switch d.Name {
	case "if", "ifdef", "ifndef":
		return 1
	case "endif":
		return -1
	}
	return 0
}

// Directives lists the directives of a source, whatever conditions they are under.
func Directives(text []byte) []Directive {
	var all []Directive
	i := len(text) - len(bytes.TrimPrefix(text, []byte("\xef\xbb\xbf")))
	lineStart, code := true, false
	for i < len(text) {
		switch c := text[i]; {
		case c == '\n' || c == '\r':
			lineStart = true
			i++
		case c == ' ' || c == '\t' || c == '\f' || c == '\v':
			i++
		case c == '/' && skipComment(text, i) > i:
			i = skipComment(text, i)
		case c == '#' && lineStart:
			d := readDirective(text, i)
			d.AfterCode = code
			all, i = append(all, d), d.End
		case c == '"' || c == '\'':
			lineStart, code, i = false, true, skipLiteral(text, i)
		default:
			lineStart, code = false, true
			i++
		}
	}
	return all
}

func readDirective(text []byte, start int) Directive {
	var line []byte
	i := start + 1
	for i < len(text) && text[i] != '\n' && text[i] != '\r' {
		if next := skipSplice(text, i); next > i {
			i = next
		} else if next := skipComment(text, i); next > i {
			line, i = append(line, ' '), next
		} else if text[i] == '"' || text[i] == '\'' {
			next = skipLiteral(text, i)
			line, i = append(line, text[i:next]...), next
		} else {
			line, i = append(line, text[i]), i+1
		}
	}
	words := strings.TrimSpace(string(line))
	rest := strings.TrimLeft(words, "abcdefghijklmnopqrstuvwxyz_")
	return Directive{Name: words[:len(words)-len(rest)], Rest: strings.TrimSpace(rest), Start: start, End: i}
}

// skipSplice steps over a backslash that joins two lines.
func skipSplice(text []byte, i int) int {
	if text[i] != '\\' {
		return i
	}
	rest := bytes.TrimLeft(text[i+1:], " \t")
	for _, newline := range []string{"\r\n", "\n", "\r"} {
		if bytes.HasPrefix(rest, []byte(newline)) {
			return len(text) - len(rest) + len(newline)
		}
	}
	return i
}

// skipComment steps over a comment, but not over the newline that ends one.
func skipComment(text []byte, i int) int {
	if text[i] != '/' || i+1 == len(text) {
		return i
	}
	switch text[i+1] {
	case '*':
		if end := bytes.Index(text[i+2:], []byte("*/")); end >= 0 {
			return i + 2 + end + 2
		}
		return len(text)
	case '/':
		for i < len(text) && text[i] != '\n' && text[i] != '\r' {
			i = max(i+1, skipSplice(text, i))
		}
	}
	return i
}

// skipLiteral steps over a string or character, and never past its line. A raw
// string is stepped over whole, so that a "/*" in it hides nothing.
func skipLiteral(text []byte, i int) int {
	quote := text[i]
	if quote == '"' && i > 0 && text[i-1] == 'R' {
		const longestDelimiter = 16
		if open := bytes.IndexByte(text[i:min(len(text), i+longestDelimiter+2)], '('); open > 0 {
			closer := []byte(")" + string(text[i+1:i+open]) + `"`)
			if end := bytes.Index(text[i:], closer); end >= 0 {
				return i + end + len(closer)
			}
		}
	}
	for j := i + 1; j < len(text) && text[j] != '\n' && text[j] != '\r'; j++ {
		switch text[j] {
		case '\\':
			j++
		case quote:
			return j + 1
		}
	}
	return i + 1 // an apostrophe in a number, or in text that is switched off
}

// Lookup is a header's name, as an include or __has_include gives it.
type Lookup struct {
	Name   string
	Quoted bool
}

// Lookups lists the names that a source may have asked clang to search for. It
// takes any name after the word "include", so comments add a few.
func Lookups(text []byte) []Lookup {
	var all []Lookup
	for {
		at := bytes.Index(text, []byte("include"))
		if at < 0 {
			return all
		}
		text = text[at+len("include"):]
		rest := bytes.TrimLeft(bytes.TrimPrefix(text, []byte("_next")), " \t(")
		if len(rest) == 0 || rest[0] != '"' && rest[0] != '<' {
			continue
		}
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		if name, quoted, ok := headerName(string(line)); ok {
			all = append(all, Lookup{name, quoted})
		}
	}
}

// LooksUpByMacro reports whether a macro may name a header in the source.
func LooksUpByMacro(text []byte) bool {
	for {
		at := bytes.Index(text, []byte("include"))
		if at < 0 {
			return false
		}
		before := bytes.TrimRight(text[:at], " \t")
		text = text[at+len("include"):]
		rest := bytes.TrimLeft(text, " \t")
		if bytes.HasSuffix(before, []byte("#")) && len(rest) < len(text) && len(rest) > 0 && rest[0] != '"' && rest[0] != '<' {
			return true
		}
	}
}
