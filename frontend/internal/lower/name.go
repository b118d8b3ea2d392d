package lower

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// name lowers a mention of a declaration that is not a field.
func (b *builder) name(e, target libclang.Cursor) *node {
	if target.Kind.IsFunction() {
		address := b.node(frontend.FunctionNode, e)
		address.Callee, address.Type = b.declare(target), b.Type(e.ExpressionType())
		return b.result(frontend.DereferenceNode, e, address)
	}
	if index, local := b.declared[target.DeclarationID()]; local {
		n := b.result(frontend.VariableNode, e)
		n.Index = index
		return n
	}
	if n := b.captured(e, func(c libclang.Capture) bool { return c.Variable.DeclarationID() == target.DeclarationID() }); n != nil {
		return n
	}
	if binding := target.Binding(); binding.Valid() {
		n := b.expression(binding)
		n.Place = b.where(e)
		return n
	}
	// A lambda may use a constant of the function around it without capturing it.
	if target.IsParameterObject() || target.IsVariable() && (target.HasGlobalStorage() || target.HasConstantInitializer()) {
		return b.global(target, e)
	}
	return b.unknown(e, "a use of '"+target.Spelling()+"'")
}

// captured gives the field of the lambda's closure that passes a test, or nil.
func (b *builder) captured(at libclang.Cursor, test func(libclang.Capture) bool) *node {
	if b.owner == nil {
		return nil
	}
	index := slices.IndexFunc(b.owner.Captures, test)
	if index < 0 {
		return nil
	}
	n := b.field(b.this(b.where(at)), b.owner, index)
	if b.function.IsConst() && !b.owner.Fields[index].DeclaredType().Kind.IsReference() {
		n.Flags |= frontend.ReadOnly
	}
	return n
}

func (b *builder) thisPointer(e libclang.Cursor) *node {
	if aggregate := b.filling; aggregate != nil {
		if !aggregate.Has(frontend.Named) {
			aggregate.Flags |= frontend.Named
			aggregate.Int = int64(b.newVariable("", b.referenceTo(aggregate.Type), aggregate.Place))
		}
		return b.result(frontend.AddressNode, e, b.mention(int(aggregate.Int), b.where(e)))
	}
	if b.owner == nil {
		return b.unknown(e, "'this' outside a member function")
	}
	if !b.owner.Closure {
		return b.result(frontend.AddressNode, e, b.this(b.where(e)))
	}
	switch field := b.captured(e, func(c libclang.Capture) bool { return c.This }); {
	case field == nil:
		return b.unknown(e, "'this' in a lambda that does not capture it")
	case b.unit.Type(field.Type).Kind == frontend.Pointer:
		return b.result(frontend.LoadNode, e, field)
	default:
		return b.result(frontend.AddressNode, e, field)
	}
}

func (b *builder) member(e libclang.Cursor) *node {
	target, object := e.Referenced(), b.objectOf(e.Operand())
	if target.Kind == libclang.EnumConstantDecl {
		number, _ := e.Evaluate()
		value := b.result(frontend.ConstantNode, e)
		value.Int = number.Int
		return around(frontend.SequenceNode, object, value)
	}
	if target.Kind != libclang.FieldDecl {
		return around(frontend.SequenceNode, object, b.name(e, target))
	}
	n := b.makeObject(b.node(frontend.FieldNode, e, object), e.ExpressionType())
	if n.Index = b.Owner(target).FieldIndex(target); n.Index < 0 {
		return b.unknown(e, "the member '"+target.Spelling()+"'", object)
	}
	return n
}

// global lowers a mention of a variable that outlives every call.
func (b *builder) global(variable, at libclang.Cursor) *node {
	if b.atCompileTime && !b.IsSetAtStart(variable) {
		return b.builtinNode(at, "constant", nil)
	}
	for i, s := range b.statics {
		b.statics[i].mentioned = s.mentioned || s.variable.ID() == variable.ID()
	}
	n := b.makeObject(b.node(frontend.GlobalNode, at), variable.DeclaredType())
	n.Index, n.Text = b.globalIndex(variable), variable.Spelling()
	if b.unit.Globals[n.Index].Storage == frontend.DeviceStorage && !variable.Definition().Valid() &&
		b.IsDeviceGlobal(variable.DeclaredType()) && !slices.Contains(b.Attributes(variable), cxx.ExternalAnnotation) {
		return around(frontend.SequenceNode, b.unsupported(frontend.UnmarkedDeviceGlobal, b.QualifiedName(variable), at), n)
	}
	return n
}

func (l *Lowerer) globalIndex(variable libclang.Cursor) int {
	if index, known := l.globals[variable.ID()]; known {
		return index
	}
	t := variable.DeclaredType()
	index, storage := len(l.unit.Globals), l.Storage(variable)
	l.globals[variable.ID()] = index
	l.unit.Globals = append(l.unit.Globals, frontend.Global{
		Name: l.QualifiedName(variable), Type: l.Type(t), Place: l.Place(variable), Storage: storage,
		Align: cxx.DeclaredAlignment(variable),
	})
	if l.ForHost && (variable.HasExternalLinkage() || variable.Parent().Kind.IsFunction() && variable.Parent().HasExternalLinkage()) {
		l.unit.Globals[index].Symbol = variable.USR()
	}
	if storage == frontend.ConstantStorage {
		value := l.valueOfGlobal(variable)
		l.unit.Globals[index].Value = value
	}
	return index
}
