package lower

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// This file adds what constructors and destructors do to bases and fields.

// this is the object of the function.
func (b *builder) this(place frontend.Place) *node {
	if b.function.HasExplicitObject() { // a lambda's captures are then reached through its first parameter
		return b.asBase(b.mention(0, place), cxx.NonReference(b.function.Type().Params()[0]), b.owner.Type)
	}
	n := unwritten(frontend.ThisNode, b.Type(b.owner.Type), place)
	n.Flags |= frontend.Object
	return n
}

// field is an unwritten access to a field.
func (b *builder) field(object *node, class *cxx.Class, index int) *node {
	n := b.makeObject(unwritten(frontend.FieldNode, 0, object.Place, object), class.Fields[index].DeclaredType())
	n.Index = index
	return n
}

func (b *builder) base(object *node, class *cxx.Class, index int) *node {
	n := b.makeObject(unwritten(frontend.BaseNode, 0, object.Place, object), class.Bases[index].Type)
	n.Index, n.Flags = index, n.Flags|object.Flags&(frontend.ReadOnly|frontend.Volatile)
	if class.Bases[index].Virtual {
		n.Flags |= frontend.Virtual
	}
	return n
}

// asBase views an object of one class as a base at any depth.
func (b *builder) asBase(object *node, derived, base libclang.Type) *node {
	path, _ := b.BasePath(derived, base)
	class := b.Class(derived)
	for _, index := range path {
		object, class = b.base(object, class, index), b.Class(class.Bases[index].Type)
	}
	return object
}

// initializeMembers emits a constructor's initialisers, written or not.
func (b *builder) initializeMembers() {
	for _, initializer := range b.function.MemberInitializers() {
		var target *node
		if initializer.Member.Valid() {
			target = b.memberNamed(b.this(b.where(initializer.Member)), b.owner, initializer.Member)
		} else {
			target = b.asBase(b.this(b.place), b.owner.Type, initializer.Value.ExpressionType())
		}
		if target == nil {
			b.emit(b.unknown(initializer.Member, "the initialiser of a member"))
			continue
		}
		b.emit(b.fullExpression(func() *node {
			return unwritten(frontend.InitializeNode, 0, target.Place, target, b.expression(initializer.Value))
		}))
	}
}

// memberNamed reaches a field, through anonymous structs and unions if need be.
func (b *builder) memberNamed(object *node, class *cxx.Class, member libclang.Cursor) *node {
	if index := class.FieldIndex(member); index >= 0 {
		return b.field(object, class, index)
	}
	for i, field := range class.Fields {
		if name, t := class.FieldName(i), field.DeclaredType(); name != "" && name == member.Spelling() {
			return b.field(object, class, i)
		} else if name == "" && t.Kind == libclang.RecordType {
			if found := b.memberNamed(b.field(object, class, i), b.Class(t), member); found != nil {
				return found
			}
		}
	}
	return nil
}

// destroyMembers has the bases and fields destroyed when a destructor's body ends.
func (b *builder) destroyMembers() {
	if b.owner.Union {
		return
	}
	later := func(t libclang.Type, part func() *node) {
		if call := b.destroy(t, part); call.Kind != frontend.EmptyNode {
			b.emit(unwritten(frontend.CleanupNode, 0, b.place, call))
		}
	}
	for i, base := range b.owner.Bases {
		later(base.Type, func() *node { return b.base(b.this(b.place), b.owner, i) })
	}
	for i, field := range b.owner.Fields {
		part := func() *node { return b.field(b.this(b.place), b.owner, i) }
		if t := field.DeclaredType(); b.owner.FieldName(i) == "" && t.Kind == libclang.RecordType && b.Class(t).Union {
			b.checkVariants(b.Class(t), part)
		} else {
			later(t, part)
		}
	}
}

// checkVariants keeps the destructors of a union's members. None of them runs, but
// icpx checks them as if they did.
func (b *builder) checkVariants(union *cxx.Class, object func() *node) {
	for i, field := range union.Fields {
		if call := b.destroy(field.DeclaredType(), func() *node { return b.field(object(), union, i) }); b.keepsDead && call.Kind != frontend.EmptyNode {
			b.emit(unwritten(frontend.DeadNode, 0, b.place, call))
		}
	}
}

// parameters passes the function's own parameters on to another.
func (b *builder) parameters() []*node {
	var operands []*node
	for i, t := range b.function.Type().Params() {
		operand := b.mention(i, b.place)
		if !t.Kind.IsReference() && !cxx.IsComposite(t) {
			operand = load(operand)
		}
		operands = append(operands, operand)
	}
	return operands
}

// forwardToLambda writes the function that a lambda without captures converts to.
// Clang leaves its body to the code generator.
func (b *builder) forwardToLambda() {
	operator := b.owner.MethodNamed("operator()")
	if !operator.Valid() {
		b.emit(b.unknown(b.function, "a generic lambda that is converted to a function"))
		return
	}
	operands := b.parameters()
	if !operator.IsStatic() {
		closure := unwritten(frontend.AggregateNode, b.Type(b.owner.Type), b.place)
		operands = append([]*node{b.temporary(closure, b.owner.Type, false)}, operands...)
	}
	b.emit(unwritten(frontend.ReturnNode, 0, b.place, b.unwrittenCall(operator, operands...)))
}
