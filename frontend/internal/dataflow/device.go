package dataflow

import (
	"slices"
	"strings"

	"github.com/syclcheck/syclcheck/frontend"
)

// device is the world of one work-item.
type device struct {
	machine
	*summary
}

// A query is something that a work-item knows of its place. Those up to groupRange
// have one value for each axis, and axis 0 is the one that changes fastest.
type query int64

const (
	localID query = iota * axes
	groupID
	localRange
	groupRange
	subGroupID
	laneID
	subGroupSize
)

func (ts *terms) query(q query) *term {
	t := ts.intern(shape{kind: queryTerm, n: int64(q)})
	if q < groupID || q == laneID {
		t.uniformity = varying
	} else if q == subGroupID {
		t.uniformity = subGroupUniform
	}
	return t
}

// collectives lists the group functions and algorithms, and whether each gives
// every work-item of the group the same result. See term.permuted for the permutes.
var collectives = map[string]bool{
	"group_barrier": true, "barrier": true, "group_broadcast": true, "async_work_group_copy": true, "wait_for": true,
	"any_of_group": true, "all_of_group": true, "none_of_group": true, "reduce_over_group": true,
	"joint_any_of": true, "joint_all_of": true, "joint_none_of": true, "joint_reduce": true,
	"joint_exclusive_scan": true, "joint_inclusive_scan": true, "group_ballot": true,
	"permute_group_by_xor": true, "shuffle_xor": true, "select_from_group": true, "shuffle": true,
	"shift_group_left": false, "shift_group_right": false, "shuffle_down": false, "shuffle_up": false,
	"exclusive_scan_over_group": false, "inclusive_scan_over_group": false,
}

func (*device) matters(f *function) bool {
	_, isCollective := collectives[f.Name]
	return isCollective && f.library == syclLibrary
}

// Other work-items may write to any memory that is not private.
func (*device) tracks(o *object) bool { return o.storage == stackStorage }
func (*device) expire(*term)          {}
func (*device) leaveLoop(*term)       {}

func (d *device) access(pointer, _ *term, writes bool, at *frontend.Node) {
	d.addAccess(pointer, access{writes: writes}, at)
}

func (d *device) addAccess(pointer *term, next access, at *frontend.Node) {
	next.base, next.offset = d.split(pointer)
	next.within = pointer.within
	if d.isCaptured(next.base) && !slices.ContainsFunc(d.accesses, func(a access) bool {
		return a.base == next.base && a.writes == next.writes && a.withHost == next.withHost &&
			(a.offset == next.offset || !a.offset.isConstant() && a.within == nil) && d.path.took(a.path) == always
	}) {
		next.path, next.site = d.path, d.site(at)
		d.accesses = append(d.accesses, next)
	}
}

// isCaptured holds for a pointer among the captures, and for one that is found at a
// fixed place behind such a pointer.
func (d *device) isCaptured(pointer *term) bool {
	return pointer.kind == contentsTerm && pointer.b.isConstant() && (pointer.a == d.this || d.isCaptured(pointer.a))
}

func (d *device) model(c *call) *term {
	if c.library != noLibrary && c.class == "" {
		d.accessOperands(c)
	}
	if c.library != syclLibrary || len(c.args) == 0 {
		return nil
	}
	switch first := d.className(c.nodes[0].Type, syclLibrary); {
	case d.matters(c.function) && (first == "group" || first == "nd_item" || first == "sub_group"):
		return d.collective(c, first == "sub_group")
	case c.Name == "parallel_for_work_item":
		d.invoke(c, len(c.args)-1)
		return d.zero
	case c.Kind == frontend.Constructor && strings.HasPrefix(c.class, "atomic") && len(c.args) == 2 && !d.isAggregate(c.nodes[1].Type):
		d.addAccess(c.args[1], access{writes: true, withHost: d.hasEnumArg(c.Class, "system")}, c.nodes[1])
		d.store(c.args[0], d.size(c.Class), d.opaque(0, c.args[1]))
		return c.args[0]
	case strings.HasPrefix(c.class, "atomic") && (strings.HasPrefix(c.Name, "fetch_") || c.named("exchange", "operator++", "operator+=")):
		return d.source(c, d.opaque(d.symbol().id, d.query(localID), d.query(localID+1), d.query(localID+2)))
	case c.Kind != frontend.Method:
	case first == "span" && c.Name == "data":
		return d.load(c.args[0], pointerSize)
	case first == "span" && c.Name == "operator[]":
		return d.element(d.load(c.args[0], pointerSize), c.args[1], c.node.Type)
	case first == "sub_group":
		return d.subGroupQuery(c)
	case first == "group" || first == "nd_item":
		return d.workGroupQuery(c, first == "group")
	}
	return nil
}

// accessOperands knows what the functions on bytes and the joint algorithms do through pointers.
func (d *device) accessOperands(c *call) {
	var uses string
	switch name := strings.TrimPrefix(c.Name, "__builtin_"); {
	case name == "memcpy" || name == "memmove":
		uses = "wr"
	case name == "memset":
		uses = "w"
	case strings.HasPrefix(name, "joint_") && strings.HasSuffix(name, "_scan"):
		uses = "-r-w"
	case strings.HasPrefix(name, "joint_") && collectives[name]:
		uses = "-r"
	}
	for i, use := range uses {
		if use != '-' && i < len(c.args) && d.kind(c.nodes[i].Type) == frontend.Pointer {
			d.access(d.argument(c, i), nil, use == 'w', c.nodes[i])
		}
	}
}

func (d *device) collective(c *call, subGroup bool) *term {
	d.collectives = append(d.collectives, &collective{name: c.Name, subGroup: subGroup, path: d.path, site: d.site(c.node)})
	result := d.symbol()
	switch {
	case !collectives[c.Name]:
		return d.source(c, d.opaque(0, result, d.query(localID)))
	case subGroup:
		// Sub-groups that pass the same values get the same result.
		for i := 1; i < len(c.args); i++ {
			result = d.opaque(0, result, d.distinct(shape{kind: leaderTerm, a: d.digest(d.argument(c, i))}))
		}
		result = d.source(c, result)
		result.permuted = c.named("permute_group_by_xor", "shuffle_xor") ||
			c.named("select_from_group", "shuffle") && d.component(c, len(c.args)-1, 0).uniformity == varying
	}
	return result
}

// source marks a value with the call that gave it, for the notes of a finding.
func (d *device) source(c *call, value *term) *term {
	if value.uniformity == workGroupUniform {
		return value
	}
	t := d.distinct(shape{kind: sourceTerm, a: value})
	t.site = &frontend.Site{Place: c.node.Place, Function: c.Name, Caller: d.site(c.node)}
	return t
}

// answer gives a query's result in the form that the call asks for: one dimension, all
// of them, or a linear id. Ranges are what a linear id counts in.
func (d *device) answer(c *call, value, ranges func(axis query) *term) *term {
	dimensions := d.dimensions(c.nodes[0].Type)
	inDimension := func(dimension int64) *term { return d.source(c, value(query(dimensions-1-dimension))) }
	switch {
	case d.isIndex(c.node.Type):
		return d.index(dimensions, inDimension)
	case d.isAggregate(c.node.Type):
		return nil
	case len(c.args) == 2:
		result := inDimension(0)
		for dimension := int64(1); dimension < dimensions; dimension++ {
			result = d.choice(d.binary(frontend.Equal, c.args[1], d.constant(dimension), false), inDimension(dimension), result)
		}
		return result
	}
	linear := value(query(dimensions - 1))
	for axis := query(dimensions - 2); axis >= 0; axis-- {
		if ranges == nil {
			linear = d.multiply(linear, value(axis))
		} else {
			linear = d.add(d.multiply(linear, ranges(axis)), value(axis))
		}
	}
	return d.source(c, linear)
}

func (d *device) workGroupQuery(c *call, ofGroup bool) *term {
	along := func(q query) func(query) *term { return func(axis query) *term { return d.query(q + axis) } }
	globalRange := func(axis query) *term { return d.multiply(d.query(groupRange+axis), d.query(localRange+axis)) }
	switch c.Name {
	case "get_local_id", "get_local_linear_id":
		return d.answer(c, along(localID), along(localRange))
	case "get_group", "get_group_id", "get_group_linear_id":
		return d.answer(c, along(groupID), along(groupRange))
	case "get_global_id", "get_global_linear_id":
		return d.answer(c, func(axis query) *term {
			return d.add(d.multiply(d.query(groupID+axis), d.query(localRange+axis)), d.query(localID+axis))
		}, globalRange)
	case "get_local_range", "get_max_local_range", "get_local_linear_range":
		return d.answer(c, along(localRange), nil)
	case "get_group_range", "get_group_linear_range":
		return d.answer(c, along(groupRange), nil)
	case "get_global_range":
		return d.answer(c, globalRange, nil)
	case "get_nd_range":
		var ranges []*term
		for _, value := range []func(query) *term{globalRange, along(localRange)} {
			for axis := query(d.dimensions(c.node.Type)) - 1; axis >= 0; axis-- {
				ranges = append(ranges, value(axis))
			}
		}
		return d.snapshot(d.temporary(indexSize, ranges...))
	case "leader":
		return d.binary(frontend.Equal, d.answer(c, along(localID), along(localRange)), d.zero, false)
	}
	if ofGroup && c.named("get_id", "get_linear_id", "operator[]") {
		return d.answer(c, along(groupID), along(groupRange))
	}
	return nil
}

func (d *device) subGroupQuery(c *call) *term {
	var value *term
	switch size := d.query(subGroupSize); c.Name {
	case "get_local_id", "get_local_linear_id":
		value = d.query(laneID)
	case "get_group_id", "get_group_linear_id":
		value = d.query(subGroupID)
	case "get_local_range", "get_max_local_range", "get_local_linear_range":
		value = size
	case "get_group_range", "get_group_linear_range":
		items := d.multiply(d.query(localRange), d.multiply(d.query(localRange+1), d.query(localRange+2)))
		value = d.binary(frontend.Divide, d.add(items, d.add(size, d.constant(-1))), size, false)
	case "leader":
		value = d.binary(frontend.Equal, d.query(laneID), d.zero, false)
	default:
		return nil
	}
	return d.answer(c, func(query) *term { return value }, nil)
}

// unseen takes a result to depend on the arguments and on nothing else.
func (d *device) unseen(c *call) *term {
	fills := c.Kind == frontend.Constructor || c.Name == "operator="
	var operands []*term
	for i, arg := range c.args {
		if i == 0 && fills {
			continue
		}
		if c.nodes[i].Has(frontend.Object) && !d.isAggregate(c.nodes[i].Type) {
			arg = d.argument(c, i)
		} else if c.nodes[i].Has(frontend.Object) {
			d.access(arg, nil, false, c.nodes[i])
			arg = d.snapshot(arg)
		}
		operands = append(operands, d.digest(arg))
	}
	result := d.opaque(int64(c.id), operands...)
	if updates := strings.HasSuffix(c.Name, "=") && !isComparison(indexOperators[c.Name]); fills || updates && len(c.args) > 0 {
		d.access(c.args[0], nil, true, c.nodes[0])
		d.store(c.args[0], d.size(c.nodes[0].Type), result)
		return c.args[0]
	}
	for i, arg := range c.args {
		if d.kind(c.nodes[i].Type) == frontend.Pointer && !c.nodes[i].Has(frontend.Object) {
			d.forget(d.objectOf(arg))
		}
	}
	return result
}
