package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// This file shortens what the formats for people show. JSON keeps everything.

// internalHalf is the class behind sycl::half, in DPC++ and in AdaptiveCpp.
var internalHalf = regexp.MustCompile(`\b(?:hipsycl::)?sycl::(?:_V1::)?detail::half_impl::half\b|\bhipsycl::sycl::half\b`)

// readable writes types as their users do.
func readable(text string) string {
	if !strings.Contains(text, "::half") {
		return text
	}
	return internalHalf.ReplaceAllString(text, "sycl::half")
}

// A step is a note of a call chain, or one that stands for the Folded notes.
type step struct {
	Note
	Folded []Note
}

// foldedSteps gives a call chain with one step for each run of notes on library
// code: its calls, and the members of its classes.
func foldedSteps(notes []Note) []step {
	var folded []step
	for len(notes) > 0 {
		run := slices.IndexFunc(notes, func(n Note) bool { return !n.Library && n.Omitted == 0 })
		if run < 0 {
			run = len(notes)
		}
		if !slices.ContainsFunc(notes[:run], func(n Note) bool { return n.Library }) {
			n := notes[0]
			n.Message = readable(n.Message)
			folded, notes = append(folded, step{Note: n}), notes[1:]
			continue
		}
		steps, where := 0, " in library code"
		for _, n := range notes[:run] {
			if steps += max(n.Omitted, 1); n.Omitted > 0 {
				where = ""
			}
		}
		folded = append(folded, step{Note{Message: fmt.Sprintf("(%s%s not shown)", count(steps, "step"), where), Omitted: steps}, notes[:run]})
		notes = notes[run:]
	}
	return folded
}

// A repeatedFinding is a finding, with those that only repeat it.
type repeatedFinding struct {
	*Finding
	repeats []*Finding
}

// groupRepeats gathers the findings in headers that have one rule and one subject,
// and stem from one line of a source. A framework's header has dozens of those for
// each kernel. A finding in a source, or with a fix, always stands by itself.
func groupRepeats(r *Report) []*repeatedFinding {
	sources := map[string]bool{}
	for _, u := range r.Units {
		sources[u.File] = true
	}
	type key struct {
		rule, subject, file string
		severity            Severity
		line                int
	}
	var groups []*repeatedFinding
	known := map[key]*repeatedFinding{}
	for i := range r.Findings {
		f := &r.Findings[i]
		group := &repeatedFinding{Finding: f}
		from := slices.IndexFunc(f.Notes, func(n Note) bool { return sources[n.File] && n.Line > 0 })
		if from >= 0 && !sources[f.File] && len(f.Fixes) == 0 {
			k := key{f.Rule, f.Subject, f.Notes[from].File, f.Severity, f.Notes[from].Line}
			if first := known[k]; first != nil {
				first.repeats = append(first.repeats, f)
				continue
			}
			known[k] = group
		}
		groups = append(groups, group)
	}
	return groups
}

// placeInName is the part of "(lambda at a.cpp:3:9)" that a kernel's place repeats.
var placeInName = regexp.MustCompile(` at [^()]*:\d+:\d+\)`)

// title names a kernel in a list that also gives its place.
func (k *Kernel) title() string {
	name := readable(placeInName.ReplaceAllString(k.Name, ")"))
	if k.Function != "" && !strings.Contains(name, ") in ") {
		name += " in " + k.Function
	}
	if k.Label != "" {
		name = `"` + k.Label + `" ` + name
	}
	return name
}
