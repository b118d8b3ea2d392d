package pch

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/extract"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/module"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
)

// Layer is a precompiled header (PCH) in the cache. It is one layer of a
// chain: the lowest usually holds sycl.hpp alone, and each of the others leads on
// to a later cut in the preamble of some sources.
type Layer struct {
	// Refusal says why the text cannot be precompiled, while its inputs stay.
	Refusal string
	// Name is its file in the cache, which has the given stamp and hash.
	Name  string
	Stamp cache.Stamp
	Hash  uint64
	// Below has the stamps of the files of the lower layers.
	Below map[string]cache.Stamp

	// The rest covers the lower layers too.
	Inputs []cache.Key
	// LibraryInputs counts the first of those, which only SYCL and standard headers led to.
	LibraryInputs int
	// Sources are the texts that clang was given in place of files.
	Sources  map[string]string
	Search   libclang.SearchPath
	Included Included
	PCH      extract.PCH
	// Names are those by which including a file again would do nothing.
	Names string
	// Lookups are the header names that the lowest layer mentions.
	Lookups []string
	Words   scan.Vocabulary
	// Wrappers are the macros that stand for __has_include.
	Wrappers []string
	// Pushed are the macros that its files, or the macros that they define, may push.
	Pushed []string
	// Outline is set for the outline of a module, which has no file. Globals is set for the module.
	Outline *module.Outline
	Globals module.Names
	// Counter is the next value of __COUNTER__.
	Counter uint64

	// Path is its file, and States are those of its Inputs.
	Path   string
	States []*cache.State
	// Lacking are the command's macro arguments that it was made without.
	Lacking []string
	// Cut is where it ends in one source. It is nil if it holds only a hoisted sycl.hpp.
	Cut *scan.Cut
	// Module is set if the lowest layer is a module, and no PCH.
	Module *module.Module
}

// IsModule reports whether the layer itself is a module.
func (p *Layer) IsModule() bool { return p.Module != nil && len(p.Below) == 0 }

// AwaitsSYCL reports whether the code that follows the layer may precede the module's sycl.hpp.
func (p *Layer) AwaitsSYCL() bool { return p != nil && p.Module != nil && !p.Included.PassedBoundary }

func (p *Layer) holds(name string) bool {
	return p != nil && strings.Contains(p.Names, "\n"+name+"\n")
}

// included reports whether the lowest layer read a header, and watches where its name leads.
func (p *Layer) included(name string) bool {
	_, watched := slices.BinarySearch(p.Lookups, name)
	return watched && p.holds(name)
}

func (p *Layer) usesSYCL() bool { return p != nil && p.Included.UsesSYCL() }

func (p *Layer) module() *module.Module {
	if p == nil {
		return nil
	}
	return p.Module
}

func (p *Layer) end() *scan.Cut {
	if p == nil {
		return nil
	}
	return p.Cut
}

// Opening is the text that must come first after the PCH.
func (p *Layer) Opening() string {
	if p == nil {
		return ""
	}
	if p.IsModule() {
		return module.Opening
	}
	return p.resumeCounter() + p.PCH.Opening()
}

// resumeCounter is a text that brings __COUNTER__ to where the PCH left it. Clang
// does that only if it also validates the PCH.
func (p *Layer) resumeCounter() string {
	if p.Counter == 0 {
		return ""
	}
	return strings.Repeat("#if __COUNTER__\n#endif\n", int(p.Counter-1)) +
		fmt.Sprintf("#if __COUNTER__ != %d\n#error the counter was not resumed\n#endif\n", p.Counter-1)
}

// fits reports whether the PCH can end at a cut. It was made without the headers
// that the cut is inside, so it must not depend on their having begun.
func (p *Layer) fits(cut *scan.Cut) bool {
	return !slices.ContainsFunc(cut.Inside(), func(header scan.Begun) bool {
		return header.Guard != "" && p.Words.Has(header.Guard) ||
			slices.ContainsFunc(p.States, func(s *cache.State) bool { return s.Has(header.File.Path) })
	})
}

// Extend gives what a new layer takes over from p, which is nil for the lowest.
func (p *Layer) Extend() *Layer {
	if p == nil {
		return &Layer{Sources: map[string]string{}, Words: scan.NewVocabulary(), Names: "\nsycl/sycl.hpp\n"}
	}
	next := &Layer{
		Below: map[string]cache.Stamp{p.Path: p.Stamp}, Inputs: slices.Clone(p.Inputs), Sources: map[string]string{},
		LibraryInputs: p.LibraryInputs, Names: p.Names, Words: slices.Clone(p.Words), PCH: p.PCH,
	}
	maps.Copy(next.Below, p.Below)
	maps.Copy(next.Sources, p.Sources)
	return next
}

// Included is what must be known of a parse's files, precompiled ones too.
type Included struct {
	User []string
	// Library is set if the chosen SYCL headers were included.
	Library bool
	// Foreign is the main header of some other implementation.
	Foreign string
	// PassedBoundary is set once all of a module has been imported.
	PassedBoundary bool
}

// UsesSYCL reports whether any SYCL header was included.
func (in Included) UsesSYCL() bool { return in.Library || in.Foreign != "" }

// Load gives a layer of the cache, if what it was made from has not changed.
func Load(store *cache.Store, checker *cache.Checker, key cache.Key) (*Layer, error) {
	p := &Layer{}
	err := store.Load(cache.Headers, key, p)
	if err == nil {
		p.States, err = checker.CheckAllShared(p.Inputs)
	}
	if err != nil || p.Refusal != "" {
		return p, err
	}
	// Clang knows a "#pragma once" file by its size and time.
	if slices.ContainsFunc(p.States, func(s *cache.State) bool { return s.Retimed }) {
		return nil, errors.New("a header was touched")
	}
	if p.Outline != nil {
		return p, nil
	}
	for path, stamp := range p.Below {
		if cache.StampOf(path) != stamp {
			return nil, errors.New("a layer below it was changed or evicted")
		}
	}
	p.Path = filepath.Join(filepath.Dir(store.Path(cache.Headers, key)), p.Name)
	if now := cache.StampOf(p.Path); now != p.Stamp {
		// The cache may have been copied, as CI does to restore it.
		if now.Size != p.Stamp.Size || hashOf(p.Path) != p.Hash {
			return nil, errors.New("its file was changed or evicted")
		}
		p.Stamp = now
		_ = store.Save(cache.Headers, key, p) // This only saves hashing it again.
	}
	return p, nil
}

// Seal records the layer's file, once that is complete.
func (p *Layer) Seal() {
	p.Name, p.Stamp, p.Hash = filepath.Base(p.Path), cache.StampOf(p.Path), hashOf(p.Path)
}

// hashOf is 0 if the file cannot be read.
func hashOf(path string) uint64 {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	hash := xxh3.New()
	if _, err := io.Copy(hash, file); err != nil {
		return 0
	}
	return hash.Sum64()
}
