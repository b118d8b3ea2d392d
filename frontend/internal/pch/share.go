package pch

import (
	"cmp"
	"slices"

	"github.com/syclcheck/syclcheck/frontend/internal/cache"
)

// FewestSharers is how many files must start alike for it to pay to precompile
// that start.
const FewestSharers = 3

// Extent says how much of a source is precompiled.
type Extent int

// The extents.
const (
	// Everything is all the includes that the source starts with.
	Everything Extent = 0
	// OnlySYCL is those that lead to SYCL.
	OnlySYCL   Extent = -1
	nothingNew Extent = -2
	someLayers Extent = 1
)

// start is how a source begins.
type start struct {
	// base identifies the least that it could precompile.
	base cache.Key
	// module identifies the module that it could use, if any.
	module cache.Key
	// cuts are the keys of its cuts, and layers identifies them with the flags too.
	cuts   []string
	layers []cache.Key
	size   int
}

// Share plans the reading of some of a run's sources, given by index; a planner is nil if its
// source cannot be read. For each it sets Extent, Layers and TriesModule to what enough of the
// others can share. It sorts the indices so that workers seldom wait for one another.
func Share(planners []*Planner, toRead []int) {
	starts, sharers := make([]start, len(planners)), map[cache.Key]int{}
	for i, planner := range planners {
		starts[i] = planner.start()
		for _, key := range append([]cache.Key{starts[i].base, starts[i].module}, starts[i].layers...) {
			sharers[key]++
		}
	}
	// The largest files go first, so that no worker is left with one at the end.
	slices.SortStableFunc(toRead, func(a, b int) int { return starts[b].size - starts[a].size })
	const buildsBase, buildsLayer, buildsNothing = 0, 1, 2
	ranks, built := make([]int, len(planners)), map[cache.Key]bool{}
	for _, i := range toRead {
		s, planner := starts[i], planners[i]
		if planner == nil {
			ranks[i] = buildsNothing
			continue
		}
		planner.Extent, planner.Layers, ranks[i] = OnlySYCL, nil, buildsNothing
		// A layer ends at each cut that more files share than any later one. A later one
		// can have more, since some files reach a header too deeply to have cuts inside it.
		most := FewestSharers - 1
		for n, key := range slices.Backward(s.layers) {
			if sharers[key] <= most {
				continue
			}
			most, planner.Extent, planner.Layers = sharers[key], someLayers, slices.Insert(planner.Layers, 0, s.cuts[n])
			if !built[key] {
				ranks[i], built[key] = buildsLayer, true
			}
		}
		// A PCH for one file pays only while that file is being edited.
		if sharers[s.base] == 1 && len(planner.Layers) == 0 && len(toRead) >= FewestSharers {
			planner.Extent = nothingNew
		}
		lowest := s.base
		if planner.TriesModule = s.module != "" && (sharers[s.module] >= FewestSharers || len(toRead) < FewestSharers); planner.TriesModule {
			lowest = s.module
		}
		if !built[lowest] {
			ranks[i], built[lowest] = buildsBase, true
		}
	}
	slices.SortStableFunc(toRead, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
}

func (pl *Planner) start() start {
	if pl == nil {
		return start{}
	}
	setup := pl.BuilderFor(pl.Command).Setup()
	pre, s := pl.preamble(true), start{size: len(pl.Start.File.Text)}
	if g := pl.generalise(pre.Hoist, nil); g != nil {
		s.base = cache.NewKey(string(g.builder.Setup()), g.text)
	} else {
		pre = pl.preamble(false)
		if pl.mayUseModule() {
			s.module = cache.NewKey("module", string(pl.generalise(asModule, nil).builder.Setup()))
		}
		if i := firstInSource(pre.Cuts); i >= 0 {
			s.base = cache.NewKey(string(setup), pre.Cuts[i].Key())
		}
	}
	hoisted := cache.Key("")
	if pre.Hoist != nil {
		hoisted = s.base
	}
	for _, cut := range pre.Cuts {
		s.cuts, s.layers = append(s.cuts, cut.Key()), append(s.layers, cache.NewKey(string(setup), string(hoisted), cut.Key()))
	}
	return s
}
