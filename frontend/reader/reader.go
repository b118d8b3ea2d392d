// Package reader reads a source file's device code with libclang, and caches
// the facts. Structs here may gain fields: build them with keyed literals.
//
// Read loads libclang into the process, parses one file at a time, and dies if
// libclang crashes. The syclcheck command calls it in worker processes.
package reader

import (
	"sync"
	"sync/atomic"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
	"github.com/syclcheck/syclcheck/frontend/source"
)

// Reader reads any number of files, in any number of runs. What it has learnt of
// headers lasts only while requests have the same Snapshot. It is safe for
// concurrent use.
type Reader struct {
	store     *cache.Store // nil without a cache
	finder    toolchain.Finder
	libraries sync.Map // a choice of libclang to a func() (library, error)
	latest    atomic.Pointer[view]
}

// view is what has been learnt of one snapshot.
type view struct {
	snapshot *source.Snapshot
	tree     *scan.Tree
	checker  *cache.Checker
}

func (r *Reader) viewOf(snapshot *source.Snapshot) *view {
	if snapshot == nil {
		snapshot = source.New("", nil)
	}
	v := r.latest.Load()
	if v == nil || v.snapshot.ID() != snapshot.ID() {
		v = &view{snapshot, scan.NewTree(snapshot), cache.NewChecker(r.store, snapshot)}
		r.latest.Store(v)
	}
	return v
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
	// OtherPasses are the command as translated for each further pass, for ReadPasses.
	OtherPasses []compdb.Command
	// ForFixes reads what an edit could break too: the host's pass wherever it may differ
	// at all, with its Unit.DoubleLiterals.
	ForFixes bool
	// SYCL is "builtin", a folder, or "auto", which is the default.
	SYCL string
	// Libclang is the library's path. The default is the newest one found.
	Libclang string
	// Shared and Layers say how much to precompile, and are set by Share. With
	// Shared 0, that is all the includes that the file starts with; with -1, those
	// that lead to SYCL.
	Shared int
	Layers []string
	// NoModule is set by Share if too few files could share a module of sycl.hpp.
	NoModule bool
	// ListFiles asks for Result.Files.
	ListFiles bool
	// OmitBodies leaves Unit.Host and each Function.Body nil. They are most of the facts,
	// and of the rules only the launch analysis reads them.
	OmitBodies bool
	// ListClasses makes Read give Result.Classes in place of the device code. Of the
	// templates in inner namespaces, those with the bare names in Sampled get samples.
	ListClasses bool
	Sampled     []string
	// Concurrent is set if another process may be reading one of the passes into the cache, and is worth waiting for.
	Concurrent bool
	// Draft gives up at the compiler errors of a parse with a PCH, without the slow
	// plain parse that confirms them. It changes no result that is not an error.
	Draft bool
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
	// Classes are those of the SYCL headers. Their types are the Unit's.
	Classes []frontend.Class

	// id is Facts.ID, job is what was read, and files gives Files even if they were not asked
	// for. Without the library, it may leave out what only SYCL and standard headers include.
	id    string
	job   *job
	files func(withLibrary bool) []string
}

// Observer follows the reading of a file. Either function may be nil.
type Observer struct {
	// Discover hears which tools and cache entries are chosen or passed over.
	Discover func(message string)
	// Stage hears that a stage begins, and returns what to call when it ends.
	Stage func(name string) (done func())
}

func (o Observer) discover(message string) {
	if o.Discover != nil {
		o.Discover(message)
	}
}

// Begin is Stage, if that is set.
func (o Observer) Begin(name string) (done func()) {
	if o.Stage == nil {
		return func() {}
	}
	return o.Stage(name)
}

// Lookup finds the tools for a request, and gives its result if the cache has
// it, or else nil. It does not load libclang. Any error is an *Error.
func (r *Reader) Lookup(req Request, o Observer) (*Result, error) {
	j, err := r.prepare(req, o)
	if err != nil || r.store == nil {
		return nil, asError(err)
	}
	defer o.Begin("cache")()
	result, err := j.load()
	if err != nil {
		o.discover("cache: miss: " + err.Error())
	} else {
		o.discover("cache: hit")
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
	if req.Concurrent && r.store != nil {
		if unlock, err := r.store.Lock(cache.Facts, j.key); err == nil {
			defer unlock()
		}
		if result, err := j.load(); err == nil {
			return result, nil
		}
	}
	libclangInUse.Lock()
	defer libclangInUse.Unlock()
	j.Observer = o
	read := j.read
	if req.ListClasses {
		read = j.classes
	}
	result, err := read()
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

// ReleaseMemory gives the system what past parses have freed. The next parse is then a little slower.
func ReleaseMemory() { libclang.ReleaseMemory() }
