package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) manCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "man",
		Short:  "Print the manual page",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE:   func(cmd *cobra.Command, _ []string) error { return a.deliver(a.manPage(cmd.Root())) },
	}
}

// manPage puts every command on one page, where cobra's own would make a dozen.
func (a *app) manPage(root *cobra.Command) []byte {
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "\n'", "\n\\&'", "\n.", "\n\\&.").Replace
	page := fmt.Appendf(nil, ".TH SYCLCHECK 1 \"\" \"syclcheck %s\"\n.SH NAME\nsyclcheck \\- %s\n.SH SYNOPSIS\n%s\n.SH COMMANDS\n",
		a.ownVersion(), escape(root.Short), escape(root.Use))
	described := map[string]bool{}
	for _, cmd := range root.Commands() {
		if cmd.Hidden || cmd.Name() == "help" {
			continue
		}
		page = fmt.Appendf(page, ".SS %s\n.B syclcheck %s\n.PP\n%s\n", cmd.Name(), escape(cmd.Use), escape(strings.TrimSpace(cmp.Or(cmd.Long, cmd.Short))))
		var repeated []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			value, usage := pflag.UnquoteUsage(flag)
			name := "--" + flag.Name
			if described[name+usage] {
				repeated = append(repeated, name)
				return
			}
			described[name+usage] = true
			if flag.Shorthand != "" {
				name = "-" + flag.Shorthand + ", " + name
			}
			page = fmt.Appendf(page, ".TP\n\\fB%s\\fR %s\n%s\n", escape(name), escape(value), escape(usage))
		})
		if len(repeated) > 0 {
			page = fmt.Appendf(page, ".PP\nAs above: %s.\n", escape(strings.Join(repeated, ", ")))
		}
	}
	return append(page, ".SH SEE ALSO\nThe manual is in\n.IR share/doc/syclcheck .\n"...)
}
