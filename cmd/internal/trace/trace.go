// Package trace says what syclcheck found and decided, in whole, indented lines.
//
// Tracing that is off is a nil *Tracer or *File. Their hooks are then nil too,
// so callers build no strings.
package trace

import (
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/syclcheck/syclcheck/frontend"
	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/policy"
)

// Level is a bit mask of what to trace.
type Level int

// The levels. All has every bit, so it takes in levels that are added later.
const (
	Discovery Level = 1
	Decisions Level = 2
	Verdicts  Level = 4
	All       Level = -1
)

// ParseLevel reads the value of --trace.
func ParseLevel(text string) (Level, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if level := Level(n); err == nil && (level == All || level&^(Discovery|Decisions|Verdicts) == 0) {
		return level, nil
	}
	return 0, fmt.Errorf("%q is not a trace level: use 0 (off), 1 (discovery), 2 (decisions), 4 (aspects and rules), a sum of those, or -1 (everything)", text)
}

// Tag says what a line is about.
type Tag string

// The tags.
const (
	TagDiscovery Tag = "DISCOVERY"
	TagAPI       Tag = "API"
	TagType      Tag = "TYPE"
	TagOp        Tag = "OP"
	TagAspect    Tag = "ASPECT"
	TagRule      Tag = "RULE"
)

// userFilter stands among the tags to keep, and drops what happens inside libraries.
const userFilter Tag = "USER"

var levelOf = map[Tag]Level{
	TagDiscovery: Discovery, TagAPI: Decisions, TagType: Decisions, TagOp: Decisions, TagAspect: Verdicts, TagRule: Verdicts,
}

// Options says what to trace.
type Options struct {
	Level Level
	// Tags, if any, are the only ones kept. Kernel keeps one kernel's decisions.
	Tags   []string
	Kernel string
	// Timeline records the stages for WriteTimeline.
	Timeline bool
}

// Tracer traces a run. It is safe for concurrent use.
type Tracer struct {
	logger   *slog.Logger
	on       map[Tag]bool
	kernel   string
	userOnly bool
	timeline *timeline

	mutex sync.Mutex
	// kernels has the name of each kernel met, and whether it is the one to trace.
	kernels map[string]bool
	// findings has the rule and line of each of that kernel's findings.
	findings map[string]bool
}

// New returns nil if there is nothing to trace.
func New(w io.Writer, o Options) (*Tracer, error) {
	var kept []Tag
	userOnly := false
	for _, name := range o.Tags {
		tag := Tag(strings.ToUpper(strings.Trim(name, "[] ")))
		if tag == userFilter {
			userOnly = true
			continue
		}
		if levelOf[tag] == 0 {
			return nil, fmt.Errorf("%q is not a trace tag: use DISCOVERY, API, TYPE, OP, ASPECT or RULE, and USER for your own lines only", name)
		}
		kept = append(kept, tag)
	}
	if o.Level == 0 && !o.Timeline && o.Kernel == "" {
		return nil, nil
	}
	t := &Tracer{logger: slog.New(newHandler(w)), on: map[Tag]bool{}, kernel: o.Kernel, userOnly: userOnly, kernels: map[string]bool{}, findings: map[string]bool{}}
	for tag, level := range levelOf {
		t.on[tag] = o.Level&level != 0 && (len(kept) == 0 || slices.Contains(kept, tag))
	}
	if o.Timeline {
		t.timeline = newTimeline()
	}
	return t, nil
}

// Discover is the hook for what concerns the whole run. It is nil when off.
func (t *Tracer) Discover() func(message string) { return t.File("", 0, false).Discover() }

// File starts the trace of a source that a worker slot handles. Its lines start
// with its name if it is one of several.
func (t *Tracer) File(name string, slot int, several bool) *File {
	if t == nil {
		return nil
	}
	f := &File{tracer: t, logger: t.logger, name: name, slot: slot}
	if several {
		f.logger = t.logger.With(fileKey, name)
	}
	return f
}

// File traces one source, from one goroutine.
type File struct {
	tracer *Tracer
	logger *slog.Logger
	name   string
	slot   int
	depth  int

	// unit and policy are what the rules were applied to.
	unit   *frontend.Unit
	policy *policy.Policy
	// entries are those of the kernels that --trace-kernel names.
	entries []frontend.FunctionID
}

func (f *File) traces(tag Tag) bool { return f != nil && f.tracer.on[tag] }

func (f *File) line(tag Tag, message string) {
	f.logger.Info(message, tagKey, string(tag), depthKey, f.depth)
}

// scope writes the entry line of a call, and returns what writes its exit line.
func (f *File) scope(tag Tag, name, details string) (done func()) {
	if !f.traces(tag) {
		return nothing
	}
	f.line(tag, strings.TrimSpace("call "+name+" ... "+details))
	f.depth++
	return func() {
		f.depth--
		f.line(tag, "call "+name+" done")
	}
}

func nothing() {}

// Discover is the hook for what was chosen and passed over. It is nil when off.
func (f *File) Discover() func(message string) {
	if !f.traces(TagDiscovery) {
		return nil
	}
	return func(message string) { f.line(TagDiscovery, message) }
}

// Stages is Stage as a hook. It is nil when off.
func (f *File) Stages() func(name string) (done func()) {
	if !f.traces(TagAPI) && (f == nil || f.tracer.timeline == nil) {
		return nil
	}
	return f.Stage
}

// Stage opens the scope of one of the tool's own stages.
func (f *File) Stage(name string) (done func()) {
	if f == nil {
		return nothing
	}
	closeScope := f.scope(TagAPI, name, "")
	if f.tracer.timeline == nil {
		return closeScope
	}
	closeSpan := f.tracer.timeline.span(name, f.name, f.slot)
	return func() {
		closeSpan()
		closeScope()
	}
}

// Reading gives the hooks that observe a reader.
func (f *File) Reading() reader.Observer {
	return reader.Observer{Discover: f.Discover(), Stage: f.Stages()}
}
