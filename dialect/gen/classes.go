package gen

import (
	"strings"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
	"github.com/syclcheck/syclcheck/dialect/internal/names"
)

const cppNamespace = "::mlir::sycl"

// classNames are the C++ classes that the TableGen defines and the cpp list registers.
type classNames struct {
	types map[*model.Type]string
	enums map[*model.Enum]string
	// ops is keyed by an op's name without the dialect's prefix.
	ops map[string]string
}

func newClassNames(t *model.Table) classNames {
	c := classNames{types: map[*model.Type]string{}, enums: map[*model.Enum]string{}, ops: map[string]string{}}
	taken, defs := names.NewSet(), t.Definitions()
	claim := func(name, suffix string) string { return taken.Claim(names.Pascal(name)+suffix, "") }
	for _, def := range defs.Types {
		c.types[def] = claim(def.Mnemonic, "Type")
	}
	for _, e := range defs.Enums {
		c.enums[e] = claim(e.Name, "Enum")
	}
	for _, name := range (&listing{Definitions: defs}).opNames() {
		c.ops[name] = claim(name, "Op")
	}
	return c
}

func (l *listing) opNames() []string {
	list := l.fixedOps()
	for _, m := range l.Methods {
		list = append(list, m.Name)
	}
	return append(list, each(l.Math, mathName)...)
}

// reservedInCpp holds the keywords, the usual lower-case macros, and the names
// that mlir-tblgen's own variables and getters take.
var reservedInCpp = strings.Fields(`
	alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class co_await
	co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default delete do
	double dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace
	new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires return
	short signed sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef
	typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq
	assert errno linux stderr stdin stdout unix
	abstract_type allocator as_key body checked construct context dialect impl loc mnemonic name`)

// parameterNames gives each of a type's parameters a name of its own that is
// valid in IRDL and in C++.
func parameterNames(def *model.Type) []string {
	taken := names.NewSet(reservedInCpp...)
	return each(def.Parameters, func(p model.Parameter) string { return taken.Claim(names.Snake(p.Name), "_") })
}
