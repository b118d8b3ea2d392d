package mlir

import (
	"fmt"
	"math/big"
	"strconv"

	"github.com/syclcheck/syclcheck/frontend"
)

// operand is the result of an expression: its value, or an object's address. An
// address is an LLVM pointer, or a memref if it came from or is meant for a SYCL op.
type operand struct {
	*value
	// align is what is known of an address's alignment, in bytes.
	align int
	// width is set for a bit-field, which starts at bit number shift of the address.
	shift, width int
	volatile     bool
	// overlapped says that another object may lie in the padding at this one's end.
	overlapped bool
	// swizzle is set if the object is only some lanes of the vector at the address.
	swizzle *swizzle
}

// object is the object of a type that a pointer points to.
func (l *lowering) object(pointer *value, typ frontend.TypeID) operand {
	return operand{value: pointer, align: l.alignment(typ)}
}

func (t *irType) isAddress() bool { return t.kind == pointerType || t.kind == memrefType }

const bridgeFormat = "builtin.unrealized_conversion_cast %s : %s to %s"

// adapt gives a value in another form of its C++ type. Between a memref and a
// pointer, that is the cast which a lowering of the SYCL dialect resolves.
func (l *lowering) adapt(v *value, to *irType) *value {
	if v == nil {
		// The operand is one that never ends, such as a throw.
		return l.pure(to, "builtin.unrealized_conversion_cast to %s", to)
	}
	for from := v; ; from = from.def.operands[0] {
		if from.typ == to {
			return from
		}
		if from.def == nil || from.def.kind != spaceCastOp && (from.def.form == nil || from.def.form.format != bridgeFormat) {
			break
		}
	}
	switch from := v.typ; {
	case !from.isAddress() || !to.isAddress() || from.space == to.space:
		return l.pure(to, bridgeFormat, v, from, to)
	case from.kind == to.kind && from.elem == to.elem:
		return l.add((&op{kind: spaceCastOp, operands: []*value{v}}).giving(to))
	case from.kind == memrefType:
		return l.adapt(l.raw(v), to)
	default:
		return l.adapt(l.adapt(v, l.rawPointer(to.space)), to)
	}
}

// raw gives an address as an LLVM pointer.
func (l *lowering) raw(address *value) *value {
	return l.adapt(address, l.rawPointer(address.typ.space))
}

// allocate makes storage that lasts for the whole call.
func (l *lowering) allocate(variable frontend.Variable) operand {
	typ := variable.Type
	elem, align := l.memory(typ), max(l.alignment(typ), variable.Align/8)
	storage := l.inPrologue(func() *value {
		if elem.kind != dialectType {
			return l.alloca(elem, align)
		}
		count, one := l.integerConstant(32, 1), l.pool.intern(irType{kind: shapedType, elem: elem, count: 1}, "array")
		fixed := l.pure(one, "memref.alloca() {alignment = %d : i64} : %s", align, one)
		fixed.def.form.generic = []*op{standard(l.rawPointer(0), allocaFormat, count, elem, align)}
		fixed.def.operands = []*value{count}
		to := l.pointer(typ, 0)
		v := l.pure(to, "memref.cast %s : %s to %s", fixed, one, to)
		v.def.form.generic = []*op{standard(to, bridgeFormat, fixed, l.rawPointer(0), to)}
		return v
	})
	if variable.Name != "" {
		storage.name = l.valueName(variable.Name + ".addr")
	}
	return operand{value: storage, align: align}
}

const allocaFormat = "llvm.alloca %s x %s {alignment = %d : i64} : (i32) -> !llvm.ptr"

func (l *lowering) alloca(elem *irType, align int) *value {
	return l.pure(l.rawPointer(0), allocaFormat, l.integerConstant(32, 1), elem, align)
}

// offset is the object that lies some bytes after another.
func (l *lowering) offset(o operand, bytes int) operand {
	if bytes != 0 {
		o.value = l.step(o.value, l.integerConstant(64, int64(bytes)), l.integer(8))
		o.align = min(o.align, bytes&-bytes)
	}
	return o
}

// step moves an address on by some elements.
func (l *lowering) step(address, count *value, elem *irType) *value {
	p := l.raw(address)
	return l.pure(p.typ, "llvm.getelementptr %s[%s] : (%s, %s) -> %[3]s, %[5]s", p, count, p.typ, count.typ, elem)
}

// element is one of the objects of a type that start at first.
func (l *lowering) element(first operand, index *value, typ frontend.TypeID) operand {
	size := max(l.size(typ), 1)
	return operand{value: l.step(first.value, index, l.embedded(typ)), align: min(first.align, size&-size), volatile: first.volatile}
}

// part is the storage of a base or a field.
func (l *lowering) part(o operand, record frontend.TypeID, f frontend.Field) operand {
	bytes := f.Offset / 8
	o.overlapped = l.sharesPadding(record, f, o.overlapped)
	if f.Width > 0 {
		o.shift, o.width = f.Offset%8, min(f.Width, l.unit.Type(f.Type).Bits)
	} else if l.definition(record) == nil {
		whole := l.layout(record)
		if index, ok := whole.members[bytes]; ok && whole.typ.members[index] == l.embedded(f.Type) {
			p := l.raw(o.value)
			o.value = l.pure(p.typ, "llvm.getelementptr %s[0, %d] : (%s) -> %[3]s, %[4]s", p, index, p.typ, whole.typ)
			if bytes != 0 {
				o.align = min(o.align, bytes&-bytes)
			}
			return o
		}
	}
	return l.offset(o, bytes)
}

// load reads an object.
func (l *lowering) load(o operand, typ frontend.TypeID) *value {
	if o.swizzle != nil {
		return l.loadLanes(o, typ)
	}
	var v *value
	if t := l.unit.Type(typ); o.width > 0 {
		v = l.loadBits(o, l.memory(typ), t.Unsigned || t.Kind == frontend.Bool)
	} else {
		v = l.access(o, nil, l.memory(typ), l.naturalAlignment(typ))
	}
	return l.resize(v, l.register(typ), true)
}

// store writes an object.
func (l *lowering) store(o operand, typ frontend.TypeID, v *value) {
	v = l.resize(l.adapt(v, l.register(typ)), l.memory(typ), true)
	switch {
	case o.swizzle != nil:
		l.storeLanes(o, v)
	case o.width > 0:
		l.storeBits(o, v)
	default:
		l.access(o, v, v.typ, l.naturalAlignment(typ))
	}
}

// access stores v, or loads if that is nil. It goes through the memref that a SYCL
// op gave, if there is one, so that a pass can see which accessor is used.
func (l *lowering) access(o operand, v *value, typ *irType, natural int) *value {
	var ops []*op
	if typ.kind == dialectType {
		o.value = l.adapt(o.value, l.pool.intern(irType{kind: memrefType, elem: typ, space: o.typ.space}, "pointer"))
	} else if o.typ.elem != typ || o.volatile || o.align < natural {
		o.value = l.raw(o.value)
		return l.add(llvmAccess(o, v, typ, natural))
	}
	// The generic syntax has no memref, and LLVM can only move a dialect type inside a struct.
	temporary := func(from *value, to *irType) *value {
		ops = append(ops, standard(to, bridgeFormat, from, from.typ, to))
		return ops[len(ops)-1].result
	}
	memref, moved, index := o.value, typ, l.constant(l.scalar("index"), "0")
	if typ.kind == dialectType {
		moved = l.pool.intern(irType{kind: structType, members: []*irType{typ}}, "struct")
	}
	o.value = temporary(memref, l.rawPointer(memref.typ.space))
	var result *op
	if v == nil {
		result = standard(typ, "memref.load %s[%s] : %s", memref, index, memref.typ)
		if ops = append(ops, llvmAccess(o, nil, moved, natural)); moved != typ {
			temporary(ops[1].result, typ)
		}
	} else {
		result = standard(nil, "memref.store %s, %s[%s] : %s", v, memref, index, memref.typ)
		if moved != typ {
			v = temporary(v, moved)
		}
		ops = append(ops, llvmAccess(o, v, moved, natural))
	}
	for _, o := range ops[:len(ops)-1] {
		o.result.name = l.valueName("raw")
	}
	result.form.generic = ops
	return l.add(result)
}

func llvmAccess(o operand, v *value, typ *irType, natural int) *op {
	var volatile, attributes string
	if o.volatile {
		volatile = "volatile "
	}
	if o.align < natural {
		attributes = fmt.Sprintf(" {alignment = %d : i64}", o.align)
	}
	if v != nil {
		return standard(nil, "llvm.store %s%s, %s%s : %s, %s", volatile, v, o.value, attributes, typ, o.typ)
	}
	load := standard(typ, "llvm.load %s%s%s : %s -> %s", volatile, o.value, attributes, o.typ, typ)
	load.form.pure = !o.volatile
	return load
}

// loadUnit reads the bytes that hold a bit-field, as one integer.
func (l *lowering) loadUnit(o operand) (unit *value, bits int) {
	bytes := (o.shift + o.width + 7) / 8
	return l.access(o, nil, l.integer(8*bytes), powerOfTwo(bytes)), 8 * bytes
}

func (l *lowering) loadBits(o operand, typ *irType, unsigned bool) *value {
	unit, bits := l.loadUnit(o)
	if o.shift > 0 {
		unit = l.arith("shrui", unit, l.integerConstant(bits, int64(o.shift)))
	}
	return l.resize(l.resize(unit, l.integer(o.width), true), typ, unsigned)
}

func (l *lowering) storeBits(o operand, v *value) {
	unit, bits := l.loadUnit(o)
	v = l.resize(l.resize(v, l.integer(o.width), true), unit.typ, true)
	if o.shift > 0 {
		v = l.arith("shli", v, l.integerConstant(bits, int64(o.shift)))
	}
	others := new(big.Int)
	for bit := range bits {
		if bit < o.shift || bit >= o.shift+o.width {
			others.SetBit(others, bit, 1)
		}
	}
	kept := l.arith("andi", unit, l.constant(unit.typ, others.String()))
	l.access(o, l.arith("ori", kept, v), unit.typ, powerOfTwo(bits/8))
}

// copyBytes calls llvm.intr.memcpy or llvm.intr.memmove.
func (l *lowering) copyBytes(intrinsic string, to, from operand, size *value) {
	target, source := l.raw(to.value), l.raw(from.value)
	l.effect(nil, `"llvm.intr.%s"(%s, %s, %s) <{isVolatile = %s}> : (%s, %s, %s) -> ()`,
		intrinsic, target, source, size, strconv.FormatBool(to.volatile || from.volatile), target.typ, source.typ, size.typ)
}

func (l *lowering) setBytes(to operand, each, size *value) {
	target := l.raw(to.value)
	l.effect(nil, `"llvm.intr.memset"(%s, %s, %s) <{isVolatile = %s}> : (%s, i8, %s) -> ()`,
		target, each, size, strconv.FormatBool(to.volatile), target.typ, size.typ)
}

// copyObject makes a trivial copy.
func (l *lowering) copyObject(to, from operand, typ frontend.TypeID) {
	if size := l.dataSize(typ); size > 0 {
		l.copyBytes("memcpy", to, from, l.integerConstant(64, int64(size)))
	}
}

// extent is how many bytes zero-initialisation clears. That includes the padding,
// unless some of it may be another object's.
func (l *lowering) extent(o operand, typ frontend.TypeID) int {
	if data := l.dataSize(typ); o.overlapped || data == 0 {
		return data
	}
	return l.size(typ)
}

// clear zero-initialises the first bytes of some objects of a type.
func (l *lowering) clear(o operand, typ frontend.TypeID, bytes int) {
	if l.holdsDataMember(typ) {
		l.opaque("the zeroing of an object that holds a member pointer", nil, o.value)
	} else if bytes > 0 {
		l.setBytes(o, l.integerConstant(8, 0), l.integerConstant(64, int64(bytes)))
	}
}
