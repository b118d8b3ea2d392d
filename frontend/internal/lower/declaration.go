package lower

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/sema"
)

// declaration emits what a declaration in a block does. Only variables do anything.
func (b *builder) declaration(variable libclang.Cursor) {
	if !variable.IsVariable() {
		return
	}
	t := variable.DeclaredType()
	if b.IsDeviceGlobal(t) && (!variable.HasGlobalStorage() || variable.IsDefinition()) {
		b.emit(b.unsupported(frontend.LocalDeviceGlobal, variable.Spelling(), variable))
	}
	if variable.HasGlobalStorage() {
		if variable.IsDefinition() && variable.Parent().Kind.IsFunction() {
			b.statics = append(b.statics, static{variable: variable})
			if init := variable.Initializer(); init.Valid() && !variable.IsConstexpr() && b.Storage(variable) == frontend.ConstantStorage {
				b.emitFolded(init)
				b.checkType(variable)
			} else if variable.IsConstexpr() {
				b.checkInstantiatedConstant(variable)
			}
		}
		return
	}
	b.checkDimensions(variable, t)
	index := b.variableOf(variable) // an initialiser may mention its own variable
	n := b.declareNode(variable, empty(), empty())
	if variable.IsConstexpr() {
		n.Flags |= frontend.Constexpr
	}
	if init := variable.Initializer(); init.Valid() {
		if sema.IsConstantLocal(variable) {
			if !variable.IsConstexpr() && b.isUsersInstantiation() {
				b.emitVariableTemplates(init)
			}
			b.checkInstantiatedConstant(variable)
			n.Args[0] = b.value(variable.Value(), t, n.Place)
			n.Flags |= frontend.Precomputed
		} else if n.Args[0] = b.fullValue(init); b.IsPrecomputed(variable) {
			n.Flags |= frontend.Precomputed
		}
	}
	n.Args[1] = b.destroy(t, func() *node { return b.mention(index, n.Place) })
	b.emit(n)
	if attribute := b.Attribute(variable, "cleanup"); attribute.Valid() {
		b.emit(b.cleanupCall(attribute.CleanupFunction(), b.mention(index, n.Place)))
	}
	if variable.Kind == libclang.UnexposedDecl {
		b.declareBindings(variable)
	}
}

func (b *builder) declareNode(variable libclang.Cursor, initializer, cleanup *node) *node {
	n := b.node(frontend.DeclareNode, variable, initializer, cleanup)
	n.Index = b.variableOf(variable)
	return n
}

// checkDimensions marks the arrays that a device cannot lay out.
func (b *builder) checkDimensions(variable libclang.Cursor, t libclang.Type) {
	for ; t.Kind.IsArray(); t = t.Element() {
		if t.Kind == libclang.VariableArrayType {
			b.emit(b.unsupported(frontend.VariableLengthArray, variable.Spelling(), variable))
		} else if t.Kind == libclang.ConstantArrayType && t.Count() == 0 {
			b.emit(b.unsupported(frontend.ZeroLengthArray, variable.Spelling(), variable))
		}
	}
}

// destroy calls the destructor of an object of type t, or is empty if there is none.
func (b *builder) destroy(t libclang.Type, object func() *node) *node {
	if b.ForHost {
		if class := b.Destroyed(t); class != nil && b.IsPlumbing(class.Declaration) {
			destroyed := object()
			n := unwritten(frontend.CallNode, 0, destroyed.Place, destroyed)
			n.Callee = b.DeclareDestructor(class)
			return n
		}
	}
	destructor := b.Destructor(t)
	if !destructor.Valid() {
		return empty()
	}
	return b.unwrittenCall(destructor, object())
}

// unwrittenCall is placed at its first operand.
func (b *builder) unwrittenCall(callee libclang.Cursor, operands ...*node) *node {
	n := unwritten(frontend.CallNode, 0, b.place, operands...)
	if len(operands) > 0 {
		n.Place = operands[0].Place
	}
	n.Callee = b.declare(callee)
	if t := callee.ResultType(); t.Kind.IsReference() {
		b.makeObject(n, t)
	} else {
		n.Type = b.Type(t)
	}
	return n
}

// provided stands for an argument that no expression gives.
func (b *builder) provided(param libclang.Type, what string) *node {
	n := unwritten(frontend.BuiltinNode, b.Type(param), b.place)
	if n.Text = what; param.Kind.IsReference() || cxx.IsComposite(param) {
		b.makeObject(n, param)
	}
	return n
}

func (b *builder) cleanupCall(function libclang.Cursor, object *node) *node {
	address := unwritten(frontend.AddressNode, b.Type(function.Type().Params()[0]), object.Place, object)
	return unwritten(frontend.CleanupNode, 0, object.Place, b.unwrittenCall(function, address))
}

// declareBindings declares the hidden references to what get<N> gives, if a
// structured binding has those. Otherwise its names only stand for members.
func (b *builder) declareBindings(variable libclang.Cursor) {
	for _, child := range variable.Children() {
		if binding := child.Binding(); binding.Valid() {
			if holder := cxx.Bare(binding); holder.Kind == libclang.DeclRefExpr {
				b.declaration(holder.Referenced())
			}
		}
	}
}

// A static is a static local variable.
type static struct {
	variable  libclang.Cursor
	mentioned bool
}

// mentionUnusedStatics names each static local that nothing else does, since the
// compiler rejects one that is not a constant even then.
func (b *builder) mentionUnusedStatics() {
	for _, s := range b.statics {
		if !s.mentioned && b.Storage(s.variable) != frontend.ConstantStorage {
			b.emit(b.node(frontend.DeadNode, s.variable, b.global(s.variable, s.variable)))
		}
	}
}
