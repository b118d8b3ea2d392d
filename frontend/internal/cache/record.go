package cache

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/syclcheck/syclcheck/frontend/internal/scan"
)

// ErrUnsure means that the scanner cannot tell which files a parse depends on.
var ErrUnsure = errors.New("what the file depends on cannot be told")

// Parse describes a parse whose inputs are to be recorded.
type Parse struct {
	Started time.Time
	// Search is clang's search path.
	Search []string
	// Precompiled are the inputs of the PCH that it began with, and Wrappers are
	// the macros of that PCH that stand for __has_include.
	Precompiled []*State
	Wrappers    []string
}

// Recorder works out the Inputs of one parse. Clang does not say which places it
// tried in vain, so every name that a file mentions is tried in every folder.
type Recorder struct {
	checker *Checker
	parse   Parse
	lookups scan.Lookups
	files   []File
	folders map[string]*folderRecord
	// names are those that were tried in all the folders of the search path.
	names map[string]bool
	// found has the inode of each file that a name led to, by its path.
	found map[string]uint64
	raced bool
	// unsure is why the inputs are incomplete, if they are.
	unsure string
}

type folderRecord struct {
	stamp           Stamp
	names           map[string]nameKind
	closed, hasLink bool
}

// Record begins to record the inputs of a parse.
func (c *Checker) Record(parse Parse) *Recorder {
	return &Recorder{
		checker: c, parse: parse, lookups: scan.Lookups{Wrappers: slices.Clone(parse.Wrappers)},
		folders: map[string]*folderRecord{}, names: map[string]bool{}, found: map[string]uint64{},
	}
}

// settled allows for file systems whose clocks tick once in two seconds. The
// snapshot may have read a file at any time since the checker was created.
func (r *Recorder) settled(s Stamp) bool {
	return s.Changed < r.checker.created.Add(-2*time.Second).UnixNano()
}

// Read records a file, and gives its text, which must also go to Mentions. Asking clang
// for the text that it saw is slow, so seen is called only if the file may have changed since.
func (r *Recorder) Read(path string, seen func() []byte) []byte {
	text := r.checker.snapshot.Text(path)
	stamp, onDisk := r.checker.stampOf(path)
	settled := onDisk && r.settled(stamp)
	if !settled || text == nil {
		text = seen()
	}
	r.files = append(r.files, File{path, stamp, settled, xxh3.Hash128(text)})
	return text
}

// Mentions records the lookups of a text that is in a folder.
func (r *Recorder) Mentions(dir string, text []byte) { r.lookups.Add(dir, text) }

// Lacks records that a folder has none of some headers, or reports that it has.
func (r *Recorder) Lacks(dir string, names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return r.try(dir, name) })
}

// Listed records a folder that must neither gain nor lose a name.
func (r *Recorder) Listed(dir string) {
	r.folder(dir).closed = true
	for _, name := range listing(dir) {
		r.try(dir, name)
	}
}

// Names lists the headers that were searched for. Call it after Inputs.
func (r *Recorder) Names() []string { return slices.Sorted(maps.Keys(r.names)) }

// Wrappers lists the macros that stand for __has_include. Call it after Inputs.
func (r *Recorder) Wrappers() []string { return r.lookups.Wrappers }

func (r *Recorder) searchFor(name string) {
	if !r.names[name] {
		r.names[name] = true
		for _, dir := range r.parse.Search {
			r.try(dir, name)
		}
	}
}

func (r *Recorder) folder(dir string) *folderRecord {
	if r.folders[dir] == nil {
		r.folders[dir] = &folderRecord{stamp: StampOf(dir + "/"), names: map[string]nameKind{}}
	}
	return r.folders[dir]
}

// try follows a name from a folder as far as it exists, and reports whether it
// leads to a file.
func (r *Recorder) try(dir, name string) bool {
	for dir != "" && r.folder(dir).stamp == (Stamp{}) { // The folder itself may appear.
		cut := max(strings.LastIndex(dir, "/"), 0)
		dir, name = dir[:cut], dir[cut:]+"/"+name
	}
	kind := isFolder
	for part := range strings.FieldsFuncSeq(name, func(c rune) bool { return c == '/' }) {
		if kind != isFolder {
			return false
		}
		kind, dir = r.kindOf(dir, part), dir+"/"+part
	}
	return kind == isFile
}

func (r *Recorder) kindOf(dir, name string) nameKind {
	folder := r.folder(dir)
	if kind, known := folder.names[name]; known {
		return kind
	}
	kind, stamp, link := probe(dir + "/" + name)
	folder.names[name], folder.hasLink = kind, folder.hasLink || link
	if kind == isFile {
		r.found[dir+"/"+name] = stamp.Inode
		// Clang may have looked before it appeared.
		r.raced = r.raced || stamp.Changed > r.parse.Started.UnixNano()
	}
	if kind == absent && r.checker.unwritten[name] {
		r.unsure = name + " has never been saved"
	}
	return kind
}

// tryAll tries every name that the files mention.
func (r *Recorder) tryAll() {
	r.lookups.Finish()
	for _, header := range r.lookups.Headers {
		if filepath.IsAbs(header.Name) {
			r.try("", header.Name)
			continue
		}
		if isBeside := header.Quoted && r.try(header.From, header.Name); !isBeside || header.Next {
			r.searchFor(header.Name)
		}
	}
	for _, embed := range r.lookups.Embeds {
		// Beside the file is the first place that clang looks.
		if path := embed.From + "/" + embed.Name; r.try(embed.From, embed.Name) && !filepath.IsAbs(embed.Name) {
			stamp, onDisk := r.checker.stampOf(path)
			r.files = append(r.files, File{path, stamp, onDisk && r.settled(stamp), xxh3.Hash128(r.checker.snapshot.Text(path))})
		} else {
			r.unsure = "#embed " + embed.Name
		}
	}
	if len(r.lookups.ByMacro) > 0 {
		r.tryNamesOfFilesRead()
	}
}

// tryNamesOfFilesRead covers the includes that macros name. Each of those led to
// a file that was read, so it is one of the names by which those can be found.
func (r *Recorder) tryNamesOfFilesRead() {
	paths := (&Inputs{Files: r.files}).Paths()
	for _, state := range r.parse.Precompiled {
		paths = append(paths, state.Paths()...)
	}
	includers := slices.Compact(slices.Sorted(slices.Values(r.lookups.ByMacro)))
	for _, path := range paths {
		for _, dir := range r.parse.Search {
			if name, ok := strings.CutPrefix(path, dir+"/"); ok {
				r.searchFor(name)
				for _, includer := range includers {
					r.try(includer, name)
				}
			}
		}
	}
}

// aliases lists the other names by which the files that were read were reached,
// and the folders that ".." led to, which findings are placed in.
func (r *Recorder) aliases() []Alias {
	own, all := map[uint64]string{}, map[Alias]bool{}
	for _, f := range r.files {
		own[f.Stamp.Inode] = f.Path
		if last := strings.LastIndex(f.Path, "/../"); last >= 0 {
			all[Alias{Path: f.Path[:last+len("/..")]}] = true
		}
	}
	var aliases []Alias
	for a := range all {
		a.Other, _ = filepath.EvalSymlinks(a.Path)
		aliases = append(aliases, a)
	}
	for path, inode := range r.found {
		read := own[inode]
		for _, state := range r.parse.Precompiled {
			read = cmp.Or(read, state.byInode[inode])
		}
		if read != "" && read != path {
			aliases = append(aliases, Alias{path, read})
		}
	}
	slices.SortFunc(aliases, func(a, b Alias) int { return strings.Compare(a.Path, b.Path) })
	return slices.DeleteFunc(aliases, func(a Alias) bool { return !a.holds() })
}

// Inputs fails if the parse may not have seen what is there now. With ErrUnsure,
// it still gives the inputs that are known.
func (r *Recorder) Inputs() (*Inputs, error) {
	if r.tryAll(); r.raced {
		return nil, errors.New("a header changed during the parse")
	}
	in := &Inputs{Files: r.files, Aliases: r.aliases()}
	for _, path := range slices.Sorted(maps.Keys(r.folders)) {
		record := r.folders[path]
		if record.stamp == (Stamp{}) {
			continue
		}
		var names [nameKinds][]string
		for _, name := range slices.Sorted(maps.Keys(record.names)) {
			names[record.names[name]] = append(names[record.names[name]], name)
		}
		folder := Folder{Path: path, Closed: record.closed}
		for kind := range names {
			folder.Names[kind] = strings.Join(names[kind], "/")
		}
		// A link's target may come or go while the link's folder stays as it is.
		if r.settled(record.stamp) && !record.hasLink {
			folder.Stamp = record.stamp
		}
		in.Folders = append(in.Folders, folder)
	}
	if why := cmp.Or(r.unsure, strings.TrimSpace(r.lookups.Unsure)); why != "" {
		return in, fmt.Errorf("%w: %s", ErrUnsure, why)
	}
	return in, nil
}
