package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/syclcheck/syclcheck/cmd/internal/engine"
	"github.com/syclcheck/syclcheck/frontend/reader"
)

func (a *app) versionCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print the versions of syclcheck and libclang",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return a.printVersion() },
	}
	cmd.Flags().StringVar(&a.libclang, "libclang", "", "the libclang `FILE` ($SYCLCHECK_LIBCLANG; default: the newest found)")
	return cmd
}

// ownVersion is the release's, or else the one that "go install" recorded.
func (a *app) ownVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(a.version, info.Main.Version, "(devel)")
	}
	return cmp.Or(a.version, "(devel)")
}

func (a *app) printVersion() error {
	choice := setting(a.libclang, "--libclang", "SYCLCHECK_LIBCLANG").Value
	if inForce, err := a.policyHere(); err == nil {
		choice = inForce.Libclang().Value
	}
	r := reader.New(cacheDir())
	_, _, _ = engine.ChooseLibclang(context.Background(), r, choice, reader.Observer{}) // Libclang repeats any error.
	path, version, err := r.Libclang(choice, reader.Observer{})
	libclang := fmt.Sprintf("%s (%s)", version, path)
	if err != nil {
		libclang = err.Error() + "; 'syclcheck doctor' says what to do"
	}
	return a.deliver(fmt.Appendf(nil, "syclcheck %s\nlibclang: %s\n", a.ownVersion(), libclang))
}
