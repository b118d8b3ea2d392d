package compdb

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

// writeTree makes a temporary folder with the given files.
func writeTree(t testing.TB, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return root
}

func utf16(t testing.TB, order unicode.Endianness, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func split(t testing.TB, line string) []string {
	t.Helper()
	words, err := splitWords(line, shellQuoting)
	require.NoError(t, err)
	return words
}

// translateIn translates a command that compiles a.cpp in directory.
func translateIn(t testing.TB, directory, line string) Command {
	t.Helper()
	command, err := Translate(Entry{Directory: directory, File: "a.cpp", Arguments: split(t, line)}, Edits{})
	require.NoError(t, err)
	return command
}

func translate(t testing.TB, line string) Command {
	t.Helper()
	return translateIn(t, "/b", line)
}

func unknownFlags(c Command) []string {
	var flags []string
	for _, d := range c.Dropped {
		if d.Unknown {
			flags = append(flags, d.Flag)
		}
	}
	return flags
}
