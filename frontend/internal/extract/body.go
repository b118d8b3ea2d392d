package extract

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// body walks one function.
type body struct {
	*extractor
	// fn is a copy, since declaring a callee may move the unit's functions.
	fn     frontend.Function
	cursor libclang.Cursor

	variables   map[uintptr]operand
	memberSteps map[memberKey]frontend.Value
	uses        map[useKey]int
	// scopes holds the objects that each open block must destroy, and
	// temporaries those that the current statement must.
	scopes      [][]cleanup
	temporaries []cleanup
	// dead is set in code that a constant condition rules out.
	dead bool
	// at stands in for the place of expressions that are written elsewhere,
	// such as default arguments, or nowhere.
	at *frontend.Place
	// deferred holds the uses in an initialiser that may turn out to fold.
	deferred *[]frontend.Use
	// returned has each return's value, and inPlace the locals that need no copy.
	returned []operand
	inPlace  map[uintptr]bool
	// changed lists the parameters that are assigned to.
	changed []int
}

type cleanup struct {
	destructor libclang.Cursor
	object     operand
	place      frontend.Place
}

func (x *extractor) newBody(id frontend.FunctionID, cursor libclang.Cursor) *body {
	return &body{
		extractor: x, fn: x.unit.Functions[id], cursor: cursor, scopes: make([][]cleanup, 1),
		variables: map[uintptr]operand{}, memberSteps: map[memberKey]frontend.Value{}, uses: map[useKey]int{},
	}
}

func (x *extractor) walkBody(id frontend.FunctionID, function libclang.Cursor) {
	b := x.newBody(id, function)
	b.signature()
	if b.fn.Defined {
		children := function.Children()
		if b.fn.Kind == frontend.Constructor {
			b.initializeMembers(children)
		}
		for _, child := range children {
			if child.Kind.IsStatement() {
				b.statement(newNode(child))
			}
		}
		if b.fn.Kind == frontend.Destructor {
			b.destroyMembers()
		}
		b.noteResult()
		b.storeParameters()
	}
	x.unit.Functions[id] = b.fn
}

func (b *body) signature() {
	for i, param := range b.cursor.Arguments() {
		t := param.Type()
		b.variables[param.ID()] = operand{Value: frontend.Value{Source: frontend.Parameter, Index: i, Type: b.typeID(nonReference(t))}}
		b.use(t, frontend.InSignature, param, true)
	}
	b.use(b.cursor.ResultType(), frontend.InSignature, b.cursor, true)
	if !b.fn.HasObject() {
		return
	}
	owner := b.class(b.cursor.Parent().Type())
	if !owner.closure {
		b.use(owner.typ, frontend.InSignature, b.cursor, false)
		return
	}
	for _, capture := range b.unit.Type(b.fn.Class).Record.Fields {
		b.addUse(frontend.Use{Type: capture.Type, Route: frontend.InCapture, Place: capture.Place, Name: capture.Name})
	}
}

// where places a cursor, falling back on the function for one with no location.
func (b *body) where(c libclang.Cursor) frontend.Place {
	place := b.place(c)
	if b.at != nil && (place.File == "" || !place.User && b.at.User) {
		return *b.at
	}
	if place.File == "" {
		return b.fn.Place
	}
	return place
}

// writtenAt runs walk for an expression that is evaluated at another place.
func (b *body) writtenAt(place frontend.Place, walk func()) {
	outer := b.at
	b.at = &place
	walk()
	b.at = outer
}

// operand is a value, or a member that gets a step only once a call needs it.
type operand struct {
	frontend.Value
	holder *operand
	// member identifies a field or capture, so that it gets a single step.
	member uintptr
}

// indirect, as an operand's member, makes it *holder or &holder.
const indirect = ^uintptr(0)

type memberKey struct {
	holder frontend.Value
	member uintptr
}

func (b *body) computed(t libclang.Type) operand {
	return operand{Value: frontend.Value{Type: b.typeID(nonReference(t))}}
}

func (b *body) this() operand {
	return operand{Value: frontend.Value{Source: frontend.This, Type: b.fn.Class}}
}

func (b *body) memberOf(holder operand, member uintptr, t libclang.Type) operand {
	return operand{Value: b.computed(t).Value, holder: &holder, member: member}
}

// value makes an operand fit to be named by a step.
func (b *body) value(o operand, place frontend.Place) frontend.Value {
	if o.holder == nil {
		return o.Value
	}
	key := memberKey{b.value(*o.holder, place), o.member}
	if o.member == indirect {
		if b.isWhole(key.holder) {
			return frontend.Value{Source: key.holder.Source, Index: key.holder.Index, Type: o.Type}
		}
		if key.member, o.member = 0, 0; b.unit.Type(o.Type).Elem == key.holder.Type {
			return o.Value // an address that the facts do not model
		}
	}
	if v, ok := b.memberSteps[key]; ok {
		return v
	}
	step := frontend.Step{Kind: frontend.Member, Type: o.Type, Place: place}
	if key.holder.Source != frontend.Computed {
		step.Operands = []frontend.Value{key.holder}
	}
	v := b.addStep(step).Value
	if o.member != 0 && key.holder.Source != frontend.Computed && !b.dead {
		b.memberSteps[key] = v
	}
	return v
}

// isWhole reports whether a value is a parameter or a step itself, as opposed
// to its address or what it points to.
func (b *body) isWhole(v frontend.Value) bool {
	switch v.Source {
	case frontend.Parameter:
		t := b.unit.Type(b.fn.Params[v.Index])
		return v.Type == b.fn.Params[v.Index] || t.Kind == frontend.Reference && v.Type == t.Elem
	case frontend.StepResult:
		return v.Type == b.fn.Steps[v.Index].Type
	}
	return false
}

func (b *body) addStep(step frontend.Step) operand {
	step.Dead = b.dead
	b.fn.Steps = append(b.fn.Steps, step)
	return operand{Value: frontend.Value{Source: frontend.StepResult, Index: len(b.fn.Steps) - 1, Type: step.Type}}
}

func (b *body) storage(t libclang.Type, place frontend.Place) operand {
	return b.addStep(frontend.Step{Kind: frontend.Local, Type: b.typeID(t), Place: place})
}

// call adds a call whose operands have been evaluated.
func (b *body) call(callee libclang.Cursor, place frontend.Place, operands ...operand) operand {
	step := frontend.Step{Callee: b.function(callee), Place: place, Type: b.computed(callee.ResultType()).Type}
	for _, o := range operands {
		step.Operands = append(step.Operands, b.value(o, place))
	}
	return b.addStep(step)
}

func (b *body) hazard(kind frontend.HazardKind, name string, at libclang.Cursor) {
	h := frontend.Hazard{Kind: kind, Name: name, Place: b.where(at)}
	for _, earlier := range b.fn.Hazards[max(0, len(b.fn.Hazards)-8):] {
		if earlier.Kind == kind && earlier.Name == name && earlier.Place.Line == h.Place.Line {
			return
		}
	}
	b.fn.Hazards = append(b.fn.Hazards, h)
}

// destroyLater adds an object's destructor, if it has one, to a list.
func (b *body) destroyLater(list *[]cleanup, t libclang.Type, object operand, at libclang.Cursor) {
	if destructor := b.destructor(t); destructor.Valid() {
		*list = append(*list, cleanup{destructor, b.elementIn(object, t), b.where(at)})
	}
}

// elementIn is an element if the object is an array, and else the object.
func (b *body) elementIn(object operand, t libclang.Type) operand {
	if t.Kind.IsArray() {
		return b.memberOf(object, 0, elementOf(t))
	}
	return object
}

func (b *body) destroy(list []cleanup) {
	for i := len(list) - 1; i >= 0; i-- {
		b.call(list[i].destructor, list[i].place, list[i].object)
	}
}

// fullExpression destroys the temporaries that walk makes.
func (b *body) fullExpression(walk func()) {
	outer := b.temporaries
	b.temporaries = nil
	walk()
	b.destroy(b.temporaries)
	b.temporaries = outer
}

// block destroys the variables that walk declares.
func (b *body) block(walk func()) {
	b.scopes = append(b.scopes, nil)
	walk()
	last := len(b.scopes) - 1
	b.destroy(b.scopes[last])
	b.scopes = b.scopes[:last]
}

// unreachable walks code that the compiler checks but does not generate. Only
// the user's own is worth checking.
func (b *body) unreachable(walk func()) {
	if !b.fn.Place.User {
		return
	}
	outer := b.dead
	b.dead = true
	b.fullExpression(walk)
	b.dead = outer
}
