package derive

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// An operand is a value, or a member that gets a step only once a call needs it.
type operand struct {
	frontend.Value
	holder *operand
	// member identifies a field, so that it gets a single step. It is zero for an element.
	member member
}

type member struct {
	class frontend.TypeID
	field int
}

// indirect, as an operand's member, makes it *holder or &holder.
var indirect = member{field: -1}

type memberKey struct {
	holder frontend.Value
	member member
}

func computed(t frontend.TypeID) operand { return operand{Value: frontend.Value{Type: t}} }

func memberOf(holder operand, m member, t frontend.TypeID) operand {
	return operand{Value: frontend.Value{Type: t}, holder: &holder, member: m}
}

// value makes an operand fit to be named by a step.
func (s *stepFinder) value(o operand, place frontend.Place) frontend.Value {
	if o.holder == nil {
		return o.Value
	}
	key := memberKey{s.value(*o.holder, place), o.member}
	if o.member == indirect {
		if s.isWhole(key.holder) {
			return frontend.Value{Source: key.holder.Source, Index: key.holder.Index, Type: o.Type}
		}
		if key.member = (member{}); s.unit.Type(o.Type).Elem == key.holder.Type {
			return o.Value // an address that the steps do not model
		}
	}
	if v, ok := s.members[key]; ok {
		return v
	}
	step := frontend.Step{Kind: frontend.Member, Type: o.Type, Place: place}
	if key.holder.Source != frontend.Computed {
		step.Operands = []frontend.Value{key.holder}
	}
	v := s.add(step).Value
	if key.member != (member{}) && key.holder.Source != frontend.Computed && !s.dead {
		s.members[key] = v
	}
	return v
}

// isWhole reports whether a value is a parameter or a step itself, as opposed
// to its address or what it points to.
func (s *stepFinder) isWhole(v frontend.Value) bool {
	switch v.Source {
	case frontend.Parameter:
		return v.Type == s.referent(s.function.Params[v.Index])
	case frontend.StepResult:
		return v.Type == s.function.Steps[v.Index].Type
	}
	return false
}

// mutate notes that a local or a parameter may no longer hold its first value.
func (s *stepFinder) mutate(target operand) operand {
	f := s.function
	switch {
	case target.holder != nil || !s.isWhole(target.Value):
	case target.Source == frontend.StepResult && f.Steps[target.Index].Kind == frontend.Local:
		f.Steps[target.Index].Mutated = true
	case target.Source == frontend.Parameter && target.Type == f.Params[target.Index] && s.kindOf(target.Type) != frontend.Struct:
		s.changed = append(s.changed, target.Index) // objects and references are storage already
	}
	return target
}

// storeParameters gives each parameter that changes a Local of its own, at the
// start of the steps, so that no operand takes it for the caller's value.
func (s *stepFinder) storeParameters() {
	if len(s.changed) == 0 {
		return
	}
	f, changed := s.function, slices.Compact(slices.Sorted(slices.Values(s.changed)))
	move := func(v *frontend.Value) {
		if i := slices.Index(changed, v.Index); v.Source == frontend.Parameter && i >= 0 {
			v.Source, v.Index = frontend.StepResult, i
		} else if v.Source == frontend.StepResult {
			v.Index += len(changed)
		}
	}
	move(&f.Returned)
	for _, step := range f.Steps {
		for i := range step.Operands {
			move(&step.Operands[i])
		}
	}
	var locals []frontend.Step
	for _, i := range changed {
		first := frontend.Value{Source: frontend.Parameter, Index: i, Type: f.Params[i]}
		locals = append(locals, frontend.Step{
			Kind: frontend.Local, Type: first.Type, Operands: []frontend.Value{first}, Place: f.Place, Variable: i + 1, Mutated: true,
		})
	}
	f.Steps = append(locals, f.Steps...)
}
