package extract

import (
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// notePromotion records the double literals that drag a float operand up to
// double. A template's literal is noted once for each instantiation.
func (b *body) notePromotion(op libclang.BinaryOp, left, right *node) {
	arithmetic := op >= libclang.OpMul && op <= libclang.OpNE || op >= libclang.OpMulAssign && op <= libclang.OpSubAssign
	if !arithmetic || !b.fn.Place.User || b.dead || right.typ().Kind != libclang.DoubleType {
		return
	}
	for _, pair := range [][2]*node{{left, right}, {right, left}} {
		literals, other := doubleLiterals(pair[0]), pair[1]
		if len(literals) == 0 || b.isConstant(other) {
			continue
		}
		for _, literal := range literals {
			if b.wouldBeFloat(other) {
				b.addPromotion(literal)
			} else {
				b.needDouble[b.place(literal.Cursor)] = true
			}
		}
	}
}

// doubleLiterals lists the literal that an operand is, sign and brackets aside.
func doubleLiterals(n *node) []*node {
	for n.Kind == libclang.ParenExpr || n.Kind == libclang.UnaryOperator && n.UnaryOp() >= libclang.OpPlus {
		n = n.operands()[0]
	}
	if n.Kind == libclang.FloatingLiteral && n.typ().Kind == libclang.DoubleType {
		return []*node{n}
	}
	return nil
}

// wouldBeFloat reports whether an operand is a float once its own literals are.
func (b *body) wouldBeFloat(n *node) bool {
	n = n.bare()
	if n.typ().Kind != libclang.DoubleType {
		return n.typ().Kind == libclang.FloatType
	}
	if n.Kind != libclang.BinaryOperator && n.Kind != libclang.UnaryOperator {
		return false
	}
	someFloat := false
	for _, o := range n.operands() {
		if b.wouldBeFloat(o) {
			someFloat = true
		} else if len(doubleLiterals(o)) == 0 && !o.bare().typ().Kind.IsInteger() {
			return false
		}
	}
	return someFloat
}

func (b *body) addPromotion(literal *node) {
	location := literal.Location()
	p := frontend.Promotion{Place: b.place(literal.Cursor), Text: b.tokenAt(location, 0), Offset: location.Spelled().Offset}
	p.Fixable = p.Place.User && location.Spelled() == location.Expanded() && fitsFloat(p.Text) && !b.servesOtherTypes(literal)
	b.fn.Promotions = append(b.fn.Promotions, p)
}

// fitsFloat refuses a literal that a suffix would turn into zero or infinity.
func fitsFloat(text string) bool {
	value, err := strconv.ParseFloat(strings.ReplaceAll(text, "'", ""), 64)
	const smallest, largest = 1.1754943508222875e-38, 3.4028234663852886e38
	return err == nil && (value == 0 || value >= smallest && value <= largest)
}

// servesOtherTypes reports whether the function is a template that the unit
// also instantiates with a double operand there, even if only for the host.
func (b *body) servesOtherTypes(literal *node) bool {
	at := literal.Location().Spelled()
	outermost := b.cursor
	for c := outermost; c.Kind.IsFunction() || c.Kind.IsRecord(); c = c.Parent() {
		if c.Kind.IsFunction() && c.Template().Valid() {
			outermost = c
		}
	}
	if !outermost.Template().Valid() {
		return false
	}
	home := outermost.Location().Spelled()
	for _, sibling := range b.top {
		if !sibling.Kind.IsFunction() || sibling.Location().Spelled() != home {
			continue
		}
		if newNode(sibling).find(func(n *node) bool { return b.needsDoubleAt(n, at) }) != nil {
			return true
		}
	}
	return false
}

// needsDoubleAt reports whether n combines the literal at a position with
// something that is not a float.
func (b *body) needsDoubleAt(n *node, at libclang.Position) bool {
	if n.Kind != libclang.BinaryOperator && n.Kind != libclang.CompoundAssignOperator || len(n.operands()) != 2 {
		return false
	}
	for i, o := range n.operands() {
		for _, literal := range doubleLiterals(o) {
			if literal.Location().Spelled() == at && !b.wouldBeFloat(n.operands()[1-i]) {
				return true
			}
		}
	}
	return false
}

// settlePromotions withdraws the fixes that another instantiation forbids.
func (x *extractor) settlePromotions() {
	for i := range x.unit.Functions {
		for j := range x.unit.Functions[i].Promotions {
			p := &x.unit.Functions[i].Promotions[j]
			p.Fixable = p.Fixable && !x.needDouble[p.Place]
		}
	}
}
