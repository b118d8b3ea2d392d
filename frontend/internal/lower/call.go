package lower

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/sema"
)

func (b *builder) call(e libclang.Cursor) *node {
	arguments := e.Arguments()
	if e.Class() == libclang.OperatorCallExpr {
		callee := e.Referenced()
		var object libclang.Cursor
		if callee.Kind != libclang.FunctionDecl && !callee.HasExplicitObject() {
			object, arguments = arguments[0], arguments[1:]
		}
		call := b.directCall(e, e, callee, object, arguments)
		if call.Kind == frontend.CallNode && isAssignment(callee.Spelling()) {
			call.Flags |= frontend.RightFirst
		}
		return call
	}
	written := e.Children()[0]
	switch target := cxx.Bare(written); {
	case target.Class() == libclang.PseudoDestructorExpr:
		return b.node(frontend.SequenceNode, e, b.operand(target.Operand()), empty())
	case target.Class() == libclang.MemberExpr && target.Referenced().Kind.IsFunction():
		return b.directCall(e, target, target.Referenced(), target.Operand(), arguments)
	case target.Kind == libclang.BinaryOperator && target.BinaryOp() <= libclang.OpPtrMemI && !target.IsObject():
		object, pointer := target.Sides()
		if method := b.Named(pointer); method.Kind.IsFunction() {
			call := b.directCall(e, e, method, object, arguments)
			// icpx takes a method's own name, or a template argument, but no variable.
			if cxx.Bare(pointer).Kind != libclang.UnaryOperator {
				call = after(call, b.unsupported(frontend.IndirectCall, cxx.Bare(pointer).Spelling(), pointer))
			}
			return call
		}
		return b.indirectCall(e, pointer, "", slices.Concat([]*node{b.expression(pointer), b.objectOf(object)}, b.operands(arguments)))
	default:
		named := target.Kind == libclang.DeclRefExpr && target.Referenced().Kind.IsFunction()
		if callee := b.Named(target); callee.Kind.IsFunction() && (named || written.IsConstant()) {
			call := b.directCall(e, e, callee, libclang.Cursor{}, arguments)
			switch {
			case named:
				return b.withTemplateObjects(target, callee, call)
			case cxx.HasCall(written): // the compiler generates those calls, though it knows the result
				return after(call, b.operand(written))
			}
			return after(call, b.dead(written)) // the constant must itself be one that a device may use
		}
		// icpx rejects a pointer that is only const, but where it does not look, it calls the function.
		if variable := target.Referenced(); target.Kind == libclang.DeclRefExpr && variable.Kind == libclang.VarDecl &&
			variable.DeclaredType().IsConst() && variable.Initializer().Valid() {
			if callee := b.Named(variable.Initializer()); callee.Kind.IsFunction() {
				call := b.directCall(e, e, callee, libclang.Cursor{}, arguments)
				return after(call, b.unsupported(frontend.IndirectCall, target.Spelling(), e, b.expression(written)))
			}
		}
		return b.indirectCall(e, written, target.Spelling(), append([]*node{b.expression(written)}, b.operands(arguments)...))
	}
}

func isAssignment(operator string) bool {
	return strings.HasSuffix(operator, "=") && !slices.Contains([]string{"operator==", "operator!=", "operator<=", "operator>="}, operator)
}

// withTemplateObjects names the objects that a function without a body gets among
// its template arguments, as DPC++'s built-ins for specialization constants do.
func (b *builder) withTemplateObjects(name, callee libclang.Cursor, call *node) *node {
	if name.Kind != libclang.DeclRefExpr || callee.Definition().Valid() {
		return call
	}
	var operands []*node
	for _, argument := range name.Children() {
		if argument.Kind.IsExpression() {
			operands = append(operands, b.typeNode(argument.ExpressionType(), frontend.InGlobal, argument.Spelling(), b.where(argument)))
		}
	}
	if len(operands) == 0 {
		return call
	}
	return around(frontend.SequenceNode, append(operands, call)...)
}

func (b *builder) indirectCall(e, pointer libclang.Cursor, name string, operands []*node) *node {
	if sema.IsConstantExpression(pointer) { // such as the result of a constexpr function
		return b.unknown(e, "a call through a constant whose target was not worked out", operands[1:]...)
	}
	n := b.result(frontend.IndirectCallNode, e, operands...)
	n.Text = name
	return n
}

// directCall is placed at the callee's name. The object is invalid if none is written.
func (b *builder) directCall(e, name, callee, object libclang.Cursor, arguments []libclang.Cursor) *node {
	if callee.IsImmediate() {
		return b.builtinNode(e, "constant", nil)
	}
	if callee.Kind == libclang.FunctionDecl {
		if n := b.builtin(e, callee, arguments); n != nil {
			return n
		}
	}
	n := b.result(frontend.CallNode, e)
	isWritten := n.Place.User && b.user == nil
	if callee.Kind != libclang.ConversionFunction {
		n.Place = b.where(name)
		b.near = n.Place
	}
	var discarded *node
	if object.Valid() {
		if callee.Kind == libclang.Destructor && callee.IsTrivial() {
			return b.node(frontend.SequenceNode, e, b.objectOf(object), empty())
		} else if callee.IsStatic() {
			discarded = b.objectOf(object)
		} else {
			n.Args = append(n.Args, b.objectOf(object))
		}
		// A name with a class in front of it is not dispatched.
		if b.IsDispatched(callee, object) && (name == e || e.IsDynamicCall()) {
			n.Flags |= frontend.Virtual
		}
	}
	n.Args, n.Callee = append(n.Args, b.operands(arguments)...), b.declare(callee)
	if isOperator := e.Class() == libclang.OperatorCallExpr; isWritten && (isOperator || b.ForHost) {
		n.Range = cxx.Range(e)
		for i := 0; isOperator && i < len(n.Args); i++ {
			operands := e.Arguments()
			n.Args[i].Range = cxx.Range(operands[len(operands)-len(n.Args)+i])
		}
	}
	if callee.IsVariadic() && !b.FileOf(callee).Library {
		n = around(frontend.UnsupportedNode, n)
		n.Index, n.Text = int(frontend.VariadicCall), callee.Spelling()
	}
	if discarded != nil {
		return around(frontend.SequenceNode, discarded, n)
	}
	return n
}

func (b *builder) builtinNode(e libclang.Cursor, name string, operands []*node) *node {
	n := b.result(frontend.BuiltinNode, e, operands...)
	n.Text = name
	return n
}

// builtin lowers a call that the compiler expands in place, and gives nil for any other.
func (b *builder) builtin(e, callee libclang.Cursor, arguments []libclang.Cursor) *node {
	name := callee.Spelling()
	if ignoresOperands(name) {
		return b.builtinNode(e, name, b.unevaluated(e))
	}
	switch name {
	case "move", "forward", "forward_like", "as_const", "move_if_noexcept":
		if len(arguments) == 1 && b.InStd(callee) {
			return b.expression(arguments[0])
		}
	case "addressof", "__addressof", "__builtin_addressof":
		if len(arguments) == 1 && (cxx.IsBuiltin(name) || b.InStd(callee)) {
			return b.address(e, b.expression(arguments[0]))
		}
	case "__builtin_dump_struct":
		return b.unknown(e, "the calls that __builtin_dump_struct makes")
	case "__builtin_assume":
		if cxx.HasCall(arguments[0]) {
			return b.builtinNode(e, name, nil) // it is dropped if it could have an effect
		}
	case "__builtin_operator_new", "__builtin_malloc", "__builtin_calloc", "__builtin_realloc":
		return b.unsupported(frontend.Allocation, "", e, b.operands(arguments)...)
	case "__builtin_operator_delete", "__builtin_free":
		return b.unsupported(frontend.Deallocation, "", e, b.operands(arguments)...)
	case "operator new", "operator new[]", "operator delete", "operator delete[]":
		if b.isStandardAllocator(callee) {
			return b.unsupported(allocatorHazard(callee), "", e, b.operands(arguments)...)
		}
	}
	switch {
	case !cxx.IsBuiltin(name) && !hasAnyPrefix(name, "__atomic_", "__sync_", "__c11_atomic_") || callee.Definition().Valid():
		return nil
	case hasAnyPrefix(name, "__builtin_ia32_", "__builtin_neon_", "__builtin_arm_", "__builtin_cpu_"):
		return b.unsupported(frontend.Assembly, name, e, b.operands(arguments)...)
	case strings.HasSuffix(name, "printf") && callee.IsVariadic() && (name != "__builtin_printf" || b.unit.Pass.Vendor == ""):
		return b.unsupported(frontend.VariadicCall, name, e, b.operands(arguments)...)
	}
	return b.builtinNode(e, name, b.operands(arguments))
}

func ignoresOperands(builtin string) bool {
	return hasAnyPrefix(builtin, "__builtin_constant_p", "__builtin_classify_type", "__builtin_object_size", "__builtin_dynamic_object_size")
}

func hasAnyPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
