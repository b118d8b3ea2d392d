package dataflow

import "github.com/syclcheck/syclcheck/frontend"

// A path is the conditions under which some code runs: its own, and those of its
// parent. Nil is the path of code that never runs.
type path struct {
	parent    *path
	condition *term
	depth     int
	// branch is the statement or expression that tests the condition.
	branch *frontend.Node
}

// assume adds a condition to a path.
func (p *path) assume(condition *term, branch *frontend.Node) *path {
	if p == nil {
		return nil
	}
	switch p.decides(condition) {
	case always:
		return p
	case never:
		return nil
	}
	return &path{parent: p, condition: condition, depth: p.depth + 1, branch: branch}
}

type certainty uint8

const (
	maybe certainty = iota
	always
	never
)

// decides says whether a condition holds on the path.
func (p *path) decides(condition *term) certainty {
	if condition.is(0) {
		return never
	} else if condition.isConstant() {
		return always
	}
	for ; p.parent != nil; p = p.parent {
		if p.condition == condition {
			return always
		} else if opposite(p.condition, condition) {
			return never
		}
	}
	return maybe
}

func commonAncestor(a, b *path) *path {
	for a != b {
		if a.depth < b.depth {
			a, b = b, a
		}
		a = a.parent
	}
	return a
}

// took says whether an execution that is on this path also took the other.
func (p *path) took(other *path) certainty {
	result := always
	for shared := commonAncestor(p, other); other != shared; other = other.parent {
		switch p.decides(other.condition) {
		case never:
			return never
		case maybe:
			result = maybe
		}
	}
	return result
}

// taken is the condition for an execution that is on one path to take another too.
func (ts *terms) taken(other, on *path) *term {
	all := ts.one
	for shared := commonAncestor(on, other); other != shared; other = other.parent {
		if on.decides(other.condition) != always {
			all = ts.and(all, other.condition)
		}
	}
	return all
}

// either is the path on which two others meet.
func (ts *terms) either(a, b *path) *path {
	if a == nil {
		return b
	} else if b == nil {
		return a
	}
	shared := commonAncestor(a, b)
	first, second := ts.taken(a, shared), ts.taken(b, shared)
	if opposite(first, second) || a == shared || b == shared {
		return shared
	}
	return shared.assume(ts.or(first, second), b.branch)
}
