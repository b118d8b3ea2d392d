package extract

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// captures lists what a kernel object carries to the device. For one that a
// library wrote, these are the captures of the user's objects inside it.
func (x *extractor) captures(c *class) []frontend.Capture {
	var all []frontend.Capture
	if !x.fileOf(c.decl).user {
		for _, part := range x.parts(c) {
			if part.closure || x.fileOf(part.decl).user && part.methodNamed("operator()").Valid() {
				all = append(all, x.captures(part)...)
			}
		}
		return all
	}
	for _, base := range c.bases {
		all = x.capture(all, frontend.Capture{Name: spell(base), Place: x.place(c.decl)}, base)
	}
	for _, field := range c.fields {
		capture := frontend.Capture{Name: x.fieldName(c, field), Place: x.place(field), Mode: x.captureMode(c, field)}
		all = x.capture(all, capture, field.Type())
	}
	return all
}

func (x *extractor) capture(all []frontend.Capture, capture frontend.Capture, t libclang.Type) []frontend.Capture {
	capture.Type = x.typeID(t)
	if capture.Mode == frontend.ImplicitThis || capture.Mode == frontend.ExplicitThis {
		capture.Name = "this"
	}
	element := elementOf(t)
	if element.Kind != libclang.RecordType {
		return append(all, capture)
	}
	if !x.isPlainData(t) && (!x.opts.Headers.HostOnly || !x.holdsOnlyHandles(x.class(element))) {
		x.probes.add(capture.Type, x.nameable(element))
	}
	return x.innerReferences(append(all, capture), x.class(element), capture, map[*class]bool{})
}

// holdsOnlyHandles holds for an accessor, stream or sampler, and for a class that
// is plain data but for those. In a host library they own resources, yet SYCL
// lets a kernel capture them.
func (x *extractor) holdsOnlyHandles(c *class) bool {
	if name := c.decl.Spelling(); x.fileOf(c.decl).library {
		if strings.HasSuffix(name, "accessor") && !strings.HasPrefix(name, "host_") || name == "stream" || name == "sampler" {
			return true
		}
	}
	written := slices.ContainsFunc(c.allMethods(), func(m libclang.Cursor) bool {
		return (m.Kind == libclang.Destructor || m.IsCopyConstructor()) && !m.First().IsDefaulted()
	})
	return !written && !c.isDynamic() && !slices.ContainsFunc(x.parts(c), func(part *class) bool {
		return !x.isPlainData(part.typ) && !x.holdsOnlyHandles(part)
	})
}

// innerReferences adds the references and this pointers inside a captured
// object of the user's, which point to the host just as well.
func (x *extractor) innerReferences(all []frontend.Capture, c *class, outer frontend.Capture, seen map[*class]bool) []frontend.Capture {
	if seen[c] || !x.fileOf(c.decl).user {
		return all
	}
	seen[c] = true
	for _, field := range c.fields {
		if mode := x.captureMode(c, field); mode != frontend.ByCopy {
			name := outer.Name + "." + x.fieldName(c, field)
			all = append(all, frontend.Capture{Name: name, Type: x.typeID(field.Type()), Place: outer.Place, Mode: mode})
		}
	}
	for _, part := range x.parts(c) {
		all = x.innerReferences(all, part, outer, seen)
	}
	return all
}

func (x *extractor) captureMode(c *class, field libclang.Cursor) frontend.CaptureMode {
	t := field.Type()
	if t.Kind.IsReference() {
		return frontend.ByReference
	}
	if !c.closure || t.Kind != libclang.PointerType || !sameType(t.Pointee(), x.enclosingClass(c)) {
		return frontend.ByCopy
	}
	// The field is placed at its first mention: "this" in the capture list, or
	// else something in the body, which may also be a pointer variable.
	at := field.Location()
	name := x.tokenAt(at, 0)
	intro, here := c.decl.Location().Expanded(), at.Expanded()
	inList := intro.File == here.File && intro.Offset <= here.Offset &&
		!slices.Contains(x.tokensBetween(intro, here), "]")
	switch {
	case name == "this" && inList:
		return frontend.ExplicitThis
	case name == "this" || !inList && !x.mentionsVariable(c, at.Spelled()):
		return frontend.ImplicitThis
	}
	return frontend.ByCopy
}

// enclosingClass is the class whose this a lambda can capture.
func (x *extractor) enclosingClass(closure *class) libclang.Type {
	for c := closure.decl.Parent(); c.Kind.IsFunction() || c.Kind.IsRecord(); c = c.Parent() {
		if c.Kind.IsRecord() && !x.class(c.Type()).closure {
			return c.Type()
		}
	}
	return libclang.Type{}
}

func (x *extractor) mentionsVariable(closure *class, at libclang.Position) bool {
	return slices.ContainsFunc(closure.callPattern().Mentions(), func(m libclang.Cursor) bool {
		return m.Kind == libclang.DeclRefExpr && m.Location().Spelled() == at
	})
}

// nameable spells a type so that code at the end of the file can name it. A
// local class can have no specialisation of its own, so a stand-in will do.
func (x *extractor) nameable(t libclang.Type) string {
	if t.Kind != libclang.RecordType {
		return t.Spelling()
	}
	t = t.Unqualified()
	decl := t.Declaration()
	local := bareName(decl) == "" && strings.Contains(t.Spelling(), "(") ||
		slices.ContainsFunc(x.scopeOf(decl), func(e frontend.Enclosing) bool { return e.Kind == frontend.FunctionScope })
	if local && x.isPlainData(t) {
		return "int"
	}
	if local {
		return "__syclcheck_local"
	}
	spelling := t.Spelling()
	for _, arg := range t.TypeArgs() {
		if arg.Kind == libclang.RecordType {
			own := arg.Unqualified().Spelling()
			if standIn := x.nameable(arg); standIn != own {
				spelling = strings.NewReplacer("<"+own, "<"+standIn, " "+own, " "+standIn).Replace(spelling)
			}
		}
	}
	return strings.ReplaceAll(spelling, "(anonymous namespace)::", "")
}

// Probes are the captured types that are not plain data. Whether they are
// device copyable is for the trait to say, and libclang cannot instantiate a
// trait on demand, so a second parse must.
type Probes []probe

type probe struct {
	id       frontend.TypeID
	spelling string
}

const probePrefix = "__syclcheck_copyable_"

func (p *Probes) add(id frontend.TypeID, spelling string) {
	if !slices.ContainsFunc(*p, func(other probe) bool { return other.id == id }) {
		*p = append(*p, probe{id, spelling})
	}
}

// Source is the text to append to the file for the second parse.
func (p Probes) Source() string {
	var b strings.Builder
	b.WriteString("\n\nstruct __syclcheck_local { __syclcheck_local(const __syclcheck_local &); };\n")
	for i, each := range p {
		fmt.Fprintf(&b, "constexpr int %s%d = ::sycl::is_device_copyable<%s>::value;\n", probePrefix, i, each.spelling)
	}
	return b.String()
}

// Answer completes the facts from the second parse.
func (p Probes) Answer(tu *libclang.Unit, unit *frontend.Unit) {
	answers := map[int]bool{}
	for _, c := range tu.Cursor().Children() {
		if c.Kind != libclang.VarDecl {
			continue
		}
		if number, ok := strings.CutPrefix(c.Spelling(), probePrefix); ok {
			i, _ := strconv.Atoi(number)
			if value, ok := c.Integer(); ok {
				answers[i] = value != 0
			}
		}
	}
	notCopyable := map[frontend.TypeID]bool{}
	for i, each := range p {
		copyable, answered := answers[i]
		notCopyable[each.id] = !copyable
		if !answered {
			unit.Caveats = append(unit.Caveats, fmt.Sprintf(
				"is_device_copyable could not be asked about '%s', which is taken not to be", unit.Type(each.id).Spelling))
		}
	}
	for _, kernel := range unit.Kernels {
		for i, capture := range kernel.Captures {
			kernel.Captures[i].NotCopyable = notCopyable[capture.Type]
		}
		if slices.ContainsFunc(kernel.Captures, func(c frontend.Capture) bool { return c.NotCopyable }) {
			dropCopies(unit, unit.Function(kernel.Entry))
		}
	}
}

// dropCopies takes out the calls by which a wrapper copies its parameters and
// destroys the kernel object. The compiler writes no wrapper around a capture
// that is not copyable, and what is wrong inside those calls is the same fault.
func dropCopies(unit *frontend.Unit, wrapper *frontend.Function) {
	var kept []frontend.Step
	moved, fromHost := make([]int, len(wrapper.Steps)), make([]bool, len(wrapper.Steps))
	for i, step := range wrapper.Steps {
		takesParameter := slices.ContainsFunc(step.Operands, func(v frontend.Value) bool {
			return v.Source == frontend.Parameter || v.Source == frontend.StepResult && fromHost[v.Index]
		})
		fromHost[i] = step.Kind == frontend.Member && takesParameter
		if kind := unit.Function(step.Callee).Kind; kind == frontend.Destructor || kind == frontend.Constructor && takesParameter {
			continue // neither has a result for another step to name
		}
		for j, v := range step.Operands {
			if v.Source == frontend.StepResult {
				step.Operands[j].Index = moved[v.Index]
			}
		}
		moved[i], kept = len(kept), append(kept, step)
	}
	wrapper.Steps = kept
}
