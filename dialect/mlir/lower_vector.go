package mlir

import (
	"slices"
	"strconv"

	"github.com/syclcheck/syclcheck/frontend"
)

// swizzle is some lanes of a vector in memory, such as v.zy.
type swizzle struct {
	vector frontend.TypeID
	lanes  []int
}

// constantLanes gives the positions that some nodes name, or nil if one may vary.
func constantLanes(nodes []*frontend.Node) (lanes []int) {
	for _, n := range nodes {
		if n.Kind != frontend.ConstantNode {
			return nil
		}
		lanes = append(lanes, int(int32(n.Int)))
	}
	return lanes
}

// pickLanes lowers an access to the named lanes of a vector. Of an object, it is an object.
func (l *lowering) pickLanes(n *frontend.Node) operand {
	source, lanes := n.Args[0], constantLanes(n.Args[1:])
	if !source.Has(frontend.Object) {
		return operand{value: l.gather(l.valueOf(source), lanes, n.Type)}
	}
	o := l.objectOf(source)
	picked := &swizzle{source.Type, lanes}
	if outer := o.swizzle; outer != nil {
		picked.vector = outer.vector
		for i, lane := range lanes {
			lanes[i] = outer.lanes[min(lane, len(outer.lanes)-1)]
		}
	}
	if o.swizzle = picked; l.unit.Type(n.Type).Kind != frontend.Vector {
		o = l.element(o, l.integerConstant(64, int64(lanes[0])), n.Type)
	}
	if !n.Has(frontend.Object) {
		return operand{value: l.load(o, n.Type)}
	}
	return o
}

// gather gives some lanes of a vector as a value of a type, which is a number if there is one.
func (l *lowering) gather(vector *value, lanes []int, typ frontend.TypeID) *value {
	if l.unit.Type(typ).Kind == frontend.Vector {
		return l.shuffle(vector, vector, lanes, typ)
	}
	return l.extract(vector, lanes[0], typ)
}

func (l *lowering) loadLanes(o operand, typ frontend.TypeID) *value {
	s := o.swizzle
	o.swizzle = nil
	return l.gather(l.load(o, s.vector), s.lanes, typ)
}

func (l *lowering) storeLanes(o operand, v *value) {
	s, t := o.swizzle, l.unit.Type(o.swizzle.vector)
	o.swizzle = nil
	whole := l.load(o, s.vector)
	for i, lane := range s.lanes {
		if lane < t.Count {
			whole = l.insert(whole, l.extract(v, i, t.Elem), lane)
		}
	}
	l.store(o, s.vector, whole)
}

// chooseLanes lowers ?: on a vector. OpenCL tests the top bit of each lane, and GCC every bit.
func (l *lowering) chooseLanes(n *frontend.Node) operand {
	typ, mask := n.Args[0].Type, l.valueOf(n.Args[0])
	if l.unit.Type(typ).OpenCL {
		mask = l.arith("shrui", mask, l.constant(mask.typ, strconv.Itoa(mask.typ.laneBits()-1)))
	}
	return operand{value: l.pick(l.isTrue(mask, typ), l.valueOf(n.Args[1]), l.valueOf(n.Args[2]))}
}

// shuffle picks lanes from two vectors, as if they were one.
func (l *lowering) shuffle(first, second *value, lanes []int, typ frontend.TypeID) *value {
	return l.pure(l.register(typ), "llvm.shufflevector %s, %s [%s] : %s", first, second, join(lanes, strconv.Itoa), first.typ)
}

func (l *lowering) splat(v *value, typ frontend.TypeID) *value {
	one := l.insert(l.zero(typ), v, 0)
	return l.shuffle(one, one, slices.Repeat([]int{0}, l.unit.Type(typ).Count), typ)
}

func (l *lowering) insert(vector, lane *value, index int) *value {
	return l.pure(vector.typ, "llvm.insertelement %s, %s[%s : i32] : %s", lane, vector, l.integerConstant(32, int64(index)), vector.typ)
}

func (l *lowering) extract(vector *value, index int, lane frontend.TypeID) *value {
	return l.pure(l.register(lane), "llvm.extractelement %s[%s : i32] : %s", vector, l.integerConstant(32, int64(index)), vector.typ)
}

func (l *lowering) vectorBuiltin(name string, n *frontend.Node) (*value, bool) {
	if name != "shufflevector" || len(n.Args) < 3 || constantLanes(n.Args[2:]) == nil {
		return nil, false
	}
	// Clang writes no load for these operands.
	vector := func(arg *frontend.Node) *value {
		if arg.Has(frontend.Object) {
			return l.load(l.objectOf(arg), arg.Type)
		}
		return l.valueOf(arg)
	}
	return l.shuffle(vector(n.Args[0]), vector(n.Args[1]), constantLanes(n.Args[2:]), n.Type), true
}
