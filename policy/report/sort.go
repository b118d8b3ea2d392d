package report

import (
	"cmp"
	"encoding/json"
	"slices"
)

// Sort orders the units by file, and the findings by place, rule and message.
// The result does not depend on the order that they had before.
func (r *Report) Sort() {
	slices.SortFunc(r.Units, func(a, b Unit) int {
		if order := cmp.Compare(a.File, b.File); order != 0 {
			return order
		}
		return compareEncoded(a.withLists(), b.withLists())
	})
	slices.SortFunc(r.Findings, func(a, b Finding) int {
		order := cmp.Or(
			cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message),
			cmp.Compare(len(a.Notes), len(b.Notes)))
		if order != 0 {
			return order
		}
		a.Notes, b.Notes = list(a.Notes), list(b.Notes)
		return compareEncoded(a, b)
	})
}

// compareEncoded breaks a tie on every field, those added later included.
func compareEncoded[T Unit | Finding](a, b T) int {
	// Neither type holds anything that can fail to encode.
	left, _ := json.Marshal(a)
	right, _ := json.Marshal(b)
	return slices.Compare(left, right)
}
