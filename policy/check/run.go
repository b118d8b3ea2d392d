package check

import (
	"errors"
	"slices"
	"sync"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy/check/internal/verdict"
	"github.com/syclcheck/syclcheck/policy/report"
	"github.com/syclcheck/syclcheck/policy/rule"
)

// Run is one pass over a plan. Its caller takes the Pending sources, gets the facts
// of each from Lookup or by reading its Request, and hands them to Judge. When none
// is pending, it asks for the Report. A Run is safe for concurrent use.
type Run struct {
	// ListFiles and OmitBodies are those of each reader.Request. Set them before anything else.
	ListFiles, OmitBodies bool

	plan     *Plan
	snapshot *source.Snapshot
	judge    *verdict.Judge

	mutex   sync.Mutex
	pending []*Source
	results []*verdict.Result
	// covered holds the named headers that have been read, or handed out to be.
	covered map[*header]bool
}

// Start begins a run on the text of a snapshot, or if that is nil on the text that
// the plan was made from.
func (p *Plan) Start(snapshot *source.Snapshot) *Run {
	if snapshot == nil {
		snapshot = p.snapshot
	}
	return &Run{plan: p, snapshot: snapshot, judge: verdict.NewJudge(snapshot), pending: p.Sources, covered: map[*header]bool{}}
}

// Pending hands out the sources that are still to be judged. Call it again when
// they have been: it gives a header to read alone if no source proved to include it.
func (r *Run) Pending() []*Source {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	sources := r.pending
	if sources == nil {
		return r.uncoveredHeaders()
	}
	r.pending = nil
	return sources
}

// Request is what a reader needs to parse a source.
func (r *Run) Request(s *Source) reader.Request {
	req := s.request(r.snapshot)
	req.ListFiles, req.OmitBodies = r.ListFiles || len(r.plan.headers) > 0, r.OmitBodies
	return req
}

func (s *Source) request(snapshot *source.Snapshot) reader.Request {
	return reader.Request{Command: s.Command, SYCL: s.Policy.SYCL().Value, Libclang: s.Policy.Libclang().Value, Snapshot: snapshot}
}

// Lookup settles a source without parsing it, where it can: the result is the
// cache's, or has no Unit if the source surely has no SYCL. It gives neither a
// result nor an error if the source must be parsed.
func (r *Run) Lookup(cache *reader.Reader, s *Source, o reader.Observer) (*reader.Result, error) {
	if s.fault != nil {
		return nil, &reader.Error{Problems: []reader.Problem{{Message: s.fault.Error()}}, Remedy: "correct its compile command"}
	}
	if !s.named && !cache.NeedsReading(r.Request(s)) {
		return &reader.Result{}, nil
	}
	if o.Discover != nil {
		for _, dropped := range s.Command.Dropped {
			o.Discover("flag dropped: " + dropped.Flag + ": " + dropped.Reason)
		}
	}
	return cache.Lookup(r.Request(s), o)
}

// Judge applies the rules to what reading a source gave, and keeps only what the
// report needs. It returns the facts, or nil if the source failed or was skipped.
// Of the options, it takes those that observe the rules.
func (r *Run) Judge(s *Source, read *reader.Result, failure error, o rule.Options) (*frontend.Unit, error) {
	if !r.confirmIncluder(s, read) {
		return nil, nil
	}
	var unit *frontend.Unit
	var result *verdict.Result
	switch cause := asReadError(failure); {
	case cause != nil && (s.named || !cause.NotSYCL):
		result = r.judge.Failed(s.Command.File, notesOf(cause), cause.Remedy)
		result.Caveats = s.caveats
	case cause != nil || !s.named && !read.UsesSYCL:
		result = r.judge.Skipped(s.Command.File)
		result.Caveats = s.caveats
	default:
		unit = new(*read.Unit)
		unit.Caveats = slices.Concat(unit.Caveats, s.caveats)
		var err error
		in := verdict.Input{Unit: unit, Policy: s.Policy, Directory: s.Command.Directory, Output: s.Command.Output, Observe: o}
		if result, err = r.judge.Unit(in); err != nil {
			return nil, err
		}
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.results = append(r.results, result)
	return unit, nil
}

func asReadError(err error) *reader.Error {
	var known *reader.Error
	if err == nil || errors.As(err, &known) {
		return known
	}
	return &reader.Error{Problems: []reader.Problem{{Message: err.Error()}}}
}

func notesOf(failure *reader.Error) []report.Note {
	var notes []report.Note
	for _, p := range failure.Problems {
		notes = append(notes, report.Note{File: p.Place.File, Line: p.Place.Line, Column: p.Place.Column, Message: p.Message})
	}
	return notes
}

// Report applies the rules that span files, the NOLINT comments and the baseline.
// It does not depend on the order in which the sources were judged.
func (r *Run) Report(o rule.Options) (*report.Report, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	p := r.plan
	all := verdict.Run{
		Results: r.results, WholeProject: p.wholeProject, Baseline: p.baseline, Excluded: len(p.excluded),
		Dir: r.snapshot.Dir(), Observe: o,
	}
	if p.shard != 0 || p.shards != 0 {
		return all.Shard(p.shard, p.shards, p.fingerprint)
	}
	return all.Report(), nil
}
