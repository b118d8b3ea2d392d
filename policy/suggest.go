package policy

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// unknown is the message for a name that is not among the known ones.
func unknown(what, name string, known []string) string {
	return fmt.Sprintf("unknown %s %q%s (known: %s)", what, name, didYouMean(name, known), strings.Join(known, ", "))
}

// didYouMean returns `; did you mean "x"?` for the nearest known name, or "" if
// none is near.
func didYouMean(name string, known []string) string {
	fold := func(s string) string { return strings.ReplaceAll(strings.ToLower(s), "_", "-") }
	name = fold(name)
	nearest, least := "", 0
	for _, candidate := range known {
		folded := fold(candidate)
		distance := levenshtein.ComputeDistance(name, folded)
		partial := len(name) >= 3 && (strings.Contains(folded, name) || strings.Contains(name, folded))
		if (partial || distance <= max(2, len(folded)/4)) && (nearest == "" || distance < least) {
			nearest, least = candidate, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}
