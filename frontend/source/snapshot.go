// Package source gives the text of files: what is on disk, with an editor's
// unsaved text laid over it. Everything that reads a source file or a header
// goes through a Snapshot, so that all stages of a run see the same text.
package source

import (
	"bytes"
	"crypto/rand"
	"encoding/gob"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"weak"
)

// The reasons, besides the file system's own, for which Read fails.
var (
	ErrFolder     = errors.New("this is a folder, not a source file")
	ErrNotRegular = errors.New("this is not a regular file")
	ErrTooLarge   = errors.New("the file is larger than the limit of 256 MiB")
)

const largestFile = 256 << 20

// Snapshot is the files as one run sees them. Whatever is worked out from a
// snapshot is taken to hold for its life, so take a new one after an edit.
// It is safe for concurrent use, and gob can send it to another process.
type Snapshot struct {
	id, dir string
	unsaved map[string]string
	// aliases finds unsaved text under any other name of its file.
	aliases []alias
	// files holds weak pointers, so that a run does not keep a whole project in memory.
	files sync.Map // path to weak.Pointer[File]
}

type alias struct {
	file fs.FileInfo
	text string
}

// New takes a snapshot. Relative paths start from dir, which defaults to the
// process's working folder. Unsaved maps paths to the text that replaces the
// disk's; those files need not exist. Text that the disk has too is not unsaved.
func New(dir string, unsaved map[string]string) *Snapshot {
	if abs, err := filepath.Abs(dir); err == nil {
		dir = abs
	}
	s := &Snapshot{id: rand.Text(), dir: dir}
	differing := map[string]string{}
	for path, text := range unsaved {
		if saved, err := s.load(s.Abs(path)); err != nil || string(saved) != text {
			differing[s.Abs(path)] = text
		}
	}
	s.layOver(differing)
	return s
}

// With takes a new snapshot that has more unsaved text.
func (s *Snapshot) With(unsaved map[string]string) *Snapshot {
	all := map[string]string{}
	maps.Copy(all, s.unsaved)
	for path, text := range unsaved {
		all[s.Abs(path)] = text
	}
	return New(s.dir, all)
}

func (s *Snapshot) layOver(unsaved map[string]string) {
	s.unsaved = unsaved
	for _, path := range slices.Sorted(maps.Keys(unsaved)) {
		if info, err := os.Stat(path); err == nil {
			s.aliases = append(s.aliases, alias{info, unsaved[path]})
		}
	}
}

// ID is the same for a snapshot and its copies in other processes, and for no other.
func (s *Snapshot) ID() string { return s.id }

// Dir is the working folder. It is "" if the process's has been removed.
func (s *Snapshot) Dir() string { return s.dir }

// Abs joins a relative path to the working folder, and leaves any other as it is.
func (s *Snapshot) Abs(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.dir, path)
}

// Unsaved gives the unsaved text by absolute path. The caller owns the map.
func (s *Snapshot) Unsaved() map[string]string { return maps.Clone(s.unsaved) }

// Read gives a file. It is not read again for as long as anything holds it.
func (s *Snapshot) Read(path string) (*File, error) {
	path = s.Abs(path)
	if known, ok := s.files.Load(path); ok {
		if file := known.(weak.Pointer[File]).Value(); file != nil {
			return file, nil
		}
	}
	text, err := s.load(path)
	if err != nil {
		return nil, err
	}
	file := &File{Path: path, Text: text}
	s.files.Store(path, weak.Make(file))
	return file, nil
}

// Text gives a file's bytes, or nil if it cannot be read. Do not change them.
func (s *Snapshot) Text(path string) []byte {
	if file, err := s.Read(path); err == nil {
		return file.Text
	}
	return nil
}

func (s *Snapshot) load(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if text, ok := s.unsaved[path]; ok {
		return []byte(text), nil
	}
	if text, ok := s.unsaved[filepath.Clean(path)]; ok && err != nil {
		return []byte(text), nil
	}
	for _, a := range s.aliases {
		if err == nil && os.SameFile(a.file, info) {
			return []byte(a.text), nil
		}
	}
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		err = ErrFolder
	case !info.Mode().IsRegular(): // Reading a pipe or a device might never end.
		err = ErrNotRegular
	case info.Size() > largestFile:
		err = ErrTooLarge
	default:
		return os.ReadFile(path)
	}
	return nil, &fs.PathError{Op: "read", Path: path, Err: err}
}

// encoded is the part of a snapshot that another process needs.
type encoded struct {
	ID, Dir string
	Unsaved map[string]string
}

// GobEncode implements gob.GobEncoder.
func (s *Snapshot) GobEncode() ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(encoded{s.id, s.dir, s.unsaved})
	return data.Bytes(), err
}

// GobDecode implements gob.GobDecoder.
func (s *Snapshot) GobDecode(data []byte) error {
	var e encoded
	err := gob.NewDecoder(bytes.NewReader(data)).Decode(&e)
	s.id, s.dir = e.ID, e.Dir
	s.layOver(e.Unsaved)
	return err
}
