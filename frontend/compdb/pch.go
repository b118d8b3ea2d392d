package compdb

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Another compiler's precompiled header means nothing to libclang, so a command
// that uses one is read with the header's text in its place.

var pchExtensions = []string{".pch", ".gch"}

// takePCHBuilders removes the entries that build a precompiled header, and tells
// the others what each was built from.
func takePCHBuilders(entries []Entry) []Entry {
	sources := map[string]string{}
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		output := e.Output
		if i := slices.Index(e.Arguments, "-o"); i >= 0 && i+1 < len(e.Arguments) {
			output = e.Arguments[i+1]
		}
		if !slices.Contains(pchExtensions, filepath.Ext(output)) {
			return false
		}
		sources[resolve(e.Directory, output)] = e.File
		return true
	})
	if len(sources) > 0 {
		for i := range entries {
			entries[i].PCHSources = sources
		}
	}
	return entries
}

// forcedIncludes lists the headers that are read before the source.
func (t *translator) forcedIncludes() ([]string, error) {
	var headers []string
	for _, name := range t.search.forced {
		if name != "" && !slices.Contains(t.search.generated, name) {
			headers = append(headers, t.findForced(name))
		}
	}
	if t.search.pch != "" && t.command.Language == CXX {
		pch := resolve(t.directory, t.search.pch)
		beside := strings.TrimSuffix(pch, filepath.Ext(pch))
		header := t.pchSources[pch]
		switch {
		case slices.Contains(headers, beside), header != "" && slices.Contains(headers, header):
		case header != "":
			headers = slices.Insert(headers, 0, header)
		case beside != pch && isFile(beside):
			headers = slices.Insert(headers, 0, beside)
		default:
			return nil, fmt.Errorf("cannot tell which header %s was built from, since no entry of the compile database builds it; "+
				"in the policy's [compiler] table, remove -include-pch and add -include with the header", pch)
		}
	}
	var expanded []string
	for _, header := range headers {
		expanded = append(expanded, t.expandCMakePCH(header)...)
	}
	return expanded, nil
}

// findForced looks for the file of an -include. Like GCC, it takes a precompiled
// header in a folder of the search path for the header itself.
func (t *translator) findForced(name string) string {
	for i, folder := range t.quoteSearchPath() {
		path := resolve(folder, name)
		if isFile(path) {
			if i == 0 {
				return path
			}
			break
		}
		for _, extension := range pchExtensions {
			if header := t.pchSources[path+extension]; header != "" {
				return header
			}
		}
	}
	return name
}

// expandCMakePCH replaces the file that target_precompile_headers writes by the
// headers that it lists. Its pragma would make system headers of them, and so
// hide what is wrong in the user's own.
func (t *translator) expandCMakePCH(path string) []string {
	if !filepath.IsAbs(path) || !strings.HasPrefix(filepath.Base(path), "cmake_pch") {
		return []string{path}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return []string{path} // the parse reports it
	}
	t.command.Inputs = append(t.command.Inputs, path)
	var headers []string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		switch name, isInclude := strings.CutPrefix(line, "#include "); {
		case isInclude && len(name) > 2 && (name[0] == '"' || name[0] == '<'):
			headers = append(headers, name[1:len(name)-1])
		case line == "", hasAnyPrefix(line, "/* generated", "#ifdef __cplusplus", "#endif"), strings.HasSuffix(line, " system_header"):
		default:
			t.dropUnknown(option{written: []string{"-include", path}},
				"it has more than a list of headers, so it is read as a system header, and faults in the headers that it lists may go unreported")
			return []string{path}
		}
	}
	return headers
}
