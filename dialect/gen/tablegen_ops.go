package gen

import (
	"fmt"
	"strings"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
	"github.com/syclcheck/syclcheck/dialect/internal/names"
)

const functionalType = " attr-dict `:` functional-type(operands, results)"

func (w *tableGen) op(name, traits string, fields ...[2]string) {
	w.record(w.classes.ops[name], fmt.Sprintf("SYCL_Op<%q%s>", name, traits), fields...)
}

func arguments(entries ...string) [2]string {
	return [2]string{"arguments", "(ins\n    " + strings.Join(entries, ",\n    ") + "\n  )"}
}

func result(constraint string) [2]string {
	return [2]string{"results", "(outs " + constraint + ":$result)"}
}

func (w *tableGen) fixedOps(l *listing) {
	w.op(model.ConstructorOp, "", summary("A constructor of a dialect type"),
		arguments("FlatSymbolRefAttr:$TypeName", "FlatSymbolRefAttr:$MangledFunctionName",
			w.memref(l.Types...)+":$object", "Variadic<AnyType>:$args"),
		assemblyFormat("$TypeName `(` operands `)` attr-dict `:` `(` type(operands) `)`"))
	w.op(model.CallOp, "", summary("A call of a function under the sycl namespace"),
		arguments("FlatSymbolRefAttr:$FunctionName", "FlatSymbolRefAttr:$MangledFunctionName",
			"OptionalAttr<FlatSymbolRefAttr>:$TypeName", "Variadic<AnyType>:$args"),
		result("Optional<AnyType>"),
		assemblyFormat("$FunctionName `(` operands `)`"+functionalType))
	derived, bases := l.casts()
	w.op(model.CastOp, "", summary("A conversion from a dialect type to its base"),
		arguments(w.memref(derived...)+":$source"), result(w.memref(bases...)),
		assemblyFormat("$source attr-dict `:` type($source) `to` type($result)"))
}

func (w *tableGen) method(m *model.Method) {
	operands, inBrackets := []string{w.memref(m.Receiver) + ":$receiver"}, ""
	if args := w.methodArguments(m); args != "" {
		operands, inBrackets = append(operands, args+":$args"), "$args "
	}
	fields := [][2]string{summary(m.Description), arguments(operands...)}
	switch pattern, optional := resultPattern(m); {
	case len(pattern) == 0:
	case optional:
		fields = append(fields, result("Optional<"+w.constraint(pattern)+">"))
	default:
		fields = append(fields, result(w.constraint(pattern)))
	}
	format := "`(` operands `)`"
	if m.Brackets {
		format = "$receiver `[` " + inBrackets + "`]`"
	}
	declaration := "static constexpr ::llvm::StringLiteral methodNames[] = {" + commas(each(m.Spellings, names.CString)) + "};"
	w.op(m.Name, "", append(fields, assemblyFormat(format+functionalType), [2]string{"extraClassDeclaration", tableGenString(declaration)})...)
}

// methodArguments constrains all that follows the receiver, if anything can.
func (w *tableGen) methodArguments(m *model.Method) string {
	layout := m.Layout()
	most := layout.Required - 1 + layout.Optional
	var union model.Pattern
	for i := range most {
		union = append(union, operandPattern(m, i)...)
	}
	switch {
	case most == 0:
		return ""
	case most > 1:
		return "Variadic<" + w.constraint(union) + ">"
	case layout.Optional > 0:
		return "Optional<" + w.constraint(union) + ">"
	default:
		return w.constraint(union)
	}
}

func (w *tableGen) math(m *model.Math) {
	constraint := w.constraint(m.Type)
	var operands, typed []string
	for i := range m.Operands {
		operands = append(operands, fmt.Sprintf("$arg%d", i))
		typed = append(typed, constraint+":"+operands[i])
	}
	values := each(append(operands, "$result"), func(name string) string { return tableGenString(name[1:]) })
	w.op(mathName(m), ", [AllTypesMatch<["+commas(values)+"]>]", arguments(typed...), result(constraint),
		assemblyFormat(strings.Join(operands, " `,` ")+" attr-dict `:` type($result)"))
}

func (w *tableGen) memref(types ...*model.Type) string {
	return "MemRefOf<[" + commas(each(types, func(def *model.Type) string { return recordName(w.classes.types[def]) })) + "]>"
}

// constraint looks at one type alone: how it relates to the receiver's
// parameters is for a verifier in C++.
func (w *tableGen) constraint(pattern model.Pattern) string {
	if pattern.Has(model.AnyTerm) || pattern.Has(model.ParameterTerm) {
		return "AnyType"
	}
	var alternatives []string
	for _, t := range pattern {
		alternatives = appendNew(alternatives, w.term(t))
	}
	if len(alternatives) == 1 {
		return alternatives[0]
	}
	return "AnyTypeOf<[" + commas(alternatives) + "]>"
}

func (w *tableGen) term(t model.Term) string {
	switch t.Kind {
	case model.PointerTerm:
		return "SYCL_Pointer"
	case model.MemrefTerm:
		return "MemRefOf<[" + w.constraint(t.Elem) + "]>"
	case model.DialectTerm:
		return recordName(w.classes.types[t.Type])
	default:
		return names.Pascal(t.Name)
	}
}
