package gen

import (
	"errors"

	"github.com/pelletier/go-toml/v2"

	"github.com/syclcheck/syclcheck/dialect"
)

// writeTOML gives a partial listing no [dialect] header, so that it can be
// appended to a policy file that has one.
func writeTOML(p *page, l *listing) error {
	p.linef("# %s", l.banner("toml"))
	if !l.partial {
		if err := tomlTable(p, "[dialect]", dialect.Spec{Replace: l.spec.Replace, Roots: l.spec.Roots}); err != nil {
			return err
		}
	}
	return errors.Join(
		tomlTables(p, "enums", l.spec.Enums), tomlTables(p, "types", l.spec.Types),
		tomlTables(p, "methods", l.spec.Methods), tomlTables(p, "math", l.spec.Math),
	)
}

func tomlTables[Entry any](p *page, key string, entries []Entry) error {
	return errors.Join(each(entries, func(e Entry) error { return tomlTable(p, "[[dialect."+key+"]]", e) })...)
}

func tomlTable(p *page, header string, table any) error {
	p.linef("\n%s", header)
	return toml.NewEncoder(p).SetTablesInline(true).Encode(table)
}
