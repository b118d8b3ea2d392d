package gen

import (
	"strings"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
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
	origin := l.table.Definitions().Origin
	classes := newClassNames(l.table, origin)
	l.header(p, "cpp", "// %s")
	p.linef("%s", cppUsage)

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
	if len(l.Functions) > 0 {
		p.linef("\n// SYCL_DIALECT_FUNCTION(Class, Op, CppName)  each C++ name of a function op")
		guarded(p, "SYCL_DIALECT_FUNCTION", func(macro string) {
			for _, m := range l.Functions {
				for _, spelling := range m.Spellings {
					p.linef("%s(%s, %s, %s)", macro, classes.ops[m.Name], names.CString("sycl."+m.Name), names.CString(spelling))
				}
			}
		})
	}
	types := each(l.Types, func(def *model.Type) string { return classes.types[def] })
	if origin != nil && !l.partial {
		types = append(types, origin.OtherTypes...)
	}
	classList(p, "GET_TYPEDEF_LIST", each(types, classes.qualify))
	classList(p, "GET_OP_LIST", each(l.opNames(), func(name string) string { return classes.qualify(classes.ops[name]) }))
	return nil
}

func guarded(p *page, macro string, body func(macro string)) {
	p.linef("\n#ifdef %s", macro)
	body(macro)
	p.linef("#undef %s\n#endif", macro)
}

func classList(p *page, macro string, classes []string) {
	guarded(p, macro, func(string) {
		if len(classes) > 0 {
			p.linef("%s", strings.Join(classes, ",\n"))
		}
	})
}
