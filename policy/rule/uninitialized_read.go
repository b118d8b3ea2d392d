package rule

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"github.com/syclcheck/syclcheck/policy/internal/launch"
	"github.com/syclcheck/syclcheck/policy/internal/model"
	"github.com/syclcheck/syclcheck/policy/internal/pass"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/solve"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
	"github.com/syclcheck/syclcheck/policy/report"
)

var _ = register(&rule{
	name: "uninitialized-read", group: pass.LaunchRules, severity: report.Warning, strict: true,
	check: reportFaults, kernelChecker: findUninitializedReads,
	summary: "A read of local memory that no work-item has written.",
	text: `Local memory starts with whatever an earlier work-group left in it, which is often
zeros in a test. A write whose index or condition comes from loaded data is taken to
reach any element.`,
	wrong: `void run(sycl::queue &q, int *p) {
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<int> sums(64, h);
    h.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> it) {
      sums[it.get_local_id(0)] += p[it.get_global_id(0)];
    });
  });
}`,
	right: `void run(sycl::queue &q, int *p) {
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<int> sums(64, h);
    h.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> it) {
      sums[it.get_local_id(0)] = p[it.get_global_id(0)];
    });
  });
}`,
})

// startsUnset holds for local memory that no constructor fills.
func startsUnset(t symbolic.Target) bool {
	return t.Object.Storage == symbolic.Local && t.Object.Model == nil
}

func findUninitializedReads(c *model.Checker) {
	model.On(c, func(l *model.Launch) {
		steps := localSteps(c, l, nil)
		if len(steps) == 0 {
			return
		}
		judged, blamed := map[*model.Access]bool{}, map[*model.Object]bool{}
		all := c.Simulate(l, steps)
		all.OneGroup = true
		for s := range all.Runs() {
			unset, _ := unsetReads(s)
			for _, read := range unset {
				if !judged[read.access] && !blamed[read.object] && len(judged) < maxSuspects {
					judged[read.access], blamed[read.object] = true, confirmUnsetRead(c, l, read.access, s.Valuation())
				}
			}
		}
	})
}

// localSteps lists the barriers, the writes to local memory, and the reads that are evidence, or only one of those.
func localSteps(c *model.Checker, l *model.Launch, only *model.Access) (steps []model.Step) {
	needed := 0
	for _, e := range l.Trace {
		switch e := e.(type) {
		case *model.Collective:
			if e.Scope == model.WorkGroup && e.Local {
				steps = append(steps, c.StepOf(e.At, e))
			}
		case *model.Access:
			if !slices.ContainsFunc(e.Targets, startsUnset) || only != nil && !slices.ContainsFunc(e.Targets, func(t symbolic.Target) bool {
				return slices.ContainsFunc(only.Targets, func(other symbolic.Target) bool { return other.Object == t.Object })
			}) {
				continue
			}
			exact := e.Size != nil && e.Size.IsConstant() && !model.FromData(e.Pointer)
			if reads := !e.Writes || e.Updates; reads && exact && c.GuardOf(e.Path) != model.ByIndexData && (only == nil || e == only) {
				steps = append(steps, c.StepOf(e.At, localRead{e}, e.Pointer))
				needed = len(steps)
			}
			if e.Writes && !exact {
				steps = append(steps, model.Step{At: e.At, Event: e, When: c.One})
			} else if e.Writes && needed > 0 && steps[needed-1].Path == e.Path && steps[needed-1].Needs[0] == e.Pointer {
				// An update sets nothing that it has not read.
				steps = append(steps, c.StepOf(e.At, e, e.Pointer))
			} else if e.Writes {
				steps = append(steps, model.Step{At: e.At, Event: e, When: mayTake(c, e.Path), Needs: []*term.Term{e.Pointer}})
			}
		}
	}
	if needed == 0 {
		return nil
	}
	return steps
}

// mayTake leaves out the conditions of a path that loaded data decides.
func mayTake(c *model.Checker, p *symbolic.Path) *term.Term {
	if c.GuardOf(p) == model.ByIDs {
		return p.Conjunction(c.Builder)
	} else if p.Condition.Has(term.Loaded | term.Inexact) {
		return mayTake(c, p.Parent)
	}
	return c.And(mayTake(c, p.Parent), p.Condition)
}

// A localRead tells the read of an atomic update from its write.
type localRead struct{ *model.Access }

type unsetRead struct {
	access *model.Access
	object *model.Object
	offset int64
	lane   int
}

// localMemory follows what one work-group has written.
type localMemory struct {
	*model.Simulation
	granules map[*model.Object]int64
	// writers has one more than the lane that first wrote each granule, by its address.
	writers *term.Table[int32]
	// anywhere has the objects that may have been written at any index.
	anywhere map[*model.Object]bool
	// recent are the reads since the last barrier that found nothing. Another work-item may yet write there, which is a race instead.
	recent, unset []unsetRead
}

var spareWriters = sync.Pool{New: func() any { return &term.Table[int32]{} }}

// unsetReads gives the first read of unwritten memory by each access, and reports whether any read was reached.
func unsetReads(s *model.Simulation) (unset []unsetRead, reached bool) {
	m := &localMemory{Simulation: s, granules: s.Granules(), writers: spareWriters.Get().(*term.Table[int32]), anywhere: map[*model.Object]bool{}}
	defer spareWriters.Put(m.writers)
	m.writers.Clear()
	s.Run(model.Visitor{
		Step: func(step *model.Step, taking solve.Lanes) bool {
			switch e := step.Event.(type) {
			case *model.Collective:
				m.settle()
			case localRead:
				reached = true
				m.read(e.Access, taking)
			case *model.Access:
				m.write(e, step, taking)
			}
			return true
		},
		Cut: func(steps []model.Step) {
			m.settle()
			for _, step := range steps {
				if write, isWrite := step.Event.(*model.Access); isWrite {
					m.writeAnywhere(write)
				}
			}
		},
	})
	m.settle()
	return m.unset, reached
}

// granuleAt numbers the granule of an object that has a byte. Its size is a power of two.
func granuleAt(o *model.Object, offset, size int64) int64 {
	return o.Base.Address() + offset>>bits.TrailingZeros64(uint64(size))
}

func (m *localMemory) writeAnywhere(a *model.Access) {
	for _, t := range a.Targets {
		m.anywhere[t.Object] = true
	}
}

func (m *localMemory) write(a *model.Access, step *model.Step, taking solve.Lanes) {
	if len(step.Needs) == 0 || taking == nil {
		m.writeAnywhere(a)
		return
	}
	addresses, known := m.Lanes(a.Pointer)
	if !known {
		m.writeAnywhere(a)
		return
	}
	var object *model.Object
	var granule int64
	for lane := range max(len(addresses), len(taking)) {
		if o, offset := a.Locate(addresses.At(lane)); taking.At(lane) != 0 && o != nil && offset >= 0 {
			if o != object {
				object, granule = o, m.granules[o]
			}
			for at := offset; at < offset+a.Size.Min; at += granule {
				if writer := m.writers.At(granuleAt(o, at, granule)); *writer == 0 {
					*writer = int32(lane) + 1
				}
				m.Work += 4
			}
		}
	}
}

// read asks only that some of the bytes were written, since a class may have padding.
func (m *localMemory) read(a *model.Access, taking solve.Lanes) {
	addresses, known := m.Lanes(a.Pointer)
	var object *model.Object
	var granule int64
	var mayBeUnset bool
	for lane := 0; known && taking != nil && lane < max(len(addresses), len(taking)); lane++ {
		o, offset := a.Locate(addresses.At(lane))
		if taking.At(lane) == 0 || o == nil || offset < 0 {
			continue
		}
		if o != object {
			object, granule, mayBeUnset = o, m.granules[o], o.Model == nil && o.Storage == symbolic.Local && !m.anywhere[o]
		}
		written := !mayBeUnset
		for at := offset; at < offset+a.Size.Min && !written; at += granule {
			written = m.writers.Get(granuleAt(o, at, granule)) != 0
			m.Work += 4
		}
		if !written && len(m.recent) < m.Count()*maxSuspects && offset < m.SizeOf(o) {
			m.recent = append(m.recent, unsetRead{a, o, offset, lane})
		}
	}
}

func (m *localMemory) settle() {
	for _, read := range m.recent {
		writer := int(m.writers.Get(granuleAt(read.object, read.offset, m.granules[read.object]))) - 1
		if (writer < 0 || writer == read.lane || read.access.Atomic) && (!m.anywhere[read.object] || read.access.Atomic) &&
			!slices.ContainsFunc(m.unset, func(other unsetRead) bool { return other.access == read.access }) {
			m.unset = append(m.unset, read)
		}
	}
	m.recent = m.recent[:0]
}

func confirmUnsetRead(c *model.Checker, l *model.Launch, a *model.Access, input *solve.Valuation) bool {
	s := c.Simulate(l, localSteps(c, l, a))
	s.OneGroup = true
	var found unsetRead
	show := func() model.Outcome {
		unset, reached := unsetReads(s)
		if len(unset) > 0 {
			found = unset[0]
			return model.Shown
		} else if reached {
			return model.Harmless
		}
		return model.NotReached
	}
	if !s.Replays(input, func() bool { return show() == model.Shown }) {
		return false
	}
	o, index, lane := found.object, a.Index(found.object, found.offset), found.lane
	if !s.Persists(l.RangeInputs(), show) {
		return false
	}
	w := s.Witness(lane)
	if w == nil {
		return false
	}
	f := launch.Fault{
		Site: a.Site(), Kernel: l.Kernel.Entry, Subject: o.Name, Witness: l.Witness(w),
		Message: "kernel reads " + model.Describe(o) + " where no work-item has written it",
		Help:    "write each element first, and put a group_barrier before another work-item reads it",
		Notes: []launch.Evidence{
			{Site: a.Site(), Message: fmt.Sprintf("%s%s reads element %d", l.Inputs(w), l.Item(w.Items[0]), index)},
			model.NoteAt(o.Place, "local memory has no values at first"),
		},
	}
	f.Witness.Index = &index
	c.Report(f)
	return true
}
