package check

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/policy/report"
)

// planner makes a Plan.
type planner struct {
	Options
	plan      *Plan
	policies  *policies
	databases map[string]*database
	// known finds a source by the digest of its file and command.
	known   map[[sha256.Size]byte]*Source
	planned map[*Source]bool
	scanner *reader.Reader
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
	if p.ForceExclude {
		inForce, err := p.policies.in(filepath.Dir(file))
		if err != nil {
			return err
		}
		if info, err := os.Stat(file); err == nil && !info.IsDir() && inForce.Excludes(file) {
			p.exclude(file)
			return nil
		}
	}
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
		p.plan.asksForSYCL = p.plan.asksForSYCL || db.asksForSYCL()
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
	return p.addUnlisted(db, file)
}

// withBorrowedFlags gives a file that the database lacks the command of its nearest entry.
func (p *planner) withBorrowedFlags(db *database, file string) (*Source, error) {
	lender := db.nearest(file)
	s, err := p.source(lender, file)
	if err != nil {
		return nil, err
	}
	caveat := "the compile database has no entry for this file, so it was read with the flags of " + p.shown(lender.File)
	if s.named = !p.OnlySYCL; lender.File != file && !slices.Contains(s.caveats, caveat) {
		s.caveats = append(s.caveats, caveat)
	}
	return s, nil
}

func (p *planner) addAll(entries []compdb.Entry, named bool) error {
	sources := make([]*Source, len(entries))
	for i, e := range entries {
		var err error
		if sources[i], err = p.untranslated(e, e.File); err != nil {
			return err
		}
	}
	inParallel(context.Background(), runtime.GOMAXPROCS(0), len(sources), func(i, _ int) { sources[i].load() })
	for i, e := range entries {
		s := sources[i]
		p.plan.Settings = append(p.plan.Settings, s.Command.Inputs...)
		if s.named = s.named || named && !p.OnlySYCL; !named && !s.named && s.Policy.Excludes(e.File) {
			p.exclude(e.File)
		} else {
			p.add(s)
		}
	}
	return nil
}

func (p *planner) exclude(file string) {
	p.Discover("database: passed over " + p.shown(file) + ": the policy excludes it")
	p.plan.excluded[file] = true
}

func (p *planner) add(s *Source) {
	delete(p.plan.excluded, s.Command.File)
	s.onlyAsIncluder = false
	if !p.planned[s] {
		p.planned[s], p.plan.Sources = true, append(p.plan.Sources, s)
	}
}

// source gives a file an entry's command. The same two give the same source.
func (p *planner) source(e compdb.Entry, file string) (*Source, error) {
	s, err := p.untranslated(e, file)
	if err == nil {
		s.load()
		p.plan.Settings = append(p.plan.Settings, s.Command.Inputs...)
	}
	return s, err
}

// untranslated is source, but leaves the slow part to Source.load.
func (p *planner) untranslated(e compdb.Entry, file string) (*Source, error) {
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
	s.translate = func(pass string) (compdb.Command, error) {
		cmd, err := compdb.Translate(e, compdb.Edits{Before: edits.Before, After: edits.After, Remove: edits.Remove, Pass: pass})
		cmd.File = file
		return cmd, err
	}
	// The arguments after "--" need not name the file.
	isListed := p.Build != "" || !slices.Equal(e.Arguments, p.Command)
	p.known[identity], s.load = s, sync.OnceFunc(func() { s.setCommand(isListed && !e.NamesFile()) })
	return s, nil
}

func (s *Source) setCommand(lacksSource bool) {
	s.Command, s.fault = s.translate("")
	for _, dropped := range s.Command.Dropped {
		caveat := fmt.Sprintf("the flag %q was dropped, so the compiler may read other code than was checked: %s", dropped.Flag, dropped.Reason)
		if dropped.Unknown && s.Command.Language == compdb.CXX && !slices.Contains(s.caveats, caveat) {
			s.caveats = append(s.caveats, caveat)
		}
	}
	if lacksSource && s.Command.Language == compdb.CXX {
		s.caveats = append(s.caveats, "the command in the compile database does not name its source, so the build may use other flags than were checked")
	}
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
	p.plan.Settings = append(p.plan.Settings, p.Snapshot.Abs(paths[0]))
	p.plan.baseline, err = report.LoadBaseline(paths[0])
	return err
}

// shown makes a path relative if it is under the working folder.
func (p *planner) shown(path string) string {
	return strings.TrimPrefix(path, strings.TrimSuffix(p.Snapshot.Dir(), "/")+"/")
}
