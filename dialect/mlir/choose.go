package mlir

import (
	"github.com/syclcheck/syclcheck/dialect/internal/model"
	"github.com/syclcheck/syclcheck/frontend"
)

// call is a call whose op has yet to be chosen.
type call struct {
	target *frontend.Function
	callee *callee
	params []parameter
	result *irType
	// first is the type of the first operand, before any conversion to a base.
	first frontend.TypeID
}

func (b *builder) newCall(id frontend.FunctionID) *call {
	signature := b.signature(id)
	return &call{target: b.unit.Function(id), callee: b.callee(id), params: signature.params, result: signature.result}
}

// receiver is the class of a first operand before any sycl.cast or change of
// space, which is how a method op takes it.
func (b *builder) receiver(c *call) frontend.TypeID {
	class := func(id frontend.TypeID) frontend.TypeID {
		if t := b.unit.Type(id); t.Kind == frontend.Pointer {
			return t.Elem
		}
		return id
	}
	return b.dialectBase(class(c.first), class(c.params[0].object))
}

// choose decides which op a call becomes.
func (b *builder) choose(c *call) *op {
	if !b.underSYCL(c.target) {
		return &op{kind: funcCallOp, why: reason{rule: ruleOutside}}
	}
	if c.target.Kind == frontend.Constructor {
		if c.callee.class != "" && b.definition(c.target.Class) != nil {
			return &op{kind: constructorOp, why: reason{rule: ruleDialectConstructor}}
		}
		return &op{kind: syclCallOp, why: reason{rule: rulePlainConstructor}, call: c}
	}
	method, why := b.tryMethod(c)
	if why.rule == ruleMethod {
		return &op{kind: methodOp, method: method, why: why}
	}
	if math := b.table.Math(c.target.Name); math != nil {
		why = reason{rule: b.tryMath(c, math), math: math}
		if why.rule == ruleMath {
			return &op{kind: mathOp, math: math, why: why}
		}
	}
	if function := b.table.Function(c.target.Name); function != nil && c.target.Kind == frontend.FreeFunction {
		if acceptsCall(function, nil, c.params, c.result) {
			return &op{kind: functionOp, method: function, why: reason{rule: ruleFunction}}
		}
		why = reason{rule: ruleInvalidSignature, method: function}
	}
	return &op{kind: syclCallOp, why: why, call: c}
}

func (b *builder) tryMethod(c *call) (*model.Method, reason) {
	switch {
	case c.target.Kind == frontend.FreeFunction:
		return nil, reason{rule: ruleFreeFunction}
	case c.callee.class == "":
		return nil, reason{rule: ruleUnnamedClass}
	case len(c.params) == 0 || !c.params[0].indirect && c.params[0].typ.kind != memrefType:
		return nil, reason{rule: ruleNoReceiver}
	}
	id := b.receiver(c)
	def := b.definition(id)
	if def == nil {
		return nil, reason{rule: rulePlainReceiver}
	}
	method := b.table.Method(def, c.target.Name)
	switch {
	case method == nil:
		return nil, reason{rule: ruleUnlistedMethod, receiver: def}
	case !acceptsCall(method, b.stored(id), c.params[1:], c.result):
		return nil, reason{rule: ruleInvalidSignature, method: method}
	default:
		return method, reason{rule: ruleMethod, receiver: def}
	}
}

func (b *builder) tryMath(c *call, math *model.Math) rule {
	if len(c.params) != math.Operands {
		return ruleMathArity
	}
	for _, p := range c.params {
		if b.mathOperand(p) != c.result {
			return ruleMathMixed
		}
	}
	if !matches(math.Type, c.result, nil) {
		return ruleMathType
	}
	return ruleMath
}

// mathOperand is a parameter's type in a math op, which takes records as values.
func (b *builder) mathOperand(p parameter) *irType {
	if p.indirect && b.unit.Type(p.object).Kind == frontend.Struct {
		return b.stored(p.object)
	}
	return p.typ
}
