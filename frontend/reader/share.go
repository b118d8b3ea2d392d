package reader

import (
	"cmp"
	"slices"

	"github.com/syclcheck/syclcheck/frontend/internal/cache"
)

// fewestSharers is how many files must start alike for it to pay to precompile
// that start.
const fewestSharers = 3

// The values of Request.Shared.
const (
	buildNothing = -2
	onlySYCL     = -1
	everything   = 0
	someLayers   = 1
)

// start is how a source begins.
type start struct {
	// base identifies the least that it could precompile.
	base cache.Key
	// cuts are the keys of its cuts, and layers identifies them with the flags too.
	cuts   []string
	layers []cache.Key
	size   int
}

// Share plans the reading of some of a run's requests, given by index. For each
// it sets Shared and Layers to the starts of its file that enough of the others
// have too. It sorts the indices so that workers seldom wait for one another.
func (r *Reader) Share(requests []Request, toRead []int) {
	if r.store == nil || len(requests) < fewestSharers {
		return
	}
	starts, sharers := make([]start, len(requests)), map[cache.Key]int{}
	for i, req := range requests {
		starts[i] = r.startOf(req)
		for _, key := range append([]cache.Key{starts[i].base}, starts[i].layers...) {
			sharers[key]++
		}
	}
	// The largest files go first, so that no worker is left with one at the end.
	slices.SortStableFunc(toRead, func(a, b int) int { return starts[b].size - starts[a].size })
	const buildsBase, buildsLayer, buildsNothing = 0, 1, 2
	ranks, built := make([]int, len(requests)), map[cache.Key]bool{}
	for _, i := range toRead {
		s, req := starts[i], &requests[i]
		req.Shared, req.Layers, ranks[i] = onlySYCL, nil, buildsNothing
		// A layer ends at each cut that more files share than any later one. A later one
		// can have more, since some files reach a header too deeply to have cuts inside it.
		most := fewestSharers - 1
		for n, key := range slices.Backward(s.layers) {
			if sharers[key] <= most {
				continue
			}
			most, req.Shared, req.Layers = sharers[key], someLayers, slices.Insert(req.Layers, 0, s.cuts[n])
			if !built[key] {
				ranks[i], built[key] = buildsLayer, true
			}
		}
		// A PCH for one file pays only while that file is being edited.
		if sharers[s.base] == 1 && len(req.Layers) == 0 && len(toRead) >= fewestSharers {
			req.Shared = buildNothing
		}
		if !built[s.base] {
			ranks[i], built[s.base] = buildsBase, true
		}
	}
	slices.SortStableFunc(toRead, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
}

func (r *Reader) startOf(req Request) start {
	j, err := r.prepare(req, Observer{})
	if err != nil {
		return start{}
	}
	pre, s := j.preamble(true), start{size: len(j.file.Text)}
	if g := j.generalise(pre.Hoist, nil); g != nil {
		s.base = cache.NewKey(string(g.setup), g.text)
	} else {
		pre = j.preamble(false)
		if i := firstInSource(pre.Cuts); i >= 0 {
			s.base = cache.NewKey(string(j.setup), pre.Cuts[i].Key())
		}
	}
	hoisted := cache.Key("")
	if pre.Hoist != nil {
		hoisted = s.base
	}
	for _, cut := range pre.Cuts {
		s.cuts, s.layers = append(s.cuts, cut.Key()), append(s.layers, cache.NewKey(string(j.setup), string(hoisted), cut.Key()))
	}
	return s
}
