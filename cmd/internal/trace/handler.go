package trace

import (
	"context"
	"io"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

const fileKey, tagKey, depthKey = "file", "tag", "depth"

// handler writes each record as one line, in one write.
type handler struct {
	w      io.Writer
	mutex  *sync.Mutex
	prefix string
}

func newHandler(w io.Writer) handler { return handler{w: w, mutex: &sync.Mutex{}} }

func (handler) Enabled(context.Context, slog.Level) bool { return true }

func (h handler) WithGroup(string) slog.Handler { return h }

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	for _, attr := range attrs {
		if attr.Key == fileKey {
			h.prefix = attr.Value.String() + ": "
		}
	}
	return h
}

func (h handler) Handle(_ context.Context, r slog.Record) error {
	var tag, indent string
	r.Attrs(func(attr slog.Attr) bool {
		switch attr.Key {
		case tagKey:
			tag = attr.Value.String()
		case depthKey:
			indent = strings.Repeat("  ", int(attr.Value.Int64()))
		}
		return true
	})
	line := oneLine(h.prefix+indent+"["+tag+"] "+r.Message) + "\n"
	h.mutex.Lock()
	defer h.mutex.Unlock()
	_, err := io.WriteString(h.w, line)
	return err
}

// oneLine escapes the control characters that a name or a flag may hold.
func oneLine(text string) string {
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
