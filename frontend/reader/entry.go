package reader

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// entry is a result in the cache.
type entry struct {
	Unit     *frontend.Unit
	UsesSYCL bool
	// Own are the inputs of the file's own parse, and Shared those of the
	// precompiled headers before it.
	Own    *cache.Inputs
	Shared []cache.Key
}

func (j *job) load() (*Result, error) {
	var e entry
	if err := j.store.Load(cache.Facts, j.key, &e); err != nil {
		return nil, err
	}
	if _, err := e.Own.Check(); err != nil {
		return nil, err
	}
	for _, key := range e.Shared {
		if _, err := j.store.CheckShared(key); err != nil {
			return nil, err
		}
	}
	result := &Result{Unit: e.Unit, UsesSYCL: e.UsesSYCL}
	if j.ListFiles {
		var err error
		if result.Files, err = j.allFiles(e.Own.Paths(), e.Shared); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// newEntry is nil if the result must not be stored.
func (j *job) newEntry(tu *libclang.Unit, p *precompiled, read filesRead, started time.Time) *entry {
	defer j.stage("record inputs")()
	var own *cache.Inputs
	search, err := j.searchPathAfter(p)
	if err == nil {
		recorder := record(tu, read, search, started)
		recorder.Mentions(filepath.Dir(j.Command.File), j.text)
		for _, forced := range j.Command.ForcedIncludes {
			recorder.Mentions(j.Command.Directory, []byte(`#include "`+forced+`"`))
		}
		own, err = recorder.Inputs()
	}
	if err != nil {
		j.notStored(err)
		return nil
	}
	return &entry{Own: own, Shared: p.sharedInputs()}
}

func (j *job) searchPathAfter(p *precompiled) (libclang.SearchPath, error) {
	if p != nil {
		return p.Search, nil
	}
	return libclang.FindSearchPath(j.clangArguments())
}

func record(tu *libclang.Unit, read filesRead, search libclang.SearchPath, started time.Time) *cache.Recorder {
	recorder := cache.NewRecorder(started, search.Dirs)
	for _, path := range read.paths() {
		recorder.Read(path, func() []byte { return tu.Contents(read.own[path]) })
	}
	// Clang would take the standard library of a newer GCC, were one installed.
	if search.GCC != "" {
		recorder.Listed(filepath.Dir(search.GCC))
	}
	return recorder
}

func (j *job) save(e *entry, result *Result) {
	e.Unit, e.UsesSYCL = result.Unit, result.UsesSYCL
	if err := j.store.Save(cache.Facts, j.key, e); err != nil {
		j.notStored(err)
	}
}

func (j *job) notStored(err error) {
	if j.Discover != nil {
		j.Discover("cache: not stored: " + err.Error())
	}
}

func (j *job) allFiles(own []string, shared []cache.Key) ([]string, error) {
	files := append(own, j.Command.File)
	for _, key := range shared {
		more, err := j.store.SharedFiles(key)
		if err != nil {
			return nil, err
		}
		files = append(files, more...)
	}
	for i, file := range files {
		files[i] = libclang.Clean(file)
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}
