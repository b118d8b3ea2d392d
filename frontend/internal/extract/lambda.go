package extract

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// lambda makes a closure. Its body is walked only if something calls it.
// libclang shows too little of the captures' initialisers to follow them.
func (b *body) lambda(n *node, into *operand) operand {
	closure := b.site(n.typ(), into, n.Cursor)
	initializers := map[libclang.Position]libclang.Cursor{}
	for _, child := range n.children() {
		if variable := child.Referenced(); child.Kind == libclang.VariableRef && variable.Initializer().Valid() {
			initializers[variable.Location().Spelled()] = variable.Initializer()
		}
	}
	for _, field := range b.class(n.typ()).fields {
		t := field.Type()
		capture := b.memberOf(closure, field.ID(), t)
		if init, ok := initializers[field.Location().Spelled()]; ok {
			b.initializeMember(newNode(init), t, capture)
		} else {
			source := b.captured(n, field)
			if t.Kind.IsReference() {
				b.mutate(source)
			}
			b.copyCapture(t, capture, source, b.where(field))
		}
	}
	return closure
}

// copyCapture copies a variable. One that is not const may select a template.
func (b *body) copyCapture(t libclang.Type, capture, source operand, place frontend.Place) {
	if t.Kind == libclang.RecordType && !t.IsConst() && b.fileOf(t.Declaration()).user && !b.class(t).closure {
		chosen := b.choose(b.members(b.class(t), constructorName), []argument{{t, true}})
		if chosen.Valid() && len(chosen.TemplateArgs()) > 0 && sameType(nonReference(chosen.Type().Params()[0]), t) {
			b.call(chosen, place, b.withDefaults(chosen, []operand{capture, source}, 1, place)...)
			return
		}
	}
	b.copyMember(t, capture, source, false, place)
}

// captured finds the variable that a closure's field is made from.
func (b *body) captured(lambda *node, field libclang.Cursor) operand {
	name := b.tokenAt(field.Location(), 0)
	for _, child := range lambda.children() {
		if child = child.bare(); child.Kind == libclang.DeclRefExpr || child.Kind == libclang.VariableRef {
			if value, ok := b.variables[child.Referenced().ID()]; ok && child.Spelling() == name {
				return value
			}
		}
	}
	// A capture by reference has no initialiser to show; its first use does.
	if use := lambda.find(func(n *node) bool { return n.Kind == libclang.DeclRefExpr && n.Spelling() == name }); use != nil {
		if value, ok := b.variables[use.Referenced().ID()]; ok {
			return value
		}
	}
	return b.computed(field.Type())
}
