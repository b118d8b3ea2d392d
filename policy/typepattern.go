package policy

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// matchType matches an allow pattern. One with no namespace is compared with
// the bare name, and "sycl::" in one stands for any implementation's root.
func matchType(pattern, name string, roots []string) bool {
	if !strings.Contains(pattern, "::") {
		return doublestar.MatchUnvalidated(pattern, bareName(name))
	}
	// People paste names from compilers, which print DPC++'s inline namespace.
	pattern = strings.ReplaceAll(strings.TrimPrefix(pattern, "::"), "::_V1::", "::")
	return doublestar.MatchUnvalidated(pattern, name) ||
		doublestar.MatchUnvalidated(pattern, standardName(name, roots))
}

// standardName spells hipsycl::sycl::marray or trisycl::marray as sycl::marray.
func standardName(name string, roots []string) string {
	for _, root := range slices.Concat([]string{"sycl"}, roots) {
		if _, inside, found := strings.Cut("::"+name, "::"+root+"::"); found {
			return "sycl::" + inside
		}
	}
	return name
}

func bareName(name string) string {
	return name[strings.LastIndexByte(name, ':')+1:]
}

// typePatternProblem says what is wrong with a pattern, or returns "".
func typePatternProblem(pattern string) string {
	switch {
	case pattern == "":
		return "it is empty"
	case strings.ContainsAny(pattern, "<>"):
		return "leave out the template arguments, since an entry covers every instantiation"
	case strings.ContainsAny(pattern, " \t"):
		return "a name has no spaces; give each name its own entry"
	case strings.Contains(strings.ReplaceAll(pattern, "::", ""), ":"):
		return `namespaces are joined with "::"`
	case !doublestar.ValidatePattern(pattern):
		return unbalancedGlob
	}
	return ""
}
