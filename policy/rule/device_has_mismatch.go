package rule

import (
	"fmt"
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

var deviceHasMismatch = register(&rule{
	name: "device-has-mismatch", group: aspectRules, severity: report.Error, needs: needsCallees,
	join:    checkPromises,
	summary: "A function needs an aspect that its [[sycl::device_has]] does not list.",
	text: `[[sycl::device_has]] promises that a kernel or function needs no aspects but those
listed. The finding is at the attribute, and its notes lead to the nearest use
that breaks the promise, in another file if need be. DPC++'s device_has kernel
property is checked in the same way. The rule needs no target.`,
	wrong: `void run(sycl::queue &q, float *p) {
  q.single_task([=]() [[sycl::device_has()]] { p[0] = p[1] * 0.1; });
}`,
	right: `void run(sycl::queue &q, float *p) {
  q.single_task([=]() [[sycl::device_has()]] { p[0] = p[1] * 0.1f; });
}`,
})

// A promise is a device_has attribute, with the finding for its breach.
type promise struct {
	Aspects []int
	// Form is "attribute" or "property".
	Who, Form string
	Finding   report.Finding
}

func (c *check) promiseOf(f *frontend.Function) *promise {
	if f.DeviceHas == nil || !f.Defined {
		return nil
	}
	finding := c.draft(deviceHasMismatch, spot{place: f.DeviceHas.Place, function: f.QualifiedName()})
	c.finish(&finding, f.DeviceHas.Place)
	p := &promise{Aspects: slices.Clone(f.DeviceHas.Aspects), Who: describe(f), Form: "attribute", Finding: finding}
	if f.DeviceHas.Property {
		p.Who, p.Form = "kernel "+p.Who, "property"
	}
	return p
}

func checkPromises(p *program) {
	if !slices.ContainsFunc(p.nodes, func(n *summaryNode) bool { return n.Promise != nil }) {
		return
	}
	// As in the compiler, a callee's promise is not a use. An internal aspect has
	// no name, so no attribute could list it.
	used := p.propagate(func(s *site) bool { return !s.Promised && p.names[s.Value] != "" })
	type breach struct {
		part, value, line, column int
		file                      string
	}
	reported := map[breach]bool{}
	for id, n := range p.nodes {
		if n.Promise == nil {
			continue
		}
		for _, need := range used.graph[id].Needs {
			f, name := n.Promise.Finding, p.names[need.Value]
			key := breach{p.owners[id], need.Value, f.Line, f.Column, f.File}
			if slices.Contains(n.Promise.Aspects, need.Value) || reported[key] {
				continue
			}
			reported[key] = true
			cause := used.cause(need)
			use := cause.note()
			use.Message += " needs " + name
			f.Subject = name
			f.Message = fmt.Sprintf("%s needs %s, which its device_has %s does not list", n.Promise.Who, name, n.Promise.Form)
			f.Notes = slices.Concat(p.chainToUse(used, id, need), []report.Note{use}, cause.Finding.Notes)
			cure := slices.DeleteFunc(slices.Clone(cause.Finding.Help), func(help string) bool { return help == librariesHelp })
			f.Help = slices.Concat(cure, []string{"if it is meant to need it, add sycl::aspect::" + name + " to the " + n.Promise.Form}, f.Help)
			p.report(p.owners[id], f, p.traces(id))
		}
	}
}
