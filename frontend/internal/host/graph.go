package host

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/sema"
)

// A node is a function of the host's call graph. A variable or member with an
// initialiser counts as one.
type node struct {
	cursor libclang.Cursor
	// plumbing is set for the SYCL and standard libraries' functions. Calls pass
	// through them, and the facts do not list them.
	plumbing bool
	callers  []edge
	// named is set once some code mentions the function.
	named bool
	// reaching keeps the answer of callsFromOutside.
	reaching []edge
	resolved bool
	usr      string
}

// symbol tells the instantiations of one template apart.
func (f *node) symbol() string {
	if f.usr == "" {
		f.usr = f.cursor.USR()
	}
	return f.usr
}

type edge struct {
	caller  *node
	mention libclang.Cursor
}

// isListing holds if a variable's initialiser only takes the function's address.
func (e edge) isListing() bool {
	return e.mention.Kind != libclang.CallExpr && !e.caller.cursor.Kind.IsFunction()
}

// Graph has the functions that the user's declarations mention, at any depth.
type Graph struct {
	*sema.Analyzer
	// unit gets the launchers.
	unit *frontend.Unit
	// nodes has nil for a function that cannot lead to a kernel. So has called,
	// which lacks the functions that nothing mentions.
	nodes, called map[uintptr]*node
	// queue has the functions whose calls are still to be read. Those in skipped
	// are read only if the kernels cannot be told apart without them.
	queue, skipped []*node
	// fromProgram keeps the answers of isFromProgram.
	fromProgram map[uintptr]bool
	// listed has the unit's Launchers, and index gives their positions.
	listed []*node
	index  map[*node]int
	// handovers are the calls that give SYCL something to launch.
	handovers []edge
	// commands are the program's calls of the functions that isCommand picks, whose answers isCommands keeps.
	commands   []edge
	isCommands map[uintptr]bool
	// constructions are the calls of constructors whose classes are still to be looked at.
	constructions []edge
	// Undefined are the functions that are called and have no body.
	Undefined []libclang.Cursor
}

// Kernel is what the graph needs to know of one.
type Kernel struct {
	// Entries has its entry point, and any overloads that launch the same kernel.
	Entries []libclang.Cursor
	Object  libclang.Type
	Place   frontend.Place
}

// NewGraph starts from those of some declarations that are the user's, and from
// some functions whoever's they are.
func NewGraph(a *sema.Analyzer, kernels []Kernel, declarations, functions []libclang.Cursor) *Graph {
	g := &Graph{
		Analyzer: a, nodes: map[uintptr]*node{}, called: map[uintptr]*node{},
		index: map[*node]int{}, fromProgram: map[uintptr]bool{}, isCommands: map[uintptr]bool{},
	}
	for _, k := range kernels {
		for _, entry := range k.Entries {
			g.nodes[entry.ID()] = &node{cursor: entry, plumbing: true}
		}
	}
	g.addRoots(declarations)
	for _, function := range functions {
		g.callee(function)
	}
	g.readQueue()
	if len(kernels) > 0 && !g.linkByType(kernels) {
		for len(g.skipped) > 0 {
			g.queue, g.skipped = g.skipped, nil
			g.readQueue()
		}
	}
	return g
}

func (g *Graph) readQueue() {
	for len(g.queue) > 0 {
		for ; len(g.queue) > 0; g.queue = g.queue[1:] {
			g.addCalls(g.queue[0])
		}
		g.linkUnnamedCalls()
	}
}

// linkUnnamedCalls lets the construction of an object stand for the calls that name no
// function: of its destructor, and of the virtual methods that are not called by name.
func (g *Graph) linkUnnamedCalls() {
	callees := map[*cxx.Class][]*node{}
	for _, call := range g.constructions {
		class := g.Owner(call.mention.Referenced())
		if _, known := callees[class]; !known {
			callees[class] = nil
			for _, method := range class.Methods() {
				if method.Kind != libclang.Destructor && !method.IsVirtual() {
					continue
				}
				if f := g.callee(method); f != nil && (method.Kind == libclang.Destructor || !f.named) {
					callees[class] = append(callees[class], f)
				}
			}
		}
		for _, callee := range callees[class] {
			callee.callers = append(callee.callers, call)
		}
	}
	g.constructions = nil
}

// linkByType joins each handover to the one kernel whose object it passes. That
// saves reading some seventy of DPC++'s functions for each kernel. It does nothing
// if the library wraps a kernel or adds its own, or if an object has two names.
func (g *Graph) linkByType(kernels []Kernel) bool {
	byObject := map[uintptr][]Kernel{}
	for _, k := range kernels {
		byObject[k.Object.ID()] = append(byObject[k.Object.ID()], k)
	}
	calls := map[uintptr][]edge{}
	for _, call := range g.handovers {
		object := g.kernelParameter(call.mention.Referenced()).ID()
		if len(byObject[object]) != 1 {
			return false
		}
		calls[object] = append(calls[object], call)
	}
	// A framework's header may have kernels that nothing in this unit launches.
	if slices.ContainsFunc(kernels, func(k Kernel) bool {
		return calls[k.Object.ID()] == nil && (k.Place.User || k.Object.Kind != libclang.RecordType || g.IsPlumbing(k.Object.Declaration()))
	}) {
		return false
	}
	for _, k := range kernels {
		entry := g.nodes[k.Entries[0].ID()]
		entry.callers = append(entry.callers, calls[k.Object.ID()]...)
	}
	return true
}

func (g *Graph) addRoots(declarations []libclang.Cursor) {
	for _, c := range declarations {
		container := c.Kind == libclang.Namespace || c.Kind == libclang.LinkageSpec || c.Kind == libclang.FriendDecl || c.Kind.IsRecord()
		variable := c.Kind == libclang.VarDecl || c.Kind == libclang.FieldDecl
		switch {
		case !container && !c.Kind.IsFunction() && !variable || !g.FileOf(c).User:
		case container:
			g.addRoots(c.Children())
		case variable:
			g.queue = append(g.queue, &node{cursor: c})
		default:
			g.nodeOf(c)
		}
	}
}

func (g *Graph) nodeOf(function libclang.Cursor) *node {
	id := function.ID()
	f, known := g.nodes[id]
	if known {
		return f
	}
	// Asking for a definition loads its body from the PCH.
	if g.nodes[id] = nil; g.isInvariable(function) {
		return nil
	}
	if definition := function.Definition(); definition.Valid() && !isPartOfEnclosing(definition) {
		f = &node{cursor: definition, plumbing: g.IsPlumbing(definition)}
		switch {
		case g.isInvariable(definition):
			f = nil
		case f.plumbing && (g.takesKernel(definition) || !slices.ContainsFunc(cxx.ArgumentTypes(definition), g.isFromProgram)):
			g.skipped = append(g.skipped, f)
		default:
			g.queue = append(g.queue, f)
		}
	}
	g.nodes[id] = f
	return f
}

// isInvariable holds for plumbing that is the same in every program.
func (g *Graph) isInvariable(function libclang.Cursor) bool {
	return g.IsPlumbing(function) && !function.Template().Valid()
}

// callee is nodeOf for a function that is called.
func (g *Graph) callee(function libclang.Cursor) *node {
	id := function.ID()
	f, known := g.called[id]
	if !known {
		if f = g.nodeOf(function); f == nil && !g.isInvariable(function) && !function.Definition().Valid() {
			g.Undefined = append(g.Undefined, function)
		}
		g.called[id] = f
	}
	return f
}

// isFromProgram holds for a class that is not plumbing, or has one as an argument.
// Only through such a class can plumbing call back into the program.
func (g *Graph) isFromProgram(t libclang.Type) bool {
	if t = cxx.NonReference(t); t.Kind != libclang.RecordType {
		return false
	}
	answer, known := g.fromProgram[t.ID()]
	if !known {
		class := t.Declaration()
		answer = !g.IsPlumbing(class) || slices.ContainsFunc(cxx.ArgumentTypes(class), g.isFromProgram)
		g.fromProgram[t.ID()] = answer
	}
	return answer
}

// isPartOfEnclosing holds for a lambda's call operator, whose calls are met in the
// function around it. A generic lambda has instantiations, which are not met there.
func isPartOfEnclosing(function libclang.Cursor) bool {
	return cxx.IsLambdaOperator(function) && len(function.TemplateArgs()) == 0
}

// mentions lists the expressions of a declaration that may name a function. A
// constructor has those that initialise the members which it does not mention, too.
func mentions(declaration libclang.Cursor) []libclang.Cursor {
	all := declaration.Mentions()
	if declaration.Kind != libclang.Constructor {
		return all
	}
	for _, initializer := range declaration.MemberInitializers() {
		value := initializer.Value
		if value.Class() == libclang.DefaultInitExpr {
			value = value.Default()
		}
		for _, mention := range append([]libclang.Cursor{value}, value.Mentions()...) {
			if mention.Kind == libclang.CallExpr && !slices.ContainsFunc(all, func(c libclang.Cursor) bool { return c.NodeID() == mention.NodeID() }) {
				all = append(all, mention)
			}
		}
	}
	return all
}

func (g *Graph) addCalls(caller *node) {
	// A call mentions its callee twice: as the call, and then as the name inside it.
	var call edge
	var called *node
	for _, mention := range mentions(caller.cursor) {
		function := mention.Referenced()
		if !function.Kind.IsFunction() {
			continue
		}
		if mention.Kind == libclang.CallExpr && !caller.plumbing && g.takesKernel(function) {
			g.handovers = append(g.handovers, edge{caller, mention})
		}
		if mention.Kind == libclang.CallExpr && !caller.plumbing && g.isCommand(function) {
			g.commands = append(g.commands, edge{caller, mention})
		}
		if function.Kind == libclang.Constructor && !g.IsPlumbing(function) {
			g.constructions = append(g.constructions, edge{caller, mention})
		}
		callee := g.callee(function)
		if callee == nil || callee == called && call.mention.Kind == libclang.CallExpr && mention.Kind != libclang.CallExpr {
			continue
		}
		call, called = edge{caller, mention}, callee
		callee.callers, callee.named = append(callee.callers, call), true
	}
}

// callsFromOutside lists the calls that reach a function directly or through plumbing.
func (f *node) callsFromOutside() []edge {
	if f.resolved {
		return f.reaching
	}
	f.resolved = true
	passed := map[*node]bool{f: true}
	for queue := []*node{f}; len(queue) > 0; queue = queue[1:] {
		for _, call := range queue[0].callers {
			if !call.caller.plumbing {
				f.reaching = append(f.reaching, call)
			} else if !passed[call.caller] {
				passed[call.caller] = true
				queue = append(queue, call.caller)
			}
		}
	}
	return f.reaching
}
