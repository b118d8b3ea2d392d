// Command syclcheck checks that SYCL device code is legal. See "syclcheck help".
package main

import (
	"os"

	"github.com/syclcheck/syclcheck/cmd/internal/cli"
)

// version is set by the linker in a release.
var version string

func main() {
	os.Exit(cli.Main(version, os.Args[1:], os.Stdout, os.Stderr))
}
