package trace

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/syclcheck/syclcheck/dialect/mlir"
	"github.com/syclcheck/syclcheck/frontend"
)

// ChooseOps traces the ops of a command that emits none.
func (f *File) ChooseOps() {
	if ops := f.Ops(); ops != nil {
		defer f.Stage("choose ops")()
		if _, err := mlir.Build(f.unit, f.policy.Dialect(), mlir.Options{Observer: ops}); err != nil {
			f.line(TagOp, "emit would stop here: "+err.Error())
		}
	}
}

// TracesOps reports whether the choice of ops is traced.
func (t *Tracer) TracesOps() bool { return t != nil && t.on[TagOp] }

// Ops is the hook for the choice of ops. It is nil when off.
func (f *File) Ops() mlir.Observer {
	if !f.traces(TagOp) {
		return nil
	}
	return &opObserver{file: f, kept: f.functionsToKeep()}
}

type opObserver struct {
	file *File
	open []func()
	kept map[*frontend.Function]bool
	// hidden is set inside a function that the filters leave out.
	hidden bool
	// inWrapper is set in the code that the compiler puts around a kernel. It has the
	// kernel's place, but the user did not write it.
	inWrapper bool
}

func (o *opObserver) EnterFunction(fn *frontend.Function) {
	o.inWrapper = fn.Kind == frontend.KernelEntry
	if o.hidden = o.kept != nil && !o.kept[fn]; o.hidden || !o.file.keeps(fn.Place) {
		o.open = append(o.open, nothing)
		return
	}
	name := "function " + fn.QualifiedName()
	if fn.Kind == frontend.KernelEntry {
		name = "kernel " + fn.Name
	}
	o.open = append(o.open, o.file.scope(TagAPI, name, at(fn.Place)))
}

func (o *opObserver) Enter(d mlir.Decision) {
	if o.hidden || !o.file.keeps(d.Place) || o.inWrapper && o.file.tracer.userOnly {
		o.open = append(o.open, nothing)
		return
	}
	operands := make([]string, len(d.Operands))
	for i, operand := range d.Operands {
		operands[i] = describe(operand)
	}
	result := "nothing"
	if d.Result != nil {
		result = describe(*d.Result)
	}
	details := fmt.Sprintf("%s (%s) -> %s; rule: %s", at(d.Place), strings.Join(operands, ", "), result, d.Rule)
	o.open = append(o.open, o.file.scope(TagOp, strings.TrimSpace(d.Op+" "+d.Symbol), details))
}

func (o *opObserver) ExitFunction(*frontend.Function) { o.close() }

func (o *opObserver) Exit(mlir.Decision) { o.close() }

func (o *opObserver) close() {
	last := len(o.open) - 1
	o.open[last]()
	o.open = o.open[:last]
}

func at(p frontend.Place) string {
	return fmt.Sprintf("at %s:%d:%d", filepath.Base(p.File), p.Line, p.Column)
}

func describe(o mlir.Operand) string {
	parts := []string{o.Cpp, o.MLIR, o.Class.String()}
	for _, detail := range [][2]string{{"element", o.Element}, {"dimensions", o.Dimensions}, {"mode", o.Mode}} {
		if detail[1] != "" {
			parts = append(parts, detail[0]+" "+detail[1])
		}
	}
	return "{" + strings.Join(parts, " | ") + "}"
}
