package scan

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/syclcheck/syclcheck/frontend/source"
)

// search follows includes under every condition, looking for something.
type search struct {
	*Tree
	path Path
	// headers is shared by the searches that have the same path.
	headers *sync.Map // path to *header
	seen    map[*file]bool
	// wantsSYCL seeks SYCL headers by name. isFile says whether a file is what is sought.
	wantsSYCL bool
	isFile    func(path string, f *file) bool
	// passesMacros takes an include that a macro names to lead nowhere.
	passesMacros bool
	// lacksHeader is set once an include has led to a missing header.
	lacksHeader bool
}

// header is a file as one Path sees it. Its file is nil if there is none.
type header struct {
	*file
	path    string
	resolve sync.Once
	// targets follows includes.
	targets []targets
}

// targets is where an include leads.
type targets struct {
	headers []*header
	// isAnything holds for a macro or a named module, isSYCL for the name of a SYCL header,
	// and isCompilers for a name in the compiler's own folders.
	isAnything, isSYCL, isCompilers bool
}

func (t *Tree) newSearch(p Path) *search {
	key := strings.Join(slices.Concat(p.Quote, []string{""}, p.User, []string{""}, p.System), "\x00")
	headers, _ := t.headers.LoadOrStore(key, &sync.Map{})
	return &search{Tree: t, path: p, headers: headers.(*sync.Map), seen: map[*file]bool{}, isFile: func(string, *file) bool { return false }}
}

func (s *search) header(path string) *header {
	path = identity(path)
	known, ok := s.headers.Load(path)
	if !ok {
		known, _ = s.headers.LoadOrStore(path, &header{file: s.file(path), path: path})
	}
	return known.(*header)
}

func (s *search) targets(inc include, from string) targets {
	name, _, named := inc.Header()
	if !named {
		return targets{isAnything: !inc.importsStd(), isCompilers: inc.importsStd()}
	}
	t := targets{isSYCL: IsSYCLHeader(name), isCompilers: isCompilers(name)}
	for _, path := range s.resolve(inc.Directive, from, s.path, !isStandard(name)) {
		t.headers = append(t.headers, s.header(path))
	}
	return t
}

func (s *search) targetsOf(h *header) []targets {
	h.resolve.Do(func() {
		for _, inc := range h.includes {
			h.targets = append(h.targets, s.targets(inc, h.path))
		}
	})
	return h.targets
}

func (s *search) inFile(h *header) bool {
	if h.file == nil {
		return true
	}
	if s.seen[h.file] {
		return false
	}
	if s.seen[h.file] = true; s.isFile(h.path, h.file) {
		return true
	}
	for i, t := range s.targetsOf(h) {
		if s.follow(h.includes[i], h.path, t) {
			return true
		}
	}
	return false
}

func (s *search) inInclude(inc include, from string) bool {
	return s.follow(inc, from, s.targets(inc, from))
}

func (s *search) follow(inc include, from string, t targets) bool {
	s.lacksHeader = s.lacksHeader || s.isMissing(inc, from, t)
	return t.isAnything && !s.passesMacros || t.isSYCL && s.wantsSYCL || slices.ContainsFunc(t.headers, s.inFile)
}

// inCommand searches a source and its forced includes.
func (s *search) inCommand(source string, forced []string) bool {
	return slices.ContainsFunc(forced, func(name string) bool { return s.inInclude(include{Directive: forcedInclude(name)}, commandLine) }) ||
		s.inFile(s.header(source))
}

// commandLine stands for the file that has the forced includes. Nothing is beside it.
const commandLine = "/<command line>/"

func forcedInclude(name string) Directive { return Directive{Name: "include", Rest: `"` + name + `"`} }

func (t *Tree) searchForSYCL(p Path) *search {
	s := t.newSearch(p)
	s.wantsSYCL, s.isFile = true, func(_ string, f *file) bool { return f.suspect }
	return s
}

// MayIncludeUmbrella reports whether some choice of macros lets a source name sycl.hpp.
func (t *Tree) MayIncludeUmbrella(start Start) bool {
	s := t.newSearch(start.Path)
	s.passesMacros, s.isFile = true, func(path string, _ *file) bool { return strings.HasSuffix(path, "/sycl/sycl.hpp") }
	return s.inCommand(start.File.Path, start.Forced)
}

// MayAskForDevice guesses whether a source, or a header other than SYCL's, reads otherwise on the host.
func (t *Tree) MayAskForDevice(source string, forced []string, p Path) bool {
	s := t.newSearch(p)
	s.passesMacros, s.isFile = true, func(path string, f *file) bool { return f.asksForDevice && !strings.Contains(path, "/include/sycl/") }
	return s.inCommand(source, forced)
}

// Command is what the scanner needs of a compile command.
type Command struct {
	Source string
	// Forced are the files that are read first, and MacroArgs the -D and -U arguments.
	Forced, MacroArgs []string
	Path              Path
	// OtherPredefines is set if a flag changes which system or compiler the macros tell of.
	OtherPredefines bool
}

// Use is what a source may have to do with SYCL. A greater one is more.
type Use int

// The uses.
const (
	// NoSYCL is certain.
	NoSYCL Use = iota
	// LacksHeader means that the files which exist have no SYCL, but that the command may
	// include one that does not exist.
	LacksHeader
	// MayUseSYCL means that some choice of macros may reach a SYCL header or define device code.
	MayUseSYCL
)

// UseOfSYCL searches a command's files. Conditions only ever excuse a missing header.
func (t *Tree) UseOfSYCL(c Command) Use {
	switch s := t.searchForSYCL(c.Path); {
	case s.inCommand(c.Source, c.Forced):
		return MayUseSYCL
	case s.lacksHeader && (c.OtherPredefines || s.mayLackHeader(c)):
		return LacksHeader
	}
	return NoSYCL
}

func (t *Tree) searchForHeader(header string, p Path) *search {
	wanted, _ := os.Stat(header)
	s := t.newSearch(p)
	s.isFile = func(path string, _ *file) bool {
		info, err := os.Stat(path)
		return path == filepath.Clean(header) || err == nil && os.SameFile(info, wanted)
	}
	return s
}

// MayInclude is false only if no choice of macros lets a source, with its forced
// includes, reach a header.
func (t *Tree) MayInclude(source string, forced []string, header string, p Path) bool {
	return t.searchForHeader(header, p).inCommand(source, forced)
}

// Candidates lists each path at which a source's includes are looked for, under any
// condition, whether a file is there or not. It leaves out the compiler's folders.
func Candidates(snapshot *source.Snapshot, file string, forced []string, p Path) []string {
	t, seen := NewTree(snapshot), map[string]bool{}
	queue := []string{file}
	for _, name := range forced {
		queue = append(queue, t.resolve(forcedInclude(name), commandLine, p, false)...)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		path := identity(queue[0])
		if seen[path] || t.file(path) == nil {
			continue
		}
		seen[path] = true
		for _, inc := range t.file(path).includes {
			if _, _, named := inc.Header(); named {
				queue = append(queue, t.resolve(inc.Directive, path, p, false)...)
			}
		}
	}
	var paths []string
	for path := range t.files.Range {
		paths = append(paths, path.(string))
	}
	return paths
}

// MayHideSYCL reports whether a file marks device code, or imports a module,
// whose headers clang would not list.
func (t *Tree) MayHideSYCL(path string) bool {
	f := t.file(path)
	return f != nil && (f.suspect || slices.ContainsFunc(f.includes, func(inc include) bool {
		name, _, _ := inc.Header()
		return inc.Name == moduleImport && !inc.importsStd() && !isStandard(name)
	}))
}

func (d Directive) importsStd() bool {
	return d.Name == moduleImport && (d.Rest == "std" || d.Rest == "std.compat")
}
