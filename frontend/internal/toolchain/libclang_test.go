package toolchain

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The made-up versions are newer than any that the machine may have.
func TestNewestLibclangIsChosen(t *testing.T) {
	dir := machine(t, map[string]string{
		"a/libclang-14.so.1": "", "a/libclang-90.so.1": "", "a/libclang-cpp.so.99": "", "a/libclang-99.a": "",
		"conda/lib/libclang.so.13": "", "conda/lib/clang/91/include/stddef.h": "",
	})
	var log []string
	f := NewFinder()
	f.Log = func(message string) { log = append(log, message) }

	t.Setenv("LD_LIBRARY_PATH", filepath.Join(dir, "a"))
	path, err := f.Libclang("")
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(dir, "a/libclang-90.so.1"), path)
	assert.Contains(t, log, "libclang: passed over "+filepath.Join(dir, "a/libclang-14.so.1")+": older than 22")

	t.Setenv("CONDA_PREFIX", filepath.Join(dir, "conda"))
	path, err = f.Libclang("")
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(dir, "conda/lib/libclang.so.13"), path, "13 is the number of the ABI")
}

func TestChosenLibclangIsNeverReplaced(t *testing.T) {
	dir := machine(t, map[string]string{"lib/mine.so": ""})
	path, err := NewFinder().Libclang("lib/mine.so")
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(dir, "lib/mine.so"), path)
	for _, choice := range []string{"lib/gone.so", "lib"} {
		_, err = NewFinder().Libclang(choice)
		assert.ErrorContains(t, err, "cannot use libclang at "+choice)
	}
}

func TestResourceDir(t *testing.T) {
	dir := machine(t, map[string]string{"lib/x86_64/libclang-90.so": "", "lib/llvm-90/lib/clang/90/include/stddef.h": ""})
	require.NoError(t, os.Symlink("lib/x86_64/libclang-90.so", "link.so"))
	found, err := ResourceDir(filepath.Join(dir, "link.so"), 90)
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(dir, "lib/llvm-90/lib/clang/90"), found)

	_, err = ResourceDir(filepath.Join(dir, "link.so"), 91)
	var missing *Missing
	require.ErrorAs(t, err, &missing)
	assert.Contains(t, missing.Remedy, "libclang-common-91-dev")
}
