package rule

import (
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

var _ = register(&rule{
	name: "mutable-global", group: deviceRules, severity: report.Error,
	check:   checkMutableGlobals,
	summary: "Device code uses a global or static variable that is not a constant.",
	text: `A global, static or thread-local variable lives in the host's memory. Device code
may read one only if it is const and has a constant initialiser. Capture a copy,
or keep the value in device memory or in a device_global. That must be declared at
namespace scope or as a public static member, even if no kernel uses it. It may
not be in an array, and must be SYCL_EXTERNAL if it is defined in another file.`,
	wrong: `int scale = 2;
void run(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] *= scale; });
}`,
	right: `int scale = 2;
void run(sycl::queue &q, int *p) {
  q.single_task([=, factor = scale] { p[0] *= factor; });
}`,
})

var misdeclarations = map[frontend.HazardKind]struct{ is, help string }{
	frontend.LocalDeviceGlobal:   {"is neither at namespace scope nor a static member", "declare it at namespace scope"},
	frontend.PrivateDeviceGlobal: {"cannot be named from namespace scope", "make it public, and each class that it is nested in"},
	frontend.DeviceGlobalArray:   {"is in an array", "put the array inside, as in device_global<T[N]>"},
}

func checkMutableGlobals(p *pass) {
	p.reportHazards(frontend.MutableGlobal, func(name string) offence {
		return offence{
			subject: name, does: "uses the global or static variable " + quote(name) + ", which is not a constant",
			help: "make it constexpr, capture a copy of it, or keep it in device memory",
		}
	})
	p.reportHazards(frontend.ThreadLocal, func(name string) offence {
		return offence{
			subject: name, does: "uses the thread-local variable " + quote(name),
			help: "use a local variable, which each work-item has its own copy of",
		}
	})
	p.reportHazards(frontend.LocalDeviceGlobal, func(name string) offence {
		local := misdeclarations[frontend.LocalDeviceGlobal]
		return offence{subject: name, does: "has the device_global " + quote(name) + ", which " + local.is, help: local.help}
	})
	inDeviceCode := hazards(p.view, frontend.LocalDeviceGlobal, func(name string) string { return name })
	for _, h := range p.unit.Misdeclared {
		// That one has been reported with its call chain, or at the call of its library.
		if slices.ContainsFunc(inDeviceCode, func(f fault[string]) bool { return f.place == h.Place && f.detail == h.Name }) {
			continue
		}
		p.report(spot{place: h.Place, subject: h.Name}, func(f *report.Finding) {
			fault := misdeclarations[h.Kind]
			f.Message, f.Help = "the device_global "+quote(h.Name)+" "+fault.is, []string{fault.help}
		})
	}
	p.reportHazards(frontend.UnmarkedDeviceGlobal, func(name string) offence {
		return offence{
			subject: name, does: "uses the device_global " + quote(name) + ", which is neither defined in this file nor SYCL_EXTERNAL",
			help: "mark its declaration and its definition SYCL_EXTERNAL",
		}
	})
}
