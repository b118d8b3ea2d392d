package compdb

import (
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// requireClangAccepts runs clang elsewhere than in the command's folder, to prove that no path is relative.
func requireClangAccepts(t *testing.T, command Command, source string, extra ...string) {
	t.Helper()
	clang := exec.CommandContext(t.Context(), "clang-22",
		slices.Concat([]string{"-fsyntax-only", "-Xclang", "-fsycl-is-device"}, command.Args, extra, []string{"-xc++", "-"})...)
	clang.Dir, clang.Stdin = t.TempDir(), strings.NewReader(source)
	output, err := clang.CombinedOutput()
	require.NoError(t, err, "%v\n%s", command.Args, output)
}

func prefixed(prefix string, set *wordSet) string {
	return prefix + strings.Join(set.words(), " "+prefix)
}

func TestClangAcceptsEveryKeptSwitch(t *testing.T) {
	for _, line := range []string{
		prefixed("-f", &languageSwitches) + " -O2 -std=gnu++26 " + prefixed("-m", &x86Features),
		prefixed("-fno-", &languageSwitches) + " -Os -std=c++20 " + prefixed("-mno-", &x86Features),
		prefixed("", &plainFlags) + " -stdlib=libc++ -Wno-such-warning -Wno-error=such-warning",
		strings.Join(numericLimits.words(), "=999 ") + "=999 -stdlib=libstdc++",
	} {
		command := translate(t, line)
		require.Empty(t, unknownFlags(command))
		requireClangAccepts(t, command, "int x;")
	}
}

func TestClangAcceptsEveryKeptProcessor(t *testing.T) {
	processors := map[string]*wordSet{"amd64": &x86Processors, "arm64": &armArchitectures}[runtime.GOARCH]
	for _, name := range processors.words() {
		command := translate(t, "-march="+name)
		require.Contains(t, command.Args, "-march="+name)
		requireClangAccepts(t, command, "int x;")
	}
}

func TestClangFindsHeadersAndMacros(t *testing.T) {
	root := writeTree(t, map[string]string{
		"q/q.h": "", "i j/i.h": "", "s/s.h": "", "s/i.h": "#error", "l/l.h": "", "z/z.h": "", "m.h": "#define M 2",
	})
	command := translateIn(t, root, "icpx -fsycl -fpreview-breaking-changes -fp-model precise -isystem s -iquote q '-Ii j' -idirafter z "+
		"-stdlib++-isystem l -imacros m.h -D A=1 -DB -UB -O3 --sysroot=/ --gcc-toolchain=/usr")
	requireClangAccepts(t, command, `
		#include "q.h"
		#include <i.h>
		#include <s.h>
		#include <l.h>
		#include <z.h>
		#if A + M != 3 || defined B || !__OPTIMIZE__ || !__INTEL_PREVIEW_BREAKING_CHANGES
		#error
		#endif`)
}

func TestClangForgivesWhatTheBuildForgives(t *testing.T) {
	const narrowing = "int f(long n) { return int{n}; }"
	requireClangAccepts(t, translate(t, "-Werror -Wno-narrowing"), narrowing)
	requireClangAccepts(t, translate(t, "-fpermissive"), narrowing, "-Werror=unknown-warning-option")
}
