package cache

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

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
	return Stamp{st.Size, st.Mtim.Nano(), st.Ctim.Nano(), st.Ino}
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
	// Stamp is zero unless it is settled.
	Stamp Stamp
	// Absent and Present are names in it, joined with slashes.
	Absent, Present string
	// Closed is set when Present lists all that it holds.
	Closed bool
}

// Inputs is all of the file system that a result depends on.
type Inputs struct {
	Files   []File
	Folders []Folder
}

// Check says what has changed, if anything. Retimed is set if a file only has a
// new modification time, which a precompiled header does not survive.
func (in *Inputs) Check() (retimed bool, err error) {
	for _, f := range in.Files {
		now := StampOf(f.Path)
		if f.Settled && now == f.Stamp {
			continue
		}
		if text, err := os.ReadFile(f.Path); err != nil || xxh3.Hash128(text) != f.Hash {
			return false, fmt.Errorf("%s changed", f.Path)
		}
		retimed = retimed || now.Modified != f.Stamp.Modified
	}
	for _, f := range in.Folders {
		if err := f.check(); err != nil {
			return false, err
		}
	}
	return retimed, nil
}

func (f Folder) check() error {
	if f.Stamp != (Stamp{}) && StampOf(f.Path) == f.Stamp {
		return nil
	}
	isSlash := func(r rune) bool { return r == '/' }
	for name := range strings.FieldsFuncSeq(f.Absent, isSlash) {
		if path := f.Path + "/" + name; StampOf(path) != (Stamp{}) {
			return fmt.Errorf("%s is new", path)
		}
	}
	present := strings.FieldsFunc(f.Present, isSlash)
	for _, name := range present {
		if path := f.Path + "/" + name; StampOf(path) == (Stamp{}) {
			return fmt.Errorf("%s is gone", path)
		}
	}
	if f.Closed && !slices.Equal(listing(f.Path), present) {
		return fmt.Errorf("%s changed", f.Path)
	}
	return nil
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

// Share stores inputs under their own hash, for many entries to refer to.
func (s *Store) Share(in *Inputs) (Key, error) {
	data, err := encode(in)
	if err != nil {
		return "", err
	}
	key := NewKey(string(data))
	return key, s.write(s.Path(inputs, key), data)
}

type verdict struct {
	retimed bool
	err     error
}

// CheckShared checks stored inputs, once in the life of the Store.
func (s *Store) CheckShared(key Key) (retimed bool, err error) {
	once, _ := s.shared.LoadOrStore(key, sync.OnceValue(func() verdict {
		var in Inputs
		if err := s.Load(inputs, key, &in); err != nil {
			s.shared.Delete(key) // it may be stored again under the same key
			return verdict{err: errDamaged}
		}
		retimed, err := in.Check()
		return verdict{retimed, err}
	}))
	v := once.(func() verdict)()
	return v.retimed, v.err
}

// SharedFiles lists the files of stored inputs.
func (s *Store) SharedFiles(key Key) ([]string, error) {
	var in Inputs
	err := s.Load(inputs, key, &in)
	return in.Paths(), err
}

// Paths lists the files that were read.
func (in *Inputs) Paths() []string {
	paths := make([]string, len(in.Files))
	for i, f := range in.Files {
		paths[i] = f.Path
	}
	return paths
}
