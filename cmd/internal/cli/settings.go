package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/docker/go-units"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/syclcheck/syclcheck/cmd/internal/engine"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/check"
)

// settings are the flags that several commands have.
type settings struct {
	output, color string

	policyFile, sycl, libclang, baseline string
	dialectTD                            string
	targets, libraries, dialectIncludes  []string
	allowUndefined                       optionalBool
	// appliesBaseline is set by the commands whose findings a baseline accepts.
	appliesBaseline bool

	build               string
	before, after       []string
	workers             int
	timeout             time.Duration
	memoryLimit         string
	noCache, quiet      bool
	forceExclude        bool
	traceLevel          string
	traceFile, timeline string
	traceTags           []string
	traceKernel         string
}

// optionalBool tells false from not given.
type optionalBool struct{ value *bool }

func (b *optionalBool) Type() string { return "bool" }

func (b *optionalBool) IsBoolFlag() bool { return true }

func (b *optionalBool) String() string { return strconv.FormatBool(b.value != nil && *b.value) }

func (b *optionalBool) Set(text string) error {
	value, err := strconv.ParseBool(text)
	if err != nil {
		return errors.New("use true or false")
	}
	b.value = &value
	return nil
}

func (s *settings) outputFlag(flags *pflag.FlagSet) {
	flags.StringVarP(&s.output, "output", "o", "", "write the result to `FILE` instead of standard output")
}

func (s *settings) colorFlag(flags *pflag.FlagSet) {
	flags.StringVar(&s.color, "color", "auto", "colour the findings: `WHEN` is auto, always or never")
}

func (s *settings) policyFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.policyFile, "policy", "", "the policy `FILE` (default: the nearest syclcheck.toml above each source)")
	flags.VarPF(&s.allowUndefined, "allow-undefined-sycl-types", "", "allow types of the sycl namespace that are not in the dialect").NoOptDefVal = "true"
	flags.StringVar(&s.dialectTD, "dialect-td", "", "the dialect is what this ODS `FILE` defines")
	flags.StringArrayVar(&s.dialectIncludes, "dialect-include", nil, "also look in `DIR` for what the ODS file includes; may be repeated")
	flags.StringVar(&s.sycl, "sycl", "", "the SYCL `HEADERS`: auto, builtin, or an installation's prefix or include folder ($SYCLCHECK_SYCL)")
	flags.StringVar(&s.libclang, "libclang", "", "the libclang `FILE` ($SYCLCHECK_LIBCLANG; default: the newest found)")
	flags.StringArrayVar(&s.targets, "target", nil, "the device profile `NAME`: no-fp64, no-fp16, no-atomic64, a GPU such as intel_gpu_pvc, or one from the policy; may be repeated")
	flags.StringArrayVar(&s.libraries, "library", nil, "report the faults of code in `DIR` at your own call; may be repeated")
}

// readingFlags are those of every command that reads sources.
func (s *settings) readingFlags(flags *pflag.FlagSet) {
	s.outputFlag(flags)
	s.colorFlag(flags)
	flags.BoolVar(&s.quiet, "quiet", false, "print no summary and no progress")
	flags.BoolVar(&s.forceExclude, "force-exclude", false, "leave out the files that the policy excludes, even if they are named")
	s.engineFlags(flags)
}

// engineFlags say how sources are read.
func (s *settings) engineFlags(flags *pflag.FlagSet) {
	s.policyFlags(flags)
	flags.StringVarP(&s.build, "build", "p", "", "take the commands from compile_commands.json in `BUILD_DIR`")
	flags.StringArrayVar(&s.after, "extra-arg", nil, "add `ARG` to the end of each compile command")
	flags.StringArrayVar(&s.before, "extra-arg-before", nil, "add `ARG` to the start of each compile command")
	flags.IntVarP(&s.workers, "jobs", "j", 0, "read `N` files at once (default: one for each processor)")
	flags.DurationVar(&s.timeout, "timeout", 5*time.Minute, "the `DURATION` allowed for one file")
	flags.StringVar(&s.memoryLimit, "memory-limit", "8GiB", "the `SIZE` of memory allowed for one file")
	flags.BoolVar(&s.noCache, "no-cache", false, "neither read nor write the cache, which is in $SYCLCHECK_CACHE")
	flags.StringVar(&s.traceLevel, "trace", "", "trace by bit `MASK`: 1 discovery, 2 decisions, 4 aspects and rules, -1 everything ($SYCLCHECK_TRACE)")
	flags.StringVar(&s.traceFile, "trace-file", "", "write the trace to `FILE` instead of standard error")
	flags.StringSliceVar(&s.traceTags, "trace-filter", nil, "trace only these `TAGS`: DISCOVERY, API, TYPE, OP, ASPECT, RULE; USER keeps only your own lines")
	flags.StringVar(&s.traceKernel, "trace-kernel", "", "trace the decisions of the kernel `NAME` alone")
	flags.StringVar(&s.timeline, "time-trace", "", "write the time of each stage to `FILE`, for Perfetto")
}

// setting lets a flag beat the environment.
func setting(value, flag, variable string) policy.Setting {
	if value == "" && variable != "" {
		return policy.Setting{Value: os.Getenv(variable), Origin: "$" + variable}
	}
	return policy.Setting{Value: value, Origin: flag}
}

// each gives the values of a flag that may be repeated.
func each(values []string, flag string) []policy.Setting {
	var all []policy.Setting
	for _, value := range values {
		all = append(all, policy.Setting{Value: value, Origin: flag})
	}
	return all
}

// selection is what the flags say about the sources and their policies.
func (s *settings) selection() check.Options {
	return check.Options{
		Build: s.build, ArgsBefore: s.before, ArgsAfter: s.after, Policy: s.policyFile,
		ForceExclude: s.forceExclude, IgnoreBaseline: !s.appliesBaseline,
		Flags: policy.Flags{
			AllowUndefined: s.allowUndefined.value,
			SYCL:           setting(s.sycl, "--sycl", "SYCLCHECK_SYCL"),
			Libclang:       setting(s.libclang, "--libclang", "SYCLCHECK_LIBCLANG"),
			DialectTD:      setting(s.dialectTD, "--dialect-td", ""),
			Baseline:       setting(s.baseline, "--baseline", ""),
			Repeated: &policy.RepeatedFlags{
				Targets: each(s.targets, "--target"), Libraries: each(s.libraries, "--library"), DialectIncludes: s.dialectIncludes,
			},
		},
	}
}

// policyHere is the policy of the working folder.
func (s *settings) policyHere() (*policy.Policy, error) { return s.selection().PolicyFor(".") }

func (s *settings) engineOptions() (o engine.Options, err error) {
	switch {
	case s.workers < 0:
		return o, fmt.Errorf("-j %d: the number of workers cannot be negative", s.workers)
	case s.timeout <= 0:
		return o, fmt.Errorf("--timeout %s: the time must be more than zero", s.timeout)
	}
	o.Workers, o.Limits.Time = cmp.Or(s.workers, runtime.GOMAXPROCS(0)), s.timeout
	if o.Limits.Memory, err = parseSize("--memory-limit", s.memoryLimit); err != nil || s.noCache {
		return o, err
	}
	o.CacheDir = cacheDir()
	o.CacheLimit, err = cacheLimit()
	return o, err
}

// cacheDir is "" if there is nowhere for a cache.
func cacheDir() string {
	if dir := os.Getenv("SYCLCHECK_CACHE"); dir != "" {
		return dir
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "syclcheck")
	}
	return ""
}

func cacheLimit() (int64, error) {
	return parseSize("$SYCLCHECK_CACHE_SIZE", cmp.Or(os.Getenv("SYCLCHECK_CACHE_SIZE"), "2GiB"))
}

// parseSize reads sizes such as 500M and 2GiB, in powers of 1024.
func parseSize(origin, text string) (int64, error) {
	if size, err := units.RAMInBytes(strings.TrimSpace(text)); err == nil && size > 0 {
		return size, nil
	}
	return 0, fmt.Errorf("%s: %q is not a size such as 500MiB or 2GiB", origin, text)
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// colors reports whether to colour what goes to w, which is nil for a file.
func (s *settings) colors(w io.Writer) (bool, error) {
	switch s.color {
	case "always", "never":
		return s.color == "always", nil
	case "auto":
		return isTerminal(w) && os.Getenv("NO_COLOR") == "", nil
	}
	return false, fmt.Errorf("--color %q: use auto, always or never", s.color)
}
