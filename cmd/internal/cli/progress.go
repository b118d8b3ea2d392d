package cli

import (
	"time"

	"github.com/schollz/progressbar/v3"
)

// progressBar shows nothing unless standard error is a terminal that has no trace.
func (r *reading) progressBar() *progressbar.ProgressBar {
	total := len(r.plan.Sources)
	tracing := r.engine.Tracer != nil && r.traceFile == ""
	if total < 2 || r.quiet || tracing || !isTerminal(r.stderr) {
		return nil
	}
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(r.stderr), progressbar.OptionShowCount(), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetWidth(24))
}
