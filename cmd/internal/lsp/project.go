package lsp

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy/check"
)

// project is how one document is checked. It holds until one of its settings changes.
type project struct {
	// plans are tried in turn, until one reads the document. A source has one, and a
	// header has one for each source that may include it.
	plans    []*check.Plan
	isHeader bool
	// openIncluders are the open sources that had read the header when it was planned.
	openIncluders []string
	// hasParsed is set once the first plan is known to read the header without errors.
	hasParsed bool
	// fault is why there is no plan, such as a mistake in the policy.
	fault error
	// unusable are the first plan's sources whose commands cannot be used.
	unusable []*check.Source
	settings stamps
	// retryAt is when to see whether a fault is gone.
	retryAt time.Time
	// draftsMislead is set once the document has parsed only without its PCH.
	draftsMislead bool
}

// faults says what keeps the project from being run, or is "".
func (p *project) faults() string {
	var all strings.Builder
	if p.fault != nil {
		fmt.Fprintln(&all, p.fault)
	}
	for _, s := range p.unusable {
		fmt.Fprintln(&all, s.Fault())
	}
	return all.String()
}

// plan finds how to check a file. A header goes first through the open sources that have
// read it, since those may include it only in unsaved text, or be in no compile database.
func (s *server) plan(path string, snapshot *source.Snapshot, openIncluders []string) *project {
	// An editor opens a policy here only so that an edit to it fits its unsaved text.
	if filepath.Ext(path) == ".toml" {
		return &project{plans: []*check.Plan{{}}}
	}
	started := time.Now()
	p := s.planFromBuild(path, snapshot)
	if p.isHeader {
		p.openIncluders = openIncluders
	}
	if p.isHeader && len(p.plans) > 0 && len(p.plans[0].Sources) > 0 { // It is not excluded.
		for _, includer := range slices.Backward(openIncluders) {
			through := s.planFromBuild(includer, snapshot)
			maps.Copy(p.settings, through.settings)
			p.plans = append(through.plans, p.plans...)
		}
	}
	if len(p.plans) > 0 {
		p.unusable = slices.DeleteFunc(slices.Clone(p.plans[0].Sources), func(s *check.Source) bool { return s.Fault() == nil })
	}
	const idleShare = 20 // A large database must not be read all the time.
	p.retryAt = time.Now().Add(idleShare * time.Since(started))
	return p
}

// planFromBuild finds a file's compile command and policy.
func (s *server) planFromBuild(path string, snapshot *source.Snapshot) *project {
	o := s.Selection
	o.Paths, o.Snapshot, o.OnlySYCL, o.ForceExclude = []string{path}, snapshot, true, true
	o.Build = cmp.Or(o.Build, check.FindDatabase(filepath.Dir(path)))

	isSource := slices.Contains([]string{".cpp", ".cc", ".cxx", ".c++", ".cp", ".c", ".cu"}, strings.ToLower(filepath.Ext(path)))
	p := &project{settings: stamps{}, isHeader: !isSource}
	// A nearer policy or database may appear, so the places that have none are watched too.
	p.settings.add(o.Policy, o.Build, filepath.Join(o.Build, "compile_commands.json"), o.Flags.Baseline.Value)
	for dir := path; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		for _, name := range []string{"syclcheck.toml", "compile_commands.json", "build/compile_commands.json"} {
			p.settings.add(filepath.Join(dir, name))
		}
	}
	plan, err := check.NewPlan(o)
	if err != nil {
		p.fault = err
		return p
	}
	p.settings.add(plan.Settings...)
	if len(plan.Sources) == 0 || realPath(plan.Sources[0].Command.File) == realPath(path) {
		p.plans = []*check.Plan{plan}
		return p
	}
	p.isHeader = true
	for _, includer := range likeliestFirst(plan.Sources, path) {
		one := *plan
		one.Sources = []*check.Source{includer}
		p.plans = append(p.plans, &one)
	}
	return p
}

// likeliestFirst orders a header's includers: its namesake first, and last those whose
// commands cannot be used, of which nothing is known.
func likeliestFirst(includers []*check.Source, header string) []*check.Source {
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	rank := func(s *check.Source) int {
		switch {
		case s.Fault() != nil:
			return 1
		case stem(s.Command.File) == stem(header):
			return -1
		}
		return 0
	}
	return slices.SortedStableFunc(slices.Values(includers), func(a, b *check.Source) int { return rank(a) - rank(b) })
}

// openIncludersOf gives the paths of the open sources whose last check read a document.
func (s *server) openIncludersOf(header *document) []string {
	var paths []string
	for _, doc := range s.documents {
		if doc != header && doc.result != nil && doc.project != nil && !doc.project.isHeader && doc.result.files[header.realPath] {
			paths = append(paths, doc.path)
		}
	}
	slices.Sort(paths)
	return paths
}

// followIncluders has a header checked again when an open source begins or ceases to include it.
func (s *server) followIncluders() {
	for _, doc := range s.documents {
		if !doc.outOfDate() && doc.project.isHeader && !slices.Equal(doc.project.openIncluders, s.openIncludersOf(doc)) {
			s.invalidate(doc)
		}
	}
}
