package extract

import (
	"hash/fnv"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// This file finds the targets of calls that libclang does not show. Clang has
// already resolved and instantiated them, so the search is among functions
// that exist, and a candidate with a body is one that some call has chosen.

// The names under which constructors and conversions are looked up.
const (
	constructorName = "(constructor)"
	conversionName  = "(conversion)"
)

func lookupName(function libclang.Cursor) string {
	switch function.Kind {
	case libclang.Constructor:
		return constructorName
	case libclang.ConversionFunction:
		return conversionName
	}
	return function.Spelling()
}

func canBeImplicit(name string) bool {
	return slices.Contains([]string{
		constructorName, conversionName, "end", "get", "operator++", "operator!=", "operator==", "operator()",
	}, name)
}

// subjectOf is the class of a member, or the type of a first parameter.
func subjectOf(function libclang.Cursor) libclang.Type {
	if function.Kind != libclang.FunctionDecl {
		return function.Parent().Type()
	}
	if params := function.Type().Params(); len(params) > 0 {
		return nonReference(params[0]).Unqualified()
	}
	return libclang.Type{}
}

func instantiationKey(name string, subject libclang.Type) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(name + " " + subject.Unqualified().Spelling()))
	return h.Sum64()
}

// instantiated lists the unit's top-level functions of a name that act on a type.
func (x *extractor) instantiated(name string, subject libclang.Type) []libclang.Cursor {
	if x.instantiations == nil {
		x.instantiations = map[string][]libclang.Cursor{}
		for _, c := range x.top {
			if !c.Kind.IsFunction() {
				continue
			}
			if name := lookupName(c); canBeImplicit(name) {
				x.instantiations[name] = append(x.instantiations[name], c)
			}
		}
	}
	if _, hidden := slices.BinarySearch(x.opts.Precompiled, instantiationKey(name, subject)); hidden {
		x.hiddenByPrefix = true
	}
	var found []libclang.Cursor
	for _, c := range x.instantiations[name] {
		if sameType(subjectOf(c), subject) {
			found = append(found, c)
		}
	}
	return found
}

// members lists a class's methods of a name, instantiated templates included.
func (x *extractor) members(c *class, name string) []libclang.Cursor {
	var found []libclang.Cursor
	for _, m := range c.allMethods() {
		if lookupName(m) == name && !m.IsDeleted() {
			found = append(found, m)
		}
	}
	hasTemplate := slices.ContainsFunc(c.writtenMembers(), func(m libclang.Cursor) bool {
		if m.Kind != libclang.FunctionTemplate {
			return false
		}
		spelled := m.Spelling()
		bare, _, _ := strings.Cut(spelled, "<")
		return spelled == name || name == constructorName && bare == c.decl.Spelling() ||
			name == conversionName && strings.HasPrefix(spelled, "operator ")
	})
	if hasTemplate || c.closure {
		for _, m := range x.instantiated(name, c.typ) {
			if m.Kind != libclang.FunctionDecl && len(m.TemplateArgs()) > 0 {
				found = append(found, m)
			}
		}
	}
	return found
}

// candidates lists the functions of a name that could take t as their object or
// first argument: members, or else friends and functions of its namespace.
func (x *extractor) candidates(t libclang.Type, name string) []libclang.Cursor {
	if t.Kind != libclang.RecordType {
		return nil
	}
	c := x.class(t)
	found := x.members(c, name)
	if len(found) > 0 {
		return found
	}
	found = x.instantiated(name, t)
	neighbours := c.decl.Children()
	for outer := c.decl.Parent(); outer.Valid(); outer = outer.Parent() {
		neighbours = append(neighbours, outer.Children()...)
		if !outer.Kind.IsRecord() && !outer.Kind.IsFunction() {
			break
		}
	}
	for _, n := range neighbours {
		if n.Kind == libclang.FriendDecl {
			if children := n.Children(); len(children) > 0 {
				n = children[0]
			}
		}
		if n.Kind == libclang.FunctionDecl && n.Spelling() == name && sameType(subjectOf(n), t) {
			found = append(found, n)
		}
	}
	for _, base := range c.bases {
		if len(found) == 0 {
			found = x.candidates(base, name)
		}
	}
	return found
}

// choose picks the candidate that fits some argument types best. The object of
// a member is not among them.
func (x *extractor) choose(candidates []libclang.Cursor, args []libclang.Type) libclang.Cursor {
	var best libclang.Cursor
	bestScore := -1
	for _, candidate := range candidates {
		score, ok := x.fit(candidate, args)
		if candidate.Definition().Valid() {
			score++
		} else if candidate.Template().Valid() && !candidate.IsDefaulted() && !x.opts.Stubs {
			continue // a chosen template would have been instantiated
		}
		if ok && score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}

func (x *extractor) fit(function libclang.Cursor, args []libclang.Type) (score int, ok bool) {
	params := function.Arguments()
	if len(args) > len(params) {
		return 0, false
	}
	if len(args) < len(params) && !function.IsDefaultConstructor() && !params[len(args)].Initializer().Valid() {
		return 0, false
	}
	for i, arg := range args {
		switch param := nonReference(params[i].Type()); {
		case sameType(param, arg):
			score += 8
		case x.derivesFrom(arg, param), param.Kind == libclang.PointerType && (arg.Kind == param.Kind || arg.Kind.IsArray()):
			score += 6
		case isArithmetic(param) && isArithmetic(arg):
			score += 4
			if param.Kind.IsFloat() == arg.Kind.IsFloat() {
				score += 2
			}
		case param.Kind != libclang.RecordType && arg.Kind != libclang.RecordType && arg.Kind != libclang.VoidType:
			return 0, false
		}
	}
	return score, true
}

// defaultConstructor is invalid when default construction does nothing.
func (x *extractor) defaultConstructor(c *class) libclang.Cursor {
	constructor := c.method(libclang.Constructor, libclang.Cursor.IsDefaultConstructor)
	if !constructor.Valid() {
		constructor = x.choose(x.members(c, constructorName), nil)
	}
	if constructor.Valid() && doesNothing(constructor) {
		return libclang.Cursor{}
	}
	return constructor
}
