package extract_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/frontendtest"
	"github.com/syclcheck/syclcheck/frontend/reader"
)

// pathsTo spells each way from a kernel's launch up to a function that nothing calls.
func pathsTo(u *frontend.Unit, calls []frontend.HostCall) []string {
	var paths []string
	for _, call := range calls {
		launcher := u.Launchers[call.Caller]
		step := fmt.Sprintf("%s:%d%s", launcher.Name, call.Place.Line, call.Label)
		if len(launcher.Calls) == 0 {
			paths = append(paths, step)
		}
		for _, outer := range pathsTo(u, launcher.Calls) {
			paths = append(paths, outer+" > "+step)
		}
	}
	return paths
}

const smallFramework = `#pragma GCC system_header
#include <sycl/sycl.hpp>
#include <memory>
#include <string>
template <class Name, class F> void forall(const std::string &, sycl::queue &q, F f) {
  q.submit([&](auto &h) { h.template single_task<Name>([=] { f(); }); });
}
template <class T> struct Array { Array(sycl::queue &q, T *p) { q.single_task<Array>([=] { *p = 0; }); } };
`

func TestLaunchesLeadToTheUsersCalls(t *testing.T) {
	const source = `#include "framework.hpp"
struct Functor { void operator()() const {} };
void direct(sycl::queue &q) { q.single_task<class Direct>([] {}); }
void wrapped(sycl::queue &q) { forall<class Wrapped>(" step", q, [] {}); }
void arrays(sycl::queue &q, int *p) {
  Array<int> a(q, p);
  auto b = std::make_unique<Array<int>>(q, p);
}
int main() { sycl::queue q; direct(q); }
`
	const twoNames = `void named(sycl::queue &q) {
  q.single_task<class First>(Functor{});
  q.single_task<class Second>(Functor{});
}
`
	for _, sycl := range []string{"builtin", frontendtest.Tool(t, "dpcpp")} {
		// An object with two names cannot be matched to its launch by type alone.
		for _, more := range []string{"", twoNames} {
			dir := t.TempDir()
			write(t, dir, "framework.hpp", smallFramework)
			result, err := read(t, write(t, dir, "a.cpp", source+more), sycl, true, reader.Observer{})
			require.NoError(t, err)
			u := result.Unit
			want := map[string][]string{
				"Direct":     {"main:9 > direct:3"},
				"Wrapped":    {"wrapped:4 step > forall:6 > forall:6"},
				"Array<int>": {"arrays:6 > Array::Array:8", "arrays:7 > Array::Array:8"},
			}
			if more != "" {
				want["First"], want["Second"] = []string{"named:11"}, []string{"named:12"}
			}
			for name, paths := range want {
				assert.Equal(t, paths, pathsTo(u, kernel(t, u, name).Launches), name)
			}
			assert.Equal(t, "a.cpp", filepath.Base(kernel(t, u, "Array<int>").Place.File))
			assert.Empty(t, u.LostLaunches)
		}
	}
}

func TestUnwrittenCallsLeadToLaunchesAndLabels(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "framework.hpp", `#pragma GCC system_header
#include <sycl/sycl.hpp>
#include <string>
struct Name { explicit Name(const char *); };
template <class T> struct Array {
  Array(int = 0, const char * = "unnamed") { sycl::queue().single_task<Array>([] {}); }
  Array(int n, Name) : Array(n) {}
};
struct Job { virtual void run() = 0; };
template <class T> struct Clear : Job { void run() override { sycl::queue().single_task<Clear>([] {}); } };
template <class T> struct Guard { Guard() {} ~Guard() { sycl::queue().single_task<Guard>([] {}); } };
`)
	result, err := read(t, write(t, dir, "a.cpp", `#include "framework.hpp"
struct Implicit { Array<char> a; };
template <class T> struct Defaulted {
  Array<T> a{8, " second"};
};
struct Aggregate { Array<long> a = Array<long>(8, Name(" named")); };
void run() {
  Implicit i;
  Defaulted<int> d;
  Aggregate g{};
  Job *job = new Clear<int>;
  job->run();
  Clear<char> direct;
  direct.run();
  Guard<int> guard;
}
`), "builtin", true, reader.Observer{})
	require.NoError(t, err)
	for name, want := range map[string]string{
		"Clear<int>":  "run:11 > Clear::run:10",
		"Clear<char>": "run:14 > Clear::run:10",
		"Guard<int>":  "run:15 > Guard::~Guard:11",
		"Array<char>": "run:8 > Implicit::Implicit:2 > Array::Array:6",
		"Array<int>":  "run:9 > Defaulted::Defaulted:4 second > Array::Array:6",
		"Array<long>": "Aggregate::a:6 named > Array::Array:7 > Array::Array:6",
	} {
		assert.Equal(t, []string{want}, pathsTo(result.Unit, kernel(t, result.Unit, name).Launches), name)
	}
}

func TestALaunchWithNoKernelIsKept(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "sycl"), 0o755))
	write(t, dir, "sycl/sycl.hpp", `namespace sycl { struct handler {
  template <class F> void single_task(F f) { f(); }
  template <class F> void vendor_cooperative(int, F f) { f(); }
  template <class F> void host_task(F f) { f(); }
  template <class T> void fill(T *, T) {}
}; }
`)
	result, err := read(t, write(t, t.TempDir(), "a.cpp", include+`void run(sycl::handler &h) {
  h.single_task([] {});
  h.vendor_cooperative(4, [] {});
  h.host_task([] {});
}
struct Plain { void operator()() const {} };
template <class T> struct Generic { template <class... A> void operator()(A...) const {} };
struct Derived : Generic<int> {};
void functors(sycl::handler &h, Plain *p) {
  h.vendor_cooperative(4, Plain{});
  h.vendor_cooperative(4, Derived{});
  h.fill(p, Plain{});
}
`), dir, false, reader.Observer{})
	require.NoError(t, err)
	assert.Len(t, result.Unit.Kernels, 1)
	assert.Equal(t, []string{"run:4", "functors:11", "functors:12"}, pathsTo(result.Unit, result.Unit.LostLaunches))
}
