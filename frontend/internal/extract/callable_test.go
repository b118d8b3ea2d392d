package extract_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/reader"
)

func TestCallablesAndTheirCaptures(t *testing.T) {
	result, err := read(t, write(t, t.TempDir(), "a.cpp", include+`#include <functional>
template <class T> struct View { T *data; T &operator()(int i) const { return data[i]; } };
template <class V> struct Fill { V view; void operator()(int i) const { view(i) = 0; } };
template <class F> struct Base { F f[1]; };
template <class F> struct Wrapper : Base<F> { void operator()() const { this->f[0](0); } };
template <class F> struct Indirect { std::reference_wrapper<F> f; void operator()() const { f(0); } };
void run(sycl::queue &q, int *p) {
  q.single_task<class Filled>(Wrapper<Fill<View<int>>>{{{{{p}}}}});
  auto body = [&](int i) { p[i] = 1; };
  q.single_task<class Nested>(Wrapper<decltype(body)>{{{body}}});
  q.single_task<class Referred>(Indirect<decltype(body)>{body});
}
`), "builtin", true, reader.Observer{})
	require.NoError(t, err)
	u := result.Unit
	callables := func(name string) (names []string) {
		for _, id := range kernel(t, u, name).Callables {
			names = append(names, u.Type(id).Spelling)
		}
		return names
	}
	assert.Equal(t, []string{"Wrapper<Fill<View<int>>>", "Fill<View<int>>"}, callables("Filled"), "a view is data")
	for _, name := range []string{"Nested", "Referred"} {
		assert.Equal(t, "(lambda at a.cpp:10:15)", callables(name)[1], name)
		var lines []int
		for _, c := range kernel(t, u, name).Captures {
			if c.Mode == frontend.ByReference {
				lines = append(lines, c.Place.Line)
			}
		}
		assert.Equal(t, []int{10}, lines, name)
	}
}

func TestCallablesThatGiveValuesOrAreNotNearest(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "fw.hpp", include+`namespace fw {
struct Table { const int *data; int operator()(int i) const { return data[i]; } };
struct Reset { void operator()(int *p) const { *p = 0; } };
template <class F> struct Map { F f; int *p; void operator()() const { *p = f(*p); } };
template <class A, class F> struct Pair { A first; F f; int *p; void operator()() const { first(p), f(p); } };
template <class F> struct Remote { const F *f; void operator()() const { (*f)(); } };
}
namespace app {
template <class T> struct Lookup { T table; int operator()(int i) const { return table(i); } };
}
`)
	result, err := read(t, write(t, dir, "a.cpp", `#include "fw.hpp"
struct Square { int operator()(int i) const { return i * i; } };
struct Mine { void operator()(int *p) const { ++*p; } };
void run(sycl::queue &q, int *p) {
  q.single_task<class Valued>(fw::Map<Square>{{}, p});
  q.single_task<class InHeader>(fw::Map<app::Lookup<fw::Table>>{{{p}}, p});
  q.single_task<class Own>(fw::Map<fw::Table>{{p}, p});
  q.single_task<class Beside>(fw::Pair<fw::Reset, Mine>{{}, {}, p});
  auto body = [=] { *p = 1; };
  q.single_task<class Pointed>(fw::Remote<decltype(body)>{sycl::malloc_device<decltype(body)>(1, q)});
}
`), "builtin", true, reader.Observer{})
	require.NoError(t, err)
	for name, want := range map[string]string{
		"Valued": "Square", "InHeader": "app::Lookup<fw::Table>", "Own": "fw::Map<fw::Table>", "Beside": "Mine", "Pointed": "(lambda at a.cpp:9:15)",
	} {
		callables := kernel(t, result.Unit, name).Callables
		assert.Equal(t, want, result.Unit.Type(callables[len(callables)-1]).Spelling, name)
	}
}
