package cxx

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// The annotations that the prelude's macros leave in place of DPC++'s attributes.
const (
	ExternalAnnotation     = "syclcheck.external"
	DeviceGlobalAnnotation = "syclcheck.device-global"
	AspectsAnnotation      = "syclcheck.aspects:"
	PropertyAnnotation     = "syclcheck.property:"
)

// Attributes lists a declaration's annotations, and the names of its other attributes.
func (u *Unit) Attributes(c libclang.Cursor) []string {
	var names []string
	for _, attribute := range attributesOf(c) {
		names = append(names, u.attributeName(attribute))
	}
	return names
}

// Attribute finds one by name.
func (u *Unit) Attribute(c libclang.Cursor, name string) libclang.Cursor {
	for _, attribute := range attributesOf(c) {
		if u.attributeName(attribute) == name {
			return attribute
		}
	}
	return libclang.Cursor{}
}

// DeclaredAlignment is the alignment in bits that a variable's declaration asks
// for, or zero.
func DeclaredAlignment(variable libclang.Cursor) (bits int) {
	for _, attribute := range attributesOf(variable) {
		if attribute.Kind == libclang.AlignedAttr {
			bits = max(bits, attribute.AlignedBits())
		}
	}
	return bits
}

func attributesOf(c libclang.Cursor) []libclang.Cursor {
	if !c.HasAttrs() {
		return nil
	}
	return c.Select(leadingAttributes)
}

var leadingAttributes = libclang.While(libclang.CursorKind.IsAttribute)

func (u *Unit) attributeName(attribute libclang.Cursor) string {
	switch attribute.Kind {
	case libclang.AnnotateAttr:
		return attribute.Spelling()
	case libclang.FinalAttr:
		return "final"
	case libclang.UnexposedAttr:
		tokens := u.tokensAt(attribute.Start(), 3)
		if len(tokens) > 2 && tokens[1] == "::" {
			tokens = tokens[2:]
		}
		if len(tokens) > 0 {
			return strings.Trim(tokens[0], "_")
		}
	}
	return ""
}

// Mark is an attribute that clang dropped, known by the warning that it left.
type Mark struct {
	// Name has no namespace. Arguments is their text, if a macro of the prelude kept it.
	Name, Arguments string
	Place           frontend.Place
	// Offset counts the bytes of the file before it.
	Offset int
}

// The prelude's macros write "syclcheck.NAME:ARGUMENTS". The attributes in the
// second pattern have names that are too common to be made macros.
var markMessage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?s:syclcheck\.(\w+):(.*)|unknown attribute '(?:\w+::)?(sycl_device|device_indirectly_callable)')`)
})

// readMarks lists the marks of each file, in order.
func (u *Unit) readMarks() {
	u.marks = map[string][]Mark{}
	for _, mark := range u.options.Marks {
		u.marks[mark.Place.File] = append(u.marks[mark.Place.File], mark)
	}
	for _, d := range u.tu.Diagnostics() {
		if !strings.HasPrefix(d.Message, "syclcheck.") && !strings.Contains(d.Message, "device") {
			continue
		}
		parts := markMessage().FindStringSubmatch(d.Message)
		if parts == nil {
			continue
		}
		at := d.Location.Expanded()
		file := u.FileAt(d.Location, at)
		if file.Library || parts[1] != "" && !u.insideAttribute(at, parts[1]) {
			continue
		}
		place := frontend.Place{File: file.Path, Line: at.Line, Column: at.Column, User: file.User}
		u.marks[file.Path] = append(u.marks[file.Path], Mark{parts[1] + parts[3], parts[2], place, at.Offset})
	}
	for _, marks := range u.marks {
		slices.SortStableFunc(marks, func(a, b Mark) int { return a.Offset - b.Offset })
	}
}

// insideAttribute tells an attribute, or a macro that writes it, from a function
// of the user's that has the same name.
func (u *Unit) insideAttribute(at libclang.Position, name string) bool {
	text := u.text(at.File)
	if !bytes.HasPrefix(text[min(at.Offset, len(text)):], []byte(name)) {
		return true
	}
	before := strings.Join(strings.Fields(string(text[max(0, at.Offset-40):at.Offset])), "")
	return slices.ContainsFunc([]string{"sycl::", "sycl:", "intel::", "intel:"}, func(prefix string) bool { return strings.HasSuffix(before, prefix) })
}

// AllMarks lists those of every file, in order within each.
func (u *Unit) AllMarks() []Mark { return slices.Concat(slices.Collect(maps.Values(u.marks))...) }

// Marks lists those on a function and on its first declaration.
func (u *Unit) Marks(function libclang.Cursor) []Mark {
	if len(u.marks) == 0 {
		return nil
	}
	return append(u.marksOn(function), u.marksOn(function.First())...)
}

// marksOn lists the marks between a declaration's leading attributes and its body.
func (u *Unit) marksOn(declaration libclang.Cursor) []Mark {
	location := declaration.Start()
	start := location.Expanded()
	marks := u.marks[u.FileAt(location, start).Path]
	if len(marks) == 0 {
		return nil
	}
	end := declaration.End().Expanded()
	if body := Body(declaration); body.Valid() {
		end = body.Start().Expanded()
	}
	from := func(offset int) int {
		i, _ := slices.BinarySearchFunc(marks, offset, func(m Mark, offset int) int { return m.Offset - offset })
		return i
	}
	first := from(start.Offset)
	for first > 0 && u.leadsTo(marks[first-1].Offset, start) {
		first--
	}
	return slices.Clip(marks[first:max(first, from(end.Offset+1))])
}

// leadsTo reports whether no declaration ends or body starts between two points.
func (u *Unit) leadsTo(from int, to libclang.Position) bool {
	for token := range tokens(u.text(to.File), from, to.Offset) {
		if token == ";" || token == "{" || token == "}" {
			return false
		}
	}
	return true
}
