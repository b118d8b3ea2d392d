package extract

import (
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// genericCalls lists, by closure type, the instantiations of generic lambdas
// that any code calls, the host's too. The unit's own list lacks those that a
// decltype instantiated first, as std::is_invocable does, so this follows the
// calls from the user's code.
func (x *extractor) genericCalls() map[uintptr][]libclang.Cursor {
	if x.generic != nil {
		return x.generic
	}
	x.generic = map[uintptr][]libclang.Cursor{}
	var queue []libclang.Cursor
	seen := map[uintptr]bool{}
	for _, c := range x.top {
		if c.Kind == libclang.FunctionTemplate || c.Kind == libclang.ClassTemplate {
			continue
		}
		// A virtual member is instantiated without being mentioned.
		if x.fileOf(c).user || c.Kind == libclang.Method && c.IsVirtual() && involvesLambda(c) {
			queue = append(queue, c)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, mention := range queue[0].Mentions() {
			callee := mention.Referenced()
			if !callee.Kind.IsFunction() || seen[callee.ID()] {
				continue
			}
			seen[callee.ID()] = true
			if callee = callee.Definition(); !callee.Valid() || !involvesLambda(callee) {
				continue
			}
			queue = append(queue, callee)
			if owner := callee.Parent(); callee.Kind == libclang.Method && len(callee.TemplateArgs()) > 0 && x.class(owner.Type()).closure {
				x.generic[owner.Type().ID()] = append(x.generic[owner.Type().ID()], callee)
			}
		}
	}
	return x.generic
}

// involvesLambda holds if a function's scope, arguments or parameters have an
// unnamed class anywhere in them.
func involvesLambda(function libclang.Cursor) bool { return strings.Contains(function.USR(), "@Sa") }

// callPattern is a lambda's call operator as it is written.
func (c *class) callPattern() libclang.Cursor {
	for _, member := range c.decl.Children() {
		if member.Spelling() == "operator()" {
			return member
		}
	}
	return libclang.Cursor{}
}
