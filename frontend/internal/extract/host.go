package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/internal/cxx"
	"github.com/syclcheck/syclcheck/frontend/internal/dataflow"
	"github.com/syclcheck/syclcheck/frontend/internal/libclang"
	"github.com/syclcheck/syclcheck/frontend/internal/lower"
)

// A framework's host code is vast, so only this many functions outside the source
// file are searched, and as many lowered, nearest first. The rest count as unseen.
const maxHeaderFunctions = 150

// commandNames are the members of queue and handler that submit work, and DPC++'s free
// functions that do.
var commandNames = []string{
	"submit", "single_task", "parallel_for", "parallel_for_work_group", "host_task", "memcpy", "copy", "memset", "fill",
	"submit_with_event", "nd_launch",
}

// hostExtractor holds the worklist of the host code.
type hostExtractor struct {
	*lower.Lowerer
	device    *extractor
	facts     *dataflow.Host
	cursors   []libclang.Cursor
	functions map[uintptr]frontend.FunctionID
}

// hostCode lowers the functions that submit work or allocate USM, and what they call.
// It starts from the source file alone, which is never precompiled, so that a cache
// cannot change the facts. It gives nil if there are none.
func (x *extractor) hostCode() *dataflow.Host {
	code := &frontend.Unit{Headers: x.opts.Headers, Functions: make([]frontend.Function, 1)}
	h := &hostExtractor{
		device: x, facts: &dataflow.Host{Code: code}, cursors: make([]libclang.Cursor, 1), functions: map[uintptr]frontend.FunctionID{},
	}
	h.Lowerer = lower.New(x.Analyzer, code, h.declare)
	h.ForHost, h.DeclareDestructor = true, h.declareDestructor
	for _, root := range h.submitters(h.definitions(x.Top, map[uintptr]bool{})) {
		h.facts.Roots = append(h.facts.Roots, h.declare(root))
	}
	if len(h.facts.Roots) == 0 {
		return nil
	}
	lastRoot := len(code.Functions) - 1
	for id, budget := 1, maxHeaderFunctions; id < len(code.Functions); id++ {
		if c := h.cursors[id]; code.Functions[id].Defined && h.follows(c, &budget) && (id <= lastRoot || !h.differsOnHost(c)) {
			body := h.Function(c) // this may move the functions
			code.Functions[id].Body = body
		}
	}
	h.facts.DeviceTypes = h.TypesIn(x.Lowerer)
	return h.facts
}

// definitions lists the functions that the source file defines or instantiates from
// its own templates.
func (h *hostExtractor) definitions(declarations []libclang.Cursor, seen map[uintptr]bool) (found []libclang.Cursor) {
	for _, c := range declarations {
		container := c.Kind == libclang.Namespace || c.Kind == libclang.LinkageSpec || c.Kind == libclang.FriendDecl || c.Kind.IsRecord()
		switch {
		case !container && !c.Kind.IsFunction() || !h.InMainFile(c):
		case container:
			found = append(found, h.definitions(c.Children(), seen)...)
		case c.IsDefinition() && !seen[c.ID()] && h.device.functions[c.ID()] == 0 && !isPattern(c):
			seen[c.ID()] = true
			found = append(found, c)
		}
	}
	return found
}

// isPattern holds for a member of a class template that is defined outside it.
func isPattern(function libclang.Cursor) bool {
	for c := function.Parent(); c.Valid() && c.Kind != libclang.TranslationUnit; c = c.Parent() {
		if c.Kind == libclang.ClassTemplate || c.Kind == libclang.ClassTemplatePartialSpecialization {
			return true
		}
	}
	return false
}

// follows reports whether a function's body is worth reading, and counts it.
func (h *hostExtractor) follows(definition libclang.Cursor, budget *int) bool {
	if h.InMainFile(definition) {
		return true
	}
	if *budget == 0 || !h.FileOf(definition).User {
		return false
	}
	*budget--
	return true
}

// differsOnHost holds for a function that tests for the device's pass. Only that pass
// is parsed, so its body here is not what the host runs.
func (h *hostExtractor) differsOnHost(definition libclang.Cursor) bool {
	from, to := definition.Extent()
	return !isLambdaOperator(definition) && slices.Contains(h.TokensBetween(from.WrittenOffset(), to.WrittenOffset()), "__SYCL_DEVICE_ONLY__")
}

// submitters picks the functions that lead to a command or to an allocation of USM.
func (h *hostExtractor) submitters(functions []libclang.Cursor) []libclang.Cursor {
	// The order of instantiation depends on what was precompiled.
	slices.SortStableFunc(functions, func(a, b libclang.Cursor) int {
		if order := comparePlaces(h.Place(a), h.Place(b)); order != 0 {
			return order
		}
		return cmp.Compare(a.Mangling(), b.Mangling())
	})
	submits, seen, callers := map[uintptr]bool{}, map[uintptr]bool{}, map[uintptr][]uintptr{}
	var mark func(id uintptr)
	mark = func(id uintptr) {
		if !submits[id] {
			submits[id] = true
			for _, caller := range callers[id] {
				mark(caller)
			}
		}
	}
	for _, f := range functions {
		seen[f.ID()] = true
	}
	budget := maxHeaderFunctions
	for queue := slices.Clone(functions); len(queue) > 0; queue = queue[1:] {
		caller := queue[0].ID()
		for _, mention := range queue[0].Mentions() {
			if mention.Kind != libclang.CallExpr {
				continue
			}
			callee := mention.Referenced()
			if !callee.Kind.IsFunction() {
				continue
			}
			id := callee.ID()
			if !seen[id] {
				seen[id], submits[id] = true, h.isCommand(callee)
				if definition := callee.Definition(); definition.Valid() && h.device.functions[id] == 0 && h.follows(definition, &budget) {
					queue = append(queue, definition)
				}
			}
			if callers[id] = append(callers[id], caller); submits[id] {
				mark(caller)
				break
			}
		}
	}
	return slices.DeleteFunc(functions, func(f libclang.Cursor) bool { return !submits[f.ID()] })
}

func (h *hostExtractor) isCommand(function libclang.Cursor) bool {
	if !h.FileOf(function).Library {
		return false
	}
	name := function.Spelling()
	if function.Kind == libclang.FunctionDecl {
		return strings.HasPrefix(name, "malloc") || strings.HasPrefix(name, "aligned_alloc") || slices.Contains(commandNames, name)
	}
	return slices.Contains(commandNames, name) && slices.Contains([]string{"queue", "handler"}, function.Parent().Spelling())
}

// declare adds a function to the host's facts, once.
func (h *hostExtractor) declare(c libclang.Cursor) frontend.FunctionID {
	if id, ok := h.functions[c.ID()]; ok {
		return id
	}
	definition := c.Definition()
	if definition.Valid() {
		c = definition
	}
	f := frontend.Function{
		Name: cxx.BareName(c), Scope: h.Scope(c), Kind: kindOf(c), Place: h.Place(c), Result: h.Type(c.ResultType()), Defined: definition.Valid(),
	}
	if f.Place.User {
		for _, param := range c.Type().Params() {
			f.Params = append(f.Params, h.Type(param))
		}
	}
	if f.Kind != frontend.FreeFunction {
		f.Class, f.Trivial = h.Type(c.Parent().Type()), c.IsTrivial()
	}
	id := h.add(c, f)
	if f.Result == 0 && h.neverReturns(c) {
		h.facts.NoReturn = append(h.facts.NoReturn, id)
	}
	if (strings.HasPrefix(f.Name, "submit") || f.Name == "host_task") && h.isCommand(c) {
		h.declareCallback(c)
	}
	return id
}

// declareDestructor adds a destructor that is known only by its class, once.
func (h *hostExtractor) declareDestructor(class *cxx.Class) frontend.FunctionID {
	c := class.Declaration
	if id, ok := h.functions[c.ID()]; ok {
		return id
	}
	name := cxx.BareName(c)
	return h.add(c, frontend.Function{
		Name: "~" + name, Scope: append(slices.Clip(h.Scope(c)), frontend.Enclosing{Name: name, Kind: frontend.ClassScope}),
		Kind: frontend.Destructor, Place: h.Place(c), Class: h.Type(class.Type),
	})
}

func (h *hostExtractor) add(c libclang.Cursor, f frontend.Function) frontend.FunctionID {
	code := h.facts.Code
	id := frontend.FunctionID(len(code.Functions))
	h.functions[c.ID()], code.Functions, h.cursors = id, append(code.Functions, f), append(h.cursors, c)
	return id
}

func (h *hostExtractor) neverReturns(function libclang.Cursor) bool {
	return function.Kind == libclang.FunctionDecl && strings.HasSuffix(strings.TrimSuffix(function.Type().Spelling(), " noexcept"), "((noreturn))") ||
		slices.Contains(h.Attributes(function.First()), "noreturn")
}

// declareCallback adds the call operator of what an instantiation of submit or host_task takes.
func (h *hostExtractor) declareCallback(submit libclang.Cursor) {
	params := submit.Type().Params()
	if submit.Kind == libclang.FunctionDecl && len(params) > 0 {
		params = params[1:] // the queue
	}
	if len(params) == 0 || cxx.NonReference(params[0]).Kind != libclang.RecordType {
		return
	}
	group := cxx.NonReference(params[0]).Unqualified()
	isOperator := func(c libclang.Cursor) bool {
		return c.Kind == libclang.Method && c.Spelling() == "operator()" && cxx.SameType(c.Parent().Type(), group)
	}
	if i := slices.IndexFunc(h.Class(group).Methods(), isOperator); i >= 0 {
		h.declare(h.Class(group).Methods()[i])
		return
	}
	// Only the library's call leads to the instantiation of a generic lambda.
	seen := map[uintptr]bool{}
	for queue := []libclang.Cursor{submit}; len(queue) > 0; queue = queue[1:] {
		for _, mention := range queue[0].Mentions() {
			callee := mention.Referenced()
			if !callee.Kind.IsFunction() || seen[callee.ID()] {
				continue
			}
			seen[callee.ID()] = true
			if isOperator(callee) {
				h.declare(callee)
				return
			}
			if callee = callee.Definition(); callee.Valid() && involvesLambda(callee) {
				queue = append(queue, callee)
			}
		}
	}
}
