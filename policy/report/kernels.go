package report

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

// maxColumnWidth keeps one long template name from widening every row.
const maxColumnWidth = 48

// A kernelRow holds the kernel, its place, an aspect and the cause.
type kernelRow [4]string

// WriteKernels writes each kernel with the aspects that it needs and why, as a
// Text table or as the JSON report.
func WriteKernels(w io.Writer, f Format, r *Report) error {
	if f == JSON {
		return writeJSON(w, r)
	}
	if f != Text {
		return fmt.Errorf("kernels cannot be listed as %q: use text or json", string(f))
	}
	p := &printer{}
	if rows := kernelRows(r); len(rows) > 0 {
		p.table(append([]kernelRow{{"KERNEL", "PLACE", "ASPECTS", "WHY"}}, rows...))
	} else {
		p.WriteString("no kernels\n")
	}
	p.failuresAndCaveats(r)
	_, err := io.WriteString(w, p.String())
	return err
}

// kernelRows lists a kernel in a shared header once, not for each file that
// includes it. Two that look alike in one file are two instantiations.
func kernelRows(r *Report) []kernelRow {
	var all []kernelRow
	firstUnit := map[string]int{}
	for i, u := range r.Units {
		for _, k := range u.Kernels {
			rows := rowsOfKernel(k)
			key := fmt.Sprint(rows)
			if first, seen := firstUnit[key]; !seen || first == i {
				firstUnit[key] = i
				all = append(all, rows...)
			}
		}
	}
	return all
}

func rowsOfKernel(k Kernel) []kernelRow {
	var rows []kernelRow
	for _, a := range k.Aspects {
		why := ""
		if a.Cause != nil {
			why = printable(a.Cause.sentence())
		}
		rows = append(rows, kernelRow{2: cmp.Or(printable(a.Name), strconv.Itoa(a.Value)), 3: why})
	}
	for _, callee := range k.Unknown {
		rows = append(rows, kernelRow{2: "unknown", 3: "calls '" + printable(callee) + "', whose definition was not seen"})
	}
	if k.Incomplete != nil {
		rows = append(rows, kernelRow{2: "incomplete", 3: printable(k.Incomplete.sentence())})
	}
	if len(rows) == 0 {
		rows = append(rows, kernelRow{2: "none"})
	}
	rows[0][0], rows[0][1] = printable(k.Name), Note{File: k.File, Line: k.Line}.place()
	return rows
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
