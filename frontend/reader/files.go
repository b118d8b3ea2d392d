package reader

import (
	"bytes"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/module"
	"github.com/syclcheck/syclcheck/frontend/internal/pch"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
	"github.com/syclcheck/syclcheck/frontend/source"
)

// filesRead says what a parse included.
type filesRead struct {
	// own are the files on disk, other than the source and those precompiled.
	own map[string]libclang.File
	// times counts how often each of those was entered.
	times map[string]int
	// blanked are the headers of which clang was given only what follows the PCH.
	blanked map[string]*source.File
	pch.Included
}

func (r filesRead) paths() []string { return slices.Sorted(maps.Keys(r.own)) }

// text gives a file as it was when it was parsed.
func (r filesRead) text(tu *libclang.Unit, path string) []byte {
	if file := r.blanked[path]; file != nil {
		return file.Text
	}
	return tu.Contents(r.own[path])
}

func (j *job) filesRead(tu *libclang.Unit, p *pch.Layer) filesRead {
	read := filesRead{own: map[string]libclang.File{}, times: map[string]int{}, blanked: map[string]*source.File{}}
	if p != nil {
		for _, header := range p.Cut.Inside() {
			read.blanked[header.File.Path] = header.File
		}
		read.Included = p.Included
		read.User = slices.Clone(read.User)
	}
	namesake := ""
	for _, entry := range tu.Inclusions() {
		file, name := entry.File, entry.File.Name()
		read.times[name]++
		path := libclang.Clean(name)
		library := j.headers.Owns(path)
		read.PassedBoundary = read.PassedBoundary || name == module.Wrapper
		read.Library = read.Library || read.PassedBoundary || library && j.headers.IsInterface(path)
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
	if namesake != "" && !read.UsesSYCL() && slices.ContainsFunc(read.paths(), j.definesHandler) {
		read.Foreign = namesake
	}
	return read
}

var handler = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:class|struct)\s+(?:\w+\s+)?handler\b[^;{]*\{`) })

func (j *job) definesHandler(path string) bool {
	text := j.snapshot.Text(path)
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
	for _, dir := range j.systemDirs() {
		consider(dir, true)
	}
	for _, dir := range slices.Concat(j.Command.QuoteDirs, j.Command.IncludeDirs, []string{filepath.Dir(j.Command.File)}) {
		consider(dir, false)
	}
	return system
}

// systemDirs lists the folders whose headers are system ones.
func (j *job) systemDirs() []string {
	dirs := toolchain.SystemDirs()
	for i, arg := range j.args {
		dirs = append(dirs, toolchain.ImpliedSystemDirs(arg)...)
		if i+1 < len(j.args) && (arg == "-isystem" || arg == "-idirafter") {
			dirs = append(dirs, j.args[i+1])
		}
	}
	return slices.DeleteFunc(append(dirs, j.resourceDir), func(dir string) bool { return dir == "" })
}
