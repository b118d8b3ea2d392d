package dataflow

import (
	"math"

	"github.com/syclcheck/syclcheck/frontend"
)

// A constant of a floating-point type holds its bits. Ranges are often rounded up
// that way, so such constants fold. Any other floating-point result is opaque.
func (ts *terms) float(f float64) *term { return ts.constant(int64(math.Float64bits(f))) }
func (t *term) asFloat() float64        { return math.Float64frombits(uint64(t.n)) }

func (m *machine) literal(n *frontend.Node) *term {
	if m.kind(n.Type) == frontend.Float {
		return m.float(n.Float)
	}
	if len(n.Args) == 1 && n.Args[0].Index == int(frontend.InSizeof) {
		element := n.Args[0].Type
		for m.kind(element) == frontend.Array {
			element = m.unit.Type(element).Elem
		}
		return m.intern(shape{kind: constantTerm, n: n.Int, sizeOf: int32(m.size(element))})
	}
	return m.constant(n.Int)
}

func (m *machine) operation(n *frontend.Node) *term {
	left, t := m.evaluate(n.Args[0]), n.Args[0].Type
	switch {
	case n.Kind == frontend.ConvertNode && m.kind(n.Type) == frontend.Pointer:
		return m.at(left, n.Int)
	case n.Kind == frontend.ConvertNode && n.Op == frontend.BitCast:
		return m.opaque(int64(n.Op), left)
	case n.Kind == frontend.ConvertNode:
		return m.convert(left, t, n.Type)
	case n.Op == frontend.LogicalNot:
		return m.not(left)
	case n.Op == frontend.Negate:
		return m.arithmetic(frontend.Subtract, m.zero, left, t, t)
	case n.Op == frontend.BitNot:
		return m.binary(frontend.BitXor, left, m.constant(-1), false)
	case n.Kind == frontend.UnaryNode:
		return left
	}
	right := func() *term { return m.evaluate(n.Args[1]) }
	switch n.Op {
	case frontend.LogicalAnd:
		return m.branch(n, left, right, func() *term { return m.zero })
	case frontend.LogicalOr:
		return m.branch(n, left, func() *term { return m.one }, right)
	}
	return m.arithmetic(n.Op, left, right(), t, n.Args[1].Type)
}

func (m *machine) arithmetic(op frontend.Operator, a, b *term, left, right frontend.TypeID) *term {
	l, r := m.unit.Type(left), m.unit.Type(right)
	switch {
	case l.Kind == frontend.Pointer && r.Kind != frontend.Pointer:
		if op == frontend.Subtract {
			b = m.binary(op, m.zero, b, false)
		}
		return m.element(a, b, l.Elem)
	case r.Kind == frontend.Pointer && l.Kind != frontend.Pointer:
		return m.element(b, a, r.Elem)
	case l.Kind == frontend.Pointer && op == frontend.Subtract:
		return m.binary(frontend.Divide, m.binary(op, a, b, false), m.constant(m.size(l.Elem)), false)
	case l.Kind == frontend.Integer || l.Kind == frontend.Bool || l.Kind == frontend.Pointer:
		return m.binary(op, a, b, l.Unsigned)
	case l.Kind == frontend.Float && a.isConstant() && b.isConstant():
		return m.foldFloats(op, a.asFloat(), b.asFloat())
	case isComparison(op):
		return m.binary(frontend.BitAnd, m.opaque(int64(op), a, b), m.one, false)
	}
	return m.opaque(int64(op), a, b)
}

func (m *machine) foldFloats(op frontend.Operator, a, b float64) *term {
	switch op {
	case frontend.Add:
		return m.float(a + b)
	case frontend.Subtract:
		return m.float(a - b)
	case frontend.Multiply:
		return m.float(a * b)
	case frontend.Divide:
		return m.float(a / b)
	}
	return m.constant(truth(compare(op, a, b)))
}

// convert takes a value that is not constant to fit its new type.
func (m *machine) convert(value *term, from, to frontend.TypeID) *term {
	source, target := m.unit.Type(from), m.unit.Type(to)
	wasFloat, isFloat := source.Kind == frontend.Float, target.Kind == frontend.Float
	switch {
	case target.Kind == frontend.Bool && source.Kind != frontend.Bool:
		return m.binary(frontend.NotEqual, value, m.zero, false)
	case !value.isConstant() && wasFloat != isFloat:
		return m.opaque(0, value)
	case !value.isConstant() || wasFloat && isFloat:
		return value
	case isFloat:
		return m.float(float64(value.n))
	case wasFloat:
		return m.constant(int64(value.asFloat()))
	case target.Kind != frontend.Integer || target.Bits >= 64 || target.Bits == 0:
		return value
	}
	unused := 64 - target.Bits
	n := value.n << unused >> unused
	if target.Unsigned {
		n = int64(uint64(value.n) << unused >> unused)
	}
	return m.intern(shape{kind: constantTerm, n: n, sizeOf: value.sizeOf})
}
