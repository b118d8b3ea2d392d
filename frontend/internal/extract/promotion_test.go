package extract_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/frontendtest"
	"github.com/syclcheck/syclcheck/frontend/reader"
)

func fixable(u *frontend.Unit) map[string]bool {
	all := map[string]bool{}
	for _, f := range u.Functions {
		for _, p := range f.Promotions {
			all[p.Text] = p.Fixable
		}
	}
	return all
}

func TestAFixIsSafeForEveryInstantiation(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "project.hpp", `#pragma once
template <class T> T onlyFloat(T x) { return x * 0.1; }
template <class T> T doubleInHeader(T x) { return x * 0.2; }
inline auto lambdaInHeader = [](auto x) -> decltype(x) { return x * 0.3; };
inline double host() { using Result = decltype(lambdaInHeader(1.)); return doubleInHeader(1.) + lambdaInHeader(1.); }
`)
	path := write(t, dir, "test.cpp", include+`#include "project.hpp"
#define HALF 0.4
template <class T> struct Scaler { T scale(T x) const { return x * 0.5; } };
template <class T> T nested(T x) { return [](auto y) -> decltype(y) { return y * 0.6; }(x); }
template <class T> T overloaded(T x) { return x * 0.7; }
template <class R> R result(float x) { return x * 0.75; }
struct Number { Number operator*(double) const; };
template <class F> auto apply(F f) -> decltype(f(1.)) { return f(1.); }
void run(sycl::queue &q, float *p) {
  auto shared = [](auto x) -> decltype(x) { return x * 0.8; };
  auto unshared = [](auto x) -> decltype(x) { return x * 0.9; };
  apply(shared), Scaler<double>().scale(1), nested(1.), overloaded(Number()), result<int>(1);
  q.single_task([=] {
    p[0] = onlyFloat(p[0]), p[0] = doubleInHeader(p[0]), p[0] = decltype(lambdaInHeader)(lambdaInHeader)(p[0]), p[0] *= HALF;
    p[0] = Scaler<float>().scale(p[0]), p[0] = nested(p[0]), p[0] = overloaded(p[0]), p[0] = shared(p[0]), p[0] = unshared(p[0]);
    p[0] = result<float>(p[0]), p[0] *= 1.5, p[0] *= 1e-60, p[0] = sycl::id<2>()[0] + sycl::float2(p[0], p[1])[0];
  });
}`)
	var log []string
	precompiled, err := read(t, path, frontendtest.Tool(t, "dpcpp"), true, reader.Observer{Discover: func(s string) { log = append(log, s) }})
	require.NoError(t, err)
	assert.Contains(t, strings.Join(log, "\n"), "project.hpp")
	assert.NotContains(t, strings.Join(log, "\n"), "passed over")
	assert.Equal(t, map[string]bool{
		"0.1": true, "0.2": false, "0.3": false, "0.4": false, "0.5": false, "0.6": false, "0.7": false,
		"0.75": false, "0.8": false, "0.9": true, "1.5": true, "1e-60": false,
	}, fixable(precompiled.Unit))

	plain, err := read(t, path, frontendtest.Tool(t, "dpcpp"), false, reader.Observer{})
	require.NoError(t, err)
	assert.Equal(t, plain.Unit, precompiled.Unit)
}

func TestEncodingsChangeOnlyOffsets(t *testing.T) {
	const source = include + `// größe, and in Latin-1 gr` + "\xf6\xdf" + `e
struct Outer { float *p; void run(sycl::queue &q, float größe) {
  q.single_task<class K>([größe, /* ] */
                          this]() [[sycl::device_has(sycl::aspect::fp64)]] {
    if constexpr (sizeof(int) == 1) throw "é"; p[0] = größe * 0.25;
  });
} };
`
	var digests []string
	for name, text := range map[string]string{
		"plain": source, "BOM": "\ufeff" + source, "CRLF": strings.ReplaceAll(source, "\n", "\r\n"),
	} {
		u := frontendtest.ParseFile(t, write(t, t.TempDir(), "é "+name+".cpp", text))
		k := kernel(t, u, "K")
		digests = append(digests, k.Digest)
		require.Len(t, k.Captures, 2, name)
		assert.Equal(t, "größe", k.Captures[0].Name, name)
		assert.Equal(t, frontend.ExplicitThis, k.Captures[1].Mode, name)
		body := reached(u, k)[1]
		assert.NotNil(t, body.DeviceHas, name)
		assert.Empty(t, body.Hazards, name)
		require.Len(t, body.Promotions, 1, name)
		p := body.Promotions[0]
		assert.Equal(t, []any{"0.25", strings.Index(text, "0.25"), 6, 66, true}, []any{p.Text, p.Offset, p.Place.Line, p.Place.Column, p.Fixable}, name)
	}
	assert.Equal(t, []string{digests[0], digests[0], digests[0]}, digests)
}
