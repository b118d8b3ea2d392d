package rule

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/callgraph"
	"github.com/syclcheck/syclcheck/policy/report"
)

// UndefinedType names the rule on the types that the dialect lacks.
const UndefinedType = "undefined-sycl-type"

var _ = register(&rule{
	name: UndefinedType, group: dialectRules, severity: report.Error, needs: needsDialect,
	check: checkUndefinedTypes, follows: callgraph.Live | callgraph.Folded | callgraph.Address,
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
})

// A typeUse is a use of a type that is, or leads to, an undefined one.
type typeUse struct {
	use  *frontend.Use
	path *typePath
}

func checkUndefinedTypes(p *pass) {
	types := newTypeGraph(p.check, p.Functions)
	undefined := sortTypes(p.view, types.reached)
	for _, name := range slices.Sorted(maps.Keys(undefined)) {
		var faults []fault[typeUse]
		for _, path := range types.pathsTo(undefined[name]) {
			for _, m := range types.mentions[path.from] {
				faults = append(faults, fault[typeUse]{function: m.function, place: m.use.Place, detail: typeUse{m.use, path}})
			}
		}
		noteRoots(p.view, name, faults)
		for _, c := range oneForEachFunction(p.view, blame(p.view, faults)) {
			reportUndefinedType(p, name, c)
		}
	}
}

// noteRoots adds a type to the list of each kernel and SYCL_EXTERNAL function that
// leads to one of its uses.
func noteRoots(v *view, name string, uses []fault[typeUse]) {
	var queue []frontend.FunctionID
	seen := map[frontend.FunctionID]bool{}
	add := func(id frontend.FunctionID) {
		if !seen[id] {
			seen[id], queue = true, append(queue, id)
		}
	}
	for _, use := range uses {
		add(use.function)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		id := queue[0]
		if v.byEntry[id] != nil || v.unit.Function(id).External {
			v.undefinedTypes[id] = append(v.undefinedTypes[id], name)
		}
		for _, e := range v.Callers(id) {
			add(e.From)
		}
	}
}

// sortTypes lists the records under sycl, and returns the undefined ones by name.
func sortTypes(v *view, reached []frontend.TypeID) map[string][]frontend.TypeID {
	type sorted struct {
		id        frontend.TypeID
		name, why string
		class     dialect.Class
	}
	var all []sorted
	for _, id := range reached {
		if class, why := v.policy.Dialect().Sort(v.unit, id); class != dialect.Outside {
			all = append(all, sorted{id, v.unit.Type(id).Record.QualifiedName(), why, class})
		}
	}
	slices.SortStableFunc(all, func(a, b sorted) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.class.String(), b.class.String()),
			cmp.Compare(v.unit.Type(a.id).Spelling, v.unit.Type(b.id).Spelling))
	})
	undefined, traced := map[string][]frontend.TypeID{}, tracedTypes(v)
	for _, t := range all {
		if v.SortType != nil && traced(t.id) {
			v.SortType(v.unit.Type(t.id), t.class, t.why)
		}
		if t.class == dialect.Undefined {
			undefined[t.name] = append(undefined[t.name], t.id)
		}
		v.outcome.Types = append(v.outcome.Types, report.Type{Name: t.name, Class: t.class.String()})
	}
	v.outcome.Types = slices.Compact(v.outcome.Types)
	return undefined
}

// tracedTypes tells whether the trace is to show a type.
func tracedTypes(v *view) func(frontend.TypeID) bool {
	if v.traced == nil {
		return func(frontend.TypeID) bool { return true }
	}
	functions := slices.DeleteFunc(slices.Clone(v.traced.Functions), func(id frontend.FunctionID) bool { return !v.Has(id) })
	seen := newTypeGraph(v.check, functions).seen
	return func(id frontend.TypeID) bool { return seen[id] }
}

// oneForEachFunction keeps a direct use, and then the earliest. A template's
// instantiations count as one function, since they share its place.
func oneForEachFunction(v *view, charges []charge[typeUse]) []charge[typeUse] {
	indirect := func(c charge[typeUse]) bool { return c.first != nil || c.fault.detail.path.members > 0 }
	// Without the libraries key, a wrapper's body has the finding and its kernel has
	// none. So the charge that comes from the body has the origin that a baseline knows.
	fromWrapper := func(c charge[typeUse]) bool {
		k := v.byEntry[c.owner]
		return k != nil && c.origin != nil && c.origin.Function != withoutPlaces(k.Name)
	}
	slices.SortStableFunc(charges, func(a, b charge[typeUse]) int {
		return cmp.Or(compareBools(fromWrapper(b), fromWrapper(a)), compareBools(indirect(a), indirect(b)), comparePlaces(a.place, b.place),
			cmp.Compare(a.first.length(), b.first.length()), cmp.Compare(a.fault.detail.path.members, b.fault.detail.path.members))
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
			if c.launch != nil {
				key.place = c.place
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
		for _, e := range v.Callers(queue[0]) {
			if f := v.unit.Function(e.From); !covered[e.From] && (f.Kind == frontend.KernelEntry || !v.isUsers(f)) {
				covered[e.From] = true
				queue = append(queue, e.From)
			}
		}
	}
	return covered
}

func reportUndefinedType(p *pass, name string, c charge[typeUse]) {
	waiver, _ := p.scope(c.place.File).Allows(name)
	for _, entry := range waiver.Entries {
		if !slices.Contains(p.outcome.Waived, entry) {
			p.outcome.Waived = append(p.outcome.Waived, entry)
		}
	}
	at := c.spot(p.view, name)
	at.waiver = waiver.Reason
	p.report(at, func(f *report.Finding) {
		use, path := c.fault.detail.use, c.fault.detail.path
		f.Message = "found type in the sycl namespace, but not in the SYCL dialect: '" + name + "'"
		f.Notes = append(c.chain(p.view), p.hopNotes(c.first)...)
		if c.first != nil || c.launch != nil {
			f.Notes = append(f.Notes, p.note(c.faultPlace(p.view), "uses "+p.typeName(use.Type)))
		}
		f.Notes = append(f.Notes, p.memberNotes(path)...)
		if r := p.unit.Type(path.to).Record; p.isUser(r.Place) {
			f.Notes = append(f.Notes, p.note(r.Place, quote(name)+" is declared here"))
			f.Help = []string{"move it out of the sycl namespace, or into a nested one such as sycl::detail"}
		}
		f.Help = append(f.Help,
			fmt.Sprintf("to accept it, add %q to allow in syclcheck.toml, or define it under [[dialect.types]]", name),
			"to accept every undefined type, pass --allow-undefined-sycl-types")
	})
}
