package mlir

import (
	"slices"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
)

// acceptsCall reports whether a method op with these types would verify, or a
// function op if the receiver is nil.
func acceptsCall(m *model.Method, receiver *irType, params []parameter, result *irType) bool {
	holds := func(c model.Condition) bool { return slices.Contains(c.Values, receiver.params[c.Parameter].text) }
	fails := func(c model.Condition) bool { return !holds(c) }
	fits := func(pattern model.Pattern, p parameter) bool { return matches(pattern, p.typ, receiver) }
	return len(m.Signatures) == 0 || slices.ContainsFunc(m.Signatures, func(s model.Signature) bool {
		return !slices.ContainsFunc(s.When, fails) && !slices.ContainsFunc(s.Unless, holds) &&
			slices.EqualFunc(s.Operands, params, fits) && matches(s.Result, result, receiver)
	})
}

// matches reports whether a type, nil for void, fits a pattern.
func matches(pattern model.Pattern, t, receiver *irType) bool {
	if t == nil {
		return pattern.Has(model.VoidTerm)
	}
	return slices.ContainsFunc(pattern, func(term model.Term) bool { return matchesTerm(term, t, receiver) })
}

func matchesTerm(term model.Term, t, receiver *irType) bool {
	switch term.Kind {
	case model.AnyTerm:
		return true
	case model.ScalarTerm:
		return t.kind == scalarType && t.name == term.Name
	case model.PointerTerm:
		return t.kind == pointerType && t.space < model.PointerSpaces
	case model.MemrefTerm:
		return t.kind == memrefType && matches(term.Elem, t.elem, receiver)
	case model.ParameterTerm:
		return t == receiver.param(term.Name).typ
	case model.DialectTerm:
		return t.def == term.Type && !slices.ContainsFunc(term.Bindings, func(b model.Binding) bool {
			if b.Pattern != nil {
				return !matches(b.Pattern, t.param(b.Name).typ, receiver)
			}
			return !t.param(b.Name).equal(receiver.param(b.Name))
		})
	default:
		return false
	}
}

func (t *irType) param(name string) typeParam { return t.params[t.def.Parameter(name)] }

func (p typeParam) equal(q typeParam) bool {
	return p.typ == q.typ && p.text == q.text && p.isEnum == q.isEnum && slices.EqualFunc(p.pack, q.pack, typeParam.equal)
}
