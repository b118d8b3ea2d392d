package gen

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/syclcheck/syclcheck/dialect"
)

// writeTOML gives a partial listing no [dialect] header, so that it can be
// appended to a policy file that has one.
func writeTOML(p *page, l *listing) error {
	l.header(p, "toml", "# %s")
	if !l.partial {
		if err := tomlTable(p, "[dialect]", dialect.Spec{Replace: l.spec.Replace, Roots: l.spec.Roots}); err != nil {
			return err
		}
	}
	return errors.Join(
		tomlTables(p, "enums", l.spec.Enums), tomlTables(p, "types", l.spec.Types),
		tomlTables(p, "methods", l.spec.Methods), tomlTables(p, "math", l.spec.Math),
		tomlTables(p, "functions", l.spec.Functions), tomlTables(p, "ops", l.spec.Ops),
	)
}

func tomlTables[Entry any](p *page, key string, entries []Entry) error {
	return errors.Join(each(entries, func(e Entry) error { return tomlTable(p, "[[dialect."+key+"]]", e) })...)
}

func tomlTable(p *page, header string, table any) error {
	var text strings.Builder
	err := toml.NewEncoder(&text).SetTablesInline(true).Encode(table)
	// The encoder ends the last line only if the struct's last field is on it.
	p.linef("\n%s", strings.TrimSpace(header+"\n"+text.String()))
	return err
}
