package report

import (
	"io"

	"go.yaml.in/yaml/v3"

	"github.com/syclcheck/syclcheck/frontend/source"
)

// The document that clang-apply-replacements reads.
type (
	tidyFile struct {
		MainSourceFile string           `yaml:"MainSourceFile"`
		Diagnostics    []tidyDiagnostic `yaml:"Diagnostics"`
	}
	tidyDiagnostic struct {
		Name           string        `yaml:"DiagnosticName"`
		Message        tidyMessage   `yaml:"DiagnosticMessage"`
		Notes          []tidyMessage `yaml:"Notes,omitempty"`
		Level          string        `yaml:"Level"`
		BuildDirectory string        `yaml:"BuildDirectory"`
	}
	tidyMessage struct {
		Message      string            `yaml:"Message"`
		FilePath     string            `yaml:"FilePath"`
		FileOffset   int               `yaml:"FileOffset"`
		Replacements []tidyReplacement `yaml:"Replacements"`
	}
	tidyReplacement struct {
		FilePath string `yaml:"FilePath"`
		Offset   int    `yaml:"Offset"`
		Length   int    `yaml:"Length"`
		Text     string `yaml:"ReplacementText"`
	}
)

// WriteFixes writes the findings and their fixes as clang-tidy's --export-fixes
// does, for clang-apply-replacements. That format counts bytes from the start
// of a file, so it reads the files that have findings.
func WriteFixes(w io.Writer, r *Report) error {
	e := &fixExporter{snapshot: source.New("", nil), files: map[string]*source.File{}, written: map[Fix]bool{}}
	var document tidyFile
	if len(r.Units) == 1 {
		document.MainSourceFile = e.absolute(r.Units[0].File)
	}
	for i := range r.Findings {
		document.Diagnostics = append(document.Diagnostics, e.diagnostic(&r.Findings[i]))
	}
	if _, err := io.WriteString(w, "---\n"); err != nil {
		return err
	}
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	if err := encoder.Encode(document); err != nil {
		return err
	}
	return encoder.Close()
}

type fixExporter struct {
	snapshot *source.Snapshot
	// files holds nil for one that cannot be read.
	files   map[string]*source.File
	written map[Fix]bool
}

func (e *fixExporter) absolute(path string) string { return absolute(e.snapshot.Dir(), path) }

func (e *fixExporter) diagnostic(f *Finding) tidyDiagnostic {
	d := tidyDiagnostic{Name: rulePrefix + f.Rule, Message: e.message(f.note()), Level: "Error", BuildDirectory: e.snapshot.Dir()}
	if f.Severity == Warning {
		d.Level = "Warning"
	}
	for _, fix := range f.Fixes {
		// Several findings can share a fix, and an edit given twice is a conflict.
		if fix.File = e.absolute(fix.File); !e.written[fix] {
			e.written[fix] = true
			d.Message.Replacements = append(d.Message.Replacements, tidyReplacement{fix.File, fix.Offset, len(fix.Old), fix.New})
		}
	}
	for _, n := range f.Notes {
		d.Notes = append(d.Notes, e.message(n))
	}
	return d
}

// message has the offset 0 if its file cannot be read, since that places no edit.
func (e *fixExporter) message(n Note) tidyMessage {
	m := tidyMessage{Message: printable(n.Message), FilePath: e.absolute(n.File)}
	file, known := e.files[m.FilePath]
	if !known && m.FilePath != "" {
		file, _ = e.snapshot.Read(m.FilePath)
		e.files[m.FilePath] = file
	}
	if file != nil {
		m.FileOffset = file.Offset(n.Line, n.Column)
	}
	return m
}
