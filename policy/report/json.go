package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/syclcheck/syclcheck/frontend/source"
)

func writeJSON(w io.Writer, r *Report) error {
	out := *r
	out.Version, out.Units, out.Findings = Version, list(r.Units), list(r.Findings)
	for i, u := range out.Units {
		out.Units[i] = u.withLists()
	}
	for i, f := range out.Findings {
		out.Findings[i].Notes = list(f.Notes)
	}
	return writeIndented(w, out)
}

// list returns a copy of s that never encodes as null.
func list[T any](s []T) []T {
	return append([]T{}, s...)
}

func (u Unit) withLists() Unit {
	u.Types, u.Kernels = list(u.Types), list(u.Kernels)
	for i, k := range u.Kernels {
		u.Kernels[i].Aspects = list(k.Aspects)
	}
	return u
}

func writeIndented(w io.Writer, v any) error {
	data, err := encodeJSON(v, "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(data)
	return err
}

// encodeJSON leaves the angle brackets of C++ names readable, and escapes the
// control characters that JSON would let through to a terminal.
func encodeJSON(v any, indent string) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	out := make([]byte, 0, b.Len())
	for _, r := range b.String() {
		if r > '~' && isControl(r) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out, nil
}

// Read reads a JSON report.
func Read(in io.Reader) (*Report, error) {
	data, err := io.ReadAll(in)
	if err != nil {
		return nil, err
	}
	var r Report
	err = json.Unmarshal([]byte(source.Decode(data)), &r)
	// A newer report need not fit today's types, so its version comes first.
	switch {
	case r.Version > Version:
		return nil, newerVersion("report", r.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("not a syclcheck JSON report (write one with --format json): %w", err)
	case r.Version < 1 || r.Units == nil || r.Findings == nil:
		return nil, errors.New(`not a syclcheck JSON report (write one with --format json): it needs "version", "units" and "findings"`)
	}
	if err := r.validate(); err != nil {
		return nil, err
	}
	return &r, nil
}

// validate refuses the values that ExitCode would take for a pass.
func (r *Report) validate() error {
	for _, u := range r.Units {
		if !slices.Contains([]Status{Checked, Skipped, Failed}, u.Status) {
			return fmt.Errorf("the unit %q has the unknown status %q", u.File, u.Status)
		}
	}
	for _, f := range r.Findings {
		if f.Severity != Error && f.Severity != Warning {
			return fmt.Errorf("a finding in %q has the unknown severity %q", f.File, f.Severity)
		}
	}
	return nil
}

func newerVersion(what string, found, known int) error {
	return fmt.Errorf("this %s has version %d, and this syclcheck reads up to version %d: upgrade syclcheck", what, found, known)
}
