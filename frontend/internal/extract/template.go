package extract

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// templateParams lists the parameters of the primary template that a class or
// function was made from.
func templateParams(specialisation libclang.Cursor) []libclang.Cursor {
	template := specialisation.Template()
	for template.Kind == libclang.ClassTemplatePartialSpecialization {
		template = template.Template()
	}
	return paramsOf(template)
}

func paramsOf(template libclang.Cursor) []libclang.Cursor {
	if template.Kind != libclang.ClassTemplate && template.Kind != libclang.FunctionTemplate {
		return nil
	}
	// A forward declaration may leave its parameters unnamed.
	if definition := template.Definition(); definition.Kind == template.Kind {
		template = definition
	}
	// The members come after the parameters, and are costly to load.
	return slices.DeleteFunc(template.ChildrenWhile(func(k libclang.CursorKind) bool {
		return k.IsAttribute() || k.IsTemplateParameter()
	}), func(c libclang.Cursor) bool { return c.Kind.IsAttribute() })
}

// templateArgs converts the arguments of a class under a sycl namespace. Those
// of other classes decide nothing, and would drag in many host types.
func (x *extractor) templateArgs(t libclang.Type, decl libclang.Cursor) []frontend.TemplateArg {
	raw := decl.TemplateArgs()
	if len(raw) == 0 || inStd(x.scopeOf(decl)) {
		return nil
	}
	params := templateParams(decl)
	args := make([]frontend.TemplateArg, len(raw))
	for i, arg := range raw {
		var param libclang.Cursor
		if i < len(params) {
			param = params[i]
		}
		switch arg.Kind {
		case libclang.TypeArgument:
			args[i] = frontend.TemplateArg{Kind: frontend.TypeArg, Type: x.typeID(arg.Type)}
		case libclang.IntegralArgument:
			args[i] = valueArg(param, arg.Value)
		case libclang.PackArgument:
			args[i] = frontend.TemplateArg{Kind: frontend.PackArg, Pack: x.pack(t.TypeArgs()[i:], decl, param)}
		}
		if param.Valid() {
			args[i].Param = param.Spelling()
		}
	}
	return args
}

func valueArg(param libclang.Cursor, value int64) frontend.TemplateArg {
	arg := frontend.TemplateArg{Kind: frontend.IntegerArg, Value: value}
	if !param.Valid() {
		return arg
	}
	switch t := param.Type(); t.Kind {
	case libclang.BoolType:
		arg.Kind = frontend.BoolArg
		if value != 0 { // libclang sign-extends the single bit
			arg.Value = 1
		}
	case libclang.EnumType:
		arg.Kind, arg.Enum = frontend.EnumArg, t.Declaration().Spelling()
		for _, e := range enumerators(t) {
			if e.value == value {
				arg.Enumerators = append(arg.Enumerators, e.name)
			}
		}
	}
	return arg
}

var packValue = regexp.MustCompile(`(-?\d+)$`)

// pack converts a class's trailing pack. libclang has no call that gives the
// values of one, but the USR ends with them, as in "#p2VI7VI8".
func (x *extractor) pack(elements []libclang.Type, decl, param libclang.Cursor) []frontend.TemplateArg {
	pack := make([]frontend.TemplateArg, len(elements))
	var values []string
	if param.Kind == libclang.NonTypeTemplateParameter {
		values = strings.Split(decl.USR(), "V")
		values = values[max(0, len(values)-len(elements)):]
	}
	for i, element := range elements {
		if element.Kind != libclang.InvalidType {
			pack[i] = frontend.TemplateArg{Kind: frontend.TypeArg, Type: x.typeID(element)}
		} else if i < len(values) {
			if value, err := strconv.ParseInt(packValue.FindString(values[i]), 10, 64); err == nil {
				pack[i] = valueArg(param, value)
			}
		}
	}
	return pack
}

type enumerator struct {
	name  string
	value int64
}

func enumerators(enum libclang.Type) []enumerator {
	definition := enum.Declaration().Definition()
	if !definition.Valid() {
		return nil
	}
	var all []enumerator
	for _, child := range definition.Children() {
		if child.Kind == libclang.EnumConstantDecl {
			all = append(all, enumerator{child.Spelling(), child.EnumValue()})
		}
	}
	return all
}

// someSpecialisation stands for a specialisation of which libclang shows only
// the template, as in sizeof(marray<int, 4>). Its arguments have the right
// kinds, which is all that sorting needs.
func (x *extractor) someSpecialisation(template libclang.Cursor) frontend.TypeID {
	if id, ok := x.types[template.ID()]; ok {
		return id
	}
	r := &frontend.Record{Name: template.Spelling(), Scope: x.scopeOf(template), Place: x.place(template)}
	for _, param := range paramsOf(template) {
		var arg frontend.TemplateArg
		switch param.Kind {
		case libclang.TemplateTypeParameter:
			arg = frontend.TemplateArg{Kind: frontend.TypeArg, Type: x.addType(frontend.Type{Kind: frontend.Integer, Bits: 32, Spelling: "int"})}
		case libclang.NonTypeTemplateParameter:
			value := int64(1)
			if t := param.Type(); t.Kind == libclang.EnumType && len(enumerators(t)) > 0 {
				value = enumerators(t)[0].value
			}
			arg = valueArg(param, value)
		}
		arg.Param = param.Spelling()
		r.Args = append(r.Args, arg)
	}
	id := x.addType(frontend.Type{Kind: frontend.Struct, Spelling: r.QualifiedName() + "<...>", Record: r})
	x.types[template.ID()] = id
	return id
}

// substituted finds the type that a template parameter of the given name has
// in a function, or in a class or function around it.
func substituted(function libclang.Cursor, name string) (libclang.Type, bool) {
	for c := function; c.Kind.IsFunction() || c.Kind.IsRecord(); c = c.Parent() {
		args := c.TemplateArgs()
		for i, param := range templateParams(c) {
			if i < len(args) && args[i].Kind == libclang.TypeArgument && param.Spelling() == name {
				return args[i].Type, true
			}
		}
	}
	return libclang.Type{}, false
}
