package rule

import (
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

var _ = register(&rule{
	name: "kernel-capture", group: kernelRules, severity: report.Error,
	check:   checkCaptures,
	summary: "A kernel captures a reference, the this pointer, or an accessor in a union.",
	text: `A kernel is copied to the device, where a reference or a this pointer still points
to the host. Using a member inside [=] captures this, not the member. An explicit
[this] is at most a warning: icpx accepts it, and it is right if the object lives
in shared memory. An accessor, stream or sampler cannot be passed inside a union.`,
	wrong: `struct Filler {
  int value, *out;
  void run(sycl::queue &q) { q.single_task([=] { out[0] = value; }); }
};`,
	right: `struct Filler {
  int value, *out;
  void run(sycl::queue &q) { q.single_task([*this] { out[0] = value; }); }
};`,
})

// reportCapture gives a finding at a kernel's capture.
func (p *pass) reportCapture(k *kernel, capture *frontend.Capture, complete func(*report.Finding)) {
	at := spot{place: capture.Place, function: k.Name, subject: capture.Name, owner: k.Entry}
	if !p.isUser(at.place) && p.isUser(k.place) || at.place.File == "" {
		if at.place.User {
			at.origin = &report.Origin{File: p.Path(at.place.File), Function: withoutPlaces(k.Name)}
		}
		at.place = k.place
	}
	if p.judges(0, at.place) {
		p.report(at, func(f *report.Finding) {
			f.Notes = p.kernelNotes(k)
			complete(f)
		})
	}
}

func checkCaptures(p *pass) {
	for _, k := range p.kernels {
		for _, capture := range k.Captures {
			if capture.Mode != frontend.ByCopy || capture.InUnion {
				p.reportCapture(k, &capture, func(f *report.Finding) { describeCapture(f, &capture) })
			}
		}
	}
}

func describeCapture(f *report.Finding, capture *frontend.Capture) {
	const copyMembers = "capture [*this], or copy the members that it needs to local variables first"
	switch capture.Mode {
	case frontend.ImplicitThis:
		f.Message, f.Help = "kernel implicitly captures 'this', which points to the host", []string{copyMembers}
	case frontend.ExplicitThis:
		f.Message, f.Help = "kernel captures 'this', which works only if the object is in memory that the device can reach", []string{copyMembers}
		f.Severity = report.Warning
	case frontend.ByReference:
		f.Message = "kernel captures " + quote(capture.Name) + " by reference, which points to the host"
		f.Help = []string{"hold it by value, as [=] does"}
	default:
		f.Message = "kernel captures " + quote(capture.Name) + ", which has an accessor, stream or sampler inside a union"
		f.Help = []string{"hold it in a struct, or capture it by itself: the compiler cannot tell which member of a union is in use"}
	}
}
