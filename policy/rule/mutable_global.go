package rule

import "github.com/syclcheck/syclcheck/frontend"

var mutableGlobal = &rule{
	name:    "mutable-global",
	summary: "Device code uses a global or static variable that is not a constant.",
	text: `A global, static or thread-local variable lives in the host's memory. Device code
may read one only if it is const and has a constant initialiser. Capture a copy,
or keep the value in device memory or in a device_global.`,
	wrong: `int scale = 2;
void run(sycl::queue &q, int *p) {
  q.single_task([=] { p[0] *= scale; });
}`,
	right: `int scale = 2;
void run(sycl::queue &q, int *p) {
  q.single_task([=, factor = scale] { p[0] *= factor; });
}`,
}

func checkMutableGlobals(v *view) {
	v.reportHazards(mutableGlobal, frontend.MutableGlobal, func(name string) offence {
		return offence{
			subject: name, does: "uses the global or static variable " + quote(name) + ", which is not a constant",
			help: "make it constexpr, capture a copy of it, or keep it in device memory",
		}
	})
	v.reportHazards(mutableGlobal, frontend.ThreadLocal, func(name string) offence {
		return offence{
			subject: name, does: "uses the thread-local variable " + quote(name),
			help: "use a local variable, which each work-item has its own copy of",
		}
	})
}
