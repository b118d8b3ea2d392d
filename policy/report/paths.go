package report

import (
	"os"
	"path/filepath"
	"strings"
)

// absolute resolves a path against a folder. No path stays no path.
func absolute(folder, path string) string {
	switch {
	case path == "":
		return ""
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// workingFolder is "." once the folder has been removed, which leaves
// relative paths as they are.
func workingFolder() string {
	folder, err := os.Getwd()
	if err != nil {
		return "."
	}
	return folder
}

// displayPath spells a path as reports do: relative when it is under the
// working folder, and otherwise absolute.
func displayPath(path string) string {
	folder := workingFolder()
	path = absolute(folder, path)
	if relative, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

// portablePath spells an absolute file so that it stays right when the
// checkout that holds folder moves, or is reached through a symbolic link.
func portablePath(folder, file string) string {
	if relative, err := filepath.Rel(folder, file); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	realFolder, realFile := resolveLinks(folder), resolveLinks(file)
	relative, err := filepath.Rel(realFolder, realFile)
	if err != nil || topFolder(realFolder) != topFolder(realFile) {
		return file // An installed header does not move with the checkout.
	}
	return relative
}

// resolveLinks follows the symbolic links in as much of path as exists.
func resolveLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolveLinks(parent), filepath.Base(path))
	}
	return path
}

func topFolder(path string) string {
	top, _, _ := strings.Cut(strings.TrimPrefix(filepath.ToSlash(path), "/"), "/")
	return top
}
