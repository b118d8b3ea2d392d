package rule

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/typename"
)

var placeInName = regexp.MustCompile(` at [^()]*:\d+:\d+\)`)

// withoutPlaces turns "(lambda at a.cpp:3:9)" into "(lambda)", so that a
// baseline survives moved lines.
func withoutPlaces(name string) string {
	if !strings.Contains(name, " at ") {
		return name
	}
	return placeInName.ReplaceAllString(name, ")")
}

// quote keeps a template's name from filling the screen.
func quote(name string) string {
	const longest = 100
	return "'" + typename.Fit(name, longest) + "'"
}

func isLambda(f *frontend.Function) bool {
	return f.Name == "operator()" && len(f.Scope) > 0 && f.Scope[len(f.Scope)-1].Name == ""
}

// enclosingFunction is the innermost function of a scope that has a name of its own.
func enclosingFunction(scope frontend.Scope) string {
	for i, e := range slices.Backward(scope) {
		if e.Kind == frontend.FunctionScope && e.Name != "operator()" {
			return scope[:i].Qualify(e.Name)
		}
	}
	return ""
}

// describe names a function in a sentence.
func describe(f *frontend.Function) string {
	if isLambda(f) {
		if function := enclosingFunction(f.Scope); function != "" {
			return "a lambda in " + quote(function)
		}
		return "a lambda"
	}
	return quote(f.QualifiedName())
}

func (c *check) typeName(id frontend.TypeID) string { return quote(c.unit.Type(id).Spelling) }

func comparePlaces(a, b frontend.Place) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}
