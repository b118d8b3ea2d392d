package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/syclcheck/syclcheck/cmd/internal/batch"
	"github.com/syclcheck/syclcheck/cmd/internal/trace"
	"github.com/syclcheck/syclcheck/cmd/internal/verdict"
	"github.com/syclcheck/syclcheck/dialect/mlir"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

// reading is what the commands that read sources have in common.
type reading struct {
	*app
	ctx     context.Context
	plan    *batch.Plan
	options batch.Options
}

// withSources sets up the trace and the plan around a command.
func (a *app) withSources(run func(*reading) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		r := &reading{app: a, ctx: cmd.Context()}
		if _, err := a.colors(nil); err != nil {
			return err
		}
		if r.options, err = a.batchOptions(); err != nil {
			return err
		}
		selection := batch.Selection{Build: a.build, Paths: args, Before: a.before, After: a.after, Policies: a.policies()}
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			selection.Paths, selection.Command = args[:dash], append([]string{}, args[dash:]...)
		}
		a.outputs.Protect(selection.Paths...)
		if err := a.outputs.Check(a.output, a.traceFile, a.timeline); err != nil {
			return err
		}
		finishTrace, err := r.startTrace()
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, finishTrace()) }()
		selection.Discover = r.options.Tracer.Discover()
		selection.Policies.Discover = selection.Discover
		if r.plan, err = selection.Plan(); err != nil {
			return err
		}
		r.noteUnknownFlags()
		return run(r)
	}
}

func (r *reading) startTrace() (finish func() error, err error) {
	chosen := setting(r.traceLevel, "--trace", "SYCLCHECK_TRACE")
	level, err := trace.ParseLevel(cmp.Or(chosen.Value, "0"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", chosen.Origin, err)
	}
	w, closeFile := r.stderr, func() error { return nil }
	if r.traceFile != "" {
		file, err := r.outputs.Create(r.traceFile)
		if err != nil {
			return nil, fmt.Errorf("--trace-file: %w", err)
		}
		w, closeFile = file, file.Close
	}
	r.options.Tracer, err = trace.New(w, trace.Options{Level: level, Tags: r.traceTags, Kernel: r.traceKernel, Timeline: r.timeline != ""})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("--trace-filter: %w", err), closeFile())
	}
	return func() error {
		if r.timeline == "" {
			return closeFile()
		}
		var timeline bytes.Buffer
		return errors.Join(closeFile(), r.options.Tracer.WriteTimeline(&timeline), r.outputs.Write(r.timeline, timeline.Bytes()))
	}, nil
}

func (r *reading) noteUnknownFlags() {
	noted := map[string]bool{}
	for _, source := range r.plan.Sources {
		for _, dropped := range source.UnknownFlags() {
			if !noted[dropped.Flag] {
				noted[dropped.Flag] = true
				r.note("note: dropped the flag %q: %s", dropped.Flag, dropped.Reason)
			}
		}
	}
}

// judgeAll reads and judges every source. It shows each outcome to also, if
// that is set, one at a time.
func (r *reading) judgeAll(also func(batch.Outcome)) ([]*verdict.Result, error) {
	var mutex sync.Mutex
	var results []*verdict.Result
	judge := verdict.NewJudge()
	bar := r.newProgress(len(r.plan.Sources))
	defer bar.clear()
	err := r.plan.Run(r.ctx, r.options, func(o batch.Outcome) error {
		result, err := judgeOne(judge, o)
		if err != nil {
			return err
		}
		mutex.Lock()
		defer mutex.Unlock()
		results = append(results, result)
		if also != nil {
			also(o)
		}
		bar.advance(o.Command.File)
		return nil
	})
	return results, err
}

func judgeOne(judge *verdict.Judge, o batch.Outcome) (*verdict.Result, error) {
	if o.Failure != nil {
		var notes []report.Note
		for _, p := range o.Failure.Problems {
			notes = append(notes, report.Note{File: p.Place.File, Line: p.Place.Line, Column: p.Place.Column, Message: p.Message})
		}
		return verdict.Failed(o.Command.File, notes, o.Failure.Remedy), nil
	}
	if o.Unit == nil {
		return verdict.Skipped(o.Command.File), nil
	}
	in := verdict.Input{Unit: o.Unit, Policy: o.Policy, Directory: o.Command.Directory, Output: o.Command.Output}
	traceDecisions(in, o.Trace)
	in.Stage = o.Trace.Stages()
	return judge.Unit(in)
}

// traceDecisions goes over the facts once more, so that tracing cannot change a verdict.
func traceDecisions(in verdict.Input, t *trace.File) {
	sortType, ops := t.Types(), t.Ops()
	if sortType == nil && ops == nil {
		return
	}
	if name := t.Kernel(); name != "" {
		in.Unit = onlyKernel(in.Unit, name)
	}
	// Any error here is the verdict's or the emitter's to report.
	if in.SortType = sortType; sortType != nil {
		done := t.Stage("sort types")
		_, _ = verdict.NewJudge().Unit(in)
		done()
	}
	if ops != nil {
		done := t.Stage("choose ops")
		_, _ = mlir.Build(in.Unit, in.Policy.Dialect(), mlir.Options{Observer: ops})
		done()
	}
}

// onlyKernel is a view of the facts whose roots are the kernels with a name or symbol.
func onlyKernel(u *frontend.Unit, name string) *frontend.Unit {
	view := *u
	view.Externals = nil
	view.Kernels = slices.DeleteFunc(slices.Clone(u.Kernels), func(k frontend.Kernel) bool {
		return k.Name != name && u.Function(k.Entry).Symbol != name
	})
	return &view
}

// keepFindings drops the findings of every other rule.
func keepFindings(rep *report.Report, rule string) {
	rep.Findings = slices.DeleteFunc(rep.Findings, func(f report.Finding) bool { return f.Rule != rule })
}

// complain shows on standard error what stops a command whose result is no report.
func (r *reading) complain(rep *report.Report) error {
	r.status = rep.ExitCode()
	color, _ := r.colors(r.stderr)
	return report.Write(r.stderr, report.Text, rep, report.Options{Color: color})
}

func (a *app) summarise(rep *report.Report) {
	if !a.quiet {
		a.note("%s", report.Summary(rep))
	}
}
