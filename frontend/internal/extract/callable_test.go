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
