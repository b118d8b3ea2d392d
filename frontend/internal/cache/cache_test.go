package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend/source"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
}

// record begins to record a parse as if it took place after some time.
func record(after time.Duration, search ...string) *Recorder {
	c := NewChecker(nil, source.New("", nil))
	c.created = c.created.Add(after)
	return c.Record(Parse{Started: c.created, Search: search})
}

func check(in *Inputs) (*State, error) { return NewChecker(nil, source.New("", nil)).Check(in) }

func relink(t *testing.T, link func(target, path string) error, target, path string) {
	t.Helper()
	_ = os.Remove(path)
	require.NoError(t, link(target, path))
}

func TestEveryChangeToTheInputsIsNoticed(t *testing.T) {
	const header = "#include \"near.h\"\n#include <lib/far.h>\n#if __has_include(<option.h>) && __has_include(<there.h>)\n#endif\n" +
		"#include <soft.h>\n#include <hard.h>\n#include <dangling.h>\n#include <folder>\n#embed \"data\"\n"
	changes := map[string]func(t *testing.T, dir string){
		"nothing": func(*testing.T, string) {},
		"the same size and time": func(t *testing.T, dir string) {
			path := filepath.Join(dir, "last/lib/far.h")
			info, _ := os.Stat(path)
			write(t, path, "int b;")
			require.NoError(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
		},
		"a header gone":               func(t *testing.T, dir string) { require.NoError(t, os.Remove(filepath.Join(dir, "last/near.h"))) },
		"a shadow beside":             func(t *testing.T, dir string) { write(t, filepath.Join(dir, "src/near.h"), "") },
		"a shadow in a subfolder":     func(t *testing.T, dir string) { write(t, filepath.Join(dir, "first/lib/far.h"), "") },
		"a shadow in a new root":      func(t *testing.T, dir string) { write(t, filepath.Join(dir, "not/yet/near.h"), "") },
		"an optional header":          func(t *testing.T, dir string) { write(t, filepath.Join(dir, "last/option.h"), "") },
		"a tested header gone":        func(t *testing.T, dir string) { require.NoError(t, os.Remove(filepath.Join(dir, "last/there.h"))) },
		"an embedded file":            func(t *testing.T, dir string) { write(t, dir+"/src/data", "new") },
		"a link to a guarded header":  func(t *testing.T, dir string) { relink(t, os.Symlink, "there.h", dir+"/last/soft.h") },
		"a hard link to one":          func(t *testing.T, dir string) { relink(t, os.Link, dir+"/last/there.h", dir+"/last/hard.h") },
		"a copy that is now a link":   func(t *testing.T, dir string) { relink(t, os.Link, dir+"/last/near.h", dir+"/last/copy.h") },
		"the target of a link":        func(t *testing.T, dir string) { write(t, dir+"/elsewhere/target.h", "") },
		"a folder that is now a file": func(t *testing.T, dir string) { relink(t, os.Link, dir+"/last/there.h", dir+"/last/folder") },
		"a listed folder":             func(t *testing.T, dir string) { write(t, filepath.Join(dir, "gcc/13/crt.o"), "") },
	}
	// Old files are told by their stamps, and new ones by their content.
	for _, age := range []time.Duration{0, time.Hour} {
		for name, change := range changes {
			t.Run(name+"/"+age.String(), func(t *testing.T) {
				dir := t.TempDir()
				read := map[string]string{"src/a.h": header, "last/near.h": "", "last/copy.h": "", "last/lib/far.h": "int a;"}
				for _, other := range []string{"first/lib/other.h", "last/there.h", "src/data", "gcc/12/crt.o"} {
					write(t, filepath.Join(dir, other), "")
				}
				for name, text := range read {
					write(t, filepath.Join(dir, name), text)
				}
				relink(t, os.Symlink, "near.h", dir+"/last/soft.h")
				relink(t, os.Link, dir+"/last/near.h", dir+"/last/hard.h")
				relink(t, os.Symlink, "../elsewhere/target.h", dir+"/last/dangling.h")
				require.NoError(t, os.Mkdir(dir+"/last/folder", 0o755))
				r := record(age, dir+"/not/yet", dir+"/first", dir+"/last")
				for name, text := range read {
					r.Mentions(filepath.Dir(filepath.Join(dir, name)), r.Read(filepath.Join(dir, name), func() []byte { return []byte(text) }))
				}
				r.Listed(dir + "/gcc")
				in, err := r.Inputs()
				require.NoError(t, err)

				time.Sleep(min(age, 15*time.Millisecond)) // the kernel's clock must tick, as it would have in an hour
				write(t, filepath.Join(dir, "src/unrelated.h"), "")
				change(t, dir)
				_, err = check(in)
				assert.Equal(t, name == "nothing", err == nil, "%v", err)
			})
		}
	}
}

func TestAFileEditedDuringTheParseIsAMiss(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.h")
	r := record(0)
	write(t, path, "new")
	r.Read(path, func() []byte { return []byte("old") })
	in, err := r.Inputs()
	require.NoError(t, err)
	_, err = check(in)
	assert.ErrorContains(t, err, "a.h changed")
}

func TestATouchedFileIsOnlyRetimed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.h")
	write(t, path, "same")
	r := record(0)
	r.Read(path, func() []byte { return []byte("same") })
	in, _ := r.Inputs()
	require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)))
	state, err := check(in)
	require.NoError(t, err)
	assert.True(t, state.Retimed)
}

func TestADamagedEntryIsAMiss(t *testing.T) {
	s, key := Open(t.TempDir()), NewKey("a", "b")
	assert.NotEqual(t, key, NewKey("ab"))
	require.NoError(t, s.Save(Facts, key, "some value"))
	var value string
	require.NoError(t, s.Load(Facts, key, &value))
	assert.Equal(t, "some value", value)

	whole, _ := os.ReadFile(s.Path(Facts, key))
	for _, damaged := range []string{"", string(whole[:len(whole)-1]), string(whole[:len(whole)-1]) + "X"} {
		write(t, s.Path(Facts, key), damaged)
		assert.ErrorIs(t, s.Load(Facts, key, &value), errDamaged)
	}
}

func TestTrimEvictsTheLeastRecentlyUsed(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "mine.txt"), "")
	s := Open(dir)
	for i, key := range []Key{"used", "stale", "new"} {
		require.NoError(t, s.Save(Facts, key, make([]byte, 1000)))
		require.NoError(t, os.Chtimes(s.Path(Facts, key), time.Time{}, time.Now().Add(time.Duration(i-3)*time.Hour)))
	}
	var value []byte
	require.NoError(t, s.Load(Facts, "used", &value))

	s.Trim(2500)
	assert.NoError(t, s.Load(Facts, "used", &value))
	assert.NoError(t, s.Load(Facts, "new", &value))
	assert.ErrorIs(t, s.Load(Facts, "stale", &value), ErrAbsent)

	require.NoError(t, s.Clean())
	_, size := s.Usage()
	assert.Zero(t, size)
	assert.FileExists(t, filepath.Join(dir, "mine.txt"))
}
