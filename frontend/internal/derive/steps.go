package derive

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// stepFinder flattens a body into its calls and the storage that they work on.
type stepFinder struct {
	*Summarizer
	function  *frontend.Function
	variables []operand
	members   map[memberKey]frontend.Value
	// inBlock and inExpression hold the cleanups that the end of each will run.
	inBlock, inExpression []*node
	dead, folded          bool
	returned              []operand
	// changed lists the parameters that are assigned to.
	changed []int
}

func (s *Summarizer) findSteps(f *frontend.Function) {
	finder := &stepFinder{Summarizer: s, function: f, members: map[memberKey]frontend.Value{}}
	for i, v := range f.Body.Variables {
		o := computed(s.referent(v.Type))
		if i < len(f.Params) {
			o.Source, o.Index = frontend.Parameter, i
		}
		finder.variables = append(finder.variables, o)
	}
	finder.visit(f.Body.Root, nil)
	if len(finder.returned) == 1 && f.Result != 0 && finder.returned[0].holder == nil {
		f.Returned = finder.returned[0].Value
	}
	finder.storeParameters()
}

func (s *stepFinder) add(step frontend.Step) operand {
	step.Dead, step.Folded = s.dead, s.folded && step.Kind == frontend.Call
	s.function.Steps = append(s.function.Steps, step)
	return operand{Value: frontend.Value{Source: frontend.StepResult, Index: len(s.function.Steps) - 1, Type: step.Type}}
}

// visit gives a node's result. If that is an initialiser, into is the storage that
// it fills; if into is only Computed, the first step that needs storage makes it.
func (s *stepFinder) visit(n *node, into *operand) operand {
	switch n.Kind {
	case frontend.BlockNode:
		return s.withCleanups(&s.inBlock, n, into)
	case frontend.FullExpressionNode:
		return s.withCleanups(&s.inExpression, n, into)
	case frontend.SequenceNode:
		return s.sequence(n, into)
	case frontend.DeadNode:
		outer := s.dead
		s.dead = true
		s.withCleanups(&s.inExpression, n, nil)
		s.dead = outer
	case frontend.CleanupNode:
		s.inBlock = append(s.inBlock, n.Args[0])
	case frontend.DeclareNode:
		s.declare(n)
	case frontend.TemporaryNode:
		return s.temporary(n)
	case frontend.ReturnNode:
		if value := s.visit(n.Args[0], s.destination(s.function.Result)); !s.dead && value.Type != 0 {
			s.returned = append(s.returned, value)
		}
	case frontend.InitializeNode:
		s.fill(n.Args[1], s.visit(n.Args[0], nil))
	case frontend.ChoiceNode:
		s.visit(n.Args[0], nil)
		s.visit(n.Args[1], into)
		s.visit(n.Args[2], into)
		if into != nil && into.Source != frontend.Computed {
			return *into
		}
	case frontend.CallNode:
		return s.call(n, nil)
	case frontend.ConstructNode:
		return s.construct(n, into)
	case frontend.AggregateNode:
		return s.aggregate(n, into)
	case frontend.EachElementNode:
		s.variables[n.Int] = s.visit(n.Args[0], nil)
		array := s.storageFor(n, into)
		s.fill(n.Args[1], memberOf(array, member{}, n.Args[1].Type))
		return array
	default:
		return s.access(n)
	}
	return computed(n.Type)
}

func (s *stepFinder) sequence(n *node, into *operand) operand {
	result := computed(n.Type)
	for i, arg := range n.Args {
		if i < len(n.Args)-1 || n.Type == 0 {
			s.visit(arg, nil)
		} else {
			result = s.visit(arg, into)
		}
	}
	return result
}

func (s *stepFinder) withCleanups(pending *[]*node, n *node, into *operand) operand {
	outer := *pending
	*pending = nil
	result := s.sequence(n, into)
	for _, cleanup := range slices.Backward(*pending) {
		s.visit(cleanup, nil)
	}
	*pending = outer
	return result
}

// access follows an operand through what keeps its identity.
func (s *stepFinder) access(n *node) operand {
	switch n.Kind {
	case frontend.VariableNode:
		return s.variables[n.Index]
	case frontend.ThisNode:
		return operand{Value: frontend.Value{Source: frontend.This, Type: n.Type}}
	case frontend.LoadNode, frontend.BaseNode:
		return s.visit(n.Args[0], nil)
	case frontend.FieldNode:
		return memberOf(s.visit(n.Args[0], nil), member{n.Args[0].Type, n.Index}, n.Type)
	case frontend.ElementNode:
		base := s.visit(n.Args[0], nil)
		if s.visit(n.Args[1], nil); n.Args[0].Has(frontend.Object) {
			base = computed(base.Type)
		}
		return memberOf(base, member{}, n.Type)
	case frontend.DereferenceNode:
		pointer := s.visit(n.Args[0], nil)
		object := memberOf(pointer, indirect, n.Type)
		if written := s.unit.Type(pointer.Type); written.Kind == frontend.Pointer && written.Elem != 0 {
			object.Type = written.Elem // the derived class, if the pointer was converted
		}
		if pointer.Source == frontend.This && pointer.holder == nil { // this, made const
			return operand{Value: frontend.Value{Source: frontend.This, Type: object.Type}}
		}
		return object
	case frontend.AddressNode:
		object := s.mutate(s.visit(n.Args[0], nil))
		if object.Source == frontend.This && object.holder == nil {
			return operand{Value: frontend.Value{Source: frontend.This, Type: n.Type}}
		} else if s.unit.Type(n.Type).Elem == object.Type {
			return memberOf(object, indirect, n.Type)
		}
	case frontend.StoreNode, frontend.UpdateNode:
		s.visit(n.Args[1], nil)
		if object := s.mutate(s.visit(n.Args[0], nil)); !n.Has(frontend.Postfix) {
			return object
		}
	case frontend.ConvertNode:
		if value := s.visit(n.Args[0], nil); s.keepsIdentity(n.Args[0].Type, n.Type) {
			return value
		}
	default:
		for _, arg := range n.Args {
			s.visit(arg, nil)
		}
	}
	return computed(n.Type)
}

// keepsIdentity holds for a conversion that changes no bits, or only views a class as its base.
func (s *stepFinder) keepsIdentity(from, to frontend.TypeID) bool {
	a, b := s.unit.Type(from), s.unit.Type(to)
	return a.Kind == b.Kind && (a.Kind == frontend.Integer && a.Bits == b.Bits || a.Kind == frontend.Pointer && s.derives(a.Elem, b.Elem))
}

func (s *stepFinder) derives(derived, base frontend.TypeID) bool {
	class := s.unit.Type(derived).Record
	return derived == base || class != nil && slices.ContainsFunc(class.Bases, func(b frontend.TypeID) bool { return s.derives(b, base) })
}

// destination stands for storage that has no step yet. It is nil unless t holds a class.
func (s *stepFinder) destination(t frontend.TypeID) *operand {
	if s.kindOf(s.element(t)) != frontend.Struct {
		return nil
	}
	return new(computed(t))
}

// storageFor gives the storage that an initialiser fills.
func (s *stepFinder) storageFor(n *node, into *operand) operand {
	if into == nil {
		if into = s.destination(n.Type); into == nil {
			return computed(n.Type)
		}
	}
	if into.Source == frontend.Computed && into.holder == nil {
		*into = s.add(frontend.Step{Kind: frontend.Local, Type: n.Type, Place: n.Place})
	}
	return *into
}

// fill initialises a member, or binds it if it is a reference.
func (s *stepFinder) fill(initializer *node, target operand) {
	if initializer.Has(frontend.Object) {
		s.bind(initializer)
	} else if s.destination(initializer.Type) != nil {
		s.visit(initializer, &target)
	} else {
		s.visit(initializer, nil)
	}
}

// bind gives the object that a reference is bound to, and through which it may change.
func (s *stepFinder) bind(object *node) operand {
	o := s.visit(object, nil)
	if !object.Has(frontend.ReadOnly) {
		s.mutate(o)
	}
	return o
}

func (s *stepFinder) declare(n *node) {
	t, initializer := s.function.Body.Variables[n.Index].Type, n.Args[0]
	outer := s.folded
	s.folded = outer || n.Has(frontend.Precomputed)
	into, object := s.destination(t), operand{}
	switch local := (frontend.Step{Kind: frontend.Local, Type: s.referent(t), Place: n.Place}); {
	case initializer.Kind == frontend.EmptyNode || n.Has(frontend.Precomputed) && initializer.Has(frontend.Unwritten):
		object = s.add(local)
	case s.kindOf(t) == frontend.Reference:
		if object = s.visit(initializer, nil); object.Source == frontend.Computed && object.holder == nil {
			object = memberOf(object, member{}, local.Type)
		}
		object = operand{Value: s.value(object, n.Place)}
	default:
		if value := s.visit(initializer, into); into != nil && into.Source != frontend.Computed {
			object = *into
		} else {
			local.Operands = []frontend.Value{s.value(value, n.Place)}
			object = s.add(local)
		}
	}
	if s.kindOf(t) != frontend.Reference {
		s.function.Steps[object.Index].Variable = n.Index + 1
	}
	s.folded, s.variables[n.Index] = outer, object
	s.inBlock = append(s.inBlock, n.Args[1])
}

func (s *stepFinder) temporary(n *node) operand {
	s.variables[n.Index] = s.visit(n.Args[0], s.destination(n.Type))
	if n.Has(frontend.Extended) {
		// A number that may be assigned to through its reference needs storage of its own.
		if !n.Has(frontend.ReadOnly) && s.destination(n.Type) == nil {
			first := []frontend.Value{s.value(s.variables[n.Index], n.Place)}
			s.variables[n.Index] = s.add(frontend.Step{Kind: frontend.Local, Type: n.Type, Place: n.Place, Operands: first, Variable: n.Index + 1})
		}
		s.inBlock = append(s.inBlock, n.Args[1])
	} else {
		s.inExpression = append(s.inExpression, n.Args[1])
	}
	return s.variables[n.Index]
}

// call takes the object of a constructor, which is not among the node's operands.
func (s *stepFinder) call(n *node, made *operand) operand {
	callee := s.unit.Function(n.Callee)
	step := frontend.Step{Kind: frontend.Call, Callee: n.Callee, Type: s.referent(callee.Result), Place: n.Place}
	arguments, object := n.Args, made
	if made == nil && callee.HasObject() {
		arguments, object = n.Args[1:], new(s.visit(n.Args[0], nil))
	}
	if object != nil {
		step.Operands = make([]frontend.Value, 1, 1+len(arguments))
	}
	for i, argument := range arguments {
		var o operand
		if i < len(callee.Params) && s.kindOf(callee.Params[i]) == frontend.Reference {
			o = s.bind(argument)
		} else {
			o = s.visit(argument, nil)
		}
		// A later argument's calls must not come before this one's load.
		step.Operands = append(step.Operands, s.value(s.oneElement(o, n.Kind == frontend.ConstructNode && s.kindOf(n.Type) == frontend.Array), n.Place))
	}
	if object != nil {
		step.Operands[0] = s.value(s.oneElement(*object, true), n.Place)
	}
	return s.add(step)
}

// oneElement stands for each element of an array, where a call is made for each.
func (s *stepFinder) oneElement(o operand, each bool) operand {
	if each && s.kindOf(o.Type) == frontend.Array {
		return memberOf(o, member{}, s.element(o.Type))
	}
	return o
}

func (s *stepFinder) construct(n *node, into *operand) operand {
	object := s.storageFor(n, into)
	if n.Callee != 0 {
		s.call(n, &object)
	} else if len(n.Args) > 0 {
		s.visit(n.Args[0], nil)
	}
	return object
}

func (s *stepFinder) aggregate(n *node, into *operand) operand {
	object, t := s.storageFor(n, into), s.unit.Type(n.Type)
	if n.Has(frontend.Named) {
		s.variables[n.Int] = object
	}
	for i, part := range n.Args {
		switch class := t.Record; {
		case class == nil:
			s.fill(part, memberOf(object, member{}, t.Elem))
		case class.Union:
			s.fill(part, memberOf(object, member{n.Type, n.Index}, part.Type))
		case i < len(class.Bases):
			s.fill(part, object)
		default:
			s.fill(part, memberOf(object, member{n.Type, i - len(class.Bases)}, part.Type))
		}
	}
	return object
}
