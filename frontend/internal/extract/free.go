package extract

import (
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// hasProperty reports whether SYCL_EXT_ONEAPI_FUNCTION_PROPERTY gave a function
// one of some properties.
func hasProperty(attributes []string, names ...string) bool {
	return slices.ContainsFunc(attributes, func(attribute string) bool {
		text, ok := strings.CutPrefix(attribute, cxx.PropertyAnnotation)
		return ok && slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) })
	})
}

// addFreeKernel writes the wrapper for a function that a property makes a
// kernel. Its parameters travel from the host as captures do.
func (x *extractor) addFreeKernel(function libclang.Cursor) {
	name, place := function.Spelling(), x.Place(function)
	out := frontend.Kernel{Name: x.Scope(function).Qualify(name), Place: place}
	if args := cxx.TemplateArgNames(function); len(args) > 0 {
		out.Name += "<" + strings.Join(args, ", ") + ">"
	}
	symbol, wrapper := function.Mangling(), "__sycl_kernel_"+name
	if symbol == name {
		symbol = wrapper
	} else {
		symbol = strings.Replace(symbol, strconv.Itoa(len(name))+name, strconv.Itoa(len(wrapper))+wrapper, 1)
	}
	body, params := x.FreeWrapper(function)
	out.Entry = x.addWrapper(symbol, out, body, params)
	walk := captureWalk{extractor: x}
	for _, param := range function.Arguments() {
		walk.add(frontend.Capture{Name: param.Spelling(), Place: x.Place(param)}, param.DeclaredType(), noProbe)
	}
	out.Captures = walk.finish(len(x.unit.Kernels))
	x.unit.Kernels = append(x.unit.Kernels, out)
}
