package extract

import (
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// hasProperty reports whether SYCL_EXT_ONEAPI_FUNCTION_PROPERTY gave a function
// one of some properties.
func hasProperty(attributes []string, names ...string) bool {
	return slices.ContainsFunc(attributes, func(attribute string) bool {
		text, ok := strings.CutPrefix(attribute, propertyAnnotation)
		return ok && slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) })
	})
}

// addFreeKernel writes the wrapper for a function that a property makes a
// kernel. Its parameters travel from the host as captures do.
func (x *extractor) addFreeKernel(function libclang.Cursor) {
	name, place := function.Spelling(), x.place(function)
	out := frontend.Kernel{Name: x.scopeOf(function).Qualify(name), Place: place}
	if args := templateArgNames(function); len(args) > 0 {
		out.Name += "<" + strings.Join(args, ", ") + ">"
	}
	symbol, wrapper := function.Mangling(), "__sycl_kernel_"+name
	if symbol == name {
		symbol = wrapper
	} else {
		symbol = strings.Replace(symbol, strconv.Itoa(len(name))+name, strconv.Itoa(len(wrapper))+wrapper, 1)
	}
	out.Entry = x.addFunction(frontend.Function{
		Symbol: x.uniqueSymbol(symbol), Name: out.Name, Kind: frontend.KernelEntry, Place: place, Defined: true,
	})
	b := x.newBody(out.Entry, function)
	var operands []operand
	for _, param := range function.Arguments() {
		b.use(param.Type(), frontend.InCapture, param, true)
		operands = append(operands, b.parameter(param.Type()))
		out.Captures = x.capture(out.Captures, frontend.Capture{Name: param.Spelling(), Place: x.place(param)}, param.Type())
	}
	b.call(function, place, operands...)
	x.unit.Functions[out.Entry] = b.fn
	x.unit.Kernels = append(x.unit.Kernels, out)
}
