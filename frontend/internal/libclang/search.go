package libclang

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// SearchPath is where clang looks for headers.
type SearchPath struct {
	// Dirs includes the folders that do not exist now.
	Dirs []string
	// GCC is the installation whose standard library it chose, if any.
	GCC string
}

// FindSearchPath asks clang, which tells only on standard error.
func FindSearchPath(args []string) (SearchPath, error) {
	const empty = "/<syclcheck>/empty.cpp"
	report, err := captureStderr(func() error {
		unit, err := Parse(Input{File: empty, Args: append(slices.Clone(args), "-v"), Overlay: map[string]string{empty: ""}})
		if err == nil {
			unit.Close()
		}
		return err
	})
	if err != nil {
		return SearchPath{}, err
	}
	var path SearchPath
	listing := false
	for line := range strings.SplitSeq(report, "\n") {
		if dir, ok := strings.CutPrefix(line, "Selected GCC installation: "); ok {
			path.GCC = dir
		} else if dir, ok := strings.CutPrefix(line, `ignoring nonexistent directory "`); ok {
			path.Dirs = append(path.Dirs, strings.TrimSuffix(dir, `"`))
		} else if strings.HasSuffix(line, "search starts here:") {
			listing = true
		} else if line == "End of search list." {
			return path, nil
		} else if listing {
			path.Dirs = append(path.Dirs, strings.TrimPrefix(line, " "))
		}
	}
	return path, errors.New("libclang did not list its include folders")
}

func captureStderr(run func() error) (string, error) {
	fd, err := unix.MemfdCreate("stderr", unix.MFD_CLOEXEC)
	if err != nil {
		return "", err
	}
	captured := os.NewFile(uintptr(fd), "stderr")
	defer captured.Close()
	original, err := unix.Dup(unix.Stderr)
	if err != nil {
		return "", err
	}
	defer unix.Close(original)
	if err := unix.Dup3(fd, unix.Stderr, 0); err != nil {
		return "", err
	}
	if err := errors.Join(run(), unix.Dup3(original, unix.Stderr, 0)); err != nil {
		return "", err
	}
	const most = 1 << 30
	text, err := io.ReadAll(io.NewSectionReader(captured, 0, most))
	return string(text), err
}
