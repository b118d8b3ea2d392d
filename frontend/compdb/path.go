package compdb

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// resolve makes path absolute and clean. It keeps symbolic links, except one
// that ".." steps out of: there, cleaning the text alone would name another file.
func resolve(directory, path string) string {
	if !filepath.IsAbs(path) {
		path = directory + "/" + path
	}
	if !strings.Contains(path, "/..") {
		return filepath.Clean(path)
	}
	resolved := "/"
	for element := range strings.SplitSeq(path, "/") {
		if element == ".." && isSymlink(resolved) {
			if target, err := filepath.EvalSymlinks(resolved); err == nil {
				resolved = target
			}
		}
		resolved = filepath.Join(resolved, element)
	}
	return resolved
}

func isSymlink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
