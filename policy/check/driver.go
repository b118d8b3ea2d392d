package check

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy/check/internal/verdict"
	"github.com/syclcheck/syclcheck/policy/report"
	"github.com/syclcheck/syclcheck/policy/rule"
)

// Driver runs plans, for Project and for the commands alike.
//
// A run first looks every source up in the cache, and judges the hits at once. It then
// decides which headers are worth precompiling for the rest, does their tasks, and judges
// each as it ends, so that the facts of a whole build are never in memory together.
type Driver struct {
	Reader *reader.Reader
	// Slots is how many sources are handled at once. The default is one.
	Slots int
	// Prepare, if set, sees each batch of sources before they are looked up.
	Prepare func([]*Source)
	// Do does a task in a slot. The default does it in this process.
	Do func(ctx context.Context, slot int, t Task, o reader.Observer) (*Reading, error)

	// Snapshot is the text to check. The default is the one that the plan was made from.
	Snapshot *source.Snapshot
	// ListFiles, OmitBodies, Draft and ForFixes are those of each reader.Request.
	ListFiles, OmitBodies, Draft, ForFixes bool
	// Kernel, if set, is a name, label or symbol. The other kernels are left out.
	Kernel string

	// Follow, if set, gives the hooks for a source that a slot takes up.
	Follow func(s *Source, slot int) Hooks
	// Program observes the rules that span files.
	Program rule.Options
	// Borrow, if set, lets the sources use the cached summaries of the other files of their
	// programs. It is told of each such file, one at a time, and whether the cache had it.
	Borrow func(file string, cached bool)
}

// Hooks follow one source. Any of them may be unset.
type Hooks struct {
	Reading reader.Observer
	// Rules gives what observes the rules on the facts of a pass.
	Rules func(*frontend.Unit) rule.Options
	// Judged is called last.
	Judged func(Outcome)
}

// Outcome is what became of a source.
type Outcome struct {
	*Source
	// Unit has the facts of the first device pass, with the UserFiles of all. It and Passes are
	// nil if the source failed or was skipped. The report says which.
	Unit   *frontend.Unit
	Passes *reader.Passes
	// Files are those that the facts depend on.
	Files []string
	// SharesFunctions is set if its device code calls into another file, or may be called from one.
	SharesFunctions bool
}

// run is the state of one call of Driver.Run.
type run struct {
	Driver
	plan  *Plan
	judge *verdict.Judge
	ctx   context.Context
	fail  func(cause error)

	mutex   sync.Mutex
	results []*verdict.Result
	// again lets one task at a time be done again.
	again sync.Mutex
	// covered holds the named headers that have been read, or handed out to be.
	covered map[*header]bool
}

// Run gives the report on a plan, which does not depend on scheduling. A file that cannot
// be checked is in the report; an error means that the whole run failed, or that ctx ended.
func (d Driver) Run(ctx context.Context, plan *Plan) (*report.Report, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	d.Snapshot, d.Slots = cmp.Or(d.Snapshot, plan.snapshot), max(d.Slots, 1)
	if d.Do == nil {
		d.Do = func(_ context.Context, _ int, t Task, o reader.Observer) (*Reading, error) { return t.Do(d.Reader, o) }
	}
	if d.Follow == nil {
		d.Follow = func(*Source, int) Hooks { return Hooks{} }
	}
	r := &run{Driver: d, plan: plan, judge: verdict.NewJudge(d.Snapshot), ctx: ctx, fail: cancel, covered: map[*header]bool{}}
	for sources := plan.Sources; len(sources) > 0 && ctx.Err() == nil; sources = r.uncoveredHeaders() {
		r.check(sources)
	}
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	rep, err := r.report()
	if err = cmp.Or(context.Cause(ctx), err); err != nil {
		return nil, err
	}
	return rep, nil
}

// lookup is what the cache had for a source.
type lookup uint8

const (
	needsNoFacts lookup = iota // skipped or failed
	hit
	missed
)

func (r *run) check(sources []*Source) {
	if r.Prepare != nil {
		r.Prepare(sources)
	}
	lookups, tasks := make([]lookup, len(sources)), make([]Task, len(sources))
	r.inParallel(len(sources), func(i, slot int) {
		hooks := r.Follow(sources[i], slot)
		reading, err := r.lookup(sources[i], &tasks[i], hooks.Reading)
		if reading == nil && err == nil {
			lookups[i] = missed
			return
		}
		if err == nil && len(reading.Devices) > 0 {
			lookups[i] = hit
		}
		r.settle(sources[i], tasks[i], reading, err, hooks)
	})
	if slices.Contains(lookups, missed) {
		r.doMissed(sources, tasks, lookups)
	}
}

// errNotGenerated skips a source of a build that is configured but not yet made.
var errNotGenerated = errors.New("skipped: it or a header that it may include does not exist yet, and unlike the build's others its command does not ask for SYCL")

// lookup makes a source's task, and gives its result if that takes no parse. The result
// has no facts if the source surely has no SYCL.
func (r *run) lookup(s *Source, t *Task, o reader.Observer) (*Reading, error) {
	if s.fault != nil {
		return nil, commandFault(s.fault)
	}
	t.Request = s.request(r.Snapshot)
	t.Request.ListFiles, t.Request.OmitBodies = r.ListFiles || len(r.plan.headers) > 0, r.OmitBodies
	t.Request.Draft, t.Request.ForFixes = r.Draft, r.ForFixes
	var err error
	translatePasses := sync.OnceFunc(func() { t.Request.OtherPasses, t.Targets, err = s.passes() })
	if !s.named {
		if s.Command.FlagsNamePasses {
			translatePasses()
		}
		switch need := r.Reader.NeedOf(t.Request); {
		case need == reader.NoSYCL:
			return &Reading{}, nil
		case need == reader.AwaitsFiles && !s.Command.SYCL && r.plan.asksForSYCL:
			return nil, errNotGenerated
		}
	}
	if o.Discover != nil {
		for _, dropped := range s.Command.Dropped {
			o.Discover("flag dropped: " + dropped.Flag + ": " + dropped.Reason)
		}
	}
	if translatePasses(); err != nil {
		return nil, commandFault(err)
	}
	return t.lookup(r.Reader, o)
}

func commandFault(err error) error {
	return &reader.Error{Problems: []reader.Problem{{Message: err.Error()}}, Remedy: "correct its compile command"}
}

func (s *Source) request(snapshot *source.Snapshot) reader.Request {
	return reader.Request{Command: s.Command, SYCL: s.Policy.SYCL().Value, Libclang: s.Policy.Libclang().Value, Snapshot: snapshot}
}

func (r *run) doMissed(sources []*Source, tasks []Task, lookups []lookup) {
	// The hits count in choosing what to precompile, so that after one edit the same
	// PCH is chosen as when the whole build was read.
	var sharers, toRead []int
	var requests []reader.Request
	for i := range sources {
		if lookups[i] == missed {
			toRead = append(toRead, len(requests))
		}
		if lookups[i] != needsNoFacts {
			sharers, requests = append(sharers, i), append(requests, tasks[i].Request)
		}
	}
	r.Reader.Share(requests, toRead)
	spare := &spareSlots{run: r, next: len(toRead)}
	defer spare.Wait()
	ends := make([]func(), len(toRead))
	for n, request := range toRead {
		i := sharers[request]
		tasks[i].Request, tasks[i].Cores = requests[request], r.Slots/len(toRead)
		ends[n] = spare.parseAhead(sources[i], &tasks[i])
	}
	var beforeSecond func(slot int)
	if len(toRead) > 1 {
		first := sharers[toRead[0]]
		beforeSecond = spare.whileModuleIsMade(sources[first], &tasks[first], &tasks[sharers[toRead[1]]])
	}
	r.inParallel(len(toRead), func(n, slot int) {
		if n == 1 {
			beforeSecond(slot)
		}
		i := sharers[toRead[n]]
		hooks := r.Follow(sources[i], slot)
		reading, err := r.Do(r.ctx, slot, tasks[i], hooks.Reading)
		ends[n]()
		r.settle(sources[i], tasks[i], reading, err, hooks)
	})
}

func (r *run) inParallel(count int, do func(i, slot int)) { inParallel(r.ctx, r.Slots, count, do) }

// inParallel calls do for each number below count, until ctx ends. Each goroutine has its own slot.
func inParallel(ctx context.Context, goroutines, count int, do func(i, slot int)) {
	var next atomic.Int64
	var slots sync.WaitGroup
	for slot := range min(goroutines, count) {
		slots.Go(func() {
			for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i, slot)
			}
		})
	}
	slots.Wait()
}

// report applies the rules that span files, the NOLINT comments and the baseline.
func (r *run) report() (*report.Report, error) {
	p := r.plan
	all := verdict.Run{
		Results: r.results, WholeProject: p.wholeProject, Baseline: p.baseline, Excluded: len(p.excluded),
		Version: p.Version, Dir: r.Snapshot.Dir(), Observe: r.Program,
		Linking: verdict.Linking{Borrowed: r.borrow(), Recall: r.Reader.Recall, Remember: r.Reader.Remember, InParallel: r.inParallel},
	}
	if p.shard != 0 || p.shards != 0 {
		return all.Shard(p.shard, p.shards, p.fingerprint)
	}
	return all.Report(), nil
}
