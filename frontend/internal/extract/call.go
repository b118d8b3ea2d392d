package extract

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// destination stands for storage that belongs to someone else, such as a
// caller's return slot. It is nil unless t is an object.
func (b *body) destination(t libclang.Type) *operand {
	if elementOf(t).Kind != libclang.RecordType {
		return nil
	}
	slot := b.computed(t)
	return &slot
}

// site gives the storage that a new object is made in.
func (b *body) site(t libclang.Type, into *operand, at libclang.Cursor) operand {
	b.use(t, frontend.InExpression, at, true)
	if into == nil {
		temporary := b.storage(t, b.where(at))
		b.destroyLater(&b.temporaries, t, temporary, at)
		return temporary
	}
	if into.Source == frontend.Computed && into.holder == nil {
		*into = b.storage(t, b.where(at))
	}
	return *into
}

// initializeLocal makes a variable from its initialiser.
func (b *body) initializeLocal(init *node, t libclang.Type, place frontend.Place) operand {
	into := b.destination(t)
	value := b.initialize(init, into)
	if into != nil && into.Source != frontend.Computed {
		return *into
	}
	step := frontend.Step{Kind: frontend.Local, Type: b.typeID(t), Place: place}
	step.Operands = []frontend.Value{b.value(value, place)}
	return b.addStep(step)
}

func (b *body) callExpression(n *node, into *operand) operand {
	args := newNodes(n.Arguments())
	if target := n.Referenced(); target.Kind == libclang.Constructor && sameType(elementOf(n.typ()), target.Parent().Type()) {
		return b.construct(n, target, args, into)
	}
	written := slices.IndexFunc(n.operands(), func(child *node) bool {
		return !slices.ContainsFunc(args, func(arg *node) bool { return arg.SameExpression(child.Cursor) })
	})
	if written < 0 { // an elided copy, or a literal's operator
		if target := n.Referenced(); target.Kind.IsFunction() {
			return b.directCall(n, target, nil, args, into)
		}
		if len(args) > 0 {
			return b.initialize(args[0], into)
		}
		return b.computed(n.typ())
	}
	calleeExpression := n.operands()[written]
	name := calleeName(calleeExpression)
	if target := name.Referenced(); target.Kind.IsFunction() && (name.Kind == libclang.DeclRefExpr || name.Kind == libclang.MemberRefExpr) {
		return b.directCall(n, target, name, args, into)
	}
	b.expression(calleeExpression)
	for _, arg := range args {
		b.expression(arg)
	}
	if name.Kind != libclang.MemberRefExpr || name.Referenced().Valid() { // not p->~T() on a scalar
		b.hazard(frontend.IndirectCall, name.Spelling(), n.Cursor)
	}
	return b.computed(n.typ())
}

// calleeName looks through the & and * that may surround a function's name, and
// through a constexpr pointer to it.
func calleeName(n *node) *node {
	for n = n.bare(); n.Kind == libclang.UnaryOperator; n = n.operands()[0].bare() {
		if op := n.UnaryOp(); op != libclang.OpAddrOf && op != libclang.OpDeref {
			break
		}
	}
	if pointer := n.Referenced(); n.Kind == libclang.DeclRefExpr && isVariable(pointer) && pointer.Type().IsConst() &&
		pointer.Initializer().Valid() && hasSpecifier(pointer, "constexpr") {
		if name := calleeName(newNode(pointer.Initializer())); name.Kind == libclang.DeclRefExpr && name.Referenced().Kind.IsFunction() {
			return name
		}
	}
	return n
}

func (b *body) directCall(n *node, callee libclang.Cursor, name *node, args []*node, into *operand) operand {
	if b.isImmediate(callee) {
		return b.computed(n.typ())
	}
	b.noteMathCall(callee)
	if callee.Kind == libclang.FunctionDecl {
		if result, handled := b.builtin(n, callee, args); handled {
			return result
		}
	}
	at := n.Cursor
	var operands []operand
	var objectNode *node
	hasObject := callee.Kind != libclang.FunctionDecl && !callee.IsStatic()
	if name != nil && name.Kind == libclang.MemberRefExpr {
		object, _ := b.object(name)
		if written := name.operands(); len(written) > 0 {
			objectNode = written[0]
		}
		if hasObject {
			operands = append(operands, object)
		}
		if callee.Kind != libclang.ConversionFunction {
			at = name.Cursor
		}
	} else if callee.Kind != libclang.FunctionDecl && len(args) > len(callee.Type().Params()) && !callee.IsVariadic() {
		objectNode = args[0] // of an operator
		if object := b.expression(args[0]); hasObject {
			operands = append(operands, object)
		}
		args = args[1:]
	} else if hasObject { // an explicit object parameter
		operands = append(operands, b.computed(callee.Parent().Type()))
	}
	if hasObject && callee.IsVirtual() && b.isDispatched(n, callee, name, objectNode) {
		b.hazard(frontend.VirtualCall, b.scopeOf(callee).Qualify(bareName(callee)), at)
	}
	if callee.IsVariadic() && !b.fileOf(callee).library {
		b.hazard(frontend.VariadicCall, callee.Spelling(), at)
	}
	if name != nil && name.Kind == libclang.DeclRefExpr && !callee.Definition().Valid() {
		for _, arg := range name.operands() { // a built-in gets an object among its template arguments
			b.use(arg.typ(), frontend.InGlobal, arg.Cursor, false)
		}
	}
	place := b.where(at)
	operands = append(operands, b.arguments(callee, args, place)...)
	if callee.Kind == libclang.Destructor && b.doesNothing(callee) {
		return operand{}
	}
	result := b.call(callee, place, operands...)
	if t := callee.ResultType(); t.Kind == libclang.RecordType {
		b.use(t, frontend.InExpression, n.Cursor, true)
		if into == nil {
			b.destroyLater(&b.temporaries, t, result, n.Cursor)
		}
	}
	return result
}

// builtin walks a call that the compiler expands in place.
func (b *body) builtin(n *node, callee libclang.Cursor, args []*node) (result operand, handled bool) {
	switch name := callee.Spelling(); name {
	case "__builtin_constant_p", "__builtin_classify_type", "__builtin_object_size":
		return b.computed(n.typ()), true
	case "__builtin_assume": // it is dropped if it could have an effect
		if handled = true; args[0].find(func(n *node) bool { return n.Kind == libclang.CallExpr }) != nil {
			return operand{}, true
		}
	case "move", "forward", "as_const", "move_if_noexcept":
		if len(args) == 1 && inStd(b.scopeOf(callee)) {
			return b.expression(args[0]), true
		}
		return operand{}, false
	case "addressof", "__addressof":
		handled = len(args) == 1 && inStd(b.scopeOf(callee))
	case "__builtin_operator_new":
		b.hazard(frontend.Allocation, "", n.Cursor)
		handled = true
	case "operator new", "operator new[]":
		if handled = !callee.Definition().Valid() && !b.fileOf(callee).user; handled {
			b.hazard(frontend.Allocation, "", n.Cursor)
		}
	case "operator delete", "operator delete[]":
		handled = !callee.Definition().Valid() && !b.fileOf(callee).user
	default:
		handled = isBuiltin(name) && !callee.Definition().Valid()
	}
	if handled {
		for _, arg := range args {
			b.expression(arg)
		}
	}
	return b.computed(n.typ()), handled
}

// isDispatched reports whether a call of a virtual method needs the vtable.
func (b *body) isDispatched(call *node, callee libclang.Cursor, name, object *node) bool {
	if name != nil && name.Kind == libclang.MemberRefExpr && !call.IsDynamicCall() || slices.Contains(b.attributes(callee), "final") {
		return false
	}
	owner := callee.Parent().Type()
	if object != nil {
		object = object.bare()
		if owner = object.typ(); owner.Kind == libclang.PointerType {
			owner = owner.Pointee()
		} else if declared := object.Referenced(); object.Kind != libclang.CallExpr && declared.Type().Kind == libclang.RecordType {
			return false // a whole variable or field, whose class is known
		}
	}
	return !slices.Contains(b.attributes(owner.Declaration()), "final")
}

func (b *body) arguments(callee libclang.Cursor, args []*node, place frontend.Place) []operand {
	params := callee.Arguments()
	operands := make([]operand, len(args))
	for i, arg := range args {
		if i < len(params) && isDefaultArgument(arg) {
			operands[i] = b.defaultArgument(callee, i, place)
			continue
		}
		operands[i] = b.expression(arg)
		if i < len(params) && params[i].Type().Kind.IsReference() && !arg.typ().IsConst() {
			b.mutate(operands[i])
		}
		// A later argument's calls must not come before this one's load.
		operands[i] = operand{Value: b.value(operands[i], place)}
	}
	return operands
}

func isDefaultArgument(arg *node) bool {
	return arg.isPlaceholder() && arg.Location().Written().File == 0
}

func (b *body) defaultArgument(callee libclang.Cursor, i int, place frontend.Place) (value operand) {
	if base := b.inheritedFrom(callee); base.Valid() {
		return b.defaultArgument(base, i, place)
	}
	for _, declaration := range []libclang.Cursor{callee, callee.First()} {
		if init := declaration.Arguments()[i].Initializer(); init.Valid() {
			b.writtenAt(place, func() { value = b.expression(newNode(init)) })
			return value
		}
	}
	return b.computed(callee.Arguments()[i].Type())
}

// withDefaults completes the operands of a call that libclang does not show.
func (b *body) withDefaults(callee libclang.Cursor, operands []operand, given int, place frontend.Place) []operand {
	for i := given; i < len(callee.Arguments()); i++ {
		operands = append(operands, b.defaultArgument(callee, i, place))
	}
	return operands
}

func (b *body) construct(n *node, constructor libclang.Cursor, args []*node, into *operand) operand {
	object := b.site(n.typ(), into, n.Cursor)
	if constructor.IsDefaultConstructor() && b.doesNothing(constructor) || b.isImmediate(constructor) {
		return object
	}
	place := b.where(n.Cursor)
	operands := append([]operand{b.elementIn(object, n.typ())}, b.arguments(constructor, args, place)...)
	b.call(constructor, place, operands...)
	return object
}
