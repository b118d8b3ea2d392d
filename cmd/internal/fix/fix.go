// Package fix verifies the edits that findings offer, and applies them or shows them as a diff.
package fix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	udiff "github.com/aymanbagabas/go-udiff"

	"github.com/syclcheck/syclcheck/cmd/internal/output"
	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy/report"
)

var errChanged = errors.New("it has changed since it was checked: run syclcheck again")

// A change is one file before and after all its fixes.
type change struct {
	// name is the file as the findings spell it. Paths are those of its hard
	// links that have fixes, with symbolic links resolved.
	name     string
	paths    []string
	old, new []byte
	fixes    int
}

// Apply edits the files. It changes none if any has been edited since it was
// checked, or cannot be written.
func Apply(findings []report.Finding) (changedFiles, fixes int, err error) {
	changes, err := plan(source.New("", nil), findings)
	if err != nil {
		return 0, 0, err
	}
	for _, c := range changes {
		if err := output.CanEdit(c.paths[0]); err != nil {
			return 0, 0, fmt.Errorf("cannot fix %s: %w", c.name, err)
		}
	}
	for _, c := range changes {
		if err := output.Edit(c.paths[0], c.old, c.new); err != nil {
			return changedFiles, fixes, fmt.Errorf("cannot fix %s: %w", c.name, err)
		}
		changedFiles, fixes = changedFiles+1, fixes+c.fixes
	}
	return changedFiles, fixes, nil
}

// Diff writes what Apply would do as a unified diff, for patch -p1 or git apply.
func Diff(w io.Writer, findings []report.Finding) error {
	changes, err := plan(source.New("", nil), findings)
	if err != nil {
		return err
	}
	for _, c := range changes {
		name := filepath.ToSlash(c.name)
		from, to := "a/"+name, "b/"+name
		if filepath.IsAbs(c.name) {
			from, to = name, name
		}
		// patch takes a name to end at a space, unless a tab follows it.
		if strings.Contains(name, " ") {
			from, to = from+"\t", to+"\t"
		}
		if _, err := io.WriteString(w, udiff.Unified(from, to, string(c.old), string(c.new))); err != nil {
			return err
		}
	}
	return nil
}

// plan works out the new text of each file that the findings have fixes for.
func plan(snapshot *source.Snapshot, findings []report.Finding) ([]change, error) {
	byName := map[string][]report.Fix{}
	for _, f := range findings {
		for _, fix := range f.Fixes {
			byName[fix.File] = append(byName[fix.File], fix)
		}
	}
	var changes []change
	var fixes [][]report.Fix
	var files []fs.FileInfo
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		path := realPath(snapshot.Abs(name))
		// Two names may be links to one file. An unsaved file may not be on disk at all.
		info, _ := os.Stat(path)
		i := slices.IndexFunc(files, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
		if i < 0 {
			i = len(changes)
			changes, fixes, files = append(changes, change{name: name}), append(fixes, nil), append(files, info)
		}
		changes[i].paths, fixes[i] = append(changes[i].paths, path), append(fixes[i], byName[name]...)
	}
	for i := range changes {
		if err := changes[i].edit(snapshot, fixes[i]); err != nil {
			return nil, fmt.Errorf("cannot fix %s: %w", changes[i].name, err)
		}
	}
	return changes, nil
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return filepath.Clean(path)
}

func (c *change) edit(snapshot *source.Snapshot, fixes []report.Fix) error {
	file, err := snapshot.Read(c.paths[0])
	if err != nil {
		return err
	}
	c.old = file.Text
	digest := file.Digest()
	slices.SortFunc(fixes, func(a, b report.Fix) int { return cmp.Compare(a.Offset, b.Offset) })
	done := 0
	for i, fix := range fixes {
		if fix.SHA256 != "" && fix.SHA256 != digest || !standsAt(c.old, fix) {
			return errChanged
		}
		if i > 0 && fix.Offset == fixes[i-1].Offset && fix.Old == fixes[i-1].Old && fix.New == fixes[i-1].New {
			continue
		}
		if fix.Offset < done {
			return fmt.Errorf("two fixes overlap at byte %d", fix.Offset)
		}
		c.new = append(append(c.new, c.old[done:fix.Offset]...), fix.New...)
		done, c.fixes = fix.Offset+len(fix.Old), c.fixes+1
	}
	c.new = append(c.new, c.old[done:]...)
	return nil
}

// standsAt reports whether a fix's old text is there as a whole token, so that
// 0.1f never becomes 0.1ff.
func standsAt(text []byte, fix report.Fix) bool {
	if fix.Offset < 0 || fix.Offset > len(text) {
		return false
	}
	rest, found := bytes.CutPrefix(text[fix.Offset:], []byte(fix.Old))
	return found && (len(rest) == 0 || !continuesToken(rest[0]))
}

func continuesToken(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
