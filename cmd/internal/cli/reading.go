package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/syclcheck/syclcheck/cmd/internal/engine"
	"github.com/syclcheck/syclcheck/cmd/internal/trace"
	"github.com/syclcheck/syclcheck/policy/check"
	"github.com/syclcheck/syclcheck/policy/report"
)

// reading is what the commands that read sources have in common.
type reading struct {
	*app
	ctx    context.Context
	plan   *check.Plan
	engine *engine.Engine
}

// withSources sets up the trace, the plan and the engine around a command.
func (a *app) withSources(run func(*reading) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		if _, err := a.colors(nil); err != nil {
			return err
		}
		options, err := a.engineOptions()
		if err != nil {
			return err
		}
		selection := a.selection()
		selection.Paths, selection.Command = splitAtDash(cmd, args)
		a.outputs.Protect(selection.Paths...)
		a.outputs.Protect(a.build, a.policyFile)
		if err := a.outputs.Check(a.output, a.traceFile, a.timeline); err != nil {
			return err
		}
		tracer, finishTrace, err := a.startTrace()
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, finishTrace()) }()
		options.Tracer, selection.Discover = tracer, tracer.Discover()
		r := &reading{app: a, ctx: cmd.Context(), engine: engine.New(options)}
		defer r.engine.Close()
		if r.plan, err = check.NewPlan(selection); err != nil {
			return err
		}
		if err := refuseOwnFlags(cmd, slices.Concat(a.before, selection.Command, a.after), r.plan.Sources); err != nil {
			return err
		}
		for _, s := range r.plan.Sources {
			a.outputs.Protect(s.Command.File)
		}
		a.outputs.Protect(r.plan.Settings...)
		return run(r)
	}
}

// splitAtDash parts the paths from the compile command, which is nil if there is no "--".
func splitAtDash(cmd *cobra.Command, args []string) (paths, command []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], append([]string{}, args[dash:]...)
	}
	return args, nil
}

func (a *app) startTrace() (_ *trace.Tracer, finish func() error, err error) {
	chosen := setting(a.traceLevel, "--trace", "SYCLCHECK_TRACE")
	level, err := trace.ParseLevel(cmp.Or(chosen.Value, "0"))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", chosen.Origin, err)
	}
	w, closeFile := a.stderr, func() error { return nil }
	if a.traceFile != "" {
		file, err := a.outputs.Create(a.traceFile)
		if err != nil {
			return nil, nil, fmt.Errorf("--trace-file: %w", err)
		}
		w, closeFile = file, file.Close
	}
	tracer, err := trace.New(w, trace.Options{Level: level, Tags: a.traceTags, Kernel: a.traceKernel, Timeline: a.timeline != ""})
	if err != nil {
		return nil, nil, errors.Join(fmt.Errorf("--trace-filter: %w", err), closeFile())
	}
	return tracer, func() error {
		if a.timeline == "" {
			return closeFile()
		}
		var timeline bytes.Buffer
		return errors.Join(closeFile(), tracer.WriteTimeline(&timeline), a.outputs.Write(a.timeline, timeline.Bytes()))
	}, nil
}

// run does a job on the command's plan, with a progress bar.
func (r *reading) run(job engine.Job) (*report.Report, error) {
	bar, visit := r.progressBar(), job.Visit
	if bar != nil {
		defer bar.Clear() //nolint:errcheck // a bar that cannot be drawn harms no result
	}
	job.Plan = r.plan
	job.Visit = func(o engine.Outcome) {
		if o.Unit != nil {
			r.outputs.Protect(o.Unit.UserFiles...)
		}
		if visit != nil {
			visit(o)
		}
		if bar != nil {
			_ = bar.Add(1)
		}
	}
	rep, err := r.engine.Run(r.ctx, job)
	// A file that failed, or another shard, may have the kernel.
	if err == nil && rep.ExitCode() != notChecked && rep.Shard == nil {
		err = r.engine.Tracer.CheckKernel()
	}
	return rep, err
}

// keepFindings drops the findings of the rules that a command is not about.
func keepFindings(rep *report.Report, keep func(rule string) bool) {
	rep.Findings = slices.DeleteFunc(rep.Findings, func(f report.Finding) bool { return !keep(f.Rule) })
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
