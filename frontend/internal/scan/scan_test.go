package scan

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// project writes main.cpp and some headers, and gives the path to search.
func project(t *testing.T, main string, headers map[string]string) (source string, p Path) {
	t.Helper()
	dir := t.TempDir()
	source = filepath.Join(dir, "src/main.cpp")
	write := func(path, text string) {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	write(source, main)
	for name, text := range headers {
		write(filepath.Join(dir, name), text)
	}
	return source, Path{User: []string{filepath.Join(dir, "include")}, System: []string{filepath.Join(dir, "system")}}
}

func TestDirectives(t *testing.T) {
	for source, want := range map[string]string{
		"\xef\xbb\xbf#include <a>\r\n  #  define X 1 // why\r\n": "include <a>|define X 1",
		"#include <a>\r#include <b>\r":                           "include <a>|include <b>",
		"/* #include <no>\n*/ #include <a>\n":                    "include <a>",
		"// \\\n#include <no>\n#inc\\\nlude<a>":                  "include <a>",
		"#define A /* one\ntwo */ 1\n":                           "define A   1",
		"#include \"a//b.h\"\n":                                  `include "a//b.h"`,
		"char *s = \"/*\";\n#include <a>\n// */":                 "include <a>",
		"auto s = R\"x(\n/*\n)x\";\n#include <a>\n":              "include <a>",
		"int n = 1'000;\n#include <a>\n":                         "include <a>",
		"int a; #include <no>\n":                                 "",
	} {
		var got []string
		for _, d := range Directives([]byte(source)) {
			got = append(got, d.Name+" "+d.Rest)
		}
		assert.Equal(t, want, strings.Join(got, "|"), "%q", source)
	}
}

func FuzzDirectives(f *testing.F) {
	f.Add("#include <a>\n/* c */ #if X\\\n\nR\"(x)\"'")
	f.Fuzz(func(t *testing.T, source string) {
		end := 0
		for _, d := range Directives([]byte(source)) {
			require.True(t, end <= d.Start && d.Start < d.End && d.End <= len(source))
			require.Equal(t, byte('#'), source[d.Start])
			end = d.End
		}
		for _, lookup := range Lookups([]byte(source)) {
			require.Contains(t, source, lookup.Name)
		}
	})
}

func TestMayUseSYCL(t *testing.T) {
	headers := map[string]string{
		"include/plain.h":  "#pragma once\n#include <vector>\n#include \"cycle.h\"\n",
		"include/cycle.h":  "#include \"plain.h\"\n",
		"include/device.h": "#if FAST\n#include <CL/sycl.hpp>\n#endif\n",
		"system/lib.h":     "#include <sycl/sycl.hpp>\n",
		"include/needy.h":  "#ifndef NEEDY\n#define NEEDY\n#include \"generated.h\"\n#endif\n",
	}
	for main, want := range map[string]bool{
		"#include <vector>\n#include \"plain.h\"\n":                 false,
		"#ifdef _WIN32\n#include <windows.h>\n#endif\n":             false,
		"// #include <sycl/sycl.hpp>\n":                             false,
		"#include \"device.h\"\n":                                   true,
		"#include <lib.h>\n":                                        true,
		"#include HEADER\n":                                         true,
		"#include \"needy.h\"\n":                                    true,
		"#include \"../vendor/sycl.hpp\"\n":                         true,
		"SYCL_EXTERNAL int f() { return 1; }\n":                     true,
		"int code;\n#include <sycl/ext/oneapi/bfloat16.hpp>":        true,
		"\xff\xfe#\x00i\x00n\x00c\x00l\x00u\x00d\x00e\x00":          true,
		"#if A\n#include \"needy.h\"\n#endif\n#include \"needy.h\"": true,
	} {
		source, path := project(t, main, headers)
		assert.Equal(t, want, new(Tree).MayUseSYCL([]string{source}, path), "%q", main)
	}
}

func TestPreamble(t *testing.T) {
	const sycl = "#include <sycl/sycl.hpp>\n"
	const choice = "#if __has_include(<sycl/sycl.hpp>)\n" + sycl + "#else\n#include <CL/sycl.hpp>\n#endif\n"
	headers := map[string]string{
		"include/either.h": "#pragma once\n" + choice + "int x;\n",
		"include/common.h": "#ifndef COMMON\n#define COMMON\n#include <string>\n" + sycl + "int x;\n#endif\n",
		"include/config.h": "#pragma once\n#define SWIZZLES\n",
		"include/code.h":   "int early;\n",
		"include/numeric":  "#define SHADOW\nint shadow;\n",
	}
	for _, c := range []struct {
		main   string
		toSYCL int
		hoist  *Hoist
	}{
		{"#include <vector>\n" + sycl + "#include <map>\n", 2, &Hoist{Include: sycl}},
		{"#include \"common.h\"\n", 1, &Hoist{Include: sycl}},
		{"#include <sycl/ext/intel/fpga_extensions.hpp>\n" + sycl, 2, &Hoist{Include: sycl}},
		{"#include \"either.h\"\n", 1, &Hoist{Include: choice}},
		{"#define A(x) 1\n#include \"config.h\"\n" + sycl, 3, &Hoist{sycl, []Macro{{"A", "#define A(x) 1\n"}, {"SWIZZLES", "#define SWIZZLES\n"}}}},
		{"#include <cmath>\n#define A\n" + sycl, 3, &Hoist{sycl, []Macro{{Name: "A"}}}},
		{"#if defined(A) && B > 1\n#undef C\n#endif\n" + sycl, 2, &Hoist{sycl, []Macro{{Name: "A"}, {Name: "B"}, {Name: "C"}}}},
		{"#include \"code.h\"\n" + sycl, 2, nil},
		{"#include <numeric>\n" + sycl, 2, nil},
		{"#if A\n" + sycl + "#endif\n", 1, nil},
		{"#if A\n" + sycl + "int x;\n#endif\n", 0, nil},
		{"int x;\n" + sycl, 0, nil},
		{"#pragma pack(1)\n" + sycl, 0, nil},
	} {
		source, path := project(t, c.main, headers)
		pre := new(Tree).Preamble(source, []byte(c.main), nil, path)
		assert.Equal(t, c.hoist, pre.Hoist, "%q", c.main)
		assert.Equal(t, c.toSYCL, pre.ToSYCL, "%q", c.main)
	}
}

func TestVocabulary(t *testing.T) {
	v := NewVocabulary()
	v.Add([]byte("#ifdef NDEBUG // größe\nlast"))
	for word, want := range map[string]bool{"NDEBUG": true, "größe": true, "last": true, "DEBUG": false, "gr": false} {
		assert.Equal(t, want, v.Has(word), word)
	}
}

func TestANeighbourIsNamedByItsPath(t *testing.T) {
	const main = "#include \"local.h\"\nint x;\n"
	source, path := project(t, main, map[string]string{"src/local.h": ""})
	pre := new(Tree).Preamble(source, []byte(main), []string{"/forced.h"}, path)
	assert.Equal(t, "#include \"/forced.h\"\n#include \""+filepath.Dir(source)+"/local.h\"\n", pre.Text(0, len(pre.Items)))
	assert.Equal(t, []int{0, strings.Index(main, "\n")}, []int{pre.Items[0].End, pre.Items[1].End})
}

func TestMayUseExtensions(t *testing.T) {
	headers := map[string]string{
		"include/plain.h":      "#include <sycl/sycl.hpp>\nextern int text, next;\n",
		"system/sycl/sycl.hpp": "#include <sycl/ext/all.hpp>\n",
		"system/library.h":     "using namespace sycl::ext;\n",
	}
	for main, want := range map[string]bool{
		"#include \"plain.h\"\n#include <vector>\n":     false,
		"#if A\n#include <library.h>\n#endif\n":         true,
		"#include HEADER\n":                             true,
		"void f() { q.ext_oneapi_submit_barrier(); }":   true,
		"#include <sycl/ext/intel/fpga_extensions.hpp>": true,
	} {
		source, path := project(t, main, headers)
		assert.Equal(t, want, new(Tree).MayUseExtensions([]string{source}, path), "%q", main)
	}
}
