package rule_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/report"
	"github.com/syclcheck/syclcheck/policy/rule"
)

func TestFunctionsInOtherFiles(t *testing.T) {
	p := newProject(t, map[string]string{
		"even.cpp": include + `SYCL_EXTERNAL int odd(int), leaf(int);
SYCL_EXTERNAL int even(int n) { return n ? odd(n - 1) : leaf(n); }
void run(sycl::queue &q, int *p) {
  q.single_task<class Deep>([=] { p[0] = even(p[1]); });
  q.single_task<class Flat>([=] { p[0] = 1; });
}`,
		"odd.cpp": include + `SYCL_EXTERNAL int even(int);
static int step(int n) { return even(n - 1); }
SYCL_EXTERNAL int odd(int n) { return n ? step(n) : 0; }
SYCL_EXTERNAL int leaf(int n) { return sycl::marray<int, 2>(n)[0]; }`,
	})
	even, odd := p.parse("even.cpp"), p.parse("odd.cpp")
	const allowAll = "allow-undefined-sycl-types = true\n"

	t.Run("recursion", func(t *testing.T) {
		r := p.check(allowAll, rule.Options{}, even, odd)
		require.Equal(t, []string{"even.cpp:3 recursion odd", "odd.cpp:3 recursion even"}, brief(r.Findings))
		assert.Equal(t, []string{"odd.cpp:4 calls 'step'", "odd.cpp:3 calls 'even'"}, steps(r.Findings[0].Notes))
		assert.Empty(t, p.check(allowAll, rule.Options{}, even).Findings)
		assert.Empty(t, p.check(allowAll+"rules.recursion = 'off'", rule.Options{}, even, odd).Findings)
		assert.True(t, rule.SpansFiles("recursion", true))
		assert.False(t, rule.SpansFiles("recursion", false))
	})

	t.Run("undefined types", func(t *testing.T) {
		kernels := p.check(allowAll, rule.Options{}, even, odd).Units[0].Kernels
		assert.Equal(t, []string{"sycl::marray"}, kernels[0].UndefinedTypes)
		assert.Empty(t, kernels[1].UndefinedTypes)
	})

	t.Run("unchecked code", func(t *testing.T) {
		for _, id := range odd.Externals {
			if f := odd.Function(id); f.Name == "leaf" {
				f.Hazards = append(f.Hazards, frontend.Hazard{Kind: frontend.Unchecked, Name: "a riddle", Place: f.Place})
			}
		}
		r := p.check(allowAll+"rules.recursion = 'off'", rule.Options{}, even, odd)
		require.Equal(t, []string{"odd.cpp:5 unchecked-code a riddle"}, brief(r.Findings))
		assert.Equal(t, 0, r.ExitCode())

		kernels := p.check(allowAll+"rules.unchecked-code = 'off'", rule.Options{}, even, odd).Units[0].Kernels
		require.NotNil(t, kernels[0].Incomplete, "turning the rule off does not complete the aspects")
		assert.Equal(t, []string{"odd.cpp:5 device code has a riddle, which was not checked"}, steps([]report.Note{*kernels[0].Incomplete}))
		assert.Nil(t, kernels[1].Incomplete)
	})
}

func TestTargetsAndHooks(t *testing.T) {
	p := newProject(t, map[string]string{"a.cpp": include + `int counter;
inline float damp(float x) { return x * 0.1; }
void run(sycl::queue &q, float *p, sycl::half *h) {
  q.single_task<class Wide>([=] { p[0] = damp(p[1]) + sycl::marray<float, 2>(1.f)[0]; });
  q.single_task<class Narrow>([=] { h[0] += h[counter]; });
}`})
	u := p.parse("a.cpp")
	const lenient = "allow = ['marray']\nrules.mutable-global = 'off'\n"

	t.Run("each target must hold", func(t *testing.T) {
		r := p.check(lenient+"target = ['no-fp64', 'no-fp16', 'plain']\ntargets.plain.aspects = ['fp16']", rule.Options{}, u)
		require.Equal(t, []string{"a.cpp:3 unsupported-aspect fp64", "a.cpp:6 unsupported-aspect fp16"}, brief(r.Findings))
		assert.Contains(t, r.Findings[0].Message, "which the targets 'no-fp64' and 'plain' lack")
		assert.Contains(t, r.Findings[1].Message, "which the target 'no-fp16' lacks")
	})

	trace := func(kernel string) (lines []string) {
		const text = lenient + "target = 'no-fp64'"
		observed := p.check(text, rule.Options{
			TraceKernel: kernel,
			SortType: func(typ *frontend.Type, class dialect.Class, _ string) {
				if class == dialect.Undefined {
					lines = append(lines, typ.Record.Name)
				}
			},
			NeedsAspect: func(k report.Kernel, a report.Aspect, chain []report.Note) {
				lines = append(lines, fmt.Sprintf("%s needs %s: %s", k.Name, a.Name, steps(chain)[0]))
			},
			Decide: func(d rule.Decision) {
				why, _, _ := strings.Cut(d.Dropped, " (")
				lines = append(lines, brief([]report.Finding{d.Finding})[0]+": "+why)
			},
		}, u)
		assert.Equal(t, p.check(text, rule.Options{}, u), observed, "a hook changes nothing")
		return lines
	}
	wide := []string{
		"marray", `a.cpp:5 undefined-sycl-type sycl::marray: it matches "marray" in the allow list`,
		"Wide needs fp64: a.cpp:5 calls 'damp'", "a.cpp:3 unsupported-aspect fp64: ",
	}
	assert.Equal(t, wide, trace("Wide"))
	narrow := trace("Narrow")
	require.Len(t, narrow, 2)
	assert.Contains(t, narrow[0], "Narrow needs fp16: a.cpp:6")
	assert.Equal(t, "a.cpp:6 mutable-global counter: the rule is off there", narrow[1])
	assert.ElementsMatch(t, append(wide, narrow...), trace(""))
}

// At this depth, anything that visits each member by each path would never end.
func TestStructsThatEachHoldTwoOfTheOneBefore(t *testing.T) {
	const depth = 200
	at := frontend.Place{File: "/a.cpp", Line: 1, Column: 1, User: true}
	u := &frontend.Unit{File: at.File, AspectNames: map[int]string{6: "fp64"}, Types: []frontend.Type{
		{}, {Kind: frontend.Float, Bits: 64},
		{Kind: frontend.Struct, Record: &frontend.Record{Name: "U", Scope: frontend.Scope{{Name: "sycl"}}, Fields: []frontend.Field{{Type: 1}}}},
	}}
	for i := range depth {
		before := frontend.TypeID(len(u.Types) - 1)
		u.Types = append(u.Types, frontend.Type{Kind: frontend.Struct, Record: &frontend.Record{
			Name: fmt.Sprint("S", i), Union: i%3 == 0, Bases: []frontend.TypeID{before}, Fields: []frontend.Field{{Type: before}, {Type: before}},
		}})
	}
	u.Kernels = []frontend.Kernel{{Name: "K", Entry: 1, Place: at}}
	u.Functions = []frontend.Function{{}, {
		Name: "K", Kind: frontend.KernelEntry, Defined: true, Place: at,
		Uses: []frontend.Use{{Type: frontend.TypeID(len(u.Types) - 1), Place: at, Computed: true}},
	}}
	out, err := rule.Check(u, policy.Default().With(policy.Flags{Target: policy.Setting{Value: "no-fp64"}}), rule.Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{"/a.cpp:1 undefined-sycl-type sycl::U", "/a.cpp:1 unsupported-aspect fp64"}, brief(out.Findings))
}
