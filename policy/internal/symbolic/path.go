package symbolic

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/symbolic/term"
)

// Path is the conditions that lead to a statement, innermost first. The root has none.
type Path struct {
	Parent    *Path
	Condition *Term
	// Branch is where the condition is tested, and Node the statement or operator that tests it.
	// The Node is nil for what is only assumed.
	Branch Point
	Node   *frontend.Node
	depth  int
	// subjects has the bit of each fact that states can find in the Condition.
	subjects uint64
	// all caches the result of Conjunction.
	all *Term
}

// and narrows a path, which is nil if it cannot be taken.
func (p *Path) and(condition *Term, at Point, n *frontend.Node) *Path {
	switch {
	case p == nil || condition.Is(0):
		return nil
	case condition.Is(1):
		return p
	}
	return p.Step(condition, at, n)
}

// Step adds a condition, whatever it is.
func (p *Path) Step(condition *Term, at Point, n *frontend.Node) *Path {
	return &Path{Parent: p, Condition: condition, Branch: at, Node: n, depth: p.depth + 1, subjects: subjectsOf(condition, factDepth)}
}

// factDepth is how far conjunctions are taken apart.
const factDepth = 4

// subjectOf is one bit, which a condition shares with its negation.
func subjectOf(condition *Term) uint64 {
	for condition.Op == term.IsZero {
		condition = condition.Args[0]
	}
	return 1 << (term.Mix(0, int64(condition.ID)) >> 58)
}

func subjectsOf(fact *Term, depth int) uint64 {
	if fact.Op == term.And && depth > 0 {
		return subjectOf(fact) | subjectsOf(fact.Args[0], depth-1) | subjectsOf(fact.Args[1], depth-1)
	}
	return subjectOf(fact)
}

// Conjunction is the condition on which a path is taken.
func (p *Path) Conjunction(b *term.Builder) *Term {
	if p.Parent == nil {
		return b.One
	} else if p.all == nil {
		p.all = b.And(p.Parent.Conjunction(b), p.Condition)
	}
	return p.all
}

// Conditions lists those of a path, innermost first.
func (p *Path) Conditions() (conditions []*Term) {
	for ; p.Parent != nil; p = p.Parent {
		conditions = append(conditions, p.Condition)
	}
	return conditions
}

// since is the condition on which an ancestor leads to a path.
func (p *Path) since(b *term.Builder, ancestor *Path) *Term {
	all := b.One
	for ; p.depth > ancestor.depth; p = p.Parent {
		all = b.And(all, p.Condition)
	}
	return all
}

func commonAncestor(p, q *Path) *Path {
	for p != q {
		if p.depth < q.depth {
			p, q = q, p
		}
		p = p.Parent
	}
	return p
}

// Implies reports whether a path is sure to have taken another, by the form of its conditions.
func (p *Path) Implies(other *Path) bool {
	for ancestor := commonAncestor(p, other); other != ancestor; other = other.Parent {
		if holds, known := p.Decides(other.Condition); !known || !holds {
			return false
		}
	}
	return true
}

// Excludes reports whether two paths cannot both be taken, by the form of their conditions.
func (p *Path) Excludes(other *Path) bool {
	ancestor := commonAncestor(p, other)
	if left, right := p.after(ancestor), other.after(ancestor); left == nil || right == nil {
		return false
	} else if term.Opposes(left.Condition, right.Condition) || left.Node == right.Node && left.Node != nil && left.Node.Kind == frontend.SwitchNode &&
		left.Condition != right.Condition && left.Condition.Op == term.IsZero && right.Condition.Op == term.IsZero &&
		left.Condition.Args[0].Op != term.And && right.Condition.Args[0].Op != term.And {
		return true
	}
	refutes := func(facts, claims *Path) bool {
		for ; claims != ancestor; claims = claims.Parent {
			if holds, known := facts.Decides(claims.Condition); known && !holds {
				return true
			}
		}
		return false
	}
	return refutes(p, other) || refutes(other, p)
}

// after is the step of a path that follows an ancestor, or nil if that is the path itself.
func (p *Path) after(ancestor *Path) *Path {
	if p == ancestor {
		return nil
	}
	for p.Parent != ancestor {
		p = p.Parent
	}
	return p
}

// Decides looks for a condition, or for its parts, among the nearest of a path's.
func (p *Path) Decides(condition *Term) (holds, known bool) {
	return p.decides(condition, factDepth)
}

func (p *Path) decides(condition *Term, depth int) (holds, known bool) {
	const nearest = 48
	if condition.IsConstant() {
		return !condition.Is(0), true
	}
	for q, subject := p, subjectOf(condition); q.Parent != nil && p.depth-q.depth < nearest; q = q.Parent {
		if q.subjects&subject == 0 {
			continue
		}
		if holds, known = states(q.Condition, condition, depth); known {
			return holds, true
		}
	}
	switch {
	case depth == 0:
	case condition.Op == term.IsZero && condition.Args[0].Op == term.And:
		holds, known = p.decides(condition.Args[0], depth)
		return !holds, known
	case condition.Op == term.And:
		left, leftKnown := p.decides(condition.Args[0], depth-1)
		right, rightKnown := p.decides(condition.Args[1], depth-1)
		return left && right, leftKnown && (!left || rightKnown) || rightKnown && !right
	}
	return false, false
}

// states looks for a condition in a fact.
func states(fact, condition *Term, depth int) (holds, known bool) {
	switch {
	case fact == condition || term.Opposes(fact, condition):
		return fact == condition, true
	case fact.Op == term.And && depth > 0:
		if holds, known = states(fact.Args[0], condition, depth-1); !known {
			return states(fact.Args[1], condition, depth-1)
		}
	}
	return holds, known
}

// Resolve simplifies a value by the choices and the equalities that a path has settled.
func (p *Path) Resolve(b *term.Builder, value *Term) *Term {
	value = p.chosen(value)
	for q := p; q.Parent != nil && !value.IsConstant(); q = q.Parent {
		if q.Condition.Op != term.IsZero || q.Condition.Args[0].Op == term.And {
			continue
		}
		if rest := b.Subtract(value, q.Condition.Args[0]); rest.IsConstant() {
			return rest
		}
	}
	return value
}

func (p *Path) chosen(value *Term) *Term {
	for value.Op == term.Choice {
		holds, known := p.Decides(value.Args[0])
		if !known {
			break
		}
		value = value.Args[2-term.Truth(holds)]
	}
	return value
}
