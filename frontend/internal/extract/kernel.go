package extract

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// The members by which a kernel wrapper rebuilds an accessor or a stream.
const (
	initMethod     = "__init"
	finalizeMethod = "__finalize"
)

// kernel is a launch with what its signature says.
type kernel struct {
	launch
	object, name libclang.Type
	symbol       string
	place        frontend.Place
}

func comparePlaces(a, b frontend.Place) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

func (x *extractor) addKernels(launches []launch) {
	var kernels []kernel
	inLibrary := map[uintptr]bool{}
	seen := map[[2]uintptr]bool{}
	for _, l := range launches {
		k := x.describe(l)
		key := [2]uintptr{k.name.ID(), k.object.ID()}
		if l.hostCode && (k.object.Kind != libclang.RecordType || seen[key]) || x.isRangeRounder(k.object) {
			continue
		}
		seen[key] = true
		if !k.place.User {
			inLibrary[l.function.ID()] = true
		}
		kernels = append(kernels, k)
	}
	if len(inLibrary) > 0 {
		sites := x.callSites(inLibrary)
		for i, k := range kernels {
			if site, ok := sites[k.function.ID()]; ok {
				kernels[i].place = x.place(site)
			}
		}
	}
	// The order of instantiation depends on what was precompiled.
	slices.SortStableFunc(kernels, func(a, b kernel) int {
		return cmp.Or(comparePlaces(a.place, b.place), cmp.Compare(a.symbol, b.symbol))
	})
	for _, k := range kernels {
		x.addKernel(k)
	}
}

func (x *extractor) isRangeRounder(object libclang.Type) bool {
	return object.Kind == libclang.RecordType && !x.fileOf(object.Declaration()).user &&
		strings.HasPrefix(object.Declaration().Spelling(), "RoundedRange")
}

func (x *extractor) describe(l launch) kernel {
	k := kernel{launch: l, symbol: l.function.Mangling(), place: x.place(l.function)}
	params := l.function.Arguments()
	for _, param := range params {
		// An entry point takes the kernel first; a handler's launcher, last.
		if t := nonReference(param.Type()).Unqualified(); t.Kind == libclang.RecordType {
			if k.object = t; !l.hostCode {
				break
			}
		}
	}
	k.name = k.object
	if args := l.function.TemplateArgs(); len(args) > 0 && args[0].Kind == libclang.TypeArgument {
		name := args[0].Type.Unqualified()
		// Implementations have tags of their own for "no name".
		if !l.hostCode || name.Kind == libclang.RecordType && x.fileOf(name.Declaration()).user {
			k.name = name
		}
	}
	if k.object.Kind == libclang.RecordType {
		k.place = x.place(k.object.Declaration())
	}
	if len(params) > 0 {
		if mangled := mangledByProbe(params[len(params)-1]); mangled != "" {
			k.symbol = "_ZTS" + mangled
		}
	}
	return k
}

// mangledByProbe reads the kernel name's mangling off the function that the
// prelude's extra parameter calls.
func mangledByProbe(param libclang.Cursor) string {
	const before, after = "_Z18__syclcheck_mangleP", "16__syclcheck_nameI"
	probe := param.Initializer()
	if !probe.Valid() {
		return ""
	}
	call := newNode(probe).find(func(n *node) bool { return n.Kind == libclang.CallExpr })
	if call == nil {
		return ""
	}
	mangled, ok := strings.CutPrefix(call.Referenced().Mangling(), before)
	if end := strings.LastIndex(mangled, after); ok && end > 0 {
		return mangled[:end]
	}
	return ""
}

// addKernel writes the wrapper that the compiler would generate.
func (x *extractor) addKernel(k kernel) {
	out := frontend.Kernel{Name: x.kernelName(k), Place: k.place}
	out.Entry = x.addFunction(frontend.Function{
		Symbol: x.uniqueSymbol(k.symbol), Name: out.Name, Kind: frontend.KernelEntry, Place: k.place, Defined: true,
	})
	b := x.newBody(out.Entry, k.function)
	b.at = &k.place
	params := k.function.Arguments()
	b.fn.DeviceHas = x.deviceHasProperty(params, k.place)
	var object operand
	var finalizers []cleanup
	if k.object.Kind == libclang.RecordType {
		object = b.storage(k.object, k.place)
		finalizers = b.rebuild(x.class(k.object), object)
		out.Captures = x.captures(x.class(k.object))
		if out.Named = k.name.Kind == libclang.RecordType && !x.class(k.name).closure; out.Named {
			out.Digest = x.digest(k)
		}
	}
	if k.hostCode {
		b.callKernelObject(x.class(k.object), object)
	} else {
		for _, param := range params {
			if t := nonReference(param.Type()); sameType(t, k.object) {
				b.variables[param.ID()] = object
			} else if t.Kind == libclang.RecordType && t.Declaration().Spelling() == "kernel_handler" {
				handler := b.storage(t, k.place)
				b.defaultMember(t, handler, k.place)
				b.variables[param.ID()] = handler
			} else if param.Spelling() != "" {
				b.variables[param.ID()] = b.parameter(t)
			}
		}
		for _, child := range k.function.Children() {
			if child.Kind.IsStatement() {
				b.statement(newNode(child))
			}
		}
	}
	b.destroy(finalizers)
	if destructor := x.destructor(k.object); destructor.Valid() && !k.hostCode {
		b.call(destructor, k.place, object)
	}
	x.unit.Functions[out.Entry] = b.fn
	x.unit.Kernels = append(x.unit.Kernels, out)
}

// kernelName tells an unnamed lambda's instantiations apart by the template
// that it is written in.
func (x *extractor) kernelName(k kernel) string {
	if k.name.Kind == libclang.InvalidType {
		return k.function.Spelling()
	}
	name := spell(k.name)
	if k.name.Kind != libclang.RecordType {
		return name
	}
	for c := k.name.Declaration().Parent(); c.Kind.IsFunction(); c = c.Parent().Parent() {
		args := templateArgNames(c)
		owner := c.Parent()
		if owner.Kind.IsRecord() && x.class(owner.Type()).closure {
			continue
		}
		function := bareName(c)
		if len(args) > 0 {
			function += "<" + strings.Join(args, ", ") + ">"
		}
		if owner.Kind.IsRecord() && len(owner.TemplateArgs()) > 0 {
			return name + " in " + spell(owner.Type()) + "::" + function
		}
		if len(args) > 0 {
			return name + " in " + function
		}
		break
	}
	return name
}

func templateArgNames(c libclang.Cursor) []string {
	var args []string
	for _, arg := range c.TemplateArgs() {
		switch arg.Kind {
		case libclang.TypeArgument:
			args = append(args, spell(arg.Type))
		case libclang.IntegralArgument:
			args = append(args, strconv.FormatInt(arg.Value, 10))
		default:
			args = append(args, "...")
		}
	}
	return args
}

func (b *body) parameter(t libclang.Type) operand {
	b.fn.Params = append(b.fn.Params, b.typeID(t))
	return operand{Value: frontend.Value{Source: frontend.Parameter, Index: len(b.fn.Params) - 1, Type: b.computed(t).Type}}
}

// rebuild takes an object's members as parameters. One with an __init method
// is default-constructed and given that method's arguments instead.
func (b *body) rebuild(c *class, object operand) (finalizers []cleanup) {
	for _, base := range c.bases {
		finalizers = append(finalizers, b.rebuildMember(base, object, "", b.fn.Place)...)
	}
	for _, field := range c.fields {
		member := b.memberOf(object, field.ID(), field.Type())
		place := b.where(field)
		finalizers = append(finalizers, b.rebuildMember(field.Type(), member, b.fieldName(c, field), place)...)
	}
	return finalizers
}

func (b *body) rebuildMember(t libclang.Type, member operand, name string, place frontend.Place) []cleanup {
	capture := func(t libclang.Type) {
		b.addUse(frontend.Use{Type: b.typeID(t), Route: frontend.InCapture, Place: place, Name: name, Computed: true})
	}
	capture(t)
	if !b.holdsSpecial(t) {
		if value := b.parameter(t); b.wrapperCopies(elementOf(t)) {
			b.copyMember(t, member, value, false, place)
		}
		return nil
	}
	member = b.elementIn(member, t)
	c := b.class(elementOf(t))
	init := c.methodNamed(initMethod)
	if !init.Valid() {
		return b.rebuild(c, member)
	}
	b.defaultMember(c.typ, member, place)
	operands := []operand{member}
	for i, param := range init.Type().Params() {
		operands = append(operands, b.parameter(param))
		// Stock clang does not instantiate this body. A buffer accessor's moves its
		// pointer on by the offset, which is arithmetic on the element type.
		if i == 0 && param.Kind == libclang.PointerType && c.decl.Spelling() == "accessor" && addressSpace(param.Pointee()) != 3 {
			capture(param.Pointee())
		}
	}
	b.call(init, place, operands...)
	if finalize := c.methodNamed(finalizeMethod); finalize.Valid() {
		return []cleanup{{finalize, member, place}}
	}
	return nil
}

// wrapperCopies reports whether a kernel's wrapper calls a copy constructor for
// a member. A template's has a body only if some source calls it too.
func (x *extractor) wrapperCopies(t libclang.Type) bool {
	if t.Kind != libclang.RecordType || x.opts.Headers.HostOnly || x.copiesTrivially(x.class(t), false) {
		return false
	}
	constructor := x.class(t).copyConstructor(false)
	return constructor.Valid() && constructor.Definition().Valid()
}

func (x *extractor) holdsSpecial(t libclang.Type) bool {
	if t = elementOf(t); t.Kind != libclang.RecordType {
		return false
	}
	c := x.class(t)
	if c.special == notAsked {
		c.special = no
		if !x.fileOf(c.decl).user && !inStd(x.scopeOf(c.decl)) && c.methodNamed(initMethod).Valid() ||
			slices.ContainsFunc(x.parts(c), func(part *class) bool { return x.holdsSpecial(part.typ) }) {
			c.special = yes
		}
	}
	return c.special == yes
}

// callKernelObject calls each call operator that has been given a body.
func (b *body) callKernelObject(c *class, object operand) {
	first := len(b.fn.Steps)
	for _, operator := range b.candidates(c.typ, "operator()") {
		if operator.Template().Valid() && !operator.Definition().Valid() {
			continue
		}
		operands := []operand{object}
		for _, param := range operator.Type().Params() {
			operands = append(operands, b.computed(param))
		}
		b.call(operator, b.fn.Place, operands...)
	}
	if len(b.fn.Steps) == first && b.fileOf(c.decl).user {
		b.failure = fmt.Errorf("%v: the kernel cannot be checked, since these SYCL headers do not instantiate its call operator: pass --sycl builtin", b.fn.Place)
	}
}
