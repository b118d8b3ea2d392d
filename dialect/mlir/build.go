package mlir

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/dialect/internal/model"
	"github.com/syclcheck/syclcheck/dialect/internal/names"
	"github.com/syclcheck/syclcheck/frontend"
)

// Options choose what a module holds. The struct may gain fields.
type Options struct {
	// Kernel keeps only the kernels with this name or symbol, and what they reach.
	Kernel string
	// UserOnly keeps only kernels and the user's own functions, with a
	// declaration for the target of each func.call.
	UserOnly bool
	// KernelAspects, if set, gives the aspects that a kernel of the unit uses.
	KernelAspects func(kernelIndex int) []Aspect
	// Observer, if set, is told each decision.
	Observer Observer
}

// Aspect is a device feature. An internal one has no Name.
type Aspect struct {
	Name  string
	Value int
}

// Build chooses an op for each call and constructor in a unit's live device
// code. Undefined SYCL types become plain structs.
func Build(u *frontend.Unit, t *dialect.Table, o Options) (*Module, error) {
	kernels, err := selectKernels(u, o.Kernel)
	if err != nil {
		return nil, err
	}
	b := &builder{
		converter: newConverter(u, (*model.Table)(t)), sorter: t, options: o,
		targets: make([]target, len(u.Functions)), symbols: names.NewSet(),
	}
	var roots []frontend.FunctionID
	for _, k := range kernels {
		roots = append(roots, u.Kernels[k].Entry)
		if o.KernelAspects != nil {
			b.targets[u.Kernels[k].Entry].aspects = slices.Clone(o.KernelAspects(k))
		}
	}
	if o.Kernel == "" {
		roots = append(roots, u.Externals...)
	}
	return b.module(b.reach(roots))
}

func selectKernels(u *frontend.Unit, name string) ([]int, error) {
	var selected []int
	for i, k := range u.Kernels {
		if name == "" || name == k.Name || name == u.Function(k.Entry).Symbol {
			selected = append(selected, i)
		}
	}
	if name == "" || len(selected) > 0 {
		return selected, nil
	}
	if len(u.Kernels) == 0 {
		return nil, fmt.Errorf("no kernel is named %q: the file has no kernels", name)
	}
	var list strings.Builder
	for _, k := range u.Kernels {
		fmt.Fprintf(&list, "\n  %s (%s)", k.Name, u.Function(k.Entry).Symbol)
	}
	return nil, fmt.Errorf("no kernel is named %q; the file has:%s", name, list.String())
}

type builder struct {
	*converter
	sorter  *dialect.Table
	options Options
	targets []target // by FunctionID
	symbols names.Set
}

// target is what the builder knows about one function of the unit.
type target struct {
	reached bool
	// called is set when a func.call names the function, which must then exist.
	called    bool
	aspects   []Aspect
	callee    *callee
	signature *signature
}

// reach lists the live functions, roots first, then breadth first.
func (b *builder) reach(roots []frontend.FunctionID) []frontend.FunctionID {
	var order []frontend.FunctionID
	add := func(id frontend.FunctionID) {
		if id > 0 && int(id) < len(b.targets) && !b.targets[id].reached && !b.isPlainCopy(b.unit.Function(id)) {
			b.targets[id].reached = true
			order = append(order, id)
		}
	}
	for _, id := range roots {
		add(id)
	}
	for next := 0; next < len(order); next++ {
		f := b.unit.Function(order[next])
		for _, step := range f.Steps {
			if step.Kind == frontend.Call && !step.Dead {
				add(step.Callee)
			}
		}
		for _, address := range f.Addressed {
			add(address.Function)
		}
	}
	return order
}

func (b *builder) underSYCL(f *frontend.Function) bool {
	return b.table.Nesting(f.Scope, b.unit.Headers.Roots) != model.OutsideRoot
}

// isPlainCopy reports whether a call only copies the bytes of a non-SYCL class.
func (b *builder) isPlainCopy(f *frontend.Function) bool { return f.Trivial && !b.underSYCL(f) }

func (b *builder) module(order []frontend.FunctionID) (*Module, error) {
	built := make([]*function, len(order))
	for i, id := range order {
		f := b.unit.Function(id)
		if b.options.UserOnly && !f.Place.User && f.Kind != frontend.KernelEntry {
			continue
		}
		var err error
		if built[i], err = b.function(id); err != nil {
			return nil, err
		}
	}
	m := &Module{names: b.pool.generic}
	for i, id := range order {
		if built[i] != nil {
			m.functions = append(m.functions, built[i])
		} else if b.targets[id].called {
			m.functions = append(m.functions, b.declaration(id))
		}
	}
	return m, nil
}

func (b *builder) declaration(id frontend.FunctionID) *function {
	return &function{
		symbol: b.callee(id).symbol, place: b.unit.Function(id).Place,
		signature: b.signature(id), private: true, declared: true,
	}
}

func (b *builder) function(id frontend.FunctionID) (*function, error) {
	source, f := b.unit.Function(id), b.declaration(id)
	f.kernel, f.aspects = source.Kind == frontend.KernelEntry, b.targets[id].aspects
	if !source.Defined && !f.kernel {
		return f, nil
	}
	f.declared, f.private = false, source.Internal
	if observer := b.options.Observer; observer != nil {
		observer.EnterFunction(source)
		defer observer.ExitFunction(source)
	}
	if err := b.fill(f, source); err != nil {
		return nil, fmt.Errorf("%s: in %s: %w", source.Place, source.QualifiedName(), err)
	}
	if b.options.Observer != nil {
		b.observe(f)
	}
	return f, nil
}

func (b *builder) callee(id frontend.FunctionID) *callee {
	if t := &b.targets[id]; t.callee == nil {
		f := b.unit.Function(id)
		// Two kernels with one name are a finding, but must still print.
		t.callee = &callee{symbol: b.symbols.Claim(cmp.Or(f.Symbol, model.Unnamed), "."), name: cmp.Or(f.Name, model.Unnamed)}
		if class := b.unit.Type(f.Class).Record; class != nil {
			t.callee.class = class.Name
		}
	}
	return b.targets[id].callee
}

func (b *builder) signature(id frontend.FunctionID) *signature {
	if known := b.targets[id].signature; known != nil {
		return known
	}
	f, s := b.unit.Function(id), &signature{}
	if f.HasObject() {
		s.params = append(s.params, parameter{typ: b.pointer(f.Class, frontend.GenericSpace), object: f.Class, indirect: true})
	}
	for _, p := range f.Params {
		s.params = append(s.params, b.parameter(p))
	}
	if b.unit.Type(f.Result).Kind != frontend.Void {
		s.result = b.value(f.Result)
	}
	b.targets[id].signature = s
	return s
}

func (b *builder) parameter(id frontend.TypeID) parameter {
	switch t := b.unit.Type(id); t.Kind {
	case frontend.Reference:
		return parameter{typ: b.stored(id), object: t.Elem, indirect: true}
	case frontend.Struct:
		return parameter{typ: b.pointer(id, 0), object: id, indirect: true, byValue: b.stored(id)}
	default:
		return parameter{typ: b.value(id), object: id}
	}
}
