package rule

import (
	"fmt"
	"slices"

	"github.com/syclcheck/syclcheck/policy/report"
)

var duplicateKernelName = &rule{
	name:    "duplicate-kernel-name",
	summary: "Two files of one program give one name to different kernels.",
	text: `The runtime finds a kernel by its name, so one of the two bodies runs in place of
the other, and no compiler or linker says so. A compile database does not say
what is linked together: files count as one program when their objects go to the
same target's folder, and never when both define main. Since that is a guess,
the rule is a warning by default.`,
	wrong: `// a.cpp
class Step;
void fill(sycl::queue &q, int *p) { q.single_task<Step>([=] { p[0] = 1; }); }

// b.cpp
class Step;
void clear(sycl::queue &q, int *p) { q.single_task<Step>([=] { p[0] = 0; }); }`,
	right: `// a.cpp
class Fill;
void fill(sycl::queue &q, int *p) { q.single_task<Fill>([=] { p[0] = 1; }); }

// b.cpp
class Clear;
void clear(sycl::queue &q, int *p) { q.single_task<Clear>([=] { p[0] = 0; }); }`,
}

// A namedKernel is all that is kept of a kernel in case another has its name.
type namedKernel struct {
	Symbol, Name, Digest string
	Severity             report.Severity
	File                 string
	Line, Column         int
	Source               string `json:",omitempty"`
	Caret                int    `json:",omitempty"`
}

func linkKernelNames(c *check) {
	for _, k := range c.unit.Kernels {
		// A kernel that the library names and launches is the library's business.
		if !k.Named || k.Digest == "" || !k.Place.User {
			continue
		}
		f := c.draft(duplicateKernelName, k.Place, "", "")
		c.Quote(&f)
		c.outcome.Links = append(c.outcome.Links, &Link{link{Kernel: &namedKernel{
			Symbol: c.unit.Function(k.Entry).Symbol, Name: k.Name, Digest: k.Digest,
			Severity: f.Severity, File: f.File, Line: f.Line, Column: f.Column, Source: f.Source, Caret: f.Caret,
		}}})
	}
}

// A claim is a kernel's use of a name, in a file of the program.
type claim struct {
	*namedKernel
	file int
}

func joinKernelNames(program []File, outcomes []Outcome) {
	type key struct {
		symbol string
		main   bool
	}
	// Two bodies are enough: any third differs from one of them.
	earlier := map[key][]claim{}
	for i, file := range program {
		for _, l := range file.Links {
			if l == nil || l.Kernel == nil {
				continue
			}
			this := claim{l.Kernel, i}
			rivals := earlier[key{this.Symbol, false}]
			if !file.DefinesMain {
				rivals = slices.Concat(rivals, earlier[key{this.Symbol, true}])
			}
			for _, rival := range rivals {
				if rival.Digest != this.Digest && program[rival.file].Name != file.Name {
					reportClash(program, outcomes, this, rival)
					break
				}
			}
			own := key{this.Symbol, file.DefinesMain}
			if known := earlier[own]; len(known) == 0 || len(known) == 1 && known[0].Digest != this.Digest {
				earlier[own] = append(known, this)
			}
		}
	}
}

func reportClash(program []File, outcomes []Outcome, at, other claim) {
	if at.Severity == report.Off {
		at, other = other, at
	}
	if at.Severity == report.Off {
		return
	}
	outcomes[at.file].Findings = append(outcomes[at.file].Findings, report.Finding{
		Rule: duplicateKernelName.name, Severity: at.Severity, Subject: withoutPlaces(at.Name),
		File: at.File, Line: at.Line, Column: at.Column, Source: at.Source, Caret: at.Caret,
		Message: "the kernel name " + quote(at.Name) + " stands for different kernels in two files of one program",
		Notes: []report.Note{{
			File: other.File, Line: other.Line, Column: other.Column,
			Message: fmt.Sprintf("the other is here, in %s; this one is in %s", program[other.file].Name, program[at.file].Name),
		}},
		Help: []string{"give each kernel a name of its own, or none: the runtime would run one in place of the other"},
	})
}
