package verdict

import (
	"github.com/syclcheck/syclcheck/frontend/source"
	"github.com/syclcheck/syclcheck/policy/report"
)

// A quoter completes findings from the text of their files. Each unit has its own,
// so that a run does not keep the whole project in memory.
type quoter struct {
	snapshot *source.Snapshot
	files    map[string]*source.File
}

// quote gives a finding its line's text, and its fixes the file's digest.
func (q quoter) quote(f *report.Finding) {
	file := q.files[f.File]
	if file == nil {
		var err error
		if file, err = q.snapshot.Read(f.File); err != nil {
			file = &source.File{} // The finding stands without its line.
		}
		q.files[f.File] = file
	}
	f.Source, f.Caret = quoteLine(file, f.Line, f.Column)
	for i := range f.Fixes {
		f.Fixes[i].SHA256 = file.Digest()
	}
}

// quoteLine leaves out a line as long as those of generated one-line files.
func quoteLine(file *source.File, line, column int) (text string, caret int) {
	const longest = 4096
	if len(file.Line(line)) > longest {
		return "", 0
	}
	return file.Quote(line, column)
}
