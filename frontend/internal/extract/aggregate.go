package extract

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// libclang shows a braced list as it is written: without the conversions of its
// elements, and without the members that it leaves out. This file pairs the
// elements with the members again, to find those calls.

func (b *body) braces(n *node, into *operand) operand {
	t, items := n.typ(), n.operands()
	if len(items) == 1 && sameType(items[0].typ(), t) && !t.Kind.IsArray() {
		return b.initialize(items[0], into)
	}
	if elementOf(t).Kind != libclang.RecordType {
		for _, item := range items {
			b.fillScalar(t, item)
		}
		return b.computed(t)
	}
	object := b.site(t, into, n.Cursor)
	for _, surplus := range b.fillAggregate(t, object, items, b.where(n.Cursor)) {
		b.expression(surplus)
	}
	return object
}

// fillScalar walks the elements of something that holds no object.
func (b *body) fillScalar(t libclang.Type, item *node) {
	if _, value := designation(item); value != nil {
		item = value
	}
	if t = elementOf(t); t.Kind == libclang.VectorType || t.Kind == libclang.ExtVectorType || t.Kind == libclang.ComplexType {
		t = t.Element()
	}
	switch from := item.typ(); {
	case item.Kind == libclang.InitListExpr:
		for _, inner := range item.operands() {
			b.fillScalar(t, inner)
		}
	case from.Kind == libclang.RecordType && !t.Kind.IsReference() || isArithmetic(from) && isArithmetic(t):
		b.convertArgument(t, item, b.where(item.Cursor))
	default:
		b.expression(item)
	}
}

// designation splits ".field = value" or "[index] = value". Both results are nil
// for any other element.
func designation(item *node) (designator, value *node) {
	if item.Kind != libclang.UnexposedExpr || item.typ().Kind != libclang.VoidType || len(item.children()) < 2 {
		return nil, nil
	}
	children := item.children()
	return children[0], children[len(children)-1]
}

// designated splits ".field = value".
func designated(item *node) (field libclang.Cursor, value *node) {
	if designator, value := designation(item); value != nil && designator.Kind == libclang.MemberRef {
		return designator.Referenced(), value
	}
	return field, nil
}

// fillAggregate gives each member its element, and returns those left over.
func (b *body) fillAggregate(t libclang.Type, object operand, items []*node, place frontend.Place) []*node {
	if t.Kind.IsArray() {
		element := b.memberOf(object, 0, t.Element())
		filled := 0
		for ; filled < t.Count() && len(items) > 0; filled++ {
			if index, value := designation(items[0]); value != nil && index.Kind.IsExpression() {
				items[0] = value
			}
			items = b.fill(t.Element(), element, items, place)
		}
		if filled < t.Count() {
			b.fill(t.Element(), element, nil, place)
		}
		return items
	}
	c := b.class(t)
	for _, base := range c.bases {
		items = b.fill(base, object, items, place)
	}
	for _, field := range c.fields {
		if field.IsBitField() && field.Spelling() == "" {
			continue // padding
		}
		member := b.memberOf(object, field.ID(), field.Type())
		var named libclang.Cursor
		var value *node
		if len(items) > 0 {
			named, value = designated(items[0])
		}
		switch {
		case value != nil && named.ID() == field.ID():
			b.fill(field.Type(), member, []*node{value}, place)
			items = items[1:]
		case len(items) > 0 && items[0].isPlaceholder(): // a list in parentheses has one for each member left out
			b.fillByDefault(field, member, place)
			items = items[1:]
		case value == nil && len(items) > 0:
			items = b.fill(field.Type(), member, items, place)
		case c.union && value != nil:
			continue
		default:
			b.fillByDefault(field, member, place)
		}
		if c.union {
			break
		}
	}
	return items
}

func (b *body) fillByDefault(field libclang.Cursor, member operand, place frontend.Place) {
	b.noteBitFieldInitializer(field)
	if init := fieldInitializer(field); init.Valid() {
		b.writtenAt(place, func() { b.initializeMember(newNode(init), field.Type(), member) })
	} else {
		b.fill(field.Type(), member, nil, place)
	}
}

// fill initialises one member from the front of items, which may be empty.
func (b *body) fill(t libclang.Type, member operand, items []*node, place frontend.Place) []*node {
	aggregate := t.Kind.IsArray() || t.Kind == libclang.RecordType && b.class(t).isAggregate()
	if len(items) == 0 {
		if aggregate {
			b.fillAggregate(t, member, nil, place)
		} else {
			b.defaultMember(t, member, place)
		}
		return nil
	}
	item := items[0]
	if _, value := designated(item); value != nil {
		return items
	}
	switch braced := item.Kind == libclang.InitListExpr; {
	case !aggregate && t.Kind != libclang.RecordType, t.Kind.IsArray() && item.bare().Kind == libclang.StringLiteral:
		b.fillScalar(t, item)
	case braced && aggregate:
		b.fillAggregate(t, member, item.operands(), place)
	case braced:
		b.constructFromList(t, member, item)
	case sameType(item.typ(), t) && makesObject(item):
		b.initialize(item, &member)
	case b.derivesFrom(item.typ(), t):
		b.copyMember(t, member, b.expression(item), !isLvalue(item) && !item.typ().IsConst(), b.where(item.Cursor))
	case aggregate && !b.conversionTo(t, item.typ()).Valid():
		if rest := b.fillAggregate(t, member, items, place); len(rest) < len(items) {
			return rest // its braces were left out
		}
		b.expression(item)
	default:
		b.constructFrom(t, member, items[:1], b.where(item.Cursor))
	}
	return items[1:]
}

// makesObject reports whether an expression is a prvalue, which needs no copy.
func makesObject(n *node) bool {
	switch n = n.bare(); n.Kind {
	case libclang.CallExpr:
		return !n.Referenced().ResultType().Kind.IsReference()
	case libclang.InitListExpr, libclang.LambdaExpr, libclang.FunctionalCastExpr, libclang.ConditionalOperator:
		return true
	}
	return n.isCast() && makesObject(n.operands()[0])
}

// constructFromList prefers a constructor that takes the whole list.
func (b *body) constructFromList(t libclang.Type, member operand, list *node) {
	items, place := list.operands(), b.where(list.Cursor)
	var best libclang.Cursor
	var whole, element libclang.Type
	bestScore := -1
	for _, constructor := range b.members(b.class(t), constructorName) {
		params := constructor.Type().Params()
		if len(items) == 0 || len(params) == 0 || !constructor.Definition().Valid() {
			continue
		}
		param := nonReference(params[0])
		if param.Kind != libclang.RecordType || param.Declaration().Spelling() != "initializer_list" {
			continue
		}
		if score, ok := b.fitArgument(param.TypeArgs()[0], argumentOf(items[0])); ok && score > bestScore {
			best, bestScore, whole, element = constructor, score, param, param.TypeArgs()[0]
		}
	}
	if !best.Valid() {
		b.constructFrom(t, member, items, place)
		return
	}
	for _, item := range items {
		b.fill(element, b.computed(element), []*node{item}, place)
	}
	b.use(element, frontend.InExpression, list.Cursor, true)
	b.call(best, place, b.withDefaults(best, []operand{member, b.computed(whole)}, 1, place)...)
}

// constructFrom makes an object of class t from arguments of other types.
func (b *body) constructFrom(t libclang.Type, member operand, args []*node, place frontend.Place) {
	operands := []operand{member}
	var given []argument
	for _, arg := range args {
		given = append(given, argumentOf(arg))
	}
	constructor := b.chooseConstructor(t, given...)
	if len(args) == 1 {
		if conversion := b.conversionTo(t, given[0].typ); conversion.Valid() {
			b.call(conversion, place, b.expression(args[0]))
			return
		}
	}
	for i, arg := range args {
		param := arg.typ()
		if constructor.Valid() {
			param = nonReference(constructor.Arguments()[i].Type())
		}
		operands = append(operands, b.convertArgument(param, arg, place))
	}
	if constructor.Valid() && !b.doesNothing(constructor) {
		b.call(constructor, place, b.withDefaults(constructor, operands, len(args), place)...)
	}
}

func (b *body) convertArgument(param libclang.Type, arg *node, place frontend.Place) operand {
	switch {
	case sameType(param, arg.typ()) || b.derivesFrom(arg.typ(), param):
		return b.expression(arg)
	case param.Kind == libclang.RecordType:
		temporary := b.site(param, nil, arg.Cursor)
		if arg.Kind == libclang.InitListExpr {
			b.fill(param, temporary, []*node{arg}, place)
		} else if constructor := b.chooseConstructor(param, argumentOf(arg)); constructor.Valid() {
			b.call(constructor, place, b.withDefaults(constructor, []operand{temporary, b.expression(arg)}, 1, place)...)
		} else {
			b.expression(arg)
		}
		return temporary
	case b.isConstant(arg):
		b.sizeofOperands(arg) // the number itself is converted by the compiler
	default:
		value := b.expression(arg)
		if conversion := b.conversionTo(param, arg.typ()); conversion.Valid() {
			return b.call(conversion, place, value)
		}
	}
	b.use(param, frontend.InConversion, arg.Cursor, true)
	return b.computed(param)
}

// conversionTo finds the conversion operator that turns a from into a to.
func (b *body) conversionTo(to, from libclang.Type) libclang.Cursor {
	if from.Kind != libclang.RecordType {
		return libclang.Cursor{}
	}
	var best libclang.Cursor
	bestScore := 0
	c := b.class(from)
	for _, operator := range b.members(c, conversionName) {
		score, ok := b.fitArgument(nonReference(to), argument{typ: nonReference(operator.ResultType())})
		if operator.Definition().Valid() && score > 0 {
			score++
		}
		if ok && score > bestScore {
			best, bestScore = operator, score
		}
	}
	for _, base := range c.bases {
		if !best.Valid() {
			best = b.conversionTo(to, base)
		}
	}
	return best
}
