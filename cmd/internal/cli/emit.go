package cli

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/syclcheck/syclcheck/cmd/internal/engine"
	"github.com/syclcheck/syclcheck/dialect/mlir"
	"github.com/syclcheck/syclcheck/policy/check"
	"github.com/syclcheck/syclcheck/policy/rule"
)

type emitFlags struct {
	syntax, kernel string
	locations      bool
	options        mlir.Options
}

func (a *app) emitCommand() *cobra.Command {
	var f emitFlags
	cmd := &cobra.Command{
		Use:   "emit [FLAG...] FILE [-- [COMPILER] ARG...]",
		Short: "Print the SYCL ops of a file's device code as MLIR",
		Long: `Prints the constructors and calls of a file's device code as MLIR. By default it
is a view of the SYCL ops, and every other value comes from syclcheck.opaque.
With --lower, the same ops stand in whole bodies that can be compiled and run.
An undefined type that is not allowed stops it, with a finding on standard error.`,
		RunE: a.withSources(f.run),
	}
	flags := cmd.Flags()
	a.readingFlags(flags)
	flags.StringVar(&f.syntax, "syntax", "cgeist", "the `SYNTAX`: cgeist, or generic for stock mlir-opt")
	flags.BoolVar(&f.options.Lower, "lower", false, "print whole bodies, in MLIR's standard dialects")
	flags.BoolVar(&f.locations, "locations", false, "give each op its source location")
	flags.BoolVar(&f.options.UserOnly, "user-only", false, "print only kernels and your own functions")
	flags.StringVar(&f.kernel, "kernel", "", "print only the kernels with the `NAME`, label or symbol, and what they reach")
	return cmd
}

func (f *emitFlags) run(r *reading) error {
	syntax, err := mlir.ParseSyntax(f.syntax)
	if err != nil {
		return err
	}
	sources := r.plan.Sources
	if len(sources) == 0 || slices.ContainsFunc(sources, func(s *check.Source) bool { return s.Command.File != sources[0].Command.File }) {
		return errors.New("emit takes exactly one source file")
	}
	r.plan.Sources = sources[:1]
	var read engine.Outcome
	rep, err := r.run(engine.Job{Kernel: f.kernel, EmitsOps: true, Visit: func(o engine.Outcome) { read = o }})
	if err != nil {
		return err
	}
	keepFindings(rep, func(name string) bool { return name == rule.UndefinedType })
	rep.Units[0].Caveats = nil // they go into the module
	if err := r.complain(rep); err != nil || r.status != passed {
		return err
	}
	if read.Unit == nil {
		return fmt.Errorf("%s includes no SYCL header", read.Name)
	}
	f.options.KernelAspects = engine.KernelAspects(read.Unit)
	f.options.Observer = read.Trace.Ops()
	done := read.Trace.Stage("choose ops")
	module, err := mlir.Build(read.UsersUnit(), read.Policy.Dialect(), f.options)
	done()
	if err != nil {
		return err
	}
	var out bytes.Buffer
	for _, caveat := range read.Unit.Caveats {
		fmt.Fprintln(&out, "// note:", strings.Join(strings.Fields(caveat), " "))
	}
	if err := module.Print(&out, syntax, f.locations); err != nil {
		return err
	}
	return r.deliver(out.Bytes())
}
