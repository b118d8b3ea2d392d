package main

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
)

// lookalike is DPC++ in name only, so that a plain parse is quick. Each header has something
// that the code before it can change, or can see too early.
var lookalike = map[string]string{
	"include/sycl/detail/defines_elementary.hpp": "#pragma once\n",
	"include/sycl/early.hpp":                     "#pragma once\ninline int pick(long) { return 0; }\n",
	"include/sycl/late.hpp":                      "#ifndef LATE_H\n#define LATE_H\n#define LATE 1\ninline char pick(int) { return 0; }\nstruct Late {};\n#endif\n",
	"include/sycl/odd.hpp":                       "#ifndef ODD_H\n#if 1\n#define ODD_H\n#endif\ninline char odd(int) { return 0; }\n#endif\n",
	"include/sycl/first.hpp":                     "#pragma once\n#include <sycl/odd.hpp>\n#define SHARED 1\n",
	"include/sycl/second.hpp":                    "#pragma once\n#include <sycl/odd.hpp>\n#ifndef SHARED\n#define SHARED 1\n#endif\ninline int odd(long) { return 0; }\nstruct Pair { char c; int i; };\n",
	"include/sycl/sycl.hpp": `#pragma once
#include <new>
#include <sycl/early.hpp>
#include <sycl/late.hpp>
#include <sycl/first.hpp>
#include <sycl/second.hpp>
// IN_COMMENT
#if 0
#ifdef IN_DEAD_BRANCH
#endif
#elif defined(IN_ELIF)
#define WIDTH 2
#endif
#ifndef WIDTH
#define WIDTH 1
#endif
namespace sycl { inline namespace _V1 {
enum class aspect { fp64 };
constexpr int width = WIDTH;
struct Packed { char c; int i; };
template <class> struct trait { static constexpr int value = 0; };
template <class T> struct trait<T **> { static constexpr int value = trait<T>::value; };
constexpr int ofPointer = trait<int *>::value, picked = sizeof(pick('c'));
template <int I> constexpr int identity = I;
template <class T> constexpr auto hooked(T t, int) -> decltype(hook(t)) { return hook(t); }
template <class T> constexpr int hooked(T, long) { return 0; }
template <class T> constexpr int sum(T t) { return t + t; }
} }
`,
}

func TestCodeBeforeSYCLMeansWhatItDoesInAPlainParse(t *testing.T) {
	t.Parallel()
	const early = "#include <sycl/early.hpp>\n"
	const second = "#include <sycl/second.hpp>\n"
	const number = "namespace n { struct N { constexpr operator int() const { return 1; } }; }\n"
	cases := map[string]struct {
		before, holds string
		isShared      bool
	}{
		"plain":        {"struct Mine {};", "sycl::width == 1", true},
		"unseen_macro": {"constexpr int LATE = 2, early = LATE;", "early == 2 && LATE == 1", true},
		"odd_guard":    {second + "constexpr int size = sizeof(odd(1));", "size == 1", true},
		"unseen_call":  {early + "constexpr int size = sizeof(pick(1));", "size == 4 && sizeof(pick(1)) == 1", true},
		"dead_words":   {"#define IN_COMMENT\n#define IN_DEAD_BRANCH\n#if 0\n#define WIDTH 3\n#endif", "sycl::width == 1", true},
		"own_operator": {"struct G {}; constexpr int operator+(G, G) { return 7; }", "sycl::sum(G{}) == 7", true},
		"new_in_time":  {"#include <new>\nint *make(void *p) { return new (p) int; }", "true", true},
		"popped_pack":  {"#pragma pack(push, 1)\nstruct P { char c; int i; };\n#pragma pack(pop)", "sizeof(sycl::Packed) == 8", true},

		"macro":          {"#define WIDTH 3", "sycl::width == 3", false},
		"left_macro":     {second + "#define HAS SHARED\n#if HAS\n#define SEEN 1\n#endif", "SEEN", false},
		"message":        {"#warning dir/*.h\n#define WIDTH 3\n// */", "sycl::width == 3", false},
		"header_name":    {"#if __has_include(<a/*b>)\n#endif\n#define WIDTH 3\n// */", "sycl::width == 3", false},
		"packed_header":  {"_Pragma(\"pack(push, 1)\")\n" + second + "_Pragma(\"pack(pop)\")", "sizeof(Pair) == 5", false},
		"asks_in_code":   {"constexpr bool on = __has_feature(modules) && __cplusplus < 202002L;", "!on", false},
		"strict":         {"#pragma GCC diagnostic error \"-Wdeprecated-declarations\"", "true", false},
		"elif":           {"#define IN_ELIF", "sycl::width == 2", false},
		"guard":          {"#define LATE_H", "sycl::picked == 4", false},
		"pack":           {"#define DO(x) _Pragma(#x)\nDO(pack(1))", "sizeof(sycl::Packed) == 5", false},
		"overload":       {"short pick(char);", "sycl::picked == 2", false},
		"hook":           {"constexpr int hook(int) { return 5; }", "sycl::hooked(1, 0) == 5", false},
		"unnamed":        {"extern \"C++\" { namespace { constexpr int hook(int) { return 5; } } }", "sycl::hooked(1, 0) == 5", false},
		"directive":      {"namespace n { constexpr int hook(int) { return 5; } }\nusing namespace n;", "sycl::hooked(1, 0) == 5", false},
		"operator":       {number + "constexpr int operator+(n::N, n::N) { return 7; }", "sycl::sum(n::N{}) == 7", false},
		"specialisation": {"namespace sycl { inline namespace _V1 { template <class> struct trait; template <class T> struct trait<T *> { static constexpr int value = 1; }; } }", "sycl::ofPointer", false},
		"asks":           {"#if __has_feature(modules) && __cplusplus < 202002L\n#define ON 1\n#else\n#define ON 0\n#endif", "!ON", false},
	}
	prefix := t.TempDir()
	clitest.WriteFiles(t, prefix, lookalike)
	files := map[string]string{
		"too_early.cpp": "int code;\nLate late;\n" + include,
		"new.cpp":       "int *make(void *p) { return new (p) int; }\n" + include,
		"new_late.cpp":  "int *make(void *p) { return new (p) int; }\n#include <new>\n" + include,
		"new_macro.cpp": "#define MAKE new\nint *make(void *p) { return MAKE (p) int; }\n" + include,
		"new_apart.cpp": "int *make(void *p) { return new /*" + strings.Repeat(" ", 100) + "*/ (p) int; }\n" + include,
		"new_less.cpp":  "bool below(int *a, void *p) { return a<new (p) int; }\n" + include,
		"again.cpp":     "int code;\n" + include + "#undef LATE_H\n#include <sycl/late.hpp>\n",
		"taken.cpp":     "int code;\n#include <complex.h>\n" + include,
	}
	failing := slices.Collect(maps.Keys(files))
	// A macro that comes too late changes nothing.
	files["later.h"] = "#pragma once\nint code;\n" + include + "#undef WIDTH\n#define WIDTH 3\n"
	files["later.cpp"] = "#include \"later.h\"\nstatic_assert(sycl::width == 1);\n"
	for name, c := range cases {
		files[name+".h"] = "int code;\n" + c.before + "\n" + include
		files[name+".cpp"] = "#include \"" + name + ".h\"\nstatic_assert(" + c.holds + ");\n"
	}
	for _, standard := range []string{"-std=gnu++17", "-std=gnu++20"} {
		dir := build(t, files, standard)
		env := []string{"SYCLCHECK_SYCL=" + prefix, "SYCLCHECK_CACHE=" + t.TempDir()}
		trace := agree(t, dir, env, 2, "-p", ".")
		require.Contains(t, trace, "the module of")
		assert.NotContains(t, trace, "later.cpp: [DISCOVERY] precompiled header: the module is passed over")
		for name, c := range cases {
			assert.Equal(t, c.isShared, !strings.Contains("\n"+trace, "\n"+name+".cpp: [DISCOVERY] precompiled header: the module is passed over"), name)
		}
		var report struct {
			Units []struct{ File, Status string }
		}
		require.NoError(t, json.Unmarshal([]byte(clitest.Run(t, dir, env, "--format", "json", "-p", ".").Stdout), &report))
		require.Len(t, report.Units, len(cases)+len(failing)+1)
		for _, u := range report.Units {
			assert.Equal(t, slices.Contains(failing, u.File), u.Status == "failed", u.File)
		}
		// Alone, a file also gets layers on top of the module.
		for _, name := range []string{"unseen_call.cpp", "hook.cpp", "macro.cpp"} {
			agree(t, dir, []string{env[0], "SYCLCHECK_CACHE=" + t.TempDir()}, 0, name)
		}
	}
}

func TestAHeaderBeforeSYCLIsEditedWithoutReadingSYCLAgain(t *testing.T) {
	t.Parallel()
	const header = "#pragma once\n#include <vector>\nusing real = %s;\ninline real twice(real x) { return x + x; }\n"
	dir := build(t, map[string]string{
		"real.h": strings.Replace(header, "%s", "float", 1),
		"a.cpp":  "#include \"real.h\"\n" + include + "void f(sycl::queue &q, real *p) { q.single_task([=] { *p = twice(*p); }).wait(); }\n",
	})
	require.Equal(t, 0, clitest.Run(t, dir, nil, "--target", "no-fp64", "a.cpp").Status)
	clitest.WriteFiles(t, dir, map[string]string{"real.h": strings.Replace(header, "%s", "double", 1)})
	trace := agree(t, dir, nil, 1, "--target", "no-fp64", filepath.Join(dir, "a.cpp"))
	assert.Contains(t, trace, "the module of #include <sycl/sycl.hpp>: hit")
	assert.NotContains(t, trace, "passed over")
}
