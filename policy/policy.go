// Package policy reads syclcheck.toml, and says what is in force for a file
// once its overrides and the command line are taken into account.
package policy

import (
	"path/filepath"
	"slices"

	"github.com/syclcheck/syclcheck/dialect"
)

const (
	fromDefault = "default"
	// none lets an override or a flag take back a preset or a target.
	none = "none"
)

// Policy is a loaded policy file, or the defaults. It never changes, and is
// safe for concurrent use.
type Policy struct {
	path   string
	places places
	folder *folder

	sycl, libclang, baseline Setting

	top       layer
	overrides []override
	flags     layer

	exclude, libraries []string
	// libraryFolders come from the command line, and are not patterns.
	libraryFolders []Setting

	targets  map[string]targetTable
	compiler compilerTable
	spec     dialect.Spec
	// tableGen is the flag that chose the ODS file, if one did.
	tableGen Setting
	table    *dialect.Table // nil for the built-in one
}

// A layer holds the settings that can differ from file to file. One with an
// empty Value leaves the setting to the layers below.
type layer struct {
	allowUndefined, preset Setting

	targets []Setting
	allow   []Entry
	rules   map[string]Setting
}

type override struct {
	layer
	paths []string
}

// Setting is a value, and where it came from in words.
type Setting struct {
	Value, Origin string
}

// or returns s if it was given, and otherwise the fallback.
func (s Setting) or(fallback Setting) Setting {
	if s.Value == "" {
		return fallback
	}
	return s
}

// Flags are the settings of the command line and the environment. A nil
// pointer or an empty Value means that one was not given.
type Flags struct {
	AllowUndefined                   *bool
	SYCL, Libclang, Target, Baseline Setting
	// DialectTD replaces the policy's ODS file. Only Open applies it, since reading
	// the file may fail.
	DialectTD Setting
	// Repeated is a pointer so that Flags can be compared.
	Repeated *RepeatedFlags
}

// RepeatedFlags are the flags that may be given more than once.
type RepeatedFlags struct {
	// Targets are devices that must each hold, as Flags.Target must.
	Targets []Setting
	// Libraries are folders to add to the policy's libraries.
	Libraries []Setting
	// DialectIncludes are searched for what an ODS file includes, before the policy's
	// folders. Only Open applies them.
	DialectIncludes []string
}

func (f Flags) repeated() RepeatedFlags {
	if f.Repeated == nil {
		return RepeatedFlags{}
	}
	return *f.Repeated
}

// Entry is one pattern of an allow list, and its place. File is absolute.
type Entry struct {
	Pattern string `json:"pattern"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
}

// Default returns the policy of a project that has no policy file.
func Default() *Policy {
	return &Policy{}
}

// With returns a copy of p in which the flags beat the file and its overrides.
func (p *Policy) With(f Flags) *Policy {
	q := *p
	q.sycl, q.libclang, q.baseline = f.SYCL.or(p.sycl), f.Libclang.or(p.libclang), f.Baseline.or(p.baseline)
	if targets := given(append([]Setting{f.Target}, f.repeated().Targets...)); len(targets) > 0 {
		q.flags.targets = targets
	}
	q.libraryFolders = slices.Clone(p.libraryFolders)
	for _, library := range given(f.repeated().Libraries) {
		if absolute, err := filepath.Abs(library.Value); err == nil {
			library.Value = absolute
		}
		q.libraryFolders = append(q.libraryFolders, library)
	}
	q.flags.allowUndefined = boolSetting(f.AllowUndefined, "--"+allowUndefinedKey).or(p.flags.allowUndefined)
	return &q
}

func given(settings []Setting) []Setting {
	return slices.DeleteFunc(slices.Clone(settings), func(s Setting) bool { return s.Value == "" })
}

// Path is the absolute path of the policy file, or "" if there is none.
func (p *Policy) Path() string { return p.path }

// SYCL chooses the SYCL headers: "auto", which is the default, "builtin" or a
// folder.
func (p *Policy) SYCL() Setting { return p.sycl.or(Setting{"auto", fromDefault}) }

// Libclang is the library to load. An empty Value means the newest one found.
func (p *Policy) Libclang() Setting { return p.libclang.or(Setting{Origin: fromDefault}) }

// Baseline is the file of accepted findings. An empty Value means none.
func (p *Policy) Baseline() Setting { return p.baseline.or(Setting{Origin: fromDefault}) }

// Dialect is the built-in table, as the policy extends or replaces it.
func (p *Policy) Dialect() *dialect.Table {
	if p.table == nil {
		return dialect.Builtin()
	}
	return p.table
}

// CompilerAdd lists the arguments to add to each compile command.
func (p *Policy) CompilerAdd() []string { return slices.Clone(p.compiler.Add) }

// CompilerRemove lists patterns of the arguments to take out of each compile
// command. In them, * also matches a slash.
func (p *Policy) CompilerRemove() []string { return slices.Clone(p.compiler.Remove) }

// AllowEntries lists the entries of every allow list, those of overrides too.
func (p *Policy) AllowEntries() []Entry {
	entries := slices.Clone(p.top.allow)
	for _, o := range p.overrides {
		entries = append(entries, o.allow...)
	}
	return entries
}

// Excludes reports whether the exclude list covers the file.
func (p *Policy) Excludes(absFile string) bool {
	return p.folder.matches(p.exclude, absFile)
}

// Libraries lists the patterns of the libraries key, and then the folders that
// the flags add.
func (p *Policy) Libraries() []string {
	all := slices.Clone(p.libraries)
	for _, library := range p.libraryFolders {
		all = append(all, library.Value)
	}
	return all
}

// InLibrary reports whether the file is in one of the libraries, whose faults are
// reported at the user's call.
func (p *Policy) InLibrary(absFile string) bool {
	return p.folder.matches(p.libraries, absFile) ||
		slices.ContainsFunc(p.libraryFolders, func(library Setting) bool { return holds(library.Value, absFile) })
}
