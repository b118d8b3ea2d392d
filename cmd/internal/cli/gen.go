package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"github.com/syclcheck/syclcheck/cmd/internal/engine"
	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/dialect/gen"
)

type genFlags struct {
	formatName, check string
	missing, ops      bool
	format            gen.Format
}

func (a *app) genCommand() *cobra.Command {
	var f genFlags
	cmd := &cobra.Command{
		Use:   "gen --format FORMAT [--missing [--ops] {FILE... [-- ARG...] | -p BUILD_DIR}]",
		Short: "Generate the dialect's registration list, or what some code lacks",
		Long: `Generates the registration text for the dialect in force. With --missing, it
generates only the types that the given code needs and the dialect lacks, or
with --ops the ops for its calls that fall back to sycl.call. The project format
is a CMake project, in the folder that -o names, that builds sycl-opt and a
plugin for mlir-opt.`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			switch f.format, err = gen.ParseFormat(f.formatName); {
			case err != nil:
				return err
			case f.check != "" && a.output != "":
				return errors.New("--check writes nothing, so it cannot go with -o")
			case f.ops && !f.missing:
				return errors.New("--ops goes with --missing, and the code to read")
			case f.missing && f.format == gen.ProjectFormat:
				return errors.New("the project is the whole dialect: append the toml format of --missing to the policy, then generate it")
			case f.missing:
				return a.withSources(f.writeMissing)(cmd, args)
			case len(args) > 0 || a.build != "":
				return errors.New("gen reads sources only with --missing")
			}
			return f.writeDialect(a)
		},
	}
	flags := cmd.Flags()
	a.readingFlags(flags)
	flags.StringVar(&f.formatName, "format", "list", "the `FORMAT`: list, cpp, tablegen, irdl, toml, markdown or project")
	flags.BoolVar(&f.missing, "missing", false, "generate only the undefined types that the sources use")
	flags.BoolVar(&f.ops, "ops", false, "with --missing, generate ops for the calls that fall back to sycl.call")
	flags.StringVar(&f.check, "check", "", "write nothing, but show a diff and exit with 1 if `FILE` is stale")
	return cmd
}

func (f *genFlags) writeDialect(a *app) error {
	inForce, err := a.policyHere()
	if err != nil {
		return err
	}
	if f.format == gen.ProjectFormat {
		return f.writeProject(a, inForce.Dialect())
	}
	var out bytes.Buffer
	if err := gen.Write(&out, f.format, inForce.Dialect()); err != nil {
		return err
	}
	return f.deliver(a, inForce.Dialect(), out.Bytes())
}

func (f *genFlags) writeMissing(r *reading) error {
	if len(r.plan.Sources) == 0 {
		return errors.New("the policy excludes every source")
	}
	first := r.plan.Sources[0].Policy
	for _, source := range r.plan.Sources {
		if table := source.Policy.Dialect(); table != first.Dialect() && !reflect.DeepEqual(table.Spec(), first.Dialect().Spec()) {
			return fmt.Errorf("%s and %s have policies with dialects of their own: choose one with --policy",
				r.plan.Sources[0].Name, source.Name)
		}
	}
	types, ops := gen.NewMissing(first.Dialect()), gen.NewMissingOps(first.Dialect())
	write := types.Write
	if f.ops {
		write = ops.Write
	}
	var fault error
	rep, err := r.run(engine.Job{Visit: func(o engine.Outcome) {
		switch {
		case o.Unit == nil:
		case f.ops:
			fault = errors.Join(fault, ops.Add(o.UsersUnit()))
		default:
			types.Add(o.UsersUnit())
		}
	}})
	if err := errors.Join(err, fault); err != nil {
		return err
	}
	rep.Findings = nil
	// A list made from some of the files would pass for a whole one.
	if err := r.complain(rep); err != nil || r.status != passed {
		return err
	}
	var out bytes.Buffer
	if err := write(&out, f.format); err != nil {
		return err
	}
	if err := f.deliver(r.app, first.Dialect(), out.Bytes()); err != nil {
		return err
	}
	r.summarise(rep)
	return nil
}

func (f *genFlags) deliver(a *app, table *dialect.Table, generated []byte) error {
	if f.check != "" {
		return a.compareGenerated(f.check, generated)
	}
	if err := spareODS(table, a.output); err != nil {
		return err
	}
	return a.deliver(generated)
}

// spareODS refuses a path that the dialect was read from. Such a file may have
// been generated once, but what was added to it since would be lost.
func spareODS(table *dialect.Table, path string) error {
	target, err := os.Stat(path)
	if err == nil && slices.ContainsFunc(table.Files(), func(file string) bool {
		info, err := os.Stat(file)
		return err == nil && os.SameFile(info, target)
	}) {
		return fmt.Errorf("%s defines the dialect in force, and would be overwritten", path)
	}
	return nil
}

// compareGenerated prints a diff, and sets the status, if a file is stale.
func (a *app) compareGenerated(path string, generated []byte) error {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// A checkout on Windows may have changed the line ends.
	committed := strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n")
	if err == nil && committed == string(generated) {
		return nil
	}
	a.status = foundErrors
	a.note("%s is stale: generate it again with -o in place of --check", path)
	return a.deliver([]byte(udiff.Unified(path, "generated", committed, string(generated))))
}
