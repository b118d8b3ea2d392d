package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/check"
)

// refuseOwnFlags fails if one of syclcheck's flags stands among the compiler's
// arguments. It would be dropped there, and the run would pass without it.
func refuseOwnFlags(cmd *cobra.Command, compilerArgs []string, sources []*check.Source) error {
	for i, arg := range compilerArgs {
		flag, value, hasValue := strings.Cut(arg, "=")
		if !hasValue && i+1 < len(compilerArgs) {
			value = compilerArgs[i+1]
		}
		name := strings.TrimLeft(flag, "-")
		ours := name != flag && (cmd.Flags().Lookup(name) != nil || cmd.Root().Flags().Lookup(name) != nil)
		switch {
		case !ours, name == "output", name == "help", name == "version": // Compilers have these too.
		case name == "target" && !isDeviceProfile(value, sources): // A compiler's is a triple.
		case name != "target" && !strings.HasPrefix(flag, "--") && !strings.Contains(name, "-"): // -library is -l ibrary.
		default:
			return fmt.Errorf("%s is a flag of syclcheck, but stands among the compiler's arguments, where it has no effect\n"+
				"  help: put it before \"--\"", flag)
		}
	}
	return nil
}

// isDeviceProfile also holds for a misspelt built-in profile, as no triple starts with "no-".
func isDeviceProfile(name string, sources []*check.Source) bool {
	flags, tried := policy.Flags{Target: policy.Setting{Value: name}}, map[*policy.Policy]bool{}
	return strings.HasPrefix(name, "no-") || name != "" && slices.ContainsFunc(sources, func(s *check.Source) bool {
		if tried[s.Policy] {
			return false
		}
		tried[s.Policy] = true
		_, err := s.Policy.With(flags).For().Targets()
		return err == nil
	})
}
