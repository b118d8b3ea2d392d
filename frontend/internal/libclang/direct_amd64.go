package libclang

import "unsafe"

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

// A callFrame is one call, as direct_amd64.s reads it.
type callFrame struct {
	function  uintptr
	registers [4]uintptr
	stack     [4]uintptr
	results   [2]uintptr
}

var frame callFrame

// The addresses of the routines in direct_amd64.s, which follow C's conventions.
var callFrameAddress, visitorAddress uintptr

//go:linkname cgocall runtime.cgocall
func cgocall(function uintptr, argument unsafe.Pointer) int32

// call passes two integers, and whatever else is in the frame.
func call(f, a, b uintptr) (r1, r2 uintptr) {
	frame.function, frame.registers[0], frame.registers[1] = f, a, b
	cgocall(callFrameAddress, unsafe.Pointer(&frame))
	return frame.results[0], frame.results[1]
}

func (c Cursor) call(f, a, b uintptr) (r1, r2 uintptr) {
	frame.stack = [4]uintptr{uintptr(uint32(c.Kind)) | uintptr(uint32(c.xdata))<<32, c.data[0], c.data[1], c.data[2]}
	return call(f, a, b)
}

func (t Type) call(f, a, b uintptr) (r1, r2 uintptr) {
	frame.stack = [4]uintptr{uintptr(t.Kind), t.data[0], t.data[1]}
	return call(f, a, b)
}

func (l Location) call(f, a, b uintptr) (r1, r2 uintptr) {
	frame.stack = [4]uintptr{l.data[0], l.data[1], uintptr(l.raw)}
	return call(f, a, b)
}

// newVisitors gives callbacks that fill the current visit without coming back
// into Go, which would cost a hundred times as much.
func newVisitors() (child, member uintptr) { return visitorAddress, visitorAddress }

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
	case *func(Type, uintptr, uintptr) uint32:
		*v = func(t Type, visitor, data uintptr) uint32 { return uint32(first(t.call(f, visitor, data))) }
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
		*v = func(a uintptr) int32 { return int32(first(call(f, a, 0))) }
	case *func(uintptr) int64:
		*v = func(a uintptr) int64 { return int64(first(call(f, a, 0))) }
	case *func(uintptr):
		*v = func(a uintptr) { call(f, a, 0) }
	case *func(Type) cxString:
		*v = func(t Type) cxString { return asString(t.call(f, 0, 0)) }
	case *func(Location) int32:
		*v = func(l Location) int32 { return int32(first(l.call(f, 0, 0))) }
	case *func(sourceRange) Location:
		*v = func(r sourceRange) Location {
			frame.stack = [4]uintptr{r.data[0], r.data[1], uintptr(r.begin) | uintptr(r.end)<<32}
			call(f, uintptr(unsafe.Pointer(&locationResult)), 0)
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
			frame.registers[2], frame.registers[3] = uintptr(unsafe.Pointer(column)), uintptr(unsafe.Pointer(offset))
			l.call(f, uintptr(unsafe.Pointer(file)), uintptr(unsafe.Pointer(line)))
		}
	case *func(File) cxString:
		*v = func(file File) cxString { return asString(call(f, uintptr(file), 0)) }
	case *func(cxString):
		*v = func(s cxString) { call(f, s.data, uintptr(s.flags)) }
	case *func(cxString) *byte:
		*v = func(s cxString) *byte {
			text, _ := call(f, s.data, uintptr(s.flags))
			return *(**byte)(unsafe.Pointer(&text)) // it points to C's memory
		}
	default:
		return false
	}
	return true
}
