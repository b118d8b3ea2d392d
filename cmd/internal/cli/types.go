package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/syclcheck/syclcheck/cmd/internal/engine"
	"github.com/syclcheck/syclcheck/cmd/internal/inventory"
	"github.com/syclcheck/syclcheck/cmd/internal/worker"
	"github.com/syclcheck/syclcheck/frontend/compdb"
	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/policy"
)

type typesFlags struct{ against, format string }

func (a *app) typesCommand() *cobra.Command {
	var f typesFlags
	cmd := &cobra.Command{
		Use:   "types [--sycl DIR] [--against DIR] [-- ARG...]",
		Short: "List the classes of the SYCL headers, or what changed between two releases",
		Long: `Lists the classes that the SYCL headers declare under sycl, with how the dialect
sorts each. With --against, it lists those that were added, removed or laid out
differently since that release, and exits with 1 if one is a dialect type.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, compilerArgs := splitAtDash(cmd, args)
			switch {
			case len(paths) > 0:
				return errors.New("types reads no sources: name the headers with --sycl DIR")
			case f.format != "text" && f.format != "json":
				return fmt.Errorf("--format %q: use text or json", f.format)
			case f.against == "" && cmd.Flags().Changed("against"):
				return errors.New("--against needs the headers to compare with")
			}
			return f.run(cmd.Context(), a, compilerArgs)
		},
	}
	flags := cmd.Flags()
	a.policyFlags(flags)
	a.outputFlag(flags)
	flags.StringVar(&f.against, "against", "", "show what changed since these `HEADERS`, which are named as for --sycl")
	flags.StringVar(&f.format, "format", "text", "the `FORMAT`: text or json")
	return cmd
}

func (f *typesFlags) run(ctx context.Context, a *app, compilerArgs []string) error {
	if err := a.outputs.Check(a.output); err != nil {
		return err
	}
	inForce, err := a.policyHere()
	if err != nil {
		return err
	}
	inventories, err := a.readInventories(ctx, inForce, compilerArgs, f.against)
	if err != nil {
		return err
	}
	var result fmt.Stringer = inventories[0]
	if f.against != "" {
		comparison := inventory.Compare(inventories[1], inventories[0])
		if result = comparison; comparison.DialectChanges() > 0 {
			a.status = foundErrors
		}
	}
	if f.format == "text" {
		return a.deliver([]byte(result.String()))
	}
	data, err := json.MarshalIndent(result, "", "  ")
	if err != nil {
		return err
	}
	return a.deliver(append(data, '\n'))
}

// readInventories reads the policy's headers, and then those against, if there are any.
func (a *app) readInventories(ctx context.Context, inForce *policy.Policy, compilerArgs []string, against string) ([]*inventory.Inventory, error) {
	scratch, err := os.MkdirTemp("", "syclcheck-types")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	file := filepath.Join(scratch, "types.cpp")
	if err := os.WriteFile(file, []byte("#include <sycl/sycl.hpp>\n"), 0o600); err != nil {
		return nil, err
	}
	req := reader.Request{ListClasses: true}
	edits := compdb.Edits{After: inForce.CompilerAdd(), Remove: inForce.CompilerRemove()}
	if req.Command, err = compdb.Translate(compdb.Entry{File: file, Arguments: compilerArgs}, edits); err != nil {
		return nil, err
	}
	for _, dropped := range req.Command.Dropped {
		if dropped.Unknown {
			a.note("the flag %q was dropped, so the compiler may see other classes: %s", dropped.Flag, dropped.Reason)
		}
	}
	if req.Libclang, _, err = engine.ChooseLibclang(ctx, reader.New(cacheDir()), inForce.Libclang().Value, reader.Observer{}); err != nil {
		return nil, withRemedy(err)
	}
	for _, t := range inForce.Dialect().Spec().Types {
		req.Sampled = append(req.Sampled, t.Name[strings.LastIndex(t.Name, ":")+1:])
	}
	client := worker.Client{Limits: worker.Limits{Time: 5 * time.Minute, Memory: 8 << 30}}
	defer client.Close()
	choices := []string{inForce.SYCL().Value}
	if against != "" {
		choices = append(choices, against)
	}
	var inventories []*inventory.Inventory
	for _, req.SYCL = range choices {
		result, err := client.Read(ctx, req, reader.Observer{})
		if err != nil {
			return nil, withRemedy(err)
		}
		found := inventory.New(result.Unit, result.Classes, inForce.Dialect())
		if len(found.Classes) == 0 {
			return nil, fmt.Errorf("the %s headers declare no class under sycl\n  help: if they use another namespace, name it in the policy's dialect.roots", found.Headers)
		}
		inventories = append(inventories, found)
	}
	return inventories, nil
}

func withRemedy(err error) error {
	if failure, ok := errors.AsType[*reader.Error](err); ok && failure.Remedy != "" {
		return fmt.Errorf("%w\n  help: %s", err, failure.Remedy)
	}
	return err
}
