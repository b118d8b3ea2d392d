package dataflow

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// The bounds on one run. A call beyond them counts as one whose body is unseen.
const (
	maxSteps     = 200_000
	maxCallDepth = 24
)

// A world is what differs between host code and device code.
type world interface {
	// model gives the result of a call that is known by its name, or else nil.
	model(c *call) *term
	// unseen gives the result of any other call that is not followed.
	unseen(c *call) *term
	// matters reports whether calling a function twice differs from calling it once.
	matters(f *function) bool
	// tracks reports whether a read of an object gives what was last written.
	tracks(o *object) bool
	// access is told of a read or a write. The size is nil if it is not known.
	access(pointer, size *term, writes bool, at *frontend.Node)
	// expire is told that a variable's life ends.
	expire(variable *term)
	// leaveLoop is told of the end of a loop, and of the term that counted its rounds.
	leaveLoop(round *term)
}

// A machine runs code on terms. It takes both sides of each branch, one after the
// other, and follows calls into their bodies.
type machine struct {
	*terms
	*code
	world world
	path  *path
	frame *frame
	steps int
	// jumps are those whose targets have not been reached yet.
	jumps []jump
	// changes are the writes since the outermost of the open loops began.
	changes []change
	loops   int
	globals map[int]*term
}

type frame struct {
	function *function
	caller   *frame
	depth    int
	// site is the call that made the frame.
	site *frontend.Site
	this *term
	// variables holds the address of each.
	variables []*term
	// cleanups are those of the open blocks, and temporaries those of the open expressions.
	cleanups, temporaries []cleanup
	// plain are the temporaries with nothing to clean up. They end with their statement.
	plain    []*term
	labels   []string
	switches []openSwitch
}

type cleanup struct {
	variable *term
	code     *frontend.Node
}

type openSwitch struct {
	value *term
	entry *path
	node  *frontend.Node
}

// A jump is a break, continue, return or goto, or with no node the program's end.
type jump struct {
	node   *frontend.Node
	path   *path
	result *term
}

func (j jump) is(kind frontend.NodeKind) bool { return j.node != nil && j.node.Kind == kind }

func (m *machine) exhausted() bool { return m.steps > maxSteps }

func (m *machine) site(n *frontend.Node) *frontend.Site {
	return &frontend.Site{Place: n.Place, Function: m.frame.function.qualified, Caller: m.frame.site}
}

func (m *machine) leave(n *frontend.Node, result *term) {
	if m.path != nil {
		m.jumps = append(m.jumps, jump{n, m.path, result})
	}
	m.path = nil
}

// land removes and returns the wanted jumps among those since a mark.
func (m *machine) land(mark int, wanted func(jump) bool) (landed []jump) {
	rest := slices.DeleteFunc(m.jumps[mark:], func(j jump) bool {
		if wanted(j) {
			landed = append(landed, j)
		}
		return wanted(j)
	})
	m.jumps = m.jumps[:mark+len(rest)]
	return landed
}

// rejoin continues after a statement, with all that entered it and did not jump out.
func (m *machine) rejoin(entry *path, mark int) {
	m.path = entry
	for _, j := range m.jumps[mark:] {
		if !j.is(frontend.LabelNode) {
			m.path = m.path.assume(m.not(m.taken(j.path, entry)), j.path.branch)
		}
	}
}

// statement runs a node. Where no path leads, it still looks for labels.
func (m *machine) statement(n *frontend.Node) *term {
	switch n.Kind {
	case frontend.BlockNode:
		return m.block(n)
	case frontend.SequenceNode:
		return m.sequence(n)
	case frontend.LabelNode:
		m.frame.labels = append(m.frame.labels, n.Text)
		for i, j := range slices.Backward(m.jumps) {
			if j.is(frontend.GotoNode) && j.node.Text == n.Text {
				// The marks of the open statements count the jumps, so the entry stays.
				m.path, m.jumps[i] = m.either(m.path, j.path), jump{node: n, path: j.path}
			}
		}
	case frontend.CaseNode, frontend.DefaultNode:
		m.enterCase(n)
	default:
		return m.evaluate(n)
	}
	return m.zero
}

func (m *machine) sequence(n *frontend.Node) *term {
	last := m.zero
	for _, statement := range n.Args {
		first := len(m.frame.plain)
		if last = m.statement(statement); n.Kind == frontend.BlockNode {
			m.endPlainTemporaries(first)
		}
	}
	return last
}

func (m *machine) endPlainTemporaries(first int) {
	if m.path != nil {
		for _, temporary := range m.frame.plain[first:] {
			m.world.expire(temporary)
		}
	}
	m.frame.plain = m.frame.plain[:first]
}

func (m *machine) block(n *frontend.Node) *term {
	first, mark := len(m.frame.cleanups), len(m.jumps)
	result := m.sequence(n)
	m.unwind(&m.frame.cleanups, first, mark)
	return result
}

// unwind runs cleanups once: at the end of their scope, or else at its last jump.
func (m *machine) unwind(cleanups *[]cleanup, first, mark int) {
	end := m.path
	for _, j := range m.jumps[mark:] {
		if end == nil && j.node != nil {
			m.path = j.path
		}
	}
	for len(*cleanups) > first {
		c := (*cleanups)[len(*cleanups)-1]
		*cleanups = (*cleanups)[:len(*cleanups)-1]
		if c.code != nil {
			m.statement(c.code)
		}
		if c.variable != nil && m.path != nil {
			m.world.expire(c.variable)
		}
	}
	m.path = end
}

// control runs a statement that is not an expression.
func (m *machine) control(n *frontend.Node) {
	switch n.Kind {
	case frontend.DeclareNode:
		m.declare(n, &m.frame.cleanups)
	case frontend.CleanupNode:
		m.frame.cleanups = append(m.frame.cleanups, cleanup{code: n.Args[0]})
	case frontend.LoopNode:
		m.loop(n)
	case frontend.SwitchNode:
		m.runSwitch(n)
	case frontend.GotoNode:
		// A jump back makes a loop, which is left in the end.
		if !slices.Contains(m.frame.labels, n.Text) {
			m.leave(n, nil)
		}
	case frontend.ReturnNode:
		m.leave(n, m.result(n.Args[0]))
	default:
		m.leave(n, nil)
	}
}

func (m *machine) result(n *frontend.Node) *term {
	value := m.evaluate(n)
	if !n.Has(frontend.Object) || m.kind(m.frame.function.Result) == frontend.Reference {
		return value
	}
	// The local was built in the caller's storage, so it lives on.
	for i, c := range m.frame.cleanups {
		if c.variable == value {
			m.frame.cleanups[i] = cleanup{}
		}
	}
	return m.snapshot(value)
}

func (m *machine) newVariable(index int) *term {
	v := &m.frame.function.Body.Variables[index]
	o := object{storage: stackStorage, name: v.Name, place: &v.Place, isPointer: m.kind(v.Type) == frontend.Pointer}
	if kind := m.kind(v.Type); kind == frontend.Array || kind == frontend.Integer || kind == frontend.Float || m.className(v.Type, standardLibrary) == "array" {
		o.size = m.constant(m.size(v.Type))
	}
	m.frame.variables[index] = m.allocate(o)
	return m.frame.variables[index]
}

func (m *machine) declare(n *frontend.Node, cleanups *[]cleanup) *term {
	v := &m.frame.function.Body.Variables[n.Index]
	if m.kind(v.Type) == frontend.Reference {
		m.frame.variables[n.Index] = m.evaluate(n.Args[0])
		return m.frame.variables[n.Index]
	}
	variable := m.newVariable(n.Index)
	m.initialise(variable, v.Type, n.Args[0])
	if n.Kind == frontend.DeclareNode || n.Has(frontend.Extended) || n.Args[1].Kind != frontend.EmptyNode {
		*cleanups = append(*cleanups, cleanup{variable, n.Args[1]})
	} else {
		m.frame.plain = append(m.frame.plain, variable)
	}
	return variable
}
