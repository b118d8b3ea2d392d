package toolchain

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/syclcheck/syclcheck/frontend/compdb"
)

// Headers is an implementation in a folder.
type Headers struct {
	*Implementation
	// Dir is the include folder.
	Dir     string
	Version string
	// releaseMacros are those that its own compiler would define.
	releaseMacros []string
}

// Title is the name with the version.
func (h *Headers) Title() string { return strings.TrimSpace(h.Name + " " + h.Version) }

// Missing is a tool or a set of headers that cannot be found.
type Missing struct{ What, Remedy string }

func (m *Missing) Error() string { return m.What }

// Finder looks for tools, and remembers what each folder holds. It is safe for
// concurrent use.
type Finder struct {
	// Log, if set, is told what was chosen and what was passed over.
	Log func(message string)
	*memory
}

// NewFinder returns a Finder whose copies share what it learns.
func NewFinder() Finder { return Finder{memory: &memory{}} }

type memory struct {
	folders           sync.Map // include folder to *Headers, nil if it has none
	compilers         sync.Map // compiler to *Headers
	installed         sync.Once
	installedHeaders  []*Headers
	standardLibraries sync.Map // a compiler to the arguments for its C++ library
}

const headersRemedy = "pass --sycl DIR with an installation's prefix, or --sycl builtin for the standard interface alone"

// Headers chooses the headers for a command. The choice is "builtin", a folder,
// or "auto": the command's own, then installed ones, then the built-in ones.
func (f Finder) Headers(choice string, cmd compdb.Command) (*Headers, error) {
	h, why, err := f.choose(choice, cmd)
	if err == nil && f.Log != nil {
		f.Log(fmt.Sprintf("headers: %s in %s, %s", h.Title(), h.Dir, why))
	}
	return h, err
}

func (f Finder) choose(choice string, cmd compdb.Command) (h *Headers, why string, err error) {
	builtin := &Headers{Implementation: Builtin, Dir: builtinDir}
	if choice == "builtin" {
		return builtin, "as asked", nil
	}
	if choice != "" && choice != "auto" {
		if h = f.under(choice); h == nil {
			return nil, "", &Missing{fmt.Sprintf("no SYCL headers in %s: it has no sycl/sycl.hpp or include/sycl/sycl.hpp", choice), headersRemedy}
		}
		return h, "as asked", nil
	}
	var unknown *Headers
	for _, dir := range SearchDirs(cmd) {
		if h = f.in(dir); h != nil && h.Implementation != Unknown {
			return h, "from the command's include folders", nil
		} else if unknown == nil {
			unknown = h
		}
	}
	// A project's own sycl.hpp is more often a shim than an implementation.
	suits, guessing := suitable(cmd)
	if h = f.beside(cmd.Compiler); h != nil && (cmd.SYCL || unknown == nil) && (!guessing || suits(h)) {
		return h, "beside the compiler", nil
	}
	if unknown != nil && !guessing {
		return unknown, "from the command's include folders", nil
	}
	named := cmd.SYCL && cmd.Compiler != ""
	if !named || guessing {
		f.installed.Do(f.findInstalled)
		if i := slices.IndexFunc(f.installedHeaders, suits); i >= 0 {
			return f.installedHeaders[i], "installed", nil
		}
	}
	switch {
	case unknown != nil:
		return unknown, "from the command's include folders", nil
	case named:
		return nil, "", &Missing{
			fmt.Sprintf("cannot find the SYCL headers of the compiler '%s'", cmd.Compiler),
			"put the SYCL compiler on PATH, as loading its module does, or " + headersRemedy,
		}
	}
	return builtin, "since no implementation is installed", nil
}

// suitable gives a test of whether an installation could be that of a command. Guessing
// is set if the command asks for SYCL from a wrapper or a compiler that is not known.
func suitable(cmd compdb.Command) (suits func(*Headers) bool, guessing bool) {
	var wanted *Implementation
	family := cmd.Driver.Family
	isAdaptiveCpp := family == "acpp" || strings.HasPrefix(family, "syclcc")
	known := isAdaptiveCpp || cmd.Compiler == "" || slices.Contains([]string{"icpx", "icx", "dpcpp", "clang++", "clang"}, family)
	switch guessing = cmd.SYCL && (cmd.Driver.Wrapped || !known); {
	case guessing && isAdaptiveCpp:
		wanted = adaptiveCpp
	case guessing && cmd.Driver.DPCPP:
		wanted = dpcpp
	}
	return func(h *Headers) bool { return wanted == nil || h.Implementation == wanted }, guessing
}

// SearchDirs lists the folders that the user asks to have searched for <headers>.
func SearchDirs(cmd compdb.Command) []string {
	return slices.Concat(cmd.IncludeDirs, dirsIn(userPathVariable), dirsIn(systemPathVariable))
}

// SystemDirs lists the folders that any compiler searches.
func SystemDirs() []string {
	return []string{"/usr/local/include", "/usr/include/" + multiarch, "/usr/include"}
}

// IsCXXLibrary holds for the headers of the C++ library.
func IsCXXLibrary(path string) bool { return strings.Contains(path, "/include/c++/") }

// IsCompilers holds for the headers of the C++ library and of clang itself.
func IsCompilers(path string) bool {
	return IsCXXLibrary(path) || strings.Contains(path, "/lib/clang/")
}

func (f Finder) findInstalled() {
	type candidate struct{ source, prefix, compiler string }
	for _, c := range []candidate{
		{source: "$CMPLR_ROOT", prefix: os.Getenv("CMPLR_ROOT")},
		{source: "icpx on PATH", compiler: "icpx"},
		{source: "acpp on PATH", compiler: "acpp"},
		{source: "clang++ on PATH", compiler: "clang++"},
		{source: "$CONDA_PREFIX", prefix: os.Getenv("CONDA_PREFIX")},
		{source: "/opt/intel/oneapi", prefix: "/opt/intel/oneapi"},
		{source: "/usr/local", prefix: "/usr/local"},
		{source: "/usr", prefix: "/usr"},
	} {
		var h *Headers
		// A wrapper or a link to ccache may come before the compiler itself.
		for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
			if program := filepath.Join(dir, c.compiler); c.compiler != "" && filepath.IsAbs(dir) && h == nil && exists(program) {
				h = f.beside(program)
			}
		}
		if c.prefix != "" {
			h = f.under(c.prefix)
		}
		if h != nil && h.Implementation != Unknown {
			f.installedHeaders = append(f.installedHeaders, h)
		} else if f.Log != nil && len(f.installedHeaders) == 0 {
			f.Log("headers: passed over " + c.source + ": no known implementation")
		}
	}
}

// beside finds the headers that are installed with a compiler.
func (f Finder) beside(compiler string) *Headers {
	if compiler == "" {
		return nil
	}
	if known, ok := f.compilers.Load(compiler); ok {
		return known.(*Headers)
	}
	path := compiler
	if !filepath.IsAbs(path) {
		path, _ = exec.LookPath(compiler)
	}
	var h *Headers
	if path != "" {
		resolved, _ := filepath.EvalSymlinks(path)
		for _, program := range []string{resolved, path} {
			// Intel keeps its clang++ one folder further down than icpx.
			if bin := strings.TrimSuffix(filepath.Dir(program), "/compiler"); h == nil && program != "" {
				h = f.under(filepath.Dir(bin))
			}
		}
	}
	f.compilers.Store(compiler, h)
	return h
}

// includeFolders are where installations keep their headers.
var includeFolders = []string{"include", ".", "include/AdaptiveCpp", "AdaptiveCpp", "compiler/latest/include"}

// under finds the headers in an installation's prefix or include folder.
func (f Finder) under(prefix string) *Headers {
	prefix, _ = filepath.Abs(prefix)
	var unknown *Headers
	for _, sub := range includeFolders {
		if h := f.in(filepath.Join(prefix, sub)); h != nil && h.Implementation != Unknown {
			return h
		} else if unknown == nil {
			unknown = h
		}
	}
	return unknown
}

// in identifies the headers directly in an include folder.
func (f Finder) in(dir string) *Headers {
	if known, ok := f.folders.Load(dir); ok {
		return known.(*Headers)
	}
	has := func(file string) bool { return exists(filepath.Join(dir, file)) }
	var h *Headers
	if i := slices.IndexFunc(recognised, func(impl *Implementation) bool { return has(impl.marker) }); i >= 0 {
		h = &Headers{Implementation: recognised[i], Dir: dir}
		h.Version, h.releaseMacros = h.release(dir)
	} else if has("sycl/sycl.hpp") || has("CL/sycl.hpp") {
		h = &Headers{Implementation: Unknown, Dir: dir}
	}
	f.folders.Store(dir, h)
	return h
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
