package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/cmd/internal/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

// The scripts have one more command: "status N ARG..." runs syclcheck, which must exit with N.
func TestScripts(t *testing.T) {
	env := clitest.Env(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(e *testscript.Env) error {
			for _, entry := range env {
				if strings.HasPrefix(entry, "SYCLCHECK_") || strings.HasPrefix(entry, "PATH=") {
					e.Vars = append(e.Vars, entry)
				}
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": func(ts *testscript.TestScript, _ bool, args []string) {
			got := "0"
			if err := ts.Exec("syclcheck", args[1:]...); err != nil {
				got = strings.TrimPrefix(err.Error(), "exit status ")
			}
			if got != args[0] {
				ts.Fatalf("status %s, want %s", got, args[0])
			}
		}},
	})
}

const (
	include = "#include <sycl/sycl.hpp>\n"
	// The first kernel is clean, and the second uses an undefined type.
	clean    = "(sycl::queue &q, int *p) { q.single_task([=] { p[0] = 1; }); }\n"
	offender = "(sycl::queue &q, int *p) { q.single_task([=] { p[0] = sycl::marray<int, 2>(p[1])[0]; }); }\n"
)

// build writes files, and a database of those that end in .cpp.
func build(t *testing.T, files map[string]string, flags ...string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	var entries []map[string]any
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if filepath.Ext(name) == ".cpp" {
			entries = append(entries, map[string]any{"directory": dir, "file": name, "arguments": append([]string{"icpx", "-fsycl", "-c", name}, flags...)})
		}
	}
	database, err := json.Marshal(entries)
	require.NoError(t, err)
	clitest.WriteFiles(t, dir, files)
	clitest.WriteFiles(t, dir, map[string]string{"compile_commands.json": string(database)})
	return dir
}

// offenders are n files with one finding each.
func offenders(n int) map[string]string {
	files := map[string]string{}
	for i := range n {
		files["k"+strconv.Itoa(i)+".cpp"] = fmt.Sprintf("%svoid f%d%s", include, i, offender)
	}
	return files
}
