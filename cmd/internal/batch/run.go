package batch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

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
	sources []*Source
	reader  *reader.Reader
	// shared is worked out at the first miss, since that reads every source.
	shared func() map[*Source]int
	parsed atomic.Bool
}

// Run gets the facts of each source, and calls visit with them from several
// goroutines. It stops early only if visit fails or ctx ends.
func (p *Plan) Run(ctx context.Context, o Options, visit func(Outcome) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	r := &run{Options: o, sources: p.Sources, reader: reader.New(o.CacheDir)}
	r.shared = sync.OnceValue(r.share)
	var next atomic.Int64
	var slots sync.WaitGroup
	for slot := range min(o.Workers, len(p.Sources)) {
		slots.Go(func() {
			client := &worker.Client{CacheDir: o.CacheDir, Limits: o.Limits}
			defer client.Close()
			for i := int(next.Add(1)) - 1; i < len(p.Sources) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				source := p.Sources[i]
				outcome := Outcome{Source: source}
				if o.Tracer != nil {
					outcome.Trace = o.Tracer.File(Shown(source.Command.File), slot+1, len(p.Sources) > 1)
				}
				done := outcome.Trace.Stage("file")
				r.read(ctx, client, &outcome)
				if err := visit(outcome); err != nil {
					cancel(err)
				}
				done()
			}
		})
	}
	slots.Wait()
	if r.parsed.Load() {
		_ = r.reader.TrimCache(o.CacheLimit)
	}
	return context.Cause(ctx)
}

func (r *run) request(s *Source) reader.Request {
	return reader.Request{Command: s.Command, SYCL: s.Policy.SYCL().Value, Libclang: s.Policy.Libclang().Value, ListFiles: r.ListFiles}
}

func (r *run) skips(s *Source) bool { return !s.named && !r.reader.MayUseSYCL(s.Command) }

func (r *run) read(ctx context.Context, client *worker.Client, out *Outcome) {
	o := reader.Observer{Discover: out.Trace.Discover(), Stage: out.Trace.Stages()}
	if out.fault != nil {
		out.Failure = &reader.Error{Problems: []reader.Problem{{Message: out.fault.Error()}}, Remedy: "mend its compile command"}
		return
	}
	if r.skips(out.Source) {
		if o.Discover != nil {
			o.Discover("skipped: it includes no SYCL header")
		}
		return
	}
	if o.Discover != nil {
		for _, dropped := range out.Command.Dropped {
			o.Discover("flag dropped: " + dropped.Flag + ": " + dropped.Reason)
		}
	}
	req := r.request(out.Source)
	result, err := r.reader.Lookup(req, o)
	if errors.As(err, &out.Failure) {
		return
	}
	if result == nil {
		r.parsed.Store(true)
		req.Shared = r.shared()[out.Source]
		result, out.Failure = client.Read(ctx, req, o)
	}
	switch {
	case out.Failure != nil:
		if out.Failure.NotSYCL && !out.named {
			out.Failure = nil
		}
	case result.UsesSYCL || out.named:
		out.Unit, out.Files = result.Unit, result.Files
		if out.caveat != "" {
			out.Unit.Caveats = append(out.Unit.Caveats, out.caveat)
		}
	}
}

func (r *run) share() map[*Source]int {
	shared := map[*Source]int{}
	if r.CacheDir == "" {
		return shared
	}
	sources := slices.DeleteFunc(slices.Clone(r.sources), func(s *Source) bool { return s.fault != nil || r.skips(s) })
	requests := make([]reader.Request, len(sources))
	for i, s := range sources {
		requests[i] = r.request(s)
	}
	for i, n := range r.reader.Share(requests) {
		shared[sources[i]] = n
	}
	return shared
}

// UnknownFlags lists, once each, the dropped flags of a source that might have mattered.
func (s *Source) UnknownFlags() []compdb.Dropped {
	return slices.DeleteFunc(slices.Clone(s.Command.Dropped), func(d compdb.Dropped) bool { return !d.Unknown })
}
