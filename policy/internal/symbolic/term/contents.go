package term

import (
	"math"
	"slices"
)

// The contents of an object are a term too: a Record, or anything else that stands for
// bytes, such as an Input. Zero is all zeros.

// Cell is a scalar, or some contents that are no Record, at an offset.
type Cell struct {
	Offset int64
	Type   Type
	Value  *Term
}

func (c Cell) end() int64 { return c.Offset + c.Type.Bytes }

// Everything is the type of all of an object, whatever its size.
var Everything = Type{Aggregate, math.MaxInt64 / 2}

// These bound the work of one read. Beyond them its result is Unknown.
const (
	maxElements = 64
	maxLayers   = 6
)

func (b *Builder) record(background *Term, cells []Cell) *Term {
	if len(cells) == 0 {
		return background
	}
	return b.distinct(&Term{Op: Record, Args: []*Term{background}, cells: cells, Min: math.MinInt64, Max: math.MaxInt64})
}

// Cells gives what has been written into some contents, in order, and what lies behind that.
func (t *Term) Cells() (cells []Cell, background *Term) {
	if t.Op == Record {
		return t.cells, t.Args[0]
	}
	return nil, t
}

// overlapping gives the bounds of the cells that have any of some bytes.
func overlapping(cells []Cell, offset, size int64) (first, end int) {
	first, _ = slices.BinarySearchFunc(cells, offset, func(c Cell, offset int64) int { return int(2*Truth(c.end() > offset) - 1) })
	for end = first; end < len(cells) && cells[end].Offset < offset+size; {
		end++
	}
	return first, end
}

// Read gives a scalar, or for an aggregate type the contents at an offset.
func (b *Builder) Read(contents, offset *Term, t Type) *Term {
	return b.read(contents, offset.Plain(), t, maxLayers)
}

func (b *Builder) read(contents, offset *Term, t Type, layers int) *Term {
	switch args := contents.Args; {
	case contents == b.Zero || contents == b.Undefined:
		return contents
	case contents.Op == Record && offset.Op == Constant:
		return b.readCells(contents, offset.Value, t, layers)
	case contents.Op == Record:
		return b.readElement(contents, offset, t, layers)
	case contents.Op == Slice:
		return b.read(args[0], b.Add(args[1], offset), t, layers)
	case contents.Op == Load:
		return b.Load(t, contents.Value, append([]*Term{b.Add(args[0], offset)}, args[1:]...)...)
	case contents.Op == Updated && layers > 0:
		distance := b.Subtract(offset, args[1])
		switch {
		case distance.Min >= 0 && distance.Max <= contents.Value-t.Bytes:
			return b.read(args[2], distance, t, layers-1)
		case distance.Min >= contents.Value || distance.Max <= -t.Bytes:
			return b.read(args[0], offset, t, layers-1)
		case t.Bytes == contents.Value && t.Kind != Aggregate && (offset.Device || args[1].Device):
			return b.Choice(b.Not(distance), b.read(args[2], b.Zero, t, layers-1), b.read(args[0], offset, t, layers-1))
		}
	case contents.Op == Choice && layers > 0 && t.Kind != Aggregate:
		return b.Choice(args[0], b.read(args[1], offset, t, layers-1), b.read(args[2], offset, t, layers-1))
	}
	return b.part(contents, offset, t)
}

// part is Read for contents whose bytes are not known.
func (b *Builder) part(contents, offset *Term, t Type) *Term {
	if t.Kind != Aggregate {
		return b.Unknown(t, 0, contents, offset)
	} else if offset == b.Zero && contents.Op != Record {
		return contents
	}
	return b.intern(unbounded(shape{Op: Slice, Args: []*Term{contents, offset}}))
}

func (b *Builder) readCells(record *Term, offset int64, t Type, layers int) *Term {
	first, end := overlapping(record.cells, offset, t.Bytes)
	if first == end {
		return b.read(record.Args[0], b.Int(offset), t, layers)
	}
	if c := record.cells[first]; c.Type.Kind == Aggregate && c.Offset <= offset && offset+t.Bytes <= c.end() {
		return b.read(c.Value, b.Int(offset-c.Offset), t, layers)
	} else if t.Kind != Aggregate {
		return b.reinterpret(record, c, offset, t)
	} else if offset == 0 && first == 0 && end == len(record.cells) && record.cells[end-1].end() <= t.Bytes {
		return record
	}
	var cells []Cell
	for _, c := range record.cells[first:end] {
		c = b.clip(c, offset, offset+t.Bytes)
		c.Offset -= offset
		cells = append(cells, c)
	}
	return b.record(b.read(record.Args[0], b.Int(offset), t, layers), cells)
}

// reinterpret reads a scalar from the first cell that it overlaps.
func (b *Builder) reinterpret(record *Term, c Cell, offset int64, t Type) *Term {
	inside := c.Offset <= offset && offset+t.Bytes <= c.end() && c.Type.Kind != Aggregate
	switch {
	case inside && (c.Type == t || c.Value == b.Zero || c.Value == b.Undefined):
		return c.Value
	case inside && c.Type.Kind != Float && t.Kind != Float:
		return b.Fit(b.ShiftRight(c.Value, b.Int(8*(offset-c.Offset)), true), t)
	case inside:
		return b.Apply(t, offset-c.Offset, c.Value)
	}
	return b.Unknown(t, 0, b.readCells(record, offset, Type{Aggregate, t.Bytes}, 0))
}

// clip keeps the part of a cell between two offsets.
func (b *Builder) clip(c Cell, from, to int64) Cell {
	if from, to = max(from, c.Offset), min(to, c.end()); from == c.Offset && to == c.end() {
		return c
	}
	t := Type{Aggregate, to - from}
	if c.Type.Kind != Aggregate {
		return Cell{from, t, b.Unknown(t, from-c.Offset, c.Value)}
	}
	return Cell{from, t, b.part(c.Value, b.Int(from-c.Offset), t)}
}

// readElement reads a Record at an offset that is no constant.
func (b *Builder) readElement(record, offset *Term, t Type, layers int) *Term {
	if len(record.cells) > maxElements || t.Kind == Aggregate || layers == 0 {
		return b.part(record, offset, t)
	}
	value := b.read(record.Args[0], offset, t, layers-1)
	for _, c := range record.cells {
		switch distance := b.Plus(offset, -c.Offset); {
		case c.Type.Kind == Aggregate:
			value = b.Choice(b.Less(distance, b.Int(c.Type.Bytes), true), b.read(c.Value, distance, t, layers-1), value)
		case c.Type.Bytes == t.Bytes:
			value = b.Choice(b.Not(distance), b.reinterpret(record, c, c.Offset, t), value)
		case c.Type.Bytes > t.Bytes:
			value = b.Choice(b.Less(distance, b.Int(c.Type.Bytes), true), b.Unknown(t, 0, c.Value, offset), value)
		}
	}
	return value
}

// Write gives the contents after a scalar, or other contents, are put at an offset.
func (b *Builder) Write(contents, offset *Term, t Type, value *Term) *Term {
	if t == Everything {
		return value
	} else if !offset.IsConstant() {
		part := b.Write(b.Undefined, b.Zero, t, value)
		return b.intern(unbounded(shape{Op: Updated, Value: t.Bytes, Args: []*Term{contents, offset.Plain(), part}}))
	}
	old, background := contents.Cells()
	from, to := offset.Min, offset.Min+t.Bytes
	first, end := overlapping(old, from, t.Bytes)
	cells := append(make([]Cell, 0, len(old)+1), old[:first]...)
	if first < end && old[first].Offset < from {
		cells = append(cells, b.clip(old[first], old[first].Offset, from))
	}
	if cells = b.appendCells(cells, Cell{from, t, value}); first < end && old[end-1].end() > to {
		cells = append(cells, b.clip(old[end-1], to, old[end-1].end()))
	}
	return b.record(background, append(cells, old[end:]...))
}

// appendCells flattens a Record, so that no cell holds one.
func (b *Builder) appendCells(cells []Cell, whole Cell) []Cell {
	if whole.Value.Op != Record {
		return append(cells, whole)
	}
	next := int64(0)
	fill := func(end int64) {
		if gap := (Type{Aggregate, end - next}); gap.Bytes > 0 {
			cells = b.appendCells(cells, Cell{whole.Offset + next, gap, b.Read(whole.Value.Args[0], b.Int(next), gap)})
		}
	}
	for _, c := range whole.Value.cells {
		if c.Offset >= 0 && c.Offset < whole.Type.Bytes {
			fill(c.Offset)
			c = b.clip(c, 0, whole.Type.Bytes)
			next, c.Offset = c.end(), c.Offset+whole.Offset
			cells = append(cells, c)
		}
	}
	fill(whole.Type.Bytes)
	return cells
}

// Merge is condition ? x : y, for scalars or for contents, which are merged cell by cell.
func (b *Builder) Merge(condition, x, y *Term) *Term {
	if x == y || x.Op != Record && y.Op != Record || condition.IsConstant() || x == b.Undefined || y == b.Undefined {
		return b.Choice(condition, x, y)
	}
	left, leftBackground := x.Cells()
	right, rightBackground := y.Cells()
	merged := b.Choice(condition, leftBackground, rightBackground)
	if slices.EqualFunc(left, right, func(c, d Cell) bool { return c.Offset == d.Offset && c.Type == d.Type }) {
		cells := slices.Clone(left)
		for i, c := range right {
			cells[i].Value = b.Choice(condition, cells[i].Value, c.Value)
		}
		return b.record(merged, cells)
	}
	// The scalars come last, since they say the most.
	for _, scalars := range []bool{false, true} {
		for _, c := range slices.Concat(left, right) {
			if offset := b.Int(c.Offset); scalars == (c.Type.Kind != Aggregate) {
				merged = b.Write(merged, offset, c.Type, b.Choice(condition, b.blob(x, offset, c.Type), b.blob(y, offset, c.Type)))
			}
		}
	}
	return merged
}

// blob is Read, but never gives a Record.
func (b *Builder) blob(contents, offset *Term, t Type) *Term {
	value := b.Read(contents, offset, t)
	if value.Op == Record {
		return b.part(value, b.Zero, t)
	}
	return value
}

// Over gives the contents that have some cells in front of a background.
func (b *Builder) Over(background *Term, cells []Cell) *Term { return b.record(background, cells) }
