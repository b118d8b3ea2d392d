package reader

import "github.com/syclcheck/syclcheck/frontend/internal/cache"

// fewestSharers is how many files must start alike for it to pay to precompile
// that start.
const fewestSharers = 3

// Share gives, for each request of a run, its value of Shared: the longest
// start of its file that enough of the others have too.
func (r *Reader) Share(requests []Request) []int {
	shared := make([]int, len(requests))
	if r.store == nil || len(requests) < fewestSharers {
		return shared
	}
	starts := make([][]cache.Key, len(requests))
	sharers := map[cache.Key]int{}
	for i, req := range requests {
		j, err := r.prepare(req, Observer{})
		if err != nil {
			continue
		}
		pre := j.preamble()
		key := cache.NewKey(string(j.setup), pre.Base)
		for _, item := range pre.Items {
			key = cache.NewKey(string(key), item.Text)
			starts[i] = append(starts[i], key)
			sharers[key]++
		}
	}
	for i, keys := range starts {
		shared[i] = -1
		for n, key := range keys {
			if sharers[key] >= fewestSharers {
				shared[i] = n + 1
			}
		}
	}
	return shared
}
