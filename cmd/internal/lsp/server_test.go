package lsp

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	protocol "github.com/tliron/glsp/protocol_3_16"
	"pgregory.net/rapid"
)

func TestStaleResultsAreNeverPublished(t *testing.T) {
	t.Parallel()
	e := newEditor(t, nil, "--target", "no-fp64")
	// Each version has its finding on a line of its own.
	text := func(version int) string { return include + strings.Repeat("\n", version) + kernel("p[0] *= 0.3;") }
	e.open("a.cpp", text(1))
	hover := e.about("a.cpp")
	hover["position"] = protocol.Position{}
	overtaken := e.ask("textDocument/hover", hover)
	const last = 40
	for version := 2; version <= last; version++ {
		e.change("a.cpp", text(version))
	}
	count := 0
	for seen := 0; seen < last; count++ {
		got := e.diagnostics("a.cpp")
		require.Greater(t, *got.Version, seen)
		seen = *got.Version
		require.Equal(t, []string{at(text(seen), "0.3", "unsupported-aspect")}, got.brief())
	}
	assert.Less(t, count, last, "newer edits supersede older ones")
	if answer := e.answerTo(overtaken); answer.Error != nil {
		assert.Equal(t, codeContentModified, answer.Error.Code)
	}
}

func TestAFileThatDoesNotParseAndAWorkerThatDies(t *testing.T) {
	t.Parallel()
	good := include + kernel("p[0] *= 0.3;")
	e := newEditor(t, map[string]string{"broken.hpp": "int x = nothing;\n"}, "--target", "no-fp64")
	e.open("a.cpp", good)
	require.Len(t, e.diagnostics("a.cpp").Diagnostics, 1)
	warm := e.workers()
	require.Len(t, warm, 1)

	broken := include + kernel("p[0] = first + second;")
	e.change("a.cpp", broken)
	got := e.diagnostics("a.cpp")
	require.Equal(t, []string{at(broken, "first", "")}, got.brief())
	assert.Contains(t, got.Diagnostics[0].Message, "this file could not be checked: use of undeclared identifier 'first'")
	e.change("a.cpp", good+"#include \"broken.hpp\"\n")
	assert.Contains(t, e.until("a.cpp", "0:0-1").Diagnostics[0].Message, "could not be checked: in broken.hpp: use of undeclared")
	e.save(map[string]string{"broken.hpp": "int x;\n"})
	e.until("a.cpp", at(good, "0.3", "unsupported-aspect"))
	assert.Contains(t, e.workers(), warm[0], "one worker serves every edit")

	pid, _ := strconv.Atoi(warm[0])
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	// The edit may meet the worker as it dies. The server says so, and tries again.
	e.change("a.cpp", good+"\n")
	e.until("a.cpp", at(good, "0.3", "unsupported-aspect"))
}

func TestAnErrorThatOnlyThePCHCausesIsWithdrawn(t *testing.T) {
	t.Parallel()
	// A PCH does not keep the stack of push_macro.
	e := newEditor(t, map[string]string{"push.hpp": "#define FACTOR 0.3\n#pragma push_macro(\"FACTOR\")\n#undef FACTOR\n"}, "--target", "no-fp64")
	text := include + "#include \"push.hpp\"\nint x;\n#pragma pop_macro(\"FACTOR\")\n" + kernel("p[0] *= FACTOR;")
	e.open("a.cpp", text)
	e.until("a.cpp", "4:77-83 unsupported-aspect")
}

func TestAStuckCheckGivesWayToANewerEdit(t *testing.T) {
	t.Parallel()
	e := newEditor(t, nil, "--target", "no-fp64")
	good := include + kernel("p[0] *= 0.3;")
	require.NoError(t, syscall.Mkfifo(e.dir+"/pipe.h", 0o600))
	e.open("a.cpp", good+"#include \"pipe.h\"\n")
	waiting := e.ask("textDocument/codeLens", e.about("a.cpp"))
	e.notify("$/cancelRequest", map[string]int{"id": waiting})
	assert.Equal(t, codeRequestCancelled, e.answerTo(waiting).Error.Code)

	// Opening a pipe to write waits until the worker has it open to read.
	held, err := syscall.Open(e.dir+"/pipe.h", syscall.O_WRONLY|syscall.O_CLOEXEC, 0)
	require.NoError(t, err)
	defer syscall.Close(held)
	e.change("a.cpp", good)
	assert.Equal(t, []string{at(good, "0.3", "unsupported-aspect")}, e.diagnostics("a.cpp").brief())
}

func TestBadMessagesAndTheLifeCycle(t *testing.T) {
	t.Parallel()
	e := startServer(t, nil)
	assert.Equal(t, codeNotInitialized, e.call("textDocument/hover", e.about("a.cpp")).Error.Code)
	e.initialize()
	for body, code := range map[string]int{"{not json": -32700, "": -32700, "[]": -32600, "null": -32600, `{"jsonrpc": "2.0"}`: -32600} {
		_, err := fmt.Fprintf(e.stream.out, "stray text\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
		require.NoError(t, err)
		assert.Equal(t, code, e.await(func(m message) bool { return m.Error != nil }).Error.Code, body)
	}
	assert.Equal(t, -32601, e.call("textDocument/rename", e.about("a.cpp")).Error.Code)
	assert.Equal(t, -32602, e.call("textDocument/hover", []int{1}).Error.Code)
	e.notify("textDocument/didOpen", map[string]any{"textDocument": map[string]any{"uri": "untitled:1", "text": "x"}})
	e.notify("textDocument/didOpen", nil)
	e.notify("$/unknown", nil)
	e.change("unopened.cpp", "int x;")
	assert.JSONEq(t, "[]", string(e.call("textDocument/codeLens", e.about("unopened.cpp")).Result))

	assert.Nil(t, e.call("shutdown", nil).Error)
	assert.Equal(t, -32600, e.call("textDocument/hover", e.about("a.cpp")).Error.Code)
	e.notify("exit", nil)
	assert.NoError(t, e.server.Wait())

	abandoned := newEditor(t, nil)
	require.NoError(t, abandoned.stream.out.(io.Closer).Close())
	assert.EqualError(t, abandoned.server.Wait(), "exit status 1")
}

func TestPositionsAgreeWithACountFromTheStart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", "é", "€", "😀", "\t", "\n", "\r\n", "\r "})).Draw(t, "pieces")
		whole := newText([]byte(strings.Join(pieces, "")))
		offset, want := 0, protocol.Position{}
		for _, piece := range append(pieces, "") {
			require.Equal(t, want, whole.position(offset))
			require.Equal(t, offset, whole.offset(want))
			switch offset += len(piece); piece {
			case "\n", "\r\n":
				want = protocol.Position{Line: want.Line + 1}
			case "\r ":
				want = protocol.Position{Line: want.Line + 1, Character: 1}
			case "😀":
				want.Character += 2
			default:
				want.Character++
			}
		}
	})
}
