package lower

import (
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// isStandardAllocator holds for the host library's operator new or delete.
func (b *builder) isStandardAllocator(operator libclang.Cursor) bool {
	return operator.Kind == libclang.FunctionDecl && !operator.Definition().Valid() && !b.FileOf(operator).User
}

func allocatorHazard(operator libclang.Cursor) frontend.HazardKind {
	if strings.HasPrefix(operator.Spelling(), "operator new") {
		return frontend.Allocation
	}
	return frontend.Deallocation
}

// isPlacement holds for the standard operator new(size_t, void *), which is never called.
func isPlacement(operator libclang.Cursor) bool {
	params := operator.Type().Params()
	return operator.Kind == libclang.FunctionDecl && len(params) == 2 &&
		params[1].Kind == libclang.PointerType && params[1].Pointee().Kind == libclang.VoidType
}

// hold declares a variable for a value that is needed twice.
func (b *builder) hold(value *node) (declaration *node, again func() *node) {
	declaration = unwritten(frontend.DeclareNode, 0, value.Place, value, empty())
	declaration.Index = b.newVariable("", value.Type, value.Place)
	return declaration, func() *node { return load(b.mention(declaration.Index, value.Place)) }
}

// measures gives the size, the alignment and any tag that the compiler passes to an
// allocation function, for some of its parameters.
func (b *builder) measures(params []libclang.Type, object libclang.Type, place frontend.Place) []*node {
	var operands []*node
	for _, param := range params {
		n := unwritten(frontend.ConstantNode, b.Type(param), place)
		switch param.Kind {
		case libclang.EnumType:
			n.Int = int64(object.AlignBits() / 8)
		case libclang.RecordType:
			n = b.temporary(unwritten(frontend.ZeroNode, n.Type, place), param, false)
		default:
			n.Int = int64(max(object.Bits(), 0) / 8)
		}
		operands = append(operands, n)
	}
	return operands
}

func (b *builder) allocation(e libclang.Cursor) *node {
	parts, made, place := e.Allocation(), e.ExpressionType().Pointee(), b.where(e)
	var count []*node
	if parts.Count.Valid() {
		count = []*node{b.expression(parts.Count)}
	}
	var storage *node
	switch placement := b.operands(parts.Placement); {
	case isPlacement(parts.Operator):
		storage = around(frontend.SequenceNode, append(count, placement...)...)
	case b.isStandardAllocator(parts.Operator):
		storage = b.unsupported(frontend.Allocation, "", e, append(count, placement...)...)
	default:
		params := parts.Operator.Type().Params()
		operands := b.measures(params[:max(1, len(params)-len(placement))], made, place)
		if count != nil {
			length := unwritten(frontend.ConvertNode, operands[0].Type, place, count[0])
			operands[0] = withOp(unwritten(frontend.BinaryNode, length.Type, place, length, operands[0]), frontend.Multiply)
		}
		storage = b.unwrittenCall(parts.Operator, append(operands, placement...)...)
	}
	declaration, pointer := b.hold(b.result(frontend.ConvertNode, e, storage))
	statements := []*node{declaration}
	if parts.Initializer.Valid() {
		object := b.makeObject(unwritten(frontend.DereferenceNode, 0, place, pointer()), made)
		if count != nil { // the initialiser's type has the length, if that is a constant
			object = b.makeObject(unwritten(frontend.ViewNode, 0, place, object), parts.Initializer.ExpressionType())
		}
		statements = append(statements, unwritten(frontend.InitializeNode, 0, place, object, b.expression(parts.Initializer)))
	}
	if b.keepsDead {
		statements = append(statements, b.undoing(parts.Undo, made, place, pointer)...)
	}
	return b.result(frontend.SequenceNode, e, append(statements, pointer())...)
}

// undoing gives the calls that a new expression never makes on a device, but that icpx
// checks: the matching operator delete, and a destructor that leads to recursion.
func (b *builder) undoing(operator libclang.Cursor, made libclang.Type, place frontend.Place, pointer func() *node) (dead []*node) {
	if operator.Valid() && b.FileOf(operator).User {
		operands := []*node{pointer()}
		for _, param := range operator.Type().Params()[1:] {
			operands = append(operands, b.provided(param, "placement argument"))
		}
		dead = append(dead, unwritten(frontend.DeadNode, 0, place, b.unwrittenCall(operator, operands...)))
	}
	if destructor := b.Destructor(made).Definition(); destructor.Valid() && b.FailsSearch(destructor) {
		object := b.makeObject(unwritten(frontend.DereferenceNode, 0, place, pointer()), made)
		dead = append(dead, unwritten(frontend.DeadNode, 0, place, b.unwrittenCall(destructor, object)))
	}
	return dead
}

func (b *builder) deallocation(e libclang.Cursor) *node {
	operator, argument, isArray := e.Deallocation()
	deleted, place := argument.ExpressionType().Pointee(), b.where(e)
	declaration, pointer := b.hold(b.expression(argument))
	object := func() *node { return b.makeObject(unwritten(frontend.DereferenceNode, 0, place, pointer()), deleted) }

	var statements []*node
	params := operator.Type().Params()
	// A destroying operator delete takes the class itself, and runs the destructor.
	if params[0].Pointee().Kind == libclang.VoidType {
		statements = append(statements, b.destroy(deleted, object))
	} else if b.keepsDead {
		statements = append(statements, unwritten(frontend.DeadNode, 0, place, b.destroy(deleted, object)))
	}
	switch destructor := b.Destructor(deleted); {
	case destructor.Valid() && !isArray && b.IsDispatched(destructor, argument):
		// The virtual destructor frees the storage too.
		statements = []*node{b.destroy(deleted, object)}
		statements[0].Flags |= frontend.Virtual
	case b.isStandardAllocator(operator):
		statements = append(statements, b.unsupported(frontend.Deallocation, "", e, pointer()))
	default:
		storage := unwritten(frontend.ConvertNode, b.Type(params[0]), place, pointer())
		statements = append(statements, b.unwrittenCall(operator, append([]*node{storage}, b.measures(params[1:], deleted, place)...)...))
	}
	notNull := unwritten(frontend.ConvertNode, b.boolType(), place, pointer())
	return b.node(frontend.SequenceNode, e, declaration,
		unwritten(frontend.IfNode, 0, place, notNull, unwritten(frontend.BlockNode, 0, place, statements...), empty()))
}
