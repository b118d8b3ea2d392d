package reader

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/module"
	"github.com/syclcheck/syclcheck/frontend/internal/pch"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

// buildModule makes a module that depends on just what its outline does.
func (j *job) buildModule(order pch.Order) (*pch.Layer, error) {
	from := order.ModuleOf
	p := &pch.Layer{
		Inputs: from.Inputs, LibraryInputs: from.LibraryInputs, States: from.States, Search: from.Search, Names: from.Names, Words: from.Words,
		Wrappers: from.Wrappers, Pushed: from.Pushed, Path: cache.Unique(j.store.Path(cache.Headers, order.Key), "pch"),
	}
	// libclang saves no module itself, but builds one that is imported.
	folder := cache.Unique(j.store.Path(cache.Headers, order.Key), "tmp")
	defer os.RemoveAll(folder)
	in := j.input(nil, toolchain.VirtualDir+"/pch/module.cpp", "")
	module.Build(&in, j.headers.Preludes(), from.Outline.Submodules, folder)
	done := j.Begin("parse header")
	tu, err := libclang.Parse(in)
	done()
	if err != nil {
		return nil, err
	}
	defer tu.Close()
	if err := j.parseErrors(tu, filesRead{}); err != nil {
		p.Refusal = "it does not work as a module: " + err.Error()
	} else if err := os.Rename(filepath.Join(folder, module.FileName), p.Path); err != nil {
		return nil, err
	} else {
		done := j.Begin("inspect header")
		p.Globals = module.Globals(tu)
		done()
		j.seal(p, true)
		j.store.Grew(p.Stamp.Size)
	}
	return p, j.store.Save(cache.Headers, order.Key, p)
}

// checkModule fails if a unit that follows a layer is unfit for the module below that.
func (j *job) checkModule(tu *libclang.Unit, p *pch.Layer, read filesRead) error {
	if p == nil || p.Module == nil {
		return nil
	}
	defer j.Begin("check module")()
	for _, path := range append(read.paths(), j.Command.File) {
		if !toolchain.IsCompilers(path) && !j.headers.Owns(path) && p.Module.IsNoticedBy(j.snapshot.Text(path)) {
			return fmt.Errorf("%w: %s could tell a module from headers", module.ErrUnfit, path)
		}
	}
	if !p.AwaitsSYCL() {
		return nil
	}
	systemDirs := j.systemDirs()
	return p.Module.Check(tu, func(name string, byTrusted bool) bool {
		path := libclang.Clean(name)
		return j.headers.Owns(path) || j.isSystem(path) && (byTrusted || toolchain.IsCompilers(path) || slices.ContainsFunc(systemDirs, func(dir string) bool {
			name, isUnder := strings.CutPrefix(path, dir+"/")
			return isUnder && scan.IsCLibrary(name)
		}))
	})
}

// refuseModule keeps later readings of the file from trying the module in vain.
func (j *job) refuseModule(cause error) {
	j.discover("precompiled header: the module is passed over: " + cause.Error())
	j.NoModule = true
	j.Remember(j.refusalKey(), true)
}

func (j *job) refusedModule() (refused bool) { return j.Recall(j.refusalKey(), &refused) }

// refusalKey changes each day, since the cause may be gone by then.
func (j *job) refusalKey() []string {
	return []string{"module refused", string(j.setup), j.Command.File, time.Now().UTC().Format(time.DateOnly)}
}
