package reader

import (
	"cmp"
	"slices"

	"github.com/syclcheck/syclcheck/frontend/internal/cache"
)

// fewestSharers is how many files must start alike for it to pay to precompile
// that start.
const fewestSharers = 3

// The values of Request.Shared that are no number of items.
const baseOnly, buildNothing = -1, -2

// Share plans the reading of some of a run's requests, given by index. For each
// it sets Shared to the longest start of its file that enough of the others have
// too. It sorts the indices so that workers seldom wait for one another.
func (r *Reader) Share(requests []Request, toRead []int) {
	if r.store == nil || len(requests) < fewestSharers {
		return
	}
	// A file's starts are its base, and then that with each further item.
	starts := make([][]cache.Key, len(requests))
	sharers := map[cache.Key]int{}
	for i, req := range requests {
		starts[i] = r.starts(req)
		for _, key := range starts[i] {
			sharers[key]++
		}
	}
	const buildsBase, buildsTop, buildsNothing = 0, 1, 2
	ranks, built := make([]int, len(requests)), map[cache.Key]bool{}
	for _, i := range toRead {
		keys, items := starts[i], 0
		for items+1 < len(keys) && sharers[keys[items+1]] >= fewestSharers {
			items++
		}
		requests[i].Shared, ranks[i] = cmp.Or(items, baseOnly), buildsNothing
		// A header for one file pays only while that file is being edited.
		if sharers[keys[0]] == 1 && len(toRead) >= fewestSharers {
			requests[i].Shared = buildNothing
		}
		if !built[keys[0]] {
			ranks[i] = buildsBase
		} else if !built[keys[items]] {
			ranks[i] = buildsTop
		}
		built[keys[0]], built[keys[items]] = true, true
	}
	slices.SortStableFunc(toRead, func(a, b int) int { return ranks[a] - ranks[b] })
}

func (r *Reader) starts(req Request) []cache.Key {
	j, err := r.prepare(req, Observer{})
	if err != nil {
		return []cache.Key{""}
	}
	if j.seemsToSuitLean() {
		j = j.withLeanHeaders()
	}
	pre := j.preamble()
	keys := []cache.Key{cache.NewKey(string(j.setup), pre.Text(0, pre.ToSYCL))}
	if g := j.generalise(pre.Hoist, nil); g != nil {
		keys[0] = cache.NewKey(string(g.setup), g.text)
	}
	for _, item := range pre.Items {
		keys = append(keys, cache.NewKey(string(keys[len(keys)-1]), string(j.setup), item.Text))
	}
	return keys
}
