package gen

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/dialect/internal/model"
)

// projectFiles are those that do not depend on the table.
//
//go:embed project
var projectFiles embed.FS

// Project returns a CMake project that builds a table's dialect as sycl-opt and
// as a plugin for mlir-opt. The keys are relative paths, with slashes. The first
// line of each file says that it is generated.
func Project(t *dialect.Table) (map[string][]byte, error) {
	l, files := whole(t), map[string][]byte{}
	add := func(name string, body []byte) {
		comment := "//"
		if path.Base(name) == "CMakeLists.txt" {
			comment = "#"
		}
		files[name] = fmt.Appendf(nil, "%s %s\n%s", comment, l.banner(ProjectFormat), body)
	}
	var definitions, aliases page
	writeRecords(&definitions, l)
	add("include/SYCL/SYCLOps.td", definitions.Bytes())
	writeAliases(&aliases, l)
	add("lib/SYCLAliases.inc", aliases.Bytes())
	return files, fs.WalkDir(projectFiles, "project", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		body, err := projectFiles.ReadFile(name)
		add(strings.TrimPrefix(name, "project/"), body)
		return err
	})
}

// writeAliases writes the C++ that names each type's alias. Without aliases,
// nested types would be written out in full wherever they are used.
func writeAliases(p *page, l *listing) {
	classes := newClassNames(l.table, nil)
	for _, e := range l.Enums {
		p.linef("\n[[maybe_unused]] static void printWord(raw_ostream &os, %s value) {\n  switch (value) {", classes.qualify(classes.enums[e]))
		for _, v := range e.Values {
			p.linef("  case %s: os << %q; break;", classes.enumCase(e, v.Printed), "_"+v.Short)
		}
		p.linef("  }\n}")
	}
	p.linef("\nstatic bool printAlias([[maybe_unused]] raw_ostream &os, [[maybe_unused]] Type type) {")
	for _, def := range l.Types {
		if def.Bodyless && len(def.Parameters) == 0 {
			continue
		}
		p.linef("  if (auto t = dyn_cast<%s>(type)) {\n    os << %q;", classes.qualify(classes.types[def]), "sycl_"+def.Mnemonic)
		for _, parameter := range def.Parameters {
			if parameter.Alias != model.AliasNone && parameter.Kind != model.PackKind {
				p.linef("    printWord(os, t.%s());", classes.getter(def, parameter.Name))
			}
		}
		p.linef("    return true;\n  }")
	}
	p.linef("  return false;\n}")
}
