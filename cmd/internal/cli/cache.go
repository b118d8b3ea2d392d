package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/syclcheck/syclcheck/frontend/reader"
)

func (a *app) cacheCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "cache [show | clean]",
		Short: "Show or empty the cache",
		Long: `Shows or empties the cache. $SYCLCHECK_CACHE names its folder, and
$SYCLCHECK_CACHE_SIZE its limit, which is 2GiB by default.`,
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		ValidArgs: []string{"show", "clean"},
		RunE: func(_ *cobra.Command, args []string) error {
			dir := cacheDir()
			if dir == "" {
				return errors.New("there is no cache: set SYCLCHECK_CACHE to a folder")
			}
			limit, err := cacheLimit()
			if err != nil {
				return err
			}
			r := reader.New(dir)
			if len(args) == 1 && args[0] == "clean" {
				if err := r.TrimCache(0); err != nil {
					return err
				}
			}
			const mebibyte = 1 << 20
			files, headers, size := r.CacheUsage()
			return a.deliver(fmt.Appendf(nil, "folder: %s\nsource files: %d\nprecompiled headers: %d\nsize: %.1f MiB of at most %.0f MiB\n",
				dir, files, headers, float64(size)/mebibyte, float64(limit)/mebibyte))
		},
	}
}
