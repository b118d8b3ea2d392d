package cache

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/syclcheck/syclcheck/frontend/internal/scan"
)

// Recorder works out the Inputs of one parse. Clang does not say which places it
// tried in vain, so every name that a file mentions is tried in every folder.
type Recorder struct {
	started time.Time
	search  []string
	files   []File
	folders map[string]*folderRecord
	names   map[string]bool
	// byMacro are the folders of files in which a macro names a header.
	byMacro []string
	raced   bool
}

type folderRecord struct {
	stamp  Stamp
	names  map[string]bool // whether each is present
	closed bool
}

// NewRecorder records a parse that began at started, with clang's search path.
func NewRecorder(started time.Time, search []string) *Recorder {
	return &Recorder{started: started, search: search, folders: map[string]*folderRecord{}, names: map[string]bool{}}
}

// settled allows for file systems whose clocks tick once in two seconds.
func (r *Recorder) settled(s Stamp) bool {
	return s.Changed < r.started.Add(-2*time.Second).UnixNano()
}

// Read records a file. Asking clang for the text that it saw is slow, so seen is
// called only if the file may have changed since.
func (r *Recorder) Read(path string, seen func() []byte) {
	text, err := os.ReadFile(path)
	stamp := StampOf(path)
	if err != nil || !r.settled(stamp) {
		text = seen()
	}
	r.files = append(r.files, File{path, stamp, r.settled(stamp), xxh3.Hash128(text)})
	r.Mentions(filepath.Dir(path), text)
	// A macro may have named the file.
	for _, dir := range r.search {
		if name, ok := strings.CutPrefix(path, dir+"/"); ok {
			r.searchFor(name)
		}
	}
}

// Mentions records the lookups of a text whose own content is known otherwise.
func (r *Recorder) Mentions(dir string, text []byte) {
	for _, lookup := range scan.Lookups(text) {
		if filepath.IsAbs(lookup.Name) {
			r.try("", lookup.Name)
			continue
		}
		if lookup.Quoted {
			r.try(dir, lookup.Name)
		}
		r.searchFor(lookup.Name)
	}
	if scan.LooksUpByMacro(text) {
		r.byMacro = append(r.byMacro, dir)
	}
}

// Names lists the headers that were searched for.
func (r *Recorder) Names() []string { return slices.Sorted(maps.Keys(r.names)) }

// Lacks records that a folder has none of some headers, or reports that it has.
func (r *Recorder) Lacks(dir string, names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return r.try(dir, name) })
}

// Listed records a folder that must neither gain nor lose a name.
func (r *Recorder) Listed(dir string) {
	folder := r.folder(dir)
	folder.closed = true
	for _, name := range listing(dir) {
		folder.names[name] = true
	}
}

func (r *Recorder) searchFor(name string) {
	if !r.names[name] {
		r.names[name] = true
		for _, dir := range r.search {
			r.try(dir, name)
		}
	}
}

func (r *Recorder) folder(dir string) *folderRecord {
	if r.folders[dir] == nil {
		r.folders[dir] = &folderRecord{stamp: StampOf(dir + "/"), names: map[string]bool{}}
	}
	return r.folders[dir]
}

// try follows a name from a folder as far as it exists, and reports whether that
// is to its end.
func (r *Recorder) try(dir, name string) bool {
	for dir != "" && r.folder(dir).stamp == (Stamp{}) { // the folder itself may appear
		cut := max(strings.LastIndex(dir, "/"), 0)
		dir, name = dir[:cut], dir[cut:]+"/"+name
	}
	parts := strings.FieldsFunc(name, func(c rune) bool { return c == '/' })
	for i, part := range parts {
		folder := r.folder(dir)
		present, known := folder.names[part]
		if !known {
			stamp := StampOf(dir + "/" + part)
			present = stamp != Stamp{}
			folder.names[part] = present
			// Clang may have looked before it appeared.
			r.raced = r.raced || i == len(parts)-1 && stamp.Changed > r.started.UnixNano()
		}
		if !present {
			return false
		}
		dir += "/" + part
	}
	return true
}

// Inputs fails if the parse may not have seen what is there now.
func (r *Recorder) Inputs() (*Inputs, error) {
	for _, dir := range slices.Compact(r.byMacro) {
		for name := range r.names {
			r.try(dir, name)
		}
	}
	if r.raced {
		return nil, errors.New("a header changed during the parse")
	}
	in := &Inputs{Files: r.files}
	for _, path := range slices.Sorted(maps.Keys(r.folders)) {
		record := r.folders[path]
		if record.stamp == (Stamp{}) {
			continue
		}
		var absent, present []string
		for _, name := range slices.Sorted(maps.Keys(record.names)) {
			if record.names[name] {
				present = append(present, name)
			} else {
				absent = append(absent, name)
			}
		}
		folder := Folder{Path: path, Absent: strings.Join(absent, "/"), Present: strings.Join(present, "/"), Closed: record.closed}
		if r.settled(record.stamp) {
			folder.Stamp = record.stamp
		}
		in.Folders = append(in.Folders, folder)
	}
	return in, nil
}
