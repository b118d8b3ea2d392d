package libclang

import (
	"unsafe"

	"github.com/ebitengine/purego"
)

// A walk makes hundreds of thousands of calls, and purego.RegisterFunc lays out
// each one by reflection. These few shapes are laid out by hand instead. The
// System V ABI passes six integers in registers and a struct of more than two
// words on the stack, and returns such a struct through a hidden first argument.

// Results land in globals, whose addresses are stable and cost no allocation.
var (
	cursorResult   Cursor
	typeResult     Type
	locationResult Location
	rangeResult    sourceRange
)

func (c Cursor) call(f, a, b uintptr) (r1, r2 uintptr) {
	head := uintptr(uint32(c.Kind)) | uintptr(uint32(c.xdata))<<32
	r1, r2, _ = purego.SyscallN(f, a, b, 0, 0, 0, 0, head, c.data[0], c.data[1], c.data[2])
	return r1, r2
}

func (t Type) call(f, a, b uintptr) (r1, r2 uintptr) {
	r1, r2, _ = purego.SyscallN(f, a, b, 0, 0, 0, 0, uintptr(t.Kind), t.data[0], t.data[1])
	return r1, r2
}

func first(r1, _ uintptr) uintptr { return r1 }

func asString(data, flags uintptr) cxString { return cxString{data: data, flags: uint32(flags)} }

// bindDirectly sets a function variable, if it has one of the common shapes.
func bindDirectly(variable any, f uintptr) bool {
	cursor, typ := uintptr(unsafe.Pointer(&cursorResult)), uintptr(unsafe.Pointer(&typeResult))
	switch v := variable.(type) {
	case *cursorTest:
		*v = func(c Cursor) uint32 { return uint32(first(c.call(f, 0, 0))) }
	case *func(Cursor) int32:
		*v = func(c Cursor) int32 { return int32(first(c.call(f, 0, 0))) }
	case *func(Cursor) Cursor:
		*v = func(c Cursor) Cursor { c.call(f, cursor, 0); return cursorResult }
	case *func(Cursor, uint32) Cursor:
		*v = func(c Cursor, i uint32) Cursor { c.call(f, cursor, uintptr(i)); return cursorResult }
	case *func(Cursor) Type:
		*v = func(c Cursor) Type { c.call(f, typ, 0); return typeResult }
	case *func(Cursor) cxString:
		*v = func(c Cursor) cxString { return asString(c.call(f, 0, 0)) }
	case *func(Cursor) Location:
		*v = func(c Cursor) Location { c.call(f, uintptr(unsafe.Pointer(&locationResult)), 0); return locationResult }
	case *func(Cursor) sourceRange:
		*v = func(c Cursor) sourceRange { c.call(f, uintptr(unsafe.Pointer(&rangeResult)), 0); return rangeResult }
	case *func(Cursor, uintptr, uintptr) uint32:
		*v = func(c Cursor, visitor, data uintptr) uint32 { return uint32(first(c.call(f, visitor, data))) }
	case *func(Type) uint32:
		*v = func(t Type) uint32 { return uint32(first(t.call(f, 0, 0))) }
	case *func(Type) int32:
		*v = func(t Type) int32 { return int32(first(t.call(f, 0, 0))) }
	case *func(Type) int64:
		*v = func(t Type) int64 { return int64(first(t.call(f, 0, 0))) }
	case *func(Cursor) int64:
		*v = func(c Cursor) int64 { return int64(first(c.call(f, 0, 0))) }
	case *func(Cursor) uintptr:
		*v = func(c Cursor) uintptr { return first(c.call(f, 0, 0)) }
	case *func(uintptr) int32:
		*v = func(a uintptr) int32 { r, _, _ := purego.SyscallN(f, a); return int32(r) }
	case *func(uintptr) int64:
		*v = func(a uintptr) int64 { r, _, _ := purego.SyscallN(f, a); return int64(r) }
	case *func(uintptr):
		*v = func(a uintptr) { purego.SyscallN(f, a) }
	case *func(Type) cxString:
		*v = func(t Type) cxString { return asString(t.call(f, 0, 0)) }
	case *func(Location) int32:
		*v = func(l Location) int32 {
			r, _, _ := purego.SyscallN(f, 0, 0, 0, 0, 0, 0, l.data[0], l.data[1], uintptr(l.raw))
			return int32(r)
		}
	case *func(sourceRange) Location:
		*v = func(r sourceRange) Location {
			purego.SyscallN(f, uintptr(unsafe.Pointer(&locationResult)), 0, 0, 0, 0, 0, r.data[0], r.data[1], uintptr(r.begin)|uintptr(r.end)<<32)
			return locationResult
		}
	case *func(Type) Type:
		*v = func(t Type) Type { t.call(f, typ, 0); return typeResult }
	case *func(Type, uint32) Type:
		*v = func(t Type, i uint32) Type { t.call(f, typ, uintptr(i)); return typeResult }
	case *func(Type) Cursor:
		*v = func(t Type) Cursor { t.call(f, cursor, 0); return cursorResult }
	case *resolver:
		*v = func(l Location, file *File, line, column, offset *uint32) {
			purego.SyscallN(f, uintptr(unsafe.Pointer(file)), uintptr(unsafe.Pointer(line)), uintptr(unsafe.Pointer(column)),
				uintptr(unsafe.Pointer(offset)), 0, 0, l.data[0], l.data[1], uintptr(l.raw))
		}
	case *func(cxString):
		*v = func(s cxString) { purego.SyscallN(f, s.data, uintptr(s.flags)) }
	case *func(cxString) *byte:
		*v = func(s cxString) *byte {
			text, _, _ := purego.SyscallN(f, s.data, uintptr(s.flags))
			return *(**byte)(unsafe.Pointer(&text)) // it points to C's memory
		}
	default:
		return false
	}
	return true
}
