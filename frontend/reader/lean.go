package reader

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/scan"
)

// A third of DPC++'s sycl.hpp is vendor extensions. A file that never names one
// is first read without them. That result stands only if the file parses, and
// its device code reaches no library function whose body was left out.

func (j *job) suitsLean() bool {
	files := append([]string{j.Command.File}, j.Command.ForcedIncludes...)
	return j.seemsToSuitLean() && !j.tree.MayUseExtensions(files, j.scanPath())
}

// seemsToSuitLean reads no header.
func (j *job) seemsToSuitLean() bool {
	return j.headers.HasLean && !scan.MentionsExtension(j.text) && !slices.ContainsFunc(j.Command.Args, func(arg string) bool {
		return arg == "-imacros" || isMacroArg(arg) && scan.MentionsExtension([]byte(strings.ReplaceAll(arg, "-D", " ")))
	})
}

func (j *job) withLeanHeaders() *job {
	lean := *j
	lean.lean = true
	lean.setArguments()
	return &lean
}

func lacksLibraryBody(f frontend.Function) bool { return !f.Defined && !f.Provided && !f.Place.User }
