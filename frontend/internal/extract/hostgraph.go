package extract

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
)

// This file finds the calls in host code that lead to each kernel, so that a
// finding in a framework's kernel can be shown at the user's call. It only says
// where a finding goes: a kernel that no call leads to is checked all the same.

// A hostFunction is a node of the host's call graph. A variable or member with an
// initialiser counts as one.
type hostFunction struct {
	cursor libclang.Cursor
	// plumbing is set for the SYCL and standard libraries' functions. Calls pass
	// through them, and the facts do not list them.
	plumbing bool
	callers  []hostCall
	// named is set once some code mentions the function.
	named bool
	// reaching keeps the answer of callsFromOutside.
	reaching []hostCall
	resolved bool
	usr      string
}

// symbol tells the instantiations of one template apart.
func (f *hostFunction) symbol() string {
	if f.usr == "" {
		f.usr = f.cursor.USR()
	}
	return f.usr
}

type hostCall struct {
	caller  *hostFunction
	mention libclang.Cursor
}

// hostGraph has the functions that the user's declarations mention, at any depth.
type hostGraph struct {
	*extractor
	// nodes has nil for a function that cannot lead to a kernel. So has called,
	// which lacks the functions that nothing mentions.
	nodes, called map[uintptr]*hostFunction
	// queue has the functions whose calls are still to be read. Those in skipped
	// are read only if the kernels cannot be told apart without them.
	queue, skipped []*hostFunction
	// fromProgram keeps the answers of isFromProgram.
	fromProgram map[uintptr]bool
	// listed has the unit's Launchers, and index gives their positions.
	listed []*hostFunction
	index  map[*hostFunction]int
	// handovers are the calls that give SYCL something to launch.
	handovers []hostCall
	// constructions are the calls of constructors whose classes are still to be looked at.
	constructions []hostCall
	// undefined are the functions that are called and have no body.
	undefined []libclang.Cursor
}

// newHostGraph starts from those of some declarations that are the user's, and from
// some functions whoever's they are.
func (x *extractor) newHostGraph(kernels []kernel, declarations, functions []libclang.Cursor) *hostGraph {
	g := &hostGraph{
		extractor: x, nodes: map[uintptr]*hostFunction{}, called: map[uintptr]*hostFunction{},
		index: map[*hostFunction]int{}, fromProgram: map[uintptr]bool{},
	}
	for _, k := range kernels {
		for _, entry := range k.entries {
			g.nodes[entry.ID()] = &hostFunction{cursor: entry, plumbing: true}
		}
	}
	g.addRoots(declarations)
	for _, function := range functions {
		g.callee(function)
	}
	g.readQueue()
	if !g.linkByType(kernels) {
		for len(g.skipped) > 0 {
			g.queue, g.skipped = g.skipped, nil
			g.readQueue()
		}
	}
	return g
}

func (g *hostGraph) readQueue() {
	for len(g.queue) > 0 {
		for ; len(g.queue) > 0; g.queue = g.queue[1:] {
			g.addCalls(g.queue[0])
		}
		g.linkUnnamedCalls()
	}
}

// linkUnnamedCalls lets the construction of an object stand for the calls that name no
// function: of its destructor, and of the virtual methods that are not called by name.
func (g *hostGraph) linkUnnamedCalls() {
	callees := map[*cxx.Class][]*hostFunction{}
	for _, call := range g.constructions {
		class := g.Owner(call.mention.Referenced())
		if _, known := callees[class]; !known {
			callees[class] = nil
			for _, method := range class.Methods() {
				if method.Kind != libclang.Destructor && !method.IsVirtual() {
					continue
				}
				if node := g.callee(method); node != nil && (method.Kind == libclang.Destructor || !node.named) {
					callees[class] = append(callees[class], node)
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
func (g *hostGraph) linkByType(kernels []kernel) bool {
	byObject := map[uintptr][]kernel{}
	for _, k := range kernels {
		byObject[k.object.ID()] = append(byObject[k.object.ID()], k)
	}
	calls := map[uintptr][]hostCall{}
	for _, call := range g.handovers {
		object := g.kernelParameter(call.mention.Referenced()).ID()
		if len(byObject[object]) != 1 {
			return false
		}
		calls[object] = append(calls[object], call)
	}
	// A framework's header may have kernels that nothing in this unit launches.
	if slices.ContainsFunc(kernels, func(k kernel) bool {
		return calls[k.object.ID()] == nil && (k.place.User || k.object.Kind != libclang.RecordType || g.IsPlumbing(k.object.Declaration()))
	}) {
		return false
	}
	for _, k := range kernels {
		entry := g.nodes[k.function.ID()]
		entry.callers = append(entry.callers, calls[k.object.ID()]...)
	}
	return true
}

func (g *hostGraph) addRoots(declarations []libclang.Cursor) {
	for _, c := range declarations {
		container := c.Kind == libclang.Namespace || c.Kind == libclang.LinkageSpec || c.Kind == libclang.FriendDecl || c.Kind.IsRecord()
		variable := c.Kind == libclang.VarDecl || c.Kind == libclang.FieldDecl
		switch {
		case !container && !c.Kind.IsFunction() && !variable || !g.FileOf(c).User:
		case container:
			g.addRoots(c.Children())
		case variable:
			g.queue = append(g.queue, &hostFunction{cursor: c})
		default:
			g.node(c)
		}
	}
}

func (g *hostGraph) node(function libclang.Cursor) *hostFunction {
	id := function.ID()
	node, known := g.nodes[id]
	if known {
		return node
	}
	if definition := function.Definition(); definition.Valid() && !isPartOfEnclosing(definition) {
		node = &hostFunction{cursor: definition, plumbing: g.IsPlumbing(definition)}
		switch {
		case node.plumbing && !definition.Template().Valid(): // it is the same in every program
			node = nil
		case node.plumbing && (g.takesKernel(definition) || !slices.ContainsFunc(argumentTypes(definition), g.isFromProgram)):
			g.skipped = append(g.skipped, node)
		default:
			g.queue = append(g.queue, node)
		}
	}
	g.nodes[id] = node
	return node
}

// callee is node for a function that is called.
func (g *hostGraph) callee(function libclang.Cursor) *hostFunction {
	id := function.ID()
	node, known := g.called[id]
	if !known {
		if node = g.node(function); node == nil && !function.Definition().Valid() && (!g.IsPlumbing(function) || function.Template().Valid()) {
			g.undefined = append(g.undefined, function)
		}
		g.called[id] = node
	}
	return node
}

// isFromProgram holds for a class that is not plumbing, or has one as an argument.
// Only through such a class can plumbing call back into the program.
func (g *hostGraph) isFromProgram(t libclang.Type) bool {
	if t = cxx.NonReference(t); t.Kind != libclang.RecordType {
		return false
	}
	answer, known := g.fromProgram[t.ID()]
	if !known {
		class := t.Declaration()
		answer = !g.IsPlumbing(class) || slices.ContainsFunc(argumentTypes(class), g.isFromProgram)
		g.fromProgram[t.ID()] = answer
	}
	return answer
}

// isPartOfEnclosing holds for a lambda's call operator, whose calls are met in the
// function around it. A generic lambda has instantiations, which are not met there.
func isPartOfEnclosing(function libclang.Cursor) bool {
	return isLambdaOperator(function) && len(function.TemplateArgs()) == 0
}

func isLambdaOperator(function libclang.Cursor) bool {
	return function.Kind == libclang.Method && function.Spelling() == "operator()" && isClosure(function.Parent())
}

func isClosure(class libclang.Cursor) bool { return strings.HasPrefix(class.Spelling(), "(lambda") }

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

func (g *hostGraph) addCalls(caller *hostFunction) {
	// A call mentions its callee twice: as the call, and then as the name inside it.
	var call hostCall
	var called *hostFunction
	for _, mention := range mentions(caller.cursor) {
		function := mention.Referenced()
		if !function.Kind.IsFunction() {
			continue
		}
		if mention.Kind == libclang.CallExpr && !caller.plumbing && g.takesKernel(function) {
			g.handovers = append(g.handovers, hostCall{caller, mention})
		}
		if function.Kind == libclang.Constructor && !g.IsPlumbing(function) {
			g.constructions = append(g.constructions, hostCall{caller, mention})
		}
		callee := g.callee(function)
		if callee == nil || callee == called && call.mention.Kind == libclang.CallExpr && mention.Kind != libclang.CallExpr {
			continue
		}
		call, called = hostCall{caller, mention}, callee
		callee.callers, callee.named = append(callee.callers, call), true
	}
}

// callsFromOutside lists the calls that reach a function directly or through plumbing.
func (f *hostFunction) callsFromOutside() []hostCall {
	if f.resolved {
		return f.reaching
	}
	f.resolved = true
	passed := map[*hostFunction]bool{f: true}
	for queue := []*hostFunction{f}; len(queue) > 0; queue = queue[1:] {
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
