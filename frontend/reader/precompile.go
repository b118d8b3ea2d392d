package reader

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
)

// precompiled is a header in the cache. There are two layers: a base, which
// holds SYCL and seldom changes, and on top of it the project's own includes.
type precompiled struct {
	// Refusal says why the text cannot be precompiled, while its inputs stay.
	Refusal string
	File    string
	Stamp   cache.Stamp
	// The rest covers the layer below too.
	Inputs         []cache.Key
	Sources        map[string]string
	Search         libclang.SearchPath
	Included       included
	Instantiations []uint64
	Index          []string
	// Names are those by which including a file again would do nothing.
	Names string
	// Lookups and Words are the header names and identifiers that a base mentions.
	Lookups []string
	Words   scan.Vocabulary

	// lacking are the command's macro arguments that it was made without.
	lacking []string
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

// scanPath has the chosen headers among the compiler's, wherever the command has them.
func (j *job) scanPath() scan.Path {
	path := searchPath(j.Command)
	path.User = slices.DeleteFunc(path.User, func(dir string) bool { return dir == j.headers.Dir })
	path.System = append(j.headers.SearchDirs(), path.System...)
	return path
}

func (j *job) preamble() scan.Preamble {
	return j.tree.Preamble(j.Command.File, j.text, j.Command.ForcedIncludes, j.scanPath())
}

// precompile finds or makes the most that can be precompiled, if anything can.
func (j *job) precompile() *precompiled {
	if j.store == nil {
		return nil
	}
	pre := j.preamble()
	best, covered := j.commonBase(pre.Hoist), 0
	if best == nil && pre.ToSYCL > 0 {
		best, covered = j.layer(nil, pre.Text(0, pre.ToSYCL)), pre.ToSYCL
	}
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
		key = cache.NewKey(string(j.setup), below.File, text)
	}
	how := "hit"
	p, err := j.loadLayer(key)
	if err != nil && j.Shared != buildNothing {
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
	retimed := false
	for _, inputs := range p.Inputs {
		touched, err := j.store.CheckShared(inputs)
		if err != nil {
			return nil, err
		}
		retimed = retimed || touched
	}
	switch {
	case p.Refusal != "":
		return p, nil
	case retimed: // clang knows a "#pragma once" file by its size and time
		return nil, errors.New("a header was touched")
	case cache.StampOf(p.File) != p.Stamp:
		return nil, errors.New("its file was changed or evicted")
	}
	return p, nil
}
