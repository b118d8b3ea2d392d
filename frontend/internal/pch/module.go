package pch

import (
	"fmt"

	"github.com/syclcheck/syclcheck/frontend/internal/cache"
	"github.com/syclcheck/syclcheck/frontend/internal/module"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
)

// asModule asks commonBase for a module, which a source imports where it includes sycl.hpp.
var asModule = &scan.Hoist{Include: module.Umbrella}

func (pl *Planner) mayUseModule() bool {
	return pl.Headers.Modular && pl.Tree.MayIncludeUmbrella(pl.Start)
}

// moduleBase gives the lowest layer for a source that has code before sycl.hpp, or nil.
func (pl *Planner) moduleBase() *Layer {
	if !pl.TriesModule || !pl.mayUseModule() {
		return nil
	}
	shared := *pl
	shared.Extent = OnlySYCL // Other sources share this, though they may share no start.
	return shared.commonBase(asModule)
}

func (g *general) moduleOf(outline *Layer, key cache.Key) *Layer {
	if len(outline.Included.User) > 0 {
		return nil
	}
	key = cache.NewKey("module", string(key), fmt.Sprint(outline.Inputs))
	p := g.layer(g.builder, Order{Key: key, Text: "the module of " + g.text, ModuleOf: outline})
	if p != nil {
		p.Module = &module.Module{Path: p.Path, Words: p.Words, Globals: p.Globals, Outline: outline.Outline}
	}
	return p
}
