// Package model says what SYCL and the standard library do, and turns the symbolic
// execution of a file into events for checkers.
//
// Each host function that nothing calls runs first, and then any that was not reached. A
// kernel runs at each of its launches, on the launch's own ranges and captures, or else
// once with unknown ones. The events of one host function are then replayed, in order, to
// new checkers. By then its loops have closed, so every term can be evaluated.
//
// The libraries are known by their declarations (table.go), never by their bodies, so that
// every implementation's headers give the same results.
package model

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/launch"
	"github.com/syclcheck/syclcheck/policy/internal/link"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/solve"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Short names for what every file here uses.
type (
	Term   = term.Term
	Object = symbolic.Object
	call   = symbolic.Call
)

// Target is a device that the code is to run on. A limit that is zero or empty is not known.
type Target struct {
	Name string
	// Has answers device::has, if the profile says.
	Has                               func(aspect string) (has, known bool)
	SubGroupSizes                     []int
	MaxWorkGroupSize, LocalMemorySize int
}

// Rule subscribes a new checker to the events that it needs.
type Rule struct {
	Name string
	// Subscribe gets all the events of a host function. SubscribeToKernel gets one launch and its
	// Trace, apart from all else. Either may be nil.
	Subscribe, SubscribeToKernel func(*Checker)
}

// file is the state of one call of Analyze.
type file struct {
	device, host *symbolic.Code
	hostCode     *frontend.HostCode
	// summary has what is known of the host code beside its facts. Only a linked file's has more than Overrides.
	summary       *link.Summary
	hasDestructor map[frontend.TypeID]bool
	// overrides lists those that are known of each virtual method, in order.
	overrides map[frontend.FunctionID][]*symbolic.Function
	// sameLayout is set if both are from one pass.
	sameLayout bool
	targets    []Target
	rules      []Rule
	prover     solve.Prover
	cores      int
	clearances clearances

	kernels []*Kernel
	// byClass finds kernels by the identity of a lambda or functor that they run.
	byClass map[string][]*Kernel
	// byLaunch finds the library's own kernels by the place of a call that launches them.
	byLaunch map[frontend.Place][]*Kernel
	// commands finds the host code that bears on commands and USM, submissions that which starts one, and waits that which may wait.
	// collectives and shuffles are for device code.
	commands, submissions, waits, collectives, shuffles *symbolic.Search
	behaviours                                          map[behaviourKey]*behaviour

	// alone lists the host functions that need a run of their own: one has summarised them, or unseen code may call them.
	alone []*symbolic.Function
	// summarised has those that made a run too long. Later runs summarise them at once.
	summarised map[*symbolic.Function]bool

	result   launch.Analysis
	reported map[string]bool
}

func newFile(device, host *frontend.Unit, targets []Target, rules []Rule) *file {
	f := &file{
		device: symbolic.NewCode(device), sameLayout: device == host, targets: targets, rules: rules, reported: map[string]bool{}, summarised: map[*symbolic.Function]bool{},
		byClass: map[string][]*Kernel{}, byLaunch: map[frontend.Place][]*Kernel{}, behaviours: map[behaviourKey]*behaviour{},
	}
	f.collectives = f.device.NewSearch(func(function *symbolic.Function) bool { return f.behaviourOf(f.device, function, 0).collective })
	f.shuffles = f.device.NewSearch(func(function *symbolic.Function) bool { return f.behaviourOf(f.device, function, 0).shuffle })
	for i := range device.Kernels {
		f.addKernel(&device.Kernels[i])
	}
	if f.hostCode = host.Host; f.hostCode != nil {
		f.host = symbolic.NewCode(f.hostCode.Code)
		f.commands = f.host.NewSearch(f.bearsOnCommands)
		f.submissions = f.host.NewSearch(func(function *symbolic.Function) bool {
			return f.behaviourOf(f.host, function, 0).neverWaits && function.Key != "sycl::free"
		})
		f.waits = f.host.NewSearch(f.mayWait)
		f.summary = &link.Summary{Overrides: link.OwnOverrides(f.hostCode)}
		f.indexMethods()
	}
	return f
}

func (f *file) indexMethods() {
	f.hasDestructor, f.overrides = map[frontend.TypeID]bool{}, map[frontend.FunctionID][]*symbolic.Function{}
	bySlot := map[string][]*symbolic.Function{}
	for id := range frontend.FunctionID(len(f.host.Unit.Functions)) {
		if method := f.host.Unit.Function(id); method.Kind == frontend.Destructor && f.host.ClassName(method.Class) == "" {
			f.hasDestructor[method.Class] = true
		}
		for _, slot := range f.hostCode.Slots[id] {
			bySlot[slot] = append(bySlot[slot], f.host.Function(id))
		}
	}
	for id, slots := range f.hostCode.Slots {
		if len(slots) > 0 {
			f.overrides[id] = bySlot[slots[0]]
		}
	}
}

// Analyze runs the checkers of some rules on the kernels of one unit and the host code of another, or the same.
func Analyze(device, host *frontend.Unit, targets []Target, rules []Rule, shortcuts *Shortcuts) *launch.Analysis {
	f := newFile(device, host, targets, rules)
	defer f.prover.Close()
	f.cores, f.clearances.earlier, f.clearances.met = shortcuts.Cores, map[xxh3.Uint128]bool{}, map[xxh3.Uint128]bool{}
	for _, key := range slices.Concat(shortcuts.Earlier, shortcuts.Cleared) {
		f.clearances.earlier[key] = true
	}
	if f.hostCode != nil {
		f.runRoots(f.commands.Through)
	}
	for _, k := range f.kernels {
		if !k.ran && k.Body != nil {
			u := symbolic.NewUniverse()
			f.runUnseen(u, k)
			f.replay(u)
		} else if k.Body == nil && k.elsewhere != nil {
			u, at := symbolic.NewUniverse(), symbolic.Point{Frame: &symbolic.Frame{Function: k.elsewhere}, Place: &k.elsewhere.Place}
			u.Events = []any{&GivenUp{At: At{Point: at}, Launch: &Launch{Kernel: k}, Reason: "the kernel's code is in another file"}}
			f.replay(u)
		}
		f.result.Kernels = append(f.result.Kernels, launch.Kernel{Entry: k.Entry, Launches: k.launches})
	}
	slices.SortFunc(f.result.Kernels, func(a, b launch.Kernel) int { return cmp.Compare(a.Entry, b.Entry) })
	shortcuts.Cleared = append(shortcuts.Cleared, f.clearances.all()...)
	return &f.result
}

// bearsOnCommands holds for a function that submits, waits, allocates or frees, or that does so
// through calls which its body does not name.
func (f *file) bearsOnCommands(function *symbolic.Function) bool {
	for _, override := range f.overrides[function.ID] {
		if override.Body != nil && f.commands.In(override.Body.Root) {
			return true
		}
	}
	return f.behaviourOf(f.host, function, 0).orders || f.runsUnnamed(function, f.commands.Through)
}

// letCall is for the Model of an object that unseen code holds. If that is a function, it may be called in any way.
func (f *file) letCall(model any) {
	if function, isFunction := model.(*symbolic.Function); isFunction && function.Body != nil && !slices.Contains(f.alone, function) {
		f.alone = append(f.alone, function)
	}
}

// runRoots starts from the functions that nothing calls, where most is known.
func (f *file) runRoots(wanted func(*symbolic.Function) bool) {
	called := map[frontend.FunctionID]bool{}
	for id, function := range f.host.Unit.Functions {
		if function.Body != nil {
			function.Body.Root.Walk(func(n *frontend.Node) bool {
				called[n.Callee] = called[n.Callee] || n.Callee != frontend.FunctionID(id)
				return true
			})
		}
	}
	run := func(function *symbolic.Function) {
		h := f.newHost()
		if result := h.Enter(function, symbolic.Point{}, nil); h.Path != nil {
			h.Reach(func(o *Object) bool { f.letCall(o.Model); return true }, append(h.Holders(), result)...)
		}
		f.replay(h.Universe)
	}
	for _, id := range f.hostCode.Listed {
		f.letCall(f.host.Function(id))
	}
	done := 0
	for _, second := range []bool{false, true} {
		for id := range f.host.Unit.Functions {
			function := f.host.Function(frontend.FunctionID(id))
			isRoot := slices.Contains(f.hostCode.Roots, function.ID)
			if first := isRoot && !called[function.ID] && function.Name != "operator()"; first != second && !function.Entered &&
				function.Body != nil && (isRoot || function.Name == "operator()") && wanted(function) {
				run(function)
			}
			for ; done < len(f.alone); done++ {
				if wanted(f.alone[done]) {
					run(f.alone[done])
				}
			}
		}
	}
}
