package compdb

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	errDatabaseTooLarge = errors.New("the compile database is larger than the limit of 1 GiB; split it")
	errEntryTooLarge    = errors.New("it is larger than the limit of 16 MiB")
)

// decodeText strips a byte order mark and turns UTF-16 into UTF-8.
// Other bytes pass unchanged, since paths need not be UTF-8.
func decodeText(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// meteredReader enforces the size limits, and keeps the text from the current
// entry on, so that an error can name its line without a second read.
type meteredReader struct {
	source io.Reader
	window []byte
	offset int64 // of window[0]
	lines  int   // that end before the window
}

func (m *meteredReader) Read(p []byte) (int, error) {
	if len(m.window) >= maxEntrySize {
		return 0, errEntryTooLarge
	}
	if m.offset > maxDatabaseSize { // a pipe has no size to check beforehand
		return 0, errDatabaseTooLarge
	}
	n, err := m.source.Read(p)
	m.window = append(m.window, p[:n]...)
	return n, err
}

// advance forgets the text before offset.
func (m *meteredReader) advance(offset int64) {
	done := m.window[:offset-m.offset]
	m.lines += bytes.Count(done, []byte{'\n'})
	m.window, m.offset = m.window[len(done):], offset
}

func (m *meteredReader) entryStart() int {
	return len(m.window) - len(bytes.TrimLeft(m.window, ", \t\r\n"))
}

func (m *meteredReader) lineAt(index int) int {
	return 1 + m.lines + bytes.Count(m.window[:index], []byte{'\n'})
}

// entryLine is the line where the current entry begins.
func (m *meteredReader) entryLine() int { return m.lineAt(m.entryStart()) }

// faultLine is the line where decoding the current entry fails. The offsets of
// a streaming decoder's errors are unreliable, so it decodes the entry again.
func (m *meteredReader) faultLine() int {
	start := m.entryStart()
	err := json.NewDecoder(bytes.NewReader(m.window[start:])).Decode(new(jsonEntry))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return m.lineAt(start + max(int(syntax.Offset)-1, 0))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return m.lineAt(start + int(mismatch.Offset))
	}
	return m.lineAt(start)
}
