package dialect

import (
	"maps"
	"slices"
	"strconv"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
)

func (c *compiler) compileSignature(receiver *model.Type, s SignatureSpec, k key) (sig model.Signature, err error) {
	scope := model.PatternScope{Types: c.mnemonics, Receiver: receiver, Lenient: k == nil}
	for i, text := range s.Operands {
		operand, err := valuePattern(text, scope, k.item("operands", i))
		if err != nil {
			return sig, err
		}
		sig.Operands = append(sig.Operands, operand)
	}
	if s.Result == "" {
		return sig, k.errorf(`the signature has no result; write "void" for none`)
	}
	if sig.Result, err = model.ParsePattern(s.Result, scope); err != nil {
		return sig, k.field("result").errorf("%v", err)
	}
	if sig.When, err = compileConditions(receiver, s.When, k.field("when")); err != nil {
		return sig, err
	}
	sig.Unless, err = compileConditions(receiver, s.Unless, k.field("unless"))
	return sig, err
}

func valuePattern(text string, scope model.PatternScope, k key) (model.Pattern, error) {
	pattern, err := model.ParsePattern(text, scope)
	if err != nil {
		return nil, k.errorf("%v", err)
	}
	if pattern.Has(model.VoidTerm) {
		return nil, k.errorf("void can only be the result of a method or function")
	}
	return pattern, nil
}

func compileConditions(receiver *model.Type, byName map[string][]string, k key) ([]model.Condition, error) {
	var conditions []model.Condition
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if receiver == nil {
			return nil, k.errorf("a function has no receiver to put a condition on")
		}
		i, values := receiver.Parameter(name), byName[name]
		if i < 0 {
			return nil, k.field(name).errorf("type %q has no parameter %q", receiver.Mnemonic, name)
		}
		if len(values) == 0 {
			return nil, k.field(name).errorf("the list of values is empty")
		}
		for j, value := range values {
			if p := receiver.Parameters[i]; !canPrint(p, value) {
				return nil, k.item(name, j).errorf("%s parameter %q cannot be compared with %q", p.Kind, name, value)
			}
		}
		conditions = append(conditions, model.Condition{Parameter: i, Values: slices.Clone(values)})
	}
	return conditions, nil
}

func canPrint(p model.Parameter, value string) bool {
	switch p.Kind {
	case model.IntegerKind:
		n, err := strconv.ParseInt(value, 10, 64)
		return err == nil && strconv.FormatInt(n, 10) == value
	case model.BoolKind:
		return value == "true" || value == "false"
	case model.EnumKind:
		return p.Enum == nil && isCppName(value) || p.Enum != nil && prints(p.Enum, value)
	default:
		return false
	}
}
