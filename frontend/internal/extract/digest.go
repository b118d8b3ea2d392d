package extract

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// digest hashes the tokens of the kernel's lambda or class, so that one header
// included twice, or a copy laid out differently, is the same kernel. It covers
// the lambdas and functors inside, since a library may wrap the user's.
func (x *extractor) digest(k kernel) string {
	h := sha256.New()
	write := func(parts ...string) { _, _ = h.Write([]byte(strings.Join(parts, " ") + "\n")) }
	seen := map[*class]bool{}
	var visit func(c *class, outermost bool)
	visit = func(c *class, outermost bool) {
		if seen[c] {
			return
		}
		seen[c] = true
		user := x.fileOf(c.decl).user
		if outermost || user && (c.closure || c.methodNamed("operator()").Valid()) {
			x.writeCallable(c, write)
		}
		if outermost || user || c.closure {
			for _, part := range x.parts(c) {
				visit(part, false)
			}
		}
	}
	visit(x.class(k.object), true)
	return hex.EncodeToString(h.Sum(nil)[:12])
}

func (x *extractor) writeCallable(c *class, write func(...string)) {
	declarations := []libclang.Cursor{c.decl}
	if !c.closure {
		write(spell(c.typ))
	}
	for _, operator := range c.allMethods() {
		if definition := operator.Definition(); definition.Valid() && operator.Spelling() == "operator()" {
			declarations = append(declarations, definition)
		}
	}
	if c.closure && len(declarations) == 1 { // a generic lambda
		declarations = append(declarations, c.callPattern())
	}
	for _, d := range declarations {
		if start, end := d.Start().Expanded(), d.End().Expanded(); start.File == end.File && x.fileOf(d).user {
			write(x.tokensBetween(start, end)...)
		}
	}
	for _, field := range c.fields {
		if t := field.Type(); t.Kind != libclang.RecordType || !x.class(t).closure {
			write(spell(t))
		}
	}
}
