package lsp

import (
	"context"
	"fmt"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/syclcheck/syclcheck/cmd/internal/fix"
	"github.com/syclcheck/syclcheck/policy/report"
)

// As with --fix, a fix is offered only if the text with it still parses and calls the
// same functions. That takes a parse, so it is tried when the editor asks for it.

// untriedFix gives a diagnostic on some lines whose fix has not been tried, if there is one.
func (s *server) untriedFix(doc *document, lines protocol.Range) (_ diagnostic, ok bool) {
	for _, d := range s.findingsOn(doc, lines) {
		if _, tried := d.from.safeFixes[d.finding]; !tried && len(d.finding.Fixes) > 0 {
			return d, true
		}
	}
	return diagnostic{}, false
}

// tryFix releases the server's mutex while it parses.
func (s *server) tryFix(ctx context.Context, d diagnostic) {
	r, alone := d.from, []report.Finding{*d.finding}
	safe := false
	s.mutex.Unlock()
	defer func() {
		s.mutex.Lock()
		r.safeFixes[d.finding] = safe
	}()
	verifier := fix.Verifier{Engine: s.Engine, Plan: r.plan, Snapshot: r.snapshot}
	for _, read := range r.read {
		verifier.Observe(read)
	}
	refusals, err := verifier.Verify(ctx, alone)
	safe = err == nil && len(refusals) == 0
}

func (s *server) applyFix(d diagnostic) *protocol.CodeAction {
	if !d.from.safeFixes[d.finding] {
		return nil
	}
	changes := map[string][]protocol.TextEdit{}
	var written []string
	for _, edit := range d.finding.Fixes {
		path := d.from.snapshot.Abs(edit.File)
		at := s.textIn(d.from.snapshot, path).span(edit.Offset, edit.Offset+len(edit.Old))
		changes[s.uriOf(path)] = append(changes[s.uriOf(path)], protocol.TextEdit{Range: at, NewText: edit.New})
		written = append(written, edit.New)
	}
	title := fmt.Sprintf("Write %s on line %d", strings.Join(written, " and "), d.finding.Line)
	return &protocol.CodeAction{Title: title, IsPreferred: new(true), Edit: &protocol.WorkspaceEdit{Changes: changes}}
}
