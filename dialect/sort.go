package dialect

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
	"github.com/syclcheck/syclcheck/frontend"
)

// Class is the outcome of sorting a type.
type Class uint8

// The classes of types.
const (
	// Outside is a type that is not a record under a sycl namespace, or is only
	// a type trait.
	Outside Class = iota
	// Dialect is a record that the table defines.
	Dialect
	// Undefined is any other record directly in a sycl namespace.
	Undefined
	// Nested is any other record in an inner namespace, a class or a function.
	Nested
)

// String is the class's name in reports.
func (c Class) String() string {
	switch c {
	case Dialect:
		return "dialect"
	case Undefined:
		return "undefined"
	case Nested:
		return "nested"
	default:
		return "outside"
	}
}

const (
	ruleNotRecord       = "it is not a class, struct or union"
	ruleOutside         = "it is declared outside the sycl namespace"
	ruleListed          = "it is declared under the sycl namespace, and the dialect lists its name"
	ruleNestedNamespace = "it is declared in a namespace nested in sycl"
	ruleNestedScope     = "it is declared in a class, a function or a linkage block, not directly in the sycl namespace"
	ruleTrait           = "it is a type trait, which holds no data and only answers a question at compile time"
	ruleWrongShape      = "it is declared directly in the sycl namespace, and its template arguments do not fit the dialect's type of that name"
	ruleUnlisted        = "it is declared directly in the sycl namespace, and the dialect does not list its name"

	ruleNestedName   = "it is declared in a namespace or class nested in sycl"
	ruleUnlistedName = ruleUnlisted + " (unless it is an enum, which is never checked, or an alias, which is sorted as the class it stands for)"
)

// Sort classes a type, and gives the deciding rule in plain words. It looks at
// the type alone: see Parts for those that it holds or points to.
func (t *Table) Sort(u *frontend.Unit, id frontend.TypeID) (Class, string) {
	r := u.Type(id).Record
	if r == nil {
		return Outside, ruleNotRecord
	}
	m := t.model()
	switch nesting := m.Nesting(r.Scope, u.Headers.Roots); {
	case nesting == model.OutsideRoot:
		return Outside, ruleOutside
	case m.Match(u, r) != nil:
		return Dialect, ruleListed
	case nesting == model.BelowRoot:
		return Nested, ruleNestedNamespace
	}
	if kind := r.Scope[len(r.Scope)-1].Kind; kind != frontend.Namespace && kind != frontend.InlineNamespace {
		return Nested, ruleNestedScope
	}
	switch {
	case isTrait(u, r):
		return Outside, ruleTrait
	case t.lists(r.Scope, r.Name):
		return Undefined, ruleWrongShape
	default:
		return Undefined, ruleUnlisted
	}
}

// isTrait reports whether a class has no data and derives from
// std::integral_constant, as the standard asks of a type trait.
func isTrait(u *frontend.Unit, r *frontend.Record) bool {
	constant, seen := false, map[frontend.TypeID]bool{}
	for queue := []*frontend.Record{r}; len(queue) > 0; queue = queue[1:] {
		if len(queue[0].Fields) > 0 {
			return false
		}
		constant = constant || queue[0].QualifiedName() == "std::integral_constant"
		for _, base := range queue[0].Bases {
			if b := u.Type(base).Record; b != nil && !seen[base] {
				seen[base], queue = true, append(queue, b)
			}
		}
	}
	return constant
}

// Explain sorts a name such as "sycl::marray" with no source at hand. It takes
// the name for that of a class, and ignores template arguments.
func (t *Table) Explain(qualifiedName string) (Class, string) {
	parts := strings.Split(withoutArguments(qualifiedName), "::")
	name := strings.TrimSpace(parts[len(parts)-1])
	var scope frontend.Scope
	for _, part := range parts[:len(parts)-1] {
		// DPC++ keeps its ABI version in the inline namespace _V1.
		if part = strings.TrimSpace(part); part != "" && part != "_V1" {
			scope = append(scope, frontend.Enclosing{Name: part, Kind: frontend.Namespace})
		}
	}
	switch nesting := t.model().Nesting(scope, nil); {
	case nesting == model.OutsideRoot:
		return Outside, ruleOutside
	case t.lists(scope, name):
		return Dialect, ruleListed
	case nesting == model.BelowRoot:
		return Nested, ruleNestedName
	default:
		return Undefined, ruleUnlistedName
	}
}

func (t *Table) lists(scope frontend.Scope, name string) bool {
	return slices.ContainsFunc(t.model().Named(name), func(def *model.Type) bool { return def.Covers(scope) })
}

func withoutArguments(name string) string {
	var b strings.Builder
	depth := 0
	for _, r := range name {
		switch {
		case r == '<':
			depth++
		case r == '>' && depth > 0:
			depth--
		case depth == 0:
			b.WriteRune(r)
		}
	}
	return b.String()
}
