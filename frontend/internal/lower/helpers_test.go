package lower

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/sema"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

// A sample is a parsed source that needs no headers.
type sample struct {
	*Lowerer
	// callees has the name of each function that was mentioned, by its ID.
	callees []string
}

func parse(t *testing.T, source string) *sample {
	t.Helper()
	path, err := toolchain.Finder{}.Libclang(os.Getenv("SYCLCHECK_LIBCLANG"))
	require.NoError(t, err)
	require.NoError(t, libclang.Load(path))
	const file = "/sample.cpp"
	tu, err := libclang.Parse(libclang.Input{File: file, Args: []string{"-std=c++23", "-nostdinc", "-w"}, Overlay: map[string]string{file: source}})
	require.NoError(t, err)
	t.Cleanup(tu.Close)
	for _, problem := range tu.Diagnostics() {
		require.Fail(t, problem.Message)
	}
	s := &sample{callees: []string{""}}
	text := func(string) []byte { return []byte(source) }
	s.Lowerer = New(sema.New(cxx.New(tu, cxx.Options{Text: text})), &frontend.Unit{}, func(callee libclang.Cursor) frontend.FunctionID {
		s.callees = append(s.callees, callee.Spelling())
		return frontend.FunctionID(len(s.callees) - 1)
	})
	return s
}

func (s *sample) named(name string) libclang.Cursor {
	return s.Top[slices.IndexFunc(s.Top, func(c libclang.Cursor) bool { return c.Spelling() == name })]
}

var kindNames = map[frontend.NodeKind]string{
	frontend.UnknownNode: "unknown", frontend.EmptyNode: "-", frontend.BlockNode: "block", frontend.SequenceNode: "sequence",
	frontend.DeclareNode: "declare", frontend.CleanupNode: "cleanup", frontend.IfNode: "if", frontend.LoopNode: "loop",
	frontend.SwitchNode: "switch", frontend.CaseNode: "case", frontend.DefaultNode: "default", frontend.BreakNode: "break",
	frontend.ReturnNode: "return", frontend.DeadNode: "dead", frontend.UnsupportedNode: "unsupported", frontend.GlobalNode: "global",
	frontend.TemporaryNode: "temporary", frontend.FieldNode: "field", frontend.ElementNode: "element", frontend.LoadNode: "load",
	frontend.AddressNode: "address", frontend.StoreNode: "store", frontend.UpdateNode: "update", frontend.UnaryNode: "unary",
	frontend.BinaryNode: "binary", frontend.ConvertNode: "convert", frontend.ChoiceNode: "choice", frontend.FullExpressionNode: "full",
	frontend.CallNode: "call", frontend.ConstructNode: "construct", frontend.AggregateNode: "aggregate",
}

// show writes a tree as nested lists.
func (s *sample) show(body *frontend.Body, n *node) string {
	words := []string{kindNames[n.Kind]}
	switch n.Kind {
	case frontend.ConstantNode:
		words[0] = fmt.Sprint(float64(n.Int) + n.Float)
	case frontend.VariableNode:
		words[0] = "$" + body.Variables[n.Index].Name
	case frontend.DeclareNode:
		words = append(words, "$"+body.Variables[n.Index].Name)
	case frontend.CallNode, frontend.ConstructNode:
		words = append(words, s.callees[n.Callee])
	}
	for _, arg := range n.Args {
		words = append(words, s.show(body, arg))
	}
	if len(words) == 1 {
		return words[0]
	}
	return "(" + strings.Join(words, " ") + ")"
}
