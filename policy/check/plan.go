package check

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	named   bool
	caveats []string
	// fault says why its command cannot be used.
	fault error
}

// Plan is the sources to check. It can be run again after their text changes.
type Plan struct {
	// Sources are in order of their files.
	Sources []*Source

	snapshot *source.Snapshot
	baseline *report.Baseline
	// wholeProject is set when the sources are, or are a shard of, all of a build.
	wholeProject bool
	// excluded holds the files that the policy leaves out.
	excluded map[string]bool
	// fingerprint identifies the files of all the shards together.
	fingerprint   string
	shard, shards int
}

// planner makes a Plan.
type planner struct {
	Options
	plan      *Plan
	policies  *policies
	databases map[string]*database
	// known finds a source by the digest of its file and command.
	known   map[[sha256.Size]byte]*Source
	planned map[*Source]bool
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
	files := sha256.New()
	for _, s := range p.plan.Sources {
		fmt.Fprintln(files, s.Name)
	}
	p.plan.fingerprint = fmt.Sprintf("%x", files.Sum(nil)[:12])
	return p.plan, p.loadBaseline()
}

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

func (p *planner) database(path string) (*database, error) {
	if db := p.databases[path]; db != nil {
		return db, nil
	}
	db, err := loadDatabase(p.Snapshot.Abs(path))
	if err != nil {
		return nil, err
	}
	p.Discover(fmt.Sprintf("database: %s, with %d entries", path, len(db.entries)))
	p.databases[path] = db
	return db, nil
}

func (p *planner) addBuild() error {
	db, err := p.database(p.Build)
	if err != nil || len(p.Paths) > 0 {
		return err
	}
	if len(db.entries) == 0 {
		return fmt.Errorf("the compile database %s has no entries", p.Build)
	}
	p.plan.wholeProject = true
	return p.addAll(db.entries, false)
}

func (p *planner) addPath(path string) error {
	file := filepath.Clean(p.Snapshot.Abs(path))
	from := p.Build
	if from == "" && p.Command == nil {
		from = FindDatabase(filepath.Dir(file))
	}
	alone := []compdb.Entry{{Directory: p.Snapshot.Dir(), File: file, Arguments: p.Command}}
	if from == "" {
		return p.addAll(alone, true)
	}
	db, err := p.database(from)
	if err != nil {
		return err
	}
	if info, err := os.Stat(file); err == nil && info.IsDir() && p.Build != "" {
		entries, err := db.under(file)
		return errors.Join(err, p.addAll(entries, false))
	}
	if entries := db.of(file); entries != nil {
		return p.addAll(entries, true)
	}
	if p.Build == "" {
		p.Discover("database: passed over: it has no entry for " + path)
		return p.addAll(alone, true)
	}
	s, err := p.withBorrowedFlags(db, file)
	if err == nil {
		p.add(s)
	}
	return err
}

// withBorrowedFlags gives a file that the database lacks the command of its nearest entry.
func (p *planner) withBorrowedFlags(db *database, file string) (*Source, error) {
	lender := db.nearest(file)
	s, err := p.source(lender, file)
	if err != nil || s.named {
		return s, err
	}
	if s.named = true; lender.File != file {
		s.caveats = append(s.caveats, "the compile database has no entry for this file, so it was read with the flags of "+p.shown(lender.File))
	}
	return s, nil
}

func (p *planner) addAll(entries []compdb.Entry, named bool) error {
	for _, e := range entries {
		s, err := p.source(e, e.File)
		if err != nil {
			return err
		}
		if s.named = s.named || named; !s.named && s.Policy.Excludes(e.File) {
			p.Discover("database: passed over " + s.Name + ": the policy excludes it")
			p.plan.excluded[e.File] = true
		} else {
			p.add(s)
		}
	}
	return nil
}

func (p *planner) add(s *Source) {
	delete(p.plan.excluded, s.Command.File)
	if !p.planned[s] {
		p.planned[s], p.plan.Sources = true, append(p.plan.Sources, s)
	}
}

// source gives a file an entry's command. The same two give the same source.
func (p *planner) source(e compdb.Entry, file string) (*Source, error) {
	identity := sha256.Sum256([]byte(file + "\x00" + e.Directory + "\x00" + strings.Join(e.Arguments, "\x00")))
	if s := p.known[identity]; s != nil {
		return s, nil
	}
	inForce, err := p.policies.in(filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	s := &Source{Policy: inForce, Name: p.shown(file)}
	edits := compdb.Edits{Before: p.ArgsBefore, After: slices.Concat(inForce.CompilerAdd(), p.ArgsAfter), Remove: inForce.CompilerRemove()}
	s.Command, s.fault = compdb.Translate(e, edits)
	s.Command.File = file
	for _, dropped := range s.Command.Dropped {
		caveat := fmt.Sprintf("the flag %q was dropped, so the compiler may read other code than was checked: %s", dropped.Flag, dropped.Reason)
		if dropped.Unknown && s.Command.Language == compdb.CXX && !slices.Contains(s.caveats, caveat) {
			s.caveats = append(s.caveats, caveat)
		}
	}
	p.known[identity] = s
	return s, nil
}

func (p *planner) loadBaseline() (err error) {
	var paths []string
	for _, s := range p.plan.Sources {
		if path := s.Policy.Baseline().Value; path != "" && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	switch {
	case len(paths) == 0 || p.IgnoreBaseline:
		return nil
	case len(paths) > 1:
		return fmt.Errorf("the policies name different baselines, %s and %s: choose one with --baseline", p.shown(paths[0]), p.shown(paths[1]))
	}
	p.plan.baseline, err = report.LoadBaseline(paths[0])
	return err
}

// shown makes a path relative if it is under the working folder.
func (p *planner) shown(path string) string {
	return strings.TrimPrefix(path, strings.TrimSuffix(p.Snapshot.Dir(), "/")+"/")
}
