package cxx

import (
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// StringBytes gives the memory of a string literal, without its final zero. Wide
// characters are little-endian, as on every device. It is "" if that is not known.
func StringBytes(literal libclang.Cursor) string {
	// Clang spells the value again: a prefix, and printable ASCII or escapes in quotes.
	_, rest, _ := strings.Cut(literal.Spelling(), `"`)
	t := literal.ExpressionType()
	if !t.Kind.IsArray() {
		return ""
	}
	size := min(max(t.Element().Bits()/8, 1), 4)
	var memory []byte
	add := func(unit uint32) { memory = append(memory, binary.LittleEndian.AppendUint32(nil, unit)[:size]...) }
	for len(rest) > 1 {
		if rest[0] == '"' { // a pair of quotes ends a hexadecimal escape
			rest = rest[1:]
		} else if escape := hexEscape.FindString(rest); escape != "" {
			unit, _ := strconv.ParseUint(escape[2:], 16, 32)
			add(uint32(unit))
			rest = rest[len(escape):]
		} else if r, _, tail, err := strconv.UnquoteChar(rest, '"'); err != nil {
			return ""
		} else if rest = tail; size == 2 {
			for _, unit := range utf16.AppendRune(nil, r) {
				add(uint32(unit))
			}
		} else {
			add(uint32(r))
		}
	}
	return string(memory)
}

// hexEscape has any number of digits, unlike Go's.
var hexEscape = regexp.MustCompile(`^\\x[[:xdigit:]]+`)

var laneNames = regexp.MustCompile(`(?:\.|->)\s*(\w+)$`)

// Lanes gives the positions that an access such as v.zy or v.hi picks from a vector
// of some length. It is nil if a macro hides the name.
func (u *Unit) Lanes(access libclang.Cursor, length int) (lanes []int) {
	end := access.End().Spelled()
	text := u.text(end.File)
	text = text[:min(end.Offset, len(text))]
	match := laneNames.FindSubmatch(text[max(len(text)-64, 0):])
	if match == nil {
		return nil
	}
	// The halves of three lanes are those of four.
	name, half := string(match[1]), (length+1)/2
	if span, isHalf := map[string][2]int{"lo": {0, 1}, "hi": {half, 1}, "even": {0, 2}, "odd": {1, 2}}[name]; isHalf {
		for i := range half {
			lanes = append(lanes, span[0]+i*span[1])
		}
		return lanes
	}
	alphabets := []string{"xyzw", "rgba"}
	if name[0] == 's' || name[0] == 'S' {
		name, alphabets = strings.ToLower(name[1:]), []string{"0123456789abcdef"}
	}
	for _, alphabet := range alphabets {
		if strings.Trim(name, alphabet) == "" {
			for _, letter := range name {
				lanes = append(lanes, strings.IndexRune(alphabet, letter))
			}
		}
	}
	return lanes
}
