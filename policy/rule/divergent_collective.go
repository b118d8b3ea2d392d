package rule

import (
	"fmt"
	"slices"
	"sync"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/launch"
	"github.com/syclcheck/syclcheck/policy/internal/model"
	"github.com/syclcheck/syclcheck/policy/internal/pass"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/solve"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
	"github.com/syclcheck/syclcheck/policy/report"
)

var _ = register(&rule{
	name: "divergent-collective", group: pass.LaunchRules, severity: report.Warning, strict: true,
	check:         reportFaults,
	kernelChecker: findDivergence,
	summary:       "A barrier or group algorithm that only some of the group reach.",
	text: `If one work-item calls a group function, then all in its group must, under the same
conditions. Otherwise the kernel may hang or give wrong numbers. An early return,
a branch, or a loop whose bounds depend on the work-item can each break this. The
rule reports a call once it has found two work-items of one group that disagree,
given the ranges of the launch.`,
	wrong: `void run(sycl::queue &q, float *p, size_t n) {
  q.parallel_for(sycl::nd_range<1>((n + 63) / 64 * 64, 64), [=](sycl::nd_item<1> it) {
    if (it.get_global_id(0) >= n) return;
    p[it.get_global_id(0)] += 1;
    sycl::group_barrier(it.get_group());
  });
}`,
	right: `void run(sycl::queue &q, float *p, size_t n) {
  q.parallel_for(sycl::nd_range<1>((n + 63) / 64 * 64, 64), [=](sycl::nd_item<1> it) {
    if (it.get_global_id(0) < n) p[it.get_global_id(0)] += 1;
    sycl::group_barrier(it.get_group());
  });
}`,
})

// A divergence checks the collectives of one launch.
type divergence struct {
	*model.Checker
	launch  *model.Launch
	problem func() *solve.Problem
	// splits keeps the answers of splitsOf.
	splits map[scopedPath][]*symbolic.Path
	// blamed has the branches that have been reported. One often guards a series of collectives,
	// and the first stands for them.
	blamed   map[scopedPath]bool
	findings int
	// undecided counts the questions without an answer. gaveUp is set once that has been said.
	undecided int
	gaveUp    bool
	// cleared keeps the answers of keepsTogether.
	cleared map[scopedPath]bool
	// checked has the paths of the collectives so far.
	checked map[scopedPath]bool
}

type scopedPath struct {
	*symbolic.Path
	subGroup bool
}

// maxDivergences keeps the time in bounds for a kernel that is wrong throughout.
const maxDivergences = 50

func findDivergence(c *model.Checker) {
	var d *divergence
	model.On(c, func(l *model.Launch) {
		d = &divergence{
			Checker: c, launch: l, splits: map[scopedPath][]*symbolic.Path{},
			blamed: map[scopedPath]bool{}, cleared: map[scopedPath]bool{}, checked: map[scopedPath]bool{},
		}
		d.problem = sync.OnceValue(func() *solve.Problem { return c.Problem(l) })
	})
	model.On(c, func(e *model.Collective) {
		if !e.Implicit && e.Scope != model.SomeLanes && e.Launch.Kind == model.OverNDRange && d.findings < maxDivergences {
			findings, undecided := d.findings, d.undecided
			d.checkPath(e)
			// A collective that has a finding needs no other answer.
			if d.checkArgument(e); d.undecided > undecided && d.findings == findings && !d.gaveUp {
				d.gaveUp = true
				d.GiveUp(e.Point, d.launch, "whether all of the "+groupName(e)+" reach "+pass.Quote(e.Name)+" together was not decided"+d.WhyUndecided())
			}
		}
	})
}

// within is what may differ inside a work-group or a sub-group.
func within(subGroup bool) term.Dependence {
	if subGroup {
		return term.OnLane
	}
	return term.OnItem
}

func (d *divergence) findSplit(e *model.Collective, goes, stays *term.Term) *solve.Witness {
	// The solver is slowest where it fails, and the kernel is incomplete by then.
	w, answer := d.problem().FindSplit(solve.Split{Goes: goes, Stays: stays, Loop: e.Loop, SubGroup: e.Scope == model.SubGroup, EvaluateOnly: d.gaveUp})
	if answer == solve.Undecided {
		d.undecided++
	}
	return w
}

// splitsOf lists the branches of a path that are not shown to keep a group together. That is
// asked of each branch alone, so the answer serves all the collectives behind it.
func (d *divergence) splitsOf(e *model.Collective, p *symbolic.Path) []*symbolic.Path {
	key := scopedPath{p, e.Scope == model.SubGroup}
	splits, known := d.splits[key]
	if known || p.Parent == nil {
		return splits
	}
	if splits = d.splitsOf(e, p.Parent); p.Condition.Has(within(key.subGroup)) && solve.MaySplit(d.Builder, d.launch.Grid, p.Condition, key.subGroup) {
		splits = append(slices.Clip(splits), p)
	}
	d.splits[key] = splits
	return splits
}

// turnedAway is the condition on which a work-item gets to a branch, but does not take it.
func (d *divergence) turnedAway(branch *symbolic.Path) *term.Term {
	return d.And(branch.Parent.Conjunction(d.Builder), d.Not(branch.Condition))
}

// keepsTogether holds if the launch and the earlier conditions let a branch part no group.
func (d *divergence) keepsTogether(e *model.Collective, branch *symbolic.Path) bool {
	key := scopedPath{branch, e.Scope == model.SubGroup}
	if _, known := d.cleared[key]; !known {
		taken := branch.Conjunction(d.Builder)
		_, answer := d.problem().FindSplit(solve.Split{Goes: taken, Stays: d.turnedAway(branch), Loop: taken.Loop, SubGroup: key.subGroup, EvaluateOnly: d.gaveUp})
		d.cleared[key] = answer == solve.No
	}
	return d.cleared[key]
}

func (d *divergence) checkPath(e *model.Collective) {
	here := scopedPath{e.Path, e.Scope == model.SubGroup}
	if d.checked[here] {
		return
	}
	d.checked[here] = true
	splits := slices.Clone(d.splitsOf(e, e.Path))
	// A condition says more than that some have left a loop.
	slices.SortStableFunc(splits, func(a, b *symbolic.Path) int {
		return int(term.Truth(a.Condition.Op == term.Alive) - term.Truth(b.Condition.Op == term.Alive))
	})
	reported := map[*symbolic.Frame]bool{}
	for _, branch := range splits {
		key := scopedPath{branch, e.Scope == model.SubGroup}
		if d.blamed[key] || d.findings >= maxDivergences || d.keepsTogether(e, branch) {
			continue
		} else if reported[branch.Branch.Frame] {
			d.blamed[key] = true
		} else if w := d.findSplit(e, e.Path.Conjunction(d.Builder), d.turnedAway(branch)); w != nil {
			d.blamed[key], reported[branch.Branch.Frame] = true, true
			d.reportBranch(e, branch, w)
		}
	}
}

func groupName(e *model.Collective) string {
	if e.Scope == model.SubGroup {
		return "sub-group"
	}
	return "work-group"
}

// reportBranch stands at the call under the branch, which may lead to the collective through others.
func (d *divergence) reportBranch(e *model.Collective, branch *symbolic.Path, w *solve.Witness) {
	call := e.Point
	for call.Frame != nil && call.Frame != branch.Branch.Frame {
		call = call.Frame.Call
	}
	if call.Frame == nil {
		call = e.Point
	}
	l, turn := d.launch, "is turned away here"
	if branch.Node != nil && branch.Node.Kind == frontend.LoopNode || branch.Condition.Op == term.Alive {
		turn = "has left this loop"
	}
	f := launch.Fault{
		Site: model.Site(call), Former: []launch.FormerSite{{Site: e.Site(), Subject: e.Name}},
		Message: fmt.Sprintf("only some work-items of the %s reach %s", groupName(e), pass.Quote(e.Name)),
		Help:    "let every work-item of the " + groupName(e) + " make the call, and guard only the work around it",
		Notes: []launch.Evidence{l.WhyDiffers(branch.Condition, within(e.Scope == model.SubGroup)), {
			Site:    model.Site(branch.Branch),
			Message: fmt.Sprintf("%s%s %s, but work-item %s goes on", l.Inputs(w), l.Item(w.Items[1]), turn, l.Coordinates(w.Items[0].Local)),
		}},
	}
	if call != e.Point {
		f.Notes = append(f.Notes, launch.Evidence{Site: e.Site(), Message: pass.Quote(e.Name) + " is called here"})
	}
	d.report(e, f, w)
}

func (d *divergence) report(e *model.Collective, f launch.Fault, w *solve.Witness) {
	f.Kernel, f.Subject, f.Witness = d.launch.Kernel.Entry, e.Name, d.launch.Witness(w)
	if e.Scope == model.SubGroup && d.launch.Kernel.SubGroupSize == 0 {
		f.Notes = append(f.Notes, launch.Evidence{Site: f.Site, Message: fmt.Sprint("that is with sub-groups of ", d.launch.Grid.SubGroupSize)})
	}
	d.findings++
	d.Report(f)
}

// checkArgument finds a sender, a distance or a mask that differs within the group.
func (d *divergence) checkArgument(e *model.Collective) {
	subGroup := e.Scope == model.SubGroup
	if e.Uniform == nil || !e.Uniform.Has(within(subGroup)) || slices.ContainsFunc(d.splitsOf(e, e.Path), func(p *symbolic.Path) bool { return d.blamed[scopedPath{p, subGroup}] }) ||
		d.findings >= maxDivergences {
		return
	}
	reaches, agrees := e.Path.Conjunction(d.Builder), d.Equal(e.Uniform, d.launch.InFirst(d.Builder, e.Uniform, subGroup))
	if w := d.findSplit(e, d.And(reaches, agrees), d.And(reaches, d.Not(agrees))); w != nil {
		d.report(e, launch.Fault{
			Site: e.Site(), Message: fmt.Sprintf("the work-items of the %s give %s different lanes, but must all give the same", groupName(e), pass.Quote(e.Name)),
			Help: "use select_from_group to let each work-item choose its own source",
			Notes: []launch.Evidence{d.launch.WhyDiffers(e.Uniform, within(subGroup)), {
				Site:    e.Site(),
				Message: fmt.Sprintf("%s%s and work-item %s disagree", d.launch.Inputs(w), d.launch.Item(w.Items[1]), d.launch.Coordinates(w.Items[0].Local)),
			}},
		}, w)
	}
}
