package policy

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
)

const unbalancedGlob = "a bracket or brace is empty or has no partner"

// A folder matches files against the path patterns of a policy stored in it.
type folder struct {
	path string
	// cache maps a file to its spellings, which take system calls to find.
	cache sync.Map
}

// matches reports whether a pattern names the file, or a folder that holds it.
func (f *folder) matches(patterns []string, file string) bool {
	if len(patterns) == 0 || file == "" {
		return false
	}
	for _, spelling := range f.spellings(file) {
		if slices.ContainsFunc(patterns, func(pattern string) bool { return matchPath(pattern, spelling) }) {
			return true
		}
	}
	return false
}

// spellings lists the absolute and relative names of a file, with and without
// symbolic links: a build and a shell often reach one checkout by two paths.
func (f *folder) spellings(file string) []string {
	if cached, ok := f.cache.Load(file); ok {
		return cached.([]string)
	}
	var names []string
	for _, target := range slices.Compact([]string{filepath.Clean(file), resolveLinks(file)}) {
		names = append(names, filepath.ToSlash(target))
		for _, base := range slices.Compact([]string{f.path, resolveLinks(f.path)}) {
			if relative, err := filepath.Rel(base, target); err == nil {
				names = append(names, filepath.ToSlash(relative))
			}
		}
	}
	f.cache.Store(file, names)
	return names
}

func matchPath(pattern, name string) bool {
	pattern = path.Clean(pattern)
	// Only a pattern that starts with "/" or ".." reaches outside the policy's
	// folder: "**/include/**" must not swallow /usr/include.
	if path.IsAbs(pattern) != path.IsAbs(name) || stepsUp(pattern) != stepsUp(name) {
		return false
	}
	return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(path.Join(pattern, "**"), name)
}

// holds reports whether a file is in or below a folder, by either's real path too.
func holds(folder, file string) bool {
	inside := func(folder, file string) bool {
		relative, err := filepath.Rel(folder, file)
		return err == nil && filepath.IsLocal(relative)
	}
	return file != "" && (inside(folder, file) || inside(resolveLinks(folder), resolveLinks(file)))
}

// stepsUp counts the ".." that a clean path starts with.
func stepsUp(name string) int {
	steps := 0
	for part := range strings.SplitSeq(name, "/") {
		if part != ".." {
			break
		}
		steps++
	}
	return steps
}

// resolveLinks follows the symbolic links in as much of a path as exists.
func resolveLinks(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if parent := filepath.Dir(name); parent != name {
		return filepath.Join(resolveLinks(parent), filepath.Base(name))
	}
	return name
}

// pathPatternProblem says what is wrong with a pattern, or returns "".
func pathPatternProblem(pattern string) string {
	switch {
	case pattern == "":
		return "it is empty"
	case strings.HasPrefix(pattern, "!"):
		return `a pattern cannot be negated with "!"`
	case strings.Contains(pattern, `\`):
		return `separate folders with "/", and write a special character in brackets, as "[*]"`
	case !doublestar.ValidatePattern(path.Clean(pattern)):
		return unbalancedGlob
	}
	return ""
}
