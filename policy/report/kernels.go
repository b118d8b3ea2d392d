package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"
)

// maxColumnWidth keeps one long template name from widening every row.
const maxColumnWidth = 48

// A kernelRow holds the kernel, its place, an aspect and the cause.
type kernelRow [4]string

// WriteKernels writes each kernel with the aspects that it needs and why, as a
// Text table or as the JSON report. In the table, the kernels that one line gives
// with the same aspects share a row.
func WriteKernels(w io.Writer, f Format, r *Report) error {
	if f == JSON {
		return writeJSON(w, r)
	}
	if f != Text {
		return fmt.Errorf("kernels cannot be listed as %q: use text or json", string(f))
	}
	p := &printer{}
	if groups := groupKernels(r); len(groups) > 0 {
		rows := []kernelRow{{"KERNEL", "PLACE", "ASPECTS", "WHY"}}
		for _, g := range groups {
			rows = append(rows, g.rows()...)
		}
		p.table(rows)
		p.totals(groups)
	} else {
		p.WriteString("no kernels\n")
	}
	p.failuresAndCaveats(r)
	_, err := io.WriteString(w, p.String())
	return err
}

func (g *kernelGroup) rows() []kernelRow {
	var rows []kernelRow
	for _, r := range g.reasons() {
		row := kernelRow{2: r.Tag}
		if r.Cause != nil {
			row[3] = printable(readable(r.Cause.sentence()))
		}
		rows = append(rows, row)
	}
	rows[0][0], rows[0][1] = printable(g.name), Note{File: g.File, Line: g.Line}.place()
	if g.count > 1 {
		rows[0][0] += fmt.Sprintf(" (x%d)", g.count)
	}
	return rows
}

// A reason is one of a kernel's tags, ready to print, and its cause if that is known.
type reason struct {
	Tag   string
	Cause *Note
}

func (k *Kernel) reasons() []reason {
	var reasons []reason
	add := func(tag string, cause *Note) { reasons = append(reasons, reason{printable(tag), cause}) }
	for _, a := range k.Aspects {
		add(a.title(), a.Cause)
	}
	for _, callee := range k.Unknown {
		add(unknown, &Note{Message: "calls '" + callee + "', whose definition was not seen"})
	}
	if k.Incomplete != nil {
		add(incomplete, k.Incomplete)
	}
	if len(reasons) == 0 {
		add(noAspect, nil)
	}
	return reasons
}

func (p *printer) totals(groups []*kernelGroup) {
	kernels, byTag := totals(groups)
	parts := make([]string, len(byTag))
	for i, total := range byTag {
		parts[i] = fmt.Sprintf("%s: %d", printable(total.Tag), total.Kernels)
	}
	fmt.Fprintf(p, "total: %s (%s)\n", count(kernels, "kernel"), strings.Join(parts, ", "))
}

// table aligns the rows. A cell too wide for its column ends its line, and the
// row goes on below it.
func (p *printer) table(rows []kernelRow) {
	const gap = 2
	var starts [len(kernelRow{})]int
	for column := 1; column < len(starts); column++ {
		widest := 0
		for _, row := range rows {
			if cells := uniseg.StringWidth(row[column-1]); cells <= maxColumnWidth {
				widest = max(widest, cells)
			}
		}
		starts[column] = starts[column-1] + widest + gap
	}
	for _, row := range rows {
		at := 0
		for column, cell := range row {
			if cell == "" {
				continue
			}
			if at > 0 && at+gap > starts[column] {
				p.WriteString("\n")
				at = 0
			}
			p.WriteString(strings.Repeat(" ", starts[column]-at) + cell)
			at = starts[column] + uniseg.StringWidth(cell)
		}
		p.WriteString("\n")
	}
}
