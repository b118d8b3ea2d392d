package compdb

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

const sampleDatabase = `[
{"directory": "/b", "file": "../src/é.cpp", "command": "icpx -DN=\\\"x\\\" \"-Ia b\" -c ../src/é.cpp", "output": "a.o"},
{"directory": "/b/./", "file": "/src/k.cpp", "arguments": ["icpx", "-Ia b"], "command": "ignored", "extra": 1}
]
`

func loadText(t *testing.T, text string) ([]Entry, error) {
	t.Helper()
	return Load(writeTree(t, map[string]string{databaseName: text}))
}

func TestLoadReadsEveryEncoding(t *testing.T) {
	want := []Entry{
		{Directory: "/b", File: "/src/é.cpp", Arguments: []string{"icpx", `-DN="x"`, "-Ia b", "-c", "../src/é.cpp"}, Output: "a.o"},
		{Directory: "/b", File: "/src/k.cpp", Arguments: []string{"icpx", "-Ia b"}},
	}
	for name, text := range map[string]string{
		"plain":    sampleDatabase,
		"BOM":      "\uFEFF" + sampleDatabase,
		"CRLF":     strings.ReplaceAll(sampleDatabase, "\n", "\r\n"),
		"UTF-16LE": utf16(t, unicode.LittleEndian, sampleDatabase),
		"UTF-16BE": utf16(t, unicode.BigEndian, sampleDatabase),
	} {
		entries, err := loadText(t, text)
		require.NoError(t, err, name)
		assert.Equal(t, want, entries, name)
	}
}

func TestLoadResolvesRelativeDirectoryAgainstTheFile(t *testing.T) {
	root := writeTree(t, map[string]string{"build/db.json": `[{"directory": ".", "file": "../a.cpp", "command": "c++"}]`})
	t.Chdir(root)
	entries, err := Load("build/db.json")
	require.NoError(t, err)
	assert.Equal(t, []Entry{{Directory: root + "/build", File: root + "/a.cpp", Arguments: []string{"c++"}}}, entries)
}

func TestLoadKeepsOneEntryForEachWayToCompile(t *testing.T) {
	entries, err := loadText(t, `[
		{"directory": "/b", "file": "a.cpp", "command": "clang -cc1 -DA"},
		{"directory": "/b", "file": "a.cpp", "command": "icpx -DA"},
		{"directory": "/b", "file": "/b/a.cpp", "arguments": ["icpx", "-DA"]},
		{"directory": "/b", "file": "a.cpp", "arguments": ["icpx", "-D", "A"]},
		{"directory": "/b", "file": "a.cpp", "command": "icpx -DB"},
		{"directory": "/b", "file": "alone.cpp", "command": "clang -cc1 -DC"}]`)
	require.NoError(t, err)
	var commands []string
	for _, e := range entries {
		commands = append(commands, strings.Join(e.Arguments, " "))
	}
	assert.Equal(t, []string{"icpx -DA", "icpx -D A", "icpx -DB", "clang -cc1 -DC"}, commands)
}

func TestLoadKeepsOnlyStepsThatCompile(t *testing.T) {
	entries, err := loadText(t, `[
		{"directory": "/b", "file": "a.cpp", "command": ""},
		{"directory": "/b", "file": "", "command": ""},
		{"directory": "/b", "file": "needed.cpp", "command": "", "output": "all"},
		{"directory": "/b", "file": "lost-its-command.cpp", "command": ""},
		{"directory": "/b", "file": "a.cpp", "command": "cd /b && cp a.cpp copy.cpp"},
		{"directory": "/b", "file": "a.cpp", "command": "./count-lines a.cpp"},
		{"directory": "/b", "file": "a.cpp", "command": "clang -cc1 -fsycl-is-device a.cpp"},
		{"directory": "/b", "file": "a.cpp", "command": "clang -cc1 -fsycl-is-host a.cpp"},
		{"directory": "/b", "file": "host.cpp", "command": "clang -cc1 -fsycl-is-host host.cpp"},
		{"directory": "/b", "file": "a.o", "command": ": && icpx a.o -o app && :"},
		{"directory": "/b", "file": "libx.so.1.2", "command": "icpx libx.so.1.2 -o app"},
		{"directory": "/b", "file": "CMakeLists.txt", "command": "cmake --regenerate-during-build -DX"},
		{"directory": "/b", "file": "k.cpp.in", "command": "python3 expand.py k.cpp.in -o k.cpp"},
		{"directory": "/b", "file": "by-script.cpp", "command": "cmake -P compile.cmake"},
		{"directory": "/b", "file": "k.inl", "command": "./wrapper -c k.inl"}]`)
	require.NoError(t, err)
	var commands []string
	for _, e := range entries {
		commands = append(commands, strings.Join(e.Arguments, " "))
	}
	assert.Equal(t, []string{
		"", "clang -cc1 -fsycl-is-device a.cpp", "clang -cc1 -fsycl-is-host host.cpp", "cmake -P compile.cmake", "./wrapper -c k.inl",
	}, commands)
}

func TestLoadLosesNoSourceOfAShellLine(t *testing.T) {
	for line, qualified := range map[string]bool{
		"rm -f a.o; icpx -DA -c a.cpp":       false,
		"echo 'a;'; icpx -DA -c a.cpp; true": false,
		"cat a.cpp | icpx -DA -x c++ -c -":   false,
		"mkdir o || icpx -DA -c a.cpp":       false,
		"touch x\nicpx -DA -c a.cpp":         false,
		"cd .&&icpx -fsycl -DA -c a.cpp":     true,
	} {
		entries, err := loadText(t, fmt.Sprintf(`[{"directory": "/b", "file": "a.cpp", "command": %q}]`, line))
		require.NoError(t, err)
		require.Len(t, entries, 1, line)
		command, err := Translate(entries[0], Edits{})
		require.NoError(t, err)
		assert.Contains(t, command.Args, "-DA", line)
		assert.Equal(t, qualified, len(unknownFlags(command)) > 0, line)
	}
}

func TestLoadGivesEachSourceOfACommandAnEntry(t *testing.T) {
	root := writeTree(t, map[string]string{"a.cpp": "", "b.cpp": "", "c.cpp": "", "forced.cpp": "", databaseName: `[
		{"directory": ".", "file": "a.cpp", "command": "icpx -include forced.cpp a.cpp b.cpp c.cpp -o app"},
		{"directory": ".", "file": "c.cpp", "command": "icpx -c c.cpp"}]`})
	entries, err := Load(root)
	require.NoError(t, err)
	var files []string
	for _, e := range entries {
		files = append(files, strings.TrimPrefix(e.File, root+"/"))
	}
	assert.Equal(t, []string{"a.cpp", "b.cpp", "c.cpp"}, files)
}

func TestLoadNamesTheLineAndEntryOfAnError(t *testing.T) {
	const good = `{"directory": "/b", "file": "a.cpp", "command": "c++"}`
	const second = "[\n" + good + ",\n"
	for text, want := range map[string]string{
		"":                               ":1: the compile database is empty",
		good:                             ":1: a compile database is a JSON array",
		second + "{\n\"file\" 1}]":       ":4: entry 2: invalid character '1'",
		second + "{\n\"file\": 1}]":      `:4: entry 2: "file" must be a string, found number`,
		second + `"c++"]`:                ":3: entry 2: want an object, found string",
		second + `{"arguments": "c++"}]`: `:3: entry 2: "arguments" must be an array of strings`,
		second + `{"file": "a"}]`:        `:3: entry 2: "directory" is missing`,
		second + `{"directory": "/"}]`:   `:3: entry 2: "file" is missing`,
		second + `{"directory": "/", "file": "a"}]`:                 `:3: entry 2: it has neither`,
		second + `{"directory": "/", "file": "a", "command": "'"}]`: `:3: entry 2: "command": a ' quote is never closed`,
		second + `{"directory": "/`:                                 ":3: entry 2: the file ends too soon",
		second + "]":                                                ":3: entry 2: invalid character ']'",
		"[\n" + good:                                                "the file ends too soon",
		"[]\n[]":                                                    ":2: text follows the closing ']'",
		"[" + strings.Repeat(good+",\n", 5000) + "{}]":              ":5001: entry 5001:",
	} {
		_, err := loadText(t, text)
		require.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, databaseName)
	}
}

func TestLoadSaysHowToMakeAMissingDatabase(t *testing.T) {
	_, err := Load(t.TempDir())
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "CMAKE_EXPORT_COMPILE_COMMANDS")
}

func TestLoadLimits(t *testing.T) {
	_, err := loadText(t, `[{"command": "`+strings.Repeat("x", maxEntrySize+1<<20)+`"}]`)
	require.ErrorContains(t, err, "entry 1: it is larger than the limit of 16 MiB")

	sparse := filepath.Join(writeTree(t, map[string]string{databaseName: "[]"}), databaseName)
	require.NoError(t, os.Truncate(sparse, maxDatabaseSize+1))
	_, err = Load(sparse)
	assert.ErrorContains(t, err, "limit of 1 GiB")
}

func TestLoadSharesRepeatedFlags(t *testing.T) {
	var flags, text strings.Builder
	for i := range 30 {
		fmt.Fprintf(&flags, " -I/%s/%d", strings.Repeat("folder/", 20), i)
	}
	const count = 2000
	for i := range count {
		fmt.Fprintf(&text, `,{"directory": "/b", "file": "%d.cpp", "command": "icpx%s %[1]d.cpp"}`, i, flags.String())
	}
	size := int64(text.Len())
	root := writeTree(t, map[string]string{databaseName: "[" + text.String()[1:] + "]"})
	text.Reset()

	before := liveBytes()
	entries, err := Load(root)
	require.NoError(t, err)
	assert.Less(t, liveBytes()-before, size/5)
	assert.Len(t, entries, count)
}

func liveBytes() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func FuzzDatabase(f *testing.F) {
	f.Add(sampleDatabase)
	f.Add("\xff\xfe[\x00]\x00")
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := decodeDatabase(strings.NewReader(text), "/b")
		if err != nil {
			assert.Regexp(t, `^\d+: `, err.Error())
		}
		for _, e := range entries {
			assert.True(t, filepath.IsAbs(e.Directory) && filepath.IsAbs(e.File))
		}
	})
}
