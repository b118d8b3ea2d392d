package extract

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// digest hashes the tokens of the kernel's lambda or class, so that one header
// included twice, or a copy laid out differently, is the same kernel. It covers
// the lambdas and functors inside, since a library may wrap the user's.
func (x *extractor) digest(object *cxx.Class) string {
	h := sha256.New()
	write := func(parts ...string) { _, _ = h.Write([]byte(strings.Join(parts, " ") + "\n")) }
	seen := map[*cxx.Class]bool{}
	var visit func(c *cxx.Class, outermost bool)
	visit = func(c *cxx.Class, outermost bool) {
		if seen[c] {
			return
		}
		seen[c] = true
		user := x.FileOf(c.Declaration).User
		if outermost || user && (c.Closure || c.MethodNamed("operator()").Valid()) {
			x.writeCallable(c, write)
		}
		if outermost || user || c.Closure {
			for _, part := range x.Parts(c) {
				visit(part, false)
			}
		}
	}
	visit(object, true)
	return hex.EncodeToString(h.Sum(nil)[:12])
}

func (x *extractor) writeCallable(c *cxx.Class, write func(...string)) {
	declarations := []libclang.Cursor{c.Declaration}
	if !c.Closure {
		write(cxx.Spell(c.Type))
	}
	for _, operator := range c.Methods() {
		if definition := operator.Definition(); definition.Valid() && operator.Spelling() == "operator()" {
			declarations = append(declarations, definition)
		}
	}
	if c.Closure && len(declarations) == 1 { // a generic lambda
		declarations = append(declarations, c.CallPattern())
	}
	for _, d := range declarations {
		if start, end := d.Start().Expanded(), d.End().Expanded(); start.File == end.File && x.FileOf(d).User {
			write(x.TokensBetween(start, end)...)
		}
	}
	for _, field := range c.Fields {
		if t := field.Type(); t.Kind != libclang.RecordType || !x.Class(t).Closure {
			write(cxx.Spell(t))
		}
	}
}
