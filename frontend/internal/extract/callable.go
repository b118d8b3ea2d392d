package extract

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// A framework wraps the user's lambda in objects of its own. This file finds the
// lambda again, without knowing any framework: a wrapper holds it, calls it, and
// has heard of it only as a template argument.

// calledClasses has the classes whose call operator the device runs for its effect.
// An array such as Kokkos::View has a call operator too, but that gives an element.
func (x *extractor) calledClasses() map[frontend.TypeID]bool {
	called := map[frontend.TypeID]bool{}
	for id, f := range x.unit.Functions {
		if f.Name == "operator()" && (f.Result == 0 || isLambdaOperator(x.cursors[id])) {
			called[f.Class] = true
		}
	}
	return called
}

// callables lists a kernel object's class, and each that the one before wraps.
func (x *extractor) callables(object *cxx.Class, called map[frontend.TypeID]bool) []*cxx.Class {
	chain := []*cxx.Class{object}
	for {
		inner := x.wrapped(chain[len(chain)-1], called)
		if inner == nil || slices.Contains(chain, inner) {
			return chain
		}
		chain = append(chain, inner)
	}
}

// wrapped searches the nearest members first.
func (x *extractor) wrapped(wrapper *cxx.Class, called map[frontend.TypeID]bool) *cxx.Class {
	var arguments map[*cxx.Class]bool
	passed := map[*cxx.Class]bool{}
	for queue := x.held(wrapper); len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		if passed[c] {
			continue
		}
		passed[c] = true
		if !x.InStd(c.Declaration) && x.isCalled(c, called) && (c.Closure || !x.FileOf(c.Declaration).Library) {
			if arguments == nil {
				arguments = x.templateArguments(wrapper)
			}
			if arguments[c] {
				return c
			}
		}
		queue = append(queue, x.held(c)...)
	}
	return nil
}

func (x *extractor) isCalled(c *cxx.Class, called map[frontend.TypeID]bool) bool {
	return called[x.Type(c.Type)] || slices.ContainsFunc(c.Bases, func(b cxx.Base) bool { return x.isCalled(x.Class(b.Type), called) })
}

// held lists a class's parts, or what it refers to if it is a std::reference_wrapper.
func (x *extractor) held(c *cxx.Class) []*cxx.Class {
	if referent := x.referent(c); referent != nil {
		return []*cxx.Class{referent}
	}
	return x.Parts(c)
}

func (x *extractor) referent(c *cxx.Class) *cxx.Class {
	if c.Declaration.Spelling() == "reference_wrapper" && x.InStd(c.Declaration) {
		if t := c.Type.TypeArgs()[0]; t.Kind == libclang.RecordType {
			return x.Class(t)
		}
	}
	return nil
}

// templateArguments has the classes that are arguments, at any depth, of a class
// or of the functions and classes around it.
func (x *extractor) templateArguments(c *cxx.Class) map[*cxx.Class]bool {
	found := map[*cxx.Class]bool{}
	var add func(types []libclang.Type)
	add = func(types []libclang.Type) {
		for _, t := range types {
			if t = cxx.NonReference(t); t.Kind == libclang.RecordType && !found[x.Class(t)] {
				found[x.Class(t)] = true
				add(t.TypeArgs())
			}
		}
	}
	add(argumentTypes(c.Declaration))
	return found
}

// argumentTypes lists the type arguments of a declaration, and of the functions and
// classes around it.
func argumentTypes(declaration libclang.Cursor) []libclang.Type {
	var types []libclang.Type
	for scope := declaration; scope.Kind.IsFunction() || scope.Kind.IsRecord(); scope = scope.Parent() {
		if scope.Kind.IsRecord() {
			types = append(types, scope.Type().TypeArgs()...)
			continue
		}
		for _, arg := range scope.TemplateArgs() {
			if types = append(types, arg.Type); arg.Kind == libclang.PackArgument {
				types = append(types, scope.Type().Params()...) // libclang cannot look into a function's pack
			}
		}
	}
	return types
}
