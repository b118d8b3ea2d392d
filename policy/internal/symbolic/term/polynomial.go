package term

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// Beyond these sizes a sum or a product counts as one factor, so that an operation takes constant time.
const (
	maxMonomials = 24
	maxDegree    = 4
)

type monomial struct {
	term        *Term
	coefficient int64
}

// A polynomial's monomials are sorted by ID.
type polynomial struct {
	constant  int64
	monomials []monomial
}

// room is for the monomials of a polynomial that does not outlive its function. Most have few.
type room [8]monomial

func polynomialOf(t *Term) polynomial { return polynomialIn(nil, t) }

// polynomialIn puts the monomials in a slice, as append does.
func polynomialIn(monomials []monomial, t *Term) polynomial {
	switch t = t.Plain(); {
	case t.Op == Constant:
		return polynomial{constant: t.Value}
	case t.Op != Sum || len(t.Args) > maxMonomials && !t.isPointer:
		return polynomial{monomials: append(monomials, monomial{t, 1})}
	}
	for i, arg := range t.Args {
		monomials = append(monomials, monomial{arg, t.Coefficients[i]})
	}
	return polynomial{t.Value, monomials}
}

// plus is p + scale*q.
func (p polynomial) plus(q polynomial, scale int64) polynomial {
	return p.plusIn(make([]monomial, 0, len(p.monomials)+len(q.monomials)), q, scale)
}

func (p polynomial) plusIn(monomials []monomial, q polynomial, scale int64) polynomial {
	for left, right := p.monomials, q.monomials; len(left)+len(right) > 0; {
		var next monomial
		switch {
		case len(right) == 0 || len(left) > 0 && left[0].term.ID < right[0].term.ID:
			next, left = left[0], left[1:]
		case len(left) == 0 || right[0].term.ID < left[0].term.ID:
			next, right = monomial{right[0].term, scale * right[0].coefficient}, right[1:]
		default:
			next, left, right = monomial{left[0].term, left[0].coefficient + scale*right[0].coefficient}, left[1:], right[1:]
		}
		if next.coefficient != 0 {
			monomials = append(monomials, next)
		}
	}
	return polynomial{p.constant + scale*q.constant, monomials}
}

// partition gives the monomials that pass a test, and the others with the constant.
func (p polynomial) partition(test func(monomial) bool) (passed, rest polynomial) {
	rest.constant = p.constant
	for _, m := range p.monomials {
		if test(m) {
			passed.monomials = append(passed.monomials, m)
		} else {
			rest.monomials = append(rest.monomials, m)
		}
	}
	return passed, rest
}

// An interval is all 64-bit values once an operation on it overflows.
type interval struct{ min, max int64 }

var anyValue = interval{math.MinInt64, math.MaxInt64}

func (t *Term) interval() interval { return interval{t.Min, t.Max} }

func (i interval) within(least, greatest int64) bool { return least <= i.min && i.max <= greatest }

func (i interval) plus(j interval) interval {
	sum := interval{i.min + j.min, i.max + j.max}
	if sum.min < i.min != (j.min < 0) || sum.max < i.max != (j.max < 0) {
		return anyValue
	}
	return sum
}

func (i interval) times(j interval) interval {
	if magnitude(i)+magnitude(j) > 62 {
		if j == (interval{1, 1}) {
			return i
		}
		return anyValue
	}
	a, b, c, d := i.min*j.min, i.min*j.max, i.max*j.min, i.max*j.max
	return interval{min(a, b, c, d), max(a, b, c, d)}
}

// magnitude is how many bits the values of an interval need, without a sign.
func magnitude(i interval) int {
	return bits.Len64(max(uint64(max(i.min, -i.min)), uint64(max(i.max, -i.max))))
}

func (p polynomial) interval() interval {
	sum := interval{p.constant, p.constant}
	for _, m := range p.monomials {
		part := m.term.interval().times(interval{m.coefficient, m.coefficient})
		if sum = sum.plus(part); part == anyValue || sum == anyValue {
			return anyValue
		}
	}
	return sum
}

func (b *Builder) sum(p polynomial) *Term {
	switch {
	case len(p.monomials) == 0:
		return b.Int(p.constant)
	case len(p.monomials) == 1 && p.constant == 0 && p.monomials[0].coefficient == 1:
		return p.monomials[0].term
	}
	bounds := p.interval()
	args, coefficients := make([]*Term, 0, len(room{})), make([]int64, 0, len(room{}))
	for _, m := range p.monomials {
		args, coefficients = append(args, m.term), append(coefficients, m.coefficient)
	}
	s := shape{Op: Sum, Value: p.constant, Min: bounds.min, Max: bounds.max, Args: args, Coefficients: coefficients}
	if s.isPointer = p.baseIndex() >= 0; s.isPointer && bounds.min == bounds.max {
		s.Max++ // An address is no constant: it must keep its object.
	}
	return b.intern(s)
}

// baseIndex finds the one pointer among the monomials, or is -1.
func (p polynomial) baseIndex() int {
	i := slices.IndexFunc(p.monomials, func(m monomial) bool { return m.term.isPointer })
	if i < 0 || p.monomials[i].coefficient != 1 || slices.ContainsFunc(p.monomials[i+1:], func(m monomial) bool { return m.term.isPointer }) {
		return -1
	}
	return i
}

// Split takes a pointer apart into what points to an object, and an offset in bytes.
func (b *Builder) Split(pointer *Term) (base, offset *Term) {
	if pointer.Op != Sum || !pointer.isPointer {
		return pointer, b.Zero
	}
	p := polynomialIn(new(room)[:0], pointer)
	i := p.baseIndex()
	base = p.monomials[i].term
	p.monomials = slices.Delete(p.monomials, i, i+1)
	return base, b.sum(p)
}

// ConstantPart is the constant of a sum.
func (t *Term) ConstantPart() int64 {
	if t = t.Plain(); t.Op == Sum || t.Op == Constant {
		return t.Value
	}
	return 0
}

// Add is x + y.
func (b *Builder) Add(x, y *Term) *Term {
	if y.Is(0) {
		return x.Plain()
	}
	return b.combine(x, y, 1)
}

// combine is x + scale*y.
func (b *Builder) combine(x, y *Term, scale int64) *Term {
	return b.sum(polynomialIn(new(room)[:0], x).plusIn(new(room)[:0], polynomialIn(new(room)[:0], y), scale))
}

// Subtract is x - y.
func (b *Builder) Subtract(x, y *Term) *Term { return b.combine(x, y, -1) }

// Plus adds a constant.
func (b *Builder) Plus(x *Term, constant int64) *Term {
	if constant == 0 {
		return x.Plain()
	}
	p := polynomialIn(new(room)[:0], x)
	p.constant += constant
	return b.sum(p)
}

// Times multiplies by a constant.
func (b *Builder) Times(x *Term, constant int64) *Term {
	return b.combine(b.Zero, x, constant)
}

// Multiply is x * y.
func (b *Builder) Multiply(x, y *Term) *Term {
	p, q := polynomialOf(x), polynomialOf(y)
	if len(p.monomials)*len(q.monomials) > maxMonomials/2 {
		return b.product(x.Plain(), y.Plain())
	}
	result := polynomial{}.plus(p, q.constant).plus(polynomial{monomials: q.monomials}, p.constant)
	for _, m := range p.monomials {
		for _, n := range q.monomials {
			result = result.plus(polynomialOf(b.product(m.term, n.term)), m.coefficient*n.coefficient)
		}
	}
	return b.sum(result)
}

func factorsOf(t *Term) []*Term {
	if t.Op == Product && len(t.Args) < maxDegree {
		return t.Args
	}
	return []*Term{t}
}

func (b *Builder) product(x, y *Term) *Term {
	return b.productOf(slices.Concat(factorsOf(x), factorsOf(y)))
}

func (b *Builder) productOf(factors []*Term) *Term {
	if len(factors) == 0 {
		return b.One
	} else if len(factors) == 1 {
		return factors[0]
	}
	slices.SortFunc(factors, func(x, y *Term) int { return cmp.Compare(x.ID, y.ID) })
	bounds := factors[0].interval()
	for _, f := range factors[1:] {
		bounds = bounds.times(f.interval())
	}
	return b.intern(shape{Op: Product, Args: factors, Min: bounds.min, Max: bounds.max})
}

// exactQuotient divides by a single monomial or a constant, or gives nil if something is left over.
func (b *Builder) exactQuotient(x, divisor *Term) *Term {
	d, p := polynomialOf(divisor), polynomialOf(x)
	var factors []*Term
	switch scale := d.constant; {
	case x == divisor:
		return b.One
	case len(d.monomials) == 1 && scale == 0 && p.constant == 0:
		factors, d.constant = factorsOf(d.monomials[0].term), d.monomials[0].coefficient
	case len(d.monomials) > 0 || scale == 0 || p.constant%scale != 0:
		return nil
	}
	quotient := polynomial{constant: p.constant / d.constant}
	for _, m := range p.monomials {
		if m.coefficient%d.constant != 0 {
			return nil
		}
		rest := slices.Clone(factorsOf(m.term))
		for _, f := range factors {
			i := slices.Index(rest, f)
			if i < 0 {
				return nil
			}
			rest = slices.Delete(rest, i, i+1)
		}
		quotient = quotient.plus(polynomialOf(b.productOf(rest)), m.coefficient/d.constant)
	}
	return b.sum(quotient)
}
