package dataflow

import "github.com/syclcheck/syclcheck/frontend"

// uniformity says which work-items are sure to agree on a value.
type uniformity uint8

const (
	workGroupUniform uniformity = iota
	subGroupUniform
	varying
)

type termKind uint8

const (
	constantTerm termKind = iota // the number n
	symbolTerm                   // an input, of which nothing is known
	roundTerm                    // how often a loop has run
	queryTerm                    // the id or range n of the work-item
	sourceTerm                   // a, as the call at site gave it
	binaryTerm                   // a operator b
	leaderTerm                   // a, in the first work-item of the sub-group
	notTerm                      // !a
	choiceTerm                   // a ? b : c
	opaqueTerm                   // some function of a and b, which n identifies
	contentsTerm                 // what was at offset b of pointer a before the code ran
	offsetTerm                   // pointer a, moved by b bytes
	snapshotTerm                 // the bytes from offset b of pointer a, after some writes
)

// A shape identifies a term, so that equal terms are one pointer.
type shape struct {
	kind     termKind
	operator frontend.Operator
	unsigned bool
	// sizeOf is the factor that a sizeof gave the value, which is then in bytes.
	sizeOf  int32
	n       int64
	a, b, c *term
}

// A term is a value, as an expression over the inputs of the code.
type term struct {
	shape
	id         int64
	uniformity uniformity
	// permuted is set if it depends on a permute. A butterfly of those ends with one value
	// in all of the sub-group, so such a term is no evidence of a difference there.
	permuted bool
	// search is the last one that met it.
	search *search
	object *object        // what it points to, once that has been asked
	writes *write         // of a snapshotTerm
	site   *frontend.Site // of a sourceTerm
	// within is set for a pointer to some element of an array at a known place in its object.
	within *extent
	// users lists, through their siblings, the terms whose newest operand this is.
	users, sibling *term
}

// terms makes terms, and folds what is constant.
type terms struct {
	// constants and leaves list the terms that have no operands.
	constants map[int64]*term
	leaves    *term
	count     int64
	zero, one *term
}

func newTerms() *terms {
	ts := &terms{constants: map[int64]*term{}}
	ts.zero, ts.one = ts.constant(0), ts.constant(1)
	return ts
}

// distinct makes a term that equals no other.
func (ts *terms) distinct(s shape) *term {
	ts.count++
	t := &term{shape: s, id: ts.count}
	for _, operand := range t.operands() {
		if operand != nil {
			t.uniformity, t.permuted = max(t.uniformity, operand.uniformity), t.permuted || operand.permuted
		}
	}
	if t.permuted || t.kind == leaderTerm {
		t.uniformity = min(t.uniformity, subGroupUniform)
	}
	return t
}

// intern gives the one term of a shape. The newest operand has few users, so a search
// of those is much faster than a map.
func (ts *terms) intern(s shape) *term {
	list := &ts.leaves
	if s.kind == constantTerm {
		plain := ts.constant(s.n)
		if s.sizeOf == 0 {
			return plain
		}
		list = &plain.users
	}
	newest := int64(0)
	for _, operand := range [...]*term{s.a, s.b, s.c} {
		if operand != nil && operand.id > newest {
			list, newest = &operand.users, operand.id
		}
	}
	for t := *list; t != nil; t = t.sibling {
		if t.shape == s {
			return t
		}
	}
	t := ts.distinct(s)
	t.sibling, *list = *list, t
	return t
}

func (t *term) operands() [3]*term { return [3]*term{t.a, t.b, t.c} }
func (t *term) isConstant() bool   { return t.kind == constantTerm }
func (t *term) is(n int64) bool    { return t.kind == constantTerm && t.n == n }

func (ts *terms) constant(n int64) *term {
	t := ts.constants[n]
	if t == nil {
		t = ts.distinct(shape{kind: constantTerm, n: n})
		ts.constants[n] = t
	}
	return t
}

func (ts *terms) symbol() *term { return ts.distinct(shape{kind: symbolTerm}) }

// opaque is a value of which only the operands are known. The salt tells one
// function of them from another.
func (ts *terms) opaque(salt int64, operands ...*term) *term {
	t := ts.zero
	for _, operand := range operands {
		t = ts.intern(shape{kind: opaqueTerm, n: salt, a: t, b: operand})
	}
	if len(operands) == 0 {
		return ts.symbol()
	}
	return t
}

func (ts *terms) not(t *term) *term {
	switch {
	case t.isConstant():
		return ts.constant(truth(t.n == 0))
	case t.kind == notTerm:
		return t.a // Only conditions are negated, so any true value will do.
	}
	return ts.intern(shape{kind: notTerm, a: t})
}

func opposite(a, b *term) bool { return a.kind == notTerm && a.a == b || b.kind == notTerm && b.a == a }

func (ts *terms) choice(condition, then, otherwise *term) *term {
	if otherwise.kind == choiceTerm && opposite(condition, otherwise.a) {
		otherwise = otherwise.b
	}
	switch {
	case condition.is(0):
		return otherwise
	case condition.isConstant() || then == otherwise:
		return then
	}
	return ts.intern(shape{kind: choiceTerm, a: condition, b: then, c: otherwise})
}

func (ts *terms) and(a, b *term) *term {
	if a.is(1) {
		return b
	}
	return ts.choice(a, b, ts.zero)
}

func (ts *terms) or(a, b *term) *term {
	if a.is(0) {
		return b
	}
	return ts.choice(a, ts.one, b)
}

func (ts *terms) add(a, b *term) *term      { return ts.binary(frontend.Add, a, b, false) }
func (ts *terms) multiply(a, b *term) *term { return ts.binary(frontend.Multiply, a, b, false) }

func (ts *terms) binary(op frontend.Operator, a, b *term, unsigned bool) *term {
	s := shape{kind: binaryTerm, operator: op, a: a, b: b, unsigned: unsigned && isComparison(op)}
	switch {
	case op == frontend.Multiply && (a.sizeOf == 0 || b.sizeOf == 0):
		s.sizeOf = a.sizeOf + b.sizeOf
	case (op == frontend.Add || op == frontend.Subtract) && a.sizeOf == b.sizeOf:
		s.sizeOf = a.sizeOf
	}
	switch {
	case a.isConstant() && b.isConstant():
		if n, ok := compute(op, a.n, b.n, unsigned); ok {
			return ts.intern(shape{kind: constantTerm, n: n, sizeOf: s.sizeOf})
		}
	case op == frontend.Add && a.is(0), op == frontend.Multiply && a.is(1):
		return b
	case op == frontend.Add && b.is(0), op == frontend.Multiply && b.is(1):
		return a
	case isComparison(op) && b.isConstant() && a.isCounterAbove(b.n):
		return ts.constant(truth(compare(op, a.a.n, b.n)))
	case op == frontend.NotEqual:
		return ts.not(ts.binary(frontend.Equal, a, b, false))
	case isComparison(op) && (a.isData() || b.isData()):
		// No sample would hit the one value that the data is compared with.
		return ts.binary(frontend.BitAnd, ts.opaque(int64(op), a, b), ts.one, false)
	}
	return ts.intern(s)
}

// isCounterAbove holds for a loop's counter in a later round, once it has passed a number.
func (t *term) isCounterAbove(n int64) bool {
	return t.kind == binaryTerm && t.operator == frontend.Add && t.a.isConstant() && t.a.n > n && n >= 0 && t.b.kind == roundTerm
}

// isData reports whether a value differs between work-items in no known pattern.
func (t *term) isData() bool {
	return t.uniformity != workGroupUniform && (t.kind == opaqueTerm || t.kind == contentsTerm)
}

func isComparison(op frontend.Operator) bool { return op >= frontend.Less && op <= frontend.NotEqual }

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// compute applies an operator, unless the result is undefined.
func compute(op frontend.Operator, a, b int64, unsigned bool) (int64, bool) {
	if isComparison(op) {
		if unsigned {
			const sign = -1 << 63
			a, b = a^sign, b^sign
		}
		return truth(compare(op, a, b)), true
	}
	switch op {
	case frontend.Add:
		return a + b, true
	case frontend.Subtract:
		return a - b, true
	case frontend.Multiply:
		return a * b, true
	case frontend.Divide, frontend.Remainder:
		if b == 0 || unsigned && (a < 0 || b < 0) {
			return 0, false
		}
		if op == frontend.Divide {
			return a / b, true
		}
		return a % b, true
	case frontend.ShiftLeft:
		return a << (b & 63), true
	case frontend.ShiftRight:
		return a >> (b & 63), true
	case frontend.BitAnd:
		return a & b, true
	case frontend.BitOr:
		return a | b, true
	case frontend.BitXor:
		return a ^ b, true
	}
	return 0, false
}

func compare[T int64 | float64](op frontend.Operator, a, b T) bool {
	switch op {
	case frontend.Less:
		return a < b
	case frontend.Greater:
		return a > b
	case frontend.LessOrEqual:
		return a <= b
	case frontend.GreaterOrEqual:
		return a >= b
	case frontend.Equal:
		return a == b
	}
	return a != b
}

// A search looks for a term under others, and meets each only once.
type search struct {
	wanted func(*term) bool
	// opaque holds for a term whose operands are not searched.
	opaque func(*term) bool
	found  map[*term]*term
}

// under returns the first wanted term under t, or t itself, or nil.
func (s *search) under(t *term) *term {
	if t == nil {
		return nil
	} else if t.search == s {
		return s.found[t]
	}
	t.search = s
	var found *term
	if s.wanted(t) {
		found = t
	} else if !s.opaque(t) {
		for _, operand := range t.operands() {
			if found = s.under(operand); found != nil {
				break
			}
		}
	}
	if found != nil {
		s.found[t] = found
	}
	return found
}

func newSearch(wanted, opaque func(*term) bool) *search {
	return &search{wanted: wanted, opaque: opaque, found: map[*term]*term{}}
}
