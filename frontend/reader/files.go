package reader

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

// filesRead says what a parse included.
type filesRead struct {
	// own are the files on disk, other than the source and those precompiled.
	own map[string]libclang.File
	included
}

// included is what must be known of a parse's files, precompiled ones too.
type included struct {
	User []string
	// Library is set if the chosen SYCL headers were included.
	Library bool
	// Foreign is the main header of some other implementation.
	Foreign string
}

func (in included) usesSYCL() bool { return in.Library || in.Foreign != "" }

func (r filesRead) paths() []string { return slices.Sorted(maps.Keys(r.own)) }

func (j *job) filesRead(tu *libclang.Unit, p *precompiled) filesRead {
	read := filesRead{own: map[string]libclang.File{}}
	if p != nil {
		read.included = p.Included
		read.User = slices.Clone(read.User)
	}
	namesake := ""
	for _, file := range tu.Files() {
		name := file.Name()
		path := libclang.Clean(name)
		library := j.headers.Owns(path)
		read.Library = read.Library || library && j.headers.IsInterface(path)
		if _, seen := read.own[name]; seen || name == j.Command.File || strings.HasPrefix(name, toolchain.VirtualDir) {
			continue
		}
		read.own[name] = file
		if library {
			continue
		}
		if base := filepath.Base(path); namesake == "" && (base == "sycl.hpp" || base == "sycl.hh") {
			namesake = path
		}
		if !j.isSystem(path) {
			read.User = append(read.User, path)
		}
	}
	// A project's own sycl.hpp may be switched off in this build.
	if namesake != "" && !read.usesSYCL() && slices.ContainsFunc(read.paths(), definesHandler) {
		read.Foreign = namesake
	}
	return read
}

var handler = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:class|struct)\s+(?:\w+\s+)?handler\b[^;{]*\{`) })

func definesHandler(path string) bool {
	text, _ := os.ReadFile(path)
	return bytes.Contains(text, []byte("handler")) && handler().Match(text)
}

// isSystem goes by folders, since asking clang about a whole file is slow.
func (j *job) isSystem(path string) bool {
	closest, system := -1, false
	consider := func(dir string, isSystem bool) {
		if strings.HasPrefix(path, dir+"/") && len(dir) > closest {
			closest, system = len(dir), isSystem
		}
	}
	for _, dir := range append(toolchain.SystemDirs(), j.resourceDir) {
		consider(dir, true)
	}
	for i, arg := range j.args[:len(j.args)-1] {
		if arg == "-isystem" || arg == "-idirafter" {
			consider(j.args[i+1], true)
		}
	}
	for _, dir := range slices.Concat(j.Command.QuoteDirs, j.Command.IncludeDirs, []string{filepath.Dir(j.Command.File)}) {
		consider(dir, false)
	}
	return system
}
