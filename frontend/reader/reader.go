// Package reader reads a source file's device code with libclang, and caches
// the facts. Structs here may gain fields: build them with keyed literals.
//
// Read loads libclang into the process, parses one file at a time, and dies if
// libclang crashes. The syclcheck command calls it in worker processes.
package reader

import (
	"errors"
	"slices"
	"sync"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
	"github.com/syclcheck/syclcheck/frontend/source"
)

// Reader serves one run: it takes the headers that it has seen not to change.
// It is safe for concurrent use.
type Reader struct {
	store     *cache.Store // nil without a cache
	finder    toolchain.Finder
	tree      scan.Tree
	libraries sync.Map // a choice of libclang to a func() (library, error)
}

// New returns a Reader with its cache in a folder, or with none if that is "".
func New(cacheDir string) *Reader {
	r := &Reader{finder: toolchain.NewFinder()}
	if cacheDir != "" {
		r.store = cache.Open(cacheDir)
	}
	return r
}

// Request names a file and the tools to read it with.
type Request struct {
	Command compdb.Command
	// SYCL is "builtin", a folder, or "auto", which is the default.
	SYCL string
	// Libclang is the library's path. The default is the newest one found.
	Libclang string
	// Shared is how much to precompile, and is set by Share. With 0, that is all
	// the includes that the file starts with; with -1, those that lead to SYCL.
	Shared int
	// ListFiles asks for Result.Files.
	ListFiles bool
	// Snapshot gives the text of files. Requests with the same one share the work
	// of looking at headers. The default is a new snapshot of the disk.
	Snapshot *source.Snapshot
}

// Result is what was read.
type Result struct {
	Unit *frontend.Unit
	// UsesSYCL is false if the file has no SYCL header and no device code.
	UsesSYCL bool
	// Files lists every file that the facts depend on.
	Files []string
}

// Observer follows the reading of a file. Either function may be nil.
type Observer struct {
	// Discover hears which tools and cache entries are chosen or passed over.
	Discover func(message string)
	// Stage hears that a stage begins, and returns what to call when it ends.
	Stage func(name string) (done func())
}

func (o Observer) stage(name string) (done func()) {
	if o.Stage == nil {
		return func() {}
	}
	return o.Stage(name)
}

// MayUseSYCL is false if the command's file surely includes no SYCL header.
// It costs far less than parsing.
func (r *Reader) MayUseSYCL(cmd compdb.Command) bool {
	files := append([]string{cmd.File}, cmd.ForcedIncludes...)
	return cmd.Language == compdb.CXX && r.tree.MayUseSYCL(files, searchPath(cmd))
}

func searchPath(cmd compdb.Command) scan.Path {
	return scan.Path{Quote: cmd.QuoteDirs, User: toolchain.SearchDirs(cmd), System: toolchain.SystemDirs()}
}

// Lookup finds the tools for a request, and gives its result if the cache has
// it, or else nil. It does not load libclang. Any error is an *Error.
func (r *Reader) Lookup(req Request, o Observer) (*Result, error) {
	j, err := r.prepare(req, o)
	if err != nil || r.store == nil {
		return nil, asError(err)
	}
	defer o.stage("cache")()
	result, err := j.load()
	if o.Discover != nil && err != nil {
		o.Discover("cache: miss: " + err.Error())
	} else if o.Discover != nil {
		o.Discover("cache: hit")
	}
	return result, nil
}

// libclangInUse guards the library, which is process-wide.
var libclangInUse sync.Mutex

// Read parses the file, and stores the result for Lookup. Any error is an *Error.
func (r *Reader) Read(req Request, o Observer) (*Result, error) {
	j, err := r.prepare(req, Observer{})
	if err != nil {
		return nil, asError(err)
	}
	libclangInUse.Lock()
	defer libclangInUse.Unlock()
	j.Observer = o
	result, err := j.read()
	return result, asError(err)
}

// Libclang loads a library, as Request.Libclang names it, and describes it.
// Any error is an *Error.
func (r *Reader) Libclang(choice string, o Observer) (path, version string, err error) {
	lib, err := r.library(choice, o)
	if err != nil {
		return "", "", asError(err)
	}
	libclangInUse.Lock()
	defer libclangInUse.Unlock()
	version, _, err = lib.load()
	return lib.path, version, asError(err)
}

// CacheUsage counts the cached files and precompiled headers, and their bytes.
func (r *Reader) CacheUsage() (files, headers int, size int64) {
	if r.store == nil {
		return 0, 0, 0
	}
	counts, size := r.store.Usage()
	return counts[cache.Facts], counts[cache.Headers], size
}

// TrimCache evicts what was unused for longest until the cache has at most so
// many bytes. With 0 it removes everything, or says why it cannot.
func (r *Reader) TrimCache(limit int64) error {
	if r.store == nil {
		return nil
	}
	if limit == 0 {
		return r.store.Clean()
	}
	r.store.Trim(limit)
	return nil
}

// Error says why a file could not be read.
type Error struct {
	Problems []Problem
	// Remedy says what to do, when that is known.
	Remedy string
	// NotSYCL is set if the file has faults, but surely no SYCL header.
	NotSYCL bool
}

// Problem is one cause of an Error.
type Problem struct {
	// Place has no File when the problem has no place.
	Place   frontend.Place
	Message string
}

// Error gives the first problem.
func (e *Error) Error() string {
	first := append(slices.Clone(e.Problems), Problem{Message: "the file could not be read"})[0]
	if first.Place.File == "" {
		return first.Message
	}
	return first.Place.String() + ": " + first.Message
}

func failure(message, remedy string) *Error {
	return &Error{Problems: []Problem{{Message: message}}, Remedy: remedy}
}

func asError(err error) error {
	var known *Error
	var missing *toolchain.Missing
	switch {
	case err == nil || errors.As(err, &known):
		return err
	case errors.As(err, &missing):
		return failure(missing.What, missing.Remedy)
	}
	return failure(err.Error(), "")
}
