package extract_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/frontendtest"
	"github.com/syclcheck/syclcheck/frontend/reader"
)

// icpx rejects exactly the variables in namespace late.
func TestGlobalsThatADeviceCannotRead(t *testing.T) {
	u := frontendtest.Parse(t, include+`#include <sycl/ext/oneapi/work_group_static.hpp>
int dynamic();
int changes;
struct Plain { int v; };
struct Built { int v; Built() : v(1) {} };
struct Literal { const int *p; constexpr Literal(const int &x) : p(&x) {} };
namespace late {
const int number = dynamic(), array[] = {1, dynamic()};
const Plain plain = {changes};
const Built built;
const sycl::range<1> range(4);
template <class T> T variable = 1;
}
const int number = 1, array[] = {1, number};
const Plain plain = {number + 1};
const Literal literal(number);
const sycl::float2 vector{1.f, 2.f};
const char *const names[] = {"a"};
const auto lambda = [] { return 1; };
template <class T> constexpr T variable = 1;
sycl::ext::oneapi::experimental::device_global<int> shared;
sycl::ext::oneapi::experimental::work_group_static<int> local;
SYCL_EXTERNAL void f(int *p) {
  p[0] = late::number + late::array[1] + late::plain.v + late::built.v + late::range[0] + late::variable<int>;
  p[1] = number + array[1] + plain.v + *literal.p + vector[0] + *names[0] + lambda() + variable<int> + shared + local;
}`)
	var names []string
	for _, h := range function(t, u, "f").Hazards {
		assert.Equal(t, frontend.MutableGlobal, h.Kind)
		names = append(names, h.Name)
	}
	assert.Equal(t, []string{"late::number", "late::array", "late::plain", "late::built", "late::range", "late::variable"}, names)
}

func TestUnwrittenCallsIntoAPrecompiledHeader(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "project.hpp", `#pragma once
struct Any { template <class T> Any(T) {} };
struct Holder { Any any; };
inline int wide(int x) { return x * 0.1; }
struct Bits { int level : 4 = wide(3); };
constexpr auto choose() { return wide; }
constexpr auto chosen = choose();
inline void host(std::tuple<int, float> t) { auto &[a, b] = t; Holder h{a}; }
`)
	for body, callee := range map[string]string{"auto &[a, b] = *t;": "get", "Holder h{1};": "Any", "Bits b{};": "wide", "Bits b;": "wide", "chosen(1);": "wide"} {
		var log strings.Builder
		path := write(t, dir, "test.cpp", include+"#include \"project.hpp\"\nSYCL_EXTERNAL void f(std::tuple<int, float> *t) { "+body+" }")
		result, err := read(t, path, frontendtest.Tool(t, "dpcpp"), true, reader.Observer{Discover: func(s string) { log.WriteString(s) }})
		require.NoError(t, err)
		u := result.Unit
		assert.True(t, slices.ContainsFunc(u.Functions, func(f frontend.Function) bool { return len(calls(u, &f, callee)) > 0 }), body)
		assert.NotContains(t, log.String(), "passed over", body)
	}
}
