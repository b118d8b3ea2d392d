package term

import "math"

// Axes is the most dimensions that a launch can have. Axis 0 is the one that changes
// fastest, which is SYCL's last dimension.
const Axes = 3

// LargestGroup is the most work-items that any device allows in a work-group.
const LargestGroup = 8192

// Grid is the index space of one launch, as one of its work-items sees it.
type Grid struct {
	Dimensions                 int
	Global, Local, Groups      [Axes]*Term
	GlobalID, LocalID, GroupID [Axes]*Term
	// GroupSize is the product of Local, and LinearID a work-item's position among those.
	GroupSize, LinearID *Term
	// Sub-groups are runs of SubGroupSize work-items by LinearID.
	SubGroupSize     int64
	Lane, SubGroupID *Term
	// Valid are the conditions on which SYCL accepts the ranges, and the launch has a work-item.
	Valid []*Term
}

// NewGrid takes the ranges along each axis. As DPC++ does by default, it takes ids to fit an int.
func (b *Builder) NewGrid(dimensions int, global, local [Axes]*Term, subGroupSize int64) *Grid {
	g := &Grid{Dimensions: dimensions, SubGroupSize: subGroupSize, GroupSize: b.One, LinearID: b.Zero}
	variable := func(op Op, axis int, end *Term, limit int64, depends Dependence) *Term {
		if limit = min(limit, end.Max); limit <= 1 {
			return b.Zero
		}
		return b.distinct(&Term{Op: op, Value: int64(axis), Max: limit - 1, Depends: depends, Device: true, below: end})
	}
	between := func(t *Term, greatest int64) {
		if !t.IsConstant() || t.Min < 1 {
			g.Valid = append(g.Valid, b.Less(b.Zero, t, false), b.Less(t, b.Int(greatest+1), false))
		}
	}
	for axis := range Axes {
		g.Global[axis], g.Local[axis] = global[axis].Plain(), local[axis].Plain()
		g.Groups[axis] = b.Divide(g.Global[axis], g.Local[axis], false)
		between(g.Global[axis], math.MaxInt32)
		between(g.Local[axis], LargestGroup)
		g.Valid = append(g.Valid, b.Not(b.Remainder(g.Global[axis], g.Local[axis], false)))

		g.LocalID[axis] = variable(LocalID, axis, g.Local[axis], LargestGroup, b.dependenceOfAxis(g, axis))
		g.GroupID[axis] = variable(GroupID, axis, g.Groups[axis], math.MaxInt32/max(g.Local[axis].Min, 1), OnGroup)
		g.GlobalID[axis] = b.Add(b.Multiply(g.GroupID[axis], g.Local[axis]), g.LocalID[axis])
		bound(g.GlobalID[axis], g.Global[axis], math.MaxInt32)
		g.LinearID = b.Add(g.LinearID, b.Multiply(g.LocalID[axis], g.GroupSize))
		g.GroupSize = b.Multiply(g.GroupSize, g.Local[axis])
	}
	between(g.GroupSize, LargestGroup)
	bound(g.LinearID, g.GroupSize, LargestGroup)
	g.Lane, g.SubGroupID = b.Remainder(g.LinearID, b.Int(subGroupSize), false), b.Divide(g.LinearID, b.Int(subGroupSize), false)
	declare(g.Lane, OnLane)
	for size := subGroupSize; size < g.LinearID.Max; size *= 2 {
		declare(b.Divide(g.LinearID, b.Int(size), false), OnSubGroup)
		// Rows that are whole sub-groups have the same property as the linear id.
		if row, constant := g.Local[0].Constant(); constant && row%subGroupSize == 0 {
			declare(b.Divide(g.LocalID[0], b.Int(size), false), OnSubGroup)
		}
	}
	declare(g.SubGroupID, OnSubGroup)
	return g
}

// dependenceOfAxis needs the GroupSize of the faster axes.
func (b *Builder) dependenceOfAxis(g *Grid, axis int) Dependence {
	if stride, constant := g.GroupSize.Constant(); constant && stride%g.SubGroupSize == 0 {
		return OnSubGroup
	} else if span, constant := b.Multiply(g.GroupSize, g.Local[axis]).Constant(); constant && span > 0 && g.SubGroupSize%span == 0 {
		return OnLane
	}
	return OnItem
}

// bound says that a sum of ids is not negative, and is less than a term and a limit.
func bound(t, end *Term, limit int64) {
	if t.Op == Sum && t.Device {
		t.Min, t.Max, t.below = 0, min(t.Max, limit-1, max(end.Max-1, 1)), end
	}
}

func declare(t *Term, d Dependence) {
	if t.Device && t.Op != LocalID {
		t.Depends, t.declared = d, true
	}
}

// Combination is how a group function combines the values of its work-items.
type Combination uint8

// The combinations. Those up to Unmodelled give all work-items the same result.
const (
	Total Combination = iota
	Least
	Greatest
	Unmodelled
	// Select gives each work-item the operand of the one with the lane or linear id in Args[1].
	Select
	InclusiveTotal
	ExclusiveTotal
	// Butterfly is a commutative operation over the lanes that differ only in the bits of Mask.
	Butterfly
)

// GroupFunction is the Value of an Across term.
type GroupFunction struct {
	Combination Combination
	SubGroup    bool
	// Mask is also set for a Select of the lane that differs in just those bits.
	Mask uint8
}

// GroupFunction decodes the Value of an Across term.
func (t *Term) GroupFunction() GroupFunction {
	return GroupFunction{Combination(t.Value), t.Value>>8&1 != 0, uint8(t.Value >> 16)}
}

// Across applies a group function. Only a Select uses the lane.
func (b *Builder) Across(f GroupFunction, t Type, operand, lane *Term) *Term {
	s := typed(Across, t, int64(f.Combination)|Truth(f.SubGroup)<<8|int64(f.Mask)<<16, operand.Plain(), lane.Plain())
	if s.Device = true; f.Combination == Select || f.Combination == Least || f.Combination == Greatest {
		if !operand.Device {
			return operand
		}
		s.Min, s.Max = operand.Min, operand.Max
	}
	return b.intern(s)
}

func (f GroupFunction) dependence(t *Term) Dependence {
	within, d := OnItem, t.Args[0].Depends
	if f.SubGroup {
		within = OnLane
	}
	switch f.Combination {
	case Select:
		if d&within == 0 {
			return d
		}
		return d&^within | t.Args[1].Depends
	case InclusiveTotal, ExclusiveTotal:
		return d | within
	case Butterfly:
		return d&^within | t.Args[1].Depends | Inexact
	case Unmodelled:
		return d&^within | Inexact
	}
	return d &^ within
}

// Exchanged is the result of a commutative operation on a value and the same value from the
// lane that differs in some bits, which both lanes agree on. It is nil for other operands.
func (b *Builder) Exchanged(g *Grid, x, y *Term) *Term {
	if x.Op == Across && x.Args[0].Tested() == y.Tested() {
		x, y = y, x
	}
	if x = x.Tested(); y.Op != Across || y.Args[0].Tested() != x || y.GroupFunction().Combination != Select || y.GroupFunction().Mask == 0 {
		return nil
	}
	f := GroupFunction{Butterfly, true, y.GroupFunction().Mask}
	if x.Op == Across && x.GroupFunction().Combination == Butterfly {
		f.Mask, x = f.Mask|x.GroupFunction().Mask, x.Args[0]
	}
	return b.Across(f, y.Type, x, b.BitAnd(g.Lane, b.Int((g.SubGroupSize-1)&^int64(f.Mask))))
}

// Terms lists the places of all of a grid's.
func (g *Grid) Terms() []**Term {
	places := []**Term{&g.GroupSize, &g.LinearID, &g.Lane, &g.SubGroupID}
	for _, terms := range [][]*Term{g.Global[:], g.Local[:], g.Groups[:], g.GlobalID[:], g.LocalID[:], g.GroupID[:], g.Valid} {
		for i := range terms {
			places = append(places, &terms[i])
		}
	}
	return places
}
