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
	propertyAnnotation     = "syclcheck.property:"
	deviceHasMessage       = "syclcheck.device_has:"
	aspectAlias            = "__syclcheck_aspect"
	propertyList           = "__syclcheck_properties"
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
	for _, child := range c.ChildrenWhile(libclang.CursorKind.IsAttribute) {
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

// readMarks lists the marks of each file, in order.
func (x *extractor) readMarks() {
	x.marks = map[libclang.File][]mark{}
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
		x.marks[at.File] = append(x.marks[at.File], mark{at: at, place: place, external: !isDeviceHas, aspects: aspects})
	}
	for _, marks := range x.marks {
		slices.SortStableFunc(marks, func(a, b mark) int { return a.at.Offset - b.at.Offset })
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
	start := declaration.Start().Expanded()
	marks := x.marks[start.File]
	if len(marks) == 0 {
		return nil
	}
	end := declaration.End().Expanded()
	for _, child := range declaration.Children() {
		if child.Kind.IsStatement() {
			end = child.Start().Expanded()
		}
	}
	from := func(offset int) int {
		i, _ := slices.BinarySearchFunc(marks, offset, func(m mark, offset int) int { return m.at.Offset - offset })
		return i
	}
	first := from(start.Offset)
	for first > 0 && x.leadsTo(marks[first-1].at, start) {
		first--
	}
	return slices.Clip(marks[first:max(first, from(end.Offset+1))])
}

// leadsTo reports whether no declaration ends or body starts between two points.
func (x *extractor) leadsTo(from, to libclang.Position) bool {
	for token := range tokens(x.text(from.File), from.Offset, to.Offset) {
		if token == ";" || token == "{" || token == "}" {
			return false
		}
	}
	return true
}

func (x *extractor) allMarksOn(function libclang.Cursor) []mark {
	if len(x.marks) == 0 {
		return nil
	}
	return append(x.marksOn(function), x.marksOn(function.First())...)
}

func (x *extractor) isExternal(function libclang.Cursor, attributes []string) bool {
	return slices.Contains(attributes, externalAnnotation) || slices.Contains(attributes, "sycl_external") ||
		hasProperty(attributes, "indirectly_callable") ||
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
		x.caveat("a device_has attribute whose arguments are not enumerators was not checked")
	}
	return nil
}

// deviceHasProperty finds device_has among the properties that the prelude's
// extra parameter lists for a kernel entry point.
func (x *extractor) deviceHasProperty(params []libclang.Cursor, place frontend.Place) *frontend.DeviceHas {
	for _, param := range params {
		list := param.Type().Pointee()
		if list.Kind != libclang.RecordType || list.Declaration().Spelling() != propertyList {
			continue
		}
		for _, property := range list.TypeArgs() {
			args := property.TypeArgs()
			if len(args) == 0 || args[0].Declaration().Spelling() != "device_has_key" {
				continue
			}
			has := &frontend.DeviceHas{Place: place, Property: true}
			for _, constant := range args[1:] { // each a std::integral_constant
				if value := constant.Declaration().TemplateArgs(); len(value) == 2 {
					has.Aspects = append(has.Aspects, int(value[1].Value))
				}
			}
			return has
		}
	}
	return nil
}
