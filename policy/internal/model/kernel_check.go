package model

import (
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/solve"
)

// Shortcuts make an analysis quicker, and never change its result.
type Shortcuts struct {
	// Cores is how many launches may be checked at once.
	Cores int
	// These have the keys of launches in whose kernels the same rules found nothing. Analyze adds its own
	// launches to Cleared, even if Earlier has them.
	Earlier, Cleared []xxh3.Uint128
}

// clearances say, by its key, whether a launch has needed no finding and no help to be sure of that.
type clearances struct {
	mutex sync.Mutex
	// earlier are those of the Shortcuts. In met, a launch is not cleared until it has been checked.
	earlier, met map[xxh3.Uint128]bool
}

// meet reports whether a key is new to this analysis.
func (c *clearances) meet(key xxh3.Uint128) (isCleared, isNew bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	isCleared, known := c.met[key]
	c.met[key] = isCleared || c.earlier[key]
	return c.met[key], !known
}

func (c *clearances) clear(key xxh3.Uint128) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.met[key] = true
}

func (c *clearances) all() (keys []xxh3.Uint128) {
	for key, isCleared := range c.met {
		if isCleared {
			keys = append(keys, key)
		}
	}
	return keys
}

// clearInParallel tries the launches on several cores, with no reports and no Prover, whose answers
// depend on their order. It gives the key of each. Those that it does not clear are checked in turn later.
func (r *replay) clearInParallel() map[*Launch]xxh3.Uint128 {
	var launches []*Launch
	for _, e := range r.Events {
		if l, isLaunch := e.(*Launch); isLaunch && l.Kernel != nil && len(l.Trace) > 0 {
			launches = append(launches, l)
		}
	}
	if r.cores < 2 || len(launches) < 2 {
		return nil
	}
	var mutex sync.Mutex
	bearing := func(conditions, inputs []*Term) (given, rest []*Term) {
		mutex.Lock()
		defer mutex.Unlock()
		return r.solver.Bearing(conditions, inputs)
	}
	keys, queue := map[*Launch]xxh3.Uint128{}, make(chan *Launch)
	var cores sync.WaitGroup
	for range min(r.cores, len(launches)) {
		cores.Go(func() {
			for l := range queue {
				x := isolate(l, bearing)
				key := x.key(r.largestGroup())
				if isCleared, isNew := r.clearances.meet(key); isNew && !isCleared && r.checkCopy(x, &solve.Solver{Prover: &solve.Prover{}, Isolated: true}) {
					r.clearances.clear(key)
				}
				mutex.Lock()
				keys[l] = key
				mutex.Unlock()
			}
		})
	}
	for _, l := range launches {
		queue <- l
	}
	close(queue)
	cores.Wait()
	return keys
}

// checkKernel runs the checkers of kernels on a launch, unless one like it has been cleared.
func (r *replay) checkKernel(l *Launch) {
	if l.Kernel == nil || len(l.Trace) == 0 {
		return
	}
	var x *isolation
	key, isKnown := r.keys[l]
	if !isKnown {
		x = isolate(l, r.solver.Bearing)
		key = x.key(r.largestGroup())
	}
	if isCleared, _ := r.clearances.meet(key); isCleared {
		return
	} else if x == nil {
		x = isolate(l, r.solver.Bearing)
	}
	if r.checkCopy(x, &solve.Solver{Prover: r.solver.Prover}) {
		r.clearances.clear(key)
	}
}

// checkCopy reports whether it clears the launch.
func (r *replay) checkCopy(x *isolation, solver *solve.Solver) bool {
	l, b := x.copy()
	solver.Elsewhere = func(v *solve.Valuation) ([]*Term, bool) { return r.solver.Possible(x.rest, v) }
	apart := r.newReplay(&symbolic.Universe{Builder: b}, solver)
	apart.whole = r
	for _, rule := range r.rules {
		if rule.SubscribeToKernel == nil || solver.Isolated && solver.ReachedOut {
			continue
		}
		clear(apart.handlers)
		rule.SubscribeToKernel(&Checker{apart, rule.Name})
		apart.handle(l)
		for _, e := range l.Trace {
			apart.handle(e)
		}
	}
	return !solver.ReachedOut
}
