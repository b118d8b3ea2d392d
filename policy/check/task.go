package check

import (
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/syclcheck/syclcheck/frontend/reader"
	"github.com/syclcheck/syclcheck/policy"
	"github.com/syclcheck/syclcheck/policy/internal/link"
	"github.com/syclcheck/syclcheck/policy/rule"
)

// Task is the part of checking a source that may be slow or crash: parsing it, and
// analysing its launches. Gob can send it to another process.
type Task struct {
	Request reader.Request
	// Targets are those of each device pass, by its name.
	Targets map[string]targetList
	// Cores is how many it may use.
	Cores int
	// OnlyParse asks for no more than that the facts of Request.Command be in the cache.
	OnlyParse bool
}

// targetList travels as JSON, which keeps the private fields of a target.
type targetList []*policy.Target

func (l targetList) GobEncode() ([]byte, error)   { return json.Marshal(l) }
func (l *targetList) GobDecode(data []byte) error { return json.Unmarshal(data, l) }

// Reading is the result of a Task.
type Reading struct {
	reader.Passes
	// Analyses has the launch analysis of each of Devices.
	Analyses []*rule.Analysis
	// Interface is that of the first device pass's host code, and is empty if that has no summary.
	Interface link.Interface
	// Summary is that summary, as reader.Encode writes it. A lookup leaves it in the cache.
	Summary []byte
}

// Do gives the task's result. It parses and analyses only what is not in the cache.
// Any error is a *reader.Error.
func (t Task) Do(r *reader.Reader, o reader.Observer) (*Reading, error) {
	if t.OnlyParse {
		t.Request.OmitBodies = true
		_, err := r.Read(t.Request, o)
		return &Reading{}, err
	}
	withBodies := t.Request
	withBodies.OmitBodies = false
	passes, err := r.ReadPasses(withBodies, o)
	if err != nil {
		return nil, err
	}
	reading, key := &Reading{Passes: *passes}, t.analysisKey(passes, 0)
	isSummarised := key != nil && r.Recall(interfaceKey(key), &reading.Interface) && r.Recall(summaryKey(key), &reading.Summary)
	summarise := sync.OnceFunc(func() {
		reading.Interface, reading.Summary = link.Interface{}, nil
		if summary := rule.Summarise(passes.Devices[0].Unit, passes.HostOf(0).Unit); summary != nil {
			reading.Interface, reading.Summary = *summary.Interface(), reader.Encode(summary)
		}
	})
	if !isSummarised && t.Cores > 1 {
		go summarise()
	}
	reading.Analyses = t.analyze(r, passes, o)
	if !isSummarised {
		done := o.Begin("host summaries")
		if summarise(); reading.Summary != nil {
			reading.Interface.Known = rule.KnownFaults(reading.Analyses[0])
		}
		if done(); key != nil {
			r.Remember(summaryKey(key), reading.Summary)
			r.Remember(interfaceKey(key), reading.Interface)
		}
	}
	if t.Request.OmitBodies {
		reading.DropBodies()
	}
	return reading, nil
}

// analyze gives Reading.Analyses. It passes over the launches that were cleared in another pass, or when
// the file was last analysed.
func (t Task) analyze(r *reader.Reader, passes *reader.Passes, o reader.Observer) (analyses []*rule.Analysis) {
	shortcuts, clearedKey := rule.Shortcuts{Cores: t.Cores}, []string{"cleared launches", t.Request.Command.File, t.Request.Command.Output}
	r.Recall(clearedKey, &shortcuts.Earlier)
	// A long analysis is a large one, and has better use for the memory of the parse.
	defer time.AfterFunc(time.Second, reader.ReleaseMemory).Stop()
	for i, device := range passes.Devices {
		analysis, key := &rule.Analysis{}, t.analysisKey(passes, i)
		if key == nil || !r.Recall(key, analysis) {
			done := o.Begin("launch analysis")
			analysis = rule.Analyze(device.Unit, passes.HostOf(i).Unit, t.targetsOf(device.Unit), &shortcuts)
			if done(); key != nil {
				r.Remember(key, analysis)
			}
		}
		analyses = append(analyses, analysis)
	}
	if len(shortcuts.Cleared) > 0 {
		r.Remember(clearedKey, shortcuts.Cleared)
	}
	return analyses
}

// lookup gives the task's result if the cache has all of it, and otherwise nil.
func (t Task) lookup(r *reader.Reader, o reader.Observer) (*Reading, error) {
	passes, err := r.LookupPasses(t.Request, o)
	if passes == nil {
		return nil, err
	}
	reading := &Reading{Passes: *passes}
	for i := range passes.Devices {
		analysis := &rule.Analysis{}
		if !r.Recall(t.analysisKey(passes, i), analysis) {
			if o.Discover != nil {
				o.Discover("cache: the launches are yet to be analysed for these targets")
			}
			return nil, nil
		}
		reading.Analyses = append(reading.Analyses, analysis)
	}
	if !r.Recall(interfaceKey(t.analysisKey(passes, 0)), &reading.Interface) {
		return nil, nil
	}
	return reading, nil
}

func interfaceKey(analysis []string) []string { return append([]string{"host interface"}, analysis...) }
func summaryKey(analysis []string) []string   { return append([]string{"host summary"}, analysis...) }

// analysisKey names the arguments of rule.Analyze. It is nil if the facts have no identity.
func (t Task) analysisKey(passes *reader.Passes, i int) []string {
	device, host := passes.Devices[i], passes.HostOf(i)
	if device.ID == "" || host.ID == "" {
		return nil
	}
	pass := device.Unit.Pass
	pass.Names, pass.Others = nil, nil // They only choose the targets.
	return []string{"launch analysis", device.ID, host.ID, fmt.Sprint(pass), rule.AnalysisKey(t.targetsOf(device.Unit))}
}
