package check

import (
	"context"
	"sync"

	"github.com/syclcheck/syclcheck/frontend/compdb"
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
			ahead := t.handOver(pass)
			s.next++
			s.Go(func() { _, _ = s.Do(ctx, slot, ahead, s.Follow(source, slot).Reading) })
		}
	}
	return cancel
}

// whileModuleIsMade gives the work for a slot that would else wait for the first task to make the module of
// sycl.hpp. It parses that task's last pass, and so makes the module for that.
func (s *spareSlots) whileModuleIsMade(source *Source, first, second *Task) func(slot int) {
	passes := s.Reader.LikelyPasses(first.Request)
	if s.Slots < 2 || first.Request.Concurrent || first.Request.NoModule || second.Request.NoModule || len(passes) == 0 {
		return func(int) {}
	}
	ahead := first.handOver(passes[len(passes)-1])
	return func(slot int) { _, _ = s.Do(s.ctx, slot, ahead, s.Follow(source, slot).Reading) }
}

// handOver gives the task that parses one of the passes for this one.
func (t *Task) handOver(pass compdb.Command) Task {
	t.Request.Concurrent = true
	ahead := Task{Request: t.Request, OnlyParse: true}
	ahead.Request.Command, ahead.Request.OtherPasses = pass, nil
	return ahead
}
