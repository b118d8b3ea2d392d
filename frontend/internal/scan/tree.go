package scan

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/syclcheck/syclcheck/frontend/source"
)

// Tree scans each file of a snapshot once, for any number of commands. It is
// safe for concurrent use.
type Tree struct {
	snapshot *source.Snapshot
	files    sync.Map // path to *file, which is nil if there is none
	entered  sync.Map // path to *enteredHeader
	// headers and libraries hold what depends on a search path too.
	headers, libraries sync.Map
	macroIndex         macroIndex
}

// NewTree reads nothing yet.
func NewTree(snapshot *source.Snapshot) *Tree {
	return &Tree{snapshot: snapshot, macroIndex: macroIndex{byName: map[string][]definition{}}}
}

// file is what is kept of a source or header.
type file struct {
	// directives lacks the include guard, and leading are those before any code.
	directives, leading []Directive
	// guard is the macro of the include guard, and once is set by "#pragma once".
	guard            string
	once, popsMacros bool
	indexed          sync.Once
	// onlyDirectives is set when there is no code at all.
	onlyDirectives bool
	// includes has the module imports too.
	includes []include
	// suspect is set if it may define device code, or cannot be scanned: it is UTF-16,
	// or makes one header's name stand for another.
	suspect bool
	// asksForDevice is set if it mentions the macro of the device passes.
	asksForDevice bool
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
	if read, err := t.snapshot.Read(path); err == nil {
		f = newFile(read.Text)
	}
	known, _ := t.files.LoadOrStore(path, f)
	return known.(*file)
}

func newFile(text []byte) *file {
	f := &file{suspect: MarksDeviceCode(text) || bytes.IndexByte(text, 0) >= 0 || aliasesIncludes(text)}
	f.asksForDevice = bytes.Contains(text, []byte("__SYCL_DEVICE_ONLY__"))
	// A last directive tells whether any code comes after the real ones.
	all := Directives(append(text[:len(text):len(text)], "\n#"...))
	if n := len(all); n > 0 && all[n-1].Start >= len(text) {
		f.onlyDirectives, all = !all[n-1].AfterCode, all[:n-1]
	}
	f.once, f.popsMacros = len(all) > 0 && isOnce(all[0]), bytes.Contains(text, []byte(popMacro))
	f.directives, f.guard = withoutGuard(all)
	depth := 0
	for i, d := range f.directives {
		if depth += d.nesting(); d.IsInclude() || d.Name == moduleImport {
			f.includes = append(f.includes, include{d, depth > 0})
		}
		if !d.AfterCode {
			f.leading = f.directives[:i+1]
		}
	}
	return f
}

func isOnce(d Directive) bool { return d.Name == "pragma" && d.Rest == "once" }

// withoutGuard removes "#pragma once" and an include guard, whose macro it gives.
func withoutGuard(all []Directive) (rest []Directive, guard string) {
	all = slices.DeleteFunc(all, isOnce)
	if len(all) < 3 || all[0].Name != "ifndef" || all[0].AfterCode || all[1].Name != "define" ||
		strings.TrimSuffix(all[1].Rest, " 1") != all[0].Rest {
		return all, ""
	}
	depth := 0
	for i, d := range all {
		if depth += d.nesting(); depth == 0 && i < len(all)-1 || depth == 1 && strings.HasPrefix(d.Name, "el") {
			return all, ""
		}
	}
	return all[2 : len(all)-1], all[0].Rest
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
		dirs = []string{""}
	} else if quoted {
		dirs = append([]string{Folder(from)}, p.Quote...)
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

// Folder is filepath.Dir, but keeps each "..", since what precedes it may be a link.
func Folder(path string) string { return path[:max(strings.LastIndex(path, "/"), 0)] }

// join spells a path as clang does.
func join(dir, name string) string {
	if dir == "" && filepath.IsAbs(name) {
		return name
	}
	return dir + "/" + name
}

// identity is the same for all the spellings of a path that includes can make.
// Without it, headers that include each other through ".." would never end.
func identity(path string) string {
	if strings.Contains(path, "/../") {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
	}
	return filepath.Clean(path)
}

func isUnder(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return strings.HasPrefix(path, dir+"/") })
}
