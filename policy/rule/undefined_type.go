package rule

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

var undefinedType = &rule{
	name:    "undefined-sycl-type",
	summary: "Device code uses a class of the sycl namespace that the dialect does not define.",
	text: `A class declared directly in the sycl namespace must be one of the dialect's types.
Classes in nested namespaces and in other classes are always allowed, and inline
namespaces do not count as nesting. A type is used when device code names it,
points to it, holds it in a field or base, or calls library code that does. It is
reported once for each of the user's functions.

To accept a type, list it under allow in syclcheck.toml, or add it to the dialect
with [[dialect.types]]. --allow-undefined-sycl-types accepts them all.`,
	wrong: `void run(sycl::queue &q, float *p) {
  q.single_task([=] { sycl::marray<float, 2> m{p[0], p[1]}; p[0] = m[1]; });
}`,
	right: `void run(sycl::queue &q, float *p) {
  q.single_task([=] { sycl::vec<float, 2> v{p[0], p[1]}; p[0] = v[1]; });
}`,
}

// A typeUse is a use of a type that is, or leads to, an undefined one.
type typeUse struct {
	use *frontend.Use
	way *typeWay
}

func checkUndefinedTypes(v *view) {
	types := newTypeGraph(v)
	undefined := sortTypes(v.check, types.reached)
	for _, name := range slices.Sorted(maps.Keys(undefined)) {
		var faults []fault[typeUse]
		for _, way := range types.waysTo(undefined[name]) {
			for _, m := range types.mentions[way.from] {
				faults = append(faults, fault[typeUse]{function: m.function, place: m.use.Place, detail: typeUse{m.use, way}})
			}
		}
		for _, c := range oneForEachFunction(v, blame(v, faults)) {
			reportUndefinedType(v, name, c)
		}
	}
}

// sortTypes lists the records under sycl, and returns the undefined ones by name.
func sortTypes(c *check, reached []frontend.TypeID) map[string][]frontend.TypeID {
	type sorted struct {
		id        frontend.TypeID
		name, why string
		class     dialect.Class
	}
	var all []sorted
	for _, id := range reached {
		if class, why := c.policy.Dialect().Sort(c.unit, id); class != dialect.Outside {
			all = append(all, sorted{id, c.unit.Type(id).Record.QualifiedName(), why, class})
		}
	}
	slices.SortStableFunc(all, func(a, b sorted) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.class.String(), b.class.String()),
			cmp.Compare(c.unit.Type(a.id).Spelling, c.unit.Type(b.id).Spelling))
	})
	undefined := map[string][]frontend.TypeID{}
	for _, t := range all {
		if c.SortType != nil {
			c.SortType(c.unit.Type(t.id), t.class, t.why)
		}
		if t.class == dialect.Undefined {
			undefined[t.name] = append(undefined[t.name], t.id)
		}
		c.outcome.Types = append(c.outcome.Types, report.Type{Name: t.name, Class: t.class.String()})
	}
	c.outcome.Types = slices.Compact(c.outcome.Types)
	return undefined
}

// oneForEachFunction keeps a direct use, and then the earliest. A template's
// instantiations count as one function, since they share its place.
func oneForEachFunction(v *view, charges []charge[typeUse]) []charge[typeUse] {
	indirect := func(c charge[typeUse]) bool { return c.first != nil || c.fault.detail.way.members > 0 }
	slices.SortStableFunc(charges, func(a, b charge[typeUse]) int {
		return cmp.Or(compareBools(indirect(a), indirect(b)), comparePlaces(a.place, b.place),
			cmp.Compare(a.first.length(), b.first.length()), cmp.Compare(a.fault.detail.way.members, b.fault.detail.way.members))
	})
	// A macro may write several functions at one place.
	type source struct {
		place frontend.Place
		name  string
	}
	seen := map[source]bool{}
	covered := coveredKernels(v, charges)
	return slices.DeleteFunc(charges, func(c charge[typeUse]) bool {
		f := v.unit.Function(c.owner)
		key := source{place: f.Place}
		if f.Kind == frontend.KernelEntry {
			if covered[c.owner] {
				return true
			}
		} else {
			key.name = f.Name
		}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// coveredKernels marks the kernels whose own body is charged: the wrapper that
// the compiler writes is not another function of the user's.
func coveredKernels(v *view, charges []charge[typeUse]) map[frontend.FunctionID]bool {
	covered := map[frontend.FunctionID]bool{}
	var queue []frontend.FunctionID
	for _, c := range charges {
		if v.unit.Function(c.owner).Kind != frontend.KernelEntry && !covered[c.owner] {
			covered[c.owner] = true
			queue = append(queue, c.owner)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, e := range v.callers(queue[0]) {
			if f := v.unit.Function(e.from); !covered[e.from] && (f.Kind == frontend.KernelEntry || !isUsers(f)) {
				covered[e.from] = true
				queue = append(queue, e.from)
			}
		}
	}
	return covered
}

func reportUndefinedType(v *view, name string, c charge[typeUse]) {
	waiver, allowed := v.scope(c.place.File).Allows(name)
	for _, entry := range waiver.Entries {
		if !slices.Contains(v.outcome.Waived, entry) {
			v.outcome.Waived = append(v.outcome.Waived, entry)
		}
	}
	if allowed {
		return
	}
	v.report(undefinedType, c.place, v.unit.Function(c.owner).QualifiedName(), name, func(f *report.Finding) {
		use, way := c.fault.detail.use, c.fault.detail.way
		f.Message = "found type in the sycl namespace, but not in the SYCL dialect: '" + name + "'"
		f.Notes = append(v.chain(c.owner), v.hopNotes(c.first)...)
		if c.first != nil {
			f.Notes = append(f.Notes, v.note(use.Place, "uses "+v.typeName(use.Type)))
		}
		f.Notes = append(f.Notes, v.memberNotes(way)...)
		if r := v.unit.Type(way.to).Record; r.Place.User {
			f.Notes = append(f.Notes, v.note(r.Place, quote(name)+" is declared here"))
			f.Help = []string{"move it out of the sycl namespace, or into a nested one such as sycl::detail"}
		}
		f.Help = append(f.Help,
			fmt.Sprintf("to accept it, add %q to allow in syclcheck.toml, or define it under [[dialect.types]]", name),
			"to accept every undefined type, pass --allow-undefined-sycl-types")
	})
}
