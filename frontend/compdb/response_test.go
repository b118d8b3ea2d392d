package compdb

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func expand(directory string, arguments ...string) ([]string, error) {
	expander := responseExpander{directory: directory}
	return expander.expand(arguments)
}

func TestResponseFilesExpandInPlace(t *testing.T) {
	root := writeTree(t, map[string]string{
		"sub/outer.rsp": "\uFEFF-DA\r\n\"-Ia b\"\r\n@inner.rsp @inner.rsp\r\n",
		"inner.rsp":     utf16(t, unicode.LittleEndian, `-DS=\"é\"`),
	})
	arguments, err := expand(root, "-c", "@sub/outer.rsp", "@", "@rpath/x", "@unbuilt.o.modmap")
	require.NoError(t, err)
	assert.Equal(t, []string{"-c", "-DA", "-Ia b", `-DS="é"`, `-DS="é"`, "@", "@rpath/x"}, arguments)
}

func TestResponseFileErrors(t *testing.T) {
	files := map[string]string{
		"a": "@b", "b": "@./a", "quote": `-D"x`, "folder/x": "", "empty": "",
		"wide":  strings.Repeat("@empty ", maxResponseFiles),
		"half":  strings.Repeat(" ", maxResponseSize/2),
		"large": "@half @half",
		"nul":   "-\x00D\x00",
	}
	for i := range maxResponseDepth {
		files[fmt.Sprint("deep", i)] = fmt.Sprint("@deep", i+1)
	}
	files[fmt.Sprint("deep", maxResponseDepth)] = "-DDEEP"
	root := writeTree(t, files)
	for name, want := range map[string]string{
		"a": "includes itself", "quote": "never closed", "folder": "not a regular file", "absent": "build first",
		"wide": "limit of 1000", "large": "limit of 16 MiB", "deep0": "limit of 16", "nul": "byte order mark",
	} {
		_, err := Translate(Entry{Directory: root, File: "a.cpp", Arguments: []string{"@" + name}}, Edits{})
		require.ErrorContains(t, err, want, name)
	}
	assert.Contains(t, translateIn(t, root, "@deep1").Args, "-DDEEP")
}

func FuzzResponseFile(f *testing.F) {
	f.Add("-DA 'b c' @self")
	f.Add("\xff\xfe-\x00D\x00")
	root := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "/") {
			return // stay inside the test's folder
		}
		require.NoError(t, os.WriteFile(filepath.Join(root, "self"), []byte(text), 0o644))
		if arguments, err := expand(root, "@self"); err == nil {
			assert.NotContains(t, arguments, "@self")
		}
	})
}
