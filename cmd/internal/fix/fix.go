// Package fix applies the safe edits of findings, or shows them as a diff.
package fix

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	udiff "github.com/aymanbagabas/go-udiff"
	"github.com/google/renameio/v2"

	"github.com/syclcheck/syclcheck/policy/report"
)

var errChanged = errors.New("it has changed since it was checked: run syclcheck again")

// A change is one file before and after all its fixes.
type change struct {
	// name is the file as the findings spell it, and path what it links to.
	name, path string
	old, new   []byte
	fixes      int
}

// Apply rewrites each file in one step. It changes none if any has been edited
// since it was checked, or is read-only.
func Apply(findings []report.Finding) (changedFiles, fixes int, err error) {
	changes, err := plan(findings)
	if err != nil {
		return 0, 0, err
	}
	modes := make([]os.FileMode, len(changes))
	for i, c := range changes {
		info, err := os.Stat(c.path)
		if err != nil {
			return 0, 0, err
		}
		// A rename would replace it all the same.
		if modes[i] = info.Mode().Perm(); modes[i]&0o222 == 0 {
			return 0, 0, fmt.Errorf("cannot fix %s: it is read-only", c.name)
		}
	}
	for i, c := range changes {
		err := renameio.WriteFile(c.path, c.new, modes[i], renameio.WithStaticPermissions(modes[i]), renameio.WithTempDir(filepath.Dir(c.path)))
		if err != nil {
			return changedFiles, fixes, fmt.Errorf("cannot fix %s: %w", c.name, err)
		}
		changedFiles, fixes = changedFiles+1, fixes+c.fixes
	}
	return changedFiles, fixes, nil
}

// Diff writes what Apply would do as a unified diff, for patch -p1 or git apply.
func Diff(w io.Writer, findings []report.Finding) error {
	changes, err := plan(findings)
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

func plan(findings []report.Finding) ([]change, error) {
	byName := map[string][]report.Fix{}
	for _, f := range findings {
		for _, fix := range f.Fixes {
			byName[fix.File] = append(byName[fix.File], fix)
		}
	}
	// Two names may be links to one file.
	var changes []change
	byPath := map[string][]report.Fix{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		path, err := filepath.Abs(name)
		if err == nil {
			path, err = filepath.EvalSymlinks(path)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot fix %s: %w", name, err)
		}
		if byPath[path] == nil {
			changes = append(changes, change{name: name, path: path})
		}
		byPath[path] = append(byPath[path], byName[name]...)
	}
	for i := range changes {
		if err := changes[i].edit(byPath[changes[i].path]); err != nil {
			return nil, fmt.Errorf("cannot fix %s: %w", changes[i].name, err)
		}
	}
	return changes, nil
}

func (c *change) edit(fixes []report.Fix) (err error) {
	if c.old, err = os.ReadFile(c.path); err != nil {
		return err
	}
	sum := sha256.Sum256(c.old)
	digest := hex.EncodeToString(sum[:])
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
