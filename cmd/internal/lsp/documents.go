package lsp

import (
	"encoding/json"
	"errors"
	"net/url"
	"path/filepath"
	"slices"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/syclcheck/syclcheck/frontend/source"
)

// document is a file that the editor has open.
type document struct {
	uri string
	// path is as the editor spells it. The build may reach the file through other links.
	path, realPath string
	version        int32
	text           text
	// editedAt is when its text last changed, and invalidatedAt when anything that
	// its result depends on did. Both are times of the server's clock.
	editedAt, invalidatedAt int
	// project is nil until the document is planned.
	project    *project
	mustReplan bool
	watched    watched
	result     *result
}

func (d *document) outOfDate() bool { return d.result == nil || d.result.asOf != d.invalidatedAt }

// document gives nil for a file that is not open, or is being checked under another name.
func (s *server) document(uri string) *document {
	if doc := s.buffers[pathOf(uri)]; doc != nil && s.documents[doc.realPath] == doc {
		return doc
	}
	return nil
}

func (s *server) didOpen(_ *glsp.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	path := pathOf(item.URI)
	if path == "" {
		return errors.New("only files on this machine can be checked")
	}
	doc := &document{uri: item.URI, path: path, realPath: realPath(path), version: item.Version}
	s.buffers[path] = doc
	s.setText(doc, []byte(item.Text))
	return nil
}

func (s *server) didChange(call *glsp.Context, params *protocol.DidChangeTextDocumentParams) error {
	doc := s.buffers[pathOf(params.TextDocument.URI)]
	if doc == nil {
		return errors.New("the document is not open")
	}
	// The library takes a change with no text for one that empties the file, which would pass.
	var sent struct{ ContentChanges []struct{ Text *string } }
	if json.Unmarshal(call.Params, &sent) != nil || slices.ContainsFunc(sent.ContentChanges, func(c struct{ Text *string }) bool { return c.Text == nil }) {
		return errors.New("a change has no text")
	}
	edited := doc.text
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case protocol.TextDocumentContentChangeEventWhole:
			edited = newText([]byte(change.Text))
		case protocol.TextDocumentContentChangeEvent:
			start, end := edited.offset(change.Range.Start), edited.offset(change.Range.End)
			edited = newText(edited.replace(start, max(start, end), change.Text))
		}
	}
	doc.version = params.TextDocument.Version
	s.setText(doc, edited.Text)
	return nil
}

func (s *server) setText(doc *document, data []byte) {
	if replaced := s.documents[doc.realPath]; replaced != nil && replaced != doc {
		doc.result, replaced.result = replaced.result, nil // Its diagnostics are still to be replaced.
		if replaced.path != doc.path {
			s.clearDiagnostics(replaced)
		}
	}
	s.documents[doc.realPath], doc.text = doc, newText(data)
	s.invalidateUsersOf(doc.realPath)
	s.invalidate(doc)
	doc.editedAt = doc.invalidatedAt
}

// didSave plans again the headers that have no working includer, since a source may include
// them now. It also retries the failures, which may have lacked a file that is not watched.
func (s *server) didSave(*glsp.Context, *protocol.DidSaveTextDocumentParams) error {
	for _, doc := range s.documents {
		if doc.project != nil && doc.project.isHeader && (doc.outOfDate() || !doc.result.throughIncluder) {
			doc.mustReplan = true
			s.invalidate(doc)
		} else if !doc.outOfDate() && doc.result.failed {
			s.invalidate(doc)
		}
	}
	return nil
}

func (s *server) didClose(_ *glsp.Context, params *protocol.DidCloseTextDocumentParams) error {
	doc := s.buffers[pathOf(params.TextDocument.URI)]
	if doc == nil {
		return errors.New("the document is not open")
	}
	delete(s.buffers, doc.path)
	if s.documents[doc.realPath] != doc {
		return nil
	}
	for _, other := range s.buffers {
		if other.realPath == doc.realPath {
			s.setText(other, other.text.Text)
			return nil
		}
	}
	delete(s.documents, doc.realPath)
	s.invalidateUsersOf(doc.realPath)
	s.followIncluders()
	s.changed.Broadcast()
	s.publish(doc, doc.result)
	return nil
}

// invalidateUsersOf takes in the documents that are being checked, or could not be:
// what those include is not known.
func (s *server) invalidateUsersOf(realPath string) {
	for _, doc := range s.documents {
		if doc.outOfDate() || doc.result.failed || doc.result.files[realPath] || doc.watched.realPaths[realPath] {
			s.invalidate(doc)
		}
	}
}

func (s *server) invalidate(doc *document) {
	s.clock++
	doc.invalidatedAt = s.clock
	s.changed.Broadcast()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// snapshot lays the open documents over the disk.
func (s *server) snapshot() *source.Snapshot {
	unsaved := map[string]string{}
	for _, doc := range s.documents {
		unsaved[doc.path] = string(doc.text.Text)
	}
	return source.New("", unsaved)
}

// pathOf gives "" for a URI that is not that of a local file.
func pathOf(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || parsed.Host != "" && parsed.Host != "localhost" || !filepath.IsAbs(parsed.Path) {
		return ""
	}
	return filepath.Clean(parsed.Path)
}

// uriOf spells an open file as the editor does.
func (s *server) uriOf(path string) string {
	if doc := s.documents[realPath(path)]; doc != nil {
		return doc.uri
	}
	return (&url.URL{Scheme: "file", Path: path}).String()
}

// realPath follows links. Neither the file nor its folder need exist yet.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(realPath(dir), filepath.Base(path))
	}
	return path
}
