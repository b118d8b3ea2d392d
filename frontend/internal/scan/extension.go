package scan

import (
	"bytes"
	"slices"
)

// MentionsExtension reports whether a text has the word "ext" or "khr", or one
// that starts as "ext_oneapi" does. Code cannot use an extension without one.
func MentionsExtension(text []byte) bool {
	for _, stem := range []string{"ext", "khr"} {
		for at := 0; ; {
			found := bytes.Index(text[at:], []byte(stem))
			if found < 0 {
				break
			}
			start := at + found
			at = start + len(stem)
			starts := start == 0 || !isWordRune(rune(text[start-1]))
			if starts && (at == len(text) || text[at] == '_' || !isWordRune(rune(text[at]))) {
				return true
			}
		}
	}
	return false
}

// MayUseExtensions is false only if neither the files nor any that they may
// include, other than standard headers and sycl.hpp, mention an extension.
func (t *Tree) MayUseExtensions(files []string, p Path) bool {
	seen := map[string]bool{}
	var mayUse func(path string) bool
	mayUse = func(path string) bool {
		if seen[path] {
			return false
		}
		seen[path] = true
		f := t.file(path)
		return f == nil || f.extended || slices.ContainsFunc(f.includes, func(inc include) bool {
			name, _, ok := inc.Header()
			found := t.resolve(inc.Directive, path, p, !isStandard(name) && !isUmbrella(name))
			return !ok || slices.ContainsFunc(found, mayUse)
		})
	}
	return slices.ContainsFunc(files, mayUse)
}
