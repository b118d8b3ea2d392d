package rule

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/internal/callgraph"
	"github.com/syclcheck/syclcheck/policy/report"
)

var _ = register(&rule{
	name: "undefined-function", group: deviceRules, severity: report.Error,
	check:   checkUndefinedFunctions,
	summary: "Device code calls a function that has no body here and is not SYCL_EXTERNAL.",
	text: `The device compiler must see the body of each function that a kernel calls, unless
the function is declared SYCL_EXTERNAL. Most of the C and C++ run-time libraries
have no device version, so this is also how malloc, I/O and the growing of a
container show up. SYCL_EXTERNAL on a static function is reported too.`,
	wrong: `int lookup(int key);
void run(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = lookup(p[1]); });
}`,
	right: `SYCL_EXTERNAL int lookup(int key);
void run(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] = lookup(p[1]); });
}`,
})

// lacksBody reports whether a function's code must come from another file.
func lacksBody(f *frontend.Function) bool {
	return !f.Defined && !f.Provided && !f.Trivial
}

func checkUndefinedFunctions(p *pass) {
	var faults []fault[offence]
	for _, id := range p.Functions {
		f := p.unit.Function(id)
		if !lacksBody(f) || f.External {
			continue
		}
		o := offence{
			subject: f.QualifiedName(), does: "calls " + describe(f) + ", which is neither defined in this file nor SYCL_EXTERNAL",
			help: "define it in a header, or mark its declaration and its definition SYCL_EXTERNAL",
			more: func() []report.Note { return []report.Note{p.note(f.Place, describe(f)+" is declared here")} },
		}
		if !p.isUser(f.Place) {
			o.help, o.more = describe(f)+" has no device version: use it in host code only", nil
		}
		for _, e := range p.Callers(id) {
			// A body would not cure a call such as printf's, so that is the fault to report.
			o.yieldsTo = nil
			if f.Variadic && isVariadicHazard(p.unit, e) {
				o.yieldsTo = hostOnlyConstruct
			}
			faults = append(faults, fault[offence]{function: e.From, place: *e.Place, detail: o})
		}
	}
	p.reportOffences(faults)
	p.reportHazards(frontend.StaticExternal, func(name string) offence {
		return offence{
			subject: name, does: "marks " + quote(name) + " SYCL_EXTERNAL, though no other file can name it",
			help: "take SYCL_EXTERNAL off, or give the function external linkage",
		}
	})
}

func isVariadicHazard(u *frontend.Unit, call *callgraph.Edge) bool {
	return slices.ContainsFunc(u.Function(call.From).Hazards, func(h frontend.Hazard) bool {
		return h.Kind == frontend.VariadicCall && h.Place.File == call.Place.File && h.Place.Line == call.Place.Line
	})
}
