package model

import (
	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// A fault that some input shows is not yet evidence. Callers and data keep invariants that the
// code does not state: a stride is no less than a row, and an index array has no duplicates.
// This file decides what does not rest on those.

// FromData reports whether a value comes from loaded data or was not worked out. So does the
// counter of a loop whose length is loaded.
func FromData(t *Term) (fromData bool) {
	if fromData = t.Has(term.Loaded | term.Inexact); fromData || t.Loop == nil {
		return fromData
	}
	term.Walk(func(part *Term) bool {
		if (part.Op == term.Carried || part.Op == term.Iteration) && part.Device {
			fromData = fromData || part.Loop.Repeat.Has(term.Loaded|term.Inexact)
		}
		return !fromData && part.Loop != nil
	}, t)
	return fromData
}

// IsCounted holds for a value that a loop of the host's works out, most often from data.
func IsCounted(terms ...*Term) (counted bool) {
	term.Walk(func(t *Term) bool {
		counted = counted || t.Op == term.Final && !t.Device
		return !counted
	}, terms...)
	return counted
}

// Guard says how far the conditions of a path can be trusted.
type Guard uint8

// The kinds of guards, from the most to the least trusted.
const (
	// ByIDs depends only on ids and inputs.
	ByIDs Guard = iota
	// ByValues also tests loaded values, which may be anything.
	ByValues
	// ByIndexData compares ids with loaded data, which then is a kind of index, or was not worked out.
	ByIndexData
)

// GuardOf is the least trusted kind among a path's conditions.
func (r *replay) GuardOf(p *symbolic.Path) Guard {
	if p.Parent == nil {
		return ByIDs
	}
	kind, known := r.guards[p]
	if !known {
		kind = max(r.GuardOf(p.Parent), guardOf(p.Condition))
		r.guards[p] = kind
	}
	return kind
}

func guardOf(condition *Term) (kind Guard) {
	if !condition.Has(term.Loaded | term.Inexact) {
		return ByIDs
	} else if !condition.Has(term.Loaded) {
		return ByIndexData
	}
	kind = ByValues
	term.Walk(func(t *Term) bool {
		isComparison := t.Op == term.Less || t.Op == term.LessUnsigned || t.Op == term.IsZero && t.Args[0].Max > 1
		if isComparison && t.Has(term.Loaded) && hasBareID(t) {
			kind = ByIndexData
		}
		return kind == ByValues && t.Has(term.Loaded) && (isComparison || t.Op == term.IsZero || t.Op == term.And || t.Op == term.Alive || t.Op == term.Choice || t.Op == term.Final)
	}, condition)
	return kind
}

// hasBareID looks for an id or a counter that is not just part of the address of something loaded.
func hasBareID(t *Term) (found bool) {
	term.Walk(func(part *Term) bool {
		found = found || part.Device && !part.Has(term.Loaded) && part.Op != term.Undefined || part.Op == term.Carried && part.Type.Kind != term.Float
		return !found && part.Has(term.Loaded) && part.Op != term.Load && part.Op != term.Apply && part.Op != term.Opaque && part.Op != term.Across && part.Op != term.Compute
	}, t.Args...)
	return found
}
