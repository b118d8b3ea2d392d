package mlir

import (
	"strings"

	"github.com/syclcheck/syclcheck/dialect/mlir/internal/tree"
	"github.com/syclcheck/syclcheck/frontend"
)

// exit is where a break or continue leads.
type exit struct {
	// block is made by the first jump to it, so that a loop with none stays one block.
	block *block
	// depth is the number of scopes that stay open.
	depth int
}

// label is the target of a goto.
type label struct {
	block *block
	// passed is set once the label has been lowered, when serial cleanups had been.
	passed bool
	serial int
}

func (l *lowering) statement(n *frontend.Node) {
	switch n.Kind {
	case frontend.DeclareNode:
		l.declare(n)
	case frontend.CleanupNode:
		l.addCleanup(n.Args[0], noVariable, true)
	case frontend.LoopNode:
		l.loop(n)
	case frontend.SwitchNode:
		l.switchStatement(n)
	case frontend.CaseNode, frontend.DefaultNode:
		if target := l.cases[n]; target != nil {
			l.fallInto(target)
		}
	case frontend.LabelNode:
		target := l.label(n.Text)
		target.passed, target.serial = true, l.serial
		l.fallInto(target.block)
	case frontend.GotoNode:
		l.goTo(n.Text)
	case frontend.BreakNode:
		l.leave(l.breakTo)
	case frontend.ContinueNode:
		l.leave(l.continueTo)
	default:
		l.returnStatement(n.Args[0])
	}
}

func (l *lowering) label(name string) *label {
	if l.labels[name] == nil {
		l.labels[name] = &label{block: &block{}}
	}
	return l.labels[name]
}

// goTo ends the life of what is declared in the blocks that it leaves and, when it
// jumps back, of what is declared after the label.
func (l *lowering) goTo(name string) {
	isTarget := func(n *frontend.Node) bool { return n.Kind == frontend.LabelNode && n.Text == name }
	depth := len(l.scopes) - 1
	for depth >= 0 && (l.scopes[depth].node == nil || !tree.Contains(l.scopes[depth].node, isTarget)) {
		depth--
	}
	if depth < 0 {
		l.opaque("a jump to a label that is not in the body", nil)
		return
	}
	target := l.label(name)
	l.unwind(depth+1, noVariable)
	if target.passed {
		l.runCleanups(l.scopes[depth], func(c cleanup) bool { return c.serial >= target.serial })
	}
	l.jump(target.block, nil)
}

func (l *lowering) leave(to *exit) {
	if to == nil {
		l.opaque("a break or continue outside a loop", nil)
		return
	}
	if to.block == nil {
		to.block = &block{}
	}
	l.unwind(to.depth, noVariable)
	l.jump(to.block, nil)
}

// within lowers a statement that a break or continue may leave, through slot.
func (l *lowering) within(slot **exit, to *block, build func()) {
	outer, inner := *slot, &exit{block: to, depth: len(l.scopes)}
	*slot = inner
	build()
	*slot = outer
	if inner.block != nil {
		l.fallInto(inner.block)
	}
}

func (l *lowering) loop(n *frontend.Node) {
	body := func() { l.within(&l.continueTo, nil, func() { l.run(n.Args[1]) }) }
	round := func() *value {
		if test, rest := tree.DeclaringTest(n); test != nil {
			// The condition's variable lives until after the step.
			l.scopes = append(l.scopes, &scope{node: n.Args[1], conditional: l.conditional})
			defer l.leaveScope()
			l.run(test)
			l.within(&l.continueTo, nil, func() { l.run(rest) })
		} else {
			body()
		}
		l.run(n.Args[2])
		return nil
	}
	test := func() *value {
		if n.Args[0].Kind == frontend.EmptyNode {
			return l.integerConstant(1, 1)
		}
		return l.condition(n.Args[0])
	}
	proceed := func(v *value) *op { return standard(nil, "scf.condition(%s)", v) }
	switch counted, isCounted := l.variables.Counted[n]; {
	case isCounted:
		counter := l.body.Variables[counted.Counter]
		first := l.adapt(l.slots[counted.Counter].value, l.register(counter.Type))
		l.count(counter.Name, l.unit.Type(counter.Type).Unsigned, first, l.valueOf(counted.Bound), counted.Step, func(index *value) {
			l.slots[counted.Counter] = operand{value: index}
			body()
		})
	case !l.shape.Structured(n):
		l.loopOfBlocks(n, test, round)
	case n.Has(frontend.TestsLast):
		before := l.nested(func() *value { round(); return test() }, proceed)
		l.effect(nil, "scf.while : () -> () %s do %s", before, l.nested(func() *value { return nil }, yield))
	default:
		l.effect(nil, "scf.while : () -> () %s do %s", l.nested(test, proceed), l.nested(round, yield))
	}
}

// count makes an scf.for.
func (l *lowering) count(name string, unsigned bool, from, to *value, step int64, body func(index *value)) {
	index, keyword := &value{name: l.valueName(name + ".index"), typ: from.typ}, ""
	if unsigned {
		keyword = "unsigned "
	}
	l.effect(nil, "scf.for %s%s = %s to %s step %s : %s %s", keyword, index, from, to, l.integerConstant(from.typ.laneBits(), step), from.typ,
		l.nested(func() *value { body(index); return nil }, yield))
}

func (l *lowering) loopOfBlocks(n *frontend.Node, test, round func() *value) {
	head, body, after := &block{}, &block{}, &block{}
	l.within(&l.breakTo, after, func() {
		switch l.fallInto(head); {
		case n.Has(frontend.TestsLast):
			round()
			l.fork(test(), head, after)
			return
		case n.Args[0].Kind != frontend.EmptyNode:
			l.fork(test(), body, after)
			l.start(body)
		}
		round()
		l.jump(head, nil)
	})
}

func (l *lowering) switchStatement(n *frontend.Node) {
	v, after := l.valueOf(n.Args[0]), &block{}
	if v.typ.laneBits() > constantBits {
		v = l.opaque("a switch on more than 64 bits", v.typ, v)
	} else if v.typ.laneBits() == 1 {
		v = l.resize(v, l.integer(32), true)
	}
	bits, fallback := v.typ.laneBits(), after
	var arms []any
	for _, c := range tree.Cases(n) {
		target := &block{}
		l.cases[c] = target
		if c.Kind == frontend.DefaultNode {
			fallback = target
		} else if low, high := c.Args[0].Int, c.Args[1].Int; low == high && readsBack(bits, low) {
			arms = append(arms, integerText(bits, low), target)
		} else {
			next, typ := &block{}, n.Args[0].Type
			l.fork(l.arith("andi", l.compare(frontend.GreaterOrEqual, v, l.integerConstant(bits, low), typ),
				l.compare(frontend.LessOrEqual, v, l.integerConstant(bits, high), typ)), target, next)
			l.start(next)
		}
	}
	format := "cf.switch %s : %s, [default: %s" + strings.Repeat(", %s: %s", len(arms)/2) + "]"
	l.end(standard(nil, format, append([]any{v, v.typ, fallback}, arms...)...))
	l.within(&l.breakTo, after, func() { l.run(n.Args[1]) })
}

// readsBack is false for a case of cf.switch that MLIR prints unsigned, and then cannot parse.
func readsBack(bits int, value int64) bool { return bits < 64 || value >= 0 }

func (l *lowering) returnStatement(result *frontend.Node) {
	var v *value
	kept := noVariable
	switch {
	case l.result.value == nil:
		v = l.evaluate(result, operand{}).value
	case result.Kind == frontend.VariableNode && l.variable(result.Index).value == l.result.value:
		kept = result.Index
	default:
		l.initialize(l.result, l.source.Result, result)
	}
	l.unwind(0, kept)
	l.returnValue(v)
}

func (l *lowering) returnValue(v *value) {
	exit := &op{kind: returnOp}
	if typ := l.function.signature.result; typ != nil {
		if l.result.value != nil {
			v = l.load(l.result, l.source.Result)
		}
		exit.operands = []*value{l.adapt(v, typ)}
	}
	l.end(exit)
}
