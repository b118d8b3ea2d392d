package lsp

import (
	"context"
	"maps"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/syclcheck/syclcheck/frontend/reader"
)

const pollInterval = time.Second

// watched is what a document's result may depend on: the files that were read, and each
// place where an include was looked for. Only the watcher changes it.
type watched struct {
	// listedFor is the result that the paths were last listed for.
	listedFor *result
	stamps    stamps
	realPaths map[string]bool
}

// watchDisk notices the changes that a build or version control makes. It polls,
// since not every editor can watch files for a server.
func (s *server) watchDisk(ctx context.Context) {
	for sleep(ctx, pollInterval) {
		s.mutex.Lock()
		documents := slices.Collect(maps.Values(s.documents))
		s.mutex.Unlock()
		now := stamps{} // Documents share most of their headers.
		for _, doc := range documents {
			s.poll(doc, now)
		}
	}
}

// poll looks at the disk without the server's mutex, so that no edit waits for it.
func (s *server) poll(doc *document, now stamps) {
	s.mutex.Lock()
	r, p, w, busy := doc.result, doc.project, doc.watched, doc.outOfDate()
	s.mutex.Unlock()
	// Listing takes a scan, which would be wasted while the user types.
	if busy || w.listedFor != r && time.Since(r.endedAt) < pollInterval/2 {
		return
	}
	changed := p.settings.changed() || s.faultsChanged(doc.path, p, r)
	var added, touched []string
	if w.listedFor != r {
		w, added = w.listFor(r)
	}
	// What was not yet watched may have changed since the check began.
	for _, path := range added {
		if stampOf(path).changedAt > r.startedAt.Add(-clockTick).UnixNano() {
			touched = append(touched, path)
		}
	}
	for path, earlier := range w.stamps {
		if now.add(path); now[path] != earlier {
			w.stamps[path], touched = now[path], append(touched, realPath(path))
		}
	}

	s.mutex.Lock()
	defer s.mutex.Unlock()
	doc.watched = w
	isClosed := func(path string) bool { return s.documents[path] == nil }
	wasEdited := func(path string) bool { return !isClosed(path) && s.documents[path].editedAt > r.asOf }
	if changed || slices.ContainsFunc(touched, isClosed) || slices.ContainsFunc(added, wasEdited) {
		s.invalidate(doc)
	}
}

// clockTick is the most by which the time of a file lags behind the clock.
const clockTick = 10 * time.Millisecond

// listFor gives what to watch for a later result, and the real paths that are new.
func (w watched) listFor(r *result) (next watched, added []string) {
	paths := slices.Collect(maps.Keys(r.files))
	for _, command := range r.commands {
		paths = append(paths, reader.PathsToWatch(reader.Request{Command: command, Snapshot: r.snapshot})...)
	}
	next = watched{listedFor: r, stamps: stamps{}, realPaths: map[string]bool{}}
	for _, path := range paths {
		resolved := realPath(path)
		next.realPaths[resolved] = true
		if earlier, known := w.stamps[path]; known {
			next.stamps[path] = earlier
			continue
		}
		next.stamps.add(path)
		added = append(added, resolved)
	}
	return next, added
}

// faultsChanged plans a faulty project again, since a fault does not tell which file would cure it.
func (s *server) faultsChanged(path string, p *project, r *result) bool {
	if p.faults() == "" || time.Now().Before(p.retryAt) {
		return false
	}
	again := s.plan(path, r.snapshot, p.openIncluders)
	p.retryAt = again.retryAt
	return again.faults() != p.faults()
}

// stamps say how some files stood on disk.
type stamps map[string]stamp

// stamp is zero for a folder, and for a file that does not exist. It has the time of
// the last change of status, which a tool that restores a file's date cannot set back.
type stamp struct {
	changedAt, size int64
	inode           uint64
}

func stampOf(path string) stamp {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil || info.Mode&unix.S_IFMT == unix.S_IFDIR {
		return stamp{}
	}
	return stamp{info.Ctim.Nano(), info.Size, info.Ino}
}

// add keeps the earlier stamp of a file that it already has.
func (s stamps) add(paths ...string) {
	for _, path := range paths {
		if _, known := s[path]; !known {
			s[path] = stampOf(path)
		}
	}
}

func (s stamps) changed() bool {
	for path, earlier := range s {
		if stampOf(path) != earlier {
			return true
		}
	}
	return false
}
