package trace

import (
	"encoding/json"
	"io"
	"sync"
	"time"
)

// timeline collects stages in Chrome's trace format.
type timeline struct {
	start  time.Time
	mutex  sync.Mutex
	events []event
}

type event struct {
	Name     string            `json:"name"`
	Phase    string            `json:"ph"`
	Start    int64             `json:"ts"`
	Duration int64             `json:"dur"`
	Process  int               `json:"pid"`
	Thread   int               `json:"tid"`
	Args     map[string]string `json:"args"`
}

func newTimeline() *timeline { return &timeline{start: time.Now(), events: []event{}} }

func (t *timeline) span(name, file string, slot int) (done func()) {
	start := time.Since(t.start).Microseconds()
	return func() {
		const complete = "X"
		e := event{name, complete, start, time.Since(t.start).Microseconds() - start, 1, slot, map[string]string{"file": file}}
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.events = append(t.events, e)
	}
}

// WriteTimeline writes the stages for Perfetto, with a track for each worker.
// The Tracer must have been made with Timeline.
func (t *Tracer) WriteTimeline(w io.Writer) error {
	t.timeline.mutex.Lock()
	defer t.timeline.mutex.Unlock()
	return json.NewEncoder(w).Encode(map[string]any{"traceEvents": t.timeline.events, "displayTimeUnit": "ms"})
}
