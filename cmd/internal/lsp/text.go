package lsp

import (
	"bytes"
	"regexp"
	"slices"
	"sort"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/syclcheck/syclcheck/frontend/source"
)

// text converts between clang's positions and LSP's. Clang counts lines and bytes
// from 1, and LSP counts lines and UTF-16 code units from 0. Both end a line at LF,
// CRLF or a lone CR.
type text struct {
	*source.File
	// hidden counts the bytes of a byte order mark that the editor does not show.
	hidden int
}

// newText is for the text that an editor sends.
func newText(data []byte) text { return text{File: &source.File{Text: data}} }

// textIn gives a file as it was checked. One that cannot be read is empty.
func (s *server) textIn(snapshot *source.Snapshot, path string) text {
	const byteOrderMark = "\uFEFF"
	if doc := s.documents[realPath(path)]; doc != nil {
		return doc.text // An edit would have put the result out of date.
	}
	t := newText(snapshot.Text(path))
	if bytes.HasPrefix(t.Text, []byte(byteOrderMark)) {
		t.hidden = len(byteOrderMark)
	}
	return t
}

func (t text) position(offset int) protocol.Position {
	line := max(sort.Search(t.LineCount(), func(i int) bool { return t.Offset(i+1, 1) > offset }), 1)
	start := max(t.Offset(line, 1), t.hidden)
	if offset > t.Offset(line, 1)+len(t.Line(line)) { // It follows the file's last newline.
		return protocol.Position{Line: uint32(line)}
	}
	units := len(utf16.Encode(bytes.Runes(t.Text[start:max(start, offset)])))
	return protocol.Position{Line: uint32(line - 1), Character: uint32(units)}
}

// offset takes a character past the end of its line for that end, as LSP says to.
func (t text) offset(p protocol.Position) int {
	offset, rest := t.Offset(int(p.Line)+1, 1), t.Line(int(p.Line)+1)
	for units := 0; units < int(p.Character) && len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		offset, rest, units = offset+size, rest[size:], units+utf16.RuneLen(r)
	}
	return offset
}

func (t text) span(start, end int) protocol.Range {
	return protocol.Range{Start: t.position(start), End: t.position(end)}
}

func (t text) replace(start, end int, with string) []byte {
	return slices.Concat(t.Text[:start], []byte(with), t.Text[end:])
}

const qualifiedName = `(?:::)?[\pL_][\pL\pN_]*(?:::~?[\pL_][\pL\pN_]*)*`

// token matches a number, a qualified name, a string, an operator, or any one character.
var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\.?\d(?:[eEpP][+-]|[\w.'])*|` + qualifiedName + `|"(?:[^"\\]|\\.)*"|->\*?|<<=?|>>=?|\+\+|--|[-+*/%&|^<>=!]=|.)`)
})

// token gives the range of the token that clang's line and column point to.
func (t text) token(line, column int) protocol.Range {
	start := t.Offset(line, column)
	rest := t.Line(line)[start-t.Offset(line, 1):]
	return t.span(start, start+len(token().Find(rest)))
}

func before(a, b protocol.Position) bool {
	return a.Line < b.Line || a.Line == b.Line && a.Character < b.Character
}

func contains(r protocol.Range, p protocol.Position) bool {
	return !before(p, r.Start) && before(p, r.End)
}
