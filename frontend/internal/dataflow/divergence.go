package dataflow

import (
	"fmt"
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
)

// A binding ties the inputs of a kernel to one launch of it.
type binding struct {
	// host is nil if the launch was not seen.
	host     *host
	site     *frontend.Site
	path     *path
	captures *term
	// global and local are the ranges along each axis.
	global, local [axes]*term
	// items is the size of a range of one dimension.
	items *term
	bound map[*term]*term
	// blamed are the objects of the host that the kernel has been reported for.
	blamed []*object
}

// unseenLaunch assumes the least: any size along the fastest axis, and 1 along the others.
func (a *analysis) unseenLaunch(k *kernel) *binding {
	ts := a.terms
	b := &binding{path: &path{}}
	for axis := range axes {
		b.global[axis], b.local[axis] = ts.symbol(), ts.symbol()
		if required := k.WorkGroupSize; axis < len(required) {
			b.local[axis] = ts.constant(int64(required[len(required)-1-axis]))
		}
	}
	return b
}

// bind rewrites a term of a kernel's in the host's terms. It looks behind captured
// pointers only if deep is set, since the device may have changed what is there.
func (b *binding) bind(s *summary, t *term, deep bool) *term {
	if b.host == nil || t == nil || t.a == nil {
		return t
	}
	h := b.host
	if t.kind == contentsTerm && t.b.isConstant() && (deep || t.a == s.this) {
		if t.a == s.this {
			return h.first(b.captures, t.b.n)
		}
		return h.first(h.snapshot(b.bind(s, t.a, true)), t.b.n)
	}
	if done := b.bound[t]; done != nil {
		return done
	}
	next := t.shape
	next.a, next.b, next.c = b.bind(s, t.a, false), b.bind(s, t.b, false), b.bind(s, t.c, false)
	result := t
	switch {
	case next == t.shape:
	case t.kind == binaryTerm:
		result = h.binary(t.operator, next.a, next.b, t.unsigned)
	case t.kind == notTerm:
		result = h.not(next.a)
	case t.kind == choiceTerm:
		result = h.choice(next.a, next.b, next.c)
	default:
		result = h.intern(next)
		result.site, result.permuted = t.site, t.permuted
	}
	b.bound[t] = result
	return result
}

// start is a kernel's offset in the host's terms, with zero for whatever is not a constant
// or a capture. So it is n for p[n + i]. It is exact if nothing was left out.
func (b *binding) start(s *summary, offset *term) (start *term, captured, exact bool) {
	const maxDepth = 6
	h := b.host
	exact = true
	var known func(t *term, depth int) (*term, bool)
	known = func(t *term, depth int) (*term, bool) {
		switch {
		case t.isConstant() || t.kind == contentsTerm && t.a == s.this && t.b.isConstant():
			return b.bind(s, t, false), !t.isConstant()
		case t.kind != binaryTerm || depth == maxDepth || t.operator != frontend.Add && t.operator != frontend.Subtract && t.operator != frontend.Multiply:
			exact = false
			return h.zero, false
		}
		left, leftCaptured := known(t.a, depth+1)
		right, rightCaptured := known(t.b, depth+1)
		if t.operator == frontend.Multiply && (left.is(0) && !leftCaptured || right.is(0) && !rightCaptured) {
			return h.zero, false
		}
		return h.binary(t.operator, left, right, false), leftCaptured || rightCaptured
	}
	start, captured = known(offset, 0)
	return start, captured, exact
}

// conditions lists those of a kernel's path, outermost first. It fails if the
// launch rules the path out.
func (b *binding) conditions(s *summary, p *path) (conditions []path, possible bool) {
	for ; p.parent != nil; p = p.parent {
		condition := b.bind(s, p.condition, false)
		if b.path.decides(condition) == never {
			return nil, false
		}
		conditions = append(conditions, path{condition: condition, branch: p.branch})
	}
	slices.Reverse(conditions)
	return conditions, true
}

func (a *analysis) checkCollectives(k *kernel, b *binding) {
	if !a.device.holdsCallThatMatters(k.body.Body.Root, (*device)(nil)) {
		return
	}
	s := a.summarise(k)
	type question struct {
		path     *path
		subGroup bool
	}
	cleared := map[question]bool{}
	var blamed []*path
	for _, c := range s.collectives {
		// One branch often guards a series of collectives, and the first stands for them.
		if c.reported || slices.ContainsFunc(blamed, func(p *path) bool { return commonAncestor(p, c.path) == p }) {
			blamed = append(blamed, c.path)
			continue
		}
		if cleared[question{c.path, c.subGroup}] {
			continue
		}
		conditions, possible := b.conditions(s, c.path)
		var culprit *path
		if possible {
			culprit = findWitness(conditions, b, c.subGroup, int64(k.SubGroupSize))
		}
		if culprit == nil {
			cleared[question{c.path, c.subGroup}] = true
			continue
		}
		c.reported, blamed = true, append(blamed, c.path)
		a.report(divergence(k, c, culprit))
	}
}

func divergence(k *kernel, c *collective, culprit *path) frontend.Fault {
	group, differs := "work-group", subGroupUniform
	if c.subGroup {
		group, differs = "sub-group", varying
	}
	f := frontend.Fault{
		Kind: frontend.DivergentCollective, Site: c.site, Kernel: k.Entry, Subject: c.name,
		Message: fmt.Sprintf("only some work-items of the %s reach %s", group, quote(c.name)),
		Help:    "let every work-item of the " + group + " make the call, and guard only the work around it",
	}
	ids := newSearch(func(t *term) bool { return t.site != nil && t.uniformity >= differs }, func(t *term) bool { return t.uniformity < differs })
	if id := ids.under(culprit.condition); id != nil {
		f.Notes = append(f.Notes, frontend.Evidence{Site: id.site.Caller, Message: "the result of " + quote(id.site.Function) + " differs between work-items"})
	}
	if culprit.branch != nil {
		f.Notes = append(f.Notes, noteAt(&culprit.branch.Place, "so they part ways at this condition"))
	}
	return f
}
