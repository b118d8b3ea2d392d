package dialect

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/dialect/internal/tooltest"
)

const upstreamStyle = "testdata/include/mlir/Dialect/SYCL/IR/SYCLOps.td"

func TestODSInUpstreamsStyle(t *testing.T) {
	table, err := Builtin().Extend(Spec{TableGen: upstreamStyle})
	require.NoError(t, err)
	s, builtin := table.Spec(), Builtin().Spec()

	assert.Equal(t, []string{"AccessorType", "GroupType", "IDType", "NdItemType", "RangeType", "MArrayType"},
		each(s.Types, func(s TypeSpec) string { return s.Class }))
	assert.Equal(t, builtin.Types[0].Parameters, s.Types[0].Parameters)
	assert.Equal(t, TypeSpec{
		Name: "marray", Mnemonic: "marray", Class: "MArrayType", Description: "A short array",
		Parameters: []ParameterSpec{{Name: "numElements", Kind: "integer", Argument: new(1)}, {Name: "dataType", Kind: "type", Argument: new(0)}},
	}, s.Types[5])
	assert.Equal(t, EnumSpec{Name: "target", Class: "Target", Values: []EnumValueSpec{
		{Printed: "global_buffer", Short: "dev", Enumerators: []string{"device", "global_buffer"}, Value: new(2014)},
		{Printed: "local", Short: "l", Value: new(2016)},
	}}, s.Enums[1])

	idGet, _ := find(builtin.Methods, func(m MethodSpec) bool { return m.Name == "id.get" })
	idGet.Class, idGet.Spellings = "SYCLIDGetOp", []string{"get", "operator[]"}
	assert.Equal(t, []MethodSpec{idGet, {
		Name: "marray.get", Class: "SYCLMArrayGetOp", Spellings: []string{"operator[]"}, Brackets: true, Effects: "read-write",
		Signatures: []SignatureSpec{{Result: "memref<any>"}, {Operands: []string{"i64"}, Result: "memref<any>"}},
	}}, s.Methods)
	assert.Equal(t, []MathSpec{
		{Name: "sqrt", Operands: 1, Type: "f32 | f64", Class: "SYCLSqrtOp"}, {Name: "tan", Operands: 1, Type: "f32 | f64", Class: "SYCLTanOp"},
	}, s.Math)
	assert.Equal(t, []FunctionSpec{{
		Name: "group_barrier", Class: "SYCLGroupBarrierOp", Signatures: []SignatureSpec{{Operands: []string{"memref<!group>", "i32"}, Result: "void"}},
	}}, s.Functions)
	assert.ElementsMatch(t, []string{"constructor", "call", "cast", "id.constructor", "host.submit", "global_id"},
		each(s.Ops, func(o OpSpec) string { return o.Name }))

	assert.Subset(t, each(table.Files(), filepath.Base), []string{"SYCLOps.td", "SYCLTypes.td", "OpBase.td"})
	for _, file := range table.Files() {
		assert.FileExists(t, file)
	}
}

func TestTheODSFileDecidesAndTheTableExplains(t *testing.T) {
	table, err := Builtin().Extend(Spec{TableGen: upstreamStyle, Types: []TypeSpec{
		{Name: "ShortArray", Mnemonic: "marray"}, {Name: "atomic_ref", Mnemonic: "atomic_ref"},
	}})
	require.NoError(t, err)
	for name, want := range map[string]Class{"id": Dialect, "ShortArray": Dialect, "marray": Undefined, "vec": Undefined, "atomic_ref": Undefined} {
		class, _ := table.Explain("sycl::" + name)
		assert.Equal(t, want, class, name)
	}
}

const odsStart = `include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def D : Dialect { let name = "sycl"; }
def T : TypeDef<D, "T"> { let mnemonic = "t"; }
`

func TestODSDecidesHowAKnownTypePrints(t *testing.T) {
	table, err := Builtin().Extend(Spec{TableGen: tooltest.File(t, "changed.td", odsStart+`
def Vec : TypeDef<D, "Vec"> { let mnemonic = "vec"; let parameters = (ins "int":$n, "Type":$t, ArrayRefParameter<"Type">:$body); }
def NdItem : TypeDef<D, "NdItem"> { let mnemonic = "nd_item"; let parameters = (ins "int":$n); }`)})
	require.NoError(t, err)
	types := table.Spec().Types
	item, _ := find(types, func(s TypeSpec) bool { return s.Mnemonic == "nd_item" })
	vec, _ := find(types, func(s TypeSpec) bool { return s.Mnemonic == "vec" })
	assert.True(t, item.Bodyless)
	assert.False(t, vec.Bodyless)
	assert.Equal(t, []string{"integer", "type"}, each(vec.Parameters, func(p ParameterSpec) string { return p.Kind }))
	assert.Equal(t, []*int{new(1), new(0)}, each(vec.Parameters, func(p ParameterSpec) *int { return p.Argument }))
}

func TestAnOpWithManyOptionalOperandsTakesAnyCall(t *testing.T) {
	table, err := Builtin().Extend(Spec{TableGen: tooltest.File(t, "many.td",
		odsStart+`def F : Op<D, "f"> { let arguments = !dag(ins, !listsplat(Optional<I32>, 40), ?); }`)})
	require.NoError(t, err)
	assert.Equal(t, []FunctionSpec{{Name: "f", Class: "F"}}, table.Spec().Functions)
}

func TestAConstraintToAnyNumberAdmitsNoClass(t *testing.T) {
	table, err := Builtin().Extend(Spec{TableGen: tooltest.File(t, "numbers.td", odsStart+`
def Tan : Op<D, "math.tan"> { let arguments = (ins AnyFloat); let results = (outs AnyFloat); }
def Count : Op<D, "popcount"> { let arguments = (ins AnyInteger); let results = (outs AnySignlessIntegerOrIndex); }`)})
	require.NoError(t, err)
	const integers = "i1 | i8 | i16 | i32 | i64 | i128"
	assert.Equal(t, "f16 | f32 | f64 | f128", table.Spec().Math[0].Type)
	assert.Equal(t, []SignatureSpec{{Operands: []string{integers}, Result: integers + " | index"}}, table.Spec().Functions[0].Signatures)
}

func TestABadODSFileNamesItsFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                    `defines no dialect named "sycl"`,
		"def :":               "bad.td:1:",
		`include "absent.td"`: "--dialect-include",
		odsStart + `def U : TypeDef<D, "U"> { let mnemonic = "u-1"; }`:                                  `!sycl.u-1: "u-1"`,
		odsStart + `def U : TypeDef<D, "U"> { let mnemonic = "u"; list<int> templateArguments = [1]; }`: "1 entries for 0 parameters",
		odsStart + `def O : Op<D, "t.f"> { string baseType = "Absent"; }`:                               "sycl.t.f: no type has the class Absent",
		odsStart + `def O : Op<D, "t.f"> { list<list<string>> signatures = [["int"]]; }`:                `sycl.t.f: in "int"`,
	} {
		_, err := Builtin().Extend(Spec{TableGen: tooltest.File(t, "bad.td", text)})
		var fault *SpecError
		if assert.ErrorAs(t, err, &fault, text) {
			assert.Equal(t, []string{"tablegen"}, fault.Key)
			assert.Contains(t, fault.Msg, want)
		}
	}
	_, err := Builtin().Extend(Spec{TableGen: "absent.td"})
	assert.ErrorContains(t, err, "absent.td: no such file")
}

func TestODSIncludesAndTheTool(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "with space")
	require.NoError(t, os.Mkdir(folder, 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "base.td"), []byte(odsStart), 0o644))
	spec := Spec{TableGen: tooltest.File(t, "main.td", "include \"base.td\"\r\n"), TableGenIncludes: []string{folder}}
	table, err := Builtin().Extend(spec)
	require.NoError(t, err)
	assert.Contains(t, table.Files(), filepath.Join(folder, "base.td"))

	t.Setenv("PATH", folder)
	_, err = Builtin().Extend(spec)
	assert.ErrorContains(t, err, "llvm-tblgen is needed")
	t.Setenv("SYCLCHECK_TBLGEN", "/usr/lib/llvm-22/bin/llvm-tblgen")
	_, err = Builtin().Extend(spec)
	assert.NoError(t, err)
}
