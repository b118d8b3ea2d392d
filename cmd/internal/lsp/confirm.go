package lsp

import (
	"context"
	"time"

	"github.com/syclcheck/syclcheck/cmd/internal/engine"
	"github.com/syclcheck/syclcheck/policy/check"
)

// Most of the texts that a user types do not parse. The command line confirms such
// errors by a parse with no PCH, which takes as long as the compiler. The server
// instead checks a draft, which stops at the errors, and confirms them once the user
// pauses. A draft can be wrong only by saying that a file could not be checked.

// keepConfirming looks again at each failure that has stood for a while, until ctx ends.
func (s *server) keepConfirming(ctx context.Context) {
	for sleep(ctx, pollInterval) {
		s.mutex.Lock()
		var next *document
		for _, doc := range s.documents {
			if !doc.outOfDate() && doc.result.unconfirmed && time.Since(doc.result.endedAt) > pollInterval {
				next = doc
				break
			}
		}
		if next != nil {
			s.confirm(ctx, next)
		}
		s.mutex.Unlock()
	}
}

// confirm has a document checked again if its failure proves false. It releases the
// server's mutex while it parses, and has a worker of its own, so that the next edit
// need not wait.
func (s *server) confirm(ctx context.Context, doc *document) {
	failure, p := doc.result, doc.project
	failure.unconfirmed = false
	overtaken := func() bool { return s.isOvertaken(doc, failure) }
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go s.cancelWhen(ctx, cancel, 0, overtaken)

	s.mutex.Unlock()
	spare := engine.New(s.Engine.Options)
	fails := func(draft bool) bool {
		r := &result{snapshot: failure.snapshot, draft: draft}
		r.run(ctx, spare, &project{plans: []*check.Plan{failure.plan}}, doc.realPath)
		return r.failed
	}
	// If the same check passes now, a worker had died, and drafts are not to blame.
	passing := !fails(true)
	misled := !passing && !fails(false)
	spare.Close()
	s.mutex.Lock()

	if misled {
		p.draftsMislead = true
	}
	if (passing || misled) && !overtaken() {
		s.invalidate(doc)
	}
}
