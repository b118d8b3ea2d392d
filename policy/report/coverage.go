package report

import (
	"maps"
	"math/bits"
	"slices"
)

// maxExactTypes is the most types whose best order is searched for. The search
// visits every subset of them.
const maxExactTypes = 16

// A coverageStep adds one type to the dialect.
type coverageStep struct {
	Type string
	// Users counts the kernels that use the type, and Covered those that use no
	// undefined type once it and the types before it are added.
	Users, Covered int
}

// coverageSteps counts the kernels that the dialect covers today, and orders the
// types that it lacks so that the most kernels are covered soonest: the sum of
// Covered is the greatest. Of more than maxExactTypes, the first are chosen greedily.
func coverageSteps(r *Report) (today int, steps []coverageStep) {
	var blocked [][]string
	users := map[string]int{}
	for _, u := range r.Units {
		for _, k := range u.Kernels {
			types := slices.Compact(slices.Sorted(slices.Values(k.UndefinedTypes)))
			for _, name := range types {
				users[name]++
			}
			if len(types) == 0 {
				today++
			} else {
				blocked = append(blocked, types)
			}
		}
	}
	left, covered := slices.Sorted(maps.Keys(users)), today
	add := func(name string) {
		isAdded := func(other string) bool { return other == name }
		for i, types := range blocked {
			if blocked[i] = slices.DeleteFunc(types, isAdded); len(types) == 1 && len(blocked[i]) == 0 {
				covered++
			}
		}
		left, steps = slices.DeleteFunc(left, isAdded), append(steps, coverageStep{name, users[name], covered})
	}
	for len(left) > maxExactTypes {
		add(mostWanted(left, blocked))
	}
	for _, name := range bestOrder(left, blocked) {
		add(name)
	}
	return today, steps
}

// mostWanted shares each kernel among the types that it still lacks, and returns
// the type with the greatest share.
func mostWanted(types []string, blocked [][]string) string {
	shares := map[string]float64{}
	for _, lacking := range blocked {
		for _, name := range lacking {
			shares[name] += 1 / float64(len(lacking))
		}
	}
	best := types[0]
	for _, name := range types {
		if shares[name] > shares[best] {
			best = name
		}
	}
	return best
}

// bestOrder works on sets of the sorted types, as bit masks.
func bestOrder(types []string, blocked [][]string) []string {
	// covered counts, for each set, the kernels that lack nothing outside it.
	covered := make([]int, 1<<len(types))
	for _, lacking := range blocked {
		set := 0
		for _, name := range lacking {
			i, _ := slices.BinarySearch(types, name)
			set |= 1 << i
		}
		covered[set]++
	}
	for i := range types {
		for set := range covered {
			if set&(1<<i) != 0 {
				covered[set] += covered[set&^(1<<i)]
			}
		}
	}
	// total is the greatest sum that an order of a set gives, and last ends that order.
	total, last := make([]int, len(covered)), make([]int, len(covered))
	for set := 1; set < len(covered); set++ {
		for i := range types {
			if sum := total[set&^(1<<i)] + covered[set]; set&(1<<i) != 0 && sum >= total[set] {
				total[set], last[set] = sum, i
			}
		}
	}
	order := make([]string, len(types))
	for set := len(covered) - 1; set > 0; set &^= 1 << last[set] {
		order[bits.OnesCount(uint(set))-1] = types[last[set]]
	}
	return order
}
