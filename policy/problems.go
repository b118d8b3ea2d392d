package policy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// problems collects the faults of a policy file, so that one run shows them all.
type problems struct {
	file   string
	places places
	list   []problem
	faulty map[string]bool
}

type problem struct {
	at      position
	message string
}

func (ps *problems) atName(k key, format string, args ...any) {
	ps.add(k, ps.places.of(k).name, fmt.Sprintf(format, args...))
}

func (ps *problems) atValue(k key, format string, args ...any) {
	ps.add(k, ps.places.of(k).value, fmt.Sprintf(format, args...))
}

// add drops a problem that only follows from one with the same or an outer key.
func (ps *problems) add(k key, at position, message string) {
	for n := range k {
		if ps.faulty[k[:n+1].id()] {
			return
		}
	}
	ps.faulty[k.id()] = true
	ps.list = append(ps.list, problem{at, message})
}

// err has one line for each problem, in the file's order. It is nil for none.
func (ps *problems) err() error {
	slices.SortStableFunc(ps.list, func(a, b problem) int {
		return cmp.Or(cmp.Compare(a.at.line, b.at.line), cmp.Compare(a.at.column, b.at.column))
	})
	var errs []error
	for _, p := range ps.list {
		errs = append(errs, errors.New(oneLine(fmt.Sprintf("%s:%d:%d: %s", ps.file, p.at.line, p.at.column, p.message))))
	}
	return errors.Join(errs...)
}

// oneLine spells out control characters, in a form that a TOML string accepts.
func oneLine(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(&b, `\u%04X`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
