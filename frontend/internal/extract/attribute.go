package extract

import (
	"bytes"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// The texts that the prelude's macros leave behind.
const (
	externalAnnotation     = "syclcheck.external"
	deviceGlobalAnnotation = "syclcheck.device-global"
	aspectsAnnotation      = "syclcheck.aspects:"
	deviceHasMessage       = "syclcheck.device_has:"
	aspectAlias            = "__syclcheck_aspect"
	// The name is too common as a variable's to be made a macro.
	syclDeviceWarning = "unknown attribute 'sycl_device'"
)

// attributes lists a declaration's annotations, and the names of its other
// attributes.
func (x *extractor) attributes(c libclang.Cursor) []string {
	if !c.HasAttrs() {
		return nil
	}
	var found []string
	for _, child := range c.Children() {
		switch child.Kind {
		case libclang.AnnotateAttr:
			found = append(found, child.Spelling())
		case libclang.FinalAttr:
			found = append(found, "final")
		case libclang.UnexposedAttr:
			tokens := x.tokensAt(child.Start(), 3)
			if len(tokens) > 2 && tokens[1] == "::" {
				tokens = tokens[2:]
			}
			found = append(found, tokens[:min(1, len(tokens))]...)
		}
	}
	return found
}

// readAspects reads the headers' aspect enumeration, through the alias that is
// declared after any precompiled header.
func (x *extractor) readAspects() {
	x.unit.AspectNames = map[int]string{}
	for _, c := range x.top {
		if c.Kind != libclang.TypeAliasDecl || c.Spelling() != aspectAlias {
			continue
		}
		for _, e := range enumerators(c.Type()) {
			x.nameAspect(e.name, int(e.value))
		}
	}
	if len(x.aspects) == 0 {
		// These two are found from the code, so they need a value in any case.
		x.nameAspect("fp16", 5)
		x.nameAspect("fp64", 6)
	}
}

func (x *extractor) nameAspect(name string, value int) {
	x.aspects[name] = value
	if _, named := x.unit.AspectNames[value]; !named {
		x.unit.AspectNames[value] = name
	}
}

// aspectValues resolves a list such as "aspect::fp16, sycl::aspect::fp64".
// Complete is false if some item is not an enumerator.
func (x *extractor) aspectValues(list string) (values []int, complete bool) {
	complete = true
	for item := range strings.SplitSeq(list, ",") {
		name := strings.TrimSpace(item[strings.LastIndex(item, ":")+1:])
		if value, ok := x.aspects[name]; ok {
			values = append(values, value)
		} else if name != "" {
			complete = false
		}
	}
	return values, complete
}

func (x *extractor) markedAspects(attributes []string) []int {
	var all []int
	for _, attribute := range attributes {
		if list, ok := strings.CutPrefix(attribute, aspectsAnnotation); ok {
			values, _ := x.aspectValues(list)
			all = append(all, values...)
		}
	}
	return all
}

// mark is an attribute that clang dropped, known by the warning that it left.
type mark struct {
	at       libclang.Position
	place    frontend.Place
	external bool
	aspects  string
}

func (x *extractor) readMarks() {
	for _, d := range x.tu.Diagnostics() {
		aspects, isDeviceHas := strings.CutPrefix(d.Message, deviceHasMessage)
		if !isDeviceHas && !strings.HasPrefix(d.Message, syclDeviceWarning) {
			continue
		}
		at := d.Location.Expanded()
		info := x.file(d.Location, at)
		if info.library || isDeviceHas && !x.insideAttribute(at) {
			continue
		}
		place := frontend.Place{File: info.path, Line: at.Line, Column: at.Column, User: info.user}
		x.marks = append(x.marks, mark{at: at, place: place, external: !isDeviceHas, aspects: aspects})
	}
}

// insideAttribute tells sycl::device_has, or a macro that writes it, from a
// function of the user's that has the same name.
func (x *extractor) insideAttribute(at libclang.Position) bool {
	text := x.text(at.File)
	if !bytes.HasPrefix(text[min(at.Offset, len(text)):], []byte("device_has")) {
		return true
	}
	before := strings.Join(strings.Fields(string(text[max(0, at.Offset-40):at.Offset])), "")
	return strings.HasSuffix(before, "sycl::") || strings.HasSuffix(before, "sycl:")
}

// marksOn lists the marks between a declaration's leading attributes and its body.
func (x *extractor) marksOn(declaration libclang.Cursor) []mark {
	if len(x.marks) == 0 {
		return nil
	}
	start, end := declaration.Start().Expanded(), declaration.End().Expanded()
	for _, child := range declaration.Children() {
		if child.Kind.IsStatement() {
			end = child.Start().Expanded()
		}
	}
	var found []mark
	for _, m := range x.marks {
		if m.at.File != start.File || m.at.Offset > end.Offset {
			continue
		}
		if m.at.Offset >= start.Offset || x.leadsTo(m.at, start) {
			found = append(found, m)
		}
	}
	return found
}

// leadsTo reports whether no declaration ends or body starts between two points.
func (x *extractor) leadsTo(from, to libclang.Position) bool {
	const farthest = 2000
	return to.Offset-from.Offset < farthest &&
		!slices.ContainsFunc(x.tokensBetween(from, to), func(t string) bool {
			return t == ";" || t == "{" || t == "}"
		})
}

func (x *extractor) allMarksOn(function libclang.Cursor) []mark {
	if len(x.marks) == 0 {
		return nil
	}
	return append(x.marksOn(function), x.marksOn(function.First())...)
}

func (x *extractor) isExternal(function libclang.Cursor, attributes []string) bool {
	return slices.Contains(attributes, externalAnnotation) || slices.Contains(attributes, "sycl_external") ||
		slices.ContainsFunc(x.allMarksOn(function), func(m mark) bool { return m.external })
}

func (x *extractor) deviceHas(function libclang.Cursor) *frontend.DeviceHas {
	for _, m := range x.allMarksOn(function) {
		if m.external {
			continue
		}
		if values, complete := x.aspectValues(m.aspects); complete {
			return &frontend.DeviceHas{Aspects: values, Place: m.place}
		}
		caveat := "a device_has attribute whose arguments are not enumerators was not checked"
		if !slices.Contains(x.unit.Caveats, caveat) {
			x.unit.Caveats = append(x.unit.Caveats, caveat)
		}
	}
	return nil
}
