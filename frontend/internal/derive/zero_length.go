package derive

import (
	"maps"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

// zeroLengthArrays checks a variable or member where it is declared or named. DPC++
// rejects one whose type leads to such an array, even if the array is never used.
func (h *hazardFinder) zeroLengthArrays(n *node) {
	name, id := h.named(n)
	copiesBytes := h.function.Trivial && h.function.Kind == frontend.Constructor
	if name == "" || copiesBytes || h.unit.Headers.HostOnly || h.noZeroLength[id] {
		return
	}
	// Types form cycles, so those on the way are known to be free only if all are.
	passed := map[frontend.TypeID]bool{}
	if holder, found := h.zeroLengthArrayIn(id, name, passed); found {
		h.add(frontend.ZeroLengthMember, holder, n.Place)
	} else {
		maps.Copy(h.noZeroLength, passed)
	}
}

// named gives the variable or member that the source declares or names at n, if any.
// A member's initialiser names none.
func (h *hazardFinder) named(n *node) (name string, id frontend.TypeID) {
	switch n.Kind {
	case frontend.GlobalNode:
		return n.Text, n.Type
	case frontend.FieldNode:
		// The object may be an unknown node, whose type is not that of the field's class.
		class := h.unit.Type(n.Args[0].Type).Record
		if class != nil && n.Index < len(class.Fields) && (class.Closure || !n.Has(frontend.Unwritten)) {
			return class.Fields[n.Index].Name, n.Type
		}
	case frontend.VariableNode, frontend.DeclareNode:
		v := h.function.Body.Variables[n.Index]
		if h.function.Kind == frontend.KernelEntry && v.Name == "" { // the kernel's object, which the headers call
			v.Name = h.function.Name
		}
		onlyIfUsed := n.Kind == frontend.DeclareNode && (n.Has(frontend.Constexpr) || h.kindOf(v.Type) == frontend.Reference)
		holdsBindings := n.Kind == frontend.VariableNode && strings.HasPrefix(v.Name, "[")
		// A local that is itself such an array has a hazard of its own.
		if !n.Has(frontend.Unwritten) && !onlyIfUsed && !holdsBindings && !h.isZeroLength(v.Type) {
			return v.Name, v.Type
		}
	}
	return "", 0
}

func (s *Summarizer) isZeroLength(id frontend.TypeID) bool {
	t := s.unit.Type(id)
	return t.Kind == frontend.Array && (t.Count == 0 && !t.Unbounded || s.isZeroLength(t.Elem))
}

// zeroLengthArrayIn names the variable or member that is, or points to, such an array.
// As in the compiler, it goes through pointers, references and fields, but not bases.
func (s *Summarizer) zeroLengthArrayIn(id frontend.TypeID, name string, passed map[frontend.TypeID]bool) (holder string, found bool) {
	if passed[id] || s.noZeroLength[id] {
		return "", false
	}
	passed[id] = true
	switch t := s.unit.Type(id); t.Kind {
	case frontend.Array, frontend.Pointer, frontend.Reference:
		if s.isZeroLength(id) {
			return name, true
		}
		return s.zeroLengthArrayIn(t.Elem, name, passed)
	case frontend.Struct:
		for _, field := range t.Record.Fields {
			if holder, found := s.zeroLengthArrayIn(field.Type, field.Name, passed); found {
				return holder, true
			}
		}
	}
	return "", false
}
