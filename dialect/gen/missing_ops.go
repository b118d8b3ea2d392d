package gen

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/dialect/mlir"
	"github.com/syclcheck/syclcheck/frontend"
)

// MissingOps gathers the calls at users' lines that fall back to sycl.call. It
// is not safe for concurrent use.
type MissingOps struct {
	table            *dialect.Table
	calls            map[callKind]*missingOp
	kernels, blocked int
}

// callKind is what the calls of one row have in common.
type callKind struct {
	// name is qualified for a free function. receiver is a dialect type, as in
	// "!sycl.vec", or the class that declares the callee.
	name, receiver, reason string
}

type missingOp struct {
	callKind
	usage
	// spelling is the callee's bare name. It is empty if no op could stand for
	// the call. mnemonic is that of the receiver, and empty for a function.
	spelling, mnemonic string
	forms              []observedForm
}

// NewMissingOps starts with no code.
func NewMissingOps(t *dialect.Table) *MissingOps {
	return &MissingOps{table: t, calls: map[callKind]*missingOp{}}
}

// fallbacks is an observer that keeps the sycl.call ops that users wrote.
type fallbacks struct {
	function *frontend.Function
	found    map[*frontend.Function][]mlir.Decision
}

func (o *fallbacks) EnterFunction(f *frontend.Function) { o.function = f }
func (o *fallbacks) ExitFunction(*frontend.Function)    {}
func (o *fallbacks) Exit(mlir.Decision)                 {}

func (o *fallbacks) Enter(d mlir.Decision) {
	// The compiler writes a kernel's entry and implicit members, at the user's places.
	if d.Fallback != nil && d.Place.User && o.function.Kind != frontend.KernelEntry && !o.function.Implicit {
		o.found[o.function] = append(o.found[o.function], d)
	}
}

// Add notes the calls in a unit's kernels and SYCL_EXTERNAL functions, and in
// the user's functions that they reach. It keeps no reference to the unit, and
// the order of units does not matter.
func (m *MissingOps) Add(u *frontend.Unit) error {
	observer := &fallbacks{found: map[*frontend.Function][]mlir.Decision{}}
	if _, err := mlir.Build(u, m.table, mlir.Options{UserOnly: true, Observer: observer}); err != nil {
		return err
	}
	inFunction := map[*frontend.Function][]*missingOp{}
	for f, decisions := range observer.found {
		for _, d := range decisions {
			inFunction[f] = appendNew(inFunction[f], m.note(u, d))
		}
	}
	g := &graph{unit: u, table: m.table, edges: map[node][]edge{}}
	for _, k := range u.Kernels {
		var blockers []*missingOp
		for _, n := range g.walk(node{function: k.Entry}, map[node]bool{}, func(e edge) bool { return e.to.function != 0 }) {
			blockers = appendNew(blockers, inFunction[u.Function(n.function)]...)
		}
		for _, op := range blockers {
			op.kernels++
		}
		m.kernels++
		m.blocked += min(len(blockers), 1)
	}
	return nil
}

func (m *MissingOps) note(u *frontend.Unit, d mlir.Decision) *missingOp {
	callee, mnemonic := d.Fallback.Callee, d.Fallback.Receiver
	kind, spelling := callKind{name: callee.Name, reason: d.Rule}, callee.Name
	switch class := u.Type(callee.Class).Record; {
	case mnemonic != "":
		kind.receiver = "!sycl." + mnemonic
	case class != nil && callee.Kind != frontend.FreeFunction:
		kind.receiver, spelling = class.QualifiedName(), ""
	default:
		kind.name = callee.QualifiedName()
	}
	op := m.calls[kind]
	if op == nil {
		op = &missingOp{callKind: kind, spelling: spelling, mnemonic: mnemonic}
		m.calls[kind] = op
	}
	op.add(u.File, d.Place)
	if form := formOf(d); !slices.ContainsFunc(op.forms, form.equal) {
		op.forms = append(op.forms, form)
	}
	return op
}

// Write writes the ops that would stand for the calls, with the signatures
// seen. The list format ranks the calls by the kernels that make each instead.
func (m *MissingOps) Write(w io.Writer, f Format) error {
	calls := slices.SortedFunc(maps.Values(m.calls), func(a, b *missingOp) int {
		return cmp.Or(cmp.Compare(a.receiver, b.receiver), cmp.Compare(a.name, b.name), cmp.Compare(a.reason, b.reason))
	})
	switch f {
	case listFormat:
		return m.rank(w, calls)
	case "irdl":
		return errors.New("IRDL cannot add ops to a dialect: append the toml format to the policy, then generate the whole dialect")
	}
	spec := m.spec(calls)
	l, err := additions(m.table, spec)
	if err != nil {
		return err
	}
	l.ops = true
	for _, op := range calls {
		if op.spelling == "" {
			l.notes = appendNew(l.notes, fmt.Sprintf("%s::%s stays a sycl.call: %s.", op.receiver, op.name, op.reason))
		}
	}
	if len(l.notes) > 0 {
		l.notes = append(l.notes, "Only a dialect type has ops: add the missing types first, then look for ops again.")
	}
	if f != "toml" {
		l.notes = append(l.notes, widenings(spec)...)
	}
	return write(w, f, l)
}

func (m *MissingOps) rank(w io.Writer, calls []*missingOp) error {
	slices.SortStableFunc(calls, func(a, b *missingOp) int { return a.compare(&b.usage) })
	rows := each(calls, func(op *missingOp) []string {
		return slices.Concat([]string{op.name, cmp.Or(op.receiver, "-")}, op.cells(), []string{op.reason})
	})
	return writeRanking(w, "CALL\tRECEIVER\tKERNELS\tFILES\tFIRST USE\tREASON", rows, "No op is missing.",
		coverage("The dialect's ops cover", m.kernels, m.blocked))
}
