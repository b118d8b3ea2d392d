package link

import (
	"cmp"
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// Module is a file's summary, with the names that the report has for its Interface.Files.
type Module struct {
	Summary *Summary
	Names   map[string]string
}

// Link joins a file's summary with all that it reaches. Resolve gives the module that defines
// a symbol, or nil; it must give the same one for the same file. The modules are used up: their
// nodes, which can be a gigabyte, move into the result.
func Link(own *Module, resolve func(symbol string) *Module) *Summary {
	l := newLinker(own.Summary, resolve)
	l.movesNodes = true
	from := l.module(own.Summary, own.Names)
	for _, id := range own.Summary.Host.Roots {
		l.Host.Roots = append(l.Host.Roots, from.function(id))
	}
	return l.finish()
}

// A linker fills one summary from parts of others, and numbers them as it meets them.
type linker struct {
	*Summary
	code    *frontend.Unit
	resolve func(symbol string) *Module
	modules map[*Summary]*module
	globals map[string]int
	// pending copies bodies, so that a long chain of calls needs no deep stack.
	pending []func()
	// movesNodes renumbers each node where it is, in place of a copy.
	movesNodes bool
}

// A module is a summary that is being copied from.
type module struct {
	*linker
	from     *Summary
	names    map[string]string
	imported bool

	functions map[frontend.FunctionID]frontend.FunctionID
	types     map[frontend.TypeID]frontend.TypeID
	variables map[int]int
	operators map[frontend.TypeID][]frontend.FunctionID
	exports   map[string][]frontend.FunctionID
}

func newLinker(own *Summary, resolve func(string) *Module) *linker {
	code := &frontend.Unit{Headers: frontend.Headers{Roots: own.Host.Code.Headers.Roots}, Functions: make([]frontend.Function, 1), Types: make([]frontend.Type, 1)}
	return &linker{
		code: code, resolve: resolve, modules: map[*Summary]*module{}, globals: map[string]int{},
		Summary: &Summary{
			AspectNames: own.AspectNames, HeapIsUSM: own.HeapIsUSM,
			Kernels: map[frontend.TypeID][]Access{}, Inert: map[frontend.FunctionID]bool{}, Overrides: map[string]frontend.FunctionID{},
			Host: frontend.HostCode{
				Code: code, Descriptors: map[frontend.FunctionID]string{}, Slots: map[frontend.FunctionID][]string{},
				Virtuals: map[frontend.TypeID][]frontend.FunctionID{}, Constructors: map[frontend.FunctionID]frontend.FunctionID{},
				Destructors: map[frontend.TypeID]frontend.FunctionID{},
			},
		},
	}
}

func (l *linker) module(from *Summary, names map[string]string) *module {
	if l.modules[from] == nil {
		m := &module{
			linker: l, from: from, names: names, imported: len(l.modules) > 0, functions: map[frontend.FunctionID]frontend.FunctionID{0: 0},
			types: map[frontend.TypeID]frontend.TypeID{0: 0}, variables: map[int]int{}, operators: map[frontend.TypeID][]frontend.FunctionID{},
		}
		for id := range from.Host.Code.Functions {
			if f := &from.Host.Code.Functions[id]; f.Name == "operator()" && (f.Body != nil || isImport(f)) {
				m.operators[f.Class] = append(m.operators[f.Class], frontend.FunctionID(id))
			}
		}
		l.modules[from] = m
	}
	return l.modules[from]
}

func (l *linker) finish() *Summary {
	for ; len(l.pending) > 0; l.pending = l.pending[1:] {
		l.pending[0]()
	}
	return l.Summary
}

// definition finds the function that a symbol stands for. The module is nil if there is none.
func (l *linker) definition(symbol string) (*module, frontend.FunctionID) {
	if l.resolve == nil {
		return nil, 0
	}
	found := l.resolve(symbol)
	if found == nil {
		return nil, 0
	}
	m := l.module(found.Summary, found.Names)
	if m.exports == nil {
		m.exports = m.from.exports()
	}
	return m, m.exports[symbol][0]
}

func (m *module) place(at frontend.Place) frontend.Place {
	at.File = cmp.Or(m.names[at.File], at.File)
	return at
}

func (m *module) function(id frontend.FunctionID) frontend.FunctionID {
	if copied, known := m.functions[id]; known {
		return copied
	}
	f := m.from.Host.Code.Function(id)
	if isImport(f) {
		if other, defined := m.definition(f.Symbol); other != nil && m.agrees(f, other, other.from.Host.Code.Function(defined)) {
			if m.functions[id] = other.function(defined); f.Name == "operator()" {
				// A call operator is found by its class, which each file numbers for itself.
				alias := *m.code.Function(m.functions[id])
				alias.Class = m.typ(f.Class)
				m.code.Functions = append(m.code.Functions, alias)
			}
			return m.functions[id]
		}
	}
	copied := frontend.FunctionID(len(m.code.Functions))
	m.functions[id], m.code.Functions = copied, append(m.code.Functions, frontend.Function{})
	own := frontend.Function{
		Symbol: f.Symbol, Name: f.Name, Scope: f.Scope, Kind: f.Kind, Place: m.place(f.Place), Defined: f.Defined, Trivial: f.Trivial,
		External: m.imported, Class: m.typ(f.Class), Params: m.typeList(f.Params), Result: m.typ(f.Result),
	}
	if m.from.Inert[id] {
		m.Inert[copied], own.Place = true, frontend.Place{User: true} // Nothing points at it, so it may move freely.
	} else if f.Body != nil {
		own.Body = &frontend.Body{}
		m.pending = append(m.pending, func() { m.body(own.Body, f.Body) })
	}
	m.code.Functions[copied] = own
	m.pending = append(m.pending, func() { m.copyFacts(id, copied) })
	return copied
}

// agrees holds if two files lay out what a function is given alike, as those of different passes may not.
func (m *module) agrees(declared *frontend.Function, other *module, defined *frontend.Function) bool {
	size := func(code *frontend.Unit, id frontend.TypeID) int {
		t := code.Type(id)
		if t.Kind == frontend.Reference || t.Kind == frontend.Pointer {
			t = code.Type(t.Elem)
		}
		return t.Bits
	}
	operands := func(f *frontend.Function) []frontend.TypeID {
		return append([]frontend.TypeID{f.Class, f.Result}, f.Params...)
	}
	return slices.EqualFunc(operands(declared), operands(defined), func(a, b frontend.TypeID) bool {
		ours, theirs := size(m.from.Host.Code, a), size(other.from.Host.Code, b)
		return ours == theirs || ours == 0 || theirs == 0
	})
}

// copyFacts brings what the host code says of a function beside its body.
func (m *module) copyFacts(id, copied frontend.FunctionID) {
	from, to := &m.from.Host, &m.Host
	if slices.Contains(from.NoReturn, id) {
		to.NoReturn = append(to.NoReturn, copied)
	}
	if descriptor := from.Descriptors[id]; descriptor != "" {
		to.Descriptors[copied] = descriptor
	}
	if constructor := from.Constructors[id]; constructor != 0 {
		to.Constructors[copied] = m.function(constructor)
	}
	if slots := from.Slots[id]; len(slots) > 0 {
		to.Slots[copied] = slots
		if other, only := m.definition(overrideOf + slots[0]); other != nil {
			m.Overrides[slots[0]] = other.function(only)
		}
	}
	if f := from.Code.Function(id); f.Kind == frontend.Constructor && to.Virtuals[m.typ(f.Class)] == nil {
		for _, method := range from.Virtuals[f.Class] {
			to.Virtuals[m.typ(f.Class)] = append(to.Virtuals[m.typ(f.Class)], m.function(method))
		}
	}
}

func (m *module) body(to, from *frontend.Body) {
	for _, v := range from.Variables {
		to.Variables = append(to.Variables, frontend.Variable{Name: v.Name, Type: m.typ(v.Type), Place: m.place(v.Place)})
	}
	to.Root = m.node(from.Root)
	for _, n := range from.Assumed {
		to.Assumed = append(to.Assumed, m.node(n))
	}
}

func (m *module) node(n *frontend.Node) *frontend.Node {
	if n.Kind == frontend.DeadNode {
		return &frontend.Node{Kind: n.Kind}
	}
	copied := n
	if !m.movesNodes {
		copied = new(*n)
		copied.Args = slices.Clone(n.Args)
	}
	copied.Type, copied.Callee, copied.Place, copied.Range = m.typ(n.Type), m.function(n.Callee), m.place(n.Place), frontend.Range{}
	switch n.Kind {
	case frontend.GlobalNode:
		copied.Index = m.global(n.Index)
	case frontend.StringNode:
		copied.Text = ""
	}
	for i, arg := range n.Args {
		copied.Args[i] = m.node(arg)
	}
	return copied
}

func (m *module) global(index int) int {
	g := m.from.Host.Code.Globals[index]
	copied, known := m.variables[index]
	if !known {
		copied, known = m.globals[g.Symbol]
	}
	if known {
		return copied
	}
	copied = len(m.code.Globals)
	if m.variables[index], m.code.Globals = copied, append(m.code.Globals, g); g.Symbol != "" {
		m.globals[g.Symbol] = copied
	}
	if g.Type, g.Place = m.typ(g.Type), m.place(g.Place); g.Value != nil {
		g.Value = m.node(g.Value)
	}
	m.code.Globals[copied] = g
	return copied
}

func (m *module) typeList(ids []frontend.TypeID) []frontend.TypeID {
	copied := slices.Clone(ids)
	for i, id := range ids {
		copied[i] = m.typ(id)
	}
	return copied
}

func (m *module) typ(id frontend.TypeID) frontend.TypeID {
	if copied, known := m.types[id]; known {
		return copied
	}
	t, copied := *m.from.Host.Code.Type(id), frontend.TypeID(len(m.code.Types))
	m.types[id], m.code.Types = copied, append(m.code.Types, t)
	if t.Spelling, t.Elem, t.Params = "", m.typ(t.Elem), m.typeList(t.Params); t.Record != nil {
		t.Record = m.record(*t.Record)
		m.pending = append(m.pending, func() { m.copyMembers(id, copied) })
	}
	m.code.Types[copied] = t
	return copied
}

func (m *module) record(r frontend.Record) *frontend.Record {
	r.Place, r.Bases, r.Args, r.Fields = m.place(r.Place), m.typeList(r.Bases), m.templateArgs(r.Args), slices.Clone(r.Fields)
	for i, f := range r.Fields {
		r.Fields[i].Type, r.Fields[i].Place = m.typ(f.Type), frontend.Place{}
	}
	return &r
}

func (m *module) templateArgs(args []frontend.TemplateArg) []frontend.TemplateArg {
	args = slices.Clone(args)
	for i, arg := range args {
		args[i].Param, args[i].Type, args[i].Pack = "", m.typ(arg.Type), m.templateArgs(arg.Pack)
	}
	return args
}

// copyMembers brings what the library may run for an object of a class.
func (m *module) copyMembers(id, copied frontend.TypeID) {
	for _, operator := range m.operators[id] {
		m.function(operator)
	}
	if destructor := m.from.Host.Destructors[id]; destructor != 0 {
		m.Host.Destructors[copied] = m.function(destructor)
	}
	for _, a := range m.from.Kernels[id] {
		a.Place = m.place(a.Place)
		m.Kernels[copied] = append(m.Kernels[copied], a)
	}
}
