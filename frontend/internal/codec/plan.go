package codec

import (
	"reflect"
	"sync"
	"unsafe"
)

// A plan lays a type out flat: the fields of its structs and the elements of its
// arrays, at any depth, are its leaves.
type plan struct {
	typ, sliceType reflect.Type
	size           uintptr
	leaves         []leaf
}

// groupSize is how many leaves one number tells the presence of.
const groupSize = 64

type leaf struct {
	kind         leafKind
	offset       uintptr
	typ          reflect.Type
	key, element *plan
}

// A leafKind is one of these, or for a number its size in bytes.
type leafKind uint8

const (
	stringLeaf leafKind = iota + 16
	bytesLeaf
	pointerLeaf
	sliceLeaf
	mapLeaf
)

var (
	plans    = map[reflect.Type]*plan{}
	planning sync.Mutex
)

func planFor(t reflect.Type) *plan {
	planning.Lock()
	defer planning.Unlock()
	return makePlan(t)
}

func makePlan(t reflect.Type) *plan {
	p := plans[t]
	if p == nil {
		p = &plan{typ: t, sliceType: reflect.SliceOf(t), size: t.Size()}
		plans[t] = p // A type may lead back to itself.
		p.add(t, 0)
	}
	return p
}

func (p *plan) add(t reflect.Type, offset uintptr) {
	l := leaf{offset: offset, typ: t}
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() {
				p.add(field.Type, offset+field.Offset)
			}
		}
		return
	case kind == reflect.Array:
		for i := range uintptr(t.Len()) {
			p.add(t.Elem(), offset+i*t.Elem().Size())
		}
		return
	case kind >= reflect.Bool && kind <= reflect.Float64:
		l.kind = leafKind(t.Size())
	case kind == reflect.String:
		l.kind = stringLeaf
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		l.kind = bytesLeaf
	case kind == reflect.Slice:
		l.kind, l.element = sliceLeaf, makePlan(t.Elem())
	case kind == reflect.Pointer:
		l.kind, l.element = pointerLeaf, makePlan(t.Elem())
	case kind == reflect.Map:
		l.kind, l.key, l.element = mapLeaf, makePlan(t.Key()), makePlan(t.Elem())
	default:
		panic("codec: cannot encode a " + t.String())
	}
	p.leaves = append(p.leaves, l)
}

func (l *leaf) isSet(at unsafe.Pointer) bool {
	switch l.kind {
	case stringLeaf:
		return *(*string)(at) != ""
	case bytesLeaf, sliceLeaf:
		return (*sliceHeader)(at).length > 0
	case pointerLeaf:
		return *(*unsafe.Pointer)(at) != nil
	case mapLeaf:
		return reflect.NewAt(l.typ, at).Elem().Len() > 0
	}
	return l.load(at) != 0
}

// load gives the bits of a number.
func (l *leaf) load(at unsafe.Pointer) uint64 {
	switch l.kind {
	case 1:
		return uint64(*(*uint8)(at))
	case 2:
		return uint64(*(*uint16)(at))
	case 4:
		return uint64(*(*uint32)(at))
	}
	return *(*uint64)(at)
}

func (l *leaf) store(at unsafe.Pointer, n uint64) {
	switch l.kind {
	case 1:
		*(*uint8)(at) = uint8(n)
	case 2:
		*(*uint16)(at) = uint16(n)
	case 4:
		*(*uint32)(at) = uint32(n)
	default:
		*(*uint64)(at) = n
	}
}
