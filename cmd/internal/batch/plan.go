// Package batch turns a command line into a list of sources, and gets the facts
// of each from the cache or from a worker.
package batch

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
	"github.com/syclcheck/syclcheck/policy"
)

// Selection is what the command line says about the files to read.
type Selection struct {
	// Build is a compile database or its folder. Paths then narrow it.
	Build string
	Paths []string
	// Command is what follows "--". It is nil if there is no "--".
	Command []string
	// Before and After are added around every command's arguments.
	Before, After []string
	Policies      *Policies
	// Discover, if set, hears what was chosen and passed over.
	Discover func(message string)
}

// Source is one file with one set of flags.
type Source struct {
	Command compdb.Command
	Policy  *policy.Policy
	// named is set for a file of the command line, which is never skipped.
	named  bool
	caveat string
	// fault is why its command cannot be used.
	fault error
}

// Plan is the sources of a run, in order of their files.
type Plan struct {
	Sources []*Source
	// WholeProject is set when they are, or are a shard of, all of a build.
	WholeProject bool
	// Fingerprint identifies the files of all the shards together.
	Fingerprint string
}

// planner makes a Plan.
type planner struct {
	Selection
	plan      Plan
	databases map[string]*database
	seen      map[string]*Source
}

// Plan finds each file's command and policy.
func (s Selection) Plan() (*Plan, error) {
	if s.Build == "" && len(s.Paths) == 0 {
		return nil, errors.New("no files to read: name some, or pass -p BUILD_DIR")
	}
	p := &planner{Selection: s, databases: map[string]*database{}, seen: map[string]*Source{}}
	if s.Build != "" {
		p.After = slices.Concat(s.Command, s.After)
		if err := p.addBuild(); err != nil {
			return nil, err
		}
	}
	for _, path := range s.Paths {
		if err := p.addPath(path); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(p.plan.Sources, func(a, b *Source) int { return cmp.Compare(a.Command.File, b.Command.File) })
	files := sha256.New()
	for _, source := range p.plan.Sources {
		fmt.Fprintln(files, Shown(source.Command.File))
	}
	p.plan.Fingerprint = fmt.Sprintf("%x", files.Sum(nil)[:12])
	return &p.plan, nil
}

func (p *planner) database(path string) (*database, error) {
	if db := p.databases[path]; db != nil {
		return db, nil
	}
	db, err := loadDatabase(path)
	if err != nil {
		return nil, err
	}
	if p.Discover != nil {
		p.Discover(fmt.Sprintf("database: %s, with %d entries", path, len(db.entries)))
	}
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
	p.plan.WholeProject = true
	return p.addAll(db.entries, false)
}

func (p *planner) addPath(path string) error {
	file, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	from := p.Build
	if from == "" && p.Command == nil {
		from = databaseAbove(filepath.Dir(file))
	}
	alone := []compdb.Entry{{File: file, Arguments: p.Command}}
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
		if p.Discover != nil {
			p.Discover("database: passed over: it has no entry for " + path)
		}
		return p.addAll(alone, true)
	}
	lender := db.nearest(file)
	source, err := p.add(lender, file, true)
	if err == nil && lender.File != file {
		source.caveat = "the compile database has no entry for this file, so it was read with the flags of " + Shown(lender.File)
	}
	return err
}

func (p *planner) addAll(entries []compdb.Entry, named bool) error {
	for _, e := range entries {
		if _, err := p.add(e, e.File, named); err != nil {
			return err
		}
	}
	return nil
}

// add reads a file with an entry's command. It gives nil if the policy excludes it.
func (p *planner) add(e compdb.Entry, file string, named bool) (*Source, error) {
	inForce, err := p.Policies.Of(file)
	if err != nil {
		return nil, err
	}
	if !named && inForce.Excludes(file) {
		if p.Discover != nil {
			p.Discover("database: passed over " + Shown(file) + ": the policy excludes it")
		}
		return nil, nil
	}
	identity := fmt.Sprintf("%x", sha256.Sum256([]byte(file+"\x00"+e.Directory+"\x00"+strings.Join(e.Arguments, "\x00"))))
	if known := p.seen[identity]; known != nil {
		known.named = known.named || named
		return known, nil
	}
	source := &Source{Policy: inForce, named: named}
	edits := compdb.Edits{Before: p.Before, After: slices.Concat(inForce.CompilerAdd(), p.After), Remove: inForce.CompilerRemove()}
	source.Command, source.fault = compdb.Translate(e, edits)
	source.Command.File = file
	p.seen[identity] = source
	p.plan.Sources = append(p.plan.Sources, source)
	return source, nil
}

// Shard keeps one part of count, counted from 1. A file's commands stay together.
func (p *Plan) Shard(index, count int) {
	position, last := -1, ""
	p.Sources = slices.DeleteFunc(p.Sources, func(s *Source) bool {
		if s.Command.File != last {
			position, last = position+1, s.Command.File
		}
		return position%count != index-1
	})
}

// Shown is a path as users see it: relative to the working folder if under it.
func Shown(path string) string {
	if dir, err := os.Getwd(); err == nil {
		return strings.TrimPrefix(path, strings.TrimSuffix(dir, "/")+"/")
	}
	return path
}
