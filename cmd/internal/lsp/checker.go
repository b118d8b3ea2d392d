package lsp

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/syclcheck/syclcheck/cmd/internal/engine"
	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy/check"
	"github.com/syclcheck/syclcheck/policy/report"
)

// result is the outcome of checking one document.
type result struct {
	// asOf is the document's invalidatedAt when the check began.
	asOf     int
	snapshot *source.Snapshot
	// plan is the one that gave the report. Either is nil if fault is set.
	plan   *check.Plan
	report *report.Report
	fault  error
	failed bool
	// draft says that the check stopped at the first parse with errors. If it failed
	// so, it is unconfirmed until a thorough one has begun.
	draft, unconfirmed bool
	endedAt            time.Time
	// read has the facts of the sources that were parsed.
	read []engine.Outcome
	// files are the user's files that were read, by real path.
	files       stamps
	diagnostics map[string][]diagnostic // by real path
	// safeFixes says of each fix that has been tried whether it may be offered.
	safeFixes map[*report.Finding]bool
	// ops are worked out for the first hover.
	ops []chosenOp
}

func (r *result) reads(realPath string) bool {
	_, read := r.files[realPath]
	return read
}

// A check that an edit has overtaken may still finish, since ending it would lose a
// warm worker and any PCH that it is making. But it may also be stuck on text that is
// gone, so it has only this long. The time doubles until some check does finish.
const firstPatience = 5 * time.Second

// keepChecking brings the documents up to date, one at a time, until ctx ends.
func (s *server) keepChecking(ctx context.Context) {
	patience := firstPatience
	for ctx.Err() == nil {
		s.mutex.Lock()
		var next *document
		for _, doc := range s.documents {
			if doc.outOfDate() && (next == nil || doc.editedAt > next.editedAt) {
				next = doc
			}
		}
		s.mutex.Unlock()
		switch {
		case next == nil:
			select {
			case <-ctx.Done():
			case <-s.wake:
			}
		case s.update(ctx, next, patience):
			patience = firstPatience
		default:
			patience *= 2
		}
	}
}

// update checks a document, and publishes the result if it still holds. It reports
// whether the check ran to its end.
func (s *server) update(ctx context.Context, doc *document, patience time.Duration) (finished bool) {
	s.mutex.Lock()
	r := &result{asOf: doc.invalidatedAt, snapshot: s.snapshot(), files: stamps{}, safeFixes: map[*report.Finding]bool{}}
	p, earlier, open := doc.project, doc.result, map[string]bool{}
	for path := range s.documents {
		open[path] = true
	}
	r.draft = p == nil || !p.draftsMislead
	s.mutex.Unlock()
	overtaken := func() bool { return s.isOvertaken(doc, r) }

	if p == nil || p.fault != nil || p.settings.changed(nil) {
		p = s.plan(doc.path, r.snapshot, open)
		s.mutex.Lock()
		doc.project = p
		s.mutex.Unlock()
	}
	// Stamping what is known before it is read lets no change slip in between.
	known := stamps{}
	if earlier != nil {
		for path := range earlier.files {
			known.add(path)
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go s.cancelWhen(ctx, cancel, patience, overtaken)
	r.run(ctx, s.Engine, p, doc.realPath)
	if ctx.Err() != nil {
		return false
	}
	r.unconfirmed, r.endedAt = r.draft && r.failed && r.fault == nil, time.Now()
	for path, earlier := range known {
		if r.failed || r.reads(path) {
			r.files[path] = earlier
		}
	}

	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !overtaken() {
		r.diagnostics, doc.result = s.diagnose(doc, r), r
		s.publish(doc, earlier, r)
		s.tellCaveats(r)
		s.refreshLenses(doc, earlier)
		s.changed.Broadcast()
	}
	return true
}

func (s *server) isOvertaken(doc *document, r *result) bool {
	return s.documents[doc.realPath] != doc || doc.invalidatedAt != r.asOf
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// cancelWhen asks whether a check is overtaken, from when patience has run out.
func (s *server) cancelWhen(ctx context.Context, cancel func(), patience time.Duration, overtaken func() bool) {
	for wait := patience; sleep(ctx, wait); wait = pollInterval {
		s.mutex.Lock()
		if overtaken() {
			cancel()
		}
		s.mutex.Unlock()
	}
}

// run fills a result with the report of the first plan that reads the document.
func (r *result) run(ctx context.Context, e *engine.Engine, p *project, document string) {
	defer func() {
		if cause := recover(); cause != nil {
			r.fault = fmt.Errorf("internal error: %v", cause)
		}
		r.failed = r.failed || r.fault != nil
	}()
	r.fault = p.fault
	for i, plan := range p.plans {
		r.plan, r.read = plan, nil
		job := engine.Job{Plan: plan, Snapshot: r.snapshot, Draft: r.draft, Visit: func(o engine.Outcome) {
			r.files.add(realPath(o.Command.File))
			if o.Unit != nil {
				r.read = append(r.read, o)
				for _, path := range o.Unit.UserFiles {
					r.files.add(realPath(path))
				}
			}
		}}
		if r.report, r.fault = e.Run(ctx, job); r.fault != nil {
			return
		}
		r.failed = slices.ContainsFunc(r.report.Units, func(u report.Unit) bool { return u.Status == report.Failed })
		r.addFilesWithErrors()
		// The engine reads a header alone when its includer turns out not to be one.
		through := slices.ContainsFunc(r.report.Units, func(u report.Unit) bool {
			return u.Status != report.Skipped && realPath(r.snapshot.Abs(u.File)) != document
		})
		if through {
			p.plans[0], p.plans[i] = p.plans[i], p.plans[0]
			return
		}
	}
}

func (r *result) addFilesWithErrors() {
	for _, u := range r.report.Units {
		for _, e := range u.Errors {
			if e.File != "" {
				r.files.add(realPath(r.snapshot.Abs(e.File)))
			}
		}
	}
}

const pollInterval = time.Second

// watchDisk notices the changes that a build or version control makes. It polls,
// since not every editor can watch files for a server.
func (s *server) watchDisk(ctx context.Context) {
	isOpen := func(path string) bool { return s.documents[path] != nil }
	for sleep(ctx, pollInterval) {
		s.mutex.Lock()
		for _, doc := range s.documents {
			if !doc.outOfDate() && (doc.project == nil || doc.project.settings.changed(nil) || doc.result.files.changed(isOpen)) {
				s.invalidate(doc)
			}
		}
		s.mutex.Unlock()
	}
}
