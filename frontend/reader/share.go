package reader

import (
	"cmp"
	"slices"

	"github.com/syclcheck/syclcheck/frontend/internal/cache"
)

// fewestSharers is how many files must start alike for it to pay to precompile
// that start.
const fewestSharers = 3

// Share sets Shared in each request of a run to the longest start of its file
// that enough of the others have too. It gives their indices in an order that
// keeps workers from waiting for one another's precompiled headers.
func (r *Reader) Share(requests []Request) (order []int) {
	for i := range requests {
		order = append(order, i)
	}
	if r.store == nil || len(requests) < fewestSharers {
		return order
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
	for i, keys := range starts {
		items := 0
		for items+1 < len(keys) && sharers[keys[items+1]] >= fewestSharers {
			items++
		}
		requests[i].Shared, ranks[i] = cmp.Or(items, -1), buildsNothing
		if !built[keys[0]] {
			ranks[i] = buildsBase
		} else if !built[keys[items]] {
			ranks[i] = buildsTop
		}
		built[keys[0]], built[keys[items]] = true, true
	}
	slices.SortStableFunc(order, func(a, b int) int { return ranks[a] - ranks[b] })
	return order
}

func (r *Reader) starts(req Request) []cache.Key {
	j, err := r.prepare(req, Observer{})
	if err != nil {
		return []cache.Key{""}
	}
	pre := j.preamble()
	keys := []cache.Key{cache.NewKey(string(j.setup), pre.Base)}
	for _, item := range pre.Items {
		keys = append(keys, cache.NewKey(string(keys[len(keys)-1]), item.Text))
	}
	return keys
}
