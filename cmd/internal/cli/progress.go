package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"
	"unicode"
)

// progress is a bar on one line of a terminal. A nil one shows nothing.
type progress struct {
	w           io.Writer
	done, total int
	drawn       time.Time
}

func (r *reading) newProgress(total int) *progress {
	tracing := r.options.Tracer != nil && r.traceFile == ""
	if total < 2 || r.quiet || tracing || !isTerminal(r.stderr) {
		return nil
	}
	p := &progress{w: r.stderr, total: total}
	p.draw("")
	return p
}

func (p *progress) advance(file string) {
	if p == nil {
		return
	}
	if p.done++; time.Since(p.drawn) > 50*time.Millisecond {
		p.draw(filepath.Base(file))
	}
}

const clearLine = "\r\x1b[K"

func (p *progress) draw(name string) {
	const width = 24
	filled := width * p.done / p.total
	name = strings.Join(strings.FieldsFunc(name, unicode.IsControl), " ")
	fmt.Fprintf(p.w, "%s[%-*s] %d/%d %.36s", clearLine, width, strings.Repeat("=", filled), p.done, p.total, name)
	p.drawn = time.Now()
}

func (p *progress) clear() {
	if p != nil {
		fmt.Fprint(p.w, clearLine)
	}
}
