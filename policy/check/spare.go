package check

import (
	"context"
	"sync"
)

// spareSlots are those that have no source of their own.
type spareSlots struct {
	*run
	sync.WaitGroup
	next int
}

// parseAhead lets some parse a task's further passes into the cache, until the task ends. That
// reports any failure itself.
func (s *spareSlots) parseAhead(source *Source, t *Task) (end func()) {
	if s.next >= s.Slots {
		return func() {}
	}
	ctx, cancel := context.WithCancel(s.ctx)
	for _, pass := range s.Reader.LikelyPasses(t.Request) {
		if slot := s.next; slot < s.Slots {
			t.Request.Concurrent, s.next = true, slot+1
			ahead := Task{Request: t.Request, OnlyParse: true}
			ahead.Request.Command, ahead.Request.OtherPasses = pass, nil
			s.Go(func() { _, _ = s.Do(ctx, slot, ahead, s.Follow(source, slot).Reading) })
		}
	}
	return cancel
}
