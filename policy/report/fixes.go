package report

import (
	"fmt"
	"io"
	"os"
	"strings"
)

// WriteFixes writes the findings and their fixes as clang-tidy's --export-fixes
// does, for clang-apply-replacements. That format counts bytes from the start
// of a file, so it reads the files that have findings.
func WriteFixes(w io.Writer, r *Report) error {
	folder, err := os.Getwd()
	if err != nil {
		return err
	}
	e := &fixExporter{folder: folder, lineStarts: map[string][]int{}, written: map[Fix]bool{}}
	mainFile := ""
	if len(r.Units) == 1 {
		mainFile = absolute(folder, r.Units[0].File)
	}
	// Go's quoted strings are YAML's double-quoted scalars.
	fmt.Fprintf(e, "---\nMainSourceFile: %q\n", mainFile)
	e.openList("Diagnostics", len(r.Findings))
	for i := range r.Findings {
		e.diagnostic(&r.Findings[i])
	}
	e.WriteString("...\n")
	_, err = io.WriteString(w, e.String())
	return err
}

type fixExporter struct {
	strings.Builder
	folder     string
	lineStarts map[string][]int
	written    map[Fix]bool
}

func (e *fixExporter) diagnostic(f *Finding) {
	// Several findings can share a mend, and an edit given twice is a conflict.
	var fixes []Fix
	for _, fix := range f.Fixes {
		fix.File = absolute(e.folder, fix.File)
		if !e.written[fix] {
			e.written[fix] = true
			fixes = append(fixes, fix)
		}
	}
	fmt.Fprintf(e, "  - DiagnosticName: %q\n    DiagnosticMessage:\n", rulePrefix+f.Rule)
	e.message("      ", f.note(), fixes)
	if len(f.Notes) > 0 {
		e.WriteString("    Notes:\n")
	}
	for _, n := range f.Notes {
		e.message("      - ", n, nil)
	}
	level := "Error"
	if f.Severity == Warning {
		level = "Warning"
	}
	fmt.Fprintf(e, "    Level: %s\n    BuildDirectory: %q\n", level, e.folder)
}

// message writes a mapping whose first line starts with lead.
func (e *fixExporter) message(lead string, n Note, fixes []Fix) {
	indent := strings.Repeat(" ", len(lead))
	n.File = absolute(e.folder, n.File)
	fmt.Fprintf(e, "%sMessage: %q\n", lead, n.Message)
	fmt.Fprintf(e, "%sFilePath: %q\n", indent, n.File)
	fmt.Fprintf(e, "%sFileOffset: %d\n", indent, e.offset(n))
	e.openList(indent+"Replacements", len(fixes))
	for _, fix := range fixes {
		fmt.Fprintf(e, "%s  - FilePath: %q\n", indent, fix.File)
		fmt.Fprintf(e, "%s    Offset: %d\n", indent, fix.Offset)
		fmt.Fprintf(e, "%s    Length: %d\n", indent, len(fix.Old))
		fmt.Fprintf(e, "%s    ReplacementText: %q\n", indent, fix.New)
	}
}

func (e *fixExporter) openList(key string, length int) {
	if length == 0 {
		e.WriteString(key + ": []\n")
	} else {
		e.WriteString(key + ":\n")
	}
}

// offset only places a message, never an edit, so an unreadable file gives 0.
func (e *fixExporter) offset(n Note) int {
	starts, known := e.lineStarts[n.File]
	if !known {
		if text, err := os.ReadFile(n.File); err == nil {
			starts = indexLines(text)
		}
		e.lineStarts[n.File] = starts
	}
	if n.Line < 1 || n.Line > len(starts) {
		return 0
	}
	return starts[n.Line-1] + max(n.Column-1, 0)
}
