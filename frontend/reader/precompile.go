package reader

import (
	"errors"
	"fmt"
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
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

// precompiled is a header in the cache. There are two layers: a base, which
// holds SYCL and seldom changes, and on top of it the project's own includes.
type precompiled struct {
	// Refusal says why the text cannot be precompiled, while its inputs stay.
	Refusal string
	File    string
	Stamp   cache.Stamp
	// The rest covers the layer below too. Inputs has this layer's last.
	Inputs         []cache.Key
	Sources        map[string]string
	Search         libclang.SearchPath
	Included       included
	Instantiations []uint64
	Index          []string
	// Names are those by which including a file again would do nothing.
	Names string

	// items counts the items of one file's preamble that it stands for, and
	// sourceEnd is where they end.
	items, sourceEnd int
}

func (p *precompiled) sharedInputs() []cache.Key {
	if p == nil {
		return nil
	}
	return p.Inputs
}

func (p *precompiled) holds(item scan.Item) bool {
	return item.Header != "" && strings.Contains(p.Names, "\n"+item.Header+"\n")
}

func (j *job) preamble() scan.Preamble {
	path := searchPath(j.Command)
	path.User = slices.DeleteFunc(path.User, func(dir string) bool { return dir == j.headers.Dir })
	path.System = append(j.headers.SearchDirs(), path.System...)
	return j.tree.Preamble(j.Command.File, j.text, j.Command.ForcedIncludes, path)
}

// precompile finds or makes the most that can be precompiled, if anything can.
func (j *job) precompile() *precompiled {
	if j.store == nil {
		return nil
	}
	pre := j.preamble()
	if pre.Base == "" {
		return nil
	}
	best, covered := j.layer(nil, pre.Base), pre.Covers
	if best == nil {
		return nil
	}
	end := len(pre.Items)
	if j.Shared != 0 {
		end = max(covered, min(end, j.Shared))
	}
	// A header with kernels cannot be precompiled, but the libraries before it can.
	libraries := end
	if i := slices.IndexFunc(pre.Items[covered:end], func(item scan.Item) bool { return !item.IsLibrary() }); i >= 0 {
		libraries = covered + i
	}
	for _, end := range slices.Compact([]int{end, libraries}) {
		for end > covered && (best.holds(pre.Items[end-1]) || !pre.Items[end-1].Includes()) {
			end--
		}
		if end == covered {
			break
		}
		if top := j.layer(best, pre.Text(covered, end)); top != nil {
			best, covered = top, end
			break
		}
	}
	if best.items = covered; covered > 0 {
		best.sourceEnd = pre.Items[covered-1].End
	}
	return best
}

// layer gives a text precompiled on top of another, or nil.
func (j *job) layer(below *precompiled, text string) *precompiled {
	key := cache.NewKey(string(j.setup), text)
	if below != nil {
		key = cache.NewKey(below.File, text)
	}
	how := "hit"
	p, err := j.loadLayer(key)
	if err != nil {
		how = "miss: " + err.Error()
		p, err = j.makeLayer(key, below, text)
	}
	if err == nil && p.Refusal != "" {
		err = errors.New(p.Refusal)
	}
	if j.Discover != nil {
		if err != nil {
			how = "passed over: " + err.Error()
		}
		j.Discover(fmt.Sprintf("precompiled header: %s: %s", strings.ReplaceAll(strings.TrimSpace(text), "\n", ", "), how))
	}
	if err != nil {
		return nil
	}
	return p
}

func (j *job) loadLayer(key cache.Key) (*precompiled, error) {
	p := &precompiled{}
	if err := j.store.Load(cache.Headers, key, p); err != nil {
		return nil, err
	}
	retimed, err := j.store.CheckShared(p.Inputs[len(p.Inputs)-1])
	switch {
	case err != nil:
		return nil, err
	case p.Refusal != "":
		return p, nil
	case retimed: // clang knows a "#pragma once" file by its size and time
		return nil, errors.New("a header was touched")
	case cache.StampOf(p.File) != p.Stamp:
		return nil, errors.New("its file was changed or evicted")
	}
	return p, nil
}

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
	tu, err := libclang.Parse(in)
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
	prefix := extract.InspectPrefix(tu, j.extractOptions(below))
	if prefix.HasDeviceCode {
		p.Refusal = "it holds device code, which libclang would then not list"
		return p, nil
	}
	p.Instantiations = slices.Sorted(slices.Values(slices.Concat(p.Instantiations, prefix.Instantiations)))
	p.Index = slices.Concat(p.Index, prefix.Index)
	if err := tu.Save(output); err != nil {
		return nil, err
	}
	if err := pch.DropDeferredDiagnostics(output); err != nil && j.Discover != nil {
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
