package report

import (
	"bytes"
	"iter"
)

// maxRawDelimiter is the longest delimiter that C++ allows a raw string.
const maxRawDelimiter = 16

// comments yields the start and end offset of each comment in C++ source. It
// works on bytes, so any encoding that extends ASCII will do.
func comments(source []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		at := len(source) - len(bytes.TrimPrefix(source, []byte(byteOrderMark)))
		for at < len(source) {
			length, isComment := nextToken(source[at:])
			if isComment && !yield(at, at+length) {
				return
			}
			at += length
		}
	}
}

// nextToken measures the token that starts text. It tells apart only those
// that decide whether a slash starts a comment.
func nextToken(text []byte) (length int, isComment bool) {
	switch c := text[0]; {
	case bytes.HasPrefix(text, []byte("//")):
		return lineCommentLength(text), true
	case bytes.HasPrefix(text, []byte("/*")):
		return lengthThrough(text, 2, "*/"), true
	case c == '"' || c == '\'':
		return quotedLength(text), false
	case '0' <= c && c <= '9':
		return numberLength(text), false
	case isWordByte(c):
		word := wordLength(text)
		switch string(text[:word]) {
		case "R", "u8R", "uR", "UR", "LR":
			return word + rawStringLength(text[word:]), false
		}
		return word, false
	}
	return 1, false
}

// lengthThrough measures text up to the end of the first closer at or after
// from, or all of it if there is none.
func lengthThrough(text []byte, from int, closer string) int {
	if i := bytes.Index(text[from:], []byte(closer)); i >= 0 {
		return from + i + len(closer)
	}
	return len(text)
}

func lineCommentLength(text []byte) int {
	at := 0
	for at < len(text) && !isLineEnd(text[at]) {
		at += max(spliceLength(text[at:]), 1)
	}
	return at
}

// quotedLength ends a literal that is never closed at the end of its line, so
// the apostrophe of "#error don't" hides nothing further.
func quotedLength(text []byte) int {
	at := 1
	for at < len(text) && !isLineEnd(text[at]) {
		switch text[at] {
		case text[0]:
			return at + 1
		case '\\':
			at += max(spliceLength(text[at:]), 2)
		default:
			at++
		}
	}
	return min(at, len(text))
}

// rawStringLength is 0 unless text starts with the quote of a raw string.
func rawStringLength(text []byte) int {
	if len(text) == 0 || text[0] != '"' {
		return 0
	}
	delimiter, _, found := bytes.Cut(text[1:min(len(text), maxRawDelimiter+2)], []byte("("))
	if !found || bytes.ContainsAny(delimiter, " )\\\t\r\n") {
		return 0
	}
	return lengthThrough(text, len(delimiter)+2, ")"+string(delimiter)+`"`)
}

// numberLength takes in digit separators, which are not quotes: 1'000.
func numberLength(text []byte) int {
	at := wordLength(text)
	for at+1 < len(text) && (text[at] == '\'' || text[at] == '.') && isWordByte(text[at+1]) {
		at += 1 + wordLength(text[at+1:])
	}
	return at
}

// spliceLength measures a backslash that joins its line to the next, if text
// starts with one.
func spliceLength(text []byte) int {
	if text[0] != '\\' {
		return 0
	}
	rest := bytes.TrimLeft(text[1:], " \t")
	switch {
	case bytes.HasPrefix(rest, []byte("\r\n")):
		return len(text) - len(rest) + 2
	case len(rest) > 0 && isLineEnd(rest[0]):
		return len(text) - len(rest) + 1
	}
	return 0
}

func wordLength(text []byte) int {
	at := 0
	for at < len(text) && isWordByte(text[at]) {
		at++
	}
	return at
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

func isLineEnd(c byte) bool {
	return c == '\n' || c == '\r'
}
