package compdb

import (
	"path/filepath"
	"slices"
	"strings"
)

// Ninja lists every step of a build, and Bear every process that it saw. This
// file picks out those that compile a translation unit.

// translationUnits keeps one entry for each way in which a source is compiled.
func translationUnits(entries []Entry) []Entry {
	entries = takePCHBuilders(entries)
	steps, best := make([]step, len(entries)), map[string]step{}
	for i, e := range entries {
		steps[i] = stepOf(e)
		best[e.File] = max(best[e.File], steps[i])
	}
	var kept []Entry
	for i, e := range entries {
		switch s := steps[i]; {
		case s == otherStep, s == hostPass && best[e.File] > s, s == frontEndPass && best[e.File] > s:
		// A source that only an unfamiliar program compiles must not go unchecked.
		case s == unfamiliarStep && (best[e.File] > s || !isSource(e.File)):
		default:
			kept = append(kept, e)
			for _, file := range e.otherSources() {
				if best[file] < frontEndPass && s == driverStep {
					sibling := e
					sibling.File = file
					kept = append(kept, sibling)
				}
			}
		}
	}
	return kept
}

// otherSources lists what the command compiles besides File. Ninja names only the
// first input of a step such as "icpx a.cpp b.cpp -o app".
func (e Entry) otherSources() []string {
	if first := slices.IndexFunc(e.Arguments, isSource); !slices.ContainsFunc(e.Arguments[first+1:], isSource) {
		return nil
	}
	v := peelLaunchers(e.Directory, e.File, e.Arguments)
	var files []string
	for _, o := range parseOptions(v.arguments) {
		if file := resolve(v.directory, o.value); o.name == "" && isSource(file) && file != e.File && isFile(file) {
			files = append(files, file)
		}
	}
	return files
}

// step is what an entry does to its file. A later kind says more about the device code.
type step uint8

const (
	otherStep      step = iota // a link, a copy or the like
	unfamiliarStep             // neither the program nor its flags are a compiler's
	hostPass                   // the -cc1 line that compiles the host half of a SYCL source
	frontEndPass               // any other -cc1 line
	driverStep
)

var (
	sourceExtensions = wordSet{list: `.c .cc .cp .cpp .cxx .c++ .cppm .ixx .sycl`}
	linkerInputs     = wordSet{list: `.o .obj .lo .a .so .lib .symbols`}
	buildSystems     = wordSet{list: `cmake meson ninja make`}
	otherTools       = wordSet{list: `: cd ctest cpack cp mv ln rm touch mkdir cat echo sed awk ar ranlib
		moc uic rcc protoc doxygen clang-format clang-tidy clang-scan-deps cppcheck syclcheck`}
	plainCompilers = wordSet{list: `cc gcc clang icx icc nvcc hipcc mpicc`}
)

func isSource(file string) bool { return sourceExtensions.has(strings.ToLower(filepath.Ext(file))) }

func stepOf(e Entry) step {
	if linkerInputs.has(filepath.Ext(strings.TrimRight(e.File, ".0123456789"))) {
		return otherStep
	}
	return peelLaunchers(e.Directory, e.File, e.Arguments).step()
}

// NamesFile reports whether the command has File, or a response file that may have it.
// In a database, one that has neither is damaged, or runs a script that knows the flags.
func (e Entry) NamesFile() bool {
	return slices.ContainsFunc(peelLaunchers(e.Directory, e.File, e.Arguments).arguments, func(argument string) bool {
		return filepath.Base(argument) == filepath.Base(e.File) || strings.HasPrefix(argument, "@")
	})
}

func (v invocation) step() step {
	family := compilerFamily(v.compiler)
	switch {
	case otherTools.has(family), family == "cmake" && len(v.arguments) > 0 && v.arguments[0] == "-E":
		if slices.ContainsFunc(v.arguments, hintsAtCompiling) { // The line was not taken apart as a shell would.
			return unfamiliarStep
		}
		return otherStep
	case buildSystems.has(family): // its script may run a compiler
		return unfamiliarStep
	case len(v.arguments) > 0 && v.arguments[0] == "-cc1" && slices.Contains(v.arguments, "-fsycl-is-host"):
		return hostPass
	case len(v.arguments) > 0 && v.arguments[0] == "-cc1":
		return frontEndPass
	case isCXXDriver(family), plainCompilers.has(family), clCompilers.has(family), slices.ContainsFunc(v.arguments, isCompilerFlag):
		return driverStep
	}
	return unfamiliarStep
}

func hintsAtCompiling(word string) bool {
	return strings.HasPrefix(word, "-fsycl") || !strings.HasPrefix(word, "-") && !isSource(word) && isCXXDriver(compilerFamily(word))
}

func isCompilerFlag(argument string) bool {
	return argument == "-c" || hasAnyPrefix(argument, "-I", "-D", "-std=", "-fsycl", "-fsyntax-only", "@")
}
