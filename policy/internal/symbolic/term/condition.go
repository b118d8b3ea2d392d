package term

func (t *Term) isCondition() bool { return t.interval().within(0, 1) }

// Not is 1 for zero, and otherwise 0.
func (b *Builder) Not(x *Term) *Term {
	x = x.Plain()
	base, _ := b.Split(x)
	switch {
	case x.Min > 0 || x.Max < 0 || base.Op == Base:
		return b.Zero
	case x.Op == Constant:
		return b.One
	case x.Op == IsZero && x.Args[0].isCondition():
		return x.Args[0]
	case x.Op == Choice && (x.Args[1].IsConstant() || x.Args[1].Op == Base) && (x.Args[2].IsConstant() || x.Args[2].Op == Base):
		return b.Choice(x.Args[0], b.Not(x.Args[1]), b.Not(x.Args[2]))
	case x.Op == Sum && x.Coefficients[0] < 0 && x.Coefficients[0] != -x.Coefficients[0]:
		return b.Not(b.Times(x, -1))
	case x.Op == Sum && len(x.Args) == 1 && x.Args[0].Op == Choice && x.Args[0].Args[1].IsConstant() && x.Args[0].Args[2].IsConstant():
		arm := func(i int) *Term { return b.Bool(x.Value+x.Coefficients[0]*x.Args[0].Args[i].Min == 0) }
		return b.Choice(x.Args[0].Args[0], arm(1), arm(2))
	}
	return b.intern(shape{Op: IsZero, Args: []*Term{x}, Max: 1})
}

// IsTrue is 0 for zero, and otherwise 1.
func (b *Builder) IsTrue(x *Term) *Term {
	if x.isCondition() {
		return x.Plain()
	}
	return b.Not(b.Not(x))
}

// Tested undoes IsTrue.
func (t *Term) Tested() *Term {
	if t.Op == IsZero && t.Args[0].Op == IsZero {
		return t.Args[0].Args[0]
	}
	return t
}

// Equal is x == y.
func (b *Builder) Equal(x, y *Term) *Term {
	if x.Max < y.Min || y.Max < x.Min {
		return b.Zero
	}
	return b.Not(b.Subtract(x, y))
}

// Less is x < y.
func (b *Builder) Less(x, y *Term, unsigned bool) *Term {
	switch x, y = x.Plain(), y.Plain(); {
	case x.below == y:
		return b.One
	case x == y || y.below == x || unsigned && y.Is(0):
		return b.Zero
	case unsigned && x.Is(0):
		return b.IsTrue(y)
	case unsigned && (x.Min < 0 || y.Min < 0):
		return b.comparison(LessUnsigned, x, y)
	case x.Max < y.Min || x.Min >= y.Max:
		return b.Bool(x.Max < y.Min)
	}
	if difference := polynomialOf(x).plus(polynomialOf(y), -1).interval(); difference.max < 0 || difference.min >= 0 {
		return b.Bool(difference.max < 0)
	}
	return b.comparison(Less, x, y)
}

// comparison sees that an id which is compared with a multiple of 32, say, counts only in
// steps of 32. That shows most guards to be the same in a whole group or sub-group.
func (b *Builder) comparison(op Op, x, y *Term) *Term {
	if x.Op == Constant && y.Op == Constant {
		return b.Int(Fold(op, x.Value, y.Value))
	}
	s := shape{Op: op, Args: []*Term{x, y}, Max: 1}
	own, shared := polynomialOf(x).plus(polynomialOf(y), -1).partition(func(m monomial) bool { return m.term.Has(OnItem) })
	if len(own.monomials) == 0 || x.unsettled || y.unsettled || op == LessUnsigned && (x.Has(OnItem) && x.Min < 0 || y.Has(OnItem) && y.Min < 0) {
		return b.intern(s)
	}
	if own.monomials[0].coefficient < 0 { // The negation, y - x - 1 < 0, depends on the same.
		own, shared = polynomial{}.plus(own, -1), polynomial{constant: -1}.plus(shared, -1)
	}
	step := shared.constant | LargestGroup
	for _, m := range shared.monomials {
		step |= m.coefficient
	}
	if varying := b.sum(own); step&1 == 0 && varying.Min >= 0 {
		return b.internWith(&s, b.Divide(varying, b.Int(step&-step), false))
	}
	return b.intern(s)
}

// Opposes reports whether one condition is the negation of another.
func Opposes(x, y *Term) bool {
	return x.Op == IsZero && x.Args[0] == y || y.Op == IsZero && y.Args[0] == x
}

// And takes conditions.
func (b *Builder) And(x, y *Term) *Term {
	switch x, y = ordered(x, y); {
	case y.Is(1) && x.Op != Constant || x == y:
		return x
	case y.Is(0) || Opposes(x, y):
		return b.Zero
	case y.Op == And && (y.Args[0] == x || y.Args[1] == x):
		return y
	}
	return b.binary(And, x, y, interval{0, 1})
}

// Or takes conditions.
func (b *Builder) Or(x, y *Term) *Term { return b.Not(b.And(b.Not(x), b.Not(y))) }

// Choice is condition ? x : y, for scalars. An undefined arm is taken not to be chosen.
func (b *Builder) Choice(condition, x, y *Term) *Term {
	if x.Op == Choice && x.Args[0] == condition {
		x = x.Args[1]
	}
	if y.Op == Choice && y.Args[0] == condition {
		y = y.Args[2]
	}
	switch {
	case condition.Is(1) || x == y || y == b.Undefined && !condition.Is(0):
		return x
	case condition.Is(0) || x == b.Undefined:
		return y
	case condition.Op == IsZero && condition.Args[0].isCondition():
		return b.Choice(condition.Args[0], y, x)
	case x.isCondition() && y.isCondition() && (x.IsConstant() || y.IsConstant()):
		return b.conditionChoice(condition, x, y)
	}
	if x.isPointer && y.isPointer {
		if base, left := b.Split(x); left != b.Zero || y.Op == Sum {
			if other, right := b.Split(y); other == base {
				return b.Add(base, b.Choice(condition, left, right))
			}
		}
	}
	s := shape{Op: Choice, Args: []*Term{condition, x, y}, Min: min(x.Min, y.Min), Max: max(x.Max, y.Max), isPointer: x.isPointer || y.isPointer}
	// A minimum or a maximum is bounded by both of its operands.
	if condition.Op == Less && condition.Args[0] == x && condition.Args[1] == y {
		s.Max = min(x.Max, y.Max)
	} else if condition.Op == Less && condition.Args[0] == y && condition.Args[1] == x {
		s.Min = max(x.Min, y.Min)
	}
	return b.intern(s)
}

func (b *Builder) conditionChoice(condition, x, y *Term) *Term {
	if !y.IsConstant() {
		condition, x, y = b.Not(condition), y, x
	}
	if y.Is(0) {
		return b.And(condition, x)
	}
	return b.Or(b.Not(condition), x)
}

// Minimum is the lesser of two integers.
func (b *Builder) Minimum(x, y *Term, unsigned bool) *Term {
	return b.Choice(b.Less(x, y, unsigned), x.Plain(), y.Plain())
}

// Maximum is the greater of two integers.
func (b *Builder) Maximum(x, y *Term, unsigned bool) *Term {
	return b.Choice(b.Less(x, y, unsigned), y.Plain(), x.Plain())
}
