package cli

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/syclcheck/syclcheck/cmd/internal/engine"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/report"
	"github.com/syclcheck/syclcheck/policy/rule"
)

func (a *app) kernelsCommand() *cobra.Command {
	var format string
	var aspects []string
	cmd := &cobra.Command{
		Use:   "kernels [FLAG...] {FILE... [-- [COMPILER] ARG...] | -p BUILD_DIR [PATH...]}",
		Short: "List each kernel with the aspects that it needs, and why",
		Long: `Lists each kernel with the aspects that it needs, and the line that causes each.
With a target, it also reports the aspects that the target lacks.`,
		RunE: a.withSources(func(r *reading) error { return r.listKernels(report.Format(format), aspects) }),
	}
	a.readingFlags(cmd.Flags())
	cmd.Flags().StringVar(&format, "format", "text", "the list's `FORMAT`: text or json")
	cmd.Flags().StringArrayVar(&aspects, "aspect", nil, "list only the kernels that need the aspect `NAME`; may be repeated")
	return cmd
}

func (r *reading) listKernels(format report.Format, aspects []string) error {
	if format != report.Text && format != report.JSON {
		return fmt.Errorf("kernels cannot be listed as %q: use text or json", string(format))
	}
	for _, name := range aspects {
		if err := policy.CheckAspect(name); err != nil {
			return fmt.Errorf("--aspect: %w", err)
		}
	}
	rep, err := r.run(engine.Job{OmitBodies: true})
	if err != nil {
		return err
	}
	keepFindings(rep, rule.NeedsTarget)
	if len(aspects) > 0 {
		rep.KeepKernels(aspects...)
	}
	var out bytes.Buffer
	if err := report.WriteKernels(&out, format, rep); err != nil {
		return err
	}
	if format == report.Text {
		// The table has said which files failed, but the findings must still know which are sources.
		findings := &report.Report{Findings: rep.Findings}
		for _, u := range rep.Units {
			findings.Units = append(findings.Units, report.Unit{File: u.File})
		}
		if err := report.Write(&out, format, findings, report.Options{}); err != nil {
			return err
		}
	}
	if err := r.deliver(out.Bytes()); err != nil {
		return err
	}
	r.summarise(rep)
	r.status = rep.ExitCode()
	return nil
}
