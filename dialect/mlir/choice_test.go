package mlir

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/dialect"
)

const opsFile = "testdata/ops.cpp"

func sourceLines(t *testing.T, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.Split(string(text), "\n")
}

func TestEachCallBecomesItsOp(t *testing.T) {
	chosen := map[int][]string{}
	for _, d := range decisions(t, parse(t, opsFile), dialect.Builtin()) {
		text := d.Op
		if d.Symbol != "" && d.Op != "func.call" {
			text += " " + d.Symbol
		}
		chosen[d.Place.Line] = append(chosen[d.Place.Line], text)
		assert.NotEmpty(t, d.Rule, "%s", d.Place)
	}
	for i, line := range sourceLines(t, opsFile) {
		code, want, _ := strings.Cut(line, "// => ")
		if got := strings.Join(chosen[i+1], ", "); got != want {
			t.Errorf("%s:%d: %s\n\twant %s\n\t got %s", opsFile, i+1, code, want, got)
		}
	}
}

func TestEveryOpOfTheTableIsChosen(t *testing.T) {
	chosen := map[string]bool{}
	for _, d := range decisions(t, parse(t, opsFile), dialect.Builtin()) {
		chosen[d.Op] = true
	}
	s := dialect.Builtin().Spec()
	for _, m := range s.Methods {
		assert.True(t, chosen["sycl."+m.Name], m.Name)
	}
	for _, m := range s.Math {
		assert.True(t, chosen["sycl.math."+m.Name], m.Name)
	}
}

// lastDecisions gives the last decision of each line, by the line's code.
func lastDecisions(t *testing.T, table *dialect.Table) map[string]Decision {
	t.Helper()
	lines, last := sourceLines(t, opsFile), map[string]Decision{}
	for _, d := range decisions(t, parse(t, opsFile), table) {
		code, _, _ := strings.Cut(lines[d.Place.Line-1], ";")
		last[strings.TrimSpace(code)] = d
	}
	return last
}

func TestDecisionsGiveTheirReason(t *testing.T) {
	last := lastDecisions(t, dialect.Builtin())
	for code, rule := range map[string]string{
		"a.get_pointer()":      "the call fits no signature of sycl.accessor.get_pointer",
		"Wrapper::get(i, 0)":   "the call fits no signature of sycl.id.get",
		"base.get(0)":          "!sycl.array has no op for get",
		"old.get_range()":      "!sycl.local_accessor has no op for get_range",
		"Lookalike::size()":    "takes no object first",
		"sycl::floor(1, 2, 3)": "number of operands",
		"sycl::pow(x, 2)":      "needs one type",
		"sycl::ceil(raw)":      "only takes",
		"Wrapper holder(1.0f)": "not in the dialect",
		"std::sin(x)":          "outside the sycl namespace",
	} {
		assert.Contains(t, last[code].Rule, rule, code)
	}
	receiver := last["a2[1]"].Operands[0]
	receiver.Cpp = ""
	assert.Equal(t, Operand{
		MLIR: "memref<?x!sycl_accessor_2_f32_rw_dev, 4>", Class: dialect.Dialect, Element: "f32", Dimensions: "2", Mode: "read_write",
	}, receiver)
}

func TestTheTableDecides(t *testing.T) {
	table, err := dialect.Builtin().Extend(dialect.Spec{
		Types: []dialect.TypeSpec{{Name: "Wrapper", Mnemonic: "wrapper"}},
		Methods: []dialect.MethodSpec{
			{Name: "nd_item.barrier"},
			{Name: "range.size", Signatures: []dialect.SignatureSpec{{Result: "i32"}}},
			{Name: "vec.at", Spellings: []string{"operator[]"}, Signatures: []dialect.SignatureSpec{{Operands: []string{"i32"}, Result: "memref<$type>"}}},
		},
		Math: []dialect.MathSpec{{Name: "tan", Operands: 1}},
		Functions: []dialect.FunctionSpec{
			{Name: "power", Spellings: []string{"pow"}},
			{Name: "floor", Signatures: []dialect.SignatureSpec{{Result: "void"}}},
		},
	})
	require.NoError(t, err)
	last := lastDecisions(t, table)
	for code, op := range map[string]string{
		"Wrapper holder(1.0f)": "sycl.constructor", "it.barrier()": "sycl.nd_item.barrier",
		"r.size()": "sycl.call", "v[0]": "sycl.vec.at", "sycl::tan(x)": "sycl.math.tan",
		"sycl::pow(x, 2)": "sycl.power", "sycl::floor(1, 2, 3)": "sycl.call",
	} {
		assert.Equal(t, op, last[code].Op, code)
	}
	assertVerifies(t, parse(t, opsFile), table, Options{})
}
