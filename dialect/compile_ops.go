package dialect

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/dialect/internal/model"
)

const (
	defaultMathType = "f32 | f64 | !half | !vec<type = f32 | f64 | !half>"
	maxMathOperands = 8
)

func (c *compiler) addMethods(base, added Spec) error {
	entries, err := merge("methods", base.Methods, added.Methods, func(s MethodSpec) string { return s.Name })
	if err != nil {
		return err
	}
	claimed := make(map[[2]string]entry[MethodSpec], len(entries))
	for _, e := range entries {
		m, err := c.compileMethod(e.spec, e.key)
		if err != nil {
			if e.key == nil {
				continue
			}
			return err
		}
		for _, spelling := range m.Spellings {
			call := [2]string{m.Receiver.Mnemonic, spelling}
			if other, taken := claimed[call]; taken {
				if e.key == nil {
					e, other = other, e
				}
				return e.key.field("spellings").errorf("method %q already becomes sycl.%s", spelling, other.spec.Name)
			}
			claimed[call] = e
		}
		c.defs.Methods = append(c.defs.Methods, m)
	}
	return nil
}

func (c *compiler) compileMethod(s MethodSpec, k key) (*model.Method, error) {
	mnemonic, own, dotted := strings.Cut(s.Name, ".")
	m := &model.Method{
		Name: s.Name, Receiver: c.mnemonics[mnemonic], Description: s.Description,
		Spellings: orOnly(s.Spellings, own), Brackets: s.Brackets,
	}
	switch {
	case !dotted:
		return nil, k.field("name").errorf(`%q must be a type's mnemonic, a dot and a name, as in "range.size"`, s.Name)
	case m.Receiver == nil:
		return nil, k.field("name").errorf("no type has the mnemonic %q", mnemonic)
	case mnemonic == "math":
		return nil, k.field("name").errorf(`"math." is the prefix of the math ops`)
	}
	if err := checkIdentifier(own, k.field("name")); err != nil {
		return nil, err
	}
	if i := slices.Index(m.Spellings, ""); i >= 0 {
		return nil, k.item("spellings", i).errorf("a method name cannot be empty")
	}
	for i, ss := range s.Signatures {
		signature, err := c.compileSignature(m.Receiver, ss, k.item("signatures", i))
		if err == nil {
			m.Signatures = append(m.Signatures, signature)
		} else if k != nil {
			return nil, err
		}
	}
	if len(m.Signatures) == 0 && len(s.Signatures) > 0 {
		return nil, k.errorf("no signature is left")
	}
	return m, nil
}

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
		return nil, k.errorf("void can only be the result of a method")
	}
	return pattern, nil
}

func compileConditions(receiver *model.Type, byName map[string][]string, k key) ([]model.Condition, error) {
	var conditions []model.Condition
	for _, name := range slices.Sorted(maps.Keys(byName)) {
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

func (c *compiler) addMath(base, added Spec) error {
	entries, err := merge("math", base.Math, added.Math, func(s MathSpec) string { return s.Name })
	if err != nil {
		return err
	}
	for _, e := range entries {
		s, k := e.spec, e.key
		if err := checkIdentifier(s.Name, k.field("name")); err != nil {
			return err
		}
		if s.Operands < 1 || s.Operands > maxMathOperands {
			return k.field("operands").errorf("a math op takes 1 to %d operands, not %d", maxMathOperands, s.Operands)
		}
		scope := model.PatternScope{Types: c.mnemonics, Lenient: k == nil || s.Type == ""}
		pattern, err := valuePattern(cmp.Or(s.Type, defaultMathType), scope, k.field("type"))
		if err == nil {
			c.defs.Math = append(c.defs.Math, &model.Math{Name: s.Name, Operands: s.Operands, Type: pattern})
		} else if k != nil {
			return err
		}
	}
	return nil
}
