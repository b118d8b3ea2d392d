package reader

import (
	"debug/elf"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/headers"
	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/extract"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/pch"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
	"github.com/syclcheck/syclcheck/frontend/source"
)

// job is a request with its tools found and its source read.
type job struct {
	*Reader
	*view
	Request
	Observer
	headers *toolchain.Headers
	lib     library
	args    []string
	// release and resourceDir are known once libclang is loaded.
	release     int
	resourceDir string
	// file is held, so that the facts and their key are of the same text.
	file *source.File
	// setup identifies all but the files that bears on a parse.
	setup cache.Key
	// key names the result.
	key cache.Key
	// allStandardHeaders is set for the second reading with the built-in headers.
	allStandardHeaders bool
	// withCompilersMacros is set if that reading also has the macros of the command's compiler.
	withCompilersMacros bool
}

func (r *Reader) prepare(req Request, o Observer) (*job, error) {
	j := &job{Reader: r, view: r.viewOf(req.Snapshot), Request: req, Observer: o}
	var err error
	if j.file, err = j.readSource(req.Command.File); err != nil {
		return nil, err
	}
	if j.lib, err = r.library(req.Libclang, o); err != nil {
		return nil, err
	}
	finder := r.finder
	finder.Log = o.Discover
	if j.headers, err = finder.Headers(req.SYCL, req.Command); err != nil {
		return nil, err
	}
	j.setArguments()
	if cmd := req.Command; r.store != nil {
		j.key = cache.NewKey(append([]string{string(j.setup), cmd.File, string(j.file.Text), cmd.FPAccuracy, fmt.Sprint(j.listsDoubleLiterals(), cmd.SYCL, cmd.Driver.Family)}, cmd.ForcedIncludes...)...)
	}
	if o.Discover != nil {
		o.Discover("arguments: " + strings.Join(j.args, " "))
	}
	return j, nil
}

// setArguments works out args and setup from the command.
func (j *job) setArguments() {
	j.args = j.finder.Arguments(j.headers, j.Command)
	j.args = slices.Concat(j.args, j.finder.StandardLibrary(j.Command, j.lib.path), toolchain.EnvironmentArguments())
	// With a fixed __DATE__ and __TIME__, a stored result is as good as a new one.
	j.args = append(j.args, "-Xclang", "-source-date-epoch", "-Xclang", "0")
	if j.allStandardHeaders {
		j.args = append(j.args, "-D"+headers.AllStandardHeaders)
	}
	if j.withCompilersMacros {
		j.args = append(toolchain.CompilersMacros(j.Command), j.args...)
	}
	if j.store != nil {
		parts := []string{ownBuild(), j.lib.path, j.lib.build, j.headers.Title(), j.headers.Dir, fmt.Sprint(j.Command.Pass.Backend)}
		j.setup = cache.NewKey(slices.Concat(parts, j.args)...)
	}
}

// clangArguments are all that libclang gets, once it is loaded.
func (j *job) clangArguments() []string {
	return slices.Concat(j.args, j.headers.ReleaseArguments(j.release, j.Command.Pass), []string{"-resource-dir", j.resourceDir})
}

func (j *job) readSource(path string) (*source.File, error) {
	file, err := j.snapshot.Read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, failure("no such file", "check the path; if the build generates this file, build it first")
	case errors.Is(err, source.ErrFolder):
		return nil, failure(source.ErrFolder.Error(), "name the files, or pass -p BUILD_DIR to check those of a build")
	case errors.Is(err, source.ErrNotRegular), errors.Is(err, source.ErrTooLarge):
		return nil, errors.Unwrap(err)
	}
	return file, err
}

func (j *job) extractOptions(p *pch.Layer) extract.Options {
	h := j.headers
	opts := extract.Options{
		Headers: frontend.Headers{Name: h.Title(), Dir: h.Dir, HostOnly: h.HostOnly},
		Library: h.OwnDirs(), Entries: h.Entries, Stubs: h.Stubs, FPAccuracy: j.Command.FPAccuracy,
		LongDouble64: slices.Contains(j.Command.Args, toolchain.LongDouble64),
		Text:         func(path string) []byte { return j.text(path, p) },
		Pass:         extract.Pass{Vendor: j.Command.Facts().Vendor, Host: j.Command.Pass.Backend == compdb.Host, ListDoubleLiterals: j.listsDoubleLiterals()},
	}
	opts.Pass.IsAssembly, opts.Pass.Provided = toolchain.VendorCode(j.Command.Pass)
	if h.Implementation == toolchain.Builtin {
		opts.Headers.Dir = ""
	}
	if p != nil {
		opts.PCH = p.PCH
	}
	return opts
}

// text gives a file on disk, a prelude or the text of a layer, or nil.
func (j *job) text(path string, p *pch.Layer) []byte {
	if !strings.HasPrefix(path, toolchain.VirtualDir) {
		return j.snapshot.Text(path)
	}
	text, known := j.headers.VirtualFiles()[path]
	if !known && p != nil {
		text, known = p.Sources[path]
	}
	if !known {
		return nil
	}
	return []byte(text)
}

func (j *job) listsDoubleLiterals() bool { return j.ForFixes && j.Command.Pass.Backend == compdb.Host }

// library is a libclang on disk.
type library struct{ path, build string }

func (r *Reader) library(choice string, o Observer) (library, error) {
	once, _ := r.libraries.LoadOrStore(choice, sync.OnceValues(func() (library, error) {
		finder := r.finder
		finder.Log = o.Discover
		path, err := finder.Libclang(choice)
		return library{path, buildOf(path, ".note.gnu.build-id")}, err
	}))
	return once.(func() (library, error))()
}

func (l library) load() (version, resourceDir string, err error) {
	if err := libclang.Load(l.path); err != nil {
		return "", "", failure(err.Error(), toolchain.LibclangRemedy())
	}
	version = libclang.Version()
	major := releaseOf(version)
	if major < toolchain.OldestLibclang {
		return "", "", failure(fmt.Sprintf("%s is too old: it is %s", l.path, version), toolchain.LibclangRemedy())
	}
	resourceDir, err = toolchain.ResourceDir(l.path, major)
	return version, resourceDir, err
}

// releaseOf gives the major number in libclang's description of itself.
func releaseOf(version string) int {
	_, number, _ := strings.Cut(version, "version")
	return toolchain.FirstNumber(number)
}

var ownBuild = sync.OnceValue(func() string { return buildOf("/proc/self/exe", ".note.go.buildid") })

// buildOf identifies a program or library in a way that survives reinstalling it.
func buildOf(path, note string) string {
	stamp := cache.StampOf(path)
	if file, err := elf.Open(path); err == nil {
		defer file.Close()
		if section := file.Section(note); section != nil {
			if id, err := section.Data(); err == nil {
				return fmt.Sprintf("%d %x", stamp.Size, id)
			}
		}
	}
	return fmt.Sprint(stamp)
}
