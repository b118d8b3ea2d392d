package extract

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// findPromotions records the double literals that drag a float operand up to
// double. A template's literal is noted once for each instantiation.
func (x *extractor) findPromotions(id frontend.FunctionID) {
	f, function := x.unit.Function(id), x.cursors[id]
	if !f.Place.User || f.Body == nil || !function.Valid() {
		return
	}
	// Only the literals that are left in the live code count.
	live := map[frontend.Place]bool{}
	f.Body.Root.Walk(func(n *frontend.Node) bool {
		if n.Kind == frontend.ConstantNode && n.Text != "" {
			live[n.Place] = true
		}
		return n.Kind != frontend.DeadNode
	})
	if len(live) == 0 {
		return
	}
	cxx.Find(function, func(e libclang.Cursor) bool {
		if e.Kind != libclang.BinaryOperator && e.Kind != libclang.CompoundAssignOperator || !isPromoting(e.BinaryOp()) {
			return false
		}
		left, right := e.Sides()
		if right.ExpressionType().Kind != libclang.DoubleType {
			return false
		}
		for _, pair := range [][2]libclang.Cursor{{left, right}, {right, left}} {
			for _, literal := range doubleLiterals(pair[0]) {
				if _, constant := x.Constant(pair[1]); live[x.Place(literal)] && !constant && wouldBeFloat(pair[1]) {
					f.Promotions = append(f.Promotions, x.promotion(function, literal))
				}
			}
		}
		return false
	})
}

func isPromoting(op libclang.BinaryOp) bool {
	return op >= libclang.OpMul && op <= libclang.OpNE || op >= libclang.OpMulAssign && op <= libclang.OpSubAssign
}

// doubleLiterals lists the literal that an operand is, sign and brackets aside.
func doubleLiterals(e libclang.Cursor) []libclang.Cursor {
	for e.Kind == libclang.ParenExpr || e.Kind == libclang.UnaryOperator && e.UnaryOp() >= libclang.OpPlus {
		e = e.Operand()
	}
	if e.Kind == libclang.FloatingLiteral && e.ExpressionType().Kind == libclang.DoubleType {
		return []libclang.Cursor{e}
	}
	return nil
}

// wouldBeFloat reports whether an operand is a float once its own literals are.
func wouldBeFloat(e libclang.Cursor) bool {
	e = cxx.Bare(e)
	if t := e.ExpressionType(); t.Kind != libclang.DoubleType {
		return t.Kind == libclang.FloatType
	}
	if e.Kind != libclang.BinaryOperator && e.Kind != libclang.UnaryOperator {
		return false
	}
	someFloat := false
	for _, o := range cxx.Operands(e) {
		if wouldBeFloat(o) {
			someFloat = true
		} else if len(doubleLiterals(o)) == 0 && !cxx.Bare(o).ExpressionType().Kind.IsInteger() {
			return false
		}
	}
	return someFloat
}

func (x *extractor) promotion(function, literal libclang.Cursor) frontend.Promotion {
	location := literal.Location()
	p := frontend.Promotion{Place: x.Place(literal), Text: x.TokenAt(location, 0), Offset: location.Spelled().Offset}
	p.Fixable = p.Place.User && location.Spelled() == location.Expanded() && fitsFloat(p.Text) && !x.servesOtherTypes(function, literal)
	return p
}

// fitsFloat refuses a literal that a suffix would turn into zero or infinity.
func fitsFloat(text string) bool {
	value, err := strconv.ParseFloat(strings.ReplaceAll(text, "'", ""), 64)
	const smallest, largest = 1.1754943508222875e-38, 3.4028234663852886e38
	return err == nil && (value == 0 || value >= smallest && value <= largest)
}

// servesOtherTypes reports whether some instantiation, even one for the host or
// in a precompiled header, uses the literal with something that is not a float.
func (x *extractor) servesOtherTypes(function, literal libclang.Cursor) bool {
	var inTemplate, inGenericLambda bool
	for c := function; c.Kind.IsFunction() || c.Kind.IsRecord(); c = c.Parent() {
		if c.Kind.IsFunction() && c.Template().Valid() {
			inTemplate = true
			inGenericLambda = inGenericLambda || c.Kind == libclang.Method && len(c.TemplateArgs()) > 0 && x.Class(c.Parent().Type()).Closure
		}
	}
	if !inTemplate {
		return false
	}
	// Finding every generic lambda's instantiations is costly, and seldom needed.
	if x.needDouble[inGenericLambda] == nil {
		x.needDouble[inGenericLambda] = x.literalsNeedingDouble(inGenericLambda)
	}
	key := literalKey(x.Place(literal))
	_, precompiled := slices.BinarySearch(x.opts.Precompiled, key)
	return precompiled || x.needDouble[inGenericLambda][key]
}

func literalKey(place frontend.Place) uint64 { return xxh3.HashString("literal " + place.String()) }

// literalsNeedingDouble searches the instantiations of the user's templates.
func (x *extractor) literalsNeedingDouble(allGenericLambdas bool) map[uint64]bool {
	found := map[uint64]bool{}
	functions := slices.Clone(x.Top)
	if allGenericLambdas {
		for _, instances := range x.genericCalls() {
			functions = append(functions, instances...)
		}
	}
	for _, function := range functions {
		if !function.Kind.IsFunction() || !function.Template().Valid() || !x.FileOf(function).User {
			continue
		}
		cxx.Find(function, func(n libclang.Cursor) bool {
			if n.Kind != libclang.BinaryOperator && n.Kind != libclang.CompoundAssignOperator && n.Kind != libclang.CallExpr {
				return false
			}
			// An overloaded operator has its name between the two.
			operands := cxx.Operands(n)
			if n.Kind == libclang.CallExpr && len(operands) == 3 {
				operands = []libclang.Cursor{operands[0], operands[2]}
			}
			for i, o := range operands {
				for _, literal := range doubleLiterals(cxx.Bare(o)) {
					// A generic lambda's pattern is here too, and decides nothing.
					if other := operands[len(operands)-1-i]; !other.ExpressionType().Kind.IsDependent() && !wouldBeFloat(other) {
						found[literalKey(x.Place(literal))] = true
					}
				}
			}
			return false
		})
	}
	return found
}
