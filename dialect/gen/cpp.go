package gen

import (
	"strings"

	"github.com/syclcheck/syclcheck/dialect/internal/names"
)

const cppUsage = `//
// Define any of these macros, then include this file. It undefines them.
//
//   SYCL_DIALECT_TYPE(Class, Mnemonic, CppName)  each type
//   SYCL_DIALECT_METHOD(Class, Op, Receiver, CppName)  each C++ name of a method op
//   SYCL_DIALECT_MATH(Class, Op, CppName, Operands)  each math op
//   GET_TYPEDEF_LIST  the arguments of addTypes<...>()
//   GET_OP_LIST  the arguments of addOperations<...>()`

func writeCpp(p *page, l *listing) error {
	classes := newClassNames(l.table)
	p.linef("// %s\n%s", l.banner("cpp"), cppUsage)

	guarded(p, "SYCL_DIALECT_TYPE", func(macro string) {
		for _, def := range l.Types {
			p.linef("%s(%s, %s, %s)", macro, classes.types[def], names.CString(def.Mnemonic), names.CString(def.Name))
		}
	})
	guarded(p, "SYCL_DIALECT_METHOD", func(macro string) {
		for _, m := range l.Methods {
			for _, spelling := range m.Spellings {
				p.linef("%s(%s, %s, %s, %s)", macro, classes.ops[m.Name], names.CString("sycl."+m.Name),
					classes.types[m.Receiver], names.CString(spelling))
			}
		}
	})
	guarded(p, "SYCL_DIALECT_MATH", func(macro string) {
		for _, m := range l.Math {
			p.linef("%s(%s, %s, %s, %d)", macro, classes.ops[mathName(m)], names.CString("sycl."+mathName(m)),
				names.CString(m.Name), m.Operands)
		}
	})
	classList(p, "GET_TYPEDEF_LIST", l.Types, classes.types)
	classList(p, "GET_OP_LIST", l.opNames(), classes.ops)
	return nil
}

func guarded(p *page, macro string, body func(macro string)) {
	p.linef("\n#ifdef %s", macro)
	body(macro)
	p.linef("#undef %s\n#endif", macro)
}

func classList[Entry comparable](p *page, macro string, entries []Entry, classes map[Entry]string) {
	guarded(p, macro, func(string) {
		if len(entries) > 0 {
			p.linef("%s", strings.Join(each(entries, func(e Entry) string { return cppNamespace + "::" + classes[e] }), ",\n"))
		}
	})
}
