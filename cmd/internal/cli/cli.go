// Package cli is syclcheck's commands.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/syclcheck/syclcheck/cmd/internal/collector"
	"github.com/syclcheck/syclcheck/cmd/internal/output"
	"github.com/syclcheck/syclcheck/cmd/internal/worker"
)

// The exit statuses.
const (
	passed      = 0
	foundErrors = 1
	notChecked  = 2
	interrupted = 128 + int(syscall.SIGINT)
)

// app is one run of the program.
type app struct {
	version        string
	stdout, stderr io.Writer
	settings
	outputs output.Writer
	status  int
}

// Main runs the command that args name, and returns its exit status.
func Main(version string, args []string, stdout, stderr io.Writer) int {
	collector.Pace()
	a := &app{version: version, stdout: stdout, stderr: stderr}
	if slices.Equal(args, []string{worker.Command}) {
		return a.exit(worker.Serve())
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	root := a.rootCommand()
	root.SetArgs(withTwoDashes(root, args))
	err := root.ExecuteContext(ctx)
	if err != nil && ctx.Err() != nil {
		fmt.Fprintln(stderr, "syclcheck: interrupted")
		return interrupted
	}
	return a.exit(err)
}

func (a *app) exit(err error) int {
	if err == nil {
		return a.status
	}
	// An indented line is help, or what another tool said.
	hasPlace := regexp.MustCompile(`^\S.*?:\d+:\d+: `)
	for i, line := range strings.Split(err.Error(), "\n") {
		if place := hasPlace.FindString(line); place != "" {
			line = place + "error: " + line[len(place):]
		} else if i == 0 {
			line = "syclcheck: error: " + line
		}
		fmt.Fprintln(a.stderr, line)
	}
	return notChecked
}

func (a *app) rootCommand() *cobra.Command {
	root := a.checkCommand()
	root.Use = "syclcheck [check] [FLAG...] {FILE... [-- [COMPILER] ARG...] | -p BUILD_DIR [PATH...]}"
	root.Short = "check that SYCL device code is legal, without compiling it"
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\n  help: compiler flags go after \"--\"; '%s --help' lists syclcheck's own", err, cmd.CommandPath())
	})
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		a.outputs.Regenerate = cmd.Name() == "gen"
		a.outputs.Expect(a.traceFile, output.Trace)
		a.outputs.Expect(a.timeline, output.Timeline)
		return refuseForgottenValues(cmd.Flags())
	}
	check, askedVersion := root.RunE, root.Flags().Bool("version", false, "print the version, as the version command does")
	root.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *askedVersion:
			return a.printVersion()
		case len(args) == 0 && a.build == "":
			return errors.New("no files to check: name some, or pass -p BUILD_DIR\n  help: 'syclcheck --help' lists the commands and flags")
		}
		return check(cmd, args)
	}
	root.AddCommand(a.checkCommand(), a.emitCommand(), a.genCommand(), a.typesCommand(), a.kernelsCommand(), a.mergeCommand(), a.lspCommand(),
		a.initCommand(), a.configCommand(), a.explainCommand(), a.doctorCommand(), a.cacheCommand(),
		a.versionCommand(), a.manCommand())
	for _, cmd := range append(root.Commands(), root) {
		cmd.DisableFlagsInUseLine = true
	}
	return root
}

// withTwoDashes accepts long flags with one dash, as LLVM's tools do.
func withTwoDashes(root *cobra.Command, args []string) []string {
	args = append([]string{}, args...)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if i > 0 && (args[i-1] == "--extra-arg" || args[i-1] == "--extra-arg-before") {
			continue // the compiler has a -target too
		}
		name, _, _ := strings.Cut(strings.TrimPrefix(arg, "-"), "=")
		isLong := func(cmd *cobra.Command) bool { return cmd.Flags().Lookup(name) != nil }
		if strings.HasPrefix(arg, "-") && (name == "help" || isLong(root) || slices.ContainsFunc(root.Commands(), isLong)) {
			args[i] = "-" + arg
		}
	}
	return args
}

// deliver writes a command's result to -o, or else to standard output.
func (a *app) deliver(data []byte) error {
	if a.output != "" && a.output != "-" {
		return a.outputs.Write(a.output, data)
	}
	_, err := a.stdout.Write(data)
	return err
}

func (a *app) note(format string, args ...any) {
	fmt.Fprintf(a.stderr, "syclcheck: "+format+"\n", args...)
}
