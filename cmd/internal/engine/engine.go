// Package engine runs a check for every command and for the language server.
//
// It gives check.Driver a tracer and worker processes. The workers outlive a run: the
// next one finds libclang already loaded.
package engine

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/syclcheck/syclcheck/cmd/internal/trace"
	"github.com/syclcheck/syclcheck/cmd/internal/worker"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy/check"
	"github.com/syclcheck/syclcheck/policy/report"
	"github.com/syclcheck/syclcheck/policy/rule"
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
	untrimmed atomic.Bool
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
	if e.untrimmed.Load() {
		e.trimCache()
	}
}

func (e *Engine) trimCache() {
	_ = e.reader.TrimCache(e.CacheLimit) // A cache that is too large harms no result.
	e.trimmedAt = time.Now()
	e.untrimmed.Store(false)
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
	// Draft and ForFixes are those of each reader.Request.
	Draft, ForFixes bool
	// Kernel, if set, is a name, label or symbol. The other kernels are left out of
	// the report and of Outcome.Unit.
	Kernel string
	// EmitsOps says that the caller chooses ops itself, and traces that.
	EmitsOps bool
	// Borrow is that of check.Driver.
	Borrow func(file string, cached bool)
	// Visit, if set, sees each source when it has been judged, one at a time.
	Visit func(Outcome)
}

// Outcome is what became of a source.
type Outcome struct {
	check.Outcome
	// Trace is the source's own, for whatever else is done with the facts.
	Trace *trace.File
}

// Run gives the report on a job. A file that cannot be checked is in the report; an
// error means that the whole run failed, or that ctx ended.
func (e *Engine) Run(ctx context.Context, job Job) (*report.Report, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	const mostForOneSource = 8 // Its passes and its kernels are independent.
	for len(e.workers) < max(min(e.Workers, mostForOneSource*len(job.Plan.Sources)), 1) {
		e.workers = append(e.workers, &worker.Client{CacheDir: e.CacheDir, Limits: e.Limits})
	}
	var visiting sync.Mutex
	rep, err := check.Driver{
		Reader: e.reader, Slots: len(e.workers), Do: e.do, Prepare: func(sources []*check.Source) { e.chooseLibclangs(ctx, sources) },
		Snapshot: job.Snapshot, ListFiles: job.ListFiles, OmitBodies: job.OmitBodies && !e.Tracer.TracesOps(), Draft: job.Draft,
		ForFixes: job.ForFixes, Kernel: job.Kernel, Borrow: job.Borrow, Program: e.Tracer.Program(),
		Follow: func(s *check.Source, slot int) check.Hooks { return e.follow(job, s, slot, &visiting) },
	}.Run(ctx, job.Plan)
	if e.untrimmed.Load() && time.Since(e.trimmedAt) > time.Minute {
		e.trimCache()
	}
	if err == nil {
		rep.Caveats = append(rep.Caveats, e.libclangNotes...)
	}
	return rep, err
}

// do sends a task to the worker process of a slot, and waits for its result.
func (e *Engine) do(ctx context.Context, slot int, t check.Task, o reader.Observer) (*check.Reading, error) {
	started := time.Now()
	t.Request.Libclang = e.libclangs[t.Request.Libclang]
	reading, err := e.workers[slot].Do(ctx, t, o)
	// A slow file may have made a PCH. Those that the run is using must still fit.
	if e.untrimmed.Store(true); time.Since(started) > time.Second {
		const inUse = 1 << 30
		_ = e.reader.TrimCache(max(e.CacheLimit, inUse))
	}
	return reading, err
}

// follow traces a source, and shows it to the job's visitor.
func (e *Engine) follow(job Job, s *check.Source, slot int, visiting *sync.Mutex) check.Hooks {
	t := e.Tracer.File(s.Name, slot+1, len(job.Plan.Sources) > 1)
	return check.Hooks{
		Reading: t.Reading(),
		Rules:   func(u *frontend.Unit) rule.Options { return t.Rules(u, s.Policy) },
		Judged: func(o check.Outcome) {
			if o.Unit != nil && !job.EmitsOps {
				t.ChooseOps()
			}
			if job.Visit != nil {
				visiting.Lock()
				defer visiting.Unlock()
				job.Visit(Outcome{o, t})
			}
		},
	}
}
