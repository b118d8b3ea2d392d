package lsp

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
)

// columns gives where a token stands in a line, as LSP counts.
func columns(line, token string) (start, end int) {
	start = len(utf16.Encode([]rune(line[:strings.Index(line, token)])))
	return start, start + len(token)
}

// at is how published.brief shows a finding at a token of a text.
func at(text, token, rule string) string {
	number := strings.Count(text[:strings.Index(text, token)], "\n")
	start, end := columns(strings.Split(text, "\n")[number], token)
	return strings.TrimSpace(fmt.Sprintf("%d:%d-%d %s", number, start, end, rule))
}

func TestAFindingItsChainItsFixAndItsNOLINT(t *testing.T) {
	t.Parallel()
	text := strings.ReplaceAll(include+"/* é 😀 */ float third(float x) { return x * 0.3; }\n"+kernel("p[0] = third(p[1]);"), "\n", "\r\n")
	e := newEditor(t, map[string]string{"a.cpp": include}, "--target", "no-fp64")
	e.open("a.cpp", text)
	got := e.diagnostics("a.cpp")
	require.Equal(t, []string{at(text, "0.3", "unsupported-aspect")}, got.brief(), "the unsaved text is checked")
	assert.Equal(t, 1, *got.Version)
	assert.Equal(t, 1, got.Diagnostics[0].Severity)
	chain := got.Diagnostics[0].RelatedInformation
	require.Len(t, chain, 2)
	assert.Equal(t, "in kernel 'Fade'", chain[0].Message)
	start, end := columns(kernel("p[0] = third(p[1]);"), "third")
	assert.Equal(t, protocol.Location{URI: e.uri("a.cpp"), Range: protocol.Range{
		Start: protocol.Position{Line: 2, Character: uint32(start)}, End: protocol.Position{Line: 2, Character: uint32(end)},
	}}, chain[1].Location)

	assert.Empty(t, e.actions("a.cpp", 0))
	actions := e.actions("a.cpp", 1)
	require.Len(t, actions, 2)
	assert.Equal(t, strings.Replace(text, "0.3", "0.3f", 1), e.edited("a.cpp", text, actions["Write"]))
	assert.Equal(t, strings.Replace(text, "0.3; }", "0.3; } // NOLINT(unsupported-aspect)", 1), e.edited("a.cpp", text, actions["Add"]))
	for _, a := range actions {
		e.change("a.cpp", e.edited("a.cpp", text, a))
		assert.Empty(t, e.diagnostics("a.cpp").Diagnostics, a.Title)
	}

	// With one literal a float and the other a double, this would not compile.
	e.change("a.cpp", include+"template <class T> T most(T a, T b) { return a < b ? b : a; }\n"+kernel("p[0] = most(p[1] * 0.5, 1.0);"))
	e.diagnostics("a.cpp")
	actions = e.actions("a.cpp", 2)
	assert.Contains(t, actions, "Add")
	assert.NotContains(t, actions, "Write")

	// A comment at the end of a continued line would swallow the next.
	e.change("a.cpp", include+kernel("p[0] *= 0.3; \\\n p[1] = 1;"))
	e.diagnostics("a.cpp")
	e.change("a.cpp", e.edited("a.cpp", e.texts["a.cpp"], e.actions("a.cpp", 1)["Add"]))
	assert.Contains(t, e.texts["a.cpp"], "*/ 0.3; \\\n")
	assert.Empty(t, e.diagnostics("a.cpp").Diagnostics)
}

const usesMarray = "sycl::marray<float, 2> pair(p[1]); p[0] = pair[0];"

func TestAllowingATypeAndFollowingThePolicy(t *testing.T) {
	t.Parallel()
	e := newEditor(t, nil)
	e.open("src/a.cpp", include+kernel(usesMarray))
	require.Len(t, e.diagnostics("src/a.cpp").Diagnostics, 1)
	created := e.actions("src/a.cpp", 1)["Allow"].Edit.DocumentChanges
	require.Len(t, created, 2)
	assert.JSONEq(t, `{"kind": "create", "uri": "`+e.uri("syclcheck.toml")+`"}`, string(created[0]))
	assert.Contains(t, string(created[1]), `allow = [\"sycl::marray\"]\n`)

	e.save(map[string]string{"syclcheck.toml": "alow = []\n"})
	assert.Contains(t, e.until("src/a.cpp", "0:0-1").Diagnostics[0].Message, "did you mean")

	const policy = "# é\nallow = ['sycl::other']\n[rules]\nundefined-sycl-type = 'warning'\n"
	e.save(map[string]string{"syclcheck.toml": policy})
	assert.Equal(t, 2, e.until("src/a.cpp", at(e.texts["src/a.cpp"], "pair", "undefined-sycl-type")).Diagnostics[0].Severity)
	e.save(map[string]string{"syclcheck.toml": e.edited("syclcheck.toml", policy, e.actions("src/a.cpp", 1)["Allow"])})
	e.until("src/a.cpp")
}

func TestWhereAnAllowEntryGoes(t *testing.T) {
	for policy, want := range map[string]string{
		"":                                    "allow = [\"T\"]\n",
		"allow = []":                          `allow = ["T"]`,
		"'allow' = [ # mine\n  'a',\n]":       "'allow' = [\"T\",  # mine\n  'a',\n]",
		"# allow = ['a']\r\n":                 "allow = [\"T\"]\r\n# allow = ['a']\r\n",
		"exclude = ['a']\nallow = ['b']":      "exclude = ['a']\nallow = [\"T\", 'b']",
		"[[overrides]]\nallow = ['override']": "allow = [\"T\"]\n[[overrides]]\nallow = ['override']",
	} {
		offset, insertion, ok := allowInsertion([]byte(policy), "T")
		require.True(t, ok, policy)
		assert.Equal(t, want, policy[:offset]+insertion+policy[offset:])
	}
	_, _, ok := allowInsertion([]byte("allow = ["), "T")
	assert.False(t, ok)
}

func TestHoverAndLenses(t *testing.T) {
	t.Parallel()
	line := kernel(usesMarray + " p[1] = sycl::sqrt(p[2]) * 0.3; sycl::id<1> index(3); p[2] = index[0];")
	e := newEditor(t, nil)
	e.open("a.cpp", include+line+`template <class T> void fill(sycl::queue &q, T *p) {
  q.single_task([=] { p[0] += p[1]; });
}
void all(sycl::queue &q, int *i, float *f, double *d) { fill(q, i); fill(q, f); fill(q, d); }
`)
	hover := func(token string) string {
		params := e.about("a.cpp")
		params["position"] = protocol.Position{Line: 1, Character: uint32(strings.Index(line, token) + 1)}
		var answer struct{ Contents struct{ Value string } }
		require.NoError(t, json.Unmarshal(e.call("textDocument/hover", params).Result, &answer))
		return answer.Contents.Value
	}
	assert.Contains(t, hover("sqrt"), "Becomes `sycl.math.sqrt : (f32) -> f32`, since ", "the request waits for the first result")
	assert.Contains(t, hover("marray"), "`sycl::marray<float, 2>` is **undefined**: ")
	assert.Contains(t, hover("pair("), "`sycl::marray<float, 2>` is **undefined**: ")
	assert.Regexp(t, "^Becomes `sycl.id.get [^\n]*$", hover("x["), "on the bracket")
	assert.Empty(t, hover("queue"), "host code is clangd's")

	var lenses []protocol.CodeLens
	require.NoError(t, json.Unmarshal(e.call("textDocument/codeLens", e.about("a.cpp")).Result, &lenses))
	var titles []string
	for _, l := range lenses {
		titles = append(titles, fmt.Sprint(l.Range.Start.Line, " ", l.Command.Title))
	}
	assert.Equal(t, []string{"1 kernel Fade needs fp64", "3 kernel needs fp64", "3 2 kernels need no aspects"}, titles)
}

func TestAHeaderIsCheckedThroughASourceThatIncludesIt(t *testing.T) {
	t.Parallel()
	const header = "template <class T> T third(T x) { return x * FACTOR; }\n"
	withFactor := func(factor string) string {
		return `[{"directory": "DIR", "file": "a.cpp", "command": "icpx -fsycl -c a.cpp"},
			{"directory": "DIR", "file": "b.cpp", "command": "icpx -fsycl -DFACTOR=` + factor + ` -c b.cpp"}]`
	}
	source := include + "#include \"math.hpp\"\n" + kernel("p[0] = third(p[1]);")
	e := newEditor(t, map[string]string{
		"build/compile_commands.json": withFactor("0.3"), "syclcheck.toml": "target = 'no-fp64'", "math.hpp": header, "b.cpp": source,
		"a.cpp": include + "#ifdef NEVER\n#include \"math.hpp\"\n#endif\n",
	})
	e.open("math.hpp", header)
	found := e.diagnostics("math.hpp")
	require.Equal(t, []string{"0:41-42 unsupported-aspect"}, found.brief(), "x is converted to double")
	assert.Equal(t, e.uri("b.cpp"), found.Diagnostics[0].RelatedInformation[0].Location.URI)

	e.save(map[string]string{"build/compile_commands.json": withFactor("0.3f")})
	e.until("math.hpp")

	// The header's unsaved text counts for the source too, and its findings are not doubled.
	e.open("b.cpp", source)
	e.until("b.cpp")
	unsaved := "\n" + strings.Replace(header, "FACTOR", "0.5", 1)
	e.change("math.hpp", unsaved)
	e.until("math.hpp", at(unsaved, "0.5", "unsupported-aspect"))
	e.until("b.cpp")
	assert.Equal(t, []string{at(unsaved, "0.5", "unsupported-aspect")}, e.diagnostics("math.hpp").brief())

	// Once it is closed, the source follows the disk.
	e.notify("textDocument/didClose", e.about("math.hpp"))
	e.until("math.hpp")
	e.until("b.cpp")
	e.save(map[string]string{"math.hpp": "\uFEFF" + unsaved[1:]})
	e.until("math.hpp", at(unsaved[1:], "0.5", "unsupported-aspect"))
	e.notify("textDocument/didClose", e.about("b.cpp"))
	e.until("math.hpp")
}

func TestArgumentsAfterTheDashesAndAHeaderThatIsGeneratedLater(t *testing.T) {
	t.Parallel()
	text := include + "#include <made.hpp>\n" + kernel("p[0] *= FACTOR;")
	e := newEditor(t, nil, "--target", "no-fp64", "--", "-Igenerated")
	e.open("a.cpp", text)
	assert.Contains(t, e.diagnostics("a.cpp").Diagnostics[0].Message, "'made.hpp' file not found")
	e.save(map[string]string{"generated/made.hpp": "#define FACTOR 0.3\n"})
	e.notify("textDocument/didSave", e.about("a.cpp"))
	e.until("a.cpp", at(text, "FACTOR", "unsupported-aspect"))

	assert.Contains(t, clitest.Run(t, e.dir, nil, "lsp", "a.cpp").Stderr, "lsp takes no files")
	assert.Contains(t, clitest.Run(t, e.dir, nil, "lsp", "--", "--target=no-fp64").Stderr, "is a flag of syclcheck")
}

func TestFilesThatAreNotOursGetNothing(t *testing.T) {
	t.Parallel()
	e := newEditor(t, map[string]string{"syclcheck.toml": "exclude = ['vendor']", "vendor/v.cpp": ""})
	e.open("host.cpp", "int main() { return undeclared; }\n")
	assert.Empty(t, e.diagnostics("host.cpp").Diagnostics)
	e.open("vendor/v.cpp", include+kernel(usesMarray))
	assert.Empty(t, e.diagnostics("vendor/v.cpp").Diagnostics)
	assert.Empty(t, e.workers())

	// A library's header need not parse alone. One of the user's own must say that it does not.
	const partial = "#include \"absent.h\"\n"
	e.open("../library/part.h", partial)
	assert.Empty(t, e.diagnostics("../library/part.h").Diagnostics)
	e.open("part.h", partial)
	assert.Len(t, e.diagnostics("part.h").Diagnostics, 1)
	e.change("host.cpp", include+kernel(usesMarray))
	assert.Len(t, e.diagnostics("host.cpp").Diagnostics, 1, "it has become SYCL")
}
