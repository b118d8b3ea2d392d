package mlir

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/dialect/internal/tooltest"
	"github.com/syclcheck/syclcheck/frontend/frontendtest"
)

const runFolder = "testdata/run"

// driver calls each test with every pair of its inputs. CALLS stands for the calls.
const driver = `#include <stdio.h>
long note(long n) { printf(" %ld", n); return n; }
double note_real(double x) { x == x ? printf(" %a", x) : printf(" nan"); return x; }
static void call(const char *name, long test(long, long)) {
  static const long inputs[] = {0, 1, 2, 3, 4, 5, 6, 7, -1, -3, 130, -32768, 0x7fffffff, 0x80000005, 1L << 40, -0x123456789abcd};
  for (int i = 0; i < 256; i++) {
    long a = inputs[i / 16], b = inputs[i % 16];
    printf("%s(%ld, %ld):", name, a, b);
    printf(" => %ld\n", test(a, b));
  }
}
int main(void) { CALLS }
`

var (
	testName  = regexp.MustCompile(`(?m)^TEST\((\w+)\)`)
	gpuModule = regexp.MustCompile(`(?m)^  (gpu\.module .*|\})$`)
	syclCall  = regexp.MustCompile(`sycl\.call @(?:"[^"]*"|\S+?)(\([^()]*\)) \{MangledFunctionName = (@[^,}]*)[^}]*\}`)
)

// runBothWays compiles a source through the lowering and with clang, and compares what the two programs print.
// passes run on the lowered module first.
func runBothWays(t *testing.T, path string, passes ...string) {
	t.Helper()
	folder, err := filepath.Abs(runFolder)
	require.NoError(t, err)
	flags := []string{"-std=c++20", "-fwrapv", "-ffp-contract=off", "-w", "-I" + folder}

	// With no dialect types, a sycl.call is all that stands between the library's bodies and a run.
	lowered := emit(t, frontendtest.ParseFile(t, path, flags...), new(dialect.Table), Options{Lower: true}, Cgeist, true)
	require.Empty(t, regexp.MustCompile(`.*syclcheck\.opaque.*`).FindAllString(lowered, 10))
	lowered = syclCall.ReplaceAllString(lowered, "func.call $2$1")
	converted := tooltest.Run(t, lowered, "mlir-opt-22", append(passes, "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts")...)
	translated := tooltest.Run(t, gpuModule.ReplaceAllString(converted, ""), "mlir-translate-22", "--mlir-to-llvmir")

	source, err := os.ReadFile(path)
	require.NoError(t, err)
	var calls strings.Builder
	for _, test := range testName.FindAllSubmatch(source, -1) {
		fmt.Fprintf(&calls, `long %s(long, long); call("%[1]s", %[1]s);`, test[1])
	}
	require.NotEmpty(t, calls.String())
	main := tooltest.File(t, "main.c", strings.Replace(driver, "CALLS", calls.String(), 1))
	run := func(args ...string) []string {
		program := filepath.Join(t.TempDir(), "program")
		tooltest.Run(t, "", "clang++-22", append(args, "-w", "-x", "c", main, "-o", program)...)
		return strings.Split(tooltest.Run(t, "", program), "\n")
	}
	object := filepath.Join(t.TempDir(), "clang.o")
	// Undefined behaviour stops the reference program, so that no test depends on it.
	tooltest.Run(t, "", "clang++-22", append(flags, "-fsanitize=undefined", "-fno-sanitize=function", "-fsanitize-trap=all",
		"-isystem", filepath.Join(frontendtest.Tool(t, "dpcpp"), "include"), "-c", path, "-o", object)...)
	// The host's SYCL headers mention the runtime library, but only on the way to an exception.
	want, got := run(object, "-no-pie", "-Wl,--unresolved-symbols=ignore-all"), run(tooltest.File(t, "lowered.ll", translated))

	require.Len(t, got, len(want))
	failed := map[string]bool{}
	for i := range want {
		if name, _, _ := strings.Cut(want[i], "("); want[i] != got[i] && !failed[name] {
			failed[name] = true
			t.Errorf("%s\n  clang: %.3000s\nlowered: %.3000s", path, want[i], got[i])
		}
	}
}

func TestLoweredFunctionsGiveClangsResults(t *testing.T) {
	paths, err := filepath.Glob(runFolder + "/*.cpp")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { runBothWays(t, path) })
	}
}

func TestPassesKeepTheResults(t *testing.T) {
	runBothWays(t, runFolder+"/memory.cpp", "--inline", "--sroa", "--mem2reg", "--cse", "--canonicalize")
}
