package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/syclcheck/syclcheck/cmd/internal/output"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/rule"
)

func (a *app) initCommand() *cobra.Command {
	var application, force bool
	cmd := &cobra.Command{
		Use:   "init [FLAG...] [DIR]",
		Short: "Write a commented syclcheck.toml",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			path := filepath.Join(cmp.Or(args...), "syclcheck.toml")
			if _, err := os.Lstat(path); err == nil && !force {
				return fmt.Errorf("%s exists already: edit it, or pass --force to replace it", path)
			}
			if err := output.Overwrite(path, []byte(policy.Template(application))); err != nil {
				return err
			}
			a.note("wrote %s", path)
			if !application {
				a.note("to keep the device-code rules but not the dialect's %s, run 'syclcheck init --application --force'", rule.UndefinedType)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&application, "application", false, "turn "+rule.UndefinedType+" off, for a team that does not work on the dialect")
	cmd.Flags().BoolVar(&force, "force", false, "replace an existing file")
	return cmd
}

func (a *app) configCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config [FLAG...] [FILE]",
		Short: "Print the policy in force, and where each value came from",
		Long:  "Prints the policy in force for a file, or else in this folder, and where each value came from.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			path, err := filepath.Abs(cmp.Or(args...))
			if err != nil {
				return err
			}
			inForce, err := a.selection().PolicyFor(path)
			if err != nil {
				return err
			}
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				path = ""
			}
			return inForce.Describe(a.stdout, path)
		},
	}
	a.policyFlags(cmd.Flags())
	cmd.Flags().StringVar(&a.baseline, "baseline", "", "accept the findings that `FILE` lists")
	return cmd
}
