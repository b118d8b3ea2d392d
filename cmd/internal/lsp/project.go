package lsp

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy/check"
)

// project is how one document is checked. It holds until one of its settings changes.
type project struct {
	// plans are tried in turn, until one reads the document. A source has one, and a
	// header has one for each source that may include it.
	plans    []*check.Plan
	isHeader bool
	// fault is why there is no plan, such as a mistake in the policy.
	fault    error
	settings stamps
	// draftsMislead is set once the document has parsed only without its PCH.
	draftsMislead bool
}

// plan finds a file's compile command and policy. The open files are by real path.
func (s *server) plan(path string, snapshot *source.Snapshot, open map[string]bool) *project {
	o := s.Selection
	o.Paths, o.Snapshot, o.OnlySYCL, o.ForceExclude = []string{path}, snapshot, true, true
	o.Build = cmp.Or(o.Build, check.FindDatabase(filepath.Dir(path)))

	// A nearer policy or database may appear, so the places that have none are watched too.
	p := &project{settings: stamps{}, isHeader: strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".h")}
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
	for _, includer := range likeliestFirst(plan.Sources, path, open) {
		one := *plan
		one.Sources = []*check.Source{includer}
		p.plans = append(p.plans, &one)
	}
	return p
}

// likeliestFirst orders a header's includers: the open ones, then its namesake.
func likeliestFirst(includers []*check.Source, header string, open map[string]bool) []*check.Source {
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	ranks := map[*check.Source]int{}
	for _, s := range includers {
		if open[realPath(s.Command.File)] {
			ranks[s] -= 2
		}
		if stem(s.Command.File) == stem(header) {
			ranks[s]--
		}
	}
	return slices.SortedStableFunc(slices.Values(includers), func(a, b *check.Source) int { return ranks[a] - ranks[b] })
}

// stamps say how some files stood on disk.
type stamps map[string]stamp

// stamp is zero for a folder, and for a file that does not exist.
type stamp struct{ modified, size int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return stamp{}
	}
	return stamp{info.ModTime().UnixNano(), info.Size()}
}

// add keeps the earlier stamp of a file that it already has.
func (s stamps) add(paths ...string) {
	for _, path := range paths {
		if _, known := s[path]; !known {
			s[path] = stampOf(path)
		}
	}
}

func (s stamps) changed(ignore func(path string) bool) bool {
	for path, earlier := range s {
		if (ignore == nil || !ignore(path)) && stampOf(path) != earlier {
			return true
		}
	}
	return false
}
