package derive

import (
	"maps"

	"github.com/syclcheck/syclcheck/frontend"
)

// zeroLengthArrays checks a variable or member where it is declared or named. DPC++
// rejects one whose type leads to such an array, even if the array is never used.
func (h *hazardFinder) zeroLengthArrays(n *node) {
	var name string
	id := n.Type
	switch {
	case h.unit.Headers.HostOnly:
		return
	case n.Kind == frontend.FieldNode:
		// The object may be an unknown node, whose type is not that of the field's class.
		if class := h.unit.Type(n.Args[0].Type).Record; class != nil && n.Index < len(class.Fields) {
			name = class.Fields[n.Index].Name
		}
	case n.Kind == frontend.GlobalNode:
		name = n.Text
	case n.Kind == frontend.VariableNode, n.Kind == frontend.DeclareNode && !n.Has(frontend.Constexpr):
		v := h.function.Body.Variables[n.Index]
		name, id = v.Name, v.Type
		// A local array is reported as that, and a reference only where it is used.
		if name == "" || n.Has(frontend.Unwritten) || h.kindOf(id) == frontend.Array && h.kindOf(h.element(id)) != frontend.Struct ||
			n.Kind == frontend.DeclareNode && h.kindOf(id) == frontend.Reference {
			return
		}
	default:
		return
	}
	if h.noZeroLength[id] {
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

// zeroLengthArrayIn names the variable or member that is, or points to, such an array.
// As in the compiler, it goes through pointers, references and fields, but not bases.
func (s *Summarizer) zeroLengthArrayIn(id frontend.TypeID, name string, passed map[frontend.TypeID]bool) (holder string, found bool) {
	if passed[id] || s.noZeroLength[id] {
		return "", false
	}
	passed[id] = true
	switch t := s.unit.Type(id); t.Kind {
	case frontend.Array, frontend.Pointer, frontend.Reference:
		if t.Kind == frontend.Array && t.Count == 0 && !t.Unbounded {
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
