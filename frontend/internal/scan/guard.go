package scan

import (
	"slices"
	"strings"
)

// IsReadOnce reports whether including a header again adds no code and sets no macro. Includes
// and pragmas may stand outside its guard, as they do in GCC's <cstdio>.
func IsReadOnce(text []byte) bool {
	all := Directives(text)
	if i := slices.IndexFunc(all, isOnce); i >= 0 && !slices.ContainsFunc(all[:i], func(d Directive) bool { return d.nesting() > 0 }) {
		return true
	}
	isInert := func(d Directive) bool { return d.Name == "include" || d.Name == "pragma" }
	first := slices.IndexFunc(all, func(d Directive) bool { return !isInert(d) })
	if first < 0 || all[first].AfterCode {
		return false
	}
	guard, isGuarded, depth := negatedMacro(all[first]), false, 0
	for i, d := range all[first:] {
		switch depth += d.nesting(); {
		case depth == 0:
			return isGuarded && first+i == len(all)-1 && !hasCode(text[d.End:])
		case depth == 1 && strings.HasPrefix(d.Name, "el"), d.Name == "undef" && d.Rest == guard:
			return false
		case depth == 1 && d.Name == "define" && guard != "" && MacroName(d.Rest) == guard:
			isGuarded = true
		}
	}
	return false
}

// Guard gives the macro that a header's first condition asks not to be defined, or "".
func Guard(text []byte) string {
	for _, d := range Directives(text) {
		if d.IsCondition() {
			return negatedMacro(d)
		}
	}
	return ""
}

// negatedMacro gives the macro of a condition that holds just if that is not defined, or "".
func negatedMacro(d Directive) string {
	if d.Name == "ifndef" {
		return d.Rest
	}
	operand, isNegation := strings.CutPrefix(strings.Join(strings.Fields(d.Rest), ""), "!defined")
	if operand = strings.Trim(operand, "()"); d.Name == "if" && isNegation && MacroName(operand) == operand {
		return operand
	}
	return ""
}
