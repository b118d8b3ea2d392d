package extract

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// This file names the device code that libclang does not show at all, so that a
// pass over it is not a quiet one.

func (x *extractor) caveat(text string) {
	if !slices.Contains(x.unit.Caveats, text) {
		x.unit.Caveats = append(x.unit.Caveats, text)
	}
}

// bitFieldInitializer is the text of a bit-field's default initialiser, or "".
func bitFieldInitializer(field libclang.Cursor) string {
	if !field.IsBitField() {
		return ""
	}
	return strings.TrimPrefix(field.Printed(), field.Declarator())
}

// plainValue matches an integer, a truth value or a name, which run no code.
var plainValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[ ={-]*[\w:]*}?$`) })

func (x *extractor) noteBitFieldInitializer(field libclang.Cursor) {
	if text := bitFieldInitializer(field); text != "" && !plainValue().MatchString(text) {
		x.caveat(fmt.Sprintf("the default initialiser of the bit-field '%s::%s' was not checked", field.Parent().Spelling(), field.Spelling()))
	}
}

func (x *extractor) noteCleanupAttribute(variable libclang.Cursor) {
	if variable.HasAttrs() && strings.Contains(variable.Declarator(), "cleanup(") {
		x.caveat(fmt.Sprintf("the function in the cleanup attribute of '%s' was not checked", variable.Spelling()))
	}
}
