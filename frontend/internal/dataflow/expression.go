package dataflow

import "github.com/syclcheck/syclcheck/frontend"

// evaluate gives a value, the address of an object, or a snapshot of an initialiser.
func (m *machine) evaluate(n *frontend.Node) *term {
	if m.path == nil {
		return m.zero
	}
	m.steps++
	switch n.Kind {
	case frontend.EmptyNode, frontend.DeadNode, frontend.TypeNode, frontend.ZeroNode:
		return m.zero
	case frontend.BlockNode, frontend.SequenceNode, frontend.LabelNode, frontend.CaseNode, frontend.DefaultNode:
		return m.statement(n)
	case frontend.DeclareNode, frontend.CleanupNode, frontend.LoopNode, frontend.SwitchNode,
		frontend.GotoNode, frontend.BreakNode, frontend.ContinueNode, frontend.ReturnNode:
		m.control(n)
		return m.zero
	case frontend.IfNode, frontend.ChoiceNode:
		return m.branch(n, m.evaluate(n.Args[0]), func() *term { return m.statement(n.Args[1]) }, func() *term { return m.statement(n.Args[2]) })
	case frontend.FullExpressionNode:
		first, mark := len(m.frame.temporaries), len(m.jumps)
		value := m.evaluate(n.Args[0])
		m.unwind(&m.frame.temporaries, first, mark)
		return value
	case frontend.ConstantNode:
		return m.literal(n)
	case frontend.FunctionNode, frontend.MemberPointerNode:
		return m.symbol()
	case frontend.StringNode, frontend.VariableNode, frontend.GlobalNode, frontend.ThisNode, frontend.TemporaryNode,
		frontend.FieldNode, frontend.BaseNode, frontend.ElementNode, frontend.ViewNode:
		return m.address(n)
	case frontend.DereferenceNode, frontend.AddressNode:
		return m.evaluate(n.Args[0])
	case frontend.LoadNode:
		return m.valueAt(m.evaluate(n.Args[0]), n.Type, n.Args[0])
	case frontend.StoreNode, frontend.UpdateNode:
		return m.assign(n)
	case frontend.UnaryNode, frontend.BinaryNode, frontend.ConvertNode:
		return m.operation(n)
	case frontend.InitializeNode:
		m.initialiseMember(n)
		return m.zero
	case frontend.ConstructNode, frontend.AggregateNode, frontend.EachElementNode:
		result := m.allocate(object{storage: stackStorage})
		m.initialise(result, n.Type, n)
		return m.snapshot(result)
	case frontend.CallNode:
		return m.call(n, nil)
	}
	return m.construct(n)
}

// construct runs what has no body to follow: a built-in, an indirect call, a
// construct that only the host has, or code that was not understood.
func (m *machine) construct(n *frontend.Node) *term {
	is := func(kind frontend.HazardKind) bool { return n.Kind == frontend.UnsupportedNode && n.Index == int(kind) }
	if is(frontend.Try) && len(n.Args) > 0 {
		return m.statement(n.Args[0]) // Nothing is taken to throw.
	}
	c := &call{node: n, nodes: n.Args, function: &function{Function: &frontend.Function{Name: n.Text}}}
	for _, arg := range n.Args {
		c.args = append(c.args, m.evaluate(arg))
	}
	switch {
	case m.path == nil:
		return m.zero
	case is(frontend.Throw):
		m.leave(nil, nil)
		return m.zero
	case is(frontend.Allocation):
		c.Name = "operator new"
	case is(frontend.Deallocation):
		c.Name = "operator delete"
	case n.Kind == frontend.UnsupportedNode && len(c.args) == 1:
		return c.args[0]
	case n.Kind != frontend.BuiltinNode && n.Kind != frontend.UnsupportedNode:
		return m.world.unseen(c)
	}
	c.library = standardLibrary
	return m.dispatch(c)
}

func (m *machine) address(n *frontend.Node) *term {
	switch n.Kind {
	case frontend.StringNode:
		return m.allocate(object{storage: staticStorage, place: &n.Place})
	case frontend.VariableNode:
		if m.frame.variables[n.Index] == nil { // A jump passed its declaration.
			m.newVariable(n.Index)
		}
		return m.frame.variables[n.Index]
	case frontend.GlobalNode:
		return m.global(n.Index)
	case frontend.ThisNode:
		return m.frame.this
	case frontend.TemporaryNode:
		if n.Has(frontend.Extended) {
			return m.declare(n, &m.frame.cleanups)
		}
		return m.declare(n, &m.frame.temporaries)
	case frontend.FieldNode:
		pointer, field := m.field(n)
		if m.kind(field.Type) == frontend.Reference {
			return m.load(pointer, pointerSize)
		}
		return pointer
	case frontend.BaseNode:
		return m.at(m.evaluate(n.Args[0]), baseOffset(m.unit.Type(n.Args[0].Type).Record, n.Index))
	case frontend.ElementNode:
		array := m.evaluate(n.Args[0])
		pointer := m.element(array, m.evaluate(n.Args[1]), n.Type)
		m.confine(pointer, array, n.Args[0])
		return pointer
	}
	return m.at(m.evaluate(n.Args[0]), n.Int)
}

func (m *machine) element(array, index *term, of frontend.TypeID) *term {
	return m.moved(array, m.multiply(index, m.constant(m.size(of))))
}

// confine keeps an element whose index is not known apart from what lies around its array.
func (m *machine) confine(element, array *term, n *frontend.Node) {
	if n.Kind == frontend.AddressNode {
		n = n.Args[0]
	} else if m.kind(n.Type) != frontend.Array {
		return
	}
	if _, start := m.split(array); n.Kind == frontend.FieldNode && m.kind(n.Type) == frontend.Array && start.isConstant() &&
		element.kind == offsetTerm && !element.b.isConstant() {
		element.within = &extent{start.n, start.n + m.size(n.Type)}
	}
}

// field gives the address and the declaration of a field.
func (m *machine) field(n *frontend.Node) (*term, frontend.Field) {
	whole, f := m.evaluate(n.Args[0]), m.declaration(n)
	if f.Type == 0 || f.Width != 0 {
		return m.moved(whole, m.symbol()), frontend.Field{Name: f.Name, Type: n.Type}
	}
	return m.at(whole, int64(f.Offset/8)), f
}

// declaration is zero for a field that is not known.
func (m *machine) declaration(field *frontend.Node) frontend.Field {
	if r := m.unit.Type(field.Args[0].Type).Record; r != nil && field.Index < len(r.Fields) {
		return r.Fields[field.Index]
	}
	return frontend.Field{}
}

func (m *machine) global(index int) *term {
	if m.globals[index] == nil {
		g := &m.unit.Globals[index]
		o := object{name: g.Name, place: &g.Place, isPointer: m.kind(g.Type) == frontend.Pointer}
		if g.Storage == frontend.HostStorage && m.kind(g.Type) != frontend.Reference {
			o.storage = staticStorage
		}
		m.globals[index] = m.allocate(o)
		m.globals[index].object.born = 0
		if g.Value != nil && g.Value.Kind == frontend.ConstantNode {
			m.globals[index].object.writes = &write{path: m.root(), offset: m.zero, size: m.size(g.Type), value: m.literal(g.Value)}
		}
	}
	return m.globals[index]
}

func (m *machine) root() *path {
	p := m.path
	for p.parent != nil {
		p = p.parent
	}
	return p
}

// valueAt reads an object, as the code at a node does.
func (m *machine) valueAt(pointer *term, t frontend.TypeID, at *frontend.Node) *term {
	if m.path == nil {
		return m.zero
	}
	m.world.access(pointer, m.constant(m.size(t)), false, at)
	switch {
	case m.objectOf(pointer).volatile && m.kind(t) != frontend.Pointer:
		return m.symbol()
	case m.isAggregate(t):
		return m.snapshot(pointer)
	}
	return m.load(pointer, m.size(t))
}

func (m *machine) assign(n *frontend.Node) *term {
	target := n.Args[0]
	value := m.evaluate(n.Args[1])
	pointer := m.evaluate(target)
	if m.path == nil {
		return m.zero
	}
	source := n.Args[1]
	for source.Kind == frontend.ConvertNode {
		source = source.Args[0]
	}
	result, op := pointer, source.Op
	if n.Kind == frontend.UpdateNode {
		old := m.valueAt(pointer, target.Type, target)
		if op = n.Op; m.kind(target.Type) == frontend.Pointer {
			value = m.arithmetic(op, old, value, target.Type, n.Args[1].Type)
		} else {
			computed := m.arithmetic(op, m.convert(old, target.Type, n.Args[1].Type), value, n.Args[1].Type, n.Args[1].Type)
			value = m.convert(computed, n.Args[1].Type, target.Type)
		}
		if n.Has(frontend.Postfix) {
			result = old
		}
	}
	m.world.access(pointer, m.constant(m.size(target.Type)), true, target)
	if m.name(value, pointer); target.Kind == frontend.FieldNode && m.kind(target.Type) == frontend.Pointer {
		m.nameAs(value, m.declaration(target).Name)
	}
	m.record(pointer, m.size(target.Type), value, (op == frontend.Add || op == frontend.Subtract) && m.kind(target.Type) == frontend.Integer)
	return result
}

// name calls an allocation after the first variable that points to it.
func (m *machine) name(value, variable *term) {
	if variable.object != nil && variable.object.isPointer {
		m.nameAs(value, variable.object.name)
	}
}

func (m *machine) nameAs(pointer *term, name string) {
	if o := m.objectOf(pointer); o.name == "" && !pointer.isConstant() {
		o.name = name
	}
}

func (m *machine) initialiseMember(n *frontend.Node) {
	target, value := n.Args[0], n.Args[1]
	if target.Kind == frontend.FieldNode {
		pointer, declared := m.field(target)
		m.initialiseField(pointer, declared, value)
		return
	}
	pointer := m.evaluate(target)
	// This is a base, or else the object of a new expression, which may be placed anywhere.
	if isIdle := value.Kind == frontend.ConstructNode && len(value.Args) == 0 && !value.Has(frontend.Zeroes) &&
		(value.Callee == 0 || m.function(value.Callee).Trivial); target.Kind == frontend.DereferenceNode && !isIdle && m.path != nil {
		m.world.access(pointer, m.constant(m.size(target.Type)), true, target)
	}
	m.initialise(pointer, target.Type, value)
}

func (m *machine) initialiseField(pointer *term, f frontend.Field, n *frontend.Node) {
	if m.kind(f.Type) != frontend.Pointer || n.Kind == frontend.EmptyNode {
		m.initialise(pointer, f.Type, n)
		return
	}
	value := m.evaluate(n)
	m.nameAs(value, f.Name)
	m.store(pointer, pointerSize, value)
}

// initialise fills some storage of a type, which may be a reference.
func (m *machine) initialise(pointer *term, t frontend.TypeID, n *frontend.Node) {
	switch {
	case n.Kind == frontend.EmptyNode || m.path == nil:
	case n.Kind == frontend.FullExpressionNode && !n.Has(frontend.Object):
		first, mark := len(m.frame.temporaries), len(m.jumps)
		m.initialise(pointer, t, n.Args[0])
		m.unwind(&m.frame.temporaries, first, mark)
	case n.Kind == frontend.AggregateNode:
		m.aggregate(pointer, n)
	case n.Kind == frontend.EachElementNode:
		m.store(pointer, m.size(t), m.snapshot(m.evaluate(n.Args[0])))
	case n.Kind == frontend.ConstructNode && n.Callee != 0 && !m.function(n.Callee).Trivial:
		m.call(n, pointer)
	case n.Kind == frontend.ConstructNode && len(n.Args) > 0:
		m.store(pointer, m.size(t), m.valueAt(m.evaluate(n.Args[0]), t, n.Args[0]))
	case n.Kind != frontend.ConstructNode:
		value := m.evaluate(n)
		m.name(value, pointer)
		m.store(pointer, m.size(t), value)
	}
}

func (m *machine) aggregate(pointer *term, n *frontend.Node) {
	const maxElements = 16
	if n.Has(frontend.Named) {
		m.frame.variables[n.Int] = pointer
	}
	t := m.unit.Type(n.Type)
	for i, part := range n.Args {
		switch r := t.Record; {
		case r == nil && i < min(n.Index, maxElements):
			m.initialise(m.at(pointer, int64(i)*m.size(t.Elem)), t.Elem, part)
		case r == nil:
			return
		case r.Union && n.Index < len(r.Fields):
			m.initialise(pointer, r.Fields[n.Index].Type, part)
		case i < len(r.Bases):
			m.initialise(m.at(pointer, baseOffset(r, i)), r.Bases[i], part)
		case i-len(r.Bases) < len(r.Fields):
			f := r.Fields[i-len(r.Bases)]
			m.initialiseField(m.at(pointer, int64(f.Offset/8)), f, part)
		case i == 0: // The host lacks the fields of a library's class, such as std::initializer_list.
			m.initialise(pointer, part.Type, part)
		default:
			m.evaluate(part)
		}
	}
}
