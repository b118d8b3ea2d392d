package rule

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

var kernelCapture = &rule{
	name:    "kernel-capture",
	summary: "A kernel captures a reference, or the this pointer.",
	text: `A kernel is copied to the device, where a reference or a this pointer still points
to the host. Using a member inside [=] captures this, not the member. An explicit
[this] is at most a warning: icpx accepts it, and it is right if the object lives
in shared memory.`,
	wrong: `struct Filler {
  int value, *out;
  void run(sycl::queue &q) { q.single_task([=] { out[0] = value; }); }
};`,
	right: `struct Filler {
  int value, *out;
  void run(sycl::queue &q) { q.single_task([*this] { out[0] = value; }); }
};`,
}

// reportCapture gives a finding at a kernel's capture.
func (c *check) reportCapture(r *rule, k *frontend.Kernel, capture *frontend.Capture, complete func(*report.Finding)) {
	at := capture.Place
	if !at.User && k.Place.User || at.File == "" {
		at = k.Place
	}
	if c.judges(at) {
		c.report(r, at, k.Name, capture.Name, func(f *report.Finding) {
			f.Notes = []report.Note{c.rootNote(k.Entry)}
			complete(f)
		})
	}
}

func checkCaptures(c *check) {
	const copyMembers = "capture [*this], or copy the members that it needs to local variables first"
	for i := range c.unit.Kernels {
		k := &c.unit.Kernels[i]
		for _, capture := range k.Captures {
			if capture.Mode == frontend.ByCopy {
				continue
			}
			c.reportCapture(kernelCapture, k, &capture, func(f *report.Finding) {
				switch capture.Mode {
				case frontend.ImplicitThis:
					f.Message, f.Help = "kernel implicitly captures 'this', which points to the host", []string{copyMembers}
				case frontend.ExplicitThis:
					f.Message, f.Help = "kernel captures 'this', which works only if the object is in memory that the device can reach", []string{copyMembers}
					f.Severity = report.Warning
				default:
					f.Message = "kernel captures " + quote(capture.Name) + " by reference, which points to the host"
					f.Help = []string{"hold it by value, as [=] does"}
				}
			})
		}
	}
}
