package rule

import (
	"cmp"

	"github.com/syclcheck/syclcheck/frontend"
)

var hostOnlyConstruct = &rule{
	name:    "host-only-construct",
	summary: "Device code uses a part of C++ that only the host has.",
	text: `A device has no exceptions, heap, run-time type information or long double.
This rule reports throw, try, a new that allocates, typeid, dynamic_cast,
long double values, and calls of C-style variadic functions. Placement new is
fine. As in the compiler, a branch such as "if (false)" counts, and one that
"if constexpr" discards does not.`,
	wrong: `void run(sycl::queue &q, int *p) {
  q.single_task([=] { if (p[0] < 0) throw 1; });
}`,
	right: `void run(sycl::queue &q, int *p, bool *failed) {
  q.single_task([=] { if (p[0] < 0) *failed = true; });
}`,
}

func checkHostOnlyConstructs(v *view) {
	const tellHost = "write an error code to device memory, and act on it on the host"
	always := func(kind frontend.HazardKind, subject, does, help string) {
		v.reportHazards(hostOnlyConstruct, kind, func(string) offence { return offence{subject: subject, does: does, help: help} })
	}
	always(frontend.Throw, "throw", "throws an exception", tellHost)
	always(frontend.Try, "try", "has a try block", tellHost)
	always(frontend.Allocation, "new", "allocates with 'new'", "allocate on the host with sycl::malloc_device, or use a local array")
	always(frontend.LongDouble, "long double", "uses 'long double'", "use double or float")
	v.reportHazards(hostOnlyConstruct, frontend.RTTI, func(name string) offence {
		name = cmp.Or(name, "typeid")
		return offence{
			subject: name, does: "needs run-time type information for " + quote(name),
			help: "keep a tag in the object, and use static_cast",
		}
	})
	v.reportHazards(hostOnlyConstruct, frontend.VariadicCall, func(name string) offence {
		return offence{
			subject: name, does: "calls the variadic function " + quote(name),
			help: "use a variadic template or, to print, a sycl::stream",
		}
	})
}
