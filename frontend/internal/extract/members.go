package extract

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// This file adds what constructors and destructors do to bases and fields
// without saying so.

// initializeMembers walks a constructor's initialisers, written or not, in the
// order in which they run.
func (b *body) initializeMembers(children []libclang.Cursor) {
	owner := b.class(b.cursor.Parent().Type())
	written := map[uintptr]*node{}
	for i, child := range children {
		if !child.Kind.IsExpression() {
			continue
		}
		init := newNode(child)
		if i > 0 && children[i-1].Kind == libclang.MemberRef {
			written[children[i-1].Referenced().ID()] = init
		} else if sameType(init.typ(), owner.typ) { // it delegates
			b.initializeMember(init, owner.typ, b.this())
			return
		} else if b.derivesFrom(owner.typ, init.typ()) {
			written[init.typ().Unqualified().ID()] = init
		}
	}
	for _, base := range b.basesToMake(owner) {
		if init := written[base.Unqualified().ID()]; init != nil {
			b.initializeMember(init, base, b.this())
		} else if !b.inheritConstructor(base) {
			b.implicitMember(base, 0, b.this())
		}
	}
	b.initializeFields(owner, b.this(), written)
}

// basesToMake lists the direct bases, after any that a base inherits virtually.
func (b *body) basesToMake(owner *class) []libclang.Type {
	var bases []libclang.Type
	var addVirtual func(t libclang.Type)
	addVirtual = func(t libclang.Type) {
		for _, base := range t.Bases() {
			addVirtual(base.Type())
			known := func(other libclang.Type) bool { return sameType(other, base.Type()) }
			if base.IsVirtualBase() && !slices.ContainsFunc(bases, known) && !slices.ContainsFunc(owner.bases, known) {
				bases = append(bases, base.Type())
			}
		}
	}
	for _, base := range owner.bases {
		addVirtual(base)
	}
	return append(bases, owner.bases...)
}

func (b *body) initializeFields(owner *class, object operand, written map[uintptr]*node) {
	for _, field := range owner.fields {
		t := field.Type()
		member := b.memberOf(object, field.ID(), t)
		init := written[field.ID()]
		if init == nil && !b.copies() {
			b.noteBitFieldInitializer(field)
			if written := fieldInitializer(field); written.Valid() {
				init = newNode(written)
			}
		}
		switch {
		case init != nil:
			b.use(owner.typ, frontend.InMemberAccess, field, !owner.union)
			b.initializeMember(init, t, member)
		case t.Kind == libclang.RecordType && b.fieldName(owner, field) == "" && !b.copies():
			b.initializeFields(b.class(t), member, written) // an anonymous struct or union
		case !owner.union:
			b.implicitMember(t, field.ID(), member)
		}
	}
}

func (b *body) initializeMember(init *node, t libclang.Type, member operand) {
	b.fullExpression(func() {
		if elementOf(t).Kind == libclang.RecordType {
			b.initialize(init, &member)
		} else {
			b.expression(init)
		}
	})
}

// copies reports whether the function is a defaulted copy or move constructor.
func (b *body) copies() bool {
	return b.cursor.IsDefaulted() && (b.cursor.IsCopyConstructor() || b.cursor.IsMoveConstructor())
}

// implicitMember copies or default-constructs a base (field is 0) or a field.
func (b *body) implicitMember(t libclang.Type, field uintptr, member operand) {
	if !b.copies() {
		b.defaultMember(t, member, b.fn.Place)
		return
	}
	source := operand{Value: frontend.Value{Source: frontend.Parameter, Type: b.fn.Class}}
	if field != 0 {
		source = b.memberOf(source, field, t)
	}
	b.copyMember(t, member, source, b.cursor.IsMoveConstructor(), b.fn.Place)
}

func (b *body) copyMember(t libclang.Type, member, source operand, move bool, place frontend.Place) {
	if element := elementOf(t); element.Kind == libclang.RecordType {
		if constructor := b.class(element).copyConstructor(move && !element.IsConst()); constructor.Valid() {
			operands := []operand{b.elementIn(member, t), b.elementIn(source, t)}
			b.call(constructor, place, b.withDefaults(constructor, operands, 1, place)...)
		}
	}
}

func (b *body) defaultMember(t libclang.Type, member operand, place frontend.Place) {
	if element := elementOf(t); element.Kind == libclang.RecordType {
		if constructor := b.defaultConstructor(b.class(element)); constructor.Valid() {
			b.fullExpression(func() {
				b.call(constructor, place, b.withDefaults(constructor, []operand{b.elementIn(member, t)}, 0, place)...)
			})
		}
	}
}

// inheritedFrom is the base's constructor that an inherited one stands for.
func (x *extractor) inheritedFrom(constructor libclang.Cursor) libclang.Cursor {
	if !isInherited(constructor) {
		return libclang.Cursor{}
	}
	params, hidden := constructor.Type().Params(), x.hiddenByPrefix
	for _, base := range x.class(constructor.Parent().Type()).bases {
		for _, candidate := range x.members(x.class(base), constructorName) {
			if slices.EqualFunc(candidate.Type().Params(), params, sameType) {
				x.hiddenByPrefix = hidden // whatever else is hidden, it is not this one
				return candidate
			}
		}
	}
	return libclang.Cursor{}
}

// inheritConstructor calls the base's constructor that this one stands for.
func (b *body) inheritConstructor(base libclang.Type) bool {
	inherited := b.inheritedFrom(b.cursor)
	if !inherited.Valid() || !sameType(inherited.Parent().Type(), base) {
		return false
	}
	operands := []operand{b.this()}
	for i, param := range inherited.Type().Params() {
		operands = append(operands, operand{Value: frontend.Value{Source: frontend.Parameter, Index: i, Type: b.computed(param).Type}})
	}
	b.call(inherited, b.fn.Place, operands...)
	return true
}

func (b *body) destroyMembers() {
	owner := b.class(b.cursor.Parent().Type())
	if owner.union {
		return
	}
	var members []cleanup
	for _, base := range owner.bases {
		b.destroyLater(&members, base, b.this(), b.cursor)
	}
	for _, field := range owner.fields {
		b.destroyLater(&members, field.Type(), b.memberOf(b.this(), field.ID(), field.Type()), b.cursor)
	}
	b.destroy(members)
}
