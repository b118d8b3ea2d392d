package rule

import (
	"path/filepath"
	"slices"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A pass is one rule at work on one unit.
type pass struct {
	*view
	rule *rule
}

// A spot is where a finding goes, and what identifies it when lines move.
type spot struct {
	place             frontend.Place
	function, subject string
	// owner is the device function or kernel entry concerned, if there is one.
	owner  frontend.FunctionID
	origin *report.Origin
	// waiver says why the policy accepts the fault, if it does.
	waiver string
}

// findingKey is what the instantiations of a template have in common.
type findingKey struct {
	rule    *rule
	place   frontend.Place
	subject string
}

// report adds the finding that complete fills in, unless the policy drops it or
// another instantiation has given the same one.
func (p *pass) report(at spot, complete func(*report.Finding)) {
	f := p.draft(p.rule, at)
	dropped := at.waiver
	if p.settings(at.place.File).excluded {
		dropped = "the policy excludes its file"
	} else if f.Severity == report.Off {
		dropped = ruleIsOff
	}
	key := findingKey{p.rule, at.place, f.Subject}
	traced := p.Decide != nil && (p.traced == nil || p.traced.Has(at.owner))
	if p.reported[key] || dropped != "" && !traced {
		return
	}
	p.reported[key] = true
	complete(&f)
	p.finish(&f, at.place)
	noteSource(&f, p.Path(p.unit.File))
	if traced {
		p.Decide(Decision{Finding: f, Dropped: dropped})
	}
	if dropped == "" {
		p.outcome.Findings = append(p.outcome.Findings, f)
	}
}

const ruleIsOff = "the rule is off there"

// draft starts a finding, which is Off where the rule is.
func (c *check) draft(r *rule, at spot) report.Finding {
	return report.Finding{
		Rule: r.name, Severity: c.severity(r, at.place.File),
		File: c.Path(at.place.File), Line: at.place.Line, Column: at.place.Column,
		Function: withoutPlaces(at.function), Subject: withoutPlaces(at.subject), Origin: at.origin,
		Library: at.place.File != "" && !c.isUser(at.place),
	}
}

const librariesHelp = "if this header is a library's, add its folder to libraries in syclcheck.toml, or pass --library, to get the finding at your own call"

// finish quotes a finding's line. A header beside the source is surely the user's,
// but nothing says whose any other is, so for those it offers the libraries key.
func (c *check) finish(f *report.Finding, at frontend.Place) {
	c.Quote(f)
	if c.isUser(at) && filepath.Dir(at.File) != filepath.Dir(c.unit.File) {
		f.Help = append(f.Help, librariesHelp)
	} else if f.Library && f.Origin != nil {
		f.Help = append(f.Help, "no call of yours is known to launch this kernel, but the compiler builds it all the same")
	}
}

// noteSource makes a finding in a header name the source that was being checked,
// if no step of its call chain does.
func noteSource(f *report.Finding, source string) {
	if f.File != source && !slices.ContainsFunc(f.Notes, func(n report.Note) bool { return n.File == source }) {
		f.Notes = append(slices.Clip(f.Notes), report.Note{File: source, Message: "found in a header that this source includes"})
	}
}

func (c *check) note(at frontend.Place, message string) report.Note {
	return report.Note{File: c.Path(at.File), Line: at.Line, Column: at.Column, Message: message}
}
