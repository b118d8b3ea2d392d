package scan

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Tree reads each file once, for any number of commands. It is safe for
// concurrent use.
type Tree struct {
	files sync.Map // path to *file, nil if there is none
}

// file is what is kept of a header.
type file struct {
	// leading are the directives before any code, without an include guard.
	leading []Directive
	// onlyDirectives is set when there is no code at all.
	onlyDirectives bool
	includes       []include
	// suspect is set if it may define device code, or is UTF-16 and cannot be scanned.
	suspect bool
	// extended is set if it may name a vendor's extension.
	extended bool
}

type include struct {
	Directive
	conditional bool
}

func (t *Tree) file(path string) *file {
	if known, ok := t.files.Load(path); ok {
		return known.(*file)
	}
	var f *file
	// Reading a pipe or a device might never end.
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if text, err := os.ReadFile(path); err == nil {
			f = newFile(text)
		}
	}
	t.files.Store(path, f)
	return f
}

func newFile(text []byte) *file {
	f := &file{suspect: bytes.Contains(text, []byte("SYCL_EXTERNAL")) || bytes.IndexByte(text, 0) >= 0}
	f.extended = MentionsExtension(text)
	// A last directive tells whether any code comes after the real ones.
	all := Directives(append(text[:len(text):len(text)], "\n#"...))
	if n := len(all); n > 0 && all[n-1].Start >= len(text) {
		f.onlyDirectives, all = !all[n-1].AfterCode, all[:n-1]
	}
	depth := 0
	for _, d := range withoutGuard(all) {
		if d.IsInclude() {
			f.includes = append(f.includes, include{d, depth > 0})
		}
		if !d.AfterCode {
			f.leading = append(f.leading, d)
		}
		depth += d.nesting()
	}
	return f
}

func withoutGuard(all []Directive) []Directive {
	all = slices.DeleteFunc(all, func(d Directive) bool { return d.Name == "pragma" && d.Rest == "once" })
	if len(all) < 3 || all[0].Name != "ifndef" || all[0].AfterCode || all[1].Name != "define" ||
		strings.TrimSuffix(all[1].Rest, " 1") != all[0].Rest {
		return all
	}
	depth := 0
	for i, d := range all {
		if depth += d.nesting(); depth == 0 && i < len(all)-1 || depth == 1 && strings.HasPrefix(d.Name, "el") {
			return all
		}
	}
	return all[2 : len(all)-1]
}

// Path is where one command looks for headers.
type Path struct {
	// Quote and User are the command's folders; System are the compiler's.
	Quote, User, System []string
}

// resolve finds the files that an include may mean: one, or for include_next all.
func (t *Tree) resolve(d Directive, from string, p Path, system bool) []string {
	name, quoted, _ := d.Header()
	var dirs []string
	if filepath.IsAbs(name) {
		dirs = []string{"/"}
	} else if quoted {
		dirs = append([]string{filepath.Dir(from)}, p.Quote...)
	}
	if dirs = append(dirs, p.User...); system {
		dirs = append(dirs, p.System...)
	}
	var found []string
	for _, dir := range dirs {
		if path := join(dir, name); t.file(path) != nil {
			if found = append(found, path); d.Name != "include_next" {
				break
			}
		}
	}
	return found
}

// join leaves ".." to the file system, since the folder may be a link.
func join(dir, name string) string {
	if path := dir + "/" + name; strings.Contains(name, "../") {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
	}
	return filepath.Join(dir, name)
}

// MayUseSYCL is false only if no choice of macros lets the files include a SYCL
// header or define a SYCL_EXTERNAL function.
func (t *Tree) MayUseSYCL(files []string, p Path) bool {
	seen := map[string]bool{}
	return slices.ContainsFunc(files, func(path string) bool { return t.mayReach(path, p, true, seen) })
}

func (t *Tree) mayReach(path string, p Path, certain bool, seen map[string]bool) bool {
	if wasCertain, visited := seen[path]; visited && (wasCertain || !certain) {
		return false
	}
	seen[path] = certain
	f := t.file(path)
	return f == nil || f.suspect || slices.ContainsFunc(f.includes, func(inc include) bool {
		return t.mayInclude(inc.Directive, path, p, certain && !inc.conditional, seen)
	})
}

func (t *Tree) mayInclude(d Directive, from string, p Path, certain bool, seen map[string]bool) bool {
	name, _, ok := d.Header()
	if !ok || IsSYCLHeader(name) {
		return true
	}
	found := t.resolve(d, from, p, !isStandard(name))
	if len(found) == 0 {
		// A header that is surely needed, but is not there, could hold anything.
		return certain && !isStandard(name) && !isCompilers(name)
	}
	return slices.ContainsFunc(found, func(path string) bool { return t.mayReach(path, p, certain, seen) })
}

// isCompilers holds for headers in the compiler's own folders, which a Path lacks.
func isCompilers(name string) bool {
	return !strings.Contains(name, ".") || strings.HasSuffix(name, "intrin.h") || strings.HasPrefix(name, "bits/") ||
		strings.HasPrefix(name, "ext/") || slices.Contains([]string{"omp.h", "cxxabi.h", "cpuid.h", "arm_neon.h"}, name)
}
