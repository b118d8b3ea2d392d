package toolchain

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/compdb"
)

// dpcppDefaults are the defaults of icpx's device pass that differ from clang's
// and show in a predefined macro. The command's own flags come later, and win.
func dpcppDefaults(cmd compdb.Command) []string {
	args := []string{"-fno-pic", "-fno-math-errno"}
	if cmd.Unoptimized {
		args = append(args, "-O0")
	} else if !slices.ContainsFunc(cmd.Args, func(arg string) bool { return strings.HasPrefix(arg, "-O") }) {
		args = append(args, "-O2")
	}
	// icpx keeps infinities and NaNs even under -ffast-math.
	return append(args, "-U__FINITE_MATH_ONLY__", "-D__FINITE_MATH_ONLY__=0")
}

// intelRelease is a version of Intel's compiler, such as 2025.3.2.
type intelRelease struct{ year, minor, patch int }

// intelBuilds gives the release of the headers built on or after a date, newest first.
var intelBuilds = []struct {
	from int
	intelRelease
}{
	{20260112, intelRelease{2025, 3, 2}}, {20250901, intelRelease{2025, 3, 0}},
	{20250601, intelRelease{2025, 2, 0}}, {20250301, intelRelease{2025, 1, 0}}, {20241001, intelRelease{2025, 0, 0}},
	{20240711, intelRelease{2024, 2, 1}}, {20240601, intelRelease{2024, 2, 0}},
	{20240301, intelRelease{2024, 1, 0}}, {20231001, intelRelease{2024, 0, 0}},
}

// lastKnownBuild is the last date for which intelBuilds can speak.
const lastKnownBuild = 20260228

// dpcppRelease goes by the build date, which is all that the headers record.
// Headers newer than the table take the version that their installation states,
// or else the first release of the year in which they were built.
func dpcppRelease(dir string) (version string, macros []string) {
	date, _ := strconv.Atoi(macroIn(filepath.Join(dir, "sycl/version.hpp"), "__SYCL_COMPILER_VERSION"))
	if date > lastKnownBuild {
		// An update can be built in the year after its release, but no later, and the
		// table's own newest release is known to be older than these headers.
		if r := installedRelease(dir); r.year >= date/10000-1 && r != intelBuilds[0].intelRelease {
			return r.String(), r.macros()
		}
		return fmt.Sprintf("(build %d)", date), intelRelease{year: date / 10000}.macros()
	}
	for _, build := range intelBuilds {
		if date >= build.from {
			return build.String(), build.macros()
		}
	}
	return "", nil
}

func (r intelRelease) String() string { return fmt.Sprintf("%d.%d", r.year, r.minor) }

func (r intelRelease) macros() []string {
	number := fmt.Sprintf("=%d%02d%02d", r.year, r.minor, r.patch)
	return []string{
		"__INTEL_LLVM_COMPILER" + number, "__INTEL_CLANG_COMPILER" + number,
		"_BOOL", "__I__=1j", "__LONG_DOUBLE_SIZE__=64", "__AMX_SUPPORTED__",
	}
}

// installedRelease reads the version from conda's record of the package, or from
// the folder's name in a oneAPI installation. It is zero if neither gives one.
func installedRelease(dir string) intelRelease {
	resolved, _ := filepath.EvalSymlinks(dir)
	pattern := regexp.MustCompile(`(?:^intel-sycl-rt-|/compiler/)(\d{4})\.(\d+)(?:\.(\d+))?(?:-|/include$)`)
	for _, name := range append(namesIn(filepath.Join(dir, "../conda-meta"), "intel-sycl-rt"), resolved) {
		if m := pattern.FindStringSubmatch(name); m != nil {
			return intelRelease{FirstNumber(m[1]), FirstNumber(m[2]), FirstNumber(m[3])}
		}
	}
	return intelRelease{}
}
