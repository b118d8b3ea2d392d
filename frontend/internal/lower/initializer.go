package lower

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

func (b *builder) construct(e libclang.Cursor, arguments []*node) *node {
	constructor := e.Referenced()
	if constructor.IsImmediate() {
		return b.builtinNode(e, "constant", nil)
	}
	n := b.result(frontend.ConstructNode, e, arguments...)
	if len(arguments) > 0 || !constructor.IsTrivial() {
		n.Callee = b.declare(constructor)
	}
	if e.Class() == libclang.ConstructExpr && e.ZeroesFirst() {
		n.Flags |= frontend.Zeroes
	}
	return n
}

// elided lowers a copy that is never made, whose constructor libclang does not give.
// C++17 still has one where a template's compound literal is instantiated.
func (b *builder) elided(e libclang.Cursor) *node {
	source := e.Arguments()[0]
	for source.Class() == libclang.ImplicitCastExpr {
		source = source.Operand()
	}
	if source.Class() != libclang.MaterializeTemporaryExpr {
		return b.unknown(e, "an elided copy", b.operands(e.Arguments())...)
	}
	initializer, _ := source.Materialized()
	return b.expression(initializer)
}

// part is empty for an element that clang left out.
func (b *builder) part(e libclang.Cursor) *node {
	if !e.Valid() {
		return empty()
	}
	return b.expression(e)
}

// braces lowers a list in braces or parentheses.
func (b *builder) braces(e libclang.Cursor) *node {
	t, elements := e.ExpressionType(), e.Elements()
	if len(elements) == 1 && elements[0].Valid() && isTransparent(e, elements[0]) {
		return b.expression(elements[0])
	}
	n := b.result(frontend.AggregateNode, e)
	defer func(list *node) { b.list = list }(b.list)
	b.list = n
	switch {
	case t.Kind == libclang.RecordType:
		b.fillClass(n, e, b.Class(t), elements)
	case t.Kind.IsArray() || t.Kind.IsVector() || t.Kind == libclang.ComplexType:
		for _, element := range elements {
			n.Args = append(n.Args, b.part(element))
		}
		n.Index = len(n.Args)
		if filler := e.Filler(); filler.Valid() {
			n.Args = append(n.Args, b.expression(filler))
		} else if t.Kind.IsVector() && n.Index < t.Count() {
			n.Args = append(n.Args, unwritten(frontend.ZeroNode, b.Type(t.Element()), n.Place))
		}
	default:
		n.Kind = frontend.ZeroNode
	}
	return n
}

// isTransparent holds for braces around what is already the whole.
func isTransparent(list, element libclang.Cursor) bool {
	t := list.ExpressionType()
	return list.IsObject() || !element.IsObject() && cxx.SameType(element.ExpressionType(), t) ||
		t.Kind.IsArray() && cxx.Unwrapped(element).Kind == libclang.StringLiteral && cxx.IsArithmetic(t.Element())
}

func (b *builder) fillClass(n *node, list libclang.Cursor, class *cxx.Class, elements []libclang.Cursor) {
	if class.Union {
		if field := list.UnionField(); field.Valid() && len(elements) == 1 {
			n.Index, n.Args = class.FieldIndex(field), []*node{b.part(elements[0])}
		} else {
			n.Kind = frontend.ZeroNode
		}
		return
	}
	next := func(t libclang.Type) *node {
		if len(elements) == 0 {
			return unwritten(frontend.ZeroNode, b.Type(t), n.Place)
		}
		element := elements[0]
		elements = elements[1:]
		return b.part(element)
	}
	for _, base := range class.Bases {
		n.Args = append(n.Args, next(base.Type))
	}
	for i, field := range class.Fields {
		if field.IsBitField() && class.FieldName(i) == "" { // padding has no element
			n.Args = append(n.Args, empty())
		} else {
			n.Args = append(n.Args, next(field.DeclaredType()))
		}
	}
}

// lambda makes a closure. Its body is lowered only if something calls it.
func (b *builder) lambda(e libclang.Cursor) *node {
	n := b.result(frontend.AggregateNode, e)
	for _, initializer := range e.CaptureInitializers(len(b.Class(e.ExpressionType()).Fields)) {
		n.Args = append(n.Args, b.part(initializer))
	}
	b.lambdas = append(b.lambdas, e)
	return n
}

// initializerList fills std::initializer_list with its array's start and length.
func (b *builder) initializerList(e libclang.Cursor) *node {
	elements := cxx.Last(e)
	array, fields := b.expression(elements), b.Class(e.ExpressionType()).Fields
	if len(fields) != 2 || !fields[1].DeclaredType().Kind.IsInteger() {
		return b.unknown(e, "this library's std::initializer_list", array)
	}
	length := unwritten(frontend.ConstantNode, b.Type(fields[1].DeclaredType()), array.Place)
	length.Int = int64(elements.ExpressionType().Count())
	return b.result(frontend.AggregateNode, e, unwritten(frontend.AddressNode, b.Type(fields[0].DeclaredType()), array.Place, array), length)
}

// eachElement lowers the copy of an array, as in a capture or an implicit constructor.
func (b *builder) eachElement(e libclang.Cursor) *node {
	parts := e.Children()
	source := b.share(parts[0])
	defer delete(b.shared, parts[0].NodeID())
	defer func(position int) { b.position = position }(b.position)
	b.position = b.newVariable("", b.indexType(), source.Place)
	n := b.result(frontend.EachElementNode, e, source.Args[0], b.fullValue(parts[1]))
	n.Int, n.Index = int64(source.Index), b.position
	return n
}
