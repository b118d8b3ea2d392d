package rule_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/syclcheck/syclcheck/policy/rule"
)

func TestCapturesAtDepth(t *testing.T) {
	p := newProject(t, map[string]string{
		"lib/wrap.hpp": include + `#include <functional>
template <class F> struct Member { F f; void operator()() const { f(); } };
template <class F> struct Base : F { int unused; };
template <class F> struct Array { F f[1]; void operator()() const { f[0](); } };
template <class F> struct Union { union { F f; }; void operator()() const { f(); } };
template <class F> struct Copied { std::reference_wrapper<const F> f; void operator()() const { f(); } };
template <template <class> class W, class F> void launch(sycl::queue &q, F f) { q.single_task(Member<W<F>>{{{f}}}); }
template <class T> void keep(sycl::queue &q, T value) { q.single_task([=] { (void)value; }); }`,
		"app.cpp": `#include <wrap.hpp>
struct Owner { Owner(const Owner &) {} };
void run(sycl::queue &q, int *p, Owner owner) {
  launch<Member>(q, [&] { *p = 1; }); // finds kernel-capture p
  launch<Base>(q, [&] { *p = 1; }); // finds kernel-capture p
  launch<Array>(q, [&] { *p = 1; }); // finds kernel-capture p
  launch<Union>(q, [&] { *p = 1; }); // finds kernel-capture p
  launch<Copied>(q, [&] { *p = 1; }); // finds kernel-capture p
  launch<Copied>(q, [=] { *p = 1; });
  launch<Member>(q, [=] { (void)owner; }); // finds not-device-copyable owner
  keep(q, owner); // calls not-device-copyable value
  keep(q, owner); // calls not-device-copyable value
}`,
	})
	plain, system := p.parse("app.cpp", "-I", p.dir+"/lib"), p.parse("app.cpp", "-isystem", p.dir+"/lib")
	all := annotated(t, "app.cpp", "finds|calls")
	assert.Equal(t, all, brief(p.check(libraries, rule.Options{}, plain).Findings))
	assert.Equal(t, all, brief(p.check(noFP64, rule.Options{}, system).Findings))
	assert.Equal(t, slices.Concat(annotated(t, "app.cpp", "finds"), []string{"lib/wrap.hpp:9 not-device-copyable value"}),
		brief(p.check(noFP64, rule.Options{}, plain).Findings))
}

func TestTheHelpIsAtTheLambdaThatHoldsThis(t *testing.T) {
	p := newProject(t, map[string]string{"app.cpp": include + `struct Filler {
  int value;
  void run(sycl::queue &q, int *p) {
    auto inner = [=] { return value; }; // finds kernel-capture inner.this
    q.single_task([=] { *p = inner(); });
  }
};`})
	findings := p.check(noFP64, rule.Options{}, p.parse("app.cpp")).Findings
	if assert.Equal(t, annotated(t, "app.cpp", "finds"), brief(findings)) {
		assert.Contains(t, findings[0].Help[0], "capture [*this]")
	}
}
