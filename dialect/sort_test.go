package dialect

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend"
)

func TestSortByScopeAndName(t *testing.T) {
	for _, c := range []struct {
		name  string
		class Class
		rule  string
	}{
		{"sycl::thing", Undefined, ruleUnlisted},
		{"sycl::inline _V1::thing", Undefined, ruleUnlisted},
		{"cl::sycl::thing", Undefined, ruleUnlisted},
		{"inline cl::sycl::thing", Undefined, ruleUnlisted},
		{"sycl::detail::sycl::thing", Undefined, ruleUnlisted},
		{"sycl::inline ::thing", Undefined, ruleUnlisted},
		{"sycl::", Undefined, ruleUnlisted},
		{"sycl::marray", Undefined, ruleUnlisted},
		{"sycl::Range", Undefined, ruleUnlisted},

		{"sycl::detail::thing", Nested, ruleNestedNamespace},
		{"sycl::inline _V1::detail::thing", Nested, ruleNestedNamespace},
		{"sycl::ext::oneapi::thing", Nested, ruleNestedNamespace},
		{"sycl::detail::inline v2::thing", Nested, ruleNestedNamespace},
		{"sycl::::thing", Nested, ruleNestedNamespace},
		{"sycl::class outer::thing", Nested, ruleNestedScope},
		{"sycl::class outer::", Nested, ruleNestedScope},
		{"sycl::function f::thing", Nested, ruleNestedScope},
		{"sycl::extern ::thing", Nested, ruleNestedScope},

		{"thing", Outside, ruleOutside},
		{"range", Outside, ruleOutside},
		{"std::array", Outside, ruleOutside},
		{"mysycl::thing", Outside, ruleOutside},
		{"SYCL::thing", Outside, ruleOutside},
		{"class sycl::thing", Outside, ruleOutside},
		{"function sycl::range", Outside, ruleOutside},

		{"sycl::range", Dialect, ruleListed},
		{"sycl::foo::range", Dialect, ruleListed},
		{"foo::sycl::inline _V1::range", Dialect, ruleListed},
		{"sycl::detail::class accessor_common::AccessorSubscript", Dialect, ruleListed},
	} {
		f := newFacts()
		class, rule := Builtin().Sort(&f.Unit, f.record(c.name, integerArg(2)))
		assert.Equal(t, c.class, class, c.name)
		assert.Equal(t, c.rule, rule, c.name)
	}
}

func TestSortByShape(t *testing.T) {
	f := newFacts()
	i32 := typeArg(f.add(frontend.Type{Kind: frontend.Integer, Bits: 32}))
	accessor := func(mode, target frontend.TemplateArg) frontend.TypeID {
		return f.record("sycl::accessor", i32, integerArg(1), mode, target)
	}
	for name, c := range map[string]struct {
		id    frontend.TypeID
		class Class
		rule  string
	}{
		"id that is no template":      {f.record("sycl::id"), Undefined, ruleWrongShape},
		"id of a type":                {f.record("sycl::id", i32), Undefined, ruleWrongShape},
		"stream that is a template":   {f.record("sycl::stream", i32), Undefined, ruleWrongShape},
		"vec with its arguments swap": {f.record("sycl::vec", integerArg(4), i32), Undefined, ruleWrongShape},
		"item with an integer flag":   {f.record("sycl::item", integerArg(1), integerArg(1)), Undefined, ruleWrongShape},
		"unknown enumerator":          {accessor(enumArg("peek"), enumArg("device")), Undefined, ruleWrongShape},
		"value with no enumerator":    {accessor(enumArg("read"), enumArg()), Undefined, ruleWrongShape},
		"wrong shape further in":      {f.record("sycl::detail::id"), Nested, ruleNestedNamespace},
		"second name of a value":      {accessor(enumArg("read"), enumArg("old", "global_buffer")), Dialect, ruleListed},
		"surplus arguments":           {f.record("sycl::id", integerArg(1), i32), Dialect, ruleListed},
		"entry with no parameters":    {f.record("sycl::detail::OwnerLessBase", i32), Dialect, ruleListed},
		"enum or integer":             {i32.Type, Outside, ruleNotRecord},
		"void":                        {0, Outside, ruleNotRecord},
		"pointer to a dialect type":   {f.add(frontend.Type{Kind: frontend.Pointer, Elem: f.record("sycl::half")}), Outside, ruleNotRecord},
	} {
		class, rule := Builtin().Sort(&f.Unit, c.id)
		assert.Equal(t, c.class, class, name)
		assert.Equal(t, c.rule, rule, name)
	}
}

func sortOf(table *Table, name string, roots ...string) Class {
	f := newFacts()
	f.Headers.Roots = roots
	class, _ := table.Sort(&f.Unit, f.record(name))
	return class
}

func TestRootsComeFromTheTableOrTheHeaders(t *testing.T) {
	table, err := Builtin().Extend(Spec{Roots: []string{"trisycl"}})
	require.NoError(t, err)
	assert.Equal(t, Outside, sortOf(Builtin(), "trisycl::thing"))
	assert.Equal(t, Undefined, sortOf(Builtin(), "trisycl::thing", "trisycl"))
	assert.Equal(t, Undefined, sortOf(table, "trisycl::thing"))
	assert.Equal(t, Dialect, sortOf(table, "trisycl::half"))
	assert.Equal(t, Nested, sortOf(table, "trisycl::detail::thing"))
}

func TestQualifiedEntryMatchesOnlyThere(t *testing.T) {
	table, err := Builtin().Extend(Spec{Types: []TypeSpec{
		{Name: "sycl::thing", Mnemonic: "thing"}, {Name: "sycl::(unnamed)", Mnemonic: "unnamed"},
	}})
	require.NoError(t, err)
	assert.Equal(t, Dialect, sortOf(table, "sycl::inline _V1::thing"))
	assert.Equal(t, Dialect, sortOf(table, "sycl::"))
	assert.Equal(t, Nested, sortOf(table, "sycl::detail::thing"))
	assert.Equal(t, Undefined, sortOf(table, "cl::sycl::thing"))
	assert.Equal(t, Undefined, sortOf(new(Table), "sycl::half"), "the zero table is empty")
}

func TestExplain(t *testing.T) {
	for name, want := range map[string]string{
		"sycl::marray<sycl::detail::x<int>, 4>": "undefined",
		"::sycl::_V1::queue":                    "undefined",
		"cl::sycl::vec<float, 4>":               "dialect",
		"sycl::detail::half_impl::half":         "dialect",
		"sycl::ext::oneapi::bfloat16":           "nested",
		"std::array<sycl::id<1>, 2>":            "outside",
		"":                                      "outside",
	} {
		class, _ := Builtin().Explain(name)
		assert.Equal(t, want, class.String(), name)
	}
}

func TestParts(t *testing.T) {
	f := newFacts()
	a, b, c := f.record("a"), f.record("b"), f.record("c")
	holder := func(name string) frontend.TypeID {
		id := f.record(name, typeArg(a), integerArg(4), typeArg(b))
		f.Type(id).Record.Bases, f.Type(id).Record.Fields = []frontend.TypeID{b}, []frontend.Field{{Name: "m", Type: c}}
		return id
	}
	members := []Part{{Type: b, Via: ViaBase}, {Type: c, Via: ViaField, Name: "m"}}
	for name, want := range map[string]struct {
		id    frontend.TypeID
		parts []Part
	}{
		"reference":    {f.add(frontend.Type{Kind: frontend.Reference, Elem: a}), []Part{{Type: a, Via: ViaPointee}}},
		"void pointer": {f.add(frontend.Type{Kind: frontend.Pointer}), nil},
		"array":        {f.add(frontend.Type{Kind: frontend.Array, Elem: a}), []Part{{Type: a, Via: ViaElement}}},
		"function": {
			f.add(frontend.Type{Kind: frontend.Signature, Elem: a, Params: []frontend.TypeID{b}}),
			[]Part{{Type: b, Via: ViaSignature}, {Type: a, Via: ViaSignature}},
		},
		"a plain struct's arguments do not count":  {holder("sycl::marray"), members},
		"a dialect type's listed arguments follow": {holder("sycl::vec"), append([]Part{{Type: a, Via: ViaArgument}}, members...)},
	} {
		assert.Equal(t, want.parts, Builtin().Parts(&f.Unit, want.id), name)
	}
}
