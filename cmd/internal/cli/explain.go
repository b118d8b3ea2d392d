package cli

import (
	"fmt"
	"regexp"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/rule"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "explain [RULE | TYPE]",
		Short:     "Explain a rule, or how a type is sorted",
		Example:   "  syclcheck explain recursion\n  syclcheck explain sycl::marray",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: policy.Rules(),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.listRules()
			}
			return a.explain(args[0])
		},
	}
	a.policyFlags(cmd.Flags())
	return cmd
}

func (a *app) listRules() error {
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, doc := range rule.Docs() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", doc.Name, doc.Severity, doc.Summary)
	}
	return table.Flush()
}

func (a *app) explain(name string) error {
	for _, doc := range rule.Docs() {
		if doc.Name == name {
			return a.deliver(fmt.Appendf(nil, "%s (%s by default): %s\n\n%s\n", doc.Name, doc.Severity, doc.Summary, strings.TrimSpace(doc.Explanation)))
		}
	}
	if !strings.Contains(name, "::") {
		return fmt.Errorf("%q is neither a rule nor a qualified type such as sycl::marray\n  help: the rules are %s", name, strings.Join(policy.Rules(), ", "))
	}
	inForce, err := a.policyHere()
	if err != nil {
		return err
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "::"), "<")
	if target := standardAlias(name); target != name {
		fmt.Fprintf(a.stdout, "%s is an alias of %s, and the class itself decides.\n", name, target)
		name = target
	}
	class, why := inForce.Dialect().Explain(name)
	fmt.Fprintf(a.stdout, "%s is %s: %s.\n", name, class, why)
	scope := inForce.For()
	if waiver, allowed := scope.Allows(name); class != dialect.Undefined {
		fmt.Fprintln(a.stdout, "Device code may use it.")
	} else if allowed {
		fmt.Fprintf(a.stdout, "Device code may use it, since %s.\n", waiver.Reason)
	} else {
		fmt.Fprintf(a.stdout, "Device code that uses it breaks %s, which is set to %q.\n", rule.UndefinedType, scope.Severity(rule.UndefinedType))
		fmt.Fprintf(a.stdout, "To accept it, put allow = [%q] in syclcheck.toml; to add it to the dialect, see 'syclcheck gen --missing'.\n", name)
	}
	return nil
}

// standardAlias knows the aliases of the specification, since explain reads no headers.
func standardAlias(name string) string {
	const vector = `(?:[us]?char|u?short|u?int|u?long|u?longlong|half|float|double|bool)(?:2|3|4|8|16)`
	for _, alias := range [][2]string{
		{vector, "sycl::vec"},
		{"m" + vector, "sycl::marray"},
		{`(?:raw_|decorated_)?(?:global|local|private|constant|generic)_ptr`, "sycl::multi_ptr"},
		{`(plus|multiplies|bit_and|bit_or|bit_xor)`, "std::$1"},
	} {
		if pattern := regexp.MustCompile("^sycl::" + alias[0] + "$"); pattern.MatchString(name) {
			return pattern.ReplaceAllString(name, alias[1])
		}
	}
	return name
}
