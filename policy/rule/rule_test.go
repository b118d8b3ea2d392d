package rule_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/frontendtest"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/rule"
)

func Example() {
	at := frontend.Place{File: "a.cpp", Line: 3, Column: 9, User: true}
	unit := &frontend.Unit{
		Kernels: []frontend.Kernel{{Name: "K", Entry: 1, Place: at}},
		Types:   make([]frontend.Type, 1),
		Functions: []frontend.Function{{}, {
			Name: "K", Kind: frontend.KernelEntry, Defined: true, Place: at,
			Hazards: []frontend.Hazard{{Kind: frontend.Throw, Place: at}},
		}},
	}
	outcome, err := rule.Check(unit, policy.Default(), rule.Options{})
	fmt.Println(outcome.Findings[0].Message, err)
	// Output: device code throws an exception <nil>
}

func TestHostOnlyHeadersAndTracing(t *testing.T) {
	u := frontendtest.Parse(t, `#include <sycl/sycl.hpp>
#include <vector>
void run(sycl::queue &q, std::vector<int> *v) {
  q.single_task([=] { v->at(sycl::id<1>(1)) = sycl::id<2>(1, 2)[0]; });
  q.single_task([=] { throw 1; });
}`)
	var traced []string
	lines := func() (lines []int) {
		traced = nil
		outcome, err := rule.Check(u, policy.Default(), rule.Options{SortType: func(typ *frontend.Type, class dialect.Class, _ string) {
			traced = append(traced, class.String()+" "+typ.Spelling)
		}})
		require.NoError(t, err)
		for _, f := range outcome.Findings {
			lines = append(lines, f.Line)
		}
		return lines
	}
	assert.ElementsMatch(t, []int{4, 5}, lines())
	u.Headers.HostOnly = true
	assert.Equal(t, []int{5}, lines())
	assert.Equal(t, []string{
		"dialect sycl::detail::array<2>", "dialect sycl::detail::array<>", "dialect sycl::id<1>", "dialect sycl::id<2>",
	}, traced)
}
