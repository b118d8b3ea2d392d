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
	return hashKey(name + " " + subject.Unqualified().Spelling())
}

func hashKey(text string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(text))
	return h.Sum64()
}

type lookupKey struct {
	name    string
	subject uintptr
}

// instantiated lists the unit's top-level functions of a name that act on a type.
func (x *extractor) instantiated(name string, subject libclang.Type) []libclang.Cursor {
	if x.instantiations == nil {
		x.instantiations = map[lookupKey][]libclang.Cursor{}
		for _, c := range x.top {
			if !c.Kind.IsFunction() {
				continue
			}
			if name := lookupName(c); canBeImplicit(name) {
				key := lookupKey{name, subjectOf(c).ID()}
				x.instantiations[key] = append(x.instantiations[key], c)
			}
		}
	}
	if _, hidden := slices.BinarySearch(x.opts.Precompiled, instantiationKey(name, subject)); hidden {
		x.hiddenByPrefix = true
	}
	return slices.Clip(x.instantiations[lookupKey{name, subject.Unqualified().ID()}])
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
	if c.closure && name == "operator()" && len(found) == 0 {
		return x.genericCalls()[c.typ.ID()]
	}
	if hasTemplate {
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
	for scope := c.decl; scope.Valid(); scope = scope.Parent() {
		for _, function := range x.freeFunctionsIn(scope)[name] {
			if sameType(subjectOf(function), t) {
				found = append(found, function)
			}
		}
		if !scope.Kind.IsRecord() && !scope.Kind.IsFunction() {
			break
		}
	}
	for _, base := range c.bases {
		if len(found) == 0 {
			found = x.candidates(base, name)
		}
	}
	return found
}

// freeFunctionsIn lists the friends of a class, or the functions in one block of
// a namespace, by name.
func (x *extractor) freeFunctionsIn(scope libclang.Cursor) map[string][]libclang.Cursor {
	functions, known := x.neighbours[scope.DeclarationID()]
	if !known {
		functions = map[string][]libclang.Cursor{}
		for _, c := range scope.Children() {
			if c.Kind == libclang.FriendDecl {
				if children := c.Children(); len(children) > 0 {
					c = children[0]
				}
			}
			if c.Kind == libclang.FunctionDecl {
				functions[c.Spelling()] = append(functions[c.Spelling()], c)
			}
		}
		x.neighbours[scope.DeclarationID()] = functions
	}
	return functions
}

// defaultConstructor is invalid when default construction does nothing.
func (x *extractor) defaultConstructor(c *class) libclang.Cursor {
	constructor := c.method(libclang.Constructor, libclang.Cursor.IsDefaultConstructor)
	if !constructor.Valid() {
		constructor = x.choose(x.members(c, constructorName), nil)
	}
	if constructor.Valid() && x.doesNothing(constructor) {
		return libclang.Cursor{}
	}
	return constructor
}
