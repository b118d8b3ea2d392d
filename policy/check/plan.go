package check

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/report"
)

// Source is one file with one compile command.
type Source struct {
	Command compdb.Command
	Policy  *policy.Policy
	// Name is the file relative to the working folder, if it is under it.
	Name string
	// named is set for a file of Options.Paths, which is never skipped.
	named bool
	// onlyAsIncluder is set if it is planned only because it may include a named header.
	onlyAsIncluder bool
	caveats        []string
	// fault says why its command cannot be used.
	fault error
	// load sets Command, caveats and fault, once.
	load func()
	// translate gives its command for a pass.
	translate func(pass string) (compdb.Command, error)
}

// Fault says why the source's compile command cannot be used, or is nil.
func (s *Source) Fault() error { return s.fault }

// Unskippable returns a copy of the source that is read even if it has no SYCL.
func (s *Source) Unskippable() *Source {
	forced := *s
	forced.named, forced.onlyAsIncluder = true, false
	return &forced
}

// Plan is the sources to check. It can be run again after their text changes.
type Plan struct {
	// Sources are in order of their files.
	Sources []*Source
	// Settings are the files that configure the check, other than the compile
	// database: policies, the baseline and the like.
	Settings []string
	// Version is that of the program. A shard records it, and Merge refuses a mix.
	Version string

	snapshot *source.Snapshot
	baseline *report.Baseline
	headers  []*header
	// neighbours gives the build's other sources in the programs of these.
	neighbours func() []*neighbour
	// wholeProject is set when the sources are, or are a shard of, all of a build.
	wholeProject bool
	// asksForSYCL is set if a command of the build does. A command that does not is then for the host alone.
	asksForSYCL bool
	// excluded holds the files that the policy leaves out.
	excluded map[string]bool
	// fingerprint identifies the files of all the shards together.
	fingerprint   string
	shard, shards int
}

// NewPlan finds each file's command and policy, and loads the baseline.
func NewPlan(o Options) (*Plan, error) {
	if o.Build == "" && len(o.Paths) == 0 {
		return nil, errors.New("no files to read: name some, or pass -p BUILD_DIR")
	}
	o = o.withDefaults()
	p := &planner{
		Options: o, plan: &Plan{snapshot: o.Snapshot, excluded: map[string]bool{}}, policies: newPolicies(o),
		databases: map[string]*database{}, known: map[[sha256.Size]byte]*Source{}, planned: map[*Source]bool{},
	}
	if o.Build != "" {
		p.ArgsAfter = slices.Concat(o.Command, o.ArgsAfter)
		if err := p.addBuild(); err != nil {
			return nil, err
		}
	}
	for _, path := range o.Paths {
		if err := p.addPath(path); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(p.plan.Sources, func(a, b *Source) int { return cmp.Compare(a.Command.File, b.Command.File) })
	p.plan.neighbours = sync.OnceValue(p.neighbours)
	files := sha256.New()
	for _, s := range p.plan.Sources {
		fmt.Fprintln(files, s.Name)
		p.plan.asksForSYCL = p.plan.asksForSYCL || s.Command.SYCL
	}
	p.plan.fingerprint = fmt.Sprintf("%x", files.Sum(nil)[:12])
	if err := p.loadBaseline(); err != nil {
		return nil, err
	}
	for path, inForce := range p.policies.byPath {
		p.plan.Settings = append(append(p.plan.Settings, path), inForce.Dialect().Files()...)
	}
	slices.Sort(p.plan.Settings)
	p.plan.Settings = slices.DeleteFunc(slices.Compact(p.plan.Settings), func(path string) bool { return path == "" })
	return p.plan, nil
}

// WholeProject reports whether the sources are, or are a shard of, all of a build.
func (p *Plan) WholeProject() bool { return p.wholeProject }

// Shard keeps one part of count, counted from 1, and makes the report one that
// Merge takes. The commands of one file stay together.
func (p *Plan) Shard(index, count int) {
	p.shard, p.shards = index, count
	position, last := -1, ""
	p.Sources = slices.DeleteFunc(p.Sources, func(s *Source) bool {
		if s.Command.File != last {
			position, last = position+1, s.Command.File
		}
		return count < 1 || position%count != index-1
	})
}
