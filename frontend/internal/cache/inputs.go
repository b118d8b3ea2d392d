package cache

import (
	"os"
	"slices"

	"github.com/zeebo/xxh3"
	"golang.org/x/sys/unix"
)

// Stamp is what the file system says of a file. The kernel sets the change
// time, so no tool can alter a file and keep its stamp.
type Stamp struct {
	Size, Modified, Changed int64
	Inode                   uint64
}

// StampOf is zero if the file is not there.
func StampOf(path string) Stamp {
	var st unix.Stat_t
	if unix.Stat(path, &st) != nil {
		return Stamp{}
	}
	return stampFrom(&st)
}

func stampFrom(st *unix.Stat_t) Stamp { return Stamp{st.Size, st.Mtim.Nano(), st.Ctim.Nano(), st.Ino} }

// Inputs is all of the file system that a result depends on.
type Inputs struct {
	Files   []File
	Folders []Folder
	Aliases []Alias
}

// File is a file that was read.
type File struct {
	Path  string
	Stamp Stamp
	// Settled is set when the stamp was old enough for any change to alter it.
	Settled bool
	Hash    xxh3.Uint128
}

// Folder is a folder in which headers were looked for.
type Folder struct {
	Path string
	// Stamp is zero unless it is settled, and no name in it was a symbolic link.
	Stamp Stamp
	// Names are the names that were looked for, by what they were, joined with slashes.
	Names [nameKinds]string
	// Closed is set when Names lists all that it holds.
	Closed bool
}

// nameKind is what a name in a folder leads to.
type nameKind uint8

const (
	absent nameKind = iota
	isFile
	isFolder
	nameKinds
)

// probe follows symbolic links, and says if the last name of the path was one.
func probe(path string) (kind nameKind, stamp Stamp, link bool) {
	var st unix.Stat_t
	err := unix.Lstat(path, &st)
	if link = err == nil && st.Mode&unix.S_IFMT == unix.S_IFLNK; link {
		err = unix.Stat(path, &st)
	}
	switch {
	case err != nil:
		return absent, Stamp{}, link
	case st.Mode&unix.S_IFMT == unix.S_IFDIR:
		return isFolder, stampFrom(&st), link
	}
	return isFile, stampFrom(&st), link
}

// Alias is two paths that led to one file or folder. Clang reads a guarded header
// under the first name that it meets, and never lists the others.
type Alias struct{ Path, Other string }

func (a Alias) holds() bool { return SameFile(a.Path, a.Other) }

// SameFile reports whether two paths are equal, or lead to one file.
func SameFile(a, b string) bool {
	one, err := os.Stat(a)
	other, missing := os.Stat(b)
	return a == b || err == nil && missing == nil && os.SameFile(one, other)
}

// Paths lists the files that were read.
func (in *Inputs) Paths() []string {
	paths := make([]string, len(in.Files))
	for i, f := range in.Files {
		paths[i] = f.Path
	}
	return paths
}

// Share stores inputs under their own hash, for many entries to refer to.
func (s *Store) Share(in *Inputs) (Key, error) {
	data := encode(in)
	key := NewKey(string(data))
	return key, s.write(s.Path(inputs, key), data)
}

// listing is sorted.
func listing(dir string) []string {
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(-1)
	slices.Sort(names)
	return names
}
