// Package codec stores plain Go values compactly, for the cache and for a worker's
// replies. A file's facts can have half a million nodes that each name a path, so
// encoding/gob took as long as the walk that made them. Here a string is written
// once, a field that is zero is not written, and nodes are allocated in blocks.
//
// The data has no schema: only the build that wrote it can read it. As with gob,
// unexported fields are left out, and an empty slice or map comes back as nil.
package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"unsafe"
)

// Append encodes a value, or what it points to. It panics if that has an interface,
// a function or a channel in it.
func Append(data []byte, value any) []byte {
	v := reflect.Indirect(reflect.ValueOf(value))
	addressable := reflect.New(v.Type())
	addressable.Elem().Set(v)
	e := &encoder{data: data, strings: map[string]uint64{"": 0}}
	e.value(planFor(v.Type()), addressable.UnsafePointer())
	return e.data
}

// Decode fills the zero value at a pointer from what Append wrote for its type.
func Decode(data []byte, pointer any) (err error) {
	v := reflect.ValueOf(pointer)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errMalformed, cause)
		}
	}()
	d := &decoder{data: data, strings: []string{""}, blocks: map[*plan]*block{}}
	if d.value(planFor(v.Type().Elem()), v.UnsafePointer()); len(d.data) > 0 {
		return errMalformed
	}
	return nil
}

var errMalformed = errors.New("the data is malformed")

// sliceHeader is the layout of any slice.
type sliceHeader struct {
	first            unsafe.Pointer
	length, capacity int
}

type encoder struct {
	data    []byte
	strings map[string]uint64
	// last is the latest string, which is most often the next one too.
	last       string
	lastNumber uint64
}

func (e *encoder) number(n uint64) { e.data = binary.AppendUvarint(e.data, n) }

// value writes which of its leaves are set, and then those.
func (e *encoder) value(p *plan, at unsafe.Pointer) {
	for leaves := p.leaves; len(leaves) > 0; {
		group := leaves[:min(len(leaves), groupSize)]
		var set uint64
		for i := range group {
			if group[i].isSet(unsafe.Add(at, group[i].offset)) {
				set |= 1 << i
			}
		}
		for e.number(set); set != 0; set &= set - 1 {
			l := &group[bits.TrailingZeros64(set)]
			e.leaf(l, unsafe.Add(at, l.offset))
		}
		leaves = leaves[len(group):]
	}
}

func (e *encoder) leaf(l *leaf, at unsafe.Pointer) {
	switch l.kind {
	case stringLeaf:
		e.string(*(*string)(at))
	case bytesLeaf:
		e.number(uint64(len(*(*[]byte)(at))))
		e.data = append(e.data, *(*[]byte)(at)...)
	case pointerLeaf:
		e.value(l.element, *(*unsafe.Pointer)(at))
	case sliceLeaf:
		s := (*sliceHeader)(at)
		e.number(uint64(s.length))
		for i := range uintptr(s.length) {
			e.value(l.element, unsafe.Add(s.first, i*l.element.size))
		}
	case mapLeaf:
		m, key, element := reflect.NewAt(l.typ, at).Elem(), reflect.New(l.key.typ), reflect.New(l.element.typ)
		e.number(uint64(m.Len()))
		for entry := m.MapRange(); entry.Next(); {
			key.Elem().SetIterKey(entry)
			element.Elem().SetIterValue(entry)
			e.value(l.key, key.UnsafePointer())
			e.value(l.element, element.UnsafePointer())
		}
	default:
		e.number(l.load(at))
	}
}

// string writes a string's number. A new one takes the next, and its text follows.
func (e *encoder) string(s string) {
	known := s == e.last
	if !known {
		e.last = s
		e.lastNumber, known = e.strings[s]
	}
	if known {
		e.number(e.lastNumber)
		return
	}
	e.lastNumber = uint64(len(e.strings))
	e.strings[s] = e.lastNumber
	e.number(e.lastNumber)
	e.number(uint64(len(s)))
	e.data = append(e.data, s...)
}

// A decoder panics on malformed data.
type decoder struct {
	data    []byte
	strings []string
	blocks  map[*plan]*block
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.data)
	if size <= 0 {
		panic("it ends early")
	}
	d.data = d.data[size:]
	return n
}

// count reads the length of something that takes at least a byte for each element.
func (d *decoder) count() int {
	n := d.number()
	if n > uint64(len(d.data)) {
		panic("a length is too great")
	}
	return int(n)
}

func (d *decoder) bytes() (taken []byte) {
	n := d.count()
	taken, d.data = d.data[:n], d.data[n:]
	return taken
}

func (d *decoder) value(p *plan, at unsafe.Pointer) {
	for leaves := p.leaves; len(leaves) > 0; {
		group := leaves[:min(len(leaves), groupSize)]
		for set := d.number(); set != 0; set &= set - 1 {
			l := &group[bits.TrailingZeros64(set)]
			d.leaf(l, unsafe.Add(at, l.offset))
		}
		leaves = leaves[len(group):]
	}
}

func (d *decoder) leaf(l *leaf, at unsafe.Pointer) {
	switch l.kind {
	case stringLeaf:
		n := d.number()
		if n == uint64(len(d.strings)) {
			d.strings = append(d.strings, string(d.bytes()))
		}
		*(*string)(at) = d.strings[n]
	case bytesLeaf:
		*(*[]byte)(at) = slices.Clone(d.bytes())
	case pointerLeaf:
		target := d.allocate(l.element, 1)
		*(*unsafe.Pointer)(at) = target
		d.value(l.element, target)
	case sliceLeaf:
		n := d.count()
		first := d.allocate(l.element, n)
		*(*sliceHeader)(at) = sliceHeader{first, n, n}
		for i := range uintptr(n) {
			d.value(l.element, unsafe.Add(first, i*l.element.size))
		}
	case mapLeaf:
		m := reflect.MakeMap(l.typ)
		reflect.NewAt(l.typ, at).Elem().Set(m)
		for range d.count() {
			key, element := reflect.New(l.key.typ), reflect.New(l.element.typ)
			d.value(l.key, key.UnsafePointer())
			d.value(l.element, element.UnsafePointer())
			m.SetMapIndex(key.Elem(), element.Elem())
		}
	default:
		l.store(at, d.number())
	}
}

// A block is an array of one type, from which values are handed out.
type block struct {
	first      unsafe.Pointer
	used, size int
}

// allocate gives room for n values. Blocks start small, as most types have few.
func (d *decoder) allocate(p *plan, n int) unsafe.Pointer {
	const largest = 256
	b := d.blocks[p]
	if b == nil {
		b = &block{}
		d.blocks[p] = b
	}
	if b.used+max(n, 1) > b.size {
		size := max(n, min(2*b.size+1, largest))
		*b = block{first: reflect.MakeSlice(p.sliceType, size, size).UnsafePointer(), size: size}
	}
	b.used += n
	return unsafe.Add(b.first, uintptr(b.used-n)*p.size)
}
