package reader

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/extract"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/pch"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

// makeLayer precompiles a text, or waits for the process that is doing so.
func (j *job) makeLayer(key cache.Key, below *precompiled, text string) (*precompiled, error) {
	defer j.stage("precompile")()
	unlock, err := j.store.Lock(cache.Headers, key)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if p, err := j.loadLayer(key); err == nil { // another process was making it
		return p, nil
	}
	// Clang aborts if the disk fills up under it.
	const room = 256 << 20
	if !j.store.HasRoom(room) {
		return nil, errors.New("the cache's disk is too full")
	}
	if j.Discover != nil {
		j.Discover("precompiled header: building")
	}
	path := j.store.Path(cache.Headers, key)
	for _, outdated := range j.store.Attached(cache.Headers, key, "pch") {
		_ = os.Remove(outdated)
	}
	p, err := j.compile(below, text, cache.Unique(path, "pch"))
	if err != nil {
		return nil, err
	}
	j.store.Grew(p.Stamp.Size)
	return p, j.store.Save(cache.Headers, key, p)
}

func (j *job) compile(below *precompiled, text, output string) (*precompiled, error) {
	started := time.Now()
	search, err := j.searchPathAfter(below)
	if err != nil {
		return nil, err
	}
	p := &precompiled{Search: search, Sources: map[string]string{}, Inputs: slices.Clone(below.sharedInputs())}
	source := filepath.Join(toolchain.VirtualDir, "prefix", "base.h")
	if below == nil {
		text = `#include "` + strings.Join(j.headers.Preludes(), "\"\n#include \"") + "\"\n" + text
	} else {
		source = filepath.Join(toolchain.VirtualDir, "prefix", "project.h")
		maps.Copy(p.Sources, below.Sources)
		p.Instantiations, p.Index = below.Instantiations, below.Index
	}
	p.Sources[source] = text
	in := j.input(below, source, text)
	in.Args, in.ForSaving = append(in.Args, "-x", "c++-header", "-fpch-instantiate-templates"), true
	done := j.stage("parse header")
	tu, err := libclang.Parse(in)
	done()
	if err != nil {
		return nil, err
	}
	defer tu.Close()
	read := j.filesRead(tu, below)
	p.Included, p.Names = read.included, includeNames(read, search)
	recorder := record(tu, read, search, started)
	for _, virtual := range in.Overlay {
		recorder.Mentions(toolchain.VirtualDir, []byte(virtual))
	}
	if below == nil {
		p.Lookups, p.Words = recorder.Names(), vocabulary(in, read)
	}
	inputs, err := recorder.Inputs()
	if err != nil {
		return nil, err
	}
	key, err := j.store.Share(inputs)
	if err != nil {
		return nil, err
	}
	p.Inputs = append(p.Inputs, key)
	if err := j.parseErrors(tu, read); err != nil {
		p.Refusal = "it does not parse alone: " + err.Error()
		return p, nil
	}
	done = j.stage("inspect header")
	prefix := extract.InspectPrefix(tu, j.extractOptions(below))
	done()
	if prefix.HasDeviceCode {
		p.Refusal = "it holds device code, which libclang would then not list"
		return p, nil
	}
	p.Instantiations = slices.Sorted(slices.Values(slices.Concat(p.Instantiations, prefix.Instantiations)))
	p.Index = slices.Concat(p.Index, prefix.Index)
	defer j.stage("save header")()
	if err := tu.Save(output); err != nil {
		return nil, err
	}
	unneeded := []pch.List{pch.DeferredDiagnostics}
	if j.onlyLibrary {
		unneeded = append(unneeded, pch.VirtualTables)
	}
	if err := pch.Drop(output, unneeded...); err != nil && j.Discover != nil {
		j.Discover("precompiled header: slower than it could be: " + err.Error())
	}
	p.File, p.Stamp = output, cache.StampOf(output)
	return p, nil
}

// includeNames lists the names that lead to files which were read.
func includeNames(read filesRead, search libclang.SearchPath) string {
	names := []string{"", "sycl/sycl.hpp"}
	for _, path := range read.paths() {
		for _, dir := range search.Dirs {
			if name, ok := strings.CutPrefix(path, dir+"/"); ok {
				names = append(names, name)
			}
		}
	}
	return strings.Join(names, "\n") + "\n"
}
