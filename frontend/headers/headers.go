// Package headers holds the built-in declarations of the SYCL 2020 interface,
// which let a program be parsed when no SYCL implementation is installed.
package headers

import (
	"embed"
	"io/fs"
	"strings"
)

// AllStandardHeaders is the macro that makes the headers include the costlier
// parts of the standard library too, for programs that count on SYCL to do so.
const AllStandardHeaders = "SYCLCHECK_ALL_STANDARD_HEADERS"

//go:embed include
var include embed.FS

// Files returns the text of each header by the path that an #include names,
// such as "sycl/sycl.hpp". The caller owns the map.
func Files() map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(include, "include", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := include.ReadFile(path)
		files[strings.TrimPrefix(path, "include/")] = string(text)
		return err
	})
	if err != nil {
		panic(err) // The files are part of the binary, so reading them cannot fail.
	}
	return files
}
