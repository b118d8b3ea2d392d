package dataflow

import (
	"cmp"
	"slices"
)

// A condition that is not uniform by its form may still be so by its numbers, as
// "id < n" is if the range is n, or "id / 32 == 0" in a sub-group. So the inputs are
// given sample values, in search of a group whose work-items disagree.
const (
	// In each pass, every input takes every sample once. Their number is prime for that.
	trialsPerPass = int64(len(inputSamples))
	trials        = 3 * trialsPerPass
	// usualSubGroupSize is one that Intel's and NVIDIA's GPUs all have.
	usualSubGroupSize = 32
	usualGroupSize    = 64
	usualRows         = 4
	maxGroupSize      = 1024
	// maxEvaluations bounds one search.
	maxEvaluations = 300_000
)

var (
	inputSamples = [...]int64{0, 1, 2, 3, 4, 7, 8, 17, 32, 33, 64, 64, 100, 128, 256, 256, 1000, 1024, 4097}
	dataSamples  = []int64{0, 0, 1, 1, 2, 3, 5, 40, 301}
)

// A sample is one choice of the inputs, seen from one work-item.
type sample struct {
	trial int64
	// inputs holds the terms that are given a value, whatever their form.
	inputs  map[*term]int64
	queries [subGroupSize + 1]int64
	values  map[*term]evaluated
	// item is the work-item's linear id, and group counts the moves to another group.
	item, group int64
	evaluations int
}

type evaluated struct {
	value       int64
	item, group int64
}

func mix(a, b int64) int64 {
	x := (uint64(a)*0x9E3779B97F4A7C15 ^ uint64(b)) * 0xBF58476D1CE4E5B9
	return int64((x ^ x>>29) * 0x94D049BB133111EB >> 33)
}

func pick(samples []int64, hash int64) int64 { return samples[hash%int64(len(samples))] }

func (s *sample) value(t *term) int64 {
	switch t.kind {
	case constantTerm:
		return t.n
	case queryTerm:
		return s.queries[t.n]
	case roundTerm:
		return s.trial
	}
	if e, ok := s.values[t]; ok && e.group == s.group && (e.item == s.item || t.uniformity == workGroupUniform) {
		return e.value
	}
	s.evaluations++
	value, given := s.inputs[t]
	switch item, lane := s.item, s.queries[laneID]; {
	case given:
	case t.uniformity == subGroupUniform && lane != 0:
		s.moveTo(item - lane)
		value = s.value(t)
		s.moveTo(item)
	default:
		value = s.compute(t)
	}
	s.values[t] = evaluated{value, s.item, s.group}
	return value
}

func (s *sample) compute(t *term) int64 {
	switch t.kind {
	case sourceTerm, leaderTerm:
		return s.value(t.a)
	case notTerm:
		return truth(s.value(t.a) == 0)
	case choiceTerm:
		if s.value(t.a) != 0 {
			return s.value(t.b)
		}
		return s.value(t.c)
	case binaryTerm:
		value, _ := compute(t.operator, s.value(t.a), s.value(t.b), t.unsigned)
		return value
	case offsetTerm:
		return s.value(t.a) + s.value(t.b)
	case opaqueTerm, contentsTerm:
		if t.uniformity != workGroupUniform {
			return pick(dataSamples, mix(mix(s.trial+t.id<<8, s.value(t.a)), s.value(t.b)))
		}
	}
	hash := mix(s.trial/trialsPerPass, t.id)
	stride := 1 + hash/trialsPerPass%(trialsPerPass-1)
	return pick(inputSamples[:], hash+s.trial*stride)
}

// isInput holds for a term that the samples take as it is.
func (t *term) isInput() bool {
	return t.kind == symbolTerm || t.uniformity == workGroupUniform && (t.kind == opaqueTerm || t.kind == contentsTerm)
}

// chooseRanges fails if the launch would be refused, or would be an odd one.
func (s *sample) chooseRanges(b *binding) bool {
	clear(s.inputs)
	for axis, local := range b.local {
		if local.isInput() {
			s.inputs[local] = 1
			if axis == 0 {
				s.inputs[local] = usualGroupSize
			} else if b.host != nil && s.trial/trialsPerPass == 1 {
				s.inputs[local] = usualRows
			}
		}
	}
	items := int64(1)
	for axis := range query(axes) {
		s.group++
		local, global := s.value(b.local[axis]), s.value(b.global[axis])
		if local < 1 || local > maxGroupSize || axis == 0 && !b.local[0].isConstant() && local%s.queries[subGroupSize] != 0 {
			return false
		}
		if _, given := s.inputs[b.global[axis]]; !given && b.global[axis].isInput() {
			global = (global/local + 1) * local
			s.inputs[b.global[axis]] = global
		}
		if global < 1 || global%local != 0 {
			return false
		}
		s.queries[localRange+axis], s.queries[groupRange+axis] = local, global/local
		items *= local
	}
	return items <= maxGroupSize
}

func (s *sample) moveTo(linear int64) {
	s.item = linear
	s.queries[subGroupID], s.queries[laneID] = linear/s.queries[subGroupSize], linear%s.queries[subGroupSize]
	for axis := range query(axes) {
		s.queries[localID+axis] = linear % s.queries[localRange+axis]
		linear /= s.queries[localRange+axis]
	}
}

// firstFalse moves to a work-item, and finds the first condition that it fails, or -1.
func (s *sample) firstFalse(conditions []path, linear int64) int {
	s.moveTo(linear)
	return slices.IndexFunc(conditions, func(c path) bool { return s.value(c.condition) == 0 })
}

// disagreement tries a few lanes of each sub-group of the present work-group.
func (s *sample) disagreement(conditions []path, subGroup bool) *path {
	size, items := s.queries[subGroupSize], s.queries[localRange]*s.queries[localRange+1]*s.queries[localRange+2]
	reached, failed := false, -1
	for first := int64(0); first < items; first += size {
		if subGroup {
			reached, failed = false, -1
		}
		for _, lane := range [...]int64{0, 1, size - 1} {
			i := s.firstFalse(conditions, min(first+lane, items-1))
			if i >= 0 && conditions[i].condition.uniformity == workGroupUniform {
				return nil
			}
			if reached, failed = reached || i < 0, max(failed, i); reached && failed >= 0 {
				return &conditions[failed]
			}
		}
	}
	return nil
}

// findWitness gives the condition that parts the work-items of some group, or nil.
func findWitness(conditions []path, b *binding, subGroup bool, requiredSize int64) *path {
	differs := subGroupUniform
	if subGroup {
		differs = varying
	}
	if !slices.ContainsFunc(conditions, func(c path) bool { return c.condition.uniformity >= differs }) {
		return nil
	}
	conditions = relevant(conditions, b)
	s := &sample{inputs: map[*term]int64{}, values: map[*term]evaluated{}}
	s.queries[subGroupSize] = cmp.Or(requiredSize, usualSubGroupSize)
	for ; s.trial < trials && s.evaluations < maxEvaluations; s.trial++ {
		if !s.chooseRanges(b) {
			continue
		}
		for _, last := range [...]int64{0, 1} {
			s.group++
			for axis := range query(axes) {
				s.queries[groupID+axis] = last * (s.queries[groupRange+axis] - 1)
			}
			if culprit := s.disagreement(conditions, subGroup); culprit != nil {
				return culprit
			}
		}
	}
	return nil
}

// relevant adds the host's conditions, such as an assertion that n is a multiple of
// 64. Of those that are uniform it keeps only what bears on the others or on the
// ranges, since no sample would meet them all.
func relevant(conditions []path, b *binding) []path {
	isLeaf := func(t *term) bool { return t.isInput() || t.kind == queryTerm || t.kind == roundTerm }
	used := map[*term]bool{}
	collect := newSearch(func(t *term) bool {
		if isLeaf(t) {
			used[t] = true
		}
		return false
	}, isLeaf)
	for axis := range axes {
		collect.under(b.global[axis])
		collect.under(b.local[axis])
	}
	var all []path
	for p := b.path; p.parent != nil; p = p.parent {
		all = append(all, *p)
	}
	for _, c := range conditions {
		if all = append(all, c); c.condition.uniformity != workGroupUniform {
			collect.under(c.condition)
		}
	}
	bearing := newSearch(func(t *term) bool { return isLeaf(t) && used[t] }, isLeaf)
	return slices.DeleteFunc(all, func(c path) bool {
		return c.condition.uniformity == workGroupUniform && bearing.under(c.condition) == nil
	})
}

// alike reports whether two numbers of the host's are equal in every sample.
func alike(a, b *term) bool {
	s := &sample{values: map[*term]evaluated{}}
	telling := false
	for ; s.trial < trialsPerPass; s.trial++ {
		if s.group++; s.value(a) != s.value(b) {
			return false
		}
		telling = telling || s.value(a) > 1
	}
	return telling || a == b
}
