package cache

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The ledger has a line for each write, so that the size is known without
// visiting every entry. It overcounts replaced entries until the next trim.
func (s *Store) ledger() string { return filepath.Join(s.dir, "ledger") }

// Grew records that the cache has become larger.
func (s *Store) Grew(size int64) {
	if file, err := os.OpenFile(s.ledger(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o666); err == nil {
		_, _ = file.WriteString(strconv.FormatInt(size, 10) + "\n")
		_ = file.Close()
	}
}

// entry is an entry's file with those that belong to it.
type entry struct {
	kind  Kind
	files []string
	size  int64
	used  time.Time
}

func (s *Store) entries() []*entry {
	var all []*entry
	for _, kind := range kinds {
		dir := filepath.Join(s.dir, string(kind))
		files, _ := os.ReadDir(dir)
		byKey := map[string]*entry{}
		for _, file := range files {
			info, err := file.Info()
			if err != nil {
				continue
			}
			key, _, _ := strings.Cut(file.Name(), ".")
			e := byKey[key]
			if e == nil {
				e = &entry{kind: kind}
				byKey[key], all = e, append(all, e)
			}
			e.files, e.size = append(e.files, filepath.Join(dir, file.Name())), e.size+info.Size()
			if info.ModTime().After(e.used) {
				e.used = info.ModTime()
			}
		}
	}
	return all
}

// Usage counts the entries of each kind, and the bytes of all.
func (s *Store) Usage() (counts map[Kind]int, size int64) {
	counts = map[Kind]int{}
	for _, e := range s.entries() {
		counts[e.kind]++
		size += e.size
	}
	return counts, size
}

// Trim evicts the entries unused for longest, if the cache is over its limit.
func (s *Store) Trim(limit int64) {
	text, _ := os.ReadFile(s.ledger())
	var size int64
	for line := range strings.FieldsSeq(string(text)) {
		n, _ := strconv.ParseInt(line, 10, 64)
		size += n
	}
	if size <= limit {
		return
	}
	all := s.entries()
	slices.SortFunc(all, func(a, b *entry) int { return b.used.Compare(a.used) })
	// Some slack keeps the next few writes from trimming again.
	target := limit - limit/10
	size = 0
	for _, e := range all {
		if size+e.size <= target {
			size += e.size
			continue
		}
		for _, file := range e.files {
			_ = os.RemoveAll(file) // A worker that was stopped may have left a folder.
		}
	}
	_ = os.WriteFile(s.ledger(), []byte(strconv.FormatInt(size, 10)+"\n"), 0o666)
}

// Clean removes every entry.
func (s *Store) Clean() error { return os.RemoveAll(s.dir) }
