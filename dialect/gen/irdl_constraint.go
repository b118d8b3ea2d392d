package gen

import (
	"fmt"
	"slices"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
)

// irdl writes definitions. In IRDL a constraint is also a variable: all that
// it matches within one op or type must be equal. So each method below makes a
// new one, and a result is only used twice where that equality is meant.
type irdl struct {
	*page
	names model.GenericNames
	// next numbers the constraints of the definition being written.
	next int
}

func (w *irdl) define(kind, name string, body func()) {
	w.next = 0
	w.linef("  irdl.%s @%s {", kind, name)
	body()
	w.linef("  }")
}

func (w *irdl) list(kind string, entries ...string) {
	if len(entries) > 0 {
		w.linef("    irdl.%s(%s)", kind, commas(entries))
	}
}

func (w *irdl) constraint(text string) string {
	name := fmt.Sprintf("%%%d", w.next)
	w.next++
	w.linef("    %s = irdl.%s", name, text)
	return name
}

func (w *irdl) any() string                  { return w.constraint("any") }
func (w *irdl) is(text string) string        { return w.constraint("is " + text) }
func (w *irdl) attribute(kind string) string { return w.constraint(`base "#builtin.` + kind + `"`) }

func (w *irdl) oneOf(alternatives []string) string {
	if len(alternatives) == 1 {
		return alternatives[0]
	}
	if len(alternatives) == 0 {
		return w.is("unit") // any_of cannot be empty, and no type is this attribute
	}
	return w.constraint("any_of(" + commas(alternatives) + ")")
}

func (w *irdl) parametric(name string, parameters ...string) string {
	return w.constraint("parametric @sycl::@" + name + "<" + commas(parameters) + ">")
}

func (w *irdl) ref(element, space string) string { return w.parametric(model.RefType, element, space) }

func (w *irdl) instance(def *model.Type, parameter func(name string) string) string {
	parameters := each(def.Parameters, func(p model.Parameter) string { return parameter(p.Name) })
	if !def.Bodyless {
		parameters = append(parameters, w.any())
	}
	return w.parametric(w.names.Types[def], parameters...)
}

// anyType spells each type out, because mlir-opt cannot load an irdl.base
// inside an any_of.
func (w *irdl) anyType(types []*model.Type) string {
	return w.oneOf(each(types, func(def *model.Type) string { return w.instance(def, func(string) string { return w.any() }) }))
}

// pattern needs the variables of the receiver's parameters. The alternatives of
// an any_of must differ in their outermost type, so those that share one merge.
func (w *irdl) pattern(pattern model.Pattern, receiver map[string]string) string {
	first := pattern[0]
	differs := func(t model.Term) bool { return t.Kind != first.Kind || t.Name != first.Name }
	if first.Kind == model.ParameterTerm && !slices.ContainsFunc(pattern, differs) {
		return receiver[first.Name]
	}
	if pattern.Has(model.AnyTerm) || pattern.Has(model.ParameterTerm) {
		return w.any()
	}
	var exact []string
	var elements model.Pattern
	var types []*model.Type
	for _, t := range pattern {
		switch t.Kind {
		case model.ScalarTerm:
			exact = appendNew(exact, t.Name)
		case model.PointerTerm:
			for space := range model.PointerSpaces {
				exact = appendNew(exact, fmt.Sprintf("!llvm.ptr<%d>", space))
			}
		case model.MemrefTerm:
			elements = append(elements, t.Elem...)
		default:
			types = appendNew(types, t.Type)
		}
	}
	alternatives := each(exact, w.is)
	if elements != nil {
		alternatives = append(alternatives, w.ref(w.pattern(elements, receiver), w.any()))
	}
	for _, def := range types {
		alternatives = append(alternatives, w.instance(def, func(name string) string {
			return w.pattern(bound(pattern, def, name), receiver)
		}))
	}
	return w.oneOf(alternatives)
}

// bound is whatever a pattern allows for one parameter of a dialect type.
func bound(pattern model.Pattern, def *model.Type, name string) model.Pattern {
	var union model.Pattern
	for _, t := range pattern {
		if t.Type != def {
			continue
		}
		switch i := slices.IndexFunc(t.Bindings, func(b model.Binding) bool { return b.Name == name }); {
		case i < 0:
			return anything
		case t.Bindings[i].Pattern == nil:
			union = append(union, model.Term{Kind: model.ParameterTerm, Name: name})
		default:
			union = append(union, t.Bindings[i].Pattern...)
		}
	}
	return union
}
