// Package scan reads preprocessor directives without preprocessing. Its answers
// only choose what to precompile, what to watch for changes and what need not
// be parsed; where it is unsure, it says so and clang decides.
package scan

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// Directive is one preprocessor line, continuations included.
type Directive struct {
	// Name is "include", "define" and so on, or moduleImport. Rest follows it,
	// without comments.
	Name, Rest string
	// Start and End are byte offsets. End is at the closing newline.
	Start, End int
	// AfterCode is set once anything but a directive or a comment has come.
	AfterCode bool
}

// moduleImport is the Name of a C++20 import, and of the module declaration of an
// implementation unit, which imports its interface.
const moduleImport = "C++ import"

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

// IsCondition reports whether the directive tests something.
func (d Directive) IsCondition() bool { return d.nesting() > 0 || strings.HasPrefix(d.Name, "elif") }

// IsImport reports whether the directive is an import or a module declaration of C++20.
func (d Directive) IsImport() bool { return d.Name == moduleImport }

// Words lists those of the rest of the directive, outside literals.
func (d Directive) Words() (all []string) {
	for _, word := range words([]byte(d.Rest)) {
		all = append(all, string(word))
	}
	return all
}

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
		case c == '\\' && skipSplice(text, i) > i:
			i = skipSplice(text, i)
		case lineStart && (c == '#' || bytes.HasPrefix(text[i:], []byte("%:"))):
			d := readDirective(text, i)
			d.AfterCode = code
			all, i = append(all, d), d.End
		case lineStart && c >= utf8.RuneSelf: // Clang lets a no-break space and its like come before a directive.
			code = true
			i++
		case lineStart && c == '\\': // It may be spelled \u00a0.
			code, i = true, len(text)-len(bytes.TrimLeft(text[i+1:], "uU{}0123456789abcdefABCDEF"))
		case c == '"' || c == '\'':
			lineStart, code, i = false, true, skipLiteral(text, i)
		default:
			if lineStart {
				all = appendImport(all, text, i)
			}
			lineStart, code = false, true
			i = skipPlainCode(text, i+1)
		}
	}
	return all
}

// endsPlainCode holds the bytes that may end a line, or start a comment or a literal.
var endsPlainCode = [256]bool{'\n': true, '\r': true, '/': true, '\\': true, '"': true, '\'': true}

func skipPlainCode(text []byte, i int) int {
	for i < len(text) && !endsPlainCode[text[i]] {
		i++
	}
	return i
}

var importLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:export\s+)?import\s*([<":].*)|(?:(?:export\s+)?import|module)\s+([\w.:\s]+)(?:\[\[.*)?;.*)$`)
})

// appendImport adds the line that starts at an offset, if it imports a module.
func appendImport(all []Directive, text []byte, start int) []Directive {
	for _, keyword := range []string{"import", "export", "module"} {
		if !bytes.HasPrefix(text[start:], []byte(keyword)) {
			continue
		}
		line, end := readLine(text, start)
		if m := importLine().FindStringSubmatch(line); m != nil {
			return append(all, Directive{Name: moduleImport, Rest: strings.TrimSpace(m[1] + m[2]), Start: start, End: end, AfterCode: true})
		}
	}
	return all
}

func readDirective(text []byte, start int) Directive {
	introducer := len("#")
	if text[start] == '%' {
		introducer = len("%:")
	}
	words, end := readLine(text, start+introducer)
	rest := strings.TrimLeft(words, "abcdefghijklmnopqrstuvwxyz_")
	return Directive{Name: words[:len(words)-len(rest)], Rest: strings.TrimSpace(rest), Start: start, End: end}
}

// readLine gives the rest of a line, with continuations joined and comments removed.
func readLine(text []byte, i int) (words string, end int) {
	var line []byte
	for i < len(text) && text[i] != '\n' && text[i] != '\r' {
		if next := skipSplice(text, i); next > i {
			i = next
		} else if next := skipComment(text, i); next > i && !isVerbatim(line, text[i:next]) {
			line, i = append(line, ' '), next
		} else if text[i] == '"' || text[i] == '\'' {
			next = skipLiteral(text, i)
			line, i = append(line, text[i:next]...), next
		} else {
			line, i = append(line, text[i]), i+1
		}
	}
	return strings.TrimSpace(string(line)), i
}

// isVerbatim holds for what only looks like a comment, after the start of a directive's line: in the
// name of a header, or in a message if it would take the lines that follow.
func isVerbatim(line, comment []byte) bool {
	line = bytes.TrimSpace(line)
	if bytes.HasPrefix(line, []byte("warning")) || bytes.HasPrefix(line, []byte("error")) {
		return comment[1] == '*' && bytes.ContainsAny(comment, "\r\n")
	}
	open := bytes.LastIndexByte(line, '<')
	if open < 0 || bytes.IndexByte(line[open:], '>') >= 0 {
		return false
	}
	before := bytes.TrimRight(line[:open], " \t(")
	return bytes.HasSuffix(before, []byte("include")) || bytes.HasSuffix(before, []byte("include_next"))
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
	if quote == '\'' && endsInNumber(text[:i]) {
		return i + 1
	}
	if quote == '"' && i > 0 && text[i-1] == 'R' {
		const longestDelimiter = 16
		if open := bytes.IndexByte(text[i:min(len(text), i+longestDelimiter+2)], '('); open > 0 {
			closer := []byte(")" + string(text[i+1:i+open]) + `"`)
			if end := bytes.Index(text[i:], closer); end >= 0 {
				return i + end + len(closer)
			}
		}
	}
	j := i + 1
	for ; j < len(text) && text[j] != '\n' && text[j] != '\r'; j++ {
		switch text[j] {
		case '\\':
			j++
		case quote:
			return j + 1
		}
	}
	return min(j, len(text)) // Clang too lets a lone quote, as in prose that is switched off, take its line.
}

// endsInNumber tells a digit separator from the start of a character, such as u8'a'.
func endsInNumber(text []byte) bool {
	start := len(text)
	for start > 0 && isWordRune(rune(text[start-1])) {
		start--
	}
	if start == len(text) {
		return false
	}
	return '0' <= text[start] && text[start] <= '9' || start > 0 && text[start-1] == '\'' && endsInNumber(text[:start-1])
}
