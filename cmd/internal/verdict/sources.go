package verdict

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"unicode/utf8"

	"github.com/syclcheck/syclcheck/policy/report"
)

const (
	maxSourceSize = 256 << 20
	// maxQuotedLine leaves generated one-line files out of the findings.
	maxQuotedLine = 4096
)

// sources holds the files that have been quoted. Each unit has its own, so that
// a run does not keep the whole project in memory.
type sources map[string]*source

type source struct {
	text   []byte
	lines  [][]byte
	digest string
}

// readSource gives nothing for a file that cannot be read: its findings are
// then neither quoted nor suppressed.
func readSource(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, maxSourceSize))
	return text
}

// newSource ends a line at LF, CRLF or a lone CR, as clang does.
func newSource(text []byte) *source {
	s := &source{text: text}
	for len(text) > 0 {
		end := bytes.IndexAny(text, "\r\n")
		if end < 0 {
			end = len(text)
		}
		s.lines = append(s.lines, text[:end])
		text = bytes.TrimPrefix(bytes.TrimPrefix(text[end:], []byte("\r")), []byte("\n"))
	}
	return s
}

// quote gives a finding its line's text, and its fixes the file's digest.
func (all sources) quote(f *report.Finding) {
	s := all[f.File]
	if s == nil {
		s = newSource(readSource(f.File))
		all[f.File] = s
	}
	f.Source, f.Caret = s.line(f.Line, f.Column)
	for i := range f.Fixes {
		if s.digest == "" {
			sum := sha256.Sum256(s.text)
			s.digest = hex.EncodeToString(sum[:])
		}
		f.Fixes[i].SHA256 = s.digest
	}
}

// line returns a line in UTF-8, and the byte of that which a column points to.
func (s *source) line(number, column int) (text string, caret int) {
	if number < 1 || number > len(s.lines) || len(s.lines[number-1]) > maxQuotedLine {
		return "", 0
	}
	line := s.lines[number-1]
	split := min(max(column-1, 0), len(line))
	before := toUTF8(bytes.TrimPrefix(line[:split], []byte("\uFEFF")))
	after := line[split:]
	if split == 0 {
		after = bytes.TrimPrefix(after, []byte("\uFEFF"))
	}
	return before + toUTF8(after), len(before) + 1
}

// toUTF8 takes a byte that is not UTF-8 for Latin-1.
func toUTF8(text []byte) string {
	var out []byte
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && size == 1 {
			r = rune(text[0])
		}
		out, text = utf8.AppendRune(out, r), text[size:]
	}
	return string(out)
}
