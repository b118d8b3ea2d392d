package lower

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

func (b *builder) cast(e libclang.Cursor) *node {
	operand := e.Operand()
	from, to := operand.ExpressionType(), e.ExpressionType()
	switch kind := e.CastKind(); {
	case e.Kind == libclang.DynamicCastExpr:
		return b.unsupported(frontend.RTTI, "dynamic_cast", e, b.expression(operand))
	case to.Kind == libclang.VoidType:
		return b.node(frontend.SequenceNode, e, b.operand(operand), empty())
	case kind == libclang.LValueToRValue:
		return b.read(e, b.expression(operand))
	case kind == libclang.LValueToRValueBitCast:
		return b.read(e, b.makeObject(b.node(frontend.ViewNode, e, b.operand(operand)), to))
	case kind == libclang.ArrayToPointerDecay || from.Kind == libclang.FunctionProtoType && !e.IsObject():
		return b.address(e, b.operand(operand))
	case kind == libclang.DerivedToBase || kind == libclang.UncheckedDerivedToBase || kind == libclang.BaseToDerived:
		return b.classCast(e, operand, kind)
	case kind == libclang.ToUnion:
		return b.unknown(e, "a cast to a union", b.operand(operand))
	}
	value := b.expression(operand)
	switch {
	case value.Type == b.Type(to):
		return value
	case e.IsObject():
		return b.result(frontend.ViewNode, e, value)
	case to.Kind == libclang.PointerType && value.Kind == frontend.ConstantNode && value.Int == 0,
		to.Kind == libclang.PointerType && value.Kind == frontend.FunctionNode:
		value.Type = b.Type(to)
		return value
	case to.Kind == libclang.EnumType && !from.Kind.IsFloat() && to.Declaration().EnumIntegerType().Kind == libclang.BoolType:
		value = unwritten(frontend.ConvertNode, b.boolType(), value.Place, value)
	case from.Kind.IsVector() && to.Kind.IsVector():
		return withOp(b.result(frontend.ConvertNode, e, value), frontend.BitCast)
	}
	return b.result(frontend.ConvertNode, e, value)
}

// read gives an object's value, or copies its bytes if it is no number.
func (b *builder) read(e libclang.Cursor, object *node) *node {
	if cxx.IsComposite(e.ExpressionType()) {
		return b.result(frontend.ConstructNode, e, object)
	}
	return b.result(frontend.LoadNode, e, object)
}

// classCast goes between a class and its base, for an object or a pointer.
func (b *builder) classCast(e, operand libclang.Cursor, kind libclang.CastKind) *node {
	from, to := operand.ExpressionType(), e.ExpressionType()
	if from.Kind != libclang.PointerType {
		if kind != libclang.BaseToDerived {
			return b.asBase(b.operand(operand), from, to)
		}
		n := b.result(frontend.ViewNode, e, b.operand(operand))
		n.Int = -b.distance(to, from)
		return n
	}
	if kind == libclang.UncheckedDerivedToBase { // the pointer is not null
		return b.result(frontend.AddressNode, e, b.asBase(b.objectOf(operand), from.Pointee(), to.Pointee()))
	}
	n := b.result(frontend.ConvertNode, e, b.expression(operand))
	if kind == libclang.BaseToDerived {
		n.Int = -b.distance(to.Pointee(), from.Pointee())
		return n
	}
	n.Int = b.distance(from.Pointee(), to.Pointee())
	for part := b.asBase(empty(), from.Pointee(), to.Pointee()); part.Kind == frontend.BaseNode; part = part.Args[0] {
		n.Flags |= part.Flags & frontend.Virtual
	}
	return n
}

// distance is the offset in bytes of a base at any depth.
func (b *builder) distance(derived, base libclang.Type) (bytes int64) {
	path, _ := b.BasePath(derived, base)
	class := b.Class(derived)
	for _, index := range path {
		bytes, class = bytes+int64(class.BaseOffset(index)/8), b.Class(class.Bases[index].Type)
	}
	return bytes
}
