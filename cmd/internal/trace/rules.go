package trace

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/syclcheck/syclcheck/dialect"
	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/report"
	"github.com/syclcheck/syclcheck/policy/rule"
)

// Rules gives the hooks that observe the rules as they are applied to a unit.
// Ops can be traced once that is done.
func (f *File) Rules(u *frontend.Unit, p *policy.Policy) rule.Options {
	if f == nil {
		return rule.Options{}
	}
	f.unit, f.policy = u, p
	o := f.verdicts()
	o.Stage = f.Stages()
	if f.tracer.kernel != "" {
		o.MeetKernel = f.meetKernel
	}
	if f.traces(TagType) {
		kept := f.typesToKeep()
		o.SortType = func(t *frontend.Type, class dialect.Class, why string) {
			if kept == nil || kept[t] {
				f.line(TagType, fmt.Sprintf("%s is %s: %s", t.Spelling, class, why))
			}
		}
	}
	return o
}

// Program gives the hooks that observe the rules that span files, and the suppressions.
func (t *Tracer) Program() rule.Options {
	if t == nil {
		return rule.Options{}
	}
	return t.File("", 0, false).verdicts()
}

func (f *File) verdicts() rule.Options {
	o := rule.Options{TraceKernel: f.tracer.kernel}
	if f.traces(TagAspect) {
		o.NeedsAspect = func(k report.Kernel, a report.Aspect, chain []report.Note) {
			name := cmp.Or(a.Name, fmt.Sprint("the internal aspect ", a.Value))
			f.line(TagAspect, fmt.Sprintf("kernel '%s' needs %s: %s", k.Name, name, f.chain(chain)))
		}
	}
	if f.traces(TagRule) {
		o.Decide = f.decide
	}
	return o
}

func (f *File) decide(d rule.Decision) {
	if !f.tracer.tracesDecision(d) {
		return
	}
	found := d.Finding
	outcome := "is " + map[report.Severity]string{report.Error: "an error", report.Warning: "a warning"}[found.Severity]
	if d.Dropped != "" {
		outcome = "is not reported, since " + d.Dropped
	}
	line := fmt.Sprintf("%s at %s:%d:%d %s: %s", found.Rule, found.File, found.Line, found.Column, outcome, found.Message)
	if chain := f.chain(found.Notes); chain != "" {
		line += "; " + chain
	}
	f.line(TagRule, line)
}

// chain puts a call chain on one line.
func (f *File) chain(notes []report.Note) string {
	var steps []string
	for _, n := range notes {
		switch {
		case n.Library && f.tracer.userOnly:
		case n.File == "":
			steps = append(steps, n.Message)
		default:
			steps = append(steps, n.Message+" "+at(frontend.Place{File: n.File, Line: n.Line, Column: n.Column}))
		}
	}
	return strings.Join(steps, " -> ")
}
