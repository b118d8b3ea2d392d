package term

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
)

// Excerpt is some terms with all that they are computed from, once their loops have settled. It
// numbers them anew, so that neither its key nor its copy depends on what else their Builder made.
type Excerpt struct {
	// terms are in the order of their making, and positions has one more than each one's, by its ID.
	terms     []*Term
	positions Table[int32]
	// values has the Value, Min and Max that each gets.
	values    [][3]int64
	addresses int64
}

// NewExcerpt passes over roots that are nil. It changes no term.
func NewExcerpt(roots []*Term) *Excerpt {
	e, seen := &Excerpt{}, NewSet()
	defer seen.Release()
	add := func(t *Term) {
		if t != nil && seen.Add(t) {
			e.terms = append(e.terms, t)
		}
	}
	for _, t := range roots {
		add(t)
	}
	for i := 0; i < len(e.terms); i++ {
		t := e.terms[i]
		for _, arg := range t.computedFrom() {
			add(arg)
		}
		if add(t.Next); t.Loop != nil {
			add(t.Loop.Iteration)
		}
		if l := t.Loop; t.Op == Iteration {
			add(l.Entry)
			add(l.Alive)
			if add(l.Repeat); l.Parent != nil {
				add(l.Parent.Iteration)
			}
		}
	}
	slices.SortFunc(e.terms, func(a, b *Term) int { return cmp.Compare(a.ID, b.ID) })
	for i, t := range e.terms {
		*e.positions.At(int64(t.ID)) = int32(i + 1)
	}
	e.renumber()
	return e
}

func (t *Term) computedFrom() []*Term {
	if t.Op == Input {
		return nil
	}
	return t.Args
}

// renumber replaces serial numbers and addresses, and keeps their order.
func (e *Excerpt) renumber() {
	var serials, addresses Table[int64]
	var fromAddress Table[bool]
	newAddress := func(old int64) int64 {
		e.addresses++
		*addresses.At(old >> AddressBits) = e.addresses
		return e.addresses << AddressBits
	}
	e.values = make([][3]int64, len(e.terms))
	for i, t := range e.terms {
		value, least, greatest := t.Value, t.Min, t.Max
		switch t.Op {
		case Input:
			if value = -Truth(t.EndsLoop()); t.Type.Kind == Pointer {
				greatest, *fromAddress.At(int64(t.ID)) = newAddress(t.Max), true
			}
		case Base:
			value, *fromAddress.At(int64(t.ID)) = newAddress(t.Value), true
			least, greatest = value, value
		case Load, Apply, Opaque:
			serial := serials.At(value)
			if *serial == 0 {
				*serial = int64(serials.Len())
			}
			value = *serial
		default:
			if !slices.ContainsFunc(t.Args, func(arg *Term) bool { return fromAddress.Get(int64(arg.ID)) }) {
				break
			}
			*fromAddress.At(int64(t.ID)) = true
			move := func(bound, unknown int64) int64 {
				if object := (bound>>(AddressBits-1) + 1) >> 1; object == 0 {
					return bound
				} else if moved := addresses.Get(object); moved != 0 && t.isPointer {
					return bound + (moved-object)<<AddressBits
				}
				return unknown
			}
			least, greatest = move(least, math.MinInt64), move(greatest, math.MaxInt64)
		}
		e.values[i] = [3]int64{value, least, greatest}
	}
}

// Number identifies one of the terms. It is zero for nil.
func (e *Excerpt) Number(t *Term) int64 {
	if t == nil {
		return 0
	}
	return int64(e.positions.Get(int64(t.ID)))
}

// NumberOfLoop identifies a loop whose Iteration is among the terms. It is zero for nil.
func (e *Excerpt) NumberOfLoop(l *Loop) int64 {
	if l == nil {
		return 0
	}
	return e.Number(l.Iteration)
}

// AppendNumbers adds some to a key.
func AppendNumbers(key []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		key = binary.AppendVarint(key, n)
	}
	return key
}

// AppendKey adds all that Copy keeps.
func (e *Excerpt) AppendKey(key []byte) []byte {
	key = AppendNumbers(key, int64(len(e.terms)))
	for i, t := range e.terms {
		v := e.values[i]
		key = append(key, byte(t.Op), byte(t.Depends), byte(t.Type.Kind), byte(Truth(t.Device)<<1|Truth(t.isPointer)))
		key = AppendNumbers(key, t.Type.Bytes, v[0], v[1], v[2], e.NumberOfLoop(t.Loop), e.Number(t.Next), int64(len(t.Name)), int64(len(t.computedFrom())))
		key = AppendNumbers(append(key, t.Name...), t.Coefficients...)
		for _, arg := range t.computedFrom() {
			key = AppendNumbers(key, e.Number(arg))
		}
		if l := t.Loop; t.Op == Iteration {
			key = AppendNumbers(key, e.NumberOfLoop(l.Parent), e.Number(l.Entry), e.Number(l.Alive), e.Number(l.Repeat))
		}
	}
	return key
}

// Copy is an Excerpt in a Builder of its own.
type Copy struct {
	*Builder
	from  *Excerpt
	terms []*Term
}

// Copy makes the terms again. They point to no Object.
func (e *Excerpt) Copy() Copy {
	c := Copy{NewBuilder(), e, make([]*Term, len(e.terms)+1)}
	c.addresses = e.addresses
	block := make([]Term, len(e.terms))
	for i, t := range e.terms {
		switch v := e.values[i]; t.Op {
		case Constant:
			c.terms[i+1] = c.Int(t.Value)
		case Undefined:
			c.terms[i+1] = c.Undefined
		default:
			block[i] = Term{
				Op: t.Op, Depends: t.Depends, Device: t.Device, isPointer: t.isPointer, ID: int32(c.Serial()), Type: t.Type,
				Value: v[0], Min: v[1], Max: v[2], Coefficients: t.Coefficients, Name: t.Name,
			}
			if c.terms[i+1] = &block[i]; t.Op == Iteration {
				block[i].Loop = &Loop{Depth: t.Loop.Depth, Iteration: &block[i]}
			}
		}
	}
	for i, t := range e.terms {
		copied := &block[i]
		copied.Args, copied.Next, copied.Loop = cut(&c.blocks.args, len(t.computedFrom()), len(e.terms)), c.Term(t.Next), c.Loop(t.Loop)
		for j := range copied.Args {
			copied.Args[j] = c.Term(t.Args[j])
		}
		if l := copied.Loop; t.Op == Iteration {
			l.Parent, l.Entry, l.Alive, l.Repeat = c.Loop(t.Loop.Parent), c.Term(t.Loop.Entry), c.Term(t.Loop.Alive), c.Term(t.Loop.Repeat)
		}
	}
	return c
}

// Term gives the copy of one of the Excerpt's terms, or nil for nil.
func (c Copy) Term(t *Term) *Term { return c.terms[c.from.Number(t)] }

// Loop gives the copy of a loop whose Iteration is among the terms, or nil for nil.
func (c Copy) Loop(l *Loop) *Loop {
	if l == nil {
		return nil
	}
	return c.Term(l.Iteration).Loop
}
