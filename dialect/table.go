// Package dialect describes the SYCL dialect of MLIR as one table of data, and
// sorts the types of device code by it.
package dialect

import (
	"bytes"
	_ "embed"
	"slices"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
)

// Table holds a dialect's types and ops. It never changes, and is safe for
// concurrent use. The zero Table is the empty dialect.
type Table model.Table

func (t *Table) model() *model.Table { return (*model.Table)(t) }

//go:embed builtin.toml
var builtinTOML []byte

var builtin = sync.OnceValue(loadBuiltin)

// Builtin returns the dialect as cgeist knows it.
func Builtin() *Table { return builtin() }

func loadBuiltin() *Table {
	var file struct {
		Dialect Spec `toml:"dialect"`
	}
	if err := toml.NewDecoder(bytes.NewReader(builtinTOML)).DisallowUnknownFields().Decode(&file); err != nil {
		panic("dialect: builtin.toml: " + err.Error())
	}
	t, err := new(Table).Extend(file.Dialect)
	if err != nil {
		panic("dialect: builtin.toml: " + err.Error())
	}
	return t
}

// Extend returns a table with the entries of s added. An entry with an existing
// name takes the old one's place, and whatever depended on a mnemonic or
// parameter that is then gone is dropped. If s names an ODS file, Extend runs
// llvm-tblgen, and the result has what that file defines. Any error is a
// *SpecError.
func (t *Table) Extend(s Spec) (*Table, error) {
	var base Spec
	origin := t.model().Definitions().Origin
	switch {
	case s.Replace:
		origin = nil
	case s.TableGen != "" && origin != nil:
		base, origin = (*Table)(origin.Dictionary).Spec(), nil
	default:
		base = t.Spec()
	}
	defs, err := compile(base, s)
	if err != nil {
		return nil, err
	}
	defs.Origin = origin
	extended := (*Table)(model.NewTable(defs))
	if s.TableGen == "" {
		return extended, nil
	}
	if extended, err = extended.joinODS(s.TableGen, s.TableGenIncludes); err != nil {
		return nil, key{"tablegen"}.errorf("%v", err)
	}
	return extended, nil
}

// Files lists the ODS file that the table was read from, and those that it
// includes. It is empty for any other table.
func (t *Table) Files() []string {
	if origin := t.model().Definitions().Origin; origin != nil {
		return slices.Clone(origin.Files)
	}
	return nil
}

// CgeistExemptions lists the bare names of the classes that cgeist accepts in
// the sycl namespace although they are not in the dialect.
func CgeistExemptions() []string {
	return []string{
		"atomic_ref", "device_event", "h_item", "marray", "private_memory", "reducer",
		"sampled_image_accessor", "unsampled_image_accessor",
	}
}
