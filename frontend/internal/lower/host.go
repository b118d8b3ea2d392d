package lower

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// TypesIn gives the ID that another Lowerer has for each of this one's types, or zero.
func (l *Lowerer) TypesIn(other *Lowerer) []frontend.TypeID {
	ids := make([]frontend.TypeID, len(l.unit.Types))
	for key, id := range l.types {
		ids[id] = max(ids[id], other.types[key])
	}
	return ids
}

// sizeFactors mentions each sizeof that is a factor of a constant, even through named
// constants, since that tells a size in bytes from a count.
func (b *builder) sizeFactors(e libclang.Cursor, depth int) (mentions []*node) {
	const maxDepth = 8
	switch e = cxx.Bare(e); {
	case depth > maxDepth:
	case e.Kind == libclang.UnaryExpr:
		if named := sizeofOperand(e); named.Kind != libclang.InvalidType {
			mentions = append(mentions, b.typeNode(named, frontend.InSizeof, "", b.near))
		}
	case e.Kind == libclang.BinaryOperator && e.BinaryOp() == libclang.OpMul:
		left, right := e.Sides()
		mentions = append(b.sizeFactors(left, depth+1), b.sizeFactors(right, depth+1)...)
	case e.Kind == libclang.DeclRefExpr && e.Referenced().IsVariable():
		if value := e.Referenced().Initializer(); value.Valid() {
			mentions = b.sizeFactors(value, depth+1)
		}
	}
	return mentions
}
