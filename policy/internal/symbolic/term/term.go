// Package term has the expressions that symbolic execution computes with.
//
// Every scalar is 64 bits of two's complement. A narrower integer is kept sign- or
// zero-extended, by a Wrap after each operation that may leave its range. A condition is
// 0 or 1, a float is the bits of a float64, and a pointer is its object's Base plus an
// offset. Sums are polynomials in a normal form, and equal terms are one pointer.
//
// Signed arithmetic is taken not to overflow, since that is undefined, and 64-bit sizes
// not to reach 2^63. Nothing else is approximated without saying so: a value that is not
// worked out is an Input, or has Loaded or Inexact among its dependences.
package term

import "math"

// Op is the operation of a term. Brackets give its Args.
type Op uint8

// The operations.
const (
	Constant Op = iota
	// Input is a value that the host gets from outside. Its Args only identify it.
	Input
	// Base is the address of an Object.
	Base
	// LocalID and GroupID are a work-item's coordinates along the axis Value.
	LocalID
	GroupID
	// Load [address, iterations...] is what a kernel finds in memory that work-items share.
	// Value tells the states of that memory apart.
	Load
	// Apply [operands...] is the result of the pure function Value, which is not modelled.
	Apply
	// Opaque [operands...] is equal in work-items that agree on all that it depends on.
	Opaque
	// Undefined is what nothing has initialised.
	Undefined

	// Sum [monomials...] is Value plus each monomial times its coefficient.
	Sum
	Product
	Divide
	DivideUnsigned
	Remainder
	RemainderUnsigned
	// Wrap and WrapSigned [operand] keep the lowest Value bits.
	Wrap
	WrapSigned
	ShiftLeft
	ShiftRight
	ShiftRightUnsigned
	BitAnd
	BitOr
	BitXor
	IsZero
	Less
	LessUnsigned
	And
	// Choice [condition, then, else] has scalars or contents as its arms.
	Choice
	// Compute [operands...] is the Function Value, which only evaluation understands.
	Compute
	// Bytes [operand] is its operand, which has a sizeof of Value bytes as a factor.
	Bytes

	// Iteration counts those of its Loop from 0, and Alive holds until the loop is left.
	Iteration
	Alive
	// Carried [first] is first in iteration 0, and then what Next was in the one before.
	Carried
	// Final [operand] is its operand in the iteration that leaves the operand's Loop.
	Final
	// Across [operand, lane] is the GroupFunction Value.
	Across

	// Record [background] is the contents of memory: its cells, and elsewhere the background.
	Record
	// Slice [contents, offset] is the contents from an offset on.
	Slice
	// Updated [contents, offset, part] has Value bytes replaced, where the offset is no constant.
	Updated
)

// Kind is the sort of a value.
type Kind uint8

// The kinds of values. All but Aggregate are scalars.
const (
	Aggregate Kind = iota
	Signed
	Unsigned
	Bool
	Float
	Pointer
)

// Type is a kind with a size.
type Type struct {
	Kind  Kind
	Bytes int64
}

// The types that need no declaration.
var (
	SizeType    = Type{Unsigned, 8}
	BoolType    = Type{Bool, 1}
	PointerType = Type{Pointer, 8}
)

// Bounds are the least and the greatest value of a scalar type.
func (t Type) Bounds() (least, greatest int64) {
	switch bits := 8 * t.Bytes; {
	case t.Kind == Bool:
		return 0, 1
	case t.Kind == Signed && bits < 64:
		return -1 << (bits - 1), 1<<(bits-1) - 1
	case t.Kind == Unsigned && bits < 64:
		return 0, 1<<bits - 1
	}
	return math.MinInt64, math.MaxInt64
}

// Dependence is a set of what a value may change with.
type Dependence uint8

// The dependences. A term's are complete only after Builder.Settle.
const (
	// OnLane is the position in a sub-group, and OnSubGroup that of the sub-group in its work-group.
	OnLane Dependence = 1 << iota
	OnSubGroup
	OnGroup
	// Loaded is data in the device's memory, which may be anything.
	Loaded
	// Inexact is a value that the code determines, but that was not worked out.
	Inexact
	// OnLoopInput is an Input that each iteration of a host loop gets anew.
	OnLoopInput

	OnItem = OnLane | OnSubGroup
)

// Term is a value or the contents of memory. Only its Builder changes it, but for Name and Object.
type Term struct {
	Op      Op
	Depends Dependence
	// Device is set if the value exists only in a kernel.
	Device bool
	// isPointer is set if the value has an object's address in it.
	isPointer bool
	// unsettled is set if Depends waits for a loop to close, and declared if it is fixed.
	unsettled, declared bool
	ID                  int32
	// Type is set for the operations whose result does not follow from their operands.
	Type     Type
	Value    int64
	Min, Max int64
	Args     []*Term
	// Coefficients are those of a Sum.
	Coefficients []int64
	cells        []Cell
	// Loop is the innermost one whose iteration the value may change with.
	Loop *Loop
	// Next is set for a Carried term once its loop has closed.
	Next *Term
	// coarser, if set, has the same value wherever this has, and shows better what it depends on.
	coarser *Term
	// below is a term that is known to be greater.
	below *Term
	// Name is that of an Input's variable, or of the SYCL function that gave the value.
	Name string
	// Object is what a Base or an unknown pointer points to.
	Object any
}

// Constant gives a term's value, if it has only one.
func (t *Term) Constant() (int64, bool) { return t.Min, t.Min == t.Max && t.Op != Base }

// IsConstant reports whether a term has only one value.
func (t *Term) IsConstant() bool { return t.Min == t.Max && t.Op != Base }

// Is reports whether a term is a given constant.
func (t *Term) Is(value int64) bool { return t.Min == value && t.Max == value }

// Has reports whether a term has one of some dependences.
func (t *Term) Has(d Dependence) bool { return t.Depends&d != 0 }

// Plain is a term without its mark as a size in bytes.
func (t *Term) Plain() *Term {
	if t.Op == Bytes {
		return t.Args[0]
	}
	return t
}

// Walk visits each term that some terms are computed from once, through loops too, as
// far as visit returns true.
func Walk(visit func(*Term) bool, roots ...*Term) {
	seen := NewSet()
	defer seen.Release()
	for pending := append(make([]*Term, 0, 64), roots...); len(pending) > 0; {
		t := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; t == nil || !seen.Add(t) || !visit(t) || t.Op == Input {
			continue
		}
		pending = append(append(pending, t.Args...), t.Next)
		switch t.Op {
		case Alive:
			pending = append(pending, t.Loop.Repeat)
		case Final:
			pending = append(pending, t.Args[0].Loop.Repeat)
		}
	}
}

// IsPointer reports whether a value has the address of an object in it, which may be unknown.
func (t *Term) IsPointer() bool { return t.isPointer }
