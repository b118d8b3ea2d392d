package extract

import (
	"fmt"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// function declares a function in the facts, once, and queues its body.
func (x *extractor) function(c libclang.Cursor) frontend.FunctionID {
	key := c.ID()
	if id, ok := x.functions[key]; ok {
		return id
	}
	definition := c.Definition()
	if definition.Valid() {
		c = definition
	}
	attributes := x.attributes(c)
	f := frontend.Function{
		Symbol: x.uniqueSymbol(c.Mangling()), Name: bareName(c), Scope: x.scopeOf(c), Kind: kindOf(c),
		Place: x.place(c), Result: x.typeID(c.ResultType()), Variadic: c.IsVariadic(),
		Defined: definition.Valid(), External: x.isExternal(c, attributes), Internal: !c.HasExternalLinkage(),
		Aspects: x.markedAspects(attributes), DeviceHas: x.deviceHas(c),
	}
	for _, param := range c.Type().Params() {
		f.Params = append(f.Params, x.typeID(param))
	}
	if f.Kind != frontend.FreeFunction {
		owner := x.class(c.Parent().Type())
		f.Class = x.typeID(owner.typ)
		f.Implicit = c.IsDefaulted() || isInherited(c)
		f.Trivial = c.First().IsDefaulted() && x.isTrivial(c, owner)
	}
	f.Provided = !f.Defined && x.isProvided(c, &f)
	id := x.addFunction(f)
	x.functions[key], x.cursors[id] = id, c
	x.pending = append(x.pending, id)
	return id
}

func (x *extractor) addFunction(f frontend.Function) frontend.FunctionID {
	x.unit.Functions = append(x.unit.Functions, f)
	return frontend.FunctionID(len(x.unit.Functions) - 1)
}

// uniqueSymbol guards against libclang's mangler, which numbers unnamed types
// afresh on every call.
func (x *extractor) uniqueSymbol(symbol string) string {
	unique := symbol
	for n := 1; x.symbols[unique]; n++ {
		unique = fmt.Sprintf("%s.%d", symbol, n)
	}
	x.symbols[unique] = true
	return unique
}

func kindOf(c libclang.Cursor) frontend.FunctionKind {
	switch {
	case c.Kind == libclang.FunctionDecl:
		return frontend.FreeFunction
	case c.Kind == libclang.Constructor:
		return frontend.Constructor
	case c.Kind == libclang.Destructor:
		return frontend.Destructor
	case c.IsStatic():
		return frontend.StaticMethod
	}
	return frontend.Method
}

// isInherited holds for a constructor that a using-declaration brought in. It
// keeps the base's name, and its symbol has the ABI's CI1 or CI2 marker.
func isInherited(c libclang.Cursor) bool {
	if c.Kind != libclang.Constructor || c.IsDefaulted() {
		return false
	}
	name, _, _ := strings.Cut(c.Spelling(), "<")
	return name != c.Parent().Spelling() && strings.Contains(c.Mangling(), "CI1")
}

func (x *extractor) isTrivial(defaulted libclang.Cursor, owner *class) bool {
	if defaulted.Kind == libclang.Constructor {
		move := defaulted.IsMoveConstructor()
		return (move || defaulted.IsCopyConstructor()) && x.copiesTrivially(owner, move)
	}
	return isAssignment(defaulted) && x.isDefaultedThroughout(owner, libclang.Method)
}

// isProvided reports whether a function without a body may be called all the same.
func (x *extractor) isProvided(c libclang.Cursor, f *frontend.Function) bool {
	library := x.fileOf(c).library
	switch {
	case library && (x.opts.Stubs || x.opts.Headers.HostOnly || f.External):
		return true
	case f.Implicit || f.Name == initMethod || f.Name == finalizeMethod:
		return true
	case library && c.Template().Valid() && c.Template().Definition().Valid():
		return true // only the compiler's kernel wrapper would instantiate it
	case f.Place.User:
		return strings.HasPrefix(f.Name, "__") || f.Symbol == f.Name && inDeviceLibrary(f.Name)
	}
	return f.External || f.Symbol == f.Name && inDeviceLibrary(f.Name) ||
		strings.HasPrefix(f.Name, "__") && !strings.HasPrefix(f.Name, "__throw_") ||
		f.Name == "__glibcxx_assert_fail"
}

// deviceLibrary lists the C functions that icpx accepts in device code. The
// headers mark most SYCL_EXTERNAL, but in a redeclaration that a call need not
// name. The floating-point ones also have a form that ends in f.
const deviceLibrary = " abs labs llabs div ldiv lldiv memcpy memmove memset memcmp strlen rand srand" +
	" acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1 fabs fdim" +
	" floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 log1p log2 logb lrint" +
	" modf nan nearbyint nextafter pow remainder remquo rint round scalbln scalbn sin sinh sqrt" +
	" tan tanh tgamma trunc feclearexcept fetestexcept feenableexcept fedisableexcept" +
	" cabs cacos cacosh carg casin casinh catan catanh ccos ccosh cexp cimag clog conj cpolar cpow cproj creal csin" +
	" csinh csqrt ctan ctanh "

func inDeviceLibrary(name string) bool {
	return strings.Contains(deviceLibrary, " "+name+" ") ||
		strings.Contains(deviceLibrary, " "+strings.TrimSuffix(name, "f")+" ")
}
