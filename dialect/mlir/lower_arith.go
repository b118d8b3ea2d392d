package mlir

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

type constantKey struct {
	typ  *irType
	text string
}

// constant gives a number, or a vector that repeats it. A function defines each once.
func (l *lowering) constant(typ *irType, text string) *value {
	key := constantKey{typ, text}
	if l.constants[key] == nil {
		l.constants[key] = l.inPrologue(func() *value {
			name, literal := "cst", text+" : "+typ.name
			switch {
			case strings.HasPrefix(typ.name, "vector"):
				literal = "dense<" + text + "> : " + typ.name
			case typ.name == "i1":
				name = strconv.FormatBool(text != "0")
				literal = name
			case typ.name[0] == 'i':
				name = "c" + text + "_" + typ.name
			}
			v := l.pure(typ, "arith.constant %s", literal)
			v.name = l.valueName(name)
			return v
		})
	}
	return l.constants[key]
}

func (l *lowering) integerConstant(bits int, n int64) *value {
	return l.constant(l.integer(bits), integerText(bits, n))
}

// integerText keeps the low bits of a number, and reads them as signed as MLIR does.
func integerText(bits int, n int64) string {
	spare := max(64-bits, 0)
	return strconv.FormatInt(n<<spare>>spare, 10)
}

// floatText is the shortest literal that MLIR, which reads through a double, takes for x.
func floatText(bits int, x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		switch image := math.Float64bits(x); bits {
		case 16:
			return fmt.Sprintf("0x%04X", halfBits(x))
		case 32:
			return fmt.Sprintf("0x%08X", math.Float32bits(float32(x)))
		case 64:
			return fmt.Sprintf("0x%016X", image)
		default:
			return fmt.Sprintf("0x%04X%013X%015X", image>>63<<15|0x7FFF, image&(1<<52-1), 0)
		}
	}
	text := strconv.FormatFloat(x, 'g', -1, 32)
	if back, _ := strconv.ParseFloat(text, 64); bits > 32 || float32(back) != float32(x) {
		text = strconv.FormatFloat(x, 'g', -1, 64)
	}
	if mantissa, _, _ := strings.Cut(text, "e"); !strings.Contains(mantissa, ".") {
		return mantissa + ".0" + text[len(mantissa):]
	}
	return text
}

// halfBits encodes a number that a half holds exactly.
func halfBits(x float64) uint16 {
	sign, size := uint16(math.Float64bits(x)>>63<<15), math.Abs(x)
	switch fraction, exponent := math.Frexp(size); {
	case math.IsNaN(x):
		return sign | 0x7E00
	case math.IsInf(x, 0):
		return sign | 0x7C00
	case size < 0x1p-14:
		return sign | uint16(size*0x1p24)
	default:
		return sign | uint16(exponent+14)<<10 | uint16(fraction*2048)&0x3FF
	}
}

// lane is the type that an operation works on: a vector's element, or else the type itself.
func (c *converter) lane(id frontend.TypeID) *frontend.Type {
	t := c.unit.Type(id)
	if t.Kind == frontend.Vector {
		return c.unit.Type(t.Elem)
	}
	return t
}

func isIntegral(t *frontend.Type) bool { return t.Kind == frontend.Integer || t.Kind == frontend.Bool }
func isUnsigned(t *frontend.Type) bool { return t.Unsigned || t.Kind != frontend.Integer }
func isNumber(t *frontend.Type) bool   { return isIntegral(t) || t.Kind == frontend.Float }

// zero is the value that zero-initialisation gives.
func (l *lowering) zero(typ frontend.TypeID) *value {
	switch t, register := l.lane(typ), l.register(typ); {
	case t.Kind == frontend.Float:
		return l.constant(register, "0.0")
	case isIntegral(t):
		return l.constant(register, "0")
	case t.DataMember: // the first member has the offset 0
		return l.cast("llvm.inttoptr", l.integerConstant(64, -1), register)
	default:
		return l.pure(register, "llvm.mlir.zero : %s", register)
	}
}

func (l *lowering) arith(name string, left, right *value) *value {
	return l.pure(left.typ, "arith.%s %s, %s : %s", name, left, right, left.typ)
}

func (l *lowering) cast(name string, v *value, to *irType) *value {
	return l.pure(to, "%s %s : %s to %s", name, v, v.typ, to)
}

// laneBits is the width of an integer or float, or of each in a vector.
func (t *irType) laneBits() int {
	name := strings.TrimSuffix(t.name, ">")
	bits, _ := strconv.Atoi(name[strings.LastIndexAny(name, "if")+1:])
	return bits
}

// resize makes an integer wider or narrower.
func (l *lowering) resize(v *value, to *irType, unsigned bool) *value {
	switch {
	case v.typ == to:
		return v
	case v.typ.laneBits() > to.laneBits():
		return l.cast("arith.trunci", v, to)
	case unsigned:
		return l.cast("arith.extui", v, to)
	default:
		return l.cast("arith.extsi", v, to)
	}
}

// opNames gives the name of an op, or its predicate, for each sort of operand.
type opNames struct{ signed, unsigned, float string }

func (n opNames) of(t *frontend.Type) string {
	switch {
	case t.Kind == frontend.Float:
		return n.float
	case isUnsigned(t):
		return n.unsigned
	default:
		return n.signed
	}
}

var arithmeticOps = map[frontend.Operator]opNames{
	frontend.Add: {"addi", "addi", "addf"}, frontend.Subtract: {"subi", "subi", "subf"},
	frontend.Multiply: {"muli", "muli", "mulf"}, frontend.Divide: {"divsi", "divui", "divf"},
	frontend.Remainder: {"remsi", "remui", ""}, frontend.ShiftLeft: {"shli", "shli", ""}, frontend.ShiftRight: {"shrsi", "shrui", ""},
	frontend.BitAnd: {"andi", "andi", ""}, frontend.BitOr: {"ori", "ori", ""}, frontend.BitXor: {"xori", "xori", ""},
}

var predicates = map[frontend.Operator]opNames{
	frontend.Less: {"slt", "ult", "olt"}, frontend.Greater: {"sgt", "ugt", "ogt"},
	frontend.LessOrEqual: {"sle", "ule", "ole"}, frontend.GreaterOrEqual: {"sge", "uge", "oge"},
	frontend.Equal: {"eq", "eq", "oeq"}, frontend.NotEqual: {"ne", "ne", "une"},
}

// compare gives an i1 for each lane of two values of one type.
func (l *lowering) compare(operator frontend.Operator, left, right *value, typ frontend.TypeID) *value {
	t, result := l.lane(typ), l.integer(1)
	if vector := l.unit.Type(typ); vector.Kind == frontend.Vector {
		result = l.scalar(fmt.Sprintf("vector<%dxi1>", vector.Count))
	}
	switch predicate := predicates[operator].of(t); {
	case t.Kind == frontend.Float:
		return l.pure(result, "arith.cmpf %s, %s, %s : %s", predicate, left, right, left.typ)
	case t.Kind == frontend.Complex:
		return l.compareComplex(operator, left, right, typ)
	case isIntegral(t):
		return l.pure(result, "arith.cmpi %s, %s, %s : %s", predicate, left, right, left.typ)
	default:
		left, right = l.adapt(left, l.register(typ)), l.adapt(right, l.register(typ))
		return l.pure(result, `llvm.icmp "%s" %s, %s : %s`, predicate, left, right, left.typ)
	}
}

func (l *lowering) isTrue(v *value, typ frontend.TypeID) *value {
	if l.unit.Type(typ).Kind == frontend.Bool {
		return v
	}
	return l.compare(frontend.NotEqual, v, l.zero(typ), typ)
}

// truth converts the result of a comparison. In a vector, true has every bit set.
func (l *lowering) truth(v *value, typ frontend.TypeID) *value {
	return l.resize(v, l.register(typ), l.unit.Type(typ).Kind != frontend.Vector)
}

// calculate applies an arithmetic operator to numbers, or to a pointer and a number.
func (l *lowering) calculate(operator frontend.Operator, left, right *value, leftType, rightType frontend.TypeID) *value {
	a, b := l.lane(leftType), l.lane(rightType)
	switch name := arithmeticOps[operator].of(a); {
	case a.Kind == frontend.Pointer && b.Kind == frontend.Pointer:
		word := l.integer(64)
		bytes := l.arith("subi", l.cast("llvm.ptrtoint", l.raw(left), word), l.cast("llvm.ptrtoint", l.adapt(right, l.register(leftType)), word))
		return l.arith("divsi", bytes, l.integerConstant(64, int64(max(l.size(a.Elem), 1))))
	case b.Kind == frontend.Pointer:
		return l.calculate(operator, right, left, rightType, leftType)
	case a.Kind == frontend.Pointer:
		count := l.resize(right, l.integer(64), isUnsigned(b))
		if operator == frontend.Subtract {
			count = l.arith("subi", l.integerConstant(64, 0), count)
		}
		return l.step(left, count, l.embedded(a.Elem))
	case a.Kind == frontend.Complex || b.Kind == frontend.Complex:
		return l.calculateComplex(operator, left, right, leftType, rightType)
	case name == "":
		return l.opaque("an unknown operator", l.register(leftType), left, right)
	case operator == frontend.ShiftLeft || operator == frontend.ShiftRight:
		return l.arith(name, left, l.convert(right, rightType, leftType))
	default:
		return l.arith(name, left, right)
	}
}

// convert converts a value as C++ does.
func (l *lowering) convert(v *value, from, to frontend.TypeID) *value {
	a, b, result := l.lane(from), l.lane(to), l.register(to)
	vector := l.unit.Type(to)
	switch {
	case from == to:
		return v
	case vector.Kind == frontend.Vector && l.unit.Type(from).Kind != frontend.Vector:
		return l.splat(l.convert(v, from, vector.Elem), to)
	case b.Kind == frontend.Bool && (a.Kind != frontend.Other || a.DataMember):
		return l.isTrue(v, from)
	case b.DataMember && !a.DataMember: // only a null constant converts so
		return l.zero(to)
	case a.Kind == frontend.Other || b.Kind == frontend.Other:
		return l.opaque("a conversion of a member pointer", result, v)
	case a.Kind == frontend.Complex || b.Kind == frontend.Complex:
		return l.convertComplex(v, from, to)
	case isIntegral(a) && isIntegral(b):
		return l.resize(v, result, isUnsigned(a))
	case isIntegral(a) && b.Kind == frontend.Float:
		return l.cast(opNames{"arith.sitofp", "arith.uitofp", ""}.of(a), v, result)
	case a.Kind == frontend.Float && isIntegral(b):
		return l.cast(opNames{"arith.fptosi", "arith.fptoui", ""}.of(b), v, result)
	case v.typ == result, v.typ.kind == memrefType && b.Kind == frontend.Pointer && v.typ.space == b.Space:
		return v
	case a.Kind == frontend.Float && a.Bits < b.Bits:
		return l.cast("arith.extf", v, result)
	case a.Kind == frontend.Float:
		return l.cast("arith.truncf", v, result)
	case isIntegral(a):
		return l.cast("llvm.inttoptr", l.resize(v, l.integer(64), isUnsigned(a)), result)
	case isIntegral(b):
		return l.cast("llvm.ptrtoint", l.raw(v), result)
	default:
		return l.adapt(v, result)
	}
}

func (l *lowering) pick(condition, then, otherwise *value) *value {
	if condition.typ == l.integer(1) {
		return l.pure(then.typ, "arith.select %s, %s, %s : %s", condition, then, otherwise, then.typ)
	}
	return l.pure(then.typ, "arith.select %s, %s, %s : %s, %s", condition, then, otherwise, condition.typ, then.typ)
}
