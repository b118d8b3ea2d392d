package mlir

import "github.com/syclcheck/syclcheck/frontend"

// call builds the op for a call, and returns its result.
func (w *body) call(step *frontend.Step) *object {
	target := w.unit.Function(step.Callee)
	if w.isPlainCopy(target) {
		if len(step.Operands) == 0 {
			return nil
		}
		return w.pointee(w.resolve(step.Operands[0])) // what an assignment returns
	}
	c, args := w.prepare(step)
	o := w.choose(c)
	if o.kind == funcCallOp {
		w.targets[step.Callee].called = true
	}
	o.callee, o.cppResult = c.callee, target.Result
	for i, arg := range args {
		o.operands = append(o.operands, w.operand(o, c, i, arg))
		if w.options.Observer != nil {
			o.cppOperands = append(o.cppOperands, c.params[i].object)
		}
	}
	if o.kind == methodOp && w.options.Observer != nil {
		o.cppOperands[0] = w.receiver(c)
	}
	result := w.emit(o, c.result)
	switch t := w.unit.Type(target.Result); {
	case target.Kind == frontend.Constructor:
		return args[0]
	case t.Kind == frontend.Reference:
		return &object{typ: t.Elem, address: result}
	default:
		return &object{typ: target.Result, value: result}
	}
}

// prepare pairs a call's operands with its callee's parameters.
func (w *body) prepare(step *frontend.Step) (c *call, args []*object) {
	c = w.newCall(step.Callee)
	for i, p := range c.params {
		if i < len(step.Operands) {
			args = append(args, w.resolve(step.Operands[i]))
		} else {
			args = append(args, &object{typ: p.object})
		}
	}
	if c.target.HasObject() {
		args[0] = w.pointee(args[0])
	}
	// func.func has no variadic form, so only sycl.call can show the surplus.
	if len(step.Operands) > len(c.params) && w.underSYCL(c.target) {
		c.params = append([]parameter(nil), c.params...)
		for _, v := range step.Operands[len(args):] {
			c.params, args = append(c.params, w.parameter(v.Type)), append(args, w.resolve(v))
		}
	}
	if len(args) > 0 {
		c.first = args[0].typ
	}
	return c, args
}

func (w *body) operand(o *op, c *call, i int, arg *object) *value {
	switch p := c.params[i]; {
	case o.kind == methodOp && i == 0:
		return w.address(w.viewAs(w.pointee(arg), w.receiver(c)))
	case o.kind == mathOp:
		return w.valueAs(arg, w.mathOperand(p))
	case p.indirect:
		return w.addressAs(arg, p.object, p.typ.space)
	default:
		return w.valueAs(arg, p.typ)
	}
}
