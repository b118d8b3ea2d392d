// Package pch plans the precompiled headers (PCHs) of a run: which starts of which sources
// become layers, and which cached layer a source can use. It also makes a layer's file quicker
// to use. Package reader parses them.
package pch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
	"github.com/syclcheck/syclcheck/frontend/internal/toolchain"
)

// Planner plans the layers of one source.
type Planner struct {
	Store   *cache.Store
	Checker *cache.Checker
	Tree    *scan.Tree
	Headers *toolchain.Headers
	Command compdb.Command
	// Start is the source, with the folders that its includes are sought in.
	Start scan.Start
	// Extent and Layers are as Share chose them.
	Extent Extent
	Layers []string
	// TriesModule lets the lowest layer be a module.
	TriesModule bool
	// BuilderFor gives what parses with a command: the source's, or one with fewer flags.
	BuilderFor func(compdb.Command) Builder
	// Discover hears what is chosen and passed over.
	Discover func(message string)
}

// Builder parses layers with one command.
type Builder interface {
	// Setup identifies all but the files that bears on a parse.
	Setup() cache.Key
	// Build precompiles a text, or waits for the process that is doing so.
	Build(Order) (*Layer, error)
	// Survey foretells what a text would read.
	Survey(text string) scan.Survey
}

// Order asks for a text to be precompiled on top of a layer, if Below is not nil.
type Order struct {
	Key   cache.Key
	Below *Layer
	Text  string
	// Cut is where the text ends in the source. It is nil for a hoisted sycl.hpp.
	Cut *scan.Cut
	// OnlyLibrary is set if the text reads nothing of the user's.
	OnlyLibrary bool
	// Outlines asks only for what a module of the text would depend on.
	Outlines bool
	// ModuleOf, if set, asks for the module that has that outline.
	ModuleOf *Layer
}

func (pl *Planner) preamble(hoist bool) scan.Preamble {
	start := pl.Start
	start.NoHoist = !hoist
	return pl.Tree.Preamble(start)
}

// Precompile finds or makes the layer that the source should follow, if there can be one.
func (pl *Planner) Precompile() *Layer {
	builder := pl.BuilderFor(pl.Command)
	pre := pl.preamble(true)
	base := pl.commonBase(pre.Hoist)
	if base == nil && pre.Hoist != nil {
		pre = pl.preamble(false)
	}
	if base == nil {
		base = pl.moduleBase()
	}
	wanted := pl.wantedCuts(pre, base)
	key := func(cut *scan.Cut) cache.Key {
		if base == nil {
			return cache.NewKey(string(builder.Setup()), cut.Key())
		}
		if base.IsModule() {
			return cache.NewKey(string(builder.Setup()), base.Path, cut.Key())
		}
		return cache.NewKey(string(builder.Setup()), base.Path, cut.KeyAfter(base.included))
	}
	// Start from the latest cut for which any file has left a PCH.
	best, next, edited := base, 0, cache.ChangedFile("")
	for i := len(pre.Cuts) - 1; i >= 0 && pre.Cuts[i].Adds(nil, base.holds); i-- {
		p, err := Load(pl.Store, pl.Checker, key(pre.Cuts[i]))
		if err == nil && p.Refusal == "" && p.fits(pre.Cuts[i]) {
			pl.reportLayer(pre.Cuts[i].Text(nil), "hit")
			best, p.Cut, p.Module, next = p, pre.Cuts[i], best.module(), i+1
			break
		}
		if edited == "" {
			errors.As(err, &edited)
		}
	}
	if len(wanted) == 0 || slices.Max(wanted) < next {
		return best
	}
	last := slices.Max(wanted)
	// What precedes the header that was edited, or else the likeliest to be, gets a layer of its own.
	if pl.Extent == Everything {
		header := cmp.Or(string(edited), pl.Tree.LastOwnHeader(pre.Cuts[last], pl.Start.Path, pl.Start.SystemDirs))
		wanted = append(wanted, pl.cutBefore(header, pre.Cuts)...)
	}
	// The layer with sycl.hpp ends as soon as it can, so that no later header's edit costs that work.
	// An include that may lead to it need not do so, and so a few are tried.
	tries := 3
	for i := next; i <= last; i++ {
		cut := pre.Cuts[i]
		endsSYCL := tries > 0 && best.module() == nil && !best.usesSYCL() && pl.Tree.MayAddSYCL(cut, pl.Start.Path) && !pl.reenters(cut)
		if !endsSYCL && !slices.Contains(wanted, i) || !cut.Adds(best.end(), best.holds) {
			continue
		}
		tries--
		if p := pl.layer(builder, Order{Key: key(cut), Below: best, Text: cut.Text(best.end()), Cut: cut}); p != nil && p.fits(cut) {
			best, p.Cut, p.Module = p, cut, best.module()
		} else {
			tries = 0
		}
	}
	return best
}

// reenters reports whether the includes before a cut may lead back to a header that it is inside.
func (pl *Planner) reenters(cut *scan.Cut) bool {
	return slices.ContainsFunc(cut.Inside(), func(header scan.Begun) bool { return pl.Tree.Reaches(cut, header.File.Path, pl.Start.Path) })
}

// wantedCuts gives the indices of the cuts at which layers should end, in order.
func (pl *Planner) wantedCuts(pre scan.Preamble, base *Layer) []int {
	if pl.Extent == Everything && len(pre.Cuts) > 0 {
		return []int{len(pre.Cuts) - 1}
	}
	var wanted []int
	for i, cut := range pre.Cuts {
		if slices.Contains(pl.Layers, cut.Key()) {
			wanted = append(wanted, i)
		}
	}
	if i := firstInSource(pre.Cuts); len(wanted) == 0 && base == nil && i >= 0 {
		return []int{i}
	}
	return wanted
}

func firstInSource(cuts []*scan.Cut) int {
	return slices.IndexFunc(cuts, func(cut *scan.Cut) bool { return len(cut.Inside()) == 0 })
}

// cutBefore gives the index of the last cut that surely does not hold a header, if there is one.
func (pl *Planner) cutBefore(header string, cuts []*scan.Cut) []int {
	if header == "" {
		return nil
	}
	first := sort.Search(len(cuts), func(i int) bool { return pl.Tree.Reaches(cuts[i], header, pl.Start.Path) })
	if first == 0 || first == len(cuts) || pl.reenters(cuts[first-1]) {
		return nil
	}
	return []int{first - 1}
}

// layer gives what an order asks for, from the cache or else newly built, or nil.
func (pl *Planner) layer(builder Builder, order Order) *Layer {
	how := "hit"
	p, err := Load(pl.Store, pl.Checker, order.Key)
	if err != nil && pl.Extent != nothingNew {
		how = "miss: " + err.Error()
		p, err = builder.Build(order)
	}
	if err == nil && p.Refusal != "" {
		err = errors.New(p.Refusal)
	}
	if err != nil {
		pl.reportLayer(order.Text, "passed over: "+err.Error())
		return nil
	}
	pl.reportLayer(order.Text, how)
	return p
}

func (pl *Planner) reportLayer(text, how string) {
	pl.Discover(fmt.Sprintf("precompiled header: %s: %s", strings.ReplaceAll(strings.TrimSpace(text), "\n", ", "), how))
}
