package extract

import (
	"slices"
	"strconv"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// notePromotion records the double literals that drag a float operand up to
// double. A template's literal is noted once for each instantiation.
func (b *body) notePromotion(op libclang.BinaryOp, left, right *node) {
	if !isPromoting(op) || !b.fn.Place.User || b.dead || right.typ().Kind != libclang.DoubleType {
		return
	}
	for _, pair := range [][2]*node{{left, right}, {right, left}} {
		for _, literal := range doubleLiterals(pair[0]) {
			if other := pair[1]; !b.isConstant(other) && wouldBeFloat(other) {
				b.addPromotion(literal)
			}
		}
	}
}

func isPromoting(op libclang.BinaryOp) bool {
	return op >= libclang.OpMul && op <= libclang.OpNE || op >= libclang.OpMulAssign && op <= libclang.OpSubAssign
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
func wouldBeFloat(n *node) bool {
	n = n.bare()
	if n.typ().Kind != libclang.DoubleType {
		return n.typ().Kind == libclang.FloatType
	}
	if n.Kind != libclang.BinaryOperator && n.Kind != libclang.UnaryOperator {
		return false
	}
	someFloat := false
	for _, o := range n.operands() {
		if wouldBeFloat(o) {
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

// servesOtherTypes reports whether some instantiation, even one for the host or
// in a precompiled header, uses the literal with something that is not a float.
func (b *body) servesOtherTypes(literal *node) bool {
	var inTemplate, inGenericLambda bool
	for c := b.cursor; c.Kind.IsFunction() || c.Kind.IsRecord(); c = c.Parent() {
		if c.Kind.IsFunction() && c.Template().Valid() {
			inTemplate = true
			inGenericLambda = inGenericLambda || c.Kind == libclang.Method && len(c.TemplateArgs()) > 0 && b.class(c.Parent().Type()).closure
		}
	}
	if !inTemplate {
		return false
	}
	// Finding every generic lambda's instantiations is costly, and seldom needed.
	if b.needDouble[inGenericLambda] == nil {
		b.needDouble[inGenericLambda] = b.literalsNeedingDouble(inGenericLambda)
	}
	key := literalKey(b.place(literal.Cursor))
	_, precompiled := slices.BinarySearch(b.opts.Precompiled, key)
	return precompiled || b.needDouble[inGenericLambda][key]
}

func literalKey(place frontend.Place) uint64 { return hashKey("literal " + place.String()) }

// literalsNeedingDouble searches the instantiations of the user's templates.
func (x *extractor) literalsNeedingDouble(allGenericLambdas bool) map[uint64]bool {
	found := map[uint64]bool{}
	functions := slices.Clone(x.top)
	if allGenericLambdas {
		for _, instances := range x.genericCalls() {
			functions = append(functions, instances...)
		}
	}
	for _, function := range functions {
		if !function.Kind.IsFunction() || !function.Template().Valid() || !x.fileOf(function).user {
			continue
		}
		newNode(function).find(func(n *node) bool {
			if n.Kind != libclang.BinaryOperator && n.Kind != libclang.CompoundAssignOperator && n.Kind != libclang.CallExpr {
				return false
			}
			// An overloaded operator has its name between the two.
			operands := n.operands()
			if n.Kind == libclang.CallExpr && len(operands) == 3 {
				operands = []*node{operands[0], operands[2]}
			}
			for i, o := range operands {
				for _, literal := range doubleLiterals(o.bare()) {
					// A generic lambda's pattern is here too, and decides nothing.
					if other := operands[len(operands)-1-i]; !other.typ().Kind.IsDependent() && !wouldBeFloat(other) {
						found[literalKey(x.place(literal.Cursor))] = true
					}
				}
			}
			return false
		})
	}
	return found
}
