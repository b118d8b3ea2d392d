package gen

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/dialect/internal/tooltest"
)

func TestIRDLLoads(t *testing.T) {
	eachTable(t, func(t *testing.T, table *dialect.Table) {
		assert.Empty(t, tooltest.Verify(t, generate(t, "irdl", table), `func.func private @f(!sycl.ref<i32, 4>)`))
	})
}

// oneOp is a module that applies an op to arguments of the given types.
func oneOp(name, attributes, result string, operands ...string) string {
	var parameters, values []string
	for i, typ := range operands {
		values = append(values, fmt.Sprintf("%%a%d", i))
		parameters = append(parameters, values[i]+": "+typ)
	}
	return fmt.Sprintf("func.func @f(%s) {\n  \"sycl.%s\"(%s) {%s} : (%s) -> (%s)\n  return\n}\n",
		commas(parameters), name, commas(values), attributes, commas(operands), result)
}

func TestIRDLConstrains(t *testing.T) {
	const (
		id1, id2, range1, range2 = "!sycl.id<1, []>", "!sycl.id<2, []>", "!sycl.range<1, []>", "!sycl.range<2, []>"
		array, accessor          = "!sycl.array<1, []>", `!sycl.accessor<1, f32, "read", "device", []>`
	)
	ref := func(element string) string { return "!sycl.ref<" + element + ", 4>" }
	constructor := func(names, object string) string {
		sizes := "operandSegmentSizes = array<i32: 1, 1, 1" + strings.Repeat(", 0", 15) + ">"
		return oneOp("constructor", names+sizes, "", object, "i32", "f32")
	}
	const named = "TypeName = @id, MangledFunctionName = @f, "
	subscript := func(index, result string) string {
		return oneOp("accessor_subscript", "", result, ref(accessor), index)
	}
	declare := func(typ string) string { return "func.func private @f(" + typ + ")" }

	irdl := generate(t, "irdl", dialect.Builtin())
	for name, c := range map[string]struct{ valid, invalid string }{
		"constructor of a plain struct": {constructor(named, ref(id1)), constructor(named, "!llvm.ptr<4>")},
		"constructor of a holder":       {constructor(named, ref("!sycl.sub_group")), constructor(named, ref("!llvm.struct<("+id1+")>"))},
		"constructor with no name":      {constructor(named, ref(range2)), constructor("", ref(range2))},
		"receiver":                      {oneOp("range_size", "", "i64", ref(range1)), oneOp("range_size", "", "i64", ref(id1))},
		"result":                        {oneOp("id_get", "", "i64", ref(id1)), oneOp("id_get", "", "f32", ref(id1))},
		"operand count":                 {oneOp("range_get", "", "i64", ref(range1), "i32"), oneOp("range_get", "", "i64", ref(range1))},
		"dimension of the result":       {oneOp("accessor_get_range", "", range1, ref(accessor)), oneOp("accessor_get_range", "", range2, ref(accessor))},
		"dimension of the index":        {subscript(ref(id1), ref("f32")), subscript(ref(id2), ref("f32"))},
		"element type":                  {oneOp("accessor_get_pointer", "", ref("f32"), ref(accessor)), oneOp("accessor_get_pointer", "", ref("i32"), ref(accessor))},
		"mixed math":                    {oneOp("math_pow", "", "f64", "f64", "f64"), oneOp("math_pow", "", "f64", "f64", "f32")},
		"integer math":                  {oneOp("math_sin", "", "!sycl.vec<f32, 4, []>", "!sycl.vec<f32, 4, []>"), oneOp("math_sin", "", "!sycl.vec<i32, 4, []>", "!sycl.vec<i32, 4, []>")},
		"cast to a derived type":        {oneOp("cast", "", ref(array), ref(id1)), oneOp("cast", "", ref(id1), ref(array))},
		"cast to another space":         {oneOp("cast", "", ref(array), ref(range1)), oneOp("cast", "", "!sycl.ref<"+array+", 1>", ref(range1))},
		"space cast to another type":    {oneOp("addrspacecast", "", ref("i8"), "!sycl.ref<i8, 1>"), oneOp("addrspacecast", "", ref("i8"), "!sycl.ref<f32, 1>")},
		"enum value":                    {declare(accessor), declare(strings.Replace(accessor, "read", "peek", 1))},
		"kind of a parameter":           {declare(id1), declare("!sycl.id<i32, []>")},
		"bool parameter":                {declare("!sycl.item<1, true, []>"), declare("!sycl.item<1, 2, []>")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.Empty(t, tooltest.Verify(t, irdl, c.valid))
			assert.Contains(t, tooltest.Verify(t, irdl, c.invalid), "error")
		})
	}
}
