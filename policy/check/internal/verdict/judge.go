// Package verdict turns the facts about each file into a result, and the
// results of a run, or of its shards, into the report.
package verdict

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/report"
	"github.com/syclcheck/syclcheck/policy/rule"
)

// Judge holds what the units of one run share. It is safe for concurrent use.
type Judge struct {
	snapshot *source.Snapshot
	paths    *paths
	pool     pool
	comments commentCache
}

// NewJudge returns a judge for one run on the text of a snapshot.
func NewJudge(snapshot *source.Snapshot) *Judge {
	return &Judge{snapshot: snapshot, paths: newPaths(snapshot.Dir())}
}

// Input is one file to judge.
type Input struct {
	Unit   *frontend.Unit
	Policy *policy.Policy
	// Directory and Output are the command's folder and object file, which say
	// what program the file is part of. Either may be empty.
	Directory, Output string
	// Observe has the hooks that follow the rules, if any.
	Observe rule.Options
}

// Result is all that a report needs of one file. What its pointers and slices
// refer to is shared with other results, and never changes.
type Result struct {
	File    string
	Status  report.Status
	Headers string           `json:",omitempty"`
	Kernels []*report.Kernel `json:",omitempty"`
	Types   []report.Type    `json:",omitempty"`
	Caveats []string         `json:",omitempty"`
	Errors  []report.Note    `json:",omitempty"`
	Remedy  string           `json:",omitempty"`

	// Findings have not yet been suppressed.
	Findings []finding `json:",omitempty"`

	Program         string       `json:",omitempty"`
	DefinesMain     bool         `json:",omitempty"`
	SharesFunctions bool         `json:",omitempty"`
	Links           []*rule.Link `json:",omitempty"`

	Settings *settings `json:",omitempty"`
	// Applied says which rules could have given a finding in the file itself.
	Applied  *applied        `json:",omitempty"`
	Comments []*fileComments `json:",omitempty"`
	// Expansions are the uses of macros that have such a comment in their definition.
	Expansions []expansion `json:",omitempty"`
	Allowed    *allowList  `json:",omitempty"`
	// Waived are the allow entries that matched.
	Waived []policy.Entry `json:",omitempty"`
}

// Unit applies the policy to one file's facts.
func (j *Judge) Unit(in Input) (*Result, error) {
	p := in.Policy
	if p == nil {
		p = policy.Default()
	}
	u, o := in.Unit, in.Observe
	o.Path, o.Quote = j.paths.display, quoter{j.snapshot, map[string]*source.File{}}.quote
	out, err := rule.Check(u, p, o)
	if err != nil {
		return nil, err
	}
	r := &Result{
		File: j.paths.display(u.File), Status: report.Checked, Headers: j.pool.text(u.Headers.Name),
		Types: j.pool.types(out.Types), Program: j.pool.text(j.paths.display(programOf(in.Directory, in.Output))),
		DefinesMain: u.DefinesMain, SharesFunctions: out.SharesFunctions,
		Settings: j.settings(p), Applied: j.applied(p, u.File, u.File), Comments: j.commentsOf(u, p), Allowed: j.allowList(p),
		Expansions: j.commentedExpansions(u),
	}
	for _, caveat := range slices.Concat(u.Caveats, out.Caveats) {
		r.Caveats = append(r.Caveats, j.pool.text(caveat))
	}
	for _, k := range out.Kernels {
		r.Kernels = append(r.Kernels, share(&j.pool, k))
	}
	for _, f := range out.Findings {
		r.Findings = append(r.Findings, j.pool.finding(f))
	}
	for _, l := range out.Links {
		r.Links = append(r.Links, share(&j.pool, *l))
	}
	for _, e := range out.Waived {
		e.File = j.paths.display(e.File)
		r.Waived = append(r.Waived, e)
	}
	return r, nil
}

// Failed is the result for a file that could not be checked.
func (j *Judge) Failed(file string, errors []report.Note, remedy string) *Result {
	r := &Result{File: j.paths.display(file), Status: report.Failed, Errors: slices.Clone(errors), Remedy: remedy}
	for i := range r.Errors {
		r.Errors[i].File = j.paths.display(r.Errors[i].File)
	}
	return r
}

// Skipped is the result for a file that is not SYCL.
func (j *Judge) Skipped(file string) *Result {
	return &Result{File: j.paths.display(file), Status: report.Skipped}
}
