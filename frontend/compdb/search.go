package compdb

import (
	"path/filepath"
	"slices"
	"strings"
)

// searchFlags are the flags that say where headers are. Paths are as written.
type searchFlags struct {
	quote, user, system, standard, after []string
	forced, macroFiles, generated        []string
	prefix, pch                          string
	sysroot, gccToolchain, gccInstallDir string
}

func (t *translator) applySearch(o option) bool {
	s := &t.search
	switch o.name {
	case "-I":
		if o.value == "-" {
			return false
		}
		s.user = append(s.user, o.value)
	case "-iquote":
		s.quote = append(s.quote, o.value)
	case "-isystem", "-cxx-isystem":
		s.system = append(s.system, o.value)
	case "-stdlib++-isystem":
		s.standard = append(s.standard, o.value)
	case "-idirafter", "-isystem-after":
		s.after = append(s.after, o.value)
	case "-iprefix":
		s.prefix = o.value
	case "-iwithprefix":
		s.after = append(s.after, s.prefix+o.value)
	case "-iwithprefixbefore":
		s.user = append(s.user, s.prefix+o.value)
	case "-include":
		s.forced = append(s.forced, o.value)
	case "-include-pch":
		s.pch = o.value
	case "-imacros":
		s.macroFiles = append(s.macroFiles, o.value)
	case "-dependency-filter": // how DPC++ marks the temporary header of its host pass
		s.generated = append(s.generated, o.value)
	case "--sysroot", "-isysroot":
		s.sysroot = o.value
	case "--gcc-toolchain", "-gcc-toolchain":
		s.gccToolchain = o.value
	case "--gcc-install-dir":
		s.gccInstallDir = o.value
	case "-internal-isystem":
		// Of another compiler's own folders, only those of SYCL and of oneAPI's libraries suit libclang.
		folder := resolve(t.directory, o.value)
		if !isFile(folder+"/sycl/sycl.hpp") && (!isFolder(folder+"/oneapi") || folder == "/usr/local/include") {
			return false
		}
		s.system = append(s.system, o.value)
	default:
		return false
	}
	return true
}

// finishSearch fills in the command's folders and returns their arguments.
func (t *translator) finishSearch() []string {
	s, c := &t.search, &t.command
	var arguments []string
	for _, root := range [...][2]string{
		{"--sysroot=", s.sysroot}, {"--gcc-toolchain=", s.gccToolchain}, {"--gcc-install-dir=", s.gccInstallDir},
	} {
		if root[1] != "" {
			arguments = append(arguments, root[0]+resolve(t.directory, root[1]))
		}
	}

	// As in the compiler, a folder counts once, and as a system folder if it is ever named as one.
	seen := map[string]bool{}
	system := t.folders(seen, s.system, filepath.SplitList(t.environment["CPLUS_INCLUDE_PATH"]), t.libraryFolders())
	standard, after := t.folders(seen, s.standard), t.folders(seen, s.after)
	user := t.folders(seen, s.user, filepath.SplitList(t.environment["CPATH"]))
	c.QuoteDirs = t.folders(map[string]bool{}, s.quote)
	c.IncludeDirs = slices.Concat(user, system, standard, after)

	arguments = appendEach(arguments, "-iquote", c.QuoteDirs)
	for _, folder := range user {
		arguments = append(arguments, "-I"+folder)
	}
	arguments = appendEach(arguments, "-isystem", system)
	arguments = appendEach(arguments, "-stdlib++-isystem", standard)
	arguments = appendEach(arguments, "-idirafter", after)
	for _, name := range s.macroFiles {
		arguments = append(arguments, "-imacros", t.findHeader(name))
	}
	return arguments
}

func appendEach(arguments []string, flag string, values []string) []string {
	for _, value := range values {
		arguments = append(arguments, flag, value)
	}
	return arguments
}

// folders resolves the folders that are not yet in seen, and adds them to it.
func (t *translator) folders(seen map[string]bool, lists ...[]string) []string {
	var folders []string
	for _, folder := range slices.Concat(lists...) {
		if folder == "" {
			continue
		}
		for _, marker := range [...]string{"=", "$SYSROOT"} {
			if rest, ok := strings.CutPrefix(folder, marker); ok {
				folder = t.search.sysroot + "/" + rest
				break
			}
		}
		if folder = resolve(t.directory, folder); !seen[folder] {
			seen[folder] = true
			folders = append(folders, folder)
		}
	}
	return folders
}

// quoteSearchPath is where the compiler looks for the file of -include or -imacros.
func (t *translator) quoteSearchPath() []string {
	return slices.Concat([]string{t.directory}, t.command.QuoteDirs, t.command.IncludeDirs)
}

func (t *translator) findHeader(name string) string {
	for _, folder := range t.quoteSearchPath() {
		if path := resolve(folder, name); isFile(path) {
			return path
		}
	}
	return resolve(t.directory, name)
}
