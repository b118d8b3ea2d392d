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
	// tested has a bit for each of the conditions, which spares most searches of them.
	tested [4]uint64
}

// bit gives the place in a path's tested of a condition and of its opposite.
func (t *term) bit() (word int64, mask uint64) {
	if t.kind == notTerm {
		t = t.a
	}
	return t.id >> 6 & 3, 1 << (t.id & 63)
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
	next := &path{parent: p, condition: condition, depth: p.depth + 1, branch: branch, tested: p.tested}
	word, mask := condition.bit()
	next.tested[word] |= mask
	return next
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
	for word, mask := condition.bit(); p.tested[word]&mask != 0; p = p.parent {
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
