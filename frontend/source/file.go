package source

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// File is the text of a file. It is safe for concurrent use. Lines and columns
// count from 1, and columns count bytes, as clang's do.
type File struct {
	Path string
	// Text is the bytes as they are saved. Do not change them.
	Text []byte

	split, hashed sync.Once
	lineStarts    []int
	digest        string
}

// Digest is the text's SHA-256, in hexadecimal.
func (f *File) Digest() string {
	f.hashed.Do(func() {
		sum := sha256.Sum256(f.Text)
		f.digest = hex.EncodeToString(sum[:])
	})
	return f.digest
}

// starts gives the offset of each line. A line ends at LF, CRLF or a lone CR.
func (f *File) starts() []int {
	f.split.Do(func() {
		for at := 0; at < len(f.Text); {
			f.lineStarts = append(f.lineStarts, at)
			at += len(firstLine(f.Text[at:])) + 1
			if at < len(f.Text) && f.Text[at-1] == '\r' && f.Text[at] == '\n' {
				at++
			}
		}
	})
	return f.lineStarts
}

func firstLine(text []byte) []byte {
	if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

// LineCount counts the lines. The newline that ends a file starts none.
func (f *File) LineCount() int { return len(f.starts()) }

// Line gives the bytes of a line without its ending, or nil if there is no such line.
func (f *File) Line(number int) []byte {
	if number < 1 || number > f.LineCount() {
		return nil
	}
	return firstLine(f.Text[f.starts()[number-1]:])
}

// Offset gives the index in Text of a line and column, or of the nearest place that exists.
func (f *File) Offset(line, column int) int {
	switch {
	case line < 1:
		return 0
	case line > f.LineCount():
		return len(f.Text)
	}
	return f.starts()[line-1] + min(max(column-1, 0), len(f.Line(line)))
}

// Quote decodes a line, and gives the column of the result at which a column of
// the file lies. It gives "" and 0 if there is no such line.
func (f *File) Quote(line, column int) (text string, caret int) {
	if line < 1 || line > f.LineCount() {
		return "", 0
	}
	before := f.Text[f.Offset(line, 1):f.Offset(line, column)]
	return Decode(f.Line(line)), len(Decode(before)) + 1
}

// Decode gives text in UTF-8. A byte order mark chooses the encoding and is
// dropped; without one, each byte that is not UTF-8 becomes U+FFFD.
func Decode(text []byte) string {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text) // These decoders do not fail.
	return string(decoded)
}
