// Package engine runs a check for every command and for the language server.
//
// A run takes a plan and a snapshot of the files. It first looks every source up in
// the cache, and judges the hits at once. It then decides which headers are worth
// precompiling for the rest, parses those in worker processes, and judges each as it
// arrives, so that the facts of a whole build are never in memory together. The
// workers outlive the run: the next one finds libclang already loaded.
package engine

import (
	"context"
	"sync"
	"time"

	"github.com/syclcheck/syclcheck/cmd/internal/trace"
	"github.com/syclcheck/syclcheck/cmd/internal/worker"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy/check"
	"github.com/syclcheck/syclcheck/policy/report"
)

// Options are what stays the same from run to run.
type Options struct {
	Workers int
	Limits  worker.Limits
	// CacheDir is "" for no cache. CacheLimit is in bytes.
	CacheDir   string
	CacheLimit int64
	// Tracer is nil when nothing is traced.
	Tracer *trace.Tracer
}

// Engine does one run at a time.
type Engine struct {
	Options
	mutex   sync.Mutex
	reader  *reader.Reader
	workers []*worker.Client
	// libclangs gives the library that each choice came to. The notes tell of those passed over.
	libclangs     map[string]string
	libclangNotes []string
	// Trimming walks the whole cache, which is too slow to do after every keystroke.
	trimmedAt time.Time
	untrimmed bool
}

// New starts no process: a worker starts when it first has a file to parse.
func New(o Options) *Engine {
	return &Engine{Options: o, reader: reader.New(o.CacheDir), libclangs: map[string]string{}}
}

// Close ends the workers, once any run has ended.
func (e *Engine) Close() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, w := range e.workers {
		w.Close()
	}
	if e.untrimmed {
		e.trimCache()
	}
}

func (e *Engine) trimCache() {
	_ = e.reader.TrimCache(e.CacheLimit) // A cache that is too large harms no result.
	e.trimmedAt, e.untrimmed = time.Now(), false
}

// Job is one run.
type Job struct {
	Plan *check.Plan
	// Snapshot is the text to check. The default is the one that the plan was made from.
	Snapshot *source.Snapshot
	// ListFiles asks for Outcome.Files.
	ListFiles bool
	// OmitBodies says that Visit reads no Function.Body.
	OmitBodies bool
	// Draft is that of each reader.Request.
	Draft bool
	// Kernel, if set, is a name, label or symbol. The other kernels are left out of
	// the report and of Outcome.Unit.
	Kernel string
	// EmitsOps says that the caller chooses ops itself, and traces that.
	EmitsOps bool
	// Visit, if set, sees each source when it has been judged, one at a time.
	Visit func(Outcome)
}

// Outcome is what became of a source.
type Outcome struct {
	*check.Source
	// Unit is nil if the source failed or was skipped. The report says which.
	Unit *frontend.Unit
	// Files are those that the facts depend on.
	Files []string
	// Trace is the source's own, for whatever else is done with the facts.
	Trace *trace.File
}

// Run gives the report on a job. A file that cannot be checked is in the report; an
// error means that the whole run failed, or that ctx ended.
func (e *Engine) Run(ctx context.Context, job Job) (*report.Report, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	r := &run{Engine: e, Job: job, Run: job.Plan.Start(job.Snapshot), ctx: ctx, fail: cancel}
	r.Run.ListFiles, r.Run.OmitBodies = job.ListFiles, job.OmitBodies && !e.Tracer.TracesOps()
	for sources := r.Pending(); len(sources) > 0 && ctx.Err() == nil; sources = r.Pending() {
		r.check(sources)
	}
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	rep, err := r.Report(e.Tracer.Program())
	if err == nil {
		rep.Caveats = append(rep.Caveats, e.libclangNotes...)
	}
	return rep, err
}
