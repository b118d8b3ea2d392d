package endtoend_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
	"github.com/syclcheck/syclcheck/frontend/frontendtest"
)

// verdicts lists each kernel's aspects and each file's undefined types.
func verdicts(t *testing.T, sycl string, files []string) []string {
	t.Helper()
	_, result := check(t, clitest.Root(t), nil, 1, append([]string{"--sycl", sycl}, files...)...)
	var r struct {
		Units []struct {
			File    string
			Kernels []struct {
				Name    string
				Line    int
				Aspects []struct{ Name string }
			}
			Types []struct{ Name, Class string }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(result.Stdout), &r))
	var all []string
	for _, unit := range r.Units {
		for _, kernel := range unit.Kernels {
			if !strings.Contains(kernel.Name, "lambda at handler.hpp") { // DPC++'s own kernel for a fill
				all = append(all, fmt.Sprintf("%s:%d: %v", unit.File, kernel.Line, kernel.Aspects))
			}
		}
		for _, typ := range unit.Types {
			if typ.Class == "undefined" {
				all = append(all, unit.File+": "+typ.Name)
			}
		}
	}
	slices.Sort(all)
	return all
}

func TestBuiltinHeadersAgreeWithDPCPP(t *testing.T) {
	var files []string
	for _, pattern := range []string{"frontend/headers/testdata/*.cpp", "testdata/examples/demo/*.cpp", "testdata/rules/cases/device_rules.cpp"} {
		found, _ := filepath.Glob(filepath.Join(clitest.Root(t), pattern))
		require.NotEmpty(t, found, pattern)
		files = append(files, found...)
	}
	// This one has reductions, which DPC++ wraps in kernels of its own.
	files = slices.DeleteFunc(files, func(file string) bool { return filepath.Base(file) == "kernels.cpp" })

	want := verdicts(t, frontendtest.Tool(t, "dpcpp"), files)
	assert.Contains(t, want, "frontend/headers/testdata/aspects.cpp: sycl::specialization_id")
	assert.Equal(t, want, verdicts(t, "builtin", files))
}
