package report

import "sort"

// A lineIndex holds the offset at which each line of a text starts.
type lineIndex []int

// indexLines ends a line at LF, CRLF or a lone CR, as clang does.
func indexLines(text []byte) lineIndex {
	starts := lineIndex{0}
	for i, c := range text {
		if c == '\n' || c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// position returns the line and byte column of an offset, counted from 1.
func (starts lineIndex) position(offset int) (line, column int) {
	line = max(sort.SearchInts(starts, offset+1), 1)
	return line, offset - starts[line-1] + 1
}
