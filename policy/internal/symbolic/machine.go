// Package symbolic runs the bodies of host and device functions on terms.
//
// A Machine follows calls into their bodies, and leaves the libraries to a World. It
// knows nothing of SYCL, and judges nothing. These are its guarantees:
//
//   - Branches. Both sides run, and their states are merged. A merged value is a Choice on
//     the branch's condition, so no path is lost and none is invented. The Path of a
//     statement is exactly the condition on which it runs.
//   - Loops. The body runs for one iteration that stands for all. Whatever it changes is a
//     Carried term in the loop and a Final one after it, which evaluation computes exactly.
//     Loops are taken to end. A backward goto is a loop too.
//   - Memory. Distinct objects do not overlap, and a pointer of unknown origin has an object
//     of its own. A read that cannot be resolved gives an unknown value, never a stale one.
//   - A throw leads to the handlers of its own function. No call is taken to throw, but to the
//     handlers that Catches picks. A path ends where the program does.
//   - Where it cannot follow the code, or runs out of steps, it tells the World.
package symbolic

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Term is short for the type of every value.
type Term = term.Term

// maxSteps bounds the nodes that one host function or one kernel runs, with all that it calls.
const maxSteps = 2_000_000

// World is what differs between host code and device code.
type World interface {
	// Model gives the result of a call that it knows without its body, or else nil.
	Model(c *Call) *Term
	// Unseen gives the result of any other call that is not followed.
	Unseen(c *Call) *Term
	// Summarises reports whether Unseen loses nothing of a call that is costly to follow.
	Summarises(c *Call) bool
	// Peels is the most iterations of a loop to run one by one, before the rest run as one.
	Peels(loop *frontend.Node) int
	// Fetch gives what is at an address that the machine's memory does not decide, or else nil.
	Fetch(o *Object, address *Term, t term.Type) *Term
	// Access is told of a read, or of a write with its value.
	Access(pointer *Term, t term.Type, written *Term, at *frontend.Node)
	// Declare is told of a new variable, and Expire of its end.
	Declare(o *Object)
	Expire(o *Object, at *frontend.Node)
	// Assume is told of a condition that holds whenever the present path is taken. It reports
	// whether the path should be narrowed by it.
	Assume(condition *Term) bool
	// Combine may give the result of a commutative operation, or else nil.
	Combine(x, y *Term) *Term
	// CloseLoop is told that a loop has run.
	CloseLoop(l *term.Loop)
	// GiveUp is told why some code was not followed.
	GiveUp(at Point, reason string)
}

// Universe is what the machines of one host function and of its kernels share.
type Universe struct {
	*term.Builder
	// Events are the World's. Those of an attempt at a loop that is run again are dropped.
	Events []any

	objects int
	// forks counts the times that a state was kept. See Object.born.
	forks int
	// latest has the newest object of each origin.
	latest map[any]*Object
}

// NewUniverse starts with no objects.
func NewUniverse() *Universe {
	return &Universe{Builder: term.NewBuilder(), latest: map[any]*Object{}}
}

// State is where execution is. A nil Path means that nothing reaches the present statement.
type State struct {
	Path   *Path
	memory *memory
}

// Machine runs the code of one unit.
type Machine struct {
	*Universe
	*Code
	State
	World World
	Frame *Frame
	// Loop is the innermost one that is open.
	Loop *term.Loop
	// OnDevice makes variables private memory.
	OnDevice bool
	// Catches, if set, picks the handlers of exceptions that are to run.
	Catches func(handler *frontend.Node) bool
	// OnReturn, if set, is told of the end of each call, with its result and any object.
	OnReturn func(left *Frame, values ...*Term)

	steps int
	// jumps are those whose targets have not been reached yet. Those from firstJump on were
	// made in the innermost loop or call.
	jumps     []jump
	firstJump int
	// narrowings counts the times that a path was ended or narrowed without a jump.
	narrowings int
	peeling    int
	// mentioned has the values of globals, in the order that they were made.
	globals   map[int]*Object
	mentioned []*Object
}

// NewMachine starts on a path with no conditions.
func NewMachine(u *Universe, code *Code, w World) *Machine {
	return &Machine{Universe: u, Code: code, World: w, State: State{Path: &Path{}}, globals: map[int]*Object{}}
}

// Frame is one call of a function.
type Frame struct {
	Function *Function
	// Call has no Frame for the outermost function.
	Call  Point
	depth int

	this *Term
	// variables holds the address of each.
	variables []*Term
	// cleanups are those of the open blocks, and temporaries those of the open expressions.
	cleanups, temporaries []cleanup
	switches              []*openSwitch
	// tries counts the open try blocks.
	tries int
}

// Point is a place in a function, with the calls that led there.
type Point struct {
	Frame *Frame
	Place *frontend.Place
}

// At is the point of a node of the present function.
func (m *Machine) At(n *frontend.Node) Point { return Point{m.Frame, &n.Place} }

// Keep gives the present state, which later statements do not change.
func (m *Machine) Keep() State {
	m.forks++
	return m.State
}

// Inherit makes another machine's memory this one's.
func (m *Machine) Inherit(other *Machine) { m.memory = other.Keep().memory }

// Assume says that a condition holds, or else the program ends.
func (m *Machine) Assume(condition *Term, at *frontend.Node) {
	switch {
	case m.Path == nil || condition.Is(1):
	case m.World.Assume(condition):
		m.Path = m.Path.and(condition, m.At(at), nil)
		m.narrowings++
	case condition.Is(0):
		m.Path = nil
	}
}

// When runs some code under a condition.
func (m *Machine) When(condition *Term, at *frontend.Node, run func()) {
	m.branch(at, condition, func() *Term { run(); return m.Zero }, func() *Term { return m.Zero })
}

// Aside runs some code, and then goes on as if it had not.
func (m *Machine) Aside(run func()) {
	before, narrowings := m.Keep(), m.narrowings
	run()
	m.State, m.narrowings = before, narrowings
}

// RunsLong reports whether the machine has used a good part of its steps.
func (m *Machine) RunsLong() bool { return m.steps > maxSteps/20 }

func (m *Machine) exhausted() bool { return m.steps > maxSteps }

// step counts a node, and reports whether it is to run.
func (m *Machine) step(n *frontend.Node) bool {
	if m.Path == nil {
		return false
	}
	if m.steps++; m.exhausted() {
		if m.steps == maxSteps+1 {
			m.World.GiveUp(m.outermostPoint(n), "the code is too long, with all that it calls")
		}
		m.Path = nil
		m.narrowings++
	}
	return m.Path != nil
}

// outermostPoint is the call in the outermost function that leads to a node.
func (m *Machine) outermostPoint(n *frontend.Node) Point {
	at := m.At(n)
	for at.Frame.Call.Frame != nil {
		at = at.Frame.Call
	}
	return at
}
