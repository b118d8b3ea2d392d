package term

import (
	"math"
	"slices"
)

// Builder makes terms. It is not safe for concurrent use.
type Builder struct {
	Zero, One, Undefined *Term

	table Table[*Term]
	// small has the commonest constants, once they have been made.
	small  [256]*Term
	blocks blocks
	// sweptAt is the count when the terms of abandoned loops were last dropped.
	sweptAt   int32
	count     int32
	addresses int64
	unsettled []*Term
}

// NewBuilder returns a Builder whose terms must not be mixed with another's.
func NewBuilder() *Builder {
	b := &Builder{}
	b.Zero, b.One = b.Int(0), b.Int(1)
	b.Undefined = b.distinct(&Term{Op: Undefined, Depends: Inexact, Min: math.MinInt64, Max: math.MaxInt64})
	return b
}

// Serial is a number that no other call gives, and that grows with each term.
func (b *Builder) Serial() int64 {
	b.count++
	return int64(b.count)
}

// Mix scrambles a value into a hash.
func Mix(hash uint64, value int64) uint64 {
	hash = (hash ^ uint64(value)) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

// A shape describes a term that may exist already. Nothing keeps its slices.
type shape struct {
	Op                Op
	Depends           Dependence
	Device, isPointer bool
	Type              Type
	Value, Min, Max   int64
	Args              []*Term
	Coefficients      []int64
}

func (b *Builder) intern(s shape) *Term { return b.internWith(&s, nil) }

// internWith gives the one term of a shape. One that can have only one value is that constant.
func (b *Builder) internWith(s *shape, coarser *Term) *Term {
	if s.Min == s.Max && s.Op != Constant && s.Op != Bytes && !slices.ContainsFunc(s.Args, isPointer) {
		return b.Int(s.Min)
	}
	hash := Mix(Mix(uint64(s.Op), s.Value), s.Type.Bytes<<8|int64(s.Type.Kind))
	for _, arg := range s.Args {
		hash = Mix(hash, int64(arg.ID))
	}
	for _, c := range s.Coefficients {
		hash = Mix(hash, c)
	}
	for ; ; hash++ { // Another shape may have the same hash.
		entry := b.table.At(int64(hash))
		if t := *entry; t == nil {
			var loop *Loop
			for _, arg := range s.Args {
				loop = inner(loop, arg.Loop)
			}
			t = b.blocks.newTerm(loop, len(s.Args), len(s.Coefficients))
			t.Op, t.Depends, t.Device, t.isPointer, t.Type, t.Value, t.Min, t.Max, t.coarser = s.Op, s.Depends, s.Device, s.isPointer, s.Type, s.Value, s.Min, s.Max, coarser
			copy(t.Args, s.Args)
			copy(t.Coefficients, s.Coefficients)
			*entry = b.distinct(t)
			return t
		} else if t.Op == s.Op && t.Value == s.Value && t.Type == s.Type && slices.Equal(t.Args, s.Args) && slices.Equal(t.Coefficients, s.Coefficients) {
			return t
		}
	}
}

func isPointer(t *Term) bool { return t.isPointer }

// distinct completes a new term, which equals no other.
func (b *Builder) distinct(t *Term) *Term {
	t.ID = int32(b.Serial())
	t.operands(func(arg *Term) {
		t.Device, t.unsettled, t.Loop = t.Device || arg.Device, t.unsettled || arg.unsettled, inner(t.Loop, arg.Loop)
	})
	if t.Op == Final {
		t.Loop = t.Args[0].Loop.Parent
	}
	// Most of the host's records are soon replaced, and what they gain from a loop bears on no scalar.
	if t.Depends |= t.inherited(); t.unsettled && (t.Op != Record || t.Device) {
		b.unsettled = append(b.unsettled, t)
	}
	return t
}

func (t *Term) operands(visit func(*Term)) {
	for _, arg := range t.Args {
		visit(arg)
	}
	for _, c := range t.cells {
		visit(c.Value)
	}
}

// inherited is what a term depends on through its operands and its loop.
func (t *Term) inherited() (d Dependence) {
	if t.operands(func(arg *Term) { d |= arg.Depends }); t.coarser != nil {
		return d&^OnItem | t.coarser.Depends&OnItem
	}
	switch t.Op {
	case Input:
		if d = 0; t.Loop != nil {
			d = OnLoopInput
		}
	case Carried:
		if t.Next != nil {
			d |= t.Next.Depends
		}
	case Alive:
		if t.Loop.Repeat != nil {
			d = t.Loop.Repeat.Depends
		}
	case Final:
		d |= t.Args[0].Loop.Repeat.Depends
	case Across:
		d = t.GroupFunction().dependence(t)
	}
	// A function of loaded data may give anything, as the data may be anything.
	if (t.Op == Apply || t.Op == Opaque) && d&OnItem != 0 {
		d |= Inexact
	}
	return d
}

// IsExact reports whether each value that evaluation gives a term is one that it can have.
func (t *Term) IsExact() bool { return !t.Has(Inexact) || t.Has(Loaded) }

// Settle completes the dependences of the terms that wait for loops, which must have closed.
func (b *Builder) Settle() {
	for changed := true; changed; {
		changed = false
		for _, t := range b.unsettled {
			if d := t.Depends | t.inherited(); d != t.Depends && !t.declared {
				t.Depends, changed = d, true
			}
		}
	}
	b.unsettled = nil
}

func unbounded(s shape) shape {
	s.Min, s.Max = math.MinInt64, math.MaxInt64
	return s
}

func typed(op Op, t Type, value int64, args ...*Term) shape {
	s := shape{Op: op, Type: t, Value: value, Args: args, isPointer: t.Kind == Pointer}
	s.Min, s.Max = t.Bounds()
	return s
}

// Int is a constant.
func (b *Builder) Int(value int64) *Term {
	isSmall := uint64(value) < uint64(len(b.small))
	if isSmall && b.small[value] != nil {
		return b.small[value]
	}
	t := b.intern(shape{Op: Constant, Value: value, Min: value, Max: value})
	if isSmall {
		b.small[value] = t
	}
	return t
}

// Bool is a constant condition.
func (b *Builder) Bool(holds bool) *Term {
	if holds {
		return b.One
	}
	return b.Zero
}

// AddressBits is how many bits of an address are an offset. The rest number its object.
const AddressBits = 40

func (b *Builder) newAddress() int64 {
	b.addresses++
	return b.addresses << AddressBits
}

// NewBase is the address of a new object.
func (b *Builder) NewBase(object any) *Term {
	address := b.newAddress()
	return b.distinct(&Term{Op: Base, Type: PointerType, Value: address, Min: address, Max: address, isPointer: true, Object: object})
}

// Address is the value that evaluation gives a Base, or an unknown pointer that is not null.
func (t *Term) Address() int64 { return t.Max }

// Fresh is an unknown value, which is new in each iteration of a loop that may be nil.
func (b *Builder) Fresh(t Type, in *Loop) *Term {
	if in == nil {
		return b.Unknown(t, b.Serial())
	}
	return b.Unknown(t, b.Serial(), in.Iteration)
}

// Unknown is a value that is determined by a number and some operands, in an unknown way.
func (b *Builder) Unknown(t Type, number int64, operands ...*Term) *Term {
	if slices.ContainsFunc(operands, func(operand *Term) bool { return operand.Device }) {
		return b.intern(typed(Opaque, t, number, operands...))
	}
	input := b.intern(typed(Input, t, number, operands...))
	if t.Kind == Pointer && input.Min < 0 {
		input.Min, input.Max = 0, b.newAddress()
	}
	return input
}

// Apply is the result of a pure function of some scalars.
func (b *Builder) Apply(t Type, function int64, operands ...*Term) *Term {
	if t.Kind == Aggregate || !slices.ContainsFunc(operands, func(operand *Term) bool { return operand.Device }) {
		return b.Unknown(t, function, operands...)
	}
	return b.intern(typed(Apply, t, function, operands...))
}

// Load is the data at an address of the device's, in one state of its memory.
func (b *Builder) Load(t Type, state int64, addressAndIterations ...*Term) *Term {
	s := typed(Load, t, state, addressAndIterations...)
	s.Device, s.Depends = true, Loaded
	return b.intern(s)
}

// InBytes marks a value as having a sizeof as a factor.
func (b *Builder) InBytes(value *Term, sizeOf int64) *Term {
	value = value.Plain()
	if sizeOf == 0 || value.isPointer || value.Is(0) {
		return value
	}
	return b.intern(shape{Op: Bytes, Value: sizeOf, Args: []*Term{value}, Min: value.Min, Max: value.Max})
}

// SizeOf is the sizeof that a value has as a factor, or zero.
func (t *Term) SizeOf() int64 {
	if t.Op == Bytes {
		return t.Value
	}
	return 0
}
