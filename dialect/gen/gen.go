// Package gen writes a dialect table in the forms that register it: C++,
// TableGen, IRDL and TOML, and as a list, a reference page or a CMake project.
// It also finds the types and ops that some code needs and a table lacks.
package gen

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/syclcheck/syclcheck/dialect"
)

// Format is a way to write a table: "list", "cpp", "tablegen", "irdl", "toml",
// "markdown" or "project".
type Format string

const listFormat Format = "list"

// ProjectFormat is a folder of files, which Project returns and Write refuses.
const ProjectFormat Format = "project"

var writers = map[Format]func(*page, *listing) error{
	listFormat: writeList,
	"cpp":      writeCpp,
	"tablegen": writeTableGen,
	"irdl":     writeIRDL,
	"toml":     writeTOML,
	"markdown": writeMarkdown,
}

// ParseFormat returns the format with the given name.
func ParseFormat(name string) (Format, error) {
	if writers[Format(name)] == nil && Format(name) != ProjectFormat {
		return "", fmt.Errorf("unknown format %q; use list, cpp, tablegen, irdl, toml, markdown or project", name)
	}
	return Format(name), nil
}

// Write writes all of a table's entries, in the order declared.
func Write(w io.Writer, f Format, t *dialect.Table) error { return write(w, f, whole(t)) }

func write(w io.Writer, f Format, l *listing) error {
	if _, err := ParseFormat(string(f)); err != nil {
		return err
	}
	if f == ProjectFormat {
		return errors.New("the project format is a folder, not one text")
	}
	var p page
	if err := writers[f](&p, l); err != nil {
		return err
	}
	_, err := p.WriteTo(w)
	return err
}

// page gathers text, so that a failure writes nothing.
type page struct{ bytes.Buffer }

func (p *page) linef(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }
