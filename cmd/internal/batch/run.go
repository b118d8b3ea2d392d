package batch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/syclcheck/syclcheck/cmd/internal/trace"
	"github.com/syclcheck/syclcheck/cmd/internal/worker"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/reader"
)

// Options says how to read the sources.
type Options struct {
	Workers int
	Limits  worker.Limits
	// CacheDir is "" for no cache. CacheLimit is in bytes.
	CacheDir   string
	CacheLimit int64
	ListFiles  bool
	Tracer     *trace.Tracer
}

// Outcome is what became of a source. With neither Unit nor Failure, it was skipped.
type Outcome struct {
	*Source
	Unit    *frontend.Unit
	Failure *reader.Error
	// Files are those that the facts depend on, if Options.ListFiles asks.
	Files []string
	// Trace is the source's own, for what is done with the facts.
	Trace *trace.File
}

type run struct {
	Options
	ctx     context.Context
	sources []*Source
	reader  *reader.Reader
	visit   func(Outcome)
}

// Run gets the facts of each source, and calls visit with them from several
// goroutines. It stops early only if visit fails or ctx ends.
func (p *Plan) Run(ctx context.Context, o Options, visit func(Outcome) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	r := &run{Options: o, ctx: ctx, sources: p.Sources, reader: reader.New(o.CacheDir)}
	r.visit = func(out Outcome) {
		if err := visit(out); err != nil {
			cancel(err)
		}
	}
	states := make([]state, len(p.Sources))
	r.inParallel(len(states), func(i, slot int, _ *worker.Client) { states[i] = r.lookUp(r.outcome(i, slot)) })
	if !slices.Contains(states, missed) {
		return context.Cause(ctx)
	}

	// Hits count as sharers too, so that one edit finds the headers of a whole run.
	var indices, toRead []int
	var requests []reader.Request
	for i, s := range p.Sources {
		if states[i] == missed {
			toRead = append(toRead, len(requests))
		}
		if states[i] != unread {
			indices, requests = append(indices, i), append(requests, r.request(s))
		}
	}
	r.reader.Share(requests, toRead)
	r.inParallel(len(toRead), func(n, slot int, client *worker.Client) {
		out, started := r.outcome(indices[toRead[n]], slot), time.Now()
		result, failure := client.Read(ctx, requests[toRead[n]], out.observer())
		r.finish(out, result, failure)
		// A slow file may have made a precompiled header. Those in use must still fit.
		if time.Since(started) > time.Second {
			const working = 1 << 30
			_ = r.reader.TrimCache(max(o.CacheLimit, working))
		}
	})
	_ = r.reader.TrimCache(o.CacheLimit)
	return context.Cause(ctx)
}

// inParallel gives each slot a worker, which starts only if it is used.
func (r *run) inParallel(count int, do func(i, slot int, client *worker.Client)) {
	var next atomic.Int64
	var slots sync.WaitGroup
	for slot := range min(r.Workers, count) {
		slots.Go(func() {
			client := &worker.Client{CacheDir: r.CacheDir, Limits: r.Limits}
			defer client.Close()
			for i := int(next.Add(1)) - 1; i < count && r.ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i, slot+1, client)
			}
		})
	}
	slots.Wait()
}

func (r *run) outcome(i, slot int) Outcome {
	out := Outcome{Source: r.sources[i]}
	if r.Tracer != nil {
		out.Trace = r.Tracer.File(Shown(out.Command.File), slot, len(r.sources) > 1)
	}
	return out
}

func (out Outcome) observer() reader.Observer {
	return reader.Observer{Discover: out.Trace.Discover(), Stage: out.Trace.Stages()}
}

func (r *run) request(s *Source) reader.Request {
	return reader.Request{Command: s.Command, SYCL: s.Policy.SYCL().Value, Libclang: s.Policy.Libclang().Value, ListFiles: r.ListFiles}
}

// state is what looking a source up came to.
type state uint8

const (
	unread state = iota // skipped or failed
	hit
	missed
)

// lookUp finishes a source unless it must be parsed.
func (r *run) lookUp(out Outcome) state {
	o := out.observer()
	if out.fault != nil {
		r.finish(out, nil, &reader.Error{Problems: []reader.Problem{{Message: out.fault.Error()}}, Remedy: "mend its compile command"})
		return unread
	}
	if !out.named && !r.reader.MayUseSYCL(out.Command) {
		r.finish(out, &reader.Result{}, nil)
		return unread
	}
	if o.Discover != nil {
		for _, dropped := range out.Command.Dropped {
			o.Discover("flag dropped: " + dropped.Flag + ": " + dropped.Reason)
		}
	}
	var failure *reader.Error
	switch result, err := r.reader.Lookup(r.request(out.Source), o); {
	case errors.As(err, &failure):
		r.finish(out, nil, failure)
		return unread
	case result != nil:
		r.finish(out, result, nil)
		return hit
	}
	return missed
}

func (r *run) finish(out Outcome, result *reader.Result, failure *reader.Error) {
	switch {
	case failure != nil && (out.named || !failure.NotSYCL):
		out.Failure = failure
	case failure == nil && (out.named || result.UsesSYCL):
		out.Unit, out.Files = result.Unit, result.Files
		if out.caveat != "" {
			out.Unit.Caveats = append(out.Unit.Caveats, out.caveat)
		}
	default:
		if discover := out.Trace.Discover(); discover != nil {
			discover("skipped: it includes no SYCL header")
		}
	}
	r.visit(out)
}

// UnknownFlags lists, once each, the dropped flags of a source that might have mattered.
func (s *Source) UnknownFlags() []compdb.Dropped {
	return slices.DeleteFunc(slices.Clone(s.Command.Dropped), func(d compdb.Dropped) bool { return !d.Unknown })
}
