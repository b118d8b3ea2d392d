package mlir

import (
	"slices"
	"strconv"
)

// block is a basic block of a lowered function.
type block struct {
	name       string
	args       []*value
	ops        []*op
	successors []*block
	reachable  bool
}

// region is a list of blocks. The first is its entry.
type region []*block

// form is an op of one of MLIR's own dialects, which needs no more than its text.
type form struct {
	// format has a verb for each of parts: values, types, blocks, regions or text.
	format string
	parts  []any
	// pure lets the op go if its result is not used.
	pure bool
	// generic replaces the op in the syntax that has no memrefs.
	generic []*op
}

// standard makes an op. result is nil if it has none.
func standard(result *irType, format string, parts ...any) *op {
	o := &op{kind: standardOp, form: &form{format: format, parts: parts}}
	for _, part := range parts {
		switch part := part.(type) {
		case *value:
			o.operands = append(o.operands, part)
		case []*value:
			o.operands = append(o.operands, part...)
		}
	}
	return o.giving(result)
}

func (o *op) giving(result *irType) *op {
	if result != nil {
		o.result = &value{typ: result, def: o}
	}
	return o
}

func (l *lowering) add(o *op) *value {
	o.place = l.place
	current := l.blocks[len(l.blocks)-1]
	current.ops = append(current.ops, o)
	return o.result
}

// effect adds an op that must stay.
func (l *lowering) effect(result *irType, format string, parts ...any) *value {
	return l.add(standard(result, format, parts...))
}

// pure adds an op that only gives a result.
func (l *lowering) pure(result *irType, format string, parts ...any) *value {
	o := standard(result, format, parts...)
	o.form.pure = true
	return l.add(o)
}

// inPrologue builds ops at the start of the function, where they dominate every use.
func (l *lowering) inPrologue(build func() *value) *value {
	outer := l.blocks
	l.blocks = region{l.prologue}
	defer func() { l.blocks = outer }()
	return build()
}

// start makes b the block that ops are added to.
func (l *lowering) start(b *block) { l.blocks = append(l.blocks, b) }

// end adds a terminator. Code after it goes to a block that nothing reaches.
func (l *lowering) end(o *op) {
	l.add(o)
	if o.form != nil {
		current := l.blocks[len(l.blocks)-1]
		for _, part := range o.form.parts {
			if successor, ok := part.(*block); ok {
				current.successors = append(current.successors, successor)
			}
		}
	}
	l.start(&block{})
}

// jump branches to a block, passing v unless it is nil.
func (l *lowering) jump(to *block, v *value) {
	if v == nil {
		l.end(standard(nil, "cf.br %s", to))
	} else {
		l.end(standard(nil, "cf.br %s(%s : %s)", to, v, v.typ))
	}
}

// fallInto ends the current block where the next one starts.
func (l *lowering) fallInto(b *block) {
	l.jump(b, nil)
	l.start(b)
}

func (l *lowering) fork(condition *value, then, otherwise *block) {
	l.end(standard(nil, "cf.cond_br %s, %s, %s", condition, then, otherwise))
}

func yield(v *value) *op {
	if v == nil {
		return standard(nil, "scf.yield")
	}
	return standard(nil, "scf.yield %s : %s", v, v.typ)
}

// nested builds the region of an scf op, and ends it with a terminator for the
// value that build gives. Such a region has one block, so code that needs more
// goes inside an scf.execute_region.
func (l *lowering) nested(build func() *value, terminator func(*value) *op) region {
	outer := l.blocks
	defer func() { l.blocks = outer }()
	l.blocks = region{{}}
	v := build()
	if len(l.blocks) > 1 {
		l.add(yield(v))
		inner := l.blocks.pruned()
		l.blocks = region{{}}
		if v == nil {
			l.effect(nil, "scf.execute_region %s", inner)
		} else {
			v = l.effect(v.typ, "scf.execute_region -> %s %s", v.typ, inner)
		}
	}
	l.add(terminator(v))
	return l.blocks
}

// pruned leaves out the blocks that the entry does not lead to.
func (r region) pruned() region {
	for work := []*block{r[0]}; len(work) > 0; work = work[1:] {
		if b := work[0]; !b.reachable {
			b.reachable = true
			work = append(work, b.successors...)
		}
	}
	return slices.DeleteFunc(r, func(b *block) bool { return !b.reachable })
}

// walk visits each block and each op in the order printed. Either function may be nil.
func (r region) walk(visitBlock func(*block), visitOp func(*op)) {
	for _, b := range r {
		if visitBlock != nil {
			visitBlock(b)
		}
		for _, o := range b.ops {
			if visitOp != nil {
				visitOp(o)
			}
			if o.form == nil {
				continue
			}
			for _, part := range o.form.parts {
				if inner, ok := part.(region); ok {
					inner.walk(visitBlock, visitOp)
				}
			}
		}
	}
}

func (o *op) removable() bool {
	return o.kind == spaceCastOp || o.kind == baseCastOp || o.form != nil && o.form.pure
}

// finish drops the pure ops that nothing needs, and names what is left.
func (r region) finish() {
	var needed []*value
	r.walk(nil, func(o *op) {
		if !o.removable() {
			needed = append(needed, o.operands...)
		}
	})
	for ; len(needed) > 0; needed = needed[1:] {
		if v := needed[0]; !v.used && v.def != nil {
			v.used = true
			needed = append(needed, v.def.operands...)
		}
	}
	values, blocks := 0, 0
	number := func(v *value) {
		if v != nil && v.name == "" {
			v.name = "%" + strconv.Itoa(values)
			values++
		}
	}
	r.walk(func(b *block) {
		b.ops = slices.DeleteFunc(b.ops, func(o *op) bool { return o.removable() && !o.result.used })
		if b.reachable {
			b.name = "^bb" + strconv.Itoa(blocks)
			blocks++
		}
		for _, arg := range b.args {
			number(arg)
		}
	}, func(o *op) { number(o.result) })
}
