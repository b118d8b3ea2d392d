package compdb

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestConfigurationFilesAreReadAsClangReadsThem(t *testing.T) {
	root := writeTree(t, map[string]string{
		"cfg/x.cfg":     "# It's a comment: -DNO\n-DWIDE -DLONG=a\\\nb\n-I<CFGDIR>/inc @more.rsp\n--config=sub/y.cfg -DLAST=1 $-lm\n",
		"cfg/more.rsp":  "  # -DNO\n-DMORE",
		"cfg/sub/y.cfg": "-DNESTED",
		"cfg/inc/i.h":   "",
	})
	const source = "#include <i.h>\n#if !WIDE || !MORE || !NESTED || defined NO || LAST != 2\n#error\n#endif\nint ab, x = LONG;"
	for _, flags := range []string{"-DLAST=2 --config cfg/x.cfg", "--config=./cfg/x.cfg -DLAST=2", "--config-user-dir=cfg --config x.cfg -DLAST=2"} {
		clang := exec.CommandContext(t.Context(), "clang-22", strings.Fields(flags+" -fsyntax-only -xc++ -")...)
		clang.Dir, clang.Stdin = root, strings.NewReader(source)
		out, err := clang.CombinedOutput()
		require.NoError(t, err, "%s", out)

		command := translateIn(t, root, "c++ "+flags)
		requireClangAccepts(t, command, source)
		assert.Empty(t, command.Dropped)
		assert.Equal(t, []string{root + "/cfg/x.cfg", root + "/cfg/more.rsp", root + "/cfg/sub/y.cfg"}, command.Inputs)
	}
}

func TestTheCompilersOwnConfigurationIsRead(t *testing.T) {
	root := writeTree(t, map[string]string{"bin/icpx": "", "bin/icpx.cfg": "-DOWN", "bin/named.cfg": "-DNAMED", "other.cfg": "-DOTHER"})
	require.NoError(t, os.Chmod(root+"/bin/icpx", 0o755))
	t.Setenv("PATH", root+"/bin")
	t.Setenv("ICPXCFG", "")
	for line, want := range map[string]string{
		"icpx -DA":                     "-DOWN -DA",
		"bin/icpx --config named.cfg":  "-DOWN -DNAMED",
		"icpx --no-default-config":     "",
		"env ICPXCFG=./other.cfg icpx": "-DOTHER",
	} {
		assert.Equal(t, want, strings.Join(translateIn(t, root, line).Args[1:], " "), line)
	}
}

func TestAConfigurationThatCannotBeReadIsAnError(t *testing.T) {
	root := writeTree(t, map[string]string{"x.cfg": "--config=./x.cfg", "q.cfg": "-D'A"})
	for name, want := range map[string]string{
		"./gone.cfg": "gone.cfg: there is no such file", "x.cfg": "write ./x.cfg", "./x.cfg": "includes itself", "./q.cfg": "never closed",
	} {
		entry := Entry{Directory: root, File: "a.cpp", Arguments: []string{"c++", "--config", name}}
		_, err := Translate(entry, Edits{})
		require.ErrorContains(t, err, want)
		_, err = Translate(entry, Edits{Remove: []string{"--config"}})
		assert.NoError(t, err)
	}
}
