package gen

import (
	"fmt"
	"strings"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
	"github.com/syclcheck/syclcheck/dialect/internal/names"
)

// The guards let the missing types stand alone, or follow the whole dialect.
const tableGenPreamble = `
#ifndef SYCL_DIALECT_BASE
#define SYCL_DIALECT_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def SYCL_Dialect : Dialect {
  let name = "sycl";
  let summary = "The types and operations of SYCL device code";
  let cppNamespace = "` + cppNamespace + `";
  let useDefaultTypePrinterParser = 1;
}

class SYCL_Type<string name, string typeMnemonic>
    : TypeDef<SYCL_Dialect, name, [MemRefElementTypeInterface]> {
  let cppClassName = name;
  let mnemonic = typeMnemonic;
}

class SYCL_Op<string mnemonic, list<Trait> traits = []> : Op<SYCL_Dialect, mnemonic, traits>;

def SYCL_Pointer : Type<CPred<"::llvm::isa<::mlir::LLVM::LLVMPointerType>($_self)">, "LLVM pointer">;

#endif // SYCL_DIALECT_BASE`

// tableGen writes ODS records.
type tableGen struct {
	*page
	classes classNames
}

func writeTableGen(p *page, l *listing) error {
	w := &tableGen{p, newClassNames(l.table)}
	p.linef("// %s\n%s", l.banner("tablegen"), tableGenPreamble)
	for _, e := range l.Enums {
		w.enum(e)
	}
	for _, def := range l.Types {
		w.typ(def)
	}
	if !l.partial {
		w.fixedOps(l)
	}
	for _, m := range l.Methods {
		w.method(m)
	}
	for _, m := range l.Math {
		w.math(m)
	}
	return nil
}

// record writes a def with its fields, each a name and a value.
func (w *tableGen) record(class, parent string, fields ...[2]string) {
	w.linef("\ndef %s : %s {", recordName(class), parent)
	for _, f := range fields {
		w.linef("  let %s = %s;", f[0], f[1])
	}
	w.linef("}")
}

// recordName has the prefix that ODS drops to name the class.
func recordName(class string) string { return "SYCL_" + class }

func tableGenString(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

// summary ends up in a C++ comment, which a last backslash would continue.
func summary(text string) [2]string {
	return [2]string{"summary", tableGenString(strings.TrimRight(oneLine(text), `\ `))}
}

func assemblyFormat(text string) [2]string { return [2]string{"assemblyFormat", tableGenString(text)} }

func (w *tableGen) enum(e *model.Enum) {
	class, taken := w.classes.enums[e], names.NewSet()
	var cases []string
	for i, v := range e.Values {
		cases = append(cases, fmt.Sprintf("\n  I32EnumCase<%q, %d, %q>", taken.Claim(names.Pascal(v.Printed), ""), i, v.Printed))
	}
	w.linef("\n#ifndef SYCL_HAS_%s\n#define SYCL_HAS_%[1]s", class)
	w.record(class, fmt.Sprintf("I32Enum<%q, %q, [%s\n]>", class, e.Name, strings.Join(cases, ",")),
		[2]string{"cppNamespace", tableGenString(cppNamespace)})
	w.linef("\n#endif")
}

func (w *tableGen) typ(def *model.Type) {
	var parameters, syntax []string
	for i, name := range parameterNames(def) {
		p := def.Parameters[i]
		parameters = append(parameters, w.parameter(p)+":$"+name)
		if p.Kind == model.PackKind {
			syntax = append(syntax, "`[` (`]`) : ($"+name+"^ `]`)?")
		} else {
			syntax = append(syntax, "$"+name)
		}
	}
	format := strings.Join(syntax, " `,` ")
	if !def.Bodyless {
		parameters = append(parameters, `OptionalArrayRefParameter<"::mlir::Type">:$body`)
		if format != "" {
			format = "`[` " + format + " `]` `,` "
		}
		format += "`(` (`)`) : ($body^ `)`)?"
	}
	fields := [][2]string{summary(def.Description)}
	if len(parameters) > 0 {
		fields = append(fields,
			[2]string{"parameters", "(ins\n    " + strings.Join(parameters, ",\n    ") + "\n  )"},
			assemblyFormat("`<` "+format+" `>`"))
	}
	class := w.classes.types[def]
	w.record(class, fmt.Sprintf("SYCL_Type<%q, %q>", class, def.Mnemonic), fields...)
}

func (w *tableGen) parameter(p model.Parameter) string {
	switch {
	case p.Kind.IsType():
		return `"::mlir::Type"`
	case p.Kind == model.BoolKind:
		return `"bool"`
	case p.Kind == model.PackKind:
		return `OptionalArrayRefParameter<"::mlir::Attribute">`
	case p.Kind == model.IntegerKind:
		return `"int64_t"`
	case p.Enum == nil:
		return "StringRefParameter<>"
	default:
		return "EnumParameter<" + recordName(w.classes.enums[p.Enum]) + ">"
	}
}
