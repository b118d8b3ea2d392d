package dialect

import (
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func extend(t *testing.T, text string) (*Table, error) {
	t.Helper()
	var s Spec
	require.NoError(t, toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&s))
	return Builtin().Extend(s)
}

func TestExtendNamesTheFault(t *testing.T) {
	typ := func(rest string) string { return `types = [{name = "t", mnemonic = "t", ` + rest + `}]` }
	parameter := func(rest string) string { return typ(`parameters = [{name = "p", ` + rest + `}]`) }
	signature := func(text string) string { return `methods = [{name = "id.f", signatures = [{` + text + `}]}]` }
	for _, c := range [][3]string{
		{`roots = ["a::b"]`, "roots.0", "bare name"},
		{`enums = [{name = "e"}]`, "enums.0", "no values"},
		{`enums = [{name = "e", values = [{printed = "a b"}]}]`, "enums.0.values.0.printed", "ASCII"},
		{`enums = [{name = "e", values = [{printed = "a"}, {printed = "a"}]}]`, "enums.0.values.1.printed", "twice"},
		{`enums = [{name = "e", values = [{printed = "a"}, {printed = "b", enumerators = ["a"]}]}]`, "enums.0.values.1.enumerators", "already"},
		{`types = [{mnemonic = "t"}]`, "types.0", "no name"},
		{`types = [{name = "t"}]`, "types.0", "no mnemonic"},
		{`types = [{name = "t<int>", mnemonic = "t"}]`, "types.0.name", "template arguments"},
		{`types = [{name = "t", mnemonic = "1t"}]`, "types.0.mnemonic", "digit"},
		{`types = [{name = "t", mnemonic = "id"}]`, "types.0.mnemonic", `belongs to "id"`},
		{`types = [{name = "accessor", mnemonic = "vec"}]`, "types.0.mnemonic", `belongs to "vec"`},
		{`types = [{name = "t", mnemonic = "t"}, {name = "t", mnemonic = "u"}]`, "types.1.name", "twice"},
		{typ(`bases = ["nothing"]`), "types.0.bases.0", "no type"},
		{typ(`bases = ["t"]`), "types.0.bases.0", "own base"},
		{typ(`bases = ["id", "id"]`), "types.0.bases.1", "twice"},
		{typ(`non-template = true, parameters = [{name = "p", kind = "type"}]`), "types.0.non-template", "template"},
		{typ(`variant = {parameter = "p", value = "v", type = "id"}`), "types.0.variant.parameter", "enum"},
		{parameter(`kind = "float"`), "types.0.parameters.0.kind", "unknown kind"},
		{parameter(`kind = "type", alias = "long"`), "types.0.parameters.0.alias", "unknown alias"},
		{parameter(`kind = "type", argument = -1`), "types.0.parameters.0.argument", "from 0"},
		{parameter(`kind = "type", enum = "target"`), "types.0.parameters.0.enum", "only"},
		{parameter(`kind = "enum", enum = "colour"`), "types.0.parameters.0.enum", "unknown enum"},
		{parameter(`kind = "type"}, {name = "p", kind = "type"`), "types.0.parameters.1.name", "twice"},
		{parameter(`kind = "type"}, {name = "q", kind = "type", argument = 0`), "types.0.parameters.1.argument", "twice"},
		{`methods = [{name = "size"}]`, "methods.0.name", "a dot"},
		{`methods = [{name = "nothing.size"}]`, "methods.0.name", "no type"},
		{`methods = [{name = "id.f", spellings = [""]}]`, "methods.0.spellings.0", "empty"},
		{`methods = [{name = "id.f", spellings = ["get"]}]`, "methods.0.spellings", "sycl.id.get"},
		{signature(`operands = ["i32"]`), "methods.0.signatures.0", "no result"},
		{signature(`result = "i32", operands = ["void"]`), "methods.0.signatures.0.operands.0", "void"},
		{signature(`result = "int"`), "methods.0.signatures.0.result", `unknown type "int"`},
		{signature(`result = "memref<i32"`), "methods.0.signatures.0.result", `expected ">"`},
		{signature(`result = "i32 i64"`), "methods.0.signatures.0.result", "or the end"},
		{signature(`result = "$dim"`), "methods.0.signatures.0.result", "no type parameter"},
		{signature(`result = "!vec<count>"`), "methods.0.signatures.0.result", "receiver has no"},
		{signature(`result = "!id<dim = i32>"`), "methods.0.signatures.0.result", "not a type"},
		{signature(`result = "i32", when = {size = ["1"]}`), "methods.0.signatures.0.when.size", "no parameter"},
		{signature(`result = "i32", unless = {dim = ["one"]}`), "methods.0.signatures.0.unless.dim.0", "compared"},
		{`methods = [{name = "size", receiver = "nothing"}]`, "methods.0.receiver", "no type"},
		{`methods = [{name = "id.f", effects = "pure"}]`, "methods.0.effects", "unknown effects"},
		{`methods = [{name = "id.get", receiver = "vec", extend = true}]`, "methods.0.receiver", `is "id"`},
		{`functions = [{name = "call"}]`, "functions.0.name", "already"},
		{`functions = [{name = "id.get"}]`, "functions.0.name", "another entry"},
		{`functions = [{name = "operator+"}]`, "functions.0.name", "ASCII"},
		{`functions = [{name = "f"}, {name = "g", spellings = ["f"]}]`, "functions.1.spellings", "sycl.f"},
		{`functions = [{name = "f", signatures = [{result = "$type"}]}]`, "functions.0.signatures.0.result", "no type parameter"},
		{`functions = [{name = "f", signatures = [{result = "i8", when = {dim = ["1"]}}]}]`, "functions.0.signatures.0.when", "no receiver"},
		{`ops = [{name = "id.get"}]`, "ops.0.name", "another entry"},
		{`ops = [{name = "call", class = "C"}, {name = "cast", class = "C"}]`, "ops.1.class", "another entry"},
		{typ(`class = "a::b"`), "types.0.class", "ASCII"},
		{`enums = [{name = "e", values = [{printed = "a", value = -1}]}]`, "enums.0.values.0.value", "from 0"},
		{`enums = [{name = "e", values = [{printed = "a"}, {printed = "b", value = 0}]}]`, "enums.0.values.1.value", "already"},
		{`math = [{name = "tan"}]`, "math.0.operands", "1 to 8"},
		{`math = [{name = "tan", operands = 1, type = "!nothing"}]`, "math.0.type", "no type"},
	} {
		_, err := extend(t, c[0])
		var fault *SpecError
		if assert.ErrorAs(t, err, &fault, c[0]) {
			assert.Equal(t, c[1], strings.Join(fault.Key, "."), c[0])
			assert.Contains(t, fault.Msg, c[2], c[0])
		}
	}
}

func TestReplacingATypeDropsWhatNeededIt(t *testing.T) {
	table, err := extend(t, `types = [{name = "range", mnemonic = "extent"}]`)
	require.NoError(t, err)
	s := table.Spec()
	mnemonic := func(t TypeSpec) string { return t.Mnemonic }
	assert.Equal(t, slices.Index(each(Builtin().Spec().Types, mnemonic), "range"), slices.Index(each(s.Types, mnemonic), "extent"))

	methods := each(s.Methods, func(m MethodSpec) string { return m.Name })
	assert.NotContains(t, methods, "range.size")
	assert.NotContains(t, methods, "accessor.get_range")
	assert.Equal(t, []SignatureSpec{{Operands: []string{"i32"}, Result: "i64"}}, s.Methods[slices.Index(methods, "item.get_range")].Signatures)
	assert.Len(t, Builtin().Spec().Methods, 32, "the table extended stays as it was")
}

func TestReplaceStartsEmpty(t *testing.T) {
	table, err := extend(t, "replace = true\nmath = [{name = 'tan', operands = 1}]")
	require.NoError(t, err)
	assert.Equal(t, Spec{Replace: true, Math: []MathSpec{{Name: "tan", Operands: 1, Type: "f32 | f64"}}}, table.Spec())
}

func TestAnEntryCanExtendAnOp(t *testing.T) {
	table, err := extend(t, `
methods = [
  {name = "range.size", extend = true, class = "SizeOp", spellings = ["count"], signatures = [{result = "i32"}]},
  {name = "range.size", extend = true, signatures = [{result = "i8"}]},
]
functions = [{name = "open"}, {name = "open", extend = true, signatures = [{result = "i8"}]}, {name = "new", extend = true}]`)
	require.NoError(t, err)
	assert.Contains(t, table.Spec().Methods, MethodSpec{
		Name: "range.size", Class: "SizeOp", Effects: "read", Spellings: []string{"size", "count"},
		Signatures: []SignatureSpec{{Result: "i64"}, {Result: "i32"}, {Result: "i8"}},
	})
	assert.Equal(t, []FunctionSpec{{Name: "open"}, {Name: "new"}}, table.Spec().Functions)
}
