package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// OldestLibclang is the first version whose C API shows all that is needed.
const OldestLibclang = 22

// LibclangRemedy says how to get a usable libclang.
const LibclangRemedy = "on Debian or Ubuntu run 'sudo apt-get install libclang1-22 libclang-common-22-dev', " +
	"or pass --libclang FILE with libclang 22 or newer"

var multiarch = map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH] + "-linux-gnu"

// Libclang gives the chosen library or, with no choice, the newest one found.
func (f Finder) Libclang(choice string) (string, error) {
	if choice != "" {
		path, _ := filepath.Abs(choice)
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			return "", &Missing{fmt.Sprintf("cannot use libclang at %s: there is no such file", choice), LibclangRemedy}
		}
		if f.Log != nil {
			f.Log("libclang: " + path + ", as asked")
		}
		return path, nil
	}
	best, newest := "", OldestLibclang-1
	found := libclangCandidates()
	for _, path := range found {
		if version := libclangVersion(path); version > newest {
			best, newest = path, version
		}
	}
	if f.Log != nil {
		for _, path := range found {
			if version := libclangVersion(path); path == best {
				f.Log("libclang: " + path + ", the newest found")
			} else if version < OldestLibclang {
				f.Log(fmt.Sprintf("libclang: passed over %s: older than %d", path, OldestLibclang))
			} else {
				f.Log("libclang: passed over " + path + ": no newer than the one chosen")
			}
		}
	}
	if best == "" {
		return "", &Missing{fmt.Sprintf("cannot find libclang %d or newer", OldestLibclang), LibclangRemedy}
	}
	return best, nil
}

// libclangCandidates lists the libraries in the usual folders, links resolved.
func libclangCandidates() []string {
	dirs := filepath.SplitList(os.Getenv("LD_LIBRARY_PATH"))
	if prefix := os.Getenv("CONDA_PREFIX"); prefix != "" {
		dirs = append(dirs, filepath.Join(prefix, "lib"))
	}
	dirs = append(dirs, "/usr/local/lib", "/usr/lib/"+multiarch, "/usr/lib64", "/usr/lib")
	var found []string
	for _, dir := range dirs {
		for _, name := range namesIn(dir) {
			if !isLibclang(name) {
				continue
			}
			path, err := filepath.EvalSymlinks(filepath.Join(dir, name))
			if err == nil && filepath.IsAbs(path) && !slices.Contains(found, path) {
				found = append(found, path)
			}
		}
	}
	slices.Sort(found)
	return found
}

func isLibclang(name string) bool {
	rest, ok := strings.CutPrefix(name, "libclang")
	return ok && strings.HasPrefix(strings.TrimLeft(rest, "-0123456789"), ".so")
}

func namesIn(dir string) []string {
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(-1)
	return names
}

// libclangVersion guesses without loading. The number 13 names the ABI of every
// later release too, so then the folder of clang's own headers decides.
func libclangVersion(path string) int {
	version := FirstNumber(filepath.Base(path))
	if version == 0 || version == 13 {
		for _, name := range namesIn(filepath.Join(filepath.Dir(path), "clang")) {
			version = max(version, FirstNumber(name))
		}
	}
	return version
}

var number = regexp.MustCompile(`\d+`)

// FirstNumber is the first run of digits in s, or 0.
func FirstNumber(s string) int {
	n, _ := strconv.Atoi(number.FindString(s))
	return n
}

// ResourceDir finds the folder with clang's own headers, such as stddef.h.
func ResourceDir(libclang string, version int) (string, error) {
	if resolved, err := filepath.EvalSymlinks(libclang); err == nil {
		libclang = resolved
	}
	v, lib := strconv.Itoa(version), filepath.Dir(libclang)
	for _, dir := range []string{
		filepath.Join(lib, "clang", v), filepath.Join(lib, "../lib/clang", v),
		filepath.Join(lib, "../llvm-"+v, "lib/clang", v), "/usr/lib/llvm-" + v + "/lib/clang/" + v,
	} {
		if exists(filepath.Join(dir, "include/stddef.h")) {
			return dir, nil
		}
	}
	return "", &Missing{
		"cannot find clang's own headers, such as stddef.h, for " + libclang,
		"on Debian or Ubuntu run 'sudo apt-get install libclang-common-" + v + "-dev'",
	}
}
