package mlir

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/syclcheck/syclcheck/dialect/mlir/internal/tree"
	"github.com/syclcheck/syclcheck/frontend"
)

// body builds the ops of one function.
type body struct {
	*builder
	function *function
	// place is that of the step being built.
	place frontend.Place

	this   *object
	params []*object
	steps  []*object
	casts  map[castKey]*value
	// overwritten marks the variables that may change with no op to show it.
	overwritten []bool
}

func (b *builder) fill(f *function, source *frontend.Function) error {
	w := &body{builder: b, function: f, steps: make([]*object, len(source.Steps)), casts: map[castKey]*value{}}
	for i, p := range f.signature.params {
		arg := &value{name: "%arg" + strconv.Itoa(i), typ: p.typ}
		f.args = append(f.args, arg)
		if p.indirect {
			w.params = append(w.params, &object{typ: p.object, address: arg})
		} else {
			w.params = append(w.params, &object{typ: p.object, value: arg})
		}
	}
	if source.Body != nil && tree.Check(b.unit, source) == nil {
		w.overwritten = tree.Overwritten(b.unit, source.Body, func(callee *frontend.Function) bool { return !b.isPlainCopy(callee) })
	}
	if source.HasObject() {
		w.this, w.params = w.params[0], w.params[1:]
	}
	for i := range source.Steps {
		step := &source.Steps[i]
		if step.Dead {
			continue
		}
		if err := w.check(step, i); err != nil {
			return fmt.Errorf("step %d: %w", i, err)
		}
		w.place = step.Place
		w.steps[i] = w.step(step)
	}
	w.place = source.Place
	exit := &op{kind: returnOp}
	if f.signature.result != nil {
		if err := w.checkValue(source.Returned, len(source.Steps)); err != nil {
			return fmt.Errorf("its result: %w", err)
		}
		exit.operands = []*value{w.returned(source)}
	}
	w.emit(exit, nil)
	f.finish()
	return nil
}

// check rejects a step that refers to nothing, as facts built by hand can.
func (w *body) check(step *frontend.Step, index int) error {
	if step.Kind == frontend.Call && (step.Callee <= 0 || int(step.Callee) >= len(w.unit.Functions)) {
		return fmt.Errorf("there is no function %d", step.Callee)
	}
	for _, v := range step.Operands {
		if err := w.checkValue(v, index); err != nil {
			return err
		}
	}
	return nil
}

func (w *body) checkValue(v frontend.Value, steps int) error {
	switch {
	case v.Source == frontend.Parameter && (v.Index < 0 || v.Index >= len(w.params)):
		return fmt.Errorf("there is no parameter %d", v.Index)
	case v.Source == frontend.StepResult && (v.Index < 0 || v.Index >= steps):
		return fmt.Errorf("step %d does not come before it", v.Index)
	}
	return nil
}

func (w *body) returned(source *frontend.Function) *value {
	result := w.function.signature.result
	if source.Returned.Source == frontend.Computed {
		return w.opaque(roleValue, nil, result)
	}
	if t := w.unit.Type(source.Result); t.Kind == frontend.Reference {
		return w.addressAs(w.resolve(source.Returned), t.Elem, t.Space)
	}
	return w.valueAs(w.resolve(source.Returned), result)
}

// step builds one step, and returns what later steps mean by it.
func (w *body) step(step *frontend.Step) *object {
	switch step.Kind {
	case frontend.Local:
		return w.local(step)
	case frontend.Member:
		return w.member(step)
	default:
		return w.call(step)
	}
}

func (w *body) local(step *frontend.Step) *object {
	t := w.unit.Type(step.Type)
	if t.Kind == frontend.Reference {
		if len(step.Operands) > 0 {
			return &object{typ: t.Elem, address: w.addressAs(w.resolve(step.Operands[0]), t.Elem, t.Space)}
		}
		return &object{typ: t.Elem, address: w.opaque(roleLocal, nil, w.stored(step.Type))}
	}
	var initial *value
	if len(step.Operands) > 0 && !w.isOverwritten(step) {
		initial = w.valueAs(w.resolve(step.Operands[0]), w.value(step.Type))
	}
	local := &object{typ: step.Type, address: w.opaque(roleLocal, initial, w.pointer(step.Type, 0))}
	if !step.Mutated && t.Kind != frontend.Struct && t.Kind != frontend.Array {
		local.value = initial
	}
	return local
}

// isOverwritten reports whether a local may get a value that the view does not
// show. Its first value is then left out too, or it would seem to reach every load.
func (w *body) isOverwritten(local *frontend.Step) bool {
	if index := local.Variable - 1; index >= 0 && index < len(w.overwritten) {
		return w.overwritten[index]
	}
	return local.Mutated
}

func (w *body) member(step *frontend.Step) *object {
	var holder *value
	typ, space := step.Type, frontend.GenericSpace
	if len(step.Operands) > 0 {
		if o := w.pointee(w.resolve(step.Operands[0])); !o.computed() {
			holder = w.address(o)
			space = holder.typ.space
		}
	}
	if t := w.unit.Type(typ); t.Kind == frontend.Reference {
		typ, space = t.Elem, t.Space
	}
	return &object{typ: typ, address: w.opaque(roleMember, holder, w.pointer(typ, space)), member: true}
}

func (w *body) emit(o *op, result *irType) *value {
	o.place = w.place
	if result != nil {
		o.result = &value{typ: result, def: o}
	}
	w.function.ops = append(w.function.ops, o)
	return o.result
}

// opaque stands for a value that the view does not model. from may be nil.
func (w *body) opaque(role string, from *value, result *irType) *value {
	o := &op{kind: opaqueOp, role: role}
	if from != nil {
		o.operands = []*value{from}
	}
	return w.emit(o, result)
}

// finish drops the glue that no call needed, and numbers the values left.
func (f *function) finish() {
	unused := func(o *op) bool { return o.glue() && !o.result.used }
	for _, o := range slices.Backward(f.ops) {
		if !unused(o) {
			for _, operand := range o.operands {
				operand.used = true
			}
		}
	}
	f.ops = slices.DeleteFunc(f.ops, unused)
	number := 0
	for _, o := range f.ops {
		if o.result != nil {
			o.result.name = "%" + strconv.Itoa(number)
			number++
		}
	}
	f.region = region{{ops: f.ops}}
}
