package lsp

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// database has an entry for each command, whose last word is the source.
func database(commands ...string) string {
	var entries []map[string]string
	for _, command := range commands {
		file := command[strings.LastIndex(command, " ")+1:]
		entries = append(entries, map[string]string{"directory": "DIR", "file": file, "command": "icpx -fsycl -c " + command})
	}
	text, _ := json.Marshal(entries)
	return string(text)
}

func TestAChangeOnDiskIsNoticedWhereverItIs(t *testing.T) {
	t.Parallel()
	type files = map[string]string
	const single, double = "#define FACTOR 0.3f\n", "#define FACTOR 0.3\n"
	text := include + "#include <factor.hpp>\n" + kernel("p[0] *= FACTOR;")
	for name, c := range map[string]struct {
		flags         string
		before, after files
	}{
		"a system header":         {"-isystem a", files{"a/factor.hpp": single}, files{"a/factor.hpp": double}},
		"a header that shadows":   {"-Ia -Ib", files{"b/factor.hpp": single}, files{"a/factor.hpp": double}},
		"a missing header":        {"-Ia", nil, files{"a/factor.hpp": double}},
		"a header with no error":  {"-Ia", files{"a/factor.hpp": "#include \"b.hpp\"\n", "a/b.hpp": ""}, files{"a/b.hpp": double}},
		"a missing response file": {"@flags", files{"a/factor.hpp": double}, files{"flags": "-Ia"}},
		"a broken baseline": {
			"-Ia", files{"a/factor.hpp": double, "syclcheck.toml": "baseline = 'known.json'", "known.json": "{"},
			files{"known.json": `{"version": 1, "entries": []}`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := newEditor(t, c.before, "--target", "no-fp64")
			e.save(files{"compile_commands.json": database(c.flags + " a.cpp")})
			e.open("a.cpp", text)
			want := at(text, "FACTOR", "unsupported-aspect")
			require.NotContains(t, e.diagnostics("a.cpp").brief(), want)
			e.save(c.after)
			e.until("a.cpp", want)
		})
	}
}

func TestAHostFileFollowsItsHeadersIntoSYCL(t *testing.T) {
	t.Parallel()
	text := "#include \"common.hpp\"\n#ifdef DEVICE\n" + kernel("p[0] *= 0.3;") + "#endif\n"
	e := newEditor(t, map[string]string{"common.hpp": ""}, "--target", "no-fp64")
	e.open("a.cpp", text)
	require.Empty(t, e.diagnostics("a.cpp").Diagnostics)
	e.open("common.hpp", include+"#define DEVICE\n")
	e.until("a.cpp", at(text, "0.3", "unsupported-aspect"))
	e.notify("textDocument/didClose", e.about("common.hpp"))
	e.until("a.cpp")
	e.save(map[string]string{"common.hpp": include + "#define DEVICE\n"})
	e.until("a.cpp", at(text, "0.3", "unsupported-aspect"))
}

func TestAHeaderFollowsAnOpenSourceWithNoDatabase(t *testing.T) {
	t.Parallel()
	header := kernel("p[0] *= 0.3;")
	e := newEditor(t, nil, "--target", "no-fp64")
	e.open("fade.inl", "#include <sycl/sycl.hpp>\nREAL x;\n"+header)
	require.Equal(t, []string{"1:0-4"}, e.diagnostics("fade.inl").brief(), "it does not parse alone")
	e.open("a.cpp", "using REAL = float;\n#include \"fade.inl\"\n")
	e.until("fade.inl", at(e.texts["fade.inl"], "0.3", "unsupported-aspect"))
	assert.Contains(t, string(e.call("textDocument/codeLens", e.about("fade.inl")).Result), "kernel Fade needs fp64")
	e.change("a.cpp", "int x;\n")
	e.until("fade.inl", "1:0-4")
}

func TestABrokenIncluderIsPassedOver(t *testing.T) {
	t.Parallel()
	const includer = "#include \"fade.hpp\"\n"
	header := include + kernel("p[0] *= 0.3;")
	e := newEditor(t, map[string]string{
		"compile_commands.json": database("@absent a.cpp", "b.cpp", "c.cpp"),
		"a.cpp":                 "", "b.cpp": includer + "int x = nothing;\n", "c.cpp": includer, "fade.hpp": header,
	}, "--target", "no-fp64")
	e.open("fade.hpp", header)
	assert.Equal(t, []string{at(header, "0.3", "unsupported-aspect")}, e.diagnostics("fade.hpp").brief())
	e.save(map[string]string{"compile_commands.json": database("b.cpp")})
	assert.Contains(t, e.until("fade.hpp", "0:0-1").Diagnostics[0].Message, "in b.cpp: use of undeclared")
}

func TestAFileUnderALinkAndUnderTwoNames(t *testing.T) {
	t.Parallel()
	text := include + kernel("p[0] *= 0.3;")
	e := newEditor(t, map[string]string{"real/other.cpp": ""}, "--target", "no-fp64")
	require.NoError(t, os.Symlink("real", filepath.Join(e.dir, "link")))
	e.open("link/new/a.cpp", text)
	e.until("link/new/a.cpp", at(text, "0.3", "unsupported-aspect"))
	e.save(map[string]string{"real/new/a.cpp": text})
	e.change("link/new/a.cpp", "\n"+text)
	e.until("link/new/a.cpp", at("\n"+text, "0.3", "unsupported-aspect"))

	e.open("real/new/a.cpp", text)
	e.until("real/new/a.cpp", at(text, "0.3", "unsupported-aspect"))
	e.until("link/new/a.cpp")
	e.notify("textDocument/didClose", e.about("real/new/a.cpp"))
	assert.Equal(t, 2, *e.until("link/new/a.cpp", at("\n"+text, "0.3", "unsupported-aspect")).Version)

	// A change that has lost its text must not empty the file.
	broken := e.about("link/new/a.cpp")
	broken["contentChanges"] = []any{struct{}{}}
	e.notify("textDocument/didChange", broken)
	assert.Contains(t, string(e.call("textDocument/codeLens", e.about("link/new/a.cpp")).Result), "fp64")
}
