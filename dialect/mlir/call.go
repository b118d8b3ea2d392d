package mlir

import (
	"github.com/syclcheck/syclcheck/dialect/internal/model"
	"github.com/syclcheck/syclcheck/frontend"
)

// call is a call whose op has yet to be chosen.
type call struct {
	target *frontend.Function
	callee *callee
	// params and args have the same length.
	params []parameter
	args   []*object
	result *irType
}

// call builds the op for a call, and returns its result.
func (w *body) call(step *frontend.Step) *object {
	target := w.unit.Function(step.Callee)
	if w.isPlainCopy(target) {
		if len(step.Operands) == 0 {
			return nil
		}
		return w.pointee(w.resolve(step.Operands[0])) // what an assignment returns
	}
	c := w.prepare(step)
	o := w.choose(c)
	if o.kind == funcCallOp {
		w.targets[step.Callee].called = true
	}
	o.callee, o.cppResult = c.callee, target.Result
	for i, arg := range c.args {
		o.operands = append(o.operands, w.operand(o, i, arg, c.params[i]))
		if w.options.Observer != nil {
			o.cppOperands = append(o.cppOperands, c.params[i].object)
		}
	}
	if o.kind == methodOp && w.options.Observer != nil {
		o.cppOperands[0] = w.receiver(c.args[0], c.params[0])
	}
	result := w.emit(o, c.result)
	switch t := w.unit.Type(target.Result); {
	case target.Kind == frontend.Constructor:
		return c.args[0]
	case t.Kind == frontend.Reference:
		return &object{typ: t.Elem, address: result}
	default:
		return &object{typ: target.Result, value: result}
	}
}

// prepare pairs a call's operands with its callee's parameters.
func (w *body) prepare(step *frontend.Step) *call {
	signature := w.signature(step.Callee)
	c := &call{target: w.unit.Function(step.Callee), callee: w.callee(step.Callee), params: signature.params, result: signature.result}
	for i, p := range c.params {
		if i < len(step.Operands) {
			c.args = append(c.args, w.resolve(step.Operands[i]))
		} else {
			c.args = append(c.args, &object{typ: p.object})
		}
	}
	if c.target.HasObject() {
		c.args[0] = w.pointee(c.args[0])
	}
	// func.func has no variadic form, so only sycl.call can show the surplus.
	if len(step.Operands) > len(c.params) && w.underSYCL(c.target) {
		c.params = append([]parameter(nil), c.params...)
		for _, v := range step.Operands[len(c.args):] {
			c.params, c.args = append(c.params, w.parameter(v.Type)), append(c.args, w.resolve(v))
		}
	}
	return c
}

func (w *body) operand(o *op, i int, arg *object, p parameter) *value {
	switch {
	case o.kind == methodOp && i == 0:
		return w.address(w.viewAs(w.pointee(arg), w.receiver(arg, p)))
	case o.kind == mathOp:
		return w.valueAs(arg, w.mathOperand(p))
	case p.indirect:
		return w.addressAs(arg, p.object, p.typ.space)
	default:
		return w.valueAs(arg, p.typ)
	}
}

// receiver is the class of a first operand before any sycl.cast or change of
// space, which is how a method op takes it.
func (w *body) receiver(arg *object, p parameter) frontend.TypeID {
	class := func(id frontend.TypeID) frontend.TypeID { return w.pointee(&object{typ: id}).typ }
	return w.dialectBase(class(arg.typ), class(p.object))
}

// choose decides which op a call becomes.
func (w *body) choose(c *call) *op {
	if !w.underSYCL(c.target) {
		return &op{kind: funcCallOp, why: reason{rule: ruleOutside}}
	}
	if c.target.Kind == frontend.Constructor {
		if c.callee.class != "" && w.definition(c.target.Class) != nil {
			return &op{kind: constructorOp, why: reason{rule: ruleDialectConstructor}}
		}
		return &op{kind: syclCallOp, why: reason{rule: rulePlainConstructor}}
	}
	method, why := w.tryMethod(c)
	if why.rule == ruleMethod {
		return &op{kind: methodOp, method: method, why: why}
	}
	if math := w.table.Math(c.target.Name); math != nil {
		why = reason{rule: w.tryMath(c, math), math: math}
		if why.rule == ruleMath {
			return &op{kind: mathOp, math: math, why: why}
		}
	}
	return &op{kind: syclCallOp, why: why}
}

func (w *body) tryMethod(c *call) (*model.Method, reason) {
	switch {
	case c.target.Kind == frontend.FreeFunction:
		return nil, reason{rule: ruleFreeFunction}
	case c.callee.class == "":
		return nil, reason{rule: ruleUnnamedClass}
	case len(c.args) == 0 || !c.params[0].indirect && c.params[0].typ.kind != memrefType:
		return nil, reason{rule: ruleNoReceiver}
	}
	id := w.receiver(c.args[0], c.params[0])
	def := w.definition(id)
	if def == nil {
		return nil, reason{rule: rulePlainReceiver}
	}
	method := w.table.Method(def, c.target.Name)
	switch {
	case method == nil:
		return nil, reason{rule: ruleUnlistedMethod, receiver: def}
	case !acceptsCall(method, w.stored(id), c.params[1:], c.result):
		return nil, reason{rule: ruleInvalidSignature, method: method}
	default:
		return method, reason{rule: ruleMethod, receiver: def}
	}
}

func (w *body) tryMath(c *call, math *model.Math) rule {
	if len(c.params) != math.Operands {
		return ruleMathArity
	}
	for _, p := range c.params {
		if w.mathOperand(p) != c.result {
			return ruleMathMixed
		}
	}
	if !matches(math.Type, c.result, nil) {
		return ruleMathType
	}
	return ruleMath
}

// mathOperand is a parameter's type in a math op, which takes records as values.
func (w *body) mathOperand(p parameter) *irType {
	if p.indirect && w.unit.Type(p.object).Kind == frontend.Struct {
		return w.stored(p.object)
	}
	return p.typ
}
