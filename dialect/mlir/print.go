package mlir

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
	"github.com/syclcheck/syclcheck/dialect/internal/names"
	"github.com/syclcheck/syclcheck/frontend"
)

// Syntax is a way to print a module.
type Syntax uint8

// The syntaxes.
const (
	// Cgeist has the forms that cgeist prints.
	Cgeist Syntax = iota
	// Generic is what stock mlir-opt verifies against the table's IRDL.
	Generic
)

const syntaxCount = 2

var syntaxNames = [syntaxCount]string{"cgeist", "generic"}

// ParseSyntax reads the name of a syntax.
func ParseSyntax(name string) (Syntax, error) {
	for s, known := range syntaxNames {
		if name == known {
			return Syntax(s), nil
		}
	}
	return 0, fmt.Errorf("unknown syntax %q; use cgeist or generic", name)
}

// String is the name that ParseSyntax reads.
func (s Syntax) String() string {
	if s >= syntaxCount {
		return fmt.Sprintf("Syntax(%d)", uint8(s))
	}
	return syntaxNames[s]
}

// Print writes the module, with a source location on each op if asked.
func (m *Module) Print(w io.Writer, syntax Syntax, locations bool) error {
	if syntax >= syntaxCount {
		return fmt.Errorf("unknown syntax %s", syntax)
	}
	p := &printer{syntax: syntax, locations: locations, names: m.names, defined: map[*irType]bool{}}
	p.printf("module attributes {gpu.container_module} {\n  gpu.module @device_functions {\n")
	if m.lowered {
		p.aliases.WriteString(m.tally())
	}
	for _, o := range m.globals {
		p.op(nil, o)
	}
	for _, f := range m.functions {
		p.function(f)
	}
	p.printf("  }\n}\n")
	if _, err := p.aliases.WriteTo(w); err != nil {
		return err
	}
	_, err := p.body.WriteTo(w)
	return err
}

type printer struct {
	syntax    Syntax
	locations bool
	names     model.GenericNames
	// aliases fills as the body uses types, and is printed before it.
	aliases, body bytes.Buffer
	defined       map[*irType]bool
	// erased counts the values that withUniformRest has added.
	erased int
	// depth counts the regions that are open inside the gpu.module.
	depth int
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.body, format, args...) }

// typ refers to a type, and sees that the aliases it needs are defined.
func (p *printer) typ(t *irType) string {
	p.define(t)
	return t.text(p.syntax)
}

func (p *printer) define(t *irType) {
	if p.defined[t] {
		return
	}
	p.defined[t] = true
	t.eachPart(p.define)
	if t.alias != "" {
		fmt.Fprintf(&p.aliases, "!%s = %s\n", t.alias, t.definition[p.syntax])
	}
}

func (p *printer) endLine(place frontend.Place, comment string) {
	if p.locations && place.File != "" {
		p.printf(" loc(%s:%d:%d)", names.MLIRString(place.File), place.Line, place.Column)
	}
	if comment != "" {
		p.printf(" // %s", strings.Join(strings.Fields(comment), " "))
	}
	p.body.WriteByte('\n')
}

func (p *printer) function(f *function) {
	switch {
	case f.kernel:
		p.printf("    gpu.func ")
	case f.private:
		p.printf("    func.func private ")
	default:
		p.printf("    func.func ")
	}
	p.printf("%s(", names.MLIRSymbol(f.symbol))
	p.parameters(f)
	p.printf(")")
	if f.signature.result != nil {
		p.printf(" -> %s", p.typ(f.signature.result))
	}
	if f.kernel {
		p.printf(" kernel attributes {llvm.cconv = #llvm.cconv<spir_kernelcc>")
	} else {
		p.printf(" attributes {llvm.cconv = #llvm.cconv<spir_funccc>")
	}
	if len(f.aspects) > 0 {
		p.printf(", sycl_used_aspects = [%s]", join(f.aspects, aspectText))
	}
	p.printf("}")
	if !f.declared {
		p.printf(" ")
		p.region(f, f.region)
	}
	p.endLine(f.place, "")
}

func (p *printer) parameters(f *function) {
	for i, param := range f.signature.params {
		if i > 0 {
			p.printf(", ")
		}
		if !f.declared {
			p.printf("%s: ", f.args[i].name)
		}
		p.printf("%s", p.typ(param.typ))
		if param.byValue != nil {
			p.printf(" {llvm.byval = %s}", p.typ(param.byValue))
		} else if param.returned != nil {
			p.printf(" {llvm.sret = %s}", p.typ(param.returned))
		}
	}
}

// aspectText has the shape of an entry of LLVM's !sycl_used_aspects.
func aspectText(a Aspect) string {
	if a.Name == "" {
		return fmt.Sprintf("%d : i32", a.Value)
	}
	return fmt.Sprintf("[%s, %d : i32]", names.MLIRString(a.Name), a.Value)
}
