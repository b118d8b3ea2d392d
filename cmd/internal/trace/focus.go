package trace

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

// focus is the part of a unit that --trace-kernel and the USER filter keep. The
// rules and the emitter still see the whole unit, so a filter changes no result.
type focus struct {
	functions map[*frontend.Function]bool
	types     map[*frontend.Type]bool
}

// focusOn gives nil when no filter is set.
func (t *Tracer) focusOn(u *frontend.Unit) *focus {
	if t.kernel == "" && !t.userOnly {
		return nil
	}
	var queue []frontend.FunctionID
	for _, k := range u.Kernels {
		if t.meetKernel(k.Name, u.Function(k.Entry).Symbol) {
			queue = append(queue, k.Entry)
		}
	}
	if t.kernel == "" {
		queue = append(queue, u.Externals...)
	}
	f := &focus{functions: map[*frontend.Function]bool{}, types: map[*frontend.Type]bool{}}
	for ; len(queue) > 0; queue = queue[1:] {
		fn := u.Function(queue[0])
		if f.functions[fn] {
			continue
		}
		f.functions[fn] = true
		for _, step := range fn.Steps {
			queue = append(queue, step.Callee)
		}
		for _, address := range fn.Addressed {
			queue = append(queue, address.Function)
		}
		for _, use := range fn.Uses {
			if use.Place.User || !t.userOnly {
				f.addType(u, use.Type, t.userOnly)
			}
		}
	}
	return f
}

// addType adds a type and those that it is made of. With userOnly, it leaves out
// the members of the library's classes, which no line of the user's names.
func (f *focus) addType(u *frontend.Unit, id frontend.TypeID, userOnly bool) {
	for queue := []frontend.TypeID{id}; len(queue) > 0; queue = queue[1:] {
		t := u.Type(queue[0])
		if f.types[t] {
			continue
		}
		f.types[t] = true
		queue = append(append(queue, t.Elem), t.Params...)
		if t.Record == nil {
			continue
		}
		for args := slices.Clone(t.Record.Args); len(args) > 0; args = append(args[1:], args[0].Pack...) {
			queue = append(queue, args[0].Type)
		}
		if t.Record.Place.User || !userOnly {
			queue = append(queue, t.Record.Bases...)
			for _, field := range t.Record.Fields {
				queue = append(queue, field.Type)
			}
		}
	}
}

// meetKernel notes that the run has a kernel, and reports whether it is traced.
func (t *Tracer) meetKernel(name, symbol string) bool {
	if t.kernel == "" {
		return true
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	traced := t.kernel == name || t.kernel == symbol
	t.kernels[name] = t.kernels[name] || traced
	return traced
}

// CheckKernel fails if the kernel to trace is not among those that the run met.
func (t *Tracer) CheckKernel() error {
	if t == nil || t.kernel == "" {
		return nil
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if slices.Contains(slices.Collect(maps.Values(t.kernels)), true) {
		return nil
	}
	names := slices.Sorted(maps.Keys(t.kernels))
	if len(names) == 0 {
		return fmt.Errorf("--trace-kernel: no kernel is named %q: the files have no kernels", t.kernel)
	}
	const mostListed = 50
	if more := len(names) - mostListed; more > 0 {
		names = append(names[:mostListed], fmt.Sprintf("and %d more, which 'syclcheck kernels' lists", more))
	}
	return fmt.Errorf("--trace-kernel: no kernel is named %q; the kernels are:\n  %s", t.kernel, strings.Join(names, "\n  "))
}
