package differential

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/compdb"
)

// oracleFlags make the compiler write every function that the source calls.
var oracleFlags = []string{
	"-fsycl", "-fsycl-device-only", "-O0", "-fsycl-range-rounding=disable", "-w",
	// Even -O0 inlines these, so the attribute is turned into one that does nothing.
	"-Dalways_inline=nodebug", "-D__always_inline__=__nodebug__",
	// Symbols are mangled as libclang's are.
	"-fclang-abi-compat=latest",
}

// systemLibrary overrides a packaged compiler's own C++ library with the one
// that libclang reads. The command's own choice comes later, and wins.
var systemLibrary = []string{"--sysroot=/", "--gcc-toolchain=/usr"}

// oracle is the compiler, with the tool that prints its output.
type oracle struct{ compiler, disassembler string }

// compile gives the device module of a command's file as text.
func (o oracle) compile(cmd compdb.Command) (string, error) {
	dir, err := os.MkdirTemp("", "syclcheck-diff-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	args := slices.Concat(systemLibrary, cmd.Args, oracleFlags)
	for _, file := range cmd.ForcedIncludes {
		args = append(args, "-include", file)
	}
	if cmd.FPAccuracy != "" {
		args = append(args, "-ffp-accuracy="+cmd.FPAccuracy)
	}
	bitcode := filepath.Join(dir, "device.bc")
	if _, err := run(cmd.Directory, o.compiler, append(args, "-x", "c++", cmd.File, "-o", bitcode)...); err != nil {
		return "", err
	}
	return run(dir, o.disassembler, bitcode, "-o", "-")
}

func run(dir, program string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, strings.TrimSpace(stderr.String()))
	}
	return string(output), nil
}

// findTool gives the absolute path of the first candidate that can be run.
func findTool(flag string, candidates ...string) (string, error) {
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", fmt.Errorf("cannot find %s: name it with --%s, or run 'make test', which installs it", strings.Join(candidates, " or "), flag)
}
