package policy

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// maxKeyDepth is deeper than any key of a policy. Nothing below it needs a place.
const maxKeyDepth = 16

// A key leads from the top of the file to a value. Indices count from 0.
type key []string

func (k key) child(name string) key { return append(slices.Clip(k), name) }
func (k key) index(i int) key       { return k.child(strconv.Itoa(i)) }
func (k key) id() string            { return strings.Join(k, "\x00") }

// String leaves out the indices, since a message also gives the line.
func (k key) String() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(k), func(part string) bool {
		_, err := strconv.Atoi(part)
		return err == nil
	}), ".")
}

type position struct{ line, column int }

// A place is where a key's name and its value are written.
type place struct{ name, value position }

// places maps the id of each key in a file to its place.
type places map[string]place

// of falls back on the nearest enclosing key that the file has.
func (p places) of(k key) place {
	for ; len(k) > 0; k = k[:len(k)-1] {
		if found, ok := p[k.id()]; ok {
			return found
		}
	}
	return place{position{1, 1}, position{1, 1}}
}

// A locator finds the places in valid TOML, which its decoder does not keep.
type locator struct {
	places     places
	lineStarts []int
	// lengths counts the tables so far in each array of tables.
	lengths map[string]int
}

func locate(text []byte) places {
	l := locator{places: places{}, lineStarts: []int{0}, lengths: map[string]int{}}
	for i, c := range text {
		if c == '\n' {
			l.lineStarts = append(l.lineStarts, i+1)
		}
	}
	var parser unstable.Parser
	var table key
	for parser.Reset(text); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			l.keyValue(table, node)
		} else {
			table = l.dottedKey(nil, node)
		}
	}
	return l.places
}

// dottedKey notes each part of a header's or an assignment's key.
func (l *locator) dottedKey(k key, node *unstable.Node) key {
	for parts := node.Key(); parts.Next() && len(k) < maxKeyDepth; {
		at := l.position(parts.Node())
		k = k.child(string(parts.Node().Data))
		l.note(k, at)
		if node.Kind == unstable.ArrayTable && parts.IsLast() {
			l.lengths[k.id()]++
		}
		if length := l.lengths[k.id()]; length > 0 {
			k = k.index(length - 1)
			l.note(k, at)
		}
	}
	return k
}

func (l *locator) keyValue(table key, node *unstable.Node) {
	l.value(l.dottedKey(table, node), node.Value())
}

func (l *locator) value(k key, node *unstable.Node) {
	if len(k) >= maxKeyDepth {
		return
	}
	// The parser gives an array no range, so it keeps the place of its key.
	if node.Raw.Length > 0 {
		at := l.position(node)
		l.note(k, at)
		l.places[k.id()] = place{name: l.places[k.id()].name, value: at}
	}
	for i, children := 0, node.Children(); children.Next(); i++ {
		if node.Kind == unstable.Array {
			l.value(k.index(i), children.Node())
		} else {
			l.keyValue(k, children.Node())
		}
	}
}

// note keeps the first place of a key.
func (l *locator) note(k key, at position) {
	if _, seen := l.places[k.id()]; !seen {
		l.places[k.id()] = place{at, at}
	}
}

func (l *locator) position(node *unstable.Node) position {
	offset := int(node.Raw.Offset)
	line := sort.SearchInts(l.lineStarts, offset+1)
	return position{line, offset - l.lineStarts[line-1] + 1}
}
