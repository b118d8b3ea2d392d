package reader_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/syclcheck/syclcheck/frontend/reader"
)

// untestedRelease installs the files of a libclang 90, and gives its path.
func untestedRelease(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "clang/90/include"), 0o755))
	for _, name := range []string{"libclang-90.so.1", "clang/90/include/stddef.h"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o644))
	}
	t.Setenv("LD_LIBRARY_PATH", dir)
	return filepath.Join(dir, "libclang-90.so.1")
}

func TestAnUntestedLibclangIsProvedOnce(t *testing.T) {
	for fault, spoil := range map[string]func(*reader.Result){
		"":                  func(*reader.Result) {},
		"found the kernels": func(r *reader.Result) { r.Unit.Kernels = r.Unit.Kernels[:1] },
		"missed the call":   func(r *reader.Result) { r.Unit.Functions = r.Unit.Functions[:2] },
	} {
		untested, cache, trials := untestedRelease(t), t.TempDir(), 0
		// The library that this process has stands in for the new one.
		read := func(req reader.Request) (*reader.Result, error) {
			trials++
			assert.Equal(t, untested, req.Libclang)
			req.Libclang = os.Getenv("SYCLCHECK_LIBCLANG")
			result, err := reader.New("").Read(req, reader.Observer{})
			require.NoError(t, err)
			spoil(result)
			return result, nil
		}
		for range 2 {
			path, notes, err := reader.New(cache).ChooseLibclang("", read, reader.Observer{})
			require.NoError(t, err)
			if fault == "" {
				assert.Equal(t, untested, path)
				assert.Empty(t, notes)
				continue
			}
			assert.NotEqual(t, untested, path)
			require.Len(t, notes, 1)
			assert.Contains(t, notes[0], fault)
			assert.Contains(t, notes[0], path+" was used instead")
		}
		assert.Equal(t, 1, trials)

		if fault != "" {
			_, _, err := reader.New(cache).ChooseLibclang(untested, read, reader.Observer{})
			assert.ErrorContains(t, err, fault, "one that was asked for is never replaced")
		}
	}
}
