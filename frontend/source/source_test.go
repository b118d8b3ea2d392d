package source_test

import (
	"bytes"
	"encoding/gob"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend/source"
)

func TestUnsavedTextHidesTheDiskUnderEveryName(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(dir+"/a.h", []byte("disk"), 0o666))
	require.NoError(t, os.Symlink(dir, dir+"/link"))
	disk := source.New(dir, nil)
	edited := disk.With(map[string]string{"a.h": "edited", "new.h": "new"})

	var wire bytes.Buffer
	var sent *source.Snapshot
	require.NoError(t, gob.NewEncoder(&wire).Encode(edited))
	require.NoError(t, gob.NewDecoder(&wire).Decode(&sent))
	for _, s := range []*source.Snapshot{edited, sent} {
		assert.Equal(t, "edited", string(s.Text("a.h")))
		assert.Equal(t, "edited", string(s.Text(filepath.Join(dir, "link/a.h"))))
		assert.Equal(t, "new", string(s.Text(dir+"/./new.h")))
		assert.Equal(t, edited.ID(), s.ID())
	}
	assert.Equal(t, "disk", string(disk.Text("a.h")))
	assert.NotEqual(t, disk.ID(), edited.ID())
}

func TestReadSaysWhyItFails(t *testing.T) {
	s := source.New(t.TempDir(), nil)
	for path, want := range map[string]error{".": source.ErrFolder, os.DevNull: source.ErrNotRegular, "absent": fs.ErrNotExist} {
		_, err := s.Read(path)
		assert.ErrorIs(t, err, want)
	}
}

func TestLinesEndAsClangsDo(t *testing.T) {
	f := &source.File{Text: []byte("a\r\nb\rc\n\nlast")}
	var lines []string
	for n := range f.LineCount() {
		lines = append(lines, string(f.Line(n+1)))
	}
	assert.Equal(t, []string{"a", "b", "c", "", "last"}, lines)
	assert.Nil(t, f.Line(6))
	assert.Equal(t, 9, f.Offset(5, 2))
	assert.Equal(t, 4, f.Offset(2, 99))
}

func TestQuoteKeepsTheCaretOnItsCharacter(t *testing.T) {
	f := &source.File{Text: []byte("\uFEFFint x;\n/* \xe9 */ y")}
	for _, c := range []struct {
		line, column int
		rest         string
	}{{1, 1, "int x;"}, {1, 8, "x;"}, {2, 9, "y"}} {
		text, caret := f.Quote(c.line, c.column)
		assert.Equal(t, c.rest, text[caret-1:])
	}
	assert.Equal(t, "hé", source.Decode([]byte("\xff\xfeh\x00\xe9\x00")))
}
