package engine

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/syclcheck/syclcheck/cmd/internal/trace"
	"github.com/syclcheck/syclcheck/cmd/internal/worker"
	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/policy/check"
	"github.com/syclcheck/syclcheck/policy/rule"
)

// run is the state of one call of Engine.Run.
type run struct {
	*Engine
	Job
	*check.Run
	ctx      context.Context
	fail     func(cause error)
	visiting sync.Mutex
}

// lookup is what the cache had for a source.
type lookup uint8

const (
	needsNoFacts lookup = iota // skipped or failed
	hit
	missed
)

func (r *run) check(sources []*check.Source) {
	r.chooseLibclangs(sources)
	lookups := make([]lookup, len(sources))
	r.inParallel(len(sources), func(i, slot int) {
		t := r.trace(sources[i], slot)
		result, err := r.Lookup(r.reader, sources[i], t.Reading())
		if result == nil && err == nil {
			lookups[i] = missed
			return
		}
		if err == nil && result.Unit != nil {
			lookups[i] = hit
		}
		r.judge(sources[i], result, err, t)
	})
	if slices.Contains(lookups, missed) {
		r.parse(sources, lookups)
	}
}

// parse reads the sources that the cache missed.
func (r *run) parse(sources []*check.Source, lookups []lookup) {
	// The hits count in choosing what to precompile, so that after one edit the same
	// PCH is chosen as when the whole build was read.
	var sharers []*check.Source
	var requests []reader.Request
	var toRead []int
	for i, s := range sources {
		if lookups[i] == missed {
			toRead = append(toRead, len(requests))
		}
		if lookups[i] != needsNoFacts {
			sharers, requests = append(sharers, s), append(requests, r.Request(s))
		}
	}
	r.reader.Share(requests, toRead)
	for len(r.workers) < min(r.Workers, len(toRead)) {
		r.workers = append(r.workers, &worker.Client{CacheDir: r.CacheDir, Limits: r.Limits})
	}
	r.inParallel(len(toRead), func(n, slot int) {
		s, started := sharers[toRead[n]], time.Now()
		t := r.trace(s, slot)
		request := requests[toRead[n]]
		request.Libclang, request.Draft = r.libclangs[request.Libclang], r.Draft
		result, err := r.workers[slot].Read(r.ctx, request, t.Reading())
		r.judge(s, result, err, t)
		// A slow file may have made a PCH. Those that the run is using must still fit.
		if time.Since(started) > time.Second {
			const inUse = 1 << 30
			_ = r.reader.TrimCache(max(r.CacheLimit, inUse))
		}
	})
	if r.untrimmed = true; time.Since(r.trimmedAt) > time.Minute {
		r.trimCache()
	}
}

// inParallel calls do for each number below count. Each goroutine has its own slot.
func (r *run) inParallel(count int, do func(i, slot int)) {
	var next atomic.Int64
	var slots sync.WaitGroup
	for slot := range min(r.Workers, count) {
		slots.Go(func() {
			for i := int(next.Add(1)) - 1; i < count && r.ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i, slot)
			}
		})
	}
	slots.Wait()
}

func (r *run) trace(s *check.Source, slot int) *trace.File {
	return r.Tracer.File(s.Name, slot+1, len(r.Plan.Sources) > 1)
}

func (r *run) judge(s *check.Source, result *reader.Result, failure error, t *trace.File) {
	out := Outcome{Source: s, Trace: t}
	var observe rule.Options
	var err error
	if failure == nil && result.Unit != nil {
		out.Files, observe = result.Files, t.Rules(result.Unit, s.Policy)
		if r.Kernel != "" {
			if result.Unit, err = onlyKernel(result.Unit, s.Policy, r.Kernel); err != nil {
				r.fail(err)
				return
			}
		}
	}
	if out.Unit, err = r.Judge(s, result, failure, observe); err != nil {
		r.fail(err)
		return
	}
	if out.Unit != nil {
		if !r.EmitsOps {
			t.ChooseOps()
		}
	} else if discover := t.Discover(); discover != nil && failure == nil && !result.UsesSYCL {
		discover("skipped: it includes no SYCL header")
	}
	if r.Visit != nil {
		r.visiting.Lock()
		defer r.visiting.Unlock()
		r.Visit(out)
	}
}
